"""Log entries into sentences."""
