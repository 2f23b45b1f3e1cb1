"""A tour from mission to mission: its roster, replacements and honours."""
