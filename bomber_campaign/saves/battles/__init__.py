"""A battle's save file, and the battle in hand."""
