"""Put each type of aircraft together from its sections, stations, guns and M-1."""

from msgspec.structs import replace

from bomber_campaign.charts.assembly.artwork import bomber_art
from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.chart import Chart, Charts, Effect, Row
from bomber_campaign.charts.dice import dice_named
from bomber_campaign.charts.mods import BASE, stock_tables
from bomber_campaign.charts.problems import Place, no_such
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.table_lines import Line
from bomber_campaign.charts.schema.columns import columns_of, read_record, whole_number
from bomber_campaign.charts.schema.table_rows import (
    DUTIES,
    NO_DUTY,
    PILOT,
    PRINTED_ENGINES,
    PRINTED_TANKS,
    TANKS,
    AircraftRow,
    FighterType,
    Gun,
    GunneryRow,
    Section,
    Station,
)
from bomber_campaign.charts.theatre import Aircraft

_Arcs = dict[str, dict[str, int]]
_STAND_IN_COLUMN = "Me109"


def read_aircraft(reading: Reading) -> dict[str, Aircraft]:
    rows = {row.aircraft: row for row in reading.records(AircraftRow)}
    gunnery = _read_gunnery(reading)
    families = {name: _family(reading, row, rows) for name, row in rows.items()}
    return {name: _assemble(reading, [rows[n] for n in family], gunnery) for name, family in families.items()}


def fitted_charts(aircraft: Aircraft, charts: Charts) -> dict[str, dict[str, Chart]]:
    """The printed charts that choose among four engines or tanks, evened out for any other number."""
    wanted: dict[str, list[tuple[str, Effect]]] = {}
    if aircraft.engines != PRINTED_ENGINES:
        wings = enumerate(zip(aircraft.engines_of("port"), aircraft.engines_of("starboard"), strict=True), 1)
        wanted["BL-1.which_engine"] = [
            (f"No. {port} on the port wing, no. {starboard} on the starboard", Effect("engine", (), (n,)))
            for n, (port, starboard) in wings
        ]
        numbers = range(1, aircraft.engines + 1)
        wanted["B-7.engine"] = [(f"No. {n} engine", Effect("count", (), (n,))) for n in numbers]
    if aircraft.tanks != TANKS[PRINTED_TANKS]:
        wanted["BL-1.which_tank"] = [(f"{t.capitalize()} tank", Effect("tank", (t,))) for t in aircraft.tanks]
    return {name: {"": _even(name, rows)} for name, rows in wanted.items() if _is_printed(charts, name)}


def _is_printed(charts: Charts, chart_id: str) -> bool:
    chart = charts.get(chart_id, {}).get("")
    return bool(chart and (place := chart.rows[0].place) and place.file in stock_tables().files_in(BASE))


def _even(chart_id: str, results: list[tuple[str, Effect]]) -> Chart:
    die = dice_named("1d6")
    each = die.highest // len(results)
    rows = [Row(n * each + 1, (n + 1) * each, words, [effect]) for n, (words, effect) in enumerate(results)]
    if rows[-1].high < die.highest:
        rows.append(Row(rows[-1].high + 1, die.highest, "Roll again", [Effect("roll", (chart_id,))]))
    return Chart(chart_id, "", die, rows)


def _family(reading: Reading, row: AircraftRow, rows: dict[str, AircraftRow]) -> list[str]:
    """The aircraft that this one is based on, oldest first, and then itself."""
    family = [row.aircraft]
    while row.based_on in rows:
        if row.based_on in family:
            reading.report(row, "based_on", f"{row.aircraft} ends up based on itself")
            break
        row = rows[row.based_on]
        family.insert(0, row.aircraft)
    return family


