import copy
from random import Random
from statistics import mean

import msgspec
import pytest

from bomber_campaign.autopilot import onward
from bomber_campaign.autopilot.onward import fly_onward, situation_of
from bomber_campaign.autopilot.policy import choose, respond
from bomber_campaign.autopilot.study.hard_choices import SHARP, ChoiceStudy, options_at
from bomber_campaign.charts.house.choosing import options_for
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.referee.questions import Choice, Question
from bomber_campaign.referee.recorder import take_in_order
from bomber_campaign.referee.session import Session, seeded
from bomber_campaign.rules.flight.briefing import new_flight
from tests.autopilot.cases import (
    BEST,
    QUIET,
    THEATRES,
    aloft,
    begin,
    catch_up,
    flown,
    out_of_fuel,
    play_to,
    prompts,
)


def labels(session):
    return [option.label for option in options_at(session.state, session.prompt)]


def test_the_briefing_and_the_hard_choices_have_options():
    briefing = catch_up(begin(new_flight(load_theatre("eighth"))))
    assert labels(briefing) == ["Take off"]
    assert labels(play_to(begin(aloft(), dice=QUIET), "turns_end")) == ["Press on", "Turn back"]
    assert labels(out_of_fuel("Cherbourg", 3)) == ["Land", "Ditch", "Bail out"]
    assert labels(play_to(begin(aloft(cold={"tail": 0}), dice=QUIET), "descend")) == ["Fly low", "Fly high"]
    assert labels(play_to(begin(aloft(), dice={"B-1": 6, "B-3": 11, "M-4": 1, "G-5": 1}), "guns")) == []


def test_nobody_is_asked_to_weigh_jumping_before_a_safe_landing():
    home = aloft(zone=2, outbound=False, bombs="dropped")
    assert labels(play_to(begin(home, dice={"O-1": 7}), "jump")) == []
    assert labels(play_to(begin(home, dice={"O-1": 2}), "jump"))[:2] == ["All stay aboard", "All jump"]


def test_an_abort_that_would_not_count_says_so():
    def note(flight):
        return ChoiceStudy(play_to(begin(flight, dice=QUIET), "turns_end")).options[-1].note

    assert (note(aloft()), note(aloft(formation="out"))) == ("would not count", "")


def test_odds_that_can_be_worked_out_by_hand_are_met():
    odds = flown(ChoiceStudy(out_of_fuel("Cherbourg", 3)))
    # G-10 is 4 or more on two dice. A jump is safe 35 times in 36, and one man in six then evades.
    for label, men in {"Ditch": 10 * 33 / 36, "Bail out": 10 * 35 / 36 / 6}.items():
        assert odds[label].men.mean == pytest.approx(men, abs=1.5 * odds[label].men.margin)
        assert (odds[label].home.mean, odds[label].hit.mean) == (0, 1)
    assert all(each.margin <= SHARP for each in odds.values())


def test_turning_back_is_safer_and_hits_nothing():
    odds = flown(ChoiceStudy(play_to(begin(aloft(zone=2), dice=QUIET), "turns_end")), 100)
    assert odds["Turn back"].home.mean > odds["Press on"].home.mean + 0.1
    assert odds["Turn back"].hit.mean == 0 < odds["Press on"].hit.mean


def test_the_odds_neither_know_nor_touch_the_tours_dice():
    one, other = (play_to(begin(aloft(), seed, QUIET), "turns_end") for seed in ("1", "2"))
    before = msgspec.json.encode(one.turns)
    assert flown(ChoiceStudy(one), 12) == flown(ChoiceStudy(other), 12)
    assert msgspec.json.encode(one.turns) == before


class SameDice(Random):
    """Throws what a session threw, in the same order."""

    def follow(self, charts, rolls):
        throws = [(charts[roll.chart][roll.case].dice.throws, roll.faces) for roll in rolls]
        self.random = iter([(every.index(faces) + 0.5) / len(every) for every, faces in throws]).__next__
        return self


def option_taken(session):
    """The option that the best policy is about to take, if this prompt has one to match."""
    flight, prompt = session.state, session.prompt
    if isinstance(prompt, Question):
        wanted = prompt.name, BEST.answer(flight, prompt)
    else:
        wanted = ("", None) if choose(BEST, flight, prompt) is None else None
    return next((each for each in options_at(flight, prompt) if (each.name, each.answer) == wanted), None)


def at_stops_only(offer, answer):
    """A session does not stop for a quiet offer, so there the policy is never asked."""
    return None if offer.quiet else take_in_order(offer, answer)


def ends_alike(theatre, seed, monkeypatch):
    tables = load_theatre(theatre)
    options = [option.option for option in options_for(tables) if option.option != "random_events"]
    session, rolls, stops = begin(new_flight(tables, 15, options=options), str(seed)), [], []
    while True:
        while frame := session.reveal():
            rolls += [frame.entry.roll] if frame.entry.roll else []
        if session.over:
            break
        if option := option_taken(session):
            stops.append((situation_of(session), option, len(rolls)))
        respond(BEST, session)
    for situation, option, seen in stops:
        dice = SameDice().follow(session.state.theatre.charts, rolls[seen:])
        monkeypatch.setattr(onward.Situation, "dice", lambda *_, same=dice: same)
        assert fly_onward(session.game, situation, option, BEST.answer, 0) == session.state
    return len(stops)


@pytest.mark.parametrize("theatre", THEATRES)
def test_given_the_same_dice_a_flight_onward_from_any_stop_ends_as_the_game_did(theatre, monkeypatch):
    monkeypatch.setattr(onward, "take_in_order", at_stops_only)
    # Only a watched referee is told which offers would stop a player.
    monkeypatch.setattr(onward.QuickReferee, "watched", True)
    assert sum(ends_alike(theatre, seed, monkeypatch) for seed in range(5)) > 20


def test_every_option_is_one_that_the_session_would_take():
    seen = set()
    for seed in range(16):
        session = begin(new_flight(load_theatre(THEATRES[seed % 4]), 20, feet=2), str(seed))
        for prompt in prompts(session):
            for option in options_at(session.state, prompt):
                assert fly_onward(session.game, situation_of(session), option, BEST.answer, seed).result
                trial = copy.copy(session)
                trial.turns = [*session.turns[:-1], copy.deepcopy(session.turns[-1])]
                if isinstance(prompt, Question):
                    trial.answer(option.answer)
                else:
                    trial.take(Choice(option.name, option.answer) if option.name else None)
                seen.add(option.name)
    assert {"", "abort", "drop_bombs", "come_down", "jump"} <= seen


def test_of_flights_given_about_sixty_per_cent_about_sixty_per_cent_get_home():
    """The odds come from flights onward, and the outcomes from sessions played on with their own dice."""
    given, got_home = [], []
    for target, zone in [("Kiel", 8), ("Bremen", 8)]:
        flight = aloft(target, zone, outbound=False, formation="out", bombs="dropped")
        flight.engines.stopped, flight.engines.windmilling = [2], [2]
        session = play_to(begin(flight, dice={"B-1": 1}), "turns_end")
        given.append(flown(ChoiceStudy(session), 250)["Fly on"].home.mean)
        for serial in range(60):
            again = Session(session.game, copy.deepcopy(session.turns), seeded(f"{target}/{serial}"))
            list(prompts(again))
            got_home.append(again.state.aircraft_fate != "lost")
    assert all(0.5 < chance < 0.7 for chance in given), given
    # Two standard errors of 120 flights and 500.
    assert mean(got_home) == pytest.approx(mean(given), abs=0.1)
