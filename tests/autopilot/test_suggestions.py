"""Suggestions agree with the odds beside them, and never do what no captain would."""

import pytest

from bomber_campaign.autopilot.best import prices
from bomber_campaign.autopilot.study.hard_choices import ChoiceStudy
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.gui.mission import advice
from bomber_campaign.referee.questions import Pick, Question
from bomber_campaign.referee.recorder import take_in_order
from bomber_campaign.referee.referee import QuickReferee
from bomber_campaign.rules.crew import kill, men_aboard, seat
from bomber_campaign.rules.ending.survivors import can_jump
from bomber_campaign.rules.flight.briefing import new_flight
from bomber_campaign.rules.flight.crew_moves import Rearrange
from bomber_campaign.rules.flight.turn import fly_mission
from tests.autopilot.cases import (
    BEST,
    QUIET,
    THEATRES,
    aloft,
    attacked,
    begin,
    catch_up,
    flown,
    out_of_fuel,
    play_to,
)


def disabled(flight, *roles):
    for role in roles:
        flight.crew[role].fit, flight.crew[role].impaired, flight.crew[role].wounds = False, True, 3
    return flight


def both_pilots_down(flight):
    disabled(flight, "pilot", "copilot")
    seat(flight, [(flight.crew["engineer"], "pilot"), (flight.crew["pilot"], None)])
    flight.at_controls = "engineer"
    return flight


def suggested(study):
    return study.options[study.suggested].label


def test_turning_back_is_suggested_before_the_jettison_that_goes_with_it():
    flight = aloft(formation="out", failures=["bombsight"], faults=["off_target", "abort_cause"])
    session = play_to(begin(flight, dice=QUIET | {"B-3": 11, "M-3": 1, "M-1": 1}), "turns_end")
    assert suggested(ChoiceStudy(session)) == "Turn back"
    assert advice.reason(session).startswith("Turn back: we cannot hit the target")
    for expected in ("abort", "drop_bombs"):
        choice = advice.suggestion(session)
        assert choice.name == expected
        session.take(choice)
        catch_up(session)
    assert advice.suggestion(session) is None


def test_a_jump_that_brings_fewer_men_back_shows_that_more_live():
    # One in three is picked up from the sea, and the rest drown. In France one in six evades, and none dies.
    session = out_of_fuel("Cherbourg", 3)
    session.answer("bail_out")
    study = ChoiceStudy(catch_up(session))
    odds = flown(study, 100)
    assert suggested(study) == "France"
    assert odds["France"].men.mean < odds["Water"].men.mean
    assert [odds[label].alive.mean for label in ("France", "Water")] == pytest.approx([9.7, 3.2], abs=0.4)
    alive = [f"{odds[label].alive.mean:.1f}" for label in ("France", "Water")]
    assert study.grounds() == f"Going by men alive: {alive[0]} against {alive[1]}"
    assert "a death as worse than capture" in advice.reason(session)


def test_the_odds_of_ditching_are_those_of_ditching_even_if_it_would_rather_jump():
    session = out_of_fuel("Cherbourg", 3, formation="out", faults=["no_radio"])
    odds = flown(ChoiceStudy(session), 40)
    assert odds["Ditch"].alive.mean < 5 < odds["Bail out"].alive.mean


def test_pressing_on_past_a_safer_abort_goes_by_the_target():
    study = ChoiceStudy(play_to(begin(aloft(zone=2), dice=QUIET), "turns_end"))
    flown(study, 60)
    assert suggested(study) == "Press on"
    assert study.grounds().startswith("Going by target hit: ")


def test_the_odds_say_so_if_they_show_the_suggestion_to_be_wrong():
    study = ChoiceStudy(out_of_fuel("Cherbourg", 3))
    flown(study, 60)
    assert (suggested(study), study.grounds()) == ("Ditch", "None brings more men back")
    study.suggested = [option.label for option in study.options].index("Bail out")
    assert study.grounds() == "These flights favour “Ditch”"


