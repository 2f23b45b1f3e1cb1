"""Rules 1 and 5: wounds, moving men, passing ammunition, and who flies the aircraft."""

import pytest

from bomber_campaign.referee.questions import IllegalAnswer
from tests.rules.flying import (
    BALL_JAMMED,
    INTERCOM,
    STATIONS,
    TAIL_HEAT,
    disable,
    everyone,
    fly,
    graze,
    hit,
    kill,
    wave,
)

NO_PILOTS = (disable("pilot"), disable("copilot"))


def passing(giver, taker, bursts):
    return [{"ammunition": [{"from": giver, "to": taker, "bursts": bursts}]}]


def test_the_b17f_has_these_stations_and_bursts():
    flight = fly().flight
    assert list(flight.crew) == STATIONS
    assert list(flight.ammunition.values()) == [15, 10, 10, 16, 10, 20, 20, 20, 23]
    assert flight.extinguishers == 5


@pytest.mark.parametrize(
    ("wounds", "impaired", "fit", "dead"),
    [
        ([graze], False, True, False),
        ([graze] * 2, True, True, False),
        ([graze] * 3, True, False, False),
        ([disable], True, False, False),
        ([graze] * 4, True, False, True),
        ([graze, disable], True, False, True),
        ([kill], True, False, True),
    ],
)
def test_wounds_add_up(wounds, impaired, fit, dead):
    man = fly(out={2: hit(*(wound("tail") for wound in wounds))}).flight.crew["tail"]
    assert (man.impaired, man.fit, man.fate == "killed") == (impaired, fit, dead)


def test_a_wound_strikes_whoever_is_at_the_station_and_nobody_if_it_is_empty():
    flown = fly(out={3: hit(kill("tail"), "P-6 5")}, lull=[{"moves": {"radio": "tail", "tail": "radio"}}])
    assert (flown.fates(), len(flown.rolls("BL-4"))) == ({"radio": "killed"}, 1)


@pytest.mark.parametrize(
    ("giver", "taker", "bursts"), [("ball", "top", 16), ("ball", "nose", 2), ("radio", "nose", 10)]
)
def test_an_empty_gun_is_refilled_in_a_lull(giver, taker, bursts):
    flown = fly(ammunition={taker: 0}, lull=passing(giver, taker, bursts))
    assert (flown.flight.ammunition[taker], flown.spent()[giver]) == (bursts, bursts)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (passing("radio", "top", 2), "cannot take"),
        (passing("ball", "tail", 2), "cannot take"),
        (passing("ball", "top", 3), "2 bursts at a time"),
        (passing("ball", "top", -2), "2 bursts at a time"),
        (passing("ball", "top", 18), "cannot hold"),
        (passing("radio", "nose", 12), "too few"),
        ([{"ammunition": [{"from": "ball"}]}], "list of tables"),
        ([{"moves": {"pilot": "tail", "tail": "pilot"}}], "pilot cannot move"),
        ([{"moves": {"tail": "copilot"}}], "tail cannot move"),
        ([{"moves": {"tail": "radio"}}], "share a station"),
        ([{"moves": ["tail"]}], "must be a table"),
        ([{"dance": {}}], "not a table of"),
    ],
)
def test_a_lull_refuses_what_the_rules_do_not_allow(answer, cause):
    with pytest.raises(IllegalAnswer, match=cause):
        fly(ammunition={"top": 0, "nose": 0, "tail": 1}, lull=answer)


def test_no_ammunition_is_passed_before_an_attack():
    with pytest.raises(IllegalAnswer, match="cannot take"):
        fly(out={2: wave(11)}, ammunition={"top": 0}, move=passing("ball", "top", 2))


def test_a_move_within_a_section_is_free_before_an_attack():
    flown = fly(out={3: wave(41)}, move=[{"moves": {"navigator": "bombardier", "bombardier": "navigator"}}])
    assert flown.rollers("M-1")[0] == "navigator"


def test_a_man_who_changes_section_fires_nothing_until_the_wave_is_over():
    dice = {3: "B-1 6, B-3 11 11, M-3 6, B-4 7, B-5 2 2, B-6 2"}
    flown = fly(out=dice, move=[{"moves": {"radio": "tail", "tail": "radio"}}])
    assert [list(needs) for needs in flown.needs("3 out")] == [["top"], ["top"], ["top", "radio", "tail"]]


def test_without_the_intercom_men_move_only_in_a_lull():
    flown = fly(out={2: hit(INTERCOM), 3: wave(41)})
    assert (flown.asked("move"), flown.asked("lull")[:5]) == ("2 out", "4 out")


def test_a_disabled_man_is_moved_only_to_heat_and_oxygen_and_takes_that_stations_risks():
    moves = [{"moves": {"radio": "tail", "tail": "radio"}}]
    assert fly(out={2: hit(disable("radio")), 4: hit(graze("tail"))}, lull=moves).fates() == {
        "radio": "killed"
    }
    with pytest.raises(IllegalAnswer, match="radio cannot move"):
        fly(out={2: hit(disable("radio"), TAIL_HEAT)}, lull=moves)


def test_nobody_moves_into_or_out_of_a_jammed_ball_turret():
    (lull,) = fly(out={2: hit(BALL_JAMMED)}).questions("lull", "3 out")
    assert "ball" not in lull.destinations()
    assert "ball" not in lull.destinations()["tail"]


def test_the_copilot_takes_over_from_his_own_seat():
    flown = fly(out={2: hit(disable("pilot"))})
    assert (flown.flight.at_controls, flown.flight.seats["pilot"]) == ("copilot", "pilot")
    assert flown.modifiers("G-9") == [0]


def test_with_both_pilots_down_the_engineer_flies_and_leaves_his_gun():
    flown = fly(out={2: hit(*NO_PILOTS), 3: wave(11)})
    assert (flown.flight.seats["pilot"], flown.asked("take_controls")) == ("engineer", "")
    assert list(flown.needs("3 out")[0]) == ["radio", "tail"]
    assert (flown.modifiers("G-9"), flown.flight.aborted) == ([-11], "")


def test_failing_the_engineer_any_fit_man_flies():
    damage = {2: hit(kill("engineer"), disable("bombardier"), *NO_PILOTS)}
    assert fly(out=damage).flight.at_controls == "navigator"
    assert fly(out=damage, take_controls=["tail"]).flight.at_controls == "tail"


def test_the_pilots_seat_strikes_the_stand_in_and_never_the_man_laid_aside():
    flown = fly(out={2: hit(*NO_PILOTS, kill("pilot"))})
    assert (flown.fates(), flown.flight.at_controls) == ({"engineer": "killed"}, "bombardier")


def test_a_man_laid_aside_rolls_last():
    flown = fly(out={2: hit(*NO_PILOTS, disable("tail"))})
    assert flown.rollers("BL-4.recovery") == ["copilot", "tail", "pilot"]


def test_men_roll_in_the_order_of_the_stations_they_are_at():
    moves = [{"moves": {"navigator": "tail", "tail": "navigator"}}]
    flown = fly(out={3: hit(disable("tail"), disable("radio"))}, lull=moves)
    assert flown.rollers("BL-4.recovery") == ["radio", "navigator"]


def test_with_nobody_fit_the_aircraft_is_lost():
    others = [station for station in STATIONS if station not in ("pilot", "copilot")]
    flown = fly(out={2: hit(*map(kill, others[:4])), 3: hit(*map(kill, others[4:]), *NO_PILOTS)})
    assert (flown.flight.loss_cause, flown.fates()) == ("no_pilot", everyone("killed"))
    assert not flown.rolls("G-7")
