"""What a campaign adds to the map: names, and ranges of mountains."""

from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.reading.limits import MOST_LETTERING, MOST_RANGE_LEG_MILES, MOST_RANGE_MILES
from bomber_campaign.charts.schema.asset_rows import Lettering
from bomber_campaign.geography.projection import LatLon, Projection
from bomber_campaign.geography.route import PlaceName


def read_lettering(reading: Reading) -> tuple[PlaceName, ...]:
    rows = reading.records(Lettering)
    if len(rows) > MOST_LETTERING:
        reading.report(rows[MOST_LETTERING], "", f"a map may have at most {MOST_LETTERING} rows of lettering")
    _check_ranges(reading, [row for row in rows if row.kind == "range"])
    return tuple(map(place_name, rows))


def place_name(row: Lettering) -> PlaceName:
    width = row.miles_wide if row.kind == "range" else 0
    return PlaceName(row.name, LatLon(row.latitude, row.longitude), row.kind, row.size == "major", width)


def _check_ranges(reading: Reading, rows: list[Lettering]) -> None:
    """Every peak is drawn, so their number must be bounded."""
    ends: dict[str, LatLon] = {}
    miles = 0.0
    for row in rows:
        here = LatLon(row.latitude, row.longitude)
        leg = Projection(ends.get(row.name, here)).miles_to(here)
        ends[row.name], miles = here, miles + max(leg, row.miles_wide)
        if leg > MOST_RANGE_LEG_MILES:
            cause = (
                f"this is {leg:,.0f} miles from the last point of {row.name}; at most {MOST_RANGE_LEG_MILES}"
            )
            reading.report(row, "latitude", cause)
            return
        if miles > MOST_RANGE_MILES:
            reading.report(row, "", f"a map's ranges may come to at most {MOST_RANGE_MILES:,} miles")
            return
