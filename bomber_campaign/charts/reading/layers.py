"""Lay the files of the stock tables and the mods over one another."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from pathlib import PurePosixPath

from msgspec import Struct

from bomber_campaign.charts.assets.resolver import Assets
from bomber_campaign.charts.house import airfield_rows, house_rows
from bomber_campaign.charts.mods import BASE, NOT_THEATRES, OPTION_LAYERS, TABLETOP, Mod, stock_tables
from bomber_campaign.charts.problems import BadTables, Place, Problem, Problems, no_such
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.chart_files import ChartRow, group_by
from bomber_campaign.charts.reading.csv_grid import read_grid
from bomber_campaign.charts.reading.hangar import OWNER, Hangar, owner_of
from bomber_campaign.charts.reading.table_lines import Line, read_sheet
from bomber_campaign.charts.schema import asset_rows, contracts, table_rows
from bomber_campaign.charts.schema.columns import Names, columns_of, required_columns
from bomber_campaign.charts.schema.setting_rows import Campaign, Figures


class Table(Struct, frozen=True):
    """A kind of file. A layer's rows replace earlier ones with the same `key`, or all if there is none."""

    file: str
    record: type[Struct]
    key: tuple[str, ...]
    grouped: bool = False
    """Whether several rows share a key."""
    by_aircraft: bool = False
    """Whether it may have an `aircraft` column, for rows that only one type and its kin use."""

    @property
    def identity(self) -> tuple[str, ...]:
        """What tells one row, or group of rows, from the others in a layer."""
        return (*self.key, OWNER) if self.by_aircraft else self.key

    @property
    def holds_settings(self) -> bool:
        return self.key == ("setting",)

    @property
    def required(self) -> list[str]:
        return ["setting", "value"] if self.holds_settings else required_columns(self.record)

    @property
    def columns(self) -> list[str]:
        return self.required if self.holds_settings else [column.name for column in columns_of(self.record)]


CHARTS = Table("", ChartRow, ("chart",), grouped=True, by_aircraft=True)
TABLES = (
    Table("campaign", Campaign, ("setting",)),
    Table("figures", Figures, ("setting",), by_aircraft=True),
    Table("missions", table_rows.Stage, (), grouped=True, by_aircraft=True),
    Table("zones", table_rows.ZoneRule, (), grouped=True, by_aircraft=True),
    Table("terrains", table_rows.Terrain, ("terrain",)),
    Table("targets", table_rows.TargetRow, ("target",)),
    Table("routes", table_rows.RouteRow, ("target",), grouped=True),
    Table("aircraft", table_rows.AircraftRow, ("aircraft",)),
    Table("sections", table_rows.Section, ("aircraft", "section")),
    Table("stations", table_rows.Station, ("aircraft", "station")),
    Table("guns", table_rows.Gun, ("aircraft", "gun")),
    Table("fighters", table_rows.FighterType, ("fighter",)),
    Table("positions", table_rows.Position, ("position",)),
    Table("parts", table_rows.Part, ("part",), by_aircraft=True),
    Table("failures", table_rows.FailureRow, ("failure",), by_aircraft=True),
    Table("ratings", table_rows.Rating, ("of",), grouped=True),
    Table("calendar", table_rows.CalendarRow, (), grouped=True),
    Table("air_forces", asset_rows.AirForceRow, ("air_force",)),
    Table("ranks", asset_rows.Rank, ("air_force",), grouped=True),
    Table("medals", asset_rows.Medal, ("air_force",), grouped=True),
    Table("names", asset_rows.NameRow, ("air_force", "kind"), grouped=True),
    Table("phrases", asset_rows.PhraseRow, ("kind",), grouped=True),
    Table("lettering", asset_rows.Lettering, ("name",), grouped=True),
    Table("B-3_waves", table_rows.WaveRow, (), grouped=True),
    Table("M-1_gunnery", table_rows.GunneryRow, ("aircraft", "gun"), grouped=True),
    Table("options", house_rows.OptionRow, ("option",)),
    Table("moments", house_rows.MomentRow, ("rule",), by_aircraft=True),
    Table("modifiers", house_rows.ModifierRow, ("modifier",), by_aircraft=True),
    Table("swaps", house_rows.SwapRow, ("swap",), by_aircraft=True),
    Table("marks", house_rows.MarkRow, ("mark",)),
    Table("questions", house_rows.QuestionRow, ("question",)),
    Table("airfield_figures", airfield_rows.AirfieldFigures, ("setting",)),
    Table("airfield_trades", airfield_rows.TradeRow, ("trade",)),
    Table("airfield_gifts", airfield_rows.GiftRow, ("gift",)),
    Table("airfield_repairs", airfield_rows.RepairRow, ("part",)),
    Table("airfield_fits", airfield_rows.FitRow, ("fit",)),
    Table("airfield_favours", airfield_rows.FavourRow, ("favour",)),
    Table("airfield_knock_outs", airfield_rows.KnockOutRow, ("knock_out",)),
    Table("airfield_intelligence", airfield_rows.IntelligenceRow, ("report",)),
    Table("airfield_incidents", airfield_rows.IncidentRow, ("incident",)),
)
_BY_FILE = {fold(table.file): table for table in TABLES}
_IDS = ("option", "mark", "question", "part", "known part", "gun", "section", "station", "place", "air force")

