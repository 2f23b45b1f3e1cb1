import math
from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bomber_campaign.geography import atlas
from bomber_campaign.geography.framing import MapFrame
from bomber_campaign.geography.projection import LatLon, Projection, bearing
from bomber_campaign.geography.route import PlaceName, Route, Track
from bomber_campaign.geography.space import Box, Space
from bomber_campaign.geography.target_markers import Targets
from tests.geography.routes import ENGLAND, LILLE, MIDWAY

SHEET = Box(0, 0, 700, 600)
LONDON, PARIS = LatLon(51.507, -0.128), LatLon(48.857, 2.352)


def test_distance_and_bearing_from_the_centre_are_true():
    paris = Projection(LONDON).flatten(*PARIS)
    assert math.hypot(*paris) == pytest.approx(213.5, abs=0.5)
    assert bearing((0, 0), paris) == pytest.approx(148, abs=0.5)


@given(st.floats(20, 70), st.floats(-30, 50))
def test_a_projected_place_is_found_again(latitude, longitude):
    projection = Projection(ENGLAND)
    found = projection.locate(*projection.flatten(latitude, longitude))
    assert found == pytest.approx((latitude, longitude), abs=1e-6)


def test_the_track_passes_through_each_zone_and_edges_lie_halfway():
    stops = [(0, 0), (60, 80), (0, 160), (0, 260)]
    track = Track(stops)
    assert all(math.dist(track.at(zone), stop) < 1e-9 for zone, stop in enumerate(stops, start=1))
    assert track.zone_edges() == [0, 50, 130, 210, 310]


def is_land(frame, place):
    x, y = frame.at(*place)
    edges = (edge for shore in atlas.coast(frame).land for edge in pairwise([*shore, shore[0]]))
    crossings = [
        x0 + (x1 - x0) * (y - y0) / (y1 - y0) for (x0, y0), (x1, y1) in edges if (y0 < y) != (y1 < y)
    ]
    return sum(crossing > x for crossing in crossings) % 2 == 1


@pytest.mark.parametrize(
    ("place", "land"),
    [
        (LatLon(48.14, 11.58), True),  # Munich: no coast in sight
        (LatLon(44.94, 26.02), True),  # Ploesti
        (LatLon(55.75, 37.62), True),  # Moscow, whose country crosses the date line
        (LatLon(35.3, 24.9), True),  # Crete
        (LatLon(54.5, 3), False),  # the North Sea
        (LatLon(52.6, 5.4), False),  # the Zuiderzee
        (LatLon(43, 15), False),  # the Adriatic
        (LatLon(-6, 144), True),  # New Guinea
        (LatLon(-13, 152), False),  # the Coral Sea
        (LatLon(67, 179.5), True),  # Chukotka, west of the date line
        (LatLon(67, -179.5), True),  # and east of it
        (LatLon(-17.8, 178), True),  # Fiji
        (LatLon(-18, -179.9), False),  # the Koro Sea
        (LatLon(-33, -62), True),  # Argentina, whose antipodes are land too
        (LatLon(42, 51), False),  # the Caspian
        (LatLon(-89, 20), True),  # the South Pole
    ],
)
def test_land_and_sea_are_where_they_belong(place, land):
    frame = MapFrame([Route(place, (LatLon(place.latitude + 0.5, place.longitude),), "Near")], SHEET, 50)
    assert is_land(frame, place) == land


@pytest.mark.parametrize(
    ("place", "stood"),
    [
        (LatLon(50.76, 6.03), True),  # Belgium, Holland and Germany, by Aachen
        (LatLon(47.0, 11.5), True),  # the Brenner Pass
        (LatLon(52.35, 14.56), False),  # the Oder
        (LatLon(45.14, 18.0), False),  # Croatia and Bosnia
        (LatLon(48.95, 17.8), False),  # Moravia and Slovakia
    ],
)
def test_only_the_frontiers_of_1943_are_drawn(place, stood):
    frame = MapFrame([Route(place, (LatLon(place.latitude + 0.5, place.longitude),), "Near")], SHEET, 50)
    points = [point for line in atlas.lines(frame, "frontiers") for point in line]
    miles = min((math.dist(frame.origin, point) for point in points), default=math.inf) / frame.scale
    assert (miles < 10) == stood


def test_no_shore_is_drawn_where_tiles_meet():
    sahara = Route(LatLon(14, 14), (LatLon(16, 16),), "Bilma")
    coast = atlas.coast(MapFrame([sahara], SHEET, 50))
    assert len(coast.land) == 4
    assert coast.shores == []


def test_a_campaigns_own_range_has_mountains_along_its_spine():
    spine = [
        PlaceName("Owen Stanleys", at, "range", miles_wide=40) for at in (LatLon(-8, 147), LatLon(-10, 149))
    ]
    route = Route(LatLon(-9.44, 147.22), (LatLon(-6.73, 147),), "Lae", lettering=tuple(spine))
    frame = MapFrame([route], SHEET, 50)
    middle = frame.at(-9, 148)
    miles = sorted(math.dist(middle, peak) / frame.scale for peak, _ in atlas.peaks(frame))
    assert miles[0] < 12
    assert miles[-1] < 125
    assert atlas.peaks(MapFrame([replace(route, lettering=())], SHEET, 50)) == []


def test_a_route_across_the_date_line_is_framed_with_a_graticule():
    frame = MapFrame([MIDWAY], SHEET, 50)
    assert all(SHEET.holds(stop) for stop in frame.track(MIDWAY).stops)
    for lines in frame.graticule():
        assert sum(any(map(SHEET.holds, line)) for _, line in lines) >= 2


boxes = st.builds(Box, st.floats(-50, 200), st.floats(-50, 200), st.floats(1, 80), st.floats(1, 80))


@given(boxes, boxes)
def test_a_free_box_is_inside_the_area_and_off_what_was_taken(taken, wanted):
    space = Space(Box(0, 0, 200, 200))
    space.take(taken)
    if space.is_free(wanted):
        assert not wanted.overlaps(taken)
        assert min(wanted.left, wanted.top) >= 0
        assert max(wanted.right, wanted.bottom) <= 200


def test_every_mission_to_one_target_has_a_marker_of_its_own():
    routes = [replace(LILLE, result="victory")] * 12
    markers = Targets(routes, MapFrame(routes, SHEET, 60), radius=6).markers
    assert len(markers) == 12
    assert all(math.dist(a.centre, b.centre) > 12 for a, b in combinations(markers, 2))
