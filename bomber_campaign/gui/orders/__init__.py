"""Setting what would be rolled, or reading it from a field order."""
