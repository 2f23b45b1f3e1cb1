"""Who flies tomorrow."""
