"""Every stock route, for tests of how they are drawn."""

import csv

from bomber_campaign.geography.projection import LatLon
from bomber_campaign.geography.route import Route
from bomber_campaign.paths import TABLES

ENGLAND = LatLon(52.09, -0.06)
BASES = {"base": ENGLAND, "b17g": ENGLAND, "foggia": LatLon(41.46, 15.55), "lancaster": LatLon(53.23, -0.54)}

LILLE = Route(ENGLAND, (LatLon(51.33, 1.6), LatLon(50.63, 3.06)), "Lille", "Marshalling yards")
MIDWAY = Route(LatLon(28.2, -177.4), (LatLon(29, 180), LatLon(30, 177)), "Fleet")


def stock_routes(folder):
    points = {}
    with (TABLES / folder / "routes.csv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            points.setdefault(row["target"], []).append(
                LatLon(float(row["latitude"]), float(row["longitude"]))
            )
    assert points
    return [Route(BASES[folder], tuple(stops), target, "Aircraft works") for target, stops in points.items()]
