"""The Convention Game, based on Blue Sky / White Star."""
