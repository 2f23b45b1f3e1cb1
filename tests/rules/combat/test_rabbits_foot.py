"""Spending a rabbit's foot, and the other moments at which play stops."""

import pytest

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.autopilot.policy import respond
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.referee.questions import Offer
from bomber_campaign.referee.session import Session
from bomber_campaign.rules.flight.briefing import find_target, new_flight
from bomber_campaign.rules.mission import Mission, rabbits_foot_rolls
from tests.rules.flying import CALM, ELECTRICS, flak, hit, kill, read_dice

ZONE_2, ZONE_4 = 1, 3


def begin(turns, feet=0, target="Paris"):
    """`turns` has the dice for each turn by its number. Anything rolled again comes up highest."""

    def dice(turn, chart, index, again):
        given = read_dice(turns.get(turn, "")).get(chart.id, [])
        natural = given[index] if index < len(given) else read_dice(f"{CALM}, B-3 16")[chart.id][0]
        return chart.dice.faces(chart.dice.highest if again else natural)

    theatre = load_theatre("eighth")
    flight = new_flight(
        theatre, 11, options=["random_events"], target=find_target(theatre, target), feet=feet
    )
    return Session.begin(Mission(theatre), flight, dice)


def stops(session):
    """Plays by the plain policy, and gives the name of each stop before dealing with it."""
    while not session.over:
        if not session.reveal() and (prompt := session.prompt):
            yield prompt.moment if isinstance(prompt, Offer) else prompt.name
            if session.prompt is prompt:
                respond(Plain(), session)


def play_to(session, stop, times=1):
    reached = (name for name in stops(session) if name == stop)
    for _ in range(times):
        next(reached)


def spend_on(session, chart):
    session.reroll(next(frame for frame in rabbits_foot_rolls(session) if frame.entry.roll.chart == chart))


def test_a_quiet_mission_stops_only_to_take_off_at_each_turns_end_and_to_land():
    assert list(stops(begin({}))) == ["take_off", *["turns_end"] * 8, "jump"]


@pytest.mark.parametrize(("damage", "stopping"), [("P-6 6", False), ("P-1 2", True)])
def test_play_stops_before_the_targets_flak_only_with_cause_to_abort(damage, stopping):
    assert ("before_target" in stops(begin({ZONE_2: hit(damage)}))) == stopping


@pytest.mark.parametrize(("damage", "stopping"), [("P-6 6", False), (kill("tail"), True)])
def test_play_stops_in_a_lull_between_waves_only_for_a_vacant_gun(damage, stopping):
    assert ("between_waves" in stops(begin({ZONE_2: hit(damage), ZONE_4: "B-1 6"}))) == stopping


def test_while_a_foot_is_held_play_stops_before_a_loss_is_final():
    assert "last_chance" not in stops(begin({ZONE_2: hit(ELECTRICS)}))
    session = begin({ZONE_2: hit(ELECTRICS)}, feet=1)
    play_to(session, "last_chance")
    spend_on(session, "P-2")
    assert "last_chance" not in stops(session)
    assert (session.state.result, session.state.feet) == ("victory", 0)


def test_the_last_foot_can_be_spent_on_a_jump_after_the_first_chance_was_let_go():
    session = begin({ZONE_4: f"{flak(ELECTRICS)}, G-6 1, G-6.accident 6"}, feet=1, target="Rotterdam")
    play_to(session, "last_chance", times=2)
    spend_on(session, "G-6")
    assert list(stops(session)) == []
    assert (session.state.crew["bombardier"].fate, session.state.feet) == ("captured", 0)


def test_a_foot_found_in_this_turn_serves_only_for_later_rolls():
    session = begin({ZONE_4: "B-1 6, B-3 66 16, B-7 7"})
    play_to(session, "turns_end", times=3)
    assert [frame.entry.roll.natural for frame in rabbits_foot_rolls(session)] == [16]


def test_an_unspent_foot_is_still_held_at_the_end():
    session = begin({ZONE_2: "B-1 5, B-3 66, B-7 7"}, feet=1)
    play_to(session, "jump")
    assert session.state.feet == 2
