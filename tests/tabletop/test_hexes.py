import pytest

from bomber_campaign.tabletop import hexes


def test_odd_rows_sit_half_a_hex_east():
    assert [hexes.centre(*hexes.axial(0, row))[0] for row in range(4)] == [0, 0.5, 0, 0.5]


@pytest.mark.parametrize(
    ("facing", "from_even", "from_odd"),
    [
        ("E", (5, 4), (5, 5)),
        ("SE", (4, 5), (5, 6)),
        ("SW", (3, 5), (4, 6)),
        ("W", (3, 4), (3, 5)),
        ("NW", (3, 3), (4, 4)),
        ("NE", (4, 3), (5, 4)),
    ],
)
def test_neighbours(facing, from_even, from_odd):
    steps = [hexes.step(hexes.axial(4, row), hexes.FACINGS[facing]) for row in (4, 5)]
    assert [hexes.offset(*each) for each in steps] == [from_even, from_odd]


def test_distance():
    assert hexes.distance(hexes.axial(5, 8), hexes.axial(24, 4)) == 21
    assert hexes.distance(hexes.axial(0, 0), hexes.axial(1, 3)) == 3


def test_sight_ignores_the_end_hexes():
    assert hexes.sight_is_clear((0, 0), (2, 0), {(0, 0), (2, 0)})
    assert not hexes.sight_is_clear((0, 0), (2, 0), {(1, 0)})


def test_a_line_along_a_hexside_is_blocked_only_by_both_hexes():
    assert hexes.sight_is_clear((0, 0), (1, 1), {(1, 0)})
    assert hexes.sight_is_clear((0, 0), (1, 1), {(0, 1)})
    assert not hexes.sight_is_clear((0, 0), (1, 1), {(1, 0), (0, 1)})


def test_a_long_line_is_blocked_by_each_hex_it_crosses_and_no_other():
    near = [(q, r) for q in range(-1, 5) for r in range(-1, 3)]
    blocking = {each for each in near if not hexes.sight_is_clear((0, 0), (2, 1), {each})}
    assert blocking == {(1, 0), (1, 1)}


def test_arcs_run_clockwise_with_their_edges():
    assert hexes.bearing(1, 1, 0) == 30
    assert [hexes.in_arc(angle, -30, 30) for angle in (330, 0, 30, 31, 329)] == [True] * 3 + [False] * 2
    assert hexes.in_arc(123, 0, 360)
