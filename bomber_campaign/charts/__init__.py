"""CSV files in, a validated and immutable Theatre out; or every problem with them, all at once."""
