"""Read a CSV file as a spreadsheet really saves it."""

import difflib
from collections.abc import Collection, Iterator

from msgspec import Struct

from bomber_campaign.charts.problems import Place, Problems
from bomber_campaign.charts.reading.cells import fold as fold
from bomber_campaign.charts.reading.cells import spoiled, tidy, unguard
from bomber_campaign.charts.reading.csv_grid import Grid, read_grid
from bomber_campaign.charts.reading.limits import MOST_CELL_LENGTH

ROLL, ENDS = "roll", ("min", "max")
"""A chart has either the one column or the two."""
_NEAR_ENOUGH = 0.75


class Line(Struct, frozen=True):
    """One row of a file: its cells by column name."""

    place: Place
    cells: dict[str, str]

    def get(self, column: str) -> str:
        return unguard(self.cells.get(column, ""))

    def checked(self, column: str) -> str:
        """Raises ValueError for a cell that a spreadsheet has spoiled."""
        cell = self.cells.get(column, "")
        if len(cell) > MOST_CELL_LENGTH:
            raise ValueError(f"a cell may hold at most {MOST_CELL_LENGTH:,} characters")
        if cause := spoiled(cell):
            raise ValueError(cause)
        return unguard(cell)


def read_sheet(
    file: str, data: bytes, required: Collection[str], problems: Problems, optional: Collection[str] = ()
) -> list[Line]:
    """The rows under the first one that names every required column; none if the header is wrong."""
    try:
        grid = read_grid(data, required)
    except ValueError as error:
        problems.add(Place(file), "", str(error))
        return []
    if not grid.rows:
        problems.add(Place(file), "", "this file is empty")
        return []
    required = columns_needed(grid.header, required)
    faults = list(_header_faults(grid.header, required, optional))
    for column, cause in faults:
        problems.add(Place(file, grid.header_at + 1), column, cause)
    return [] if faults else list(lines_of(file, grid, [*required, *optional]))


def columns_needed(header: Collection[str], required: Collection[str]) -> Collection[str]:
    if ROLL in header and set(ENDS) <= set(required) - set(header):
        return [ROLL, *(column for column in required if column not in ENDS)]
    return required


def _header_faults(
    header: list[str], required: Collection[str], optional: Collection[str]
) -> Iterator[tuple[str, str]]:
    known = [*required, *optional]
    yield from ((name, "two columns have this name") for name in known if header.count(name) > 1)
    absent = [name for name in known if name not in header]
    meant = {name: _meant(name, absent) for name in header if name and name not in known}
    for name, column in meant.items():
        if column:
            yield name, f'no column "{name}". Did you mean {column}? If it holds notes, call it notes.'
    for name in absent:
        if name in required and name not in meant.values():
            yield "", f'the column "{name}" is missing'


def _meant(name: str, absent: list[str]) -> str:
    """The absent column that this one is a misspelling of, or the start of."""
    near = difflib.get_close_matches(name, absent, n=1, cutoff=_NEAR_ENOUGH)
    return next(iter(near + [column for column in absent if len(name) > 3 and column.startswith(name)]), "")


def lines_of(file: str, grid: Grid, known: Collection[str]) -> Iterator[Line]:
    """Blank rows, comments, and rows with nothing in the `known` columns are left out."""
    header = grid.header
    for number, row in enumerate(grid.rows[grid.header_at + 1 :], grid.header_at + 2):
        cells = dict.fromkeys(header, "") | dict(zip(header, map(tidy, row), strict=False))
        cells.pop("", None)
        if any(map(cells.get, known)) and not _is_comment(row):
            yield Line(Place(file, number), cells)


def _is_comment(row: list[str]) -> bool:
    first = row[0].strip()
    return first.startswith("#") and not first[1:2].isdigit() and not spoiled(first)
