"""Turn the text of cells into typed records, as each record's annotations describe."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, TypeVar, get_args, get_type_hints

from msgspec import NODEFAULT, Struct, structs

from bomber_campaign.charts.problems import Problems, no_such
from bomber_campaign.charts.reading.cells import fold, untypeset
from bomber_campaign.charts.reading.table_lines import Line

R = TypeVar("R", bound=Struct)

_YES_NO = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d\d?)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d?[.,' ]\d{3}")
_RANGE = re.compile(r"\d+ ?(-|to) ?\d+")
_DAY_NUMBERS = range(40_000, 60_000)
"""How a spreadsheet counts the days of this century, which shows if a date's cell is made a number again."""


class About(Struct, frozen=True):
    """What a column means and allows. It `defines` or `refers` to names of some kind."""

    meaning: str = ""
    low: float = -20
    high: float = 20
    defines: str = ""
    refers: str = ""


class Column(Struct, frozen=True):
    name: str
    type: Any
    about: About
    default: object

    @property
    def required(self) -> bool:
        return self.default is NODEFAULT


class Names:
    """Every name that the tables define, by kind. Its first spelling is the one that counts."""

    def __init__(self, ids: Collection[str] = ()) -> None:
        self._ids = ids
        """The kinds that are always spelt in lower case, since the rules build on them: port_ and flap."""
        self._known: dict[str, dict[str, str]] = {}
        self._spellings: dict[tuple[str, str], str] = {}
        self._unread = ""
        self._later: dict[str, Callable[[], Iterable[str]]] = {}

    def spell(self, kind: str, names: Iterable[str]) -> None:
        """Fix how these names are spelt, should they come to be defined."""
        self._spellings |= {(kind, fold(name)): name for name in names}

    def define(self, kind: str, names: Iterable[str]) -> None:
        known = self._known.setdefault(kind, {})
        for name in filter(None, names):
            key = fold(name)
            known.setdefault(key, key if kind in self._ids else self._spellings.get((kind, key), name))

    def define_later(self, kind: str, names: Callable[[], Iterable[str]]) -> None:
        """For names that are costly to gather, and seldom wanted."""
        self._later[kind] = names

    def doubt(self, data: bytes) -> None:
        """A file that cannot be read may define any name that is in it, so no cell is blamed for one."""
        self._unread += fold(data.replace(b"\0", b"").decode(errors="replace"))

    def in_doubt(self, name: str) -> bool:
        return bool(name) and fold(name) in self._unread

    def resolve(self, kind: str, name: str) -> str:
        if kind in self._later:
            self.define(kind, self._later.pop(kind)())
        known = self._known.get(kind, {})
        if found := known.get(fold(name)):
            return found
        if self.in_doubt(name):
            return name
        raise ValueError(no_such(kind, name, known.values()))


@cache
def columns_of(record: type[Struct]) -> tuple[Column, ...]:
    hints = get_type_hints(record, include_extras=True)
    return tuple(
        Column(
            field.name,
            _filled(get_args(hints[field.name])[0]),
            get_args(hints[field.name])[-1],
            field.default,
        )
        for field in structs.fields(record)
    )


def _filled(kind: Any) -> Any:
    """What a cell holds when it is not blank."""
    return get_args(kind)[0] if type(None) in get_args(kind) else kind


def required_columns(record: type[Struct]) -> list[str]:
    return [column.name for column in columns_of(record) if column.required]


def read_record(record: type[R], line: Line, names: Names, problems: Problems) -> R | None:
    """The record on one row, or None if any cell of it is wrong."""
    before = len(problems.found)
    values = read_cells(record, line, names, problems)
    return record(**values) if len(problems.found) == before else None


def read_cells(record: type[Struct], line: Line, names: Names, problems: Problems) -> dict[str, Any]:
    """The sound cells of one row, by column."""
    values: dict[str, Any] = {}
    blank: list[str] = []
    for column in columns_of(record):
        try:
            if line.cells.get(column.name):
                values[column.name] = read_cell(column, line.checked(column.name), names)
            elif column.required:
                blank.append(column.name)
        except ValueError as error:
            problems.add(line.place, column.name, str(error))
    if blank:
        others = f", and so must {', '.join(blank[1:])}. Start a row of notes with #" if blank[1:] else ""
        problems.add(line.place, blank[0], f"this cell must be filled in{others}")
    return values


def read_settings(record: type[R], lines: Mapping[str, Line], names: Names, problems: Problems) -> R | None:
    """The record that a file spells downwards, with one setting on each row."""
    values: dict[str, Any] = {}
    before = len(problems.found)
    columns = {column.name: column for column in columns_of(record)}
    for name, line in lines.items():
        try:
            if name not in columns:
                problems.add(line.place, "setting", no_such("setting", name, columns))
            elif line.get("value") or columns[name].required:
                values[name] = read_cell(columns[name], line.checked("value"), names)
        except ValueError as error:
            problems.add(line.place, "value", str(error))
    for name in required_columns(record):
        if name not in lines:
            problems.add(None, "", f'the setting "{name}" is missing')
    return record(**values) if len(problems.found) == before else None


def read_cell(column: Column, text: str, names: Names) -> object:
    about = column.about
    if not text:
        raise ValueError("this cell must be filled in")
    if column.type is bool:
        return _YES_NO[fold(text) if fold(text) in _YES_NO else one_of("answer", text, ("yes", "no"))]
    if column.type is int:
        return whole_number(text, about.low, about.high)
    if column.type is float:
        return number(text, about.low, about.high)
    if column.type is not str:
        return one_of(column.name, text, get_args(column.type))
    kind = about.refers or about.defines
    return names.resolve(kind, text) if kind else text


def one_of(kind: str, text: str, words: Collection[str]) -> str:
    if text in words:
        return text
    known = {fold(word): word for word in words}
    if fold(text) not in known:
        raise ValueError(no_such(kind, text, known.values()))
    return known[fold(text)]


def number(text: str, low: float, high: float) -> float:
    plain = untypeset(text)
    if high >= 1000 and _THOUSANDS.fullmatch(plain):
        plain = plain[:-4] + plain[-3:]
    if _RANGE.fullmatch(plain):
        raise ValueError(f'"{text}" is not one number; a range goes in two cells, min and max')
    if not _NUMBER.fullmatch(plain := plain.replace(",", ".")):
        raise ValueError(f'"{text}" is not a number')
    if not low <= (value := float(plain)) <= high:
        hint = "; a spreadsheet may have made it a date" if int(value) in _DAY_NUMBERS else ""
        raise ValueError(f"{text} is not between {low:g} and {high:g}{hint}")
    return value


@lru_cache(maxsize=1024)
def whole_number(text: str, low: float, high: float) -> int:
    value = number(text, low, high)
    if not value.is_integer():
        raise ValueError(f'"{text}" is not a whole number')
    return int(value)
