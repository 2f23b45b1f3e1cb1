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

MOST_WORKBOOK_BYTES = 5 * MEGABYTE
MOST_UNPACKED_BYTES = 10 * MEGABYTE
"""Of one workbook, without its pictures; and of all its cells' text."""
MOST_COLUMNS = 200
"""In one sheet."""
MOST_WORKBOOK_CELLS = 500_000
"""From the first cell of each sheet to its last that is filled in."""
MOST_WORKBOOK_DEPTH = 100

MOST_DRAWING_BYTES = MEGABYTE // 2
MOST_DRAWING_SHAPES = 10_000
"""Elements of an SVG, counting one that is used again each time."""
MOST_DRAWING_DEPTH = 40
MOST_PICTURE_BYTES = 2 * MEGABYTE
MOST_PICTURE_SIDE = 4_096
"""In pixels."""
MOST_SOUND_BYTES = 5 * MEGABYTE
MOST_SOUND_SECONDS = 60
MOST_ASSET_BYTES = 20 * MEGABYTE
"""Of all a mod's drawings, pictures and sounds together, unpacked."""

MOST_LETTERING = 300
MOST_RANGE_LEG_MILES = 500
MOST_RANGE_MILES = 4_000
"""Of all a campaign's own ranges together."""
