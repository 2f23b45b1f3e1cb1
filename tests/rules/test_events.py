"""B-7: each random event."""

import pytest

from .flying import (
    ACE,
    ALL_OXYGEN,
    DOORS,
    TAIL_HEAT,
    disable,
    engine_hit,
    fly,
    graze,
    hit,
    stop,
    wave,
    windmill,
)


def eventful(dice="", **more):
    return fly(dice, options=("random_events",), **more)


def event(rolls):
    return f"B-1 5, B-3 66, B-7 {rolls}"


def test_an_event_brings_no_fighters_even_to_a_straggler_or_the_lead_bomber_and_is_a_lull():
    flown = eventful("G-4 2", out={2: event(7), 3: hit(ALL_OXYGEN), 4: event(7)})
    assert flown.order("2 out") == "G-5 B-1 B-3 B-7"
    assert flown.order("4 out").endswith("B-1 B-3 B-7")
    assert flown.asked("lull").startswith("2 out, 4 out")


def test_2_stops_an_engine_and_a_second_2_restarts_it():
    flown = eventful(out={2: f"{event(2)}, B-7.engine 8, BL-1.feather 6", 3: event(2)}, jettison=[False])
    assert (flown.told("engine_windmills", "engine"), flown.asked("jettison")) == ([4], "2 out")
    assert (flown.flight.engines.stopped, flown.flight.formation) == ([], "out")
    assert flown.turns() == [2, 3, 3, 4, 5, 5, 4, 3, 2]


def test_2_does_nothing_to_an_engine_that_damage_has_stopped_and_does_not_restart_it():
    again = f"{event(2)}, B-7.engine 7"
    assert eventful(out={2: hit(stop(1)), 3: again, 4: again}).flight.engines.stopped == [1]


def test_an_engine_that_has_burnt_does_not_restart():
    stall, fire = f"{event(2)}, B-7.engine 7", engine_hit(1, "6, BL-1.oil 1, BL-1.engine_fire 1")
    assert eventful(out={2: f"{stall}, BL-1.feather 1", 3: hit(fire), 4: stall}).flight.engines.stopped == [1]


@pytest.mark.parametrize(("roll", "position"), [(3, "12 high"), (4, "6 high")])
def test_3_moves_the_bomber_to_the_lead_or_the_tail(roll, position):
    flown = eventful(out={2: f"{event(3)}, B-7.position {roll}", 3: wave(51), 4: event("3 7")})
    assert flown.rollers("M-3", "position") == ["10:30 high", position]


def test_3_is_rolled_again_for_the_lead_bomber_or_a_straggler():
    assert eventful("G-4 2", out={2: event("3 7")}).flight.feet == 1
    assert eventful(out={2: hit(ALL_OXYGEN), 3: event("3 7")}).flight.feet == 1


@pytest.mark.parametrize(("first", "again", "change"), [(4, 4, 1), (6, 8, -1), (8, 6, -1)])
def test_4_6_and_8_change_the_waves_once_and_for_a_straggler_too(first, again, change):
    flown = eventful(out={2: event(first), 3: event(f"{again} 7")}, abort=[False] * 3 + [True])
    assert flown.modifiers("B-1") == [-2, change, change, change, change, change - 2]
    assert flown.modifiers("B-2") == [change]


def test_5_adds_1_to_m4_once():
    flown = eventful(out={2: event(5), 3: event("5 7"), 4: wave(41)})
    assert flown.modifiers("M-4") == [1]


def test_7_is_a_rabbits_foot_and_they_add_up():
    assert eventful(out={2: event(7), 3: event(7)}).flight.feet == 2


def test_9_removes_a_fighter_from_every_wave_before_cover_until_another_9():
    flown = eventful(out={2: event(9), 3: wave(61), 4: wave(32)}, home={4: event(9), 3: wave(41)})
    assert flown.rollers("M-3", "position") == ["3 level", "12 high"]
    assert flown.places("M-4") == "4 out, 3 home"


