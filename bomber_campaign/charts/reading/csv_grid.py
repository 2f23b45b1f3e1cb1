"""A CSV file as the grid of cells that a spreadsheet shows."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice
from math import inf

from charset_normalizer import from_bytes
from msgspec import Struct

from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.limits import MOST_ROWS

_DELIMITERS = ",;\t"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_HEADER_WITHIN = 50
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Grid(Struct, frozen=True):
    """Every row of a file, titles and blank ones too. `rows[header_at]` names the columns."""

    rows: list[list[str]]
    header_at: int = 0

    @property
    def header(self) -> list[str]:
        return [fold(cell) for cell in self.rows[self.header_at]] if self.rows else []


def read_grid(data: bytes, wanted: Collection[str]) -> Grid:
    """The header is the first row that names the most `wanted` columns. Raises ValueError, with the cause."""
    text = _decode(data)
    try:
        delimiter, header_at = _find_header(text, wanted)
        rows = _rows(text, delimiter)
    except csv.Error as error:
        raise ValueError(f"this is not a CSV file ({error})") from error
    if any("\n" in cell or "\r" in cell for row in rows for cell in row):
        _check_quotes(text, delimiter)
    width = len(rows[header_at]) if rows else 0
    return Grid([_unwrapped(row, width, delimiter) for row in rows], header_at)


def _decode(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise ValueError("this is a workbook under a CSV file's name; in the spreadsheet, save it as CSV")
    if (text := text_of(data)) is None:
        raise ValueError("this is not text in UTF-8, UTF-16 or Windows-1252; save it as CSV UTF-8")
    return text


def text_of(data: bytes) -> str | None:
    """None if it is not text in UTF-8, UTF-16 or Windows-1252."""
    # Sampling one character makes the first encoding that fits win. By its looks, "±" could pass for "Â±".
    found = from_bytes(
        data, steps=1, chunk_size=1, threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    return None if found is None or "\0" in (text := str(found)) else text


def _reader(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )


def _find_header(text: str, wanted: Collection[str]) -> tuple[str, int]:
    best, most = (",", 0), (-1, 0)
    for delimiter in _DELIMITERS:
        for at, row in enumerate(islice(_reader(text, delimiter), _HEADER_WITHIN)):
            found = len(set(wanted).intersection(map(fold, row)))
            if found == len(wanted):
                return delimiter, at
            if (score := (found, sum(map(bool, row)))) > most:
                best, most = (delimiter, at), score
    return best


def _rows(text: str, delimiter: str) -> list[list[str]]:
    rows = list(islice(_reader(text.rstrip(f"{delimiter} \r\n"), delimiter), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise ValueError(f"a file may have at most {MOST_ROWS:,} rows")
    return rows


def _check_quotes(text: str, delimiter: str) -> None:
    """A quotation mark that is never closed would swallow the rows below it unseen."""
    row = 1
    try:
        for _ in _reader(re.sub('" +', '"', text), delimiter, strict=True):
            row += 1
    except csv.Error as error:
        raise ValueError(f"a quotation mark in row {row} is never closed") from error


def _unwrapped(row: list[str], width: int, delimiter: str) -> list[str]:
    """A spreadsheet that expects another delimiter puts a whole row in one cell, and saves it in quotes."""
    if len(row) == 1 and width > 1 and '"' in row[0]:
        inner = next(_reader(row[0], delimiter))
        return inner if len(inner) == width else row
    return row