_Groups = dict[tuple[str, ...], list[Line]]


class Merged:
    """The rows that are in force once every layer is down, and the names that they define."""

    def __init__(self, ids: Sequence[str] = ()) -> None:
        self.names = Names(ids)
        self.unreadable: set[type[Struct]] = set()
        """The tables that have a file from which no row could be read."""
        self.assets = Assets()
        self.hangar = Hangar((), (), "", ())
        self.mods_owners: list[str] = []
        """The types, flown or not, to which mods give rows of their own."""
        self._groups: dict[type[Struct], _Groups] = {}
        self._replaced: dict[type[Struct], _Groups] = {}

    def groups(self, record: type[Struct]) -> _Groups:
        return self._groups.setdefault(record, {})

    def lines(self, record: type[Struct]) -> list[Line]:
        return [line for group in self.groups(record).values() for line in group]

    def settings(self, record: type[Struct]) -> dict[str, Line]:
        return {key[0]: group[0] for key, group in self.groups(record).items()}

    def replaced_settings(self, record: type[Struct]) -> dict[str, Line]:
        return {key[0]: group[0] for key, group in self._replaced.get(record, {}).items()}

    def table_of(self, file: str) -> Table:
        """Which table a file holds. The tabletop battles, which have other tables, override this."""
        return table_of(file)

    def lay(
        self, files: dict[str, bytes], problems: Problems, keep: Callable[[Table, Line], bool] | None = None
    ) -> None:
        layer: dict[Table, _Groups] = {}
        by_case = any(map(_is_an_options, files))
        for file, data in files.items():
            table = self.table_of(file)
            lines, faults = read_table(file, data, table)
            lines = [line for line in lines if keep(table, line)] if keep else lines
            problems.found += [fault for fault in faults if fault not in problems.found]
            if faults:
                self.unreadable.add(table.record)
                self.names.doubt(data)
            self._define_names(table, lines)
            _add_file(layer.setdefault(table, {}), table, lines, problems)
        for table, groups in layer.items():
            below = self.groups(table.record)
            self._replaced.setdefault(table.record, {}).update({k: below[k] for k in groups if k in below})
            below.update(_with_other_cases(groups, below) if table is CHARTS and by_case else groups)

    def _define_names(self, table: Table, lines: list[Line]) -> None:
        for column in columns_of(table.record):
            if column.about.defines:
                self.names.define(column.about.defines, (line.get(column.name) for line in lines))


def _is_an_options(file: str) -> bool:
    return f"{PurePosixPath(file).parent.parent.name.casefold()}/" == OPTION_LAYERS


def _with_other_cases(groups: _Groups, below: _Groups) -> _Groups:
    """An option's layer replaces only those cases of a chart that it gives, so that it can add one."""
    return {
        key: [
            *(
                each
                for each in below.get(key, ())
                if (fold(each.get("case")),) not in group_by(lines, "case")
            ),
            *lines,
        ]
        for key, lines in groups.items()
    }


