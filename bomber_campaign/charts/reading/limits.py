"""The most that a mod may hold. Each is far above real use, and is refused before it costs time."""

MEGABYTE = 1_000_000

MOST_FILE_BYTES = 2 * MEGABYTE
MOST_MOD_BYTES = 20 * MEGABYTE
"""Of all a mod's tables together, unpacked."""
MOST_FILES = 1_000
"""Of any kind, folders included."""
MOST_ROWS = 5_000
"""In one file."""
MOST_CELL_LENGTH = 1_000
