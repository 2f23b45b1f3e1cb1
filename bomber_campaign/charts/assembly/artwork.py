"""Turn the tables' names for drawings into keys, saying which cannot be used and why."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.assets import drawings
from bomber_campaign.charts.assets.asset_kinds import DRAWING
from bomber_campaign.charts.assets.outline import Outline
from bomber_campaign.charts.problems import no_such
from bomber_campaign.charts.schema.setting_rows import Campaign
from bomber_campaign.charts.schema.table_rows import MOST_ENGINES, AircraftRow, FighterType, Section, Station


def bomber_art(
    reading: Reading,
    row: AircraftRow,
    engines: int,
    sections: Mapping[str, Section],
    stations: Mapping[str, Station],
) -> str:
    """The plain outline stands in for no drawing, and for one that marks some other number of engines."""
    key = _key(reading, row.art, partial(reading.report, row, "art")) if row.art else ""
    marked = drawings.markers(key) & {f"engine_{number}" for number in range(1, MOST_ENGINES + 1)}
    if key and len(marked) in (0, engines):
        return key
    fuselage = {
        name: [key for key, station in stations.items() if station.section == name]
        for name, section in sections.items()
        if section.wing == "no"
    }
    wings: dict[str, str] = {each.wing: name for name, each in sections.items() if each.wing != "no"}
    return drawings.key_of_outline(Outline(engines, fuselage, wings))


def drawn_fighters(reading: Reading) -> dict[str, FighterType]:
    return {
        row.fighter: replace(row, art=_key(reading, row.art, partial(reading.report, row, "art")))
        for row in reading.records(FighterType)
    }


def escort_art(reading: Reading, campaign: Campaign) -> str:
    return _key(reading, campaign.escort, partial(reading.report_setting, Campaign, "escort"))


def _key(reading: Reading, name: str, report: Callable[[str], None]) -> str:
    assets = reading.merged.assets
    key = drawings.key_of(assets, name)
    if not key and (refusal := assets.refusal(DRAWING, name)):
        reading.problems.found.append(refusal)
    elif not key:
        report(no_such("drawing", name, assets.names(DRAWING, drawings.FOLDER)))
    return key
