"""The B-24's fifty missions from England, and the Ninth Air Force from Benghazi."""

from datetime import date

import pytest

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.referee.questions import Question
from tests.rules.flying import everyone, flak, fly, stop


def dated(mission, dice="", **more):
    return fly(f"G-5.fringe 1, {dice}", theatre="liberator", mission=mission, **{"target": ""} | more)


@pytest.mark.parametrize(
    ("mission", "day", "target", "zone", "flak"),
    [
        (1, date(1943, 9, 9), "Abbeville", 3, 0),
        (10, date(1943, 12, 30), "Ludwigshafen", 7, 1),
        (14, date(1944, 1, 21), "NoBall 2", 2, 0),
        (25, date(1944, 4, 29), "Berlin", 10, 1),
        (44, date(1945, 2, 15), "Magdeburg", 9, 0),
        (50, date(1945, 4, 25), "Salzburg", 11, 0),
    ],
)
def test_the_calendar(mission, day, target, zone, flak):
    flown = dated(mission)
    assert (flown.flight.date, flown.flight.target.name, flown.flight.target.zone) == (day, target, zone)
    assert flown.modifiers("O-2") == [flak]


@pytest.mark.parametrize(("roll", "target", "flak"), [(16, "Magdeburg", 1), (54, "Ludwigshafen", 0)])
def test_targets_by_frequency(roll, target, flak):
    flown = dated(20, f"G-3.frequency {roll}", options=["undated_targets"])
    assert (flown.flight.target.name, flown.modifiers("O-2")) == (target, [flak])


@pytest.mark.parametrize(
    ("mission", "reach", "bonus", "fringe"),
    [(6, 4, 0, ""), (7, 5, 1, "6 out"), (28, 7, 0, "8 out"), (36, 9, 2, "10 out"), (41, 11, 2, "")],
)
def test_the_periods_of_cover(mission, reach, bonus, fringe):
    flown = dated(mission, target="Dresden")
    outward = [roll.modifier for roll in flown.rolls("G-5") if roll.leg == "out"]
    assert (outward, flown.places("G-5.fringe")) == ([0] + [bonus] * (reach - 2), fringe)


@pytest.mark.parametrize(("mission", "modifiers"), [(6, (1, 2)), (7, (2, 3)), (36, (1, 3))])
def test_the_low_squadron_over_germany(mission, modifiers):
    flown = dated(mission, "G-4.squadron 6", target="Berlin")
    assert (*flown.modifiers("B-1", "8 out"), *flown.modifiers("B-2", "10 out")) == modifiers


def test_from_1945_no_waves_come_over_france():
    assert dated(41, target="Tours").places("B-1", "B-2") == "2 out, 2 home"


@pytest.mark.parametrize(("mission", "zone"), [(36, 3), (41, 5)])
def test_an_allied_field(mission, zone):
    flown = dated(mission, target="Koblenz", out={7: flak(stop(1))}, aircraft="B-17G", allied_field=[True])
    assert (flown.places("G-9"), flown.modifiers("G-9")) == (f"{zone} home", [-4])
    assert (flown.flight.aircraft_fate, flown.fates()) == ("serviceable", {})


def test_the_feint_has_no_take_off_roll_no_flak_and_one_turn_in_zone_7():
    flown = dated(2)
    assert (flown.places("G-9"), flown.places("B-2"), flown.rolls("O-2")) == ("1 home", "7 out", [])
    assert (flown.turns().count(7), flown.flight.result, flown.flight.counts) == (1, "draw", True)


def test_rjukan():
    flown = dated(5, out={6: "B-1 6, B-3 12"})
    assert ({roll.zone for roll in flown.rolls("B-1")}, flown.rolls("B-2")) == ({6, 7, 8, 9, 10}, [])
    assert (flown.places("O-2"), flown.rolls("M-3")) == ("9 out, 10 out, 9 home", [])


def test_from_rjukan_a_crippled_bomber_lands_in_sweden_as_at_base():
    flown = dated(
        5, "O-1.sweden 3, G-11.internment 7", out={10: flak(stop(1))}, aircraft="B-17G", sweden=[True]
    )
    assert (flown.modifiers("G-9"), flown.flight.aircraft_fate) == ([-1], "lost")
    assert flown.fates() == everyone("captured")


def test_bordeaux():
    flown = dated(49)
    assert (flown.places("B-1", "B-2"), flown.places("O-2")) == ("", "8 out, 9 out, 8 home")


@pytest.mark.parametrize(
    ("mission", "roll", "day", "target", "zone"),
    [
        (1, 11, date(1943, 3, 1), "Naples", 8),
        (1, 66, date(1943, 3, 18), "Naples", 8),
        (2, 24, date(1943, 3, 22), "Messina", 6),
        (19, 66, date(1943, 8, 1), "Ploesti", 10),
        (20, 11, date(1943, 8, 13), "Wiener Neustadt", 12),
        (25, 66, date(1943, 9, 22), "Athens", 5),
    ],
)
def test_benghazis_calendar(mission, roll, day, target, zone):
    flight = fly(f"G-3 {roll}", theatre="benghazi", mission=mission, target="").flight
    assert (flight.date, flight.target.name, flight.target.zone) == (day, target, zone)


def test_benghazis_cover_and_wave_modifiers():
    flown = fly("G-4.squadron 1", theatre="benghazi", mission=1, target="Naples")
    assert [roll.modifier for roll in flown.rolls("B-1") if roll.leg == "out"] == [-2, -2, -2, -1, 0, -1]
    assert ({roll.zone for roll in flown.rolls("G-5")}, len(flown.rolls("G-4.squadron"))) == ({2, 3, 4, 5}, 1)


@pytest.mark.parametrize(("fuel", "puts_down"), [(3, True), (4, False), (None, False)])
def test_best_takes_an_allied_field_only_if_she_cannot_reach_base(fuel, puts_down):
    flight = dated(41, target="Koblenz").flight
    flight.zone, flight.fuel.turns = 5, fuel
    assert Best().answer(flight, Question("allied_field")) is puts_down
