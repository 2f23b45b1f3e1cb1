"""Rule 7: engines, oil and fuel."""

import pytest

from tests.rules.flying import (
    ALL_OXYGEN,
    DOORS,
    engine_hit,
    flak,
    fly,
    fuel_leak,
    hit,
    oil_leak,
    stop,
    wave,
    windmill,
)

RUNAWAY = engine_hit(1, "5")
FIRE = engine_hit(1, "6, BL-1.oil 1")
THREE = hit(stop(1), stop(2), stop(3))


def test_jettisoning_for_one_stopped_engine_keeps_the_bomber_in_formation():
    flown = fly(out={3: hit(stop(1))})
    assert (flown.asked("jettison"), flown.flight.formation, flown.flight.result) == ("3 out", "in", "draw")
    assert flown.turns() == [2, 3, 4, 5, 5, 4, 3, 2]


def test_jettison_is_asked_when_the_wave_ends_so_the_bombs_can_still_be_hit():
    assert fly(out={3: hit(stop(1), "P-3 3, P-3.bombs 1")}).order("3 out").count("P-3.bombs") == 1


def test_keeping_the_bombs_is_asked_once_and_the_bomber_is_slow_until_they_are_gone():
    flown = fly(out={2: hit(stop(1)), 3: wave(41)}, jettison=[False], drop_bombs=[False, False, True])
    assert (flown.asked("jettison"), flown.when("leaves_formation")) == ("2 out", "2 out")
    assert flown.turns() == [2, 3, 3, 4, 5, 5, 4, 3, 2]


@pytest.mark.parametrize("when", [{"out": {5: hit(stop(1), wave="B-2 1")}}, {"home": {4: hit(stop(1))}}])
def test_one_engine_stopped_in_the_target_zone_or_homeward_costs_nothing(when):
    flown = fly(**when)
    assert (flown.asked("jettison"), flown.flight.formation, flown.flight.result) == ("", "in", "victory")
    assert flown.modifiers("G-9") == [0]


def test_with_the_doors_jammed_the_bombs_stay_and_nothing_is_asked():
    flown = fly(out={3: hit(DOORS, stop(1))})
    assert (flown.asked("jettison"), flown.turns()) == ("", [2, 3, 4, 4, 5, 5, 5, 5, 4, 4, 3, 3, 2, 2])
    assert fly(out={3: hit(DOORS, stop(1), stop(2))}).flight.bombs == "aboard"


def test_two_engines_stopped_jettison_and_abort_unasked_and_go_low_next_turn():
    flown = fly(out={4: hit(stop(1), stop(4))})
    assert (flown.asked("jettison"), flown.asked("abort")) == ("", "2 out, 3 out")
    assert (flown.when("jettison"), flown.when("descends")) == ("4 out", "3 home")
    assert (flown.turns(), flown.flight.counts) == ([2, 3, 4, 3, 3, 2, 2], True)
    assert (flown.places("O-3"), flown.modifiers("G-9")) == ("3 home, 3 home", [0])


def test_two_engines_stopped_by_the_targets_flak_lose_the_bomb_run():
    flown = fly(out={5: flak(stop(1), stop(2))})
    assert (flown.places("O-6", "O-7"), flown.turns()[3:6], flown.flight.aborted) == ("", [5, 5, 5], "")


@pytest.mark.parametrize(("lighten", "turns"), [(False, [5, 4]), (True, [5, 4, 4, 3])])
def test_one_engine_reaches_one_more_zone_or_two_if_lightened(lighten, turns):
    flown = fly(home={5: THREE.replace("B-1 5", "B-2 1")}, lighten=[lighten])
    assert (flown.turns()[4:], flown.asked("lighten")) == (turns, "5 home")
    assert flown.modifiers("G-9") == [-3 - 3]
    assert (any(flown.flight.ammunition.values()), bool(flown.flight.extinguishers)) == (not lighten,) * 2


def test_lightening_is_not_asked_with_the_bombs_stuck_aboard():
    flown = fly(out={4: hit(DOORS, stop(1), stop(2), stop(3))}, lighten=[True])
    assert (flown.asked("lighten"), flown.asked("forced_down")) == ("", "3 home")


def test_one_engine_can_reach_base():
    flown = fly(home={3: THREE})
    assert (flown.modifiers("G-9", "1 home"), flown.flight.aircraft_fate) == ([-3], "serviceable")


@pytest.mark.parametrize(("zone", "chart", "modifier"), [(3, "G-9", -7 - 3), (2, "G-10", -4)])
def test_four_engines_stopped_come_down_at_once_without_the_bombs(zone, chart, modifier):
    flown = fly(out={zone: hit(stop(1), stop(2), stop(3), stop(4))})
    assert f"BL-1.feather {chart}" in flown.order(f"{zone} out")
    assert (flown.modifiers(chart), flown.flight.bombs) == ([modifier], "jettisoned")