def _add_file(layer: _Groups, table: Table, lines: list[Line], problems: Problems) -> None:
    """Within one folder nothing lies over anything else, so nothing may be given twice."""
    groups = group_by(lines, *table.key)
    if twice := [key for key in groups if key in layer]:
        line, other = groups[twice[0]][0], layer[twice[0]][0].place.file.rpartition("/")[2]
        what = " ".join(map(line.get, table.key)) or "this table"
        problems.add(line.place, "".join(table.key[-1:]), f"{what} is also in {other}; keep only one")
    for key, group in groups.items():
        layer.setdefault(key, group)
        for line in group[1:] if all(key) and not table.grouped else ():
            problems.add(line.place, table.key[-1], f"this repeats row {group[0].place.row}")


@lru_cache(maxsize=512)
def read_table(file: str, data: bytes, table: Table) -> tuple[list[Line], list[Problem]]:
    """A file's rows, or what keeps them from being read."""
    problems = Problems()
    optional = [column for column in table.columns if column not in table.required]
    lines = read_sheet(file, data, table.required, problems, optional)
    if problems.found and table is CHARTS and (cause := _matches_nothing(file, data)):
        return [], [Problem(Place(file), "", cause)]
    return lines, problems.found


def _matches_nothing(file: str, data: bytes) -> str:
    """The cause, if a file that is named for no table does not look like a dice chart either."""
    try:
        header = read_grid(data, CHARTS.required).header
        fitting = [t for t in TABLES if set(t.required) <= set(read_grid(data, t.required).header)]
    except ValueError:
        return ""
    if not header or len(set(header) & set(CHARTS.required)) > 1:
        return ""
    unknown = no_such("table", PurePosixPath(file).name, (f"{table.file}.csv" for table in fitting or TABLES))
    return f"this file matches no chart (it lacks the columns {', '.join(CHARTS.required)}), and {unknown}"


@lru_cache(maxsize=2048)
def table_of(file: str) -> Table:
    """A file that is not named for a table holds dice charts."""
    return _BY_FILE.get(fold(PurePosixPath(file).stem), CHARTS)


def theatre_ids(mods: Sequence[Mod] = ()) -> list[str]:
    """Every folder that has a campaign.csv, the base game first."""
    found = [
        folder
        for mod in (stock_tables(), *mods)
        for folder in mod.folders()
        if "/" not in folder and folder not in NOT_THEATRES and _campaign_files(mod, folder)
    ]
    return sorted(dict.fromkeys(found), key=lambda folder: (folder != "eighth", _is_optional(folder)))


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


def _campaign_files(mod: Mod, folder: str) -> dict[str, bytes]:
    return {file: data for file, data in mod.files_in(folder).items() if table_of(file).record is Campaign}


def campaign_lines(theatre_id: str, mods: Sequence[Mod]) -> dict[str, Line]:
    """The settings that a campaign's own folder gives, unchecked."""
    return _settings_in(theatre_id, laid_in(theatre_id, mods))


def _settings_in(folder: str, mods: Sequence[Mod]) -> dict[str, Line]:
    own = Merged()
    for mod in mods:
        own.lay(_campaign_files(mod, folder), Problems())
    return own.settings(Campaign)


@cache
def _is_optional(folder: str) -> bool:
    return folder != BASE and "optional" in _settings_in(folder, [stock_tables()])


def laid_in(folder: str, mods: Sequence[Mod]) -> tuple[Mod, ...]:
    """Whose files count in that folder. A mod's own campaign may be older than ours of the same id."""
    theirs = _settings_in(folder, mods)
    afresh = theirs.keys() & {"name", "based_on"} and "optional" not in theirs
    if afresh and _is_optional(folder):
        return tuple(mods)
    return (stock_tables(), *mods)


def ancestry(theatre_id: str, mods: Sequence[Mod]) -> Iterator[str]:
    """The theatre, then the one it is based on, and so on."""
    known = theatre_ids(mods)
    place = Place("tables")
    seen: list[str] = []
    while theatre_id:
        if theatre_id not in known:
            raise BadTables([Problem(place, "value" if seen else "", no_such("campaign", theatre_id, known))])
        if theatre_id in seen:
            raise BadTables([Problem(place, "value", f'"{theatre_id}" ends up based on itself')])
        seen.append(theatre_id)
        yield theatre_id
        line = campaign_lines(theatre_id, mods).get("based_on")
        theatre_id, place = (line.get("value").casefold(), line.place) if line else ("", place)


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
