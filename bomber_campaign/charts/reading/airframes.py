"""Put each type of aircraft together from its sections, stations, guns and M-1."""

from bomber_campaign.charts.problems import Place, no_such
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.lines import Line
from bomber_campaign.charts.reading.progress import Reading
from bomber_campaign.charts.schema.columns import columns_of, read_record, whole_number
from bomber_campaign.charts.schema.table_rows import (
    AircraftRow,
    FighterType,
    Gun,
    GunneryRow,
    Section,
    Station,
)
from bomber_campaign.charts.theatre import Aircraft

_NEEDED_STATIONS = ("pilot", "bombardier", "navigator", "radio")

_Arcs = dict[str, dict[str, int]]


def read_aircraft(reading: Reading) -> dict[str, Aircraft]:
    rows = {row.aircraft: row for row in reading.records(AircraftRow)}
    gunnery = _read_gunnery(reading)
    return {name: _assemble(reading, row, _family(reading, row, rows), gunnery) for name, row in rows.items()}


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


def _assemble(
    reading: Reading, row: AircraftRow, family: list[str], gunnery: dict[tuple[str, str], _Arcs]
) -> Aircraft:
    sections = {s.section: s for name in family for s in reading.records(Section) if s.aircraft == name}
    stations = {s.station: s for name in family for s in reading.records(Station) if s.aircraft == name}
    guns = {g.gun: g for name in family for g in reading.records(Gun) if g.aircraft == name}
    arcs = {gun: arc for name in family for (owner, gun), arc in gunnery.items() if owner == name}
    if reading.is_whole(AircraftRow, Section, Station):
        _check(reading, row, sections, stations, guns)
    fitted = {g.gun: g for station in stations for g in guns.values() if g.station == station and g.bursts}
    return Aircraft(row, sections, stations, fitted, {gun: arcs.get(gun, {}) for gun in fitted})


def _check(
    reading: Reading,
    row: AircraftRow,
    sections: dict[str, Section],
    stations: dict[str, Station],
    guns: dict[str, Gun],
) -> None:
    if lacking := [needed for needed in _NEEDED_STATIONS if needed not in stations]:
        cause = f"{row.aircraft} needs a based_on, or rows in stations.csv for {', '.join(lacking)}"
        reading.report(row, "aircraft", cause)
        return
    for station in stations.values():
        if station.section not in sections:
            reading.report(station, "section", f'{row.aircraft} has no section "{station.section}"')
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


def _needs(reading: Reading, line: Line, fighter: FighterType) -> int:
    column = fighter.gunnery_column or fighter.fighter
    if fold(column) not in line.cells:
        _report_no_column(reading, line, fighter, column)
        return 0
    try:
        return whole_number(line.checked(fold(column)), 2, 6)
    except ValueError as error:
        reading.problems.add(line.place, column, str(error))
        return 0
