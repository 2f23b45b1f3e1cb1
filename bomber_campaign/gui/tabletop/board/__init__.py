"""A battle's board, and the aircraft on it."""