def test_it_keeps_the_formation_over_the_sea_for_one_cold_gunner_with_both_pilots_down():
    """Alone, she would be lost for want of a navigator, and nobody would hear her ditch."""
    flight = aloft("Kiel", 6, outbound=False, bombs="dropped", cold={"port_waist": 0}, turns_left=0)
    flight.failures, flight.faults = ["radio"], ["no_radio"]
    kill(flight, flight.crew["navigator"])
    assert not BEST.answer(both_pilots_down(flight), Question("descend"))


def test_no_two_fit_men_change_places_when_a_lancaster_mans_its_rear_turret():
    flight = disabled(aloft("Berlin", 5, "lancaster"), "tail")
    moves = BEST.answer(flight, Rearrange("lull", flight))["moves"]
    assert "tail" in moves.values()
    assert {station for role, station in moves.items() if role != "tail"} <= {"tail", "mid_upper"}


def test_a_disabled_man_is_not_carried_into_the_ball_turret_to_free_a_waist_gun():
    flight = attacked(disabled(aloft("Berlin", theatre="b17g"), "starboard_waist"), "Me109 3 high")
    kill(flight, flight.crew["port_waist"])
    assert "starboard_waist" not in BEST.answer(flight, Rearrange("move", flight)).get("moves", {})


def test_the_man_at_the_controls_stays_with_the_wounded():
    flight = both_pilots_down(aloft(zone=1, outbound=False, bombs="dropped"))
    able = [man.role for man in men_aboard(flight) if man.fit]
    assert set(BEST.answer(flight, Pick("jump", able, subject="land"))) == set(able) - {"engineer"}


def test_she_is_put_down_rather_than_left_with_a_man_in_her_unless_there_are_only_mountains():
    flight = both_pilots_down(aloft("Cherbourg", 3, outbound=False, formation="out", bombs="dropped"))
    assert BEST.answer(flight, Question("forced_down")) in ("land", "ditch")
    zones = aloft("Steyr", theatre="foggia").target.zones.values()
    alps = next(zone.number for zone in zones if {each.kind for each in zone.terrains} == {"mountains"})
    assert (
        BEST.answer(disabled(aloft("Steyr", alps, "foggia"), "tail"), Question("forced_down")) == "bail_out"
    )


def check_moves(flight, question, moves):
    for role, station in moves.items():
        man, other = flight.crew[role], flight.man_at(station)
        assert man.fit or (question.name == "lull" and station != "ball")
        if man.fit and other and other.fit and moves[other.role] == man.station:
            # Two fit men change places only if that takes one home, or they differ in what they can do.
            alike = (man.impaired, man.frostbitten) == (other.impaired, other.frostbitten)
            assert not alike or man.station != role or other.station != other.role


def check_coming_down(flight, question, given):
    stuck = any(not can_jump(flight, man) for man in men_aboard(flight))
    if stuck and {each.kind for each in flight.here.terrains} != {"mountains"}:
        assert given != "bail_out"
        assert question.name != "jump" or flight.at_controls not in given


@pytest.mark.parametrize("theatre", THEATRES)
def test_with_a_battered_crew_it_moves_nobody_for_nothing_and_leaves_nobody_behind(theatre):
    tables, dice, moved = load_theatre(theatre), Chance(theatre), 0

    def answer(question):
        nonlocal moved
        given = BEST.answer(flight, question)
        if isinstance(question, Rearrange):
            check_moves(flight, question, given.get("moves", {}))
            moved += "moves" in given
        elif question.name in ("jump", "forced_down", "come_down"):
            check_coming_down(flight, question, given)
        return given

    for _ in range(60):
        flight = new_flight(tables, 20)
        disabled(flight, dice.choice([role for role in flight.crew if role != "pilot"]))
        fly_mission(flight, QuickReferee(tables.charts, dice, answer, lambda o: take_in_order(o, answer)))
    assert moved > 5


def test_its_measure_counts_men_the_aircraft_and_the_target():
    flight = aloft(result="defeat")
    for man, fate in zip(
        flight.crew.values(), ["killed", "captured", "invalided", *["fit"] * 7], strict=True
    ):
        man.fate = fate
    assert prices.in_tenths(flight) == 13 + 10 + 10 + 10
