"""The airfield: what is decided between raids."""
