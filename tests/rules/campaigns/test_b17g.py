"""The B-17G, and the Eighth Air Force in 1944."""

import pytest

from tests.rules.flying import ALL_OXYGEN, flak, fly, hit, wave

NOSE_GUN = "P-1 3, P-1.gun 1"


def fly_1944(dice="", **more):
    return fly(dice, theatre="b17g", **more)


def test_the_chin_turret_is_a_twin_that_hits_on_5():
    flown = fly_1944(out={3: f"{wave(41)}, M-1 5, M-2 4"}, guns=[{"nose": "12 high"}])
    assert (flown.modifiers("M-2"), flown.kills()) == ([1], {"bombardier": 1})
    assert flown.flight.ammunition["nose"] == 14


def test_the_chin_turret_takes_ammunition_only_from_twins():
    lull = fly_1944(ammunition={"nose": 0}).questions("lull")[0]
    assert lull.donors() == {"nose": ["top", "ball", "tail"]}


@pytest.mark.parametrize(("roll", "lost"), [(41, False), (51, True)])
def test_only_a_shell_from_12_high_spares_the_chin_turret(roll, lost):
    dice = {3: f"{wave(roll)}, M-3 6, B-4 7, B-5 6, {NOSE_GUN}"}
    assert ("nose" in fly_1944(out=dice).flight.failed) == lost
    assert "nose" in fly(out=dice).flight.failed


def test_flak_knocks_out_the_chin_turret():
    assert fly_1944(out={10: flak(NOSE_GUN)}).flight.failed == ["nose"]


@pytest.mark.parametrize(("mission", "chart"), [(5, "G-1"), (10, "G-2"), (11, "G-3a"), (25, "G-3a")])
def test_the_deep_raids_begin_with_mission_11(mission, chart):
    assert fly_1944("G-1 1, G-2 1, G-3a 11", mission=mission, target="").all_rolls[0].chart == chart


def test_cover_is_rolled_in_every_zone_with_2_more_in_zones_2_to_4_on_a_deep_raid():
    assert fly_1944().modifiers("G-5") == [2, 2, 2, *[0] * 11, 2, 2, 2]
    assert fly_1944(mission=6, target="Antwerp").modifiers("G-5") == [0] * 5


def test_cover_is_good_without_a_roll_on_the_first_five_missions():
    flown = fly_1944(mission=5, target="Lille", out={2: wave(41)})
    assert (flown.rolls("G-5"), flown.when("driven_off")) == ([], "2 out")


@pytest.mark.parametrize(("roll", "elsewhere", "over_germany"), [(1, 0, 0), (3, -1, 0), (5, 1, 2)])
def test_over_germany_only_the_low_squadron_counts(roll, elsewhere, over_germany):
    flown = fly_1944(f"G-4.squadron {roll}")
    assert flown.modifiers("B-1", "6 out") == [elsewhere - 1]
    assert (flown.modifiers("B-1", "7 out"), flown.modifiers("B-2")[0]) == ([over_germany], over_germany + 1)


def test_a_straggler_over_germany_has_no_squadron():
    assert fly_1944("G-4.squadron 5", out={2: hit(ALL_OXYGEN)}).modifiers("B-1", "7 out") == [0]
