"""The order in which the stock tables, the mods, the options and an aircraft's own rows are laid."""

from collections.abc import Sequence
from functools import cache, partial

from msgspec import Struct

from bomber_campaign.charts.assets.resolver import Assets
from bomber_campaign.charts.house import house_rows
from bomber_campaign.charts.mods import BASE, OPTION_LAYERS, TABLETOP, Mod, stock_tables
from bomber_campaign.charts.problems import Problems, no_such
from bomber_campaign.charts.reading.campaign_folders import ancestry, laid_in
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.chart_files import ChartRow
from bomber_campaign.charts.reading.hangar import OWNER, Hangar, owner_of
from bomber_campaign.charts.reading.merged import Merged
from bomber_campaign.charts.reading.table_kinds import Table, read_table, table_of
from bomber_campaign.charts.reading.table_lines import Line
from bomber_campaign.charts.schema import contracts, table_rows
from bomber_campaign.charts.schema.setting_rows import Campaign

_IDS = ("option", "mark", "question", "part", "known part", "gun", "section", "station", "place", "air force")


def merge(
    theatre_id: str,
    mods: Sequence[Mod],
    problems: Problems,
    aircraft: str = "",
    options: Sequence[house_rows.OptionRow] = (),
) -> Merged:
    """The order is stock base, mods' base, stock theatre, mods' theatre; the options; the aircraft's own."""
    merged = Merged(_IDS)
    merged.assets = Assets(mods)
    merged.names.spell("chart", contracts.ALL)
    layers = _layers(theatre_id, mods, options)
    hangar = merged.hangar = _survey([files for _, files in layers], aircraft)
    last: list[tuple[str, dict[str, bytes]]] = []
    for mod, files in layers:
        void = hangar.unread | hangar.afresh if mod is stock_tables() else hangar.unread
        merged.lay(files, problems, partial(_is_common, void))
        for owner, own in _owned_files(files, hangar, problems).items():
            merged.mods_owners += [owner] * (mod is not stock_tables())
            if owner in hangar.family and owner not in void:
                # A table that a later layer replaces whole is replaced for every type.
                merged.lay(own, problems, partial(_is_own, owner, False))
                last.append((owner, own))
    for owner, own in sorted(last, key=lambda each: hangar.family.index(each[0])):
        merged.lay(own, problems, partial(_is_own, owner, True))
    _define_derived_names(merged)
    _define_names_for_conditions(merged, mods)
    return merged


def _layers(
    theatre_id: str, mods: Sequence[Mod], options: Sequence[house_rows.OptionRow]
) -> list[tuple[Mod, dict[str, bytes]]]:
    stock = stock_tables()
    folders = (BASE, *reversed(list(ancestry(theatre_id, mods))))
    layers = [(mod, mod.files_in(folder)) for folder in folders for mod in laid_in(folder, mods)]
    for row in options:
        if row.borrows:
            layers.append((stock, borrowed_files(row)))
        layers += [(mod, mod.files_in(OPTION_LAYERS + row.option)) for mod in (stock, *mods)]
    return layers


def borrowed_files(option: house_rows.OptionRow) -> dict[str, bytes]:
    wanted = tuple(f"/{name}" for name in option.borrows.split())
    folders = {name.split("/")[1] for name in wanted}
    files = (each for folder in sorted(folders) for each in stock_tables().files_in(folder).items())
    return {file: data for file, data in files if file.endswith(wanted)}


def _survey(layers: list[dict[str, bytes]], aircraft: str) -> Hangar:
    """From aircraft.csv and campaign.csv alone. Their mistakes are reported when everything is laid."""
    kinds, merged, stock = (table_rows.AircraftRow, Campaign), Merged(), list[Line]()
    for files in layers:
        merged.lay({file: data for file, data in files.items() if table_of(file).record in kinds}, Problems())
        stock = stock or merged.lines(table_rows.AircraftRow)
    settings = {name: line.get("value") for name, line in merged.settings(Campaign).items()}
    own = [settings.get(name, "") for name in ("aircraft", "replacement_aircraft")]
    return Hangar(stock, merged.lines(table_rows.AircraftRow), aircraft or own[0], own)


def _is_common(void: set[str], table: Table, line: Line) -> bool:
    return not (owner := owner_of(line)) or not (table.by_aircraft or owner in void)


def _is_own(owner: str, keyed: bool, table: Table, line: Line) -> bool:
    return owner_of(line) == owner and bool(table.key) == keyed


def _owned_files(files: dict[str, bytes], hangar: Hangar, problems: Problems) -> dict[str, dict[str, bytes]]:
    """For each type, the files in which it has rows of its own."""
    found: dict[str, dict[str, bytes]] = {}
    for file, data in files.items():
        table = table_of(file)
        for line in filter(owner_of, read_table(file, data, table)[0] if table.by_aircraft else ()):
            found.setdefault(owner_of(line), {})[file] = data
            if not hangar.knows(line):
                problems.add(line.place, OWNER, no_such("aircraft", line.get(OWNER), hangar.names))
    return found


def is_stock_chart(chart_id: str) -> bool:
    """Whether any stock campaign has this chart, so that one script can serve them all."""
    return fold(chart_id) in _stock_charts()


@cache
def _stock_charts() -> frozenset[str]:
    return frozenset(map(fold, ("B-3", *defined_anywhere((), ChartRow, "chart"))))


def defined_anywhere(mods: Sequence[Mod], record: type[Struct], *columns: str) -> list[str]:
    """What those columns of a table hold, in any campaign or option."""
    files = [
        (file, data)
        for mod in (stock_tables(), *mods)
        for folder in mod.folders()
        if folder.partition("/")[0] != TABLETOP
        for file, data in mod.files_in(folder).items()
        if table_of(file).record is record
    ]
    lines = [line for file, data in files for line in read_table(file, data, table_of(file))[0]]
    return [line.get(column) for line in lines for column in columns]


def _define_derived_names(merged: Merged) -> None:
    names = merged.names
    parts = [fold(line.get("part")) for line in merged.lines(table_rows.Part)]
    names.define("position", table_rows.POSITIONS)
    names.define("part", (line.get("gun") for line in merged.lines(table_rows.Gun)))
    names.define(
        "place", [*(line.get("section") for line in merged.lines(table_rows.Section)), contracts.NEAR_WING]
    )
    sided = [part.removeprefix("port_") for part in parts if part.startswith("port_")]
    names.define("wing part", (part for part in sided if f"starboard_{part}" in parts))


def _define_names_for_conditions(merged: Merged, mods: Sequence[Mod]) -> None:
    """A row in base/ may well name a place or an aircraft that only one campaign has."""
    names, anywhere = merged.names, partial(defined_anywhere, mods)
    names.define("moment", house_rows.MOMENTS)
    names.define("bearing", (word for each in table_rows.POSITIONS for word in (each, *each.split())))
    names.define_later(contracts.ANY_CHART, lambda: ["M-1", *contracts.ALL, *anywhere(ChartRow, "chart")])
    names.define_later("known aircraft", partial(anywhere, table_rows.AircraftRow, "aircraft"))
    names.define_later("known target", partial(anywhere, table_rows.TargetRow, "target", "route"))
    names.define_later(
        "known part", lambda: [*anywhere(table_rows.Part, "part"), *anywhere(table_rows.Gun, "gun")]
    )
    names.define_later("known terrain", partial(anywhere, table_rows.Terrain, "terrain"))
