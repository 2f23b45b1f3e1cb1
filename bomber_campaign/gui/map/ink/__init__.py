"""What is drawn on a map, a layer to a module."""
