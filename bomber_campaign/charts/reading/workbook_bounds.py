"""Measure a workbook before the library opens it.

The library lays a sheet out whole, from its first cell to its last, and copies each text for every cell
that shows it. So a file of a few hundred bytes can ask for more memory than there is, which ends the process.
"""

import io
import re
import zipfile
from xml.parsers import expat

from bomber_campaign.charts.reading import limits

_PARTS = (".xml", ".rels", "mimetype")
_ADDRESS = re.compile(r"([A-Za-z]{1,7})(\d{1,10})")
_ODS_CELLS = ("table-cell", "covered-table-cell")
_ODS_CONTENT = re.compile("value|formula")


def bounded(data: bytes) -> bytes:
    """The workbook packed afresh from only the parts that were measured. Raises ValueError past a limit."""
    packed, extent = io.BytesIO(), _Extent()
    with zipfile.ZipFile(io.BytesIO(data)) as given, zipfile.ZipFile(packed, "w") as fresh:
        parts = {part.filename: part for part in given.infolist() if part.filename.lower().endswith(_PARTS)}
        if sum(part.file_size for part in parts.values()) > limits.MOST_UNPACKED_BYTES:
            most = limits.MOST_UNPACKED_BYTES // limits.MEGABYTE
            raise ValueError(f"a workbook may unpack to at most {most} MB")
        if len(parts) > limits.MOST_FILES:
            raise ValueError(f"a workbook may have at most {limits.MOST_FILES:,} parts")
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or part.flag_bits & 1:
                raise zipfile.BadZipFile(name)
            with given.open(part) as file:
                content = file.read(part.file_size)
            if content and name != "mimetype":
                extent.measure(content)
            fresh.writestr(name, content)
    extent.finish()
    return packed.getvalue()


class _Extent:
    """Counts the cells and the text that every sheet spans, in either format."""

    def __init__(self) -> None:
        self._cells = self._text = 0
        self._shared: list[int] = []
        """The length of each of an .xlsx's shared texts, and in `_shown` each use of one."""
        self._shown: list[int] = []
        self._open: list[str] = []
        self._next_row = self._next_column = self._height = self._width = 0
        self._row = self._column = self._length = 0
        self._rows = self._columns = 1
        """How many times over the row and the cell in hand stand."""
        self._filled = self._is_shared = False
        self._index = ""

    def measure(self, part: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = _refuse_entity
        parser.Parse(part, True)
        self._end_sheet()

    def finish(self) -> None:
        self._add_text(sum(self._shared[index] for index in self._shown if index < len(self._shared)))

    def _start(self, name: str, given: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        self._open.append(tag)
        if len(self._open) > limits.MOST_WORKBOOK_DEPTH:
            raise expat.ExpatError("nested too deeply")
        if tag in ("row", "table-row"):
            self._row = _count(given.get("r"), self._next_row + 1)
            self._rows = _count(given.get("table:number-rows-repeated"), 1)
            self._next_row, self._next_column = self._row + self._rows - 1, 0
        elif tag == "c" or tag in _ODS_CELLS:
            self._start_cell(given)
        elif tag == "si":
            self._length = 0
        elif tag == "sst":
            # The library sets this much room aside, on the file's word.
            self._add_text(_count(given.get("uniqueCount"), 1))
        else:
            self._filled = True
            self._length += _count(given.get("text:c"), 1)

    def _start_cell(self, given: dict[str, str]) -> None:
        self._column = self._next_column + 1
        if "r" in given:
            self._row, self._column = _place_of(given["r"])
        self._columns = _count(given.get("table:number-columns-repeated"), 1)
        self._next_column = self._column + self._columns - 1
        contents = [value for name, value in given.items() if _ODS_CONTENT.search(name)]
        self._filled, self._length = bool(contents), sum(map(len, contents))
        self._is_shared, self._index = given.get("t") == "s", ""

    def _characters(self, text: str) -> None:
        self._length += len(text)
        if self._is_shared and self._open[-1:] == ["v"]:
            self._index += text

    def _end(self, name: str) -> None:
        tag = self._open.pop()
        if tag == "si":
            self._shared.append(self._length)
        elif tag == "table" and "table" not in self._open:
            self._end_sheet()
        elif (tag == "c" or tag in _ODS_CELLS) and self._filled:
            self._height = max(self._height, self._row + self._rows - 1)
            self._width = max(self._width, self._next_column)
            self._add_text(self._length * self._rows * self._columns)
            if self._is_shared:
                self._shown.append(_count(self._index, 0))

    def _end_sheet(self) -> None:
        if self._height > limits.MOST_ROWS or self._width > limits.MOST_COLUMNS:
            raise ValueError(
                f"a sheet may have at most {limits.MOST_ROWS:,} rows and {limits.MOST_COLUMNS} columns, "
                f"and one reaches row {self._height:,} and column {self._width:,}"
            )
        self._cells += self._height * self._width
        if self._cells > limits.MOST_WORKBOOK_CELLS:
            raise ValueError(f"a workbook's sheets may span at most {limits.MOST_WORKBOOK_CELLS:,} cells")
        self._next_row = self._next_column = self._height = self._width = 0

    def _add_text(self, length: int) -> None:
        self._text += length
        if self._text > limits.MOST_UNPACKED_BYTES:
            most = limits.MOST_UNPACKED_BYTES // limits.MEGABYTE
            raise ValueError(f"a workbook's cells may hold at most {most} MB of text")


def _count(text: str | None, otherwise: int) -> int:
    if not text:
        return otherwise
    if not re.fullmatch(r"[0-9]{1,18}", text.strip()):
        raise expat.ExpatError("not a count")
    return max(int(text), min(otherwise, 1))


def _place_of(address: str) -> tuple[int, int]:
    """The row and column of a cell such as AB12."""
    if not (found := _ADDRESS.fullmatch(address)):
        raise expat.ExpatError("not a cell's address")
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column


def _refuse_entity(*declared: object) -> None:
    raise expat.ExpatError("no spreadsheet declares an entity")
