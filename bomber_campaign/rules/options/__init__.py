"""The optional rules."""
