"""How the rows of a mod's file differ from the printed rows that they replace."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct

from bomber_campaign.charts.mods import Mod, folder_of, stock_tables
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.chart_files import group_by
from bomber_campaign.charts.reading.lines import Line, lines_of
from bomber_campaign.charts.schema.columns import number
from bomber_campaign.modding.shapes import Shape, folders_under, grid_of, shape_of

_NOTES = ("meaning", "notes")


class Change(Struct, frozen=True):
    """A row that is not as printed. With no `was` it is new; with no `now` it has been dropped."""

    now: Line | None
    was: Line | None
    columns: tuple[str, ...] = ()


def changes(mod: Mod, path: str) -> list[Change]:
    shape = shape_of(path)
    printed = _printed(shape, folders_under(folder_of(path), [mod]))
    own = group_by(file_lines(path, mod.files[path]), *shape.key)
    return [change for key, lines in own.items() for change in _compare(shape, lines, printed.get(key, []))]


@lru_cache(maxsize=512)
def file_lines(path: str, data: bytes) -> list[Line]:
    return list(lines_of(path, grid_of(path, data), shape_of(path).required))


def _printed(shape: Shape, folders: Sequence[str]) -> dict[tuple[str, ...], list[Line]]:
    groups: dict[tuple[str, ...], list[Line]] = {}
    for folder in folders:
        for path, data in stock_tables().files.items():
            if folder_of(path) == folder and shape_of(path).kind == shape.kind:
                groups |= group_by(file_lines(path, data), *shape.key)
    return groups


def _compare(shape: Shape, own: list[Line], printed: list[Line]) -> list[Change]:
    """Rows are paired most alike first, so that adding or moving one does not mark all the others."""
    pairs = [Change(now, was, _differing(shape, now, was)) for now in own for was in printed]
    found: list[Change] = []
    paired: set[int] = set()
    for pair in sorted(pairs, key=_unlikeness):
        if not paired & {id(pair.now), id(pair.was)}:
            paired |= {id(pair.now), id(pair.was)}
            found += [pair] if pair.columns else []
    added = [Change(now, None) for now in own if id(now) not in paired]
    return found + added + [Change(None, was) for was in printed if id(was) not in paired]


def _unlikeness(pair: Change) -> tuple[bool, bool, int]:
    """A row is known first by where it stands, and then by its effect more than by its rolls."""
    elsewhere = not {"case", "roll", "zone"}.isdisjoint(pair.columns)
    return elsewhere, "effect" in pair.columns and len(pair.columns) > 2, len(pair.columns)


def _differing(shape: Shape, now: Line, was: Line) -> tuple[str, ...]:
    columns = (column for column in dict.fromkeys((*was.cells, *shape.defaults)) if column not in _NOTES)
    return tuple(column for column in columns if _value(shape, now, column) != _value(shape, was, column))


def _value(shape: Shape, line: Line, column: str) -> str | float:
    text = line.get(column) or shape.defaults.get(column, "")
    with suppress(ValueError):
        return number(text, -1e6, 999) if text[-1:].isdigit() else fold(text)
    return fold(text)
