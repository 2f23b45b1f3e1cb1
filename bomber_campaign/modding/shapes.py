"""Which columns a file has, which of them name a row, and what lies under it."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from msgspec import Struct

from bomber_campaign.charts.mods import ABOUT_FILE, BASE, TABLETOP, Mod, folder_of
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.charts.reading.campaign_folders import ancestry
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.csv_grid import Grid, read_grid
from bomber_campaign.charts.reading.table_kinds import CHARTS, Table, table_of
from bomber_campaign.charts.reading.table_lines import Line, lines_of
from bomber_campaign.charts.schema.columns import Column, columns_of
from bomber_campaign.modding.mod_label import ModLabel
from bomber_campaign.tabletop.arcs import tables as arcs
from bomber_campaign.tabletop.box import tables as box
from bomber_campaign.tabletop.convention import tables as convention

NOTES = ("meaning", "notes", "note", "comment", "comments", "source")
"""Columns that are for people alone."""
LABEL = Table(ABOUT_FILE.removesuffix(".csv"), ModLabel, ("setting",))
BATTLES = {
    f"{TABLETOP}/box": box.TABLES,
    f"{TABLETOP}/convention": convention.TABLES,
    f"{TABLETOP}/arcs": arcs.TABLES,
}


class FileShape(Struct, frozen=True):
    kind: str
    """Files of one kind lie over one another."""
    required: Sequence[str]
    key: Sequence[str]
    defaults: dict[str, str] = {}
    """What a blank or absent cell stands for."""


def table_at(path: str) -> Table:
    """Which table a mod's file holds."""
    folder = folder_of(path)
    if folder in BATTLES:
        return next((each for each in BATTLES[folder] if each.file == fold(PurePosixPath(path).stem)), CHARTS)
    return table_of(path) if folder else LABEL


@lru_cache(maxsize=512)
def shape_of(path: str) -> FileShape:
    table = table_at(path)
    columns = () if table.holds_settings else columns_of(table.record)
    defaults = {column.name: blank_of(column) for column in columns if not column.required}
    return FileShape(table.file, table.required, table.identity, defaults)


def blank_of(column: Column) -> str:
    """What a blank cell stands for, as it would be written."""
    return {"True": "yes", "False": "no", "None": ""}.get(str(column.default), str(column.default))


def grid_of(path: str, data: bytes) -> Grid:
    """Empty if the file cannot be read; the mod's problems say why."""
    try:
        return read_grid(data, shape_of(path).required)
    except ValueError:
        return Grid([])


@lru_cache(maxsize=512)
def file_lines(path: str, data: bytes) -> list[Line]:
    return list(lines_of(path, grid_of(path, data), shape_of(path).required))


def folders_under(folder: str, mods: Sequence[Mod]) -> list[str]:
    """The layers that a folder's files lie on, lowest first, and then itself."""
    if folder in ("", BASE) or folder.startswith(TABLETOP):
        return [folder]
    try:
        return [BASE, *reversed(list(ancestry(folder, mods)))]
    except BadTables:
        return [BASE, folder]
