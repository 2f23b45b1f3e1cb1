"""Write a whole campaign as one workbook, whose cells are all text so that a spreadsheet spoils none."""

import io
import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from msgspec.structs import replace
from xlsxwriter import Workbook

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import BASE, TABLETOP, Mod, stock_tables
from bomber_campaign.charts.problems import Problems
from bomber_campaign.charts.reading.campaign_folders import ancestry, laid_in, theatre_ids
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.chart_files import group_by
from bomber_campaign.charts.reading.hangar import owner_of
from bomber_campaign.charts.reading.layers import merge
from bomber_campaign.charts.reading.roll_ranges import with_range
from bomber_campaign.charts.reading.table_kinds import CHARTS, Table, read_table, table_of
from bomber_campaign.charts.reading.table_lines import Line
from bomber_campaign.charts.schema.setting_rows import Campaign
from bomber_campaign.modding.listing import in_print_order
from bomber_campaign.modding.shapes import folders_under

_LONGEST_NAME = 31
_WIDEST_COLUMN = 60

_Rows = dict[tuple[Table, tuple[str, ...]], list[Line]]


def campaign_workbooks(theatre_id: str, mods: Sequence[Mod]) -> dict[str, bytes]:
    """The files of a mod that plays as these do in this campaign. Raises BadTables."""
    books = {theatre_id: _campaign_rows(theatre_id, mods)}
    # An optional rule's tables lie in a folder of their own, and so cannot share the campaign's workbook.
    for folder in {folder for mod in mods for folder in mod.folders()} - {BASE, *theatre_ids(mods)}:
        if not folder.startswith(TABLETOP):
            books[folder] = _laid([mod.files_in(folder) for mod in mods])
    files = {f"{folder}/{PurePosixPath(folder).name}.xlsx": _written(rows) for folder, rows in books.items()}
    return files | {PurePosixPath(path).name: data for mod in mods for path, data in mod.assets.items()}


def _campaign_rows(theatre_id: str, mods: Sequence[Mod]) -> _Rows:
    """Without the stock rows of other aircraft, or the charts that the game fits to this one's engines."""
    theatre, hangar = load_theatre(theatre_id, mods), merge(theatre_id, mods, Problems()).hangar
    layers = [m.files_in(folder) for folder in folders_under(theatre_id, mods) for m in laid_in(folder, mods)]
    fitted = {
        fold(name) for name, cases in theatre.charts.items() if "" in cases and not cases[""].rows[0].place
    }
    stock = set(map(stock_tables().reported, stock_tables().files))

    def belongs(line: Line) -> bool:
        is_void = owner_of(line) in hangar.unread | hangar.afresh or fold(line.get("chart")) in fitted
        return not (is_void and line.place.file in stock)

    rows = {key: list(filter(belongs, lines)) for key, lines in _laid(layers).items()}
    under = next((each for each in list(ancestry(theatre_id, mods))[1:] if each in theatre_ids()), "")
    for (table, key), lines in rows.items():
        if table.record is Campaign and key == ("based_on",):
            lines[0] = replace(lines[0], cells=lines[0].cells | {"value": under})
    return rows


def _laid(layers: Sequence[Mapping[str, bytes]]) -> _Rows:
    rows: _Rows = {}
    for file, data in (item for files in layers for item in files.items()):
        table = table_of(file)
        groups = group_by(read_table(file, data, table)[0], *table.identity)
        if not table.key and ("",) in groups:
            rows = {key: lines for key, lines in rows.items() if key[0] is not table}
        rows |= {(table, key): lines for key, lines in groups.items()}
    return rows


def _sheets(rows: _Rows) -> dict[str, list[Line]]:
    sheets: dict[str, list[Line]] = {}
    names: dict[str, str] = {}
    for (table, _), lines in rows.items():
        for line in lines:
            name = (
                table.file or re.sub(r"[][:*?\\']", "_", PurePosixPath(line.place.file).stem)[:_LONGEST_NAME]
            )
            sheet = sheets.setdefault(names.setdefault(name.casefold(), name), [])
            sheet.append(with_range(line) if table is CHARTS else line)
    return {name: sheets[name] for name in sorted(sheets, key=in_print_order)}


def _written(rows: _Rows) -> bytes:
    packed = io.BytesIO()
    with Workbook(packed, {"in_memory": True}) as workbook:
        text, heading = (workbook.add_format({"num_format": "@", "bold": bold}) for bold in (False, True))
        for name, lines in _sheets(rows).items():
            sheet = workbook.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for at, column in enumerate(dict.fromkeys(column for line in lines for column in line.cells)):
                cells = [column, *(line.get(column) for line in lines)]
                # The whole column is text, so that what is typed below the last row is too.
                sheet.set_column(at, at, min(max(map(len, cells)) + 2, _WIDEST_COLUMN), text)
                for row, cell in enumerate(cells):
                    if cell:
                        sheet.write_string(row, at, cell, text if row else heading)
    return packed.getvalue()
