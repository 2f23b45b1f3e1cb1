"""A chart's column `roll`, which holds rolls as the card prints them: 7, 2-3, or 2, 12."""

import re
from contextlib import suppress

from msgspec.structs import replace

from bomber_campaign.charts.dice import dice_named
from bomber_campaign.charts.reading.cells import made_a_date, untypeset
from bomber_campaign.charts.reading.table_lines import ENDS, ROLL, Line

_ONE = r"([-+]?\d{1,3})"
_RANGE = re.compile(rf"{_ONE}(?: ?(?:-|to|\.\.) ?{_ONE})?")
_AND_ABOVE = re.compile(rf"{_ONE} ?\+|{_ONE} (?:or|and) (?:more|higher|above|over)|(?:≥|>=) ?{_ONE}")
_AND_BELOW = re.compile(rf"{_ONE} (?:or|and) (?:less|lower|below|under)|(?:≤|<=) ?{_ONE}")
_LOWEST = -99


def has_ranges(line: Line) -> bool:
    return ROLL in line.cells and "dice" in line.cells and line.cells.keys().isdisjoint(ENDS)


def ranges_of(line: Line) -> list[tuple[int, int]]:
    """Raises ValueError, with the cause."""
    if not (text := line.checked(ROLL)):
        raise ValueError("this cell must be filled in")
    parts = re.split(r" ?(?:[,;&]|\b(?:or|and)(?= [-+]?\d)) ?", untypeset(text).casefold())
    return [_span(part, text, line.get("dice")) for part in parts]


def _span(part: str, cell: str, dice: str) -> tuple[int, int]:
    naturals: tuple[int, ...] = ()
    with suppress(ValueError):
        naturals = dice_named(dice.casefold()).naturals
    if found := _AND_ABOVE.fullmatch(part) or _AND_BELOW.fullmatch(part):
        end = int(found[found.lastindex or 0])
        other = max((end, *naturals)) if found.re is _AND_ABOVE else min((end, *naturals))
        low, high = sorted((end, other))
    elif found := _RANGE.fullmatch(part):
        low, high = int(found[1]), int(found[2] or found[1])
    else:
        decimal = re.fullmatch(r"\d+\.\d+", cell)
        hint = "; a spreadsheet may have taken a list for a number" if decimal else ""
        unread = f'"{cell}" is not a roll{hint}. Write 7, 2-3, 11+ or a list such as 2, 12'
        raise ValueError(made_a_date(cell) or unread)
    if low < _LOWEST:
        raise ValueError(f"a roll may be no lower than {_LOWEST}")
    if low > high:
        raise ValueError(f'"{part}" runs backwards; write the lower roll first')
    return low, high


def with_ends(line: Line) -> list[Line]:
    """The row once for each of its ranges, with `min` and `max`. Raises ValueError."""
    if not has_ranges(line):
        return [line]
    spans = (dict(zip(ENDS, map(str, span), strict=True)) for span in ranges_of(line))
    return [replace(line, cells=line.cells | span) for span in spans]


def with_range(line: Line) -> Line:
    """The row with `roll` in the place of `min` and `max`, if it has them."""
    if not all(end in line.cells for end in ENDS):
        return line
    low, high = map(line.get, ENDS)
    roll = low if low == high else f"{low} to {high}" if low.startswith("-") else f"{low}-{high}"
    cells = {ROLL if name in ENDS else name: cell for name, cell in line.cells.items()}
    return replace(line, cells=cells | {ROLL: roll})
