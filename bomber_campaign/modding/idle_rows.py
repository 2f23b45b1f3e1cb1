"""Warn of a mod's rows that do nothing in any campaign, aircraft or option that reads them."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from bomber_campaign.charts.assembly.campaign_charts import follow_ups
from bomber_campaign.charts.assets import drawings
from bomber_campaign.charts.chart import Effect
from bomber_campaign.charts.house.choosing import touched_by, with_needs
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod, stock_tables
from bomber_campaign.charts.problems import BadTables, Place, Problem, Problems
from bomber_campaign.charts.reading.campaign_folders import theatre_ids
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.chart_files import ChartRow
from bomber_campaign.charts.reading.hangar import owner_of
from bomber_campaign.charts.reading.layers import merge
from bomber_campaign.charts.reading.roll_ranges import with_range
from bomber_campaign.charts.reading.table_kinds import CHARTS, TABLES
from bomber_campaign.charts.reading.table_lines import Line
from bomber_campaign.charts.schema import contracts, table_rows
from bomber_campaign.charts.schema.columns import columns_of
from bomber_campaign.charts.schema.effects import Name
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.modding.shapes import NOTES, file_lines

_NAMING_A_MAN = {
    name
    for contract in (contracts.DAMAGE, contracts.FAILURE, *contracts.ALL.values())
    for name, verb in contract.verbs.items()
    if Name("station") in verb.arguments
}


class _Verdict(Struct, frozen=True):
    """What one campaign makes of a row. With no `cause`, the row does something there."""

    line: Line
    column: str
    cause: str


def idle_rows(mods: Sequence[Mod]) -> Iterator[Problem]:
    """A row that is copied unchanged from the stock tables is no fault of the mod's."""
    own = {mod.reported(path) for mod in mods for path in mod.tables}
    flights = list(_flights(mods, own))
    verdicts = [verdict for flight in flights for verdict in flight.verdicts()]
    of_use = {(each.line.place, each.column) for each in verdicts if not each.cause}
    told: set[tuple[str, str]] = set()
    for each in verdicts:
        place = each.line.place
        if (place, each.column) not in of_use and (place.file, each.cause) not in told:
            of_use.add((place, each.column))
            if place.file in own and _essence(each.line) not in _stock_rows():
                told.add((place.file, each.cause))
                yield Problem(place, each.column, each.cause)
    for flight in flights:
        yield from flight.faults_of_the_aircraft(own)


def _flights(mods: Sequence[Mod], own: set[str]) -> Iterator["_Flight"]:
    """Each campaign in its own aircraft, and once in each other type that the mods have rows for."""
    theatres = [load_theatre(theatre_id, mods) for theatre_id in theatre_ids(mods)]
    flown = {fold(name) for theatre in theatres for name in theatre.aircraft}
    for theatre in theatres:
        first = _Flight(theatre, mods)
        yield first
        for option in (each for each in theatre.house.applying if each in touched_by(mods)):
            yield _Flight(theatre.under(with_needs(theatre.house, [option])), mods)
        rows = [line for line in first.lines(table_rows.AircraftRow) if line.place.file in own]
        others = {*map(owner_of, rows), *first.merged.mods_owners} - flown
        flown |= others
        for name in theatre.types:
            if fold(name) in others or name == theatre.campaign.replacement_aircraft:
                try:
                    yield _Flight(theatre.flying(name), mods)
                except BadTables:
                    continue  # Whoever chooses that type is told why it cannot fly.


