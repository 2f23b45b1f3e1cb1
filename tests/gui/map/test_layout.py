from itertools import combinations

import pytest

from bomber_campaign.geography.route import PlaceName
from bomber_campaign.geography.space import Box
from bomber_campaign.gui.map import Plan, Progress, Remark
from bomber_campaign.gui.map.notes import Notes
from bomber_campaign.gui.map.plotting_chart import MapPlot
from tests.geography.routes import BASES, stock_routes


def busy(zone):
    remarks = tuple(Remark(flown, "2 waves") for flown in range(2, zone + 1))
    return Progress(zone, escort="p47", remarks=remarks, banner="Banner · homeward", banner_note="Over water")


def check(chart, zone):
    labels = Notes(chart, busy(zone)).labels
    where = f"{chart.plan.route.target}, zone {zone}"
    assert {chart.plan.route.target, "BASE", "Cartouche", "Banner · homeward"} <= {x.text for x in labels}, (
        where
    )
    boxes = [(n, label.text, box) for n, label in enumerate(labels) for box in label.boxes]
    for (n, text, box), (other_n, other_text, other) in combinations(boxes, 2):
        assert n == other_n or not box.overlaps(other), (where, text, other_text)
    for _, text, box in boxes:
        assert chart.frame.area.holds((box.left, box.top)), (where, text)
        assert chart.frame.area.holds((box.right, box.bottom)), (where, text)
        assert box.distance(chart.track.at(zone)) >= chart.counter, (where, text)
        assert min(map(box.distance, chart.track.stops)) >= 14, (where, text)
        assert min(map(box.distance, chart.track.line)) >= 5, (where, text)


@pytest.mark.parametrize("folder", BASES)
@pytest.mark.parametrize("size", [(792, 756), (656, 600)])
def test_every_route_is_framed_and_lettered_without_overlap(folder, size):
    routes = stock_routes(folder)
    places = tuple(PlaceName(route.target, route.points[-1]) for route in routes)
    for route in routes:
        chart = MapPlot(Plan(route, cover_zone=4, places=places), Box(0, 0, *size))
        track = chart.track
        assert all(map(chart.frame.area.grown(-chart.counter).holds, track.line)), route.target
        assert track.shortest_leg() >= 36, route.target
        assert chart.frame.area.width / 3 < track.zone_edges()[-1], route.target
        for zone in (1, track.zones // 2 + 1, track.zones):
            check(chart, zone)
