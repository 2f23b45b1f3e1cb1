"""Warn of a mod's files and columns that the game never reads."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import PurePosixPath

from bomber_campaign.charts.assets import drawings
from bomber_campaign.charts.assets.asset_kinds import DRAWING, SOUND, asset_kind
from bomber_campaign.charts.assets.resolver import Assets
from bomber_campaign.charts.mods import Mod, stock_tables
from bomber_campaign.charts.problems import Place, Problem
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.hangar import OWNER
from bomber_campaign.charts.reading.table_kinds import Table
from bomber_campaign.charts.reading.table_lines import Line, columns_needed
from bomber_campaign.charts.schema.table_rows import FighterType, GunneryRow
from bomber_campaign.modding.shapes import NOTES, file_lines, grid_of, table_at

_NAMING_A_FILE = ("art", "value")


def unread_files(mods: Sequence[Mod]) -> Iterator[Problem]:
    assets = Assets(mods)
    yield from assets.refusals()
    named = {_file_name(line.get(column)) for _, line in _lines(mods) for column in _NAMING_A_FILE}
    drawn = named | set(Assets().names(DRAWING, drawings.FOLDER))
    for mod in mods:
        for path in mod.assets:
            file, kind = mod.reported(path), asset_kind(path)
            if file not in assets.files():
                yield Problem(Place(file), "", "it is never used, since a later file has the same name")
            elif kind is DRAWING and _file_name(path) not in drawn:
                yield Problem(Place(file), "", "this drawing is never used; name it in a column art")
            elif kind not in (DRAWING, SOUND):
                yield Problem(Place(file), "", "this picture is never used; an aircraft is drawn from an SVG")


def unread_columns(mods: Sequence[Mod]) -> Iterator[Problem]:
    fighters = [line for table, line in _lines(mods) if table.record is FighterType]
    targets = {fold(line.get("gunnery_column") or line.get("fighter")) for line in fighters}
    for mod in mods:
        for path, data in mod.tables.items():
            table, grid = table_at(path), grid_of(path, data)
            read = {*columns_needed(grid.header, table.required), *_stock_columns(table), *NOTES}
            read |= targets if table.record is GunneryRow else set()
            filled = {name for line in file_lines(path, data) for name, cell in line.cells.items() if cell}
            for name in (name for name in grid.header if name in filled - read):
                cause = "this column is not read. If it holds notes, call it notes."
                yield Problem(Place(mod.reported(path), grid.header_at + 1), name, cause)


@cache
def _stock_columns(table: Table) -> frozenset[str]:
    """Some tables have columns that other tables name, and the stock files show which."""
    headers = [grid_of(*file).header for file in stock_tables().files.items() if table_at(file[0]) == table]
    return frozenset([*table.columns, *[OWNER] * table.by_aircraft]).union(*headers)


def _lines(mods: Sequence[Mod]) -> list[tuple[Table, Line]]:
    files = [file for mod in (stock_tables(), *mods) for file in mod.tables.items()]
    return [(table_at(path), line) for path, data in files for line in file_lines(path, data)]


def _file_name(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/").casefold()).name.removesuffix(DRAWING.suffix)