class _Flight:
    """A campaign as one aircraft flies it, beside the rows that it was read from."""

    def __init__(self, theatre: Theatre, mods: Sequence[Mod]) -> None:
        self.theatre, self.aircraft = theatre, theatre.kind()
        in_force = [theatre.house.options[option] for option in theatre.house.in_force]
        self.merged = merge(theatre.id, mods, Problems(), self.aircraft.id, in_force)
        self.lines = self.merged.lines
        rows = [row for cases in theatre.charts.values() for chart in cases.values() for row in chart.rows]
        rows += [each.row for happenings in theatre.house.moments.values() for each in happenings]
        self._effects: dict[Place | None, list[Effect]] = {}
        for row in rows:
            self._effects.setdefault(row.place, []).extend(row.effects)
        self._words = {fold(word) for row in rows for effect in row.effects for word in effect.words}
        self._words |= {fold(each.target) for dated in theatre.calendar.values() for each in dated}
        self._struck = {word for row in rows for effect in row.effects for word in _struck_by(effect)}

    def verdicts(self) -> Iterator[_Verdict]:
        yield from self._charts()
        near_wings = {position.near_wing for position in self.theatre.positions.values()}
        sections = self._struck | (near_wings if contracts.NEAR_WING in self._struck else set())
        yield from self._judged(table_rows.Section, "section", sections, "no chart strikes the section")
        yield from self._judged(table_rows.Part, "part", self._struck, "no chart damages the part")
        yield from self._judged(table_rows.TargetRow, "target", self._words, "no chart gives the target")
        fighters = self._words | self._referred_to("fighter")
        yield from self._judged(table_rows.FighterType, "fighter", fighters, "no wave brings the fighter")

    def _judged(self, record: type[Struct], column: str, reached: set[str], cause: str) -> Iterator[_Verdict]:
        for line in self.lines(record):
            if owner_of(line) in ("", *self.merged.hangar.family):
                name = line.get(column)
                yield _Verdict(line, column, "" if fold(name) in reached else f'{cause} "{name}"')

    def _charts(self) -> Iterator[_Verdict]:
        rolled = self._cases_rolled()
        for line in self.lines(ChartRow):
            chart, case = line.get("chart"), line.get("case")
            if (cases := rolled.get(fold(chart))) is None:
                yield _Verdict(line, "chart", f"nothing rolls the chart {chart}")
                continue
            yield _Verdict(line, "chart", "")
            idle = f'nothing rolls the case "{case}" of {chart}'
            yield _Verdict(line, "case", "" if fold(case) in cases else idle)
            men = ", ".join(self._absent_men(line))
            yield _Verdict(line, "effect", men and f"the {self.aircraft.id} has no man at {men}")

    def _cases_rolled(self) -> dict[str, set[str]]:
        """A follow-up is rolled in the case of the chart that leads to it."""
        named, rolled = self._referred_to("case"), {}
        swaps = [each for group in self.theatre.house.swaps.values() for each in group]
        for chart_id in self.theatre.charts:
            contract = contracts.ALL.get(chart_id)
            swapped = {fold(each.case) for each in swaps if each.use == chart_id}
            rolled[fold(chart_id)] = {"", *swapped, *map(fold, (contract.cases or named) if contract else ())}
        for cases in self.theatre.charts.values():
            for _, follow_up in follow_ups(cases):
                rolled.get(fold(follow_up), set()).update(map(fold, cases))
        return rolled

    def _referred_to(self, kind: str) -> set[str]:
        """Every name of that kind which a cell of a table gives."""
        found = set()
        for table in (CHARTS, *TABLES):
            for column in (each.name for each in columns_of(table.record) if each.about.refers == kind):
                for line in self.lines(table.record):
                    is_setting = table.holds_settings and fold(line.get("setting")) == column
                    found.add(fold(line.get("value" if is_setting else column)))
        return found

    def _absent_men(self, line: Line) -> list[str]:
        named = [each.words[0] for each in self._effects.get(line.place, ()) if each.verb in _NAMING_A_MAN]
        return [station for station in dict.fromkeys(named) if station not in self.aircraft.stations]

    def faults_of_the_aircraft(self, own: set[str]) -> Iterator[Problem]:
        """The stock rows and drawings that do not fit a mod's aircraft are reported at its row."""
        name = self.aircraft.id
        row = next(line for line in self.lines(table_rows.AircraftRow) if owner_of(line) == fold(name))
        if row.place.file in own and _essence(row) not in _stock_rows():
            absent: dict[str, list[str]] = {}
            for line in self.lines(ChartRow):
                if line.place.file not in own or _essence(line) in _stock_rows():
                    absent.setdefault(line.get("chart"), []).extend(self._absent_men(line))
            for chart, men in absent.items():
                if men:
                    listed = ", ".join(dict.fromkeys(men))
                    cause = f"rows of {chart} do nothing, since the {name} has no man at {listed}"
                    yield Problem(row.place, "aircraft", f"{cause}; give it its own {chart}")
        marked = drawings.markers(self.aircraft.art)
        for line in self.lines(table_rows.Station):
            station = fold(line.get("station"))
            if station in self.aircraft.stations and f"station_{station}" not in marked:
                at = line if line.place.file in own else row
                if owner_of(line) in self.merged.hangar.family and at.place.file in own:
                    cause = f'the drawing of the {name} has no marker, id "station_{station}", for this man'
                    yield Problem(at.place, "station" if at is line else "art", cause)


def _struck_by(effect: Effect) -> Sequence[str]:
    if effect.verb == "damage_wing":
        return [f"{wing}_{effect.words[0]}" for wing in ("port", "starboard")]
    return effect.words if effect.verb in ("strike", "walk", "damage") else ()


def _essence(line: Line) -> frozenset[tuple[str, str]]:
    line = with_range(line)
    return frozenset(
        (name, fold(line.get(name))) for name, cell in line.cells.items() if cell and name not in NOTES
    )


@cache
def _stock_rows() -> set[frozenset[tuple[str, str]]]:
    return {_essence(line) for file in stock_tables().files.items() for line in file_lines(*file)}
