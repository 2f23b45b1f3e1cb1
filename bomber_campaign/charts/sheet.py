"""Read a CSV file as a spreadsheet really saves it."""

import codecs
import csv
import io
from collections.abc import Collection, Iterator

from msgspec import Struct

from .problems import Place, Problems, no_such

_DELIMITERS = ",;\t"
_HEADER_WITHIN = 20


class Line(Struct, frozen=True):
    """One row of a file: its cells by column name."""

    place: Place
    cells: dict[str, str]

    def get(self, column: str) -> str:
        return self.cells.get(column, "")


def fold(text: str) -> str:
    """The form in which names are compared: any letter case, and a space for an underscore."""
    return "_".join(text.casefold().split())


def read_sheet(file: str, data: bytes, required: Collection[str], problems: Problems) -> list[Line]:
    """The rows under the first one that names every required column."""
    try:
        header, at, rows = _best_reading(_decode(data), required)
    except (csv.Error, UnicodeError) as error:
        problems.add(Place(file), "", f"this is not a CSV file ({error})")
        return []
    missing = [column for column in required if column not in header]
    for column in missing:
        problems.add(Place(file, at + 1), "", no_such("column", column, filter(None, header)))
    return [] if missing else list(_lines(file, header, rows, at + 1))


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def _best_reading(text: str, required: Collection[str]) -> tuple[list[str], int, list[list[str]]]:
    """The header, its index and all rows, under the delimiter that finds the most required columns."""
    best: tuple[list[str], int, list[list[str]]] = ([], 0, [])
    most = -1
    for delimiter in _DELIMITERS:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True))
        for at, row in enumerate(rows[:_HEADER_WITHIN]):
            header = [fold(cell) for cell in row]
            found = sum(column in header for column in required)
            if found == len(required):
                return header, at, rows
            if found > most:
                best, most = (header, at, rows), found
    return best


def _lines(file: str, header: list[str], rows: list[list[str]], start: int) -> Iterator[Line]:
    for number, row in enumerate(rows[start:], start + 1):
        cells = {name: " ".join(cell.split()) for name, cell in zip(header, row, strict=False) if name}
        if any(cells.values()):
            yield Line(Place(file, number), cells)
