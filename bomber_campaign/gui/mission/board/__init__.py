"""The combat board: the bomber, its guns and the fighters round the clock."""