def test_9_removes_the_fighter_of_the_players_choice_the_extra_one_included():
    flown = eventful("G-4 12", out={2: event(9), 3: wave(51)}, radio_trouble=[["6 high"]])
    assert flown.rollers("M-3", "position") == ["10:30 high"]


def test_10_jams_working_guns_on_a_6_until_the_bomber_goes_low():
    cold = f"{event(10)}, B-7.cold 5 5 5 6 5 5 5 5"
    flown = eventful(out={2: hit("P-6 4", TAIL_HEAT), 3: cold, 4: wave(11)}, descend=[False, True])
    assert (list(flown.needs("4 out")[0]), flown.places("M-5.repair")) == (["radio"], "4 out, 5 out")
    assert flown.told("gun_thaws", "gun") == ["top"]


def test_10_is_rolled_again_at_low_level():
    assert eventful(out={2: hit(ALL_OXYGEN), 3: event("10 7")}).flight.feet == 1


@pytest.mark.parametrize(("roll", "gun"), [(2, "top"), (3, "ball"), (5, "tail")])
def test_11_makes_an_ace_for_a_day(roll, gun):
    flown = eventful(out={2: f"{event(11)}, B-7.ace {roll}", 3: wave(44)})
    bonuses = dict(zip(flown.rollers("M-1", "gun"), flown.modifiers("M-1"), strict=True))
    assert [name for name, bonus in bonuses.items() if bonus] == [gun]


def test_11_follows_the_man_never_adds_to_a_real_ace_and_is_lost_with_a_wound():
    lucky = f"{event(11)}, B-7.ace 5"
    moved = eventful(out={2: lucky, 3: wave(11)}, lull=[{"moves": {"radio": "tail", "tail": "radio"}}])
    assert moved.modifiers("M-1") == [0, 1, 0]
    assert eventful(out={2: lucky, 3: lucky, 4: wave(11)}, crew={"tail": ACE}).modifiers("M-1") == [0, 0, 1]
    assert eventful(out={2: hit(graze("tail")), 3: lucky, 4: wave(11)}).modifiers("M-1", "4 out") == [0, 0, 0]


def accident(roll):
    return f"{event(12)}, B-7.accident {roll}"


def test_12_is_usually_nothing_and_for_a_straggler_is_event_2():
    assert eventful(out={2: accident(8)}).flight.formation == "in"
    flown = eventful(out={2: hit(ALL_OXYGEN), 3: f"{event(12)}, B-7.engine 4, BL-1.feather 1"})
    assert flown.flight.engines.stopped == [2]


def test_a_shallow_dive_is_out_of_formation_until_the_end_of_the_next_zone():
    flown = eventful("G-4.squadron 3", out={3: accident(9)})
    assert (flown.modifiers("B-1")[1:4], flown.when("rejoins_formation")) == ([-1, 0, -1], "5 out")


@pytest.mark.parametrize("damage", [windmill(1), ALL_OXYGEN, disable("navigator")])
def test_after_a_shallow_dive_something_else_may_keep_it_out(damage):
    flown = eventful(out={2: accident(10), 3: hit(damage)})
    assert flown.flight.formation == "out"


def test_a_steep_dive_loses_the_bombs_and_the_formation_and_must_abort():
    flown = eventful(out={2: hit(DOORS), 3: f"{accident(11)}, B-7.wing 5 5"})
    assert (flown.turns(), flown.flight.bombs, flown.flight.formation) == ([2, 3, 2], "jettisoned", "out")
    assert (flown.flight.counts, flown.asked("abort")) == (True, "2 out")


@pytest.mark.parametrize(
    "dice", [f"{accident(11)}, B-7.wing 6", f"{accident(11)}, B-7.wing 1 6", accident(12)]
)
def test_a_collision_or_a_failed_wing_is_an_uncontrolled_bail_out(dice):
    assert len(eventful(out={3: dice}).rolls("G-7")) == 10


def test_11_does_nothing_for_a_man_who_is_down():
    assert (
        eventful(out={2: hit(disable("tail")), 3: f"{event(11)}, B-7.ace 5"}).when("event_nothing") == "3 out"
    )
