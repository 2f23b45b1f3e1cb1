"""The game’s look: palette, type, drawings and the widgets every screen is built from."""