def test_a_stopped_engine_ignores_stops_runaways_and_oil_leaks():
    flown = fly(home={4: hit(stop(1), engine_hit(1, "3"), RUNAWAY, engine_hit(1, "6, BL-1.oil 3"))})
    assert (len(flown.rolls("BL-1.feather")), flown.flight.engines.stopped) == (1, [1])


def test_a_stopped_engine_can_burn_and_putting_it_out_feathers_it():
    flown = fly(home={4: hit(windmill(1), f"{FIRE}, BL-1.engine_fire 1")})
    assert (flown.turns()[-3:], flown.flight.engines.windmilling) == ([4, 3, 2], [])


@pytest.mark.parametrize(
    ("damage", "saved"),
    [
        ([f"{RUNAWAY}, BL-1.runaway 5"], True),
        ([f"{RUNAWAY}, BL-1.runaway 6"], False),
        (["P-2 9, BL-2 10", RUNAWAY], False),
        ([f"{FIRE}, BL-1.engine_fire 5 4"], True),
        ([f"{FIRE}, BL-1.engine_fire 5 6"], False),
        ([f"{FIRE}, BL-1.engine_fire 1", f"{FIRE}, BL-1.engine_fire 1"], True),
        ([f"{FIRE}, BL-1.engine_fire 1", f"{FIRE}, BL-1.engine_fire 5"], False),
        ([f"{FIRE}, BL-1.engine_fire 5 1", FIRE], False),
        (["P-2 9, BL-2 11", FIRE], False),
    ],
)
def test_a_runaway_or_a_fire_stops_the_engine_or_is_a_controlled_bail_out(damage, saved):
    flown = fly(home={4: hit(*damage)})
    assert len(flown.rolls("G-6")) == (0 if saved else 10)
    assert not saved or (flown.flight.engines.stopped, flown.flight.formation) == ([1], "in")


@pytest.mark.parametrize(
    ("leaks", "stops"),
    [([1], "3 out"), ([2], "4 out"), ([3], "5 home"), ([1, 3], "3 out"), ([3, 2], "4 out")],
)
def test_an_engine_out_of_oil_stops_at_the_end_of_a_turn_in_its_last_zone(leaks, stops):
    flown = fly(out={2: hit(*(oil_leak(1, zones) for zones in leaks))})
    assert (flown.when("out_of_oil"), flown.rolls("BL-1.feather")) == (stops, [])
    assert flown.asked("jettison") == (stops if stops.endswith("out") else "")


def test_turning_round_uses_no_oil_and_a_slow_bomber_loses_the_engine_on_its_first_turn():
    assert fly(out={4: hit(oil_leak(1, 2))}).when("out_of_oil") == "4 home"
    flown = fly(out={2: hit(windmill(2), oil_leak(1, 1))})
    assert flown.turns() == [2, 3, 2, 2]


@pytest.mark.parametrize(("turns", "last"), [(4, "5 home"), (5, "4 home"), (6, "3 home")])
def test_fuel_lasts_so_many_turns_after_the_leak_and_the_last_is_fought(turns, last):
    flown = fly(out={2: hit(fuel_leak(turns))})
    assert flown.asked("forced_down") == flown.places("B-1", "B-2")[-6:] == last
    assert (flown.modifiers("G-9"), flown.flight.formation) == ([-3], "in")


def test_reaching_zone_1_takes_a_turn_of_fuel():
    assert fly(home={5: hit(fuel_leak(4), wave="B-2 1")}).flight.ending == "landed"
    assert fly(out={5: flak(fuel_leak(4))}).asked("forced_down") == "2 home"


@pytest.mark.parametrize(
    ("more", "last"),
    [
        ([fuel_leak(tank=4)], "5 out"),
        ([fuel_leak(wing="starboard")], "5 out"),
        ([fuel_leak(tank=4), fuel_leak(wing="starboard")], "4 out"),
        ([fuel_leak(4)], "4 home"),
        ([fuel_leak(6)], "2 home"),
        ([fuel_leak(tank=4), fuel_leak(6, tank=4)], "5 out"),
    ],
)
def test_further_leaks_cut_the_fuel_and_their_turn_is_not_counted(more, last):
    flown = fly(out={2: hit(fuel_leak(6)), 3: hit(*more)})
    assert flown.places("B-1", "B-2").endswith(last)
    assert flown.flight.loss_cause == "fuel"


def test_a_straggler_may_be_rid_of_the_bombs_before_a_forced_landing():
    leaks = (fuel_leak(4), fuel_leak(tank=4), fuel_leak(wing="starboard"))
    flown = fly("G-9 3", out={2: hit(ALL_OXYGEN, *leaks)}, drop_bombs=[True])
    assert (flown.when("jettison"), flown.asked("forced_down"), flown.rolls("G-9.bombs")) == (
        "3 out",
        "3 out",
        [],
    )