def _assemble(reading: Reading, rows: list[AircraftRow], gunnery: dict[tuple[str, str], _Arcs]) -> Aircraft:
    row, family = rows[-1], [each.aircraft for each in rows]
    sections = {s.section: s for name in family for s in reading.records(Section) if s.aircraft == name}
    stations = {s.station: s for name in family for s in reading.records(Station) if s.aircraft == name}
    stations = _in_order(stations)
    guns = {g.gun: g for name in family for g in reading.records(Gun) if g.aircraft == name}
    arcs = {gun: arc for name in family for (owner, gun), arc in gunnery.items() if owner == name}
    if reading.is_whole(AircraftRow, Section, Station):
        _check(reading, row, sections, stations, guns)
    stations = {key: station for key, station in stations.items() if not station.removed}
    fitted = {g.gun: g for station in stations for g in guns.values() if g.station == station and g.bursts}
    engines = next((each.engines for each in reversed(rows) if each.engines), PRINTED_ENGINES)
    tanks = next((each.tanks for each in reversed(rows) if each.tanks in TANKS), PRINTED_TANKS)
    row = replace(
        row, engines=engines, tanks=tanks, art=bomber_art(reading, row, engines, sections, stations)
    )
    return Aircraft(row, sections, stations, fitted, {gun: arcs.get(gun, {}) for gun in fitted})


def _in_order(stations: dict[str, Station]) -> dict[str, Station]:
    order = list(stations)
    for key, station in stations.items():
        if station.after in stations and station.after != key:
            order.remove(key)
            order.insert(order.index(station.after) + 1, key)
    return {key: stations[key] for key in order}


def _check(
    reading: Reading,
    row: AircraftRow,
    sections: dict[str, Section],
    stations: dict[str, Station],
    guns: dict[str, Gun],
) -> None:
    if row.tanks and row.tanks not in TANKS:
        reading.report(row, "tanks", "an aircraft has 2, 4 or 6 tanks, half in each wing")
    if not any(PILOT in station.holds and not station.removed for station in stations.values()):
        cause = f"{row.aircraft} needs a based_on, or a row in stations.csv with the duty {PILOT}"
        reading.report(row, "aircraft", cause)
        return
    for station in stations.values():
        if station.section not in sections:
            reading.report(station, "section", f'{row.aircraft} has no section "{station.section}"')
        for word in (word for word in station.duty_words if word not in (*DUTIES, NO_DUTY)):
            reading.report(station, "duties", no_such("duty", word, (*DUTIES, NO_DUTY)))
        for column, other in (("worked_from", station.worked_from), ("helps_at", station.helps_at)):
            if other and (other not in stations or stations[other].worked_from or stations[other].holds):
                reading.report(station, column, f'{row.aircraft} has no gunner of its own at "{other}"')
    for gun in guns.values():
        if gun.station not in stations:
            reading.report(gun, "station", f'{row.aircraft} has no station "{gun.station}"')


def _read_gunnery(reading: Reading) -> dict[tuple[str, str], _Arcs]:
    fighters = reading.records(FighterType)
    gunnery: dict[tuple[str, str], _Arcs] = {}
    for line in reading.merged.lines(GunneryRow):
        if row := read_record(GunneryRow, line, reading.names, reading.problems):
            needs = {fighter.fighter: _needs(reading, line, fighter) for fighter in fighters}
            gunnery.setdefault((row.aircraft, row.gun), {})[row.position] = needs
    return gunnery


def _report_no_column(reading: Reading, line: Line, fighter: FighterType, column: str) -> None:
    """Once for a fighter that no file has a column for; otherwise at the file that lacks it."""
    own = {each.name for each in columns_of(GunneryRow)}
    lines = reading.merged.lines(GunneryRow)
    if any(fold(column) in each.cells for each in lines):
        reading.problems.add(Place(line.place.file), "", f'the column "{column}" is missing')
    else:
        cause = no_such("column", column, (name for name in lines[0].cells if name not in own))
        reading.report(fighter, "gunnery_column", f"M-1 has {cause}")


def _is_new_to(reading: Reading, line: Line, column: str) -> bool:
    """A mod that adds a column cannot be asked to add it for every gun of every aircraft that we have."""
    ours = line.place.file.startswith(f"{stock_tables().name}/")
    return ours and any(fold(column) in each.cells for each in reading.merged.lines(GunneryRow))


def _needs(reading: Reading, line: Line, fighter: FighterType) -> int:
    column = fighter.gunnery_column or fighter.fighter
    if fold(column) not in line.cells and _is_new_to(reading, line, column):
        column = _STAND_IN_COLUMN
    if fold(column) not in line.cells:
        _report_no_column(reading, line, fighter, column)
        return 0
    try:
        return whole_number(line.checked(fold(column)), 2, 6)
    except ValueError as error:
        reading.problems.add(line.place, column, str(error))
        return 0
