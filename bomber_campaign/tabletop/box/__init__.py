"""Box Formation, after the Junior General bomber mission rules."""
