"""Prove that each of a mod's files is one that some campaign will read."""

import re
from collections.abc import Collection, Sequence

from bomber_campaign.charts.house.house_rows import MomentRow, OptionRow, SwapRow
from bomber_campaign.charts.mods import BASE, OPTION_LAYERS, TABLETOP, Mod, stock_tables
from bomber_campaign.charts.problems import Place, Problems, no_such
from bomber_campaign.charts.reading.campaign_folders import campaign_lines, theatre_ids
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.chart_files import ChartRow
from bomber_campaign.charts.reading.layers import defined_anywhere
from bomber_campaign.charts.reading.table_kinds import Table, read_table, table_of
from bomber_campaign.charts.reading.table_lines import Line
from bomber_campaign.charts.schema import table_rows
from bomber_campaign.charts.schema.columns import Names
from bomber_campaign.charts.schema.setting_rows import Campaign

_OWN_FILES = {"b-3": "B-3_waves.csv", "m-1": "M-1_gunnery.csv"}

_Sheets = list[tuple[Table, list[Line]]]


def check_layout(mods: Sequence[Mod], problems: Problems) -> None:
    options = [fold(name) for name in defined_anywhere(mods, OptionRow, "option")]
    layers = [BASE, *theatre_ids(mods), *(OPTION_LAYERS + name for name in options)]
    for mod in mods:
        if not mod.folders():
            problems.add(Place(mod.reported()), "", "this mod has no tables: it needs at least one CSV file")
        for folder in mod.folders():
            if folder in layers:
                _check_files(mod, folder, mods, problems)
            elif folder.startswith(OPTION_LAYERS):
                unknown = no_such("option", folder.removeprefix(OPTION_LAYERS), options)
                cause = f"{unknown} Give it a row in options.csv."
                problems.add(Place(next(iter(mod.files_in(folder)))), "", f"there is {cause}")
            elif folder.split("/")[0] != TABLETOP:
                unknown = no_such("campaign", folder, [BASE, *theatre_ids(mods)])
                cause = f"{unknown} A new one's folder needs a campaign.csv."
                problems.add(Place(next(iter(mod.files_in(folder)))), "", f"there is {cause}")
    _check_charts_are_rolled(mods, layers, problems)


def _check_files(mod: Mod, folder: str, mods: Sequence[Mod], problems: Problems) -> None:
    for file, data in mod.files_in(folder).items():
        table = table_of(file)
        lines, faults = read_table(file, data, table)
        if not lines and not faults:
            problems.add(Place(file), "", "this file has no rows, so it changes nothing")
        elif (
            lines
            and table.record is Campaign
            and folder != BASE
            and not folder.startswith(OPTION_LAYERS)
            and "name" not in campaign_lines(folder, mods)
        ):
            others = [each for each in theatre_ids(mods) if each != folder]
            cause = (
                f'a new campaign needs the setting "name", and there is {no_such("campaign", folder, others)}'
            )
            problems.add(Place(file), "", cause)


def _sheets(mods: Sequence[Mod], folders: Collection[str]) -> _Sheets:
    files = [item for mod in mods for folder in folders for item in mod.files_in(folder).items()]
    return [(table_of(file), read_table(file, data, table_of(file))[0]) for file, data in files]


def _lines(sheets: _Sheets, record: type) -> list[Line]:
    return [line for table, lines in sheets if table.record is record for line in lines]


def _check_charts_are_rolled(mods: Sequence[Mod], layers: list[str], problems: Problems) -> None:
    """A chart that is not stock, and that nothing in any campaign names, is most likely a misspelt id."""
    stock, own = _sheets([stock_tables()], layers), _sheets(mods, layers)
    names = [line.get("chart") for line in _lines(stock, ChartRow)] + _named_charts(own)
    known = {fold(name) for name in names}
    unread = Names()
    for file, data in (item for mod in mods for folder in layers for item in mod.files_in(folder).items()):
        if read_table(file, data, table_of(file))[1]:
            unread.doubt(data)
    for line in _lines(own, ChartRow):
        chart = fold(line.get("chart"))
        if chart in _OWN_FILES:
            problems.add(Place(line.place.file), "", f"{chart.upper()} belongs in {_OWN_FILES[chart]}")
        elif chart and chart not in known and not unread.in_doubt(chart):
            known.add(chart)
            cause = no_such("chart", line.get("chart"), names)
            problems.add(line.place, "chart", f"nothing rolls this chart: there is {cause}")


def _named_charts(sheets: _Sheets) -> list[str]:
    effects = [line.get("effect") for line in (*_lines(sheets, ChartRow), *_lines(sheets, MomentRow))]
    return [
        *(line.get("use") for line in _lines(sheets, SwapRow)),
        *(
            name
            for effect in effects
            for name in re.findall(r"\b(?:roll|fight_fire) (\S+)", effect, re.IGNORECASE)
        ),
        *(
            line.get("value")
            for line in _lines(sheets, Campaign)
            if fold(line.get("setting")) == "calendar_chart"
        ),
        *(line.get("target_chart") for line in _lines(sheets, table_rows.Stage)),
        *(line.get("chart") for line in _lines(sheets, table_rows.Section)),
    ]
