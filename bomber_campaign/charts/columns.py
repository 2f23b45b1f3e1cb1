"""Turn the text of cells into typed records, as each record's annotations describe."""

import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from msgspec import Struct, structs

from .problems import Problems, no_such
from .sheet import Line, fold

R = TypeVar("R", bound=Struct)

_YES_NO = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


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
    required: bool


class Names:
    """Every name that the tables define, by kind. Its first spelling is the one that counts."""

    def __init__(self) -> None:
        self._known: dict[str, dict[str, str]] = {}

    def define(self, kind: str, names: Iterable[str]) -> None:
        known = self._known.setdefault(kind, {})
        for name in filter(None, names):
            known.setdefault(fold(name), name)

    def resolve(self, kind: str, name: str) -> str:
        known = self._known.get(kind, {})
        if fold(name) not in known:
            raise ValueError(no_such(kind, name, known.values()))
        return known[fold(name)]


@cache
def columns_of(record: type[Struct]) -> tuple[Column, ...]:
    hints = get_type_hints(record, include_extras=True)
    return tuple(
        Column(field.name, get_args(hints[field.name])[0], get_args(hints[field.name])[-1], field.required)
        for field in structs.fields(record)
    )


def required_columns(record: type[Struct]) -> list[str]:
    return [column.name for column in columns_of(record) if column.required]


def read_record(record: type[R], line: Line, names: Names, problems: Problems) -> R | None:
    """The record on one row, or None if any cell of it is wrong."""
    values: dict[str, Any] = {}
    before = len(problems.found)
    for column in columns_of(record):
        try:
            if line.get(column.name) or column.required:
                values[column.name] = read_cell(column, line.get(column.name), names)
        except ValueError as error:
            problems.add(line.place, column.name, str(error))
    return record(**values) if len(problems.found) == before else None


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
                values[name] = read_cell(columns[name], line.get("value"), names)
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
        return _YES_NO[one_of("answer", text, _YES_NO)]
    if column.type is int:
        return whole_number(text, about.low, about.high)
    if column.type is float:
        return number(text, about.low, about.high)
    if get_origin(column.type) is Literal:
        return one_of(column.name, text, get_args(column.type))
    kind = about.refers or about.defines
    return names.resolve(kind, text) if kind else text


def one_of(kind: str, text: str, words: Iterable[str]) -> str:
    known = {fold(word): word for word in words}
    if fold(text) not in known:
        raise ValueError(no_such(kind, text, known.values()))
    return known[fold(text)]


def number(text: str, low: float, high: float) -> float:
    try:
        value = float(text.replace("−", "-").replace("–", "-").replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f'"{text}" is not a number')
    if not low <= value <= high:
        raise ValueError(f"{text} is not between {low:g} and {high:g}")
    return value


def whole_number(text: str, low: float, high: float) -> int:
    value = number(text, low, high)
    if not value.is_integer():
        raise ValueError(f'"{text}" is not a whole number')
    return int(value)
