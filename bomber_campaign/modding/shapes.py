"""Which columns a file has, which of them name a row, and what lies under it."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from ..charts.columns import Column, columns_of
from ..charts.grid import Grid, read_grid
from ..charts.layers import ancestry, table_of
from ..charts.mods import BASE, TABLETOP, Mod, folder_of, stock_tables
from ..charts.problems import BadTables

_SETTINGS = ("setting", "value")


class Shape(Struct, frozen=True):
    kind: str
    """Files of one kind lie over one another."""
    required: Sequence[str]
    key: Sequence[str]
    defaults: dict[str, str] = {}
    """What a blank or absent cell stands for."""


@lru_cache(maxsize=512)
def shape_of(path: str) -> Shape:
    folder = folder_of(path)
    if not folder:
        return Shape("mod", _SETTINGS, _SETTINGS[:1])
    if folder.startswith(TABLETOP) and (stock := stock_tables().files.get(path.casefold())):
        header = read_grid(stock, ()).header
        return Shape(path.casefold(), header[:2], header[:1])
    table = table_of(path)
    columns = () if table.holds_settings else columns_of(table.record)
    defaults = {column.name: blank_of(column) for column in columns if not column.required}
    return Shape(table.file, table.required, table.key, defaults)


def blank_of(column: Column) -> str:
    """What a blank cell stands for, as it would be written."""
    return {"True": "yes", "False": "no"}.get(str(column.default), str(column.default))


def grid_of(path: str, data: bytes) -> Grid:
    """Empty if the file cannot be read; the mod's problems say why."""
    try:
        return read_grid(data, shape_of(path).required)
    except ValueError:
        return Grid([])


def folders_under(folder: str, mods: Sequence[Mod]) -> list[str]:
    """The layers that a folder's files lie on, lowest first, and then itself."""
    if folder in ("", BASE) or folder.startswith(TABLETOP):
        return [folder]
    try:
        return [BASE, *reversed(list(ancestry(folder, mods)))]
    except BadTables:
        return [BASE, folder]
