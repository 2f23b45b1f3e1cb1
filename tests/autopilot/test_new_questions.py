"""A toy rule asks what no policy has been taught, under each of the three referees."""

import pytest

from bomber_campaign.autopilot.best import answers
from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.autopilot.policy import fly_quickly
from bomber_campaign.autopilot.script import Script, fly_script
from bomber_campaign.charts.dice import Chance
from bomber_campaign.referee.questions import Offer, Pick, Question
from bomber_campaign.rules.crew import kill
from bomber_campaign.rules.flight import turn
from tests.autopilot import cases
from tests.autopilot.cases import BEST, begin, prompts


def aloft(*where, **state):
    """Only an option or a table brings a new question, so it flies with one that changes nothing here."""
    return cases.aloft(*where, options=["bomb_on_leader"], **state)


def quickly(flight, policy, seed):
    return fly_quickly(flight, policy, Chance(seed))


def by_script(flight, policy, seed):
    fly_script(flight, Script(), policy, Chance(seed), lambda entry: None)
    return flight


def in_a_session(flight, policy, seed):
    session = begin(flight, str(seed))
    list(prompts(session, policy))
    return session.state


REFEREES = pytest.mark.parametrize("fly", [quickly, by_script, in_a_session])


@pytest.fixture
def toy(monkeypatch):
    """The rule is played at the end of every turn, after that turn's dice and other questions."""

    def install(rule):
        answers._judge_once.cache_clear()
        burn_fuel = turn.burn_fuel
        monkeypatch.setattr(turn, "burn_fuel", lambda *both: (rule(*both), burn_fuel(*both)))
        return aloft("Paris", 4, outbound=False, bombs="dropped")

    return install


def doors(flight, referee):
    if flight.zone == 2:
        door = referee.ask(Question("door", ("tiger", "lady", "lion")))
        flight.events.append(door)
        if door != "lady" and flight.crew["tail"].aboard:
            kill(flight, flight.crew["tail"])


def offering(question, on_target):
    def rule(flight, referee):
        if flight.zone == 2 and referee.offer(Offer("toy", [question])):
            flight.events.append("taken")
            flight.on_target = on_target

    return rule


@REFEREES
def test_best_finds_the_good_answer_and_plain_gives_a_legal_one(toy, fly):
    assert fly(toy(doors), BEST, 1).events == ["lady"]
    assert fly(aloft("Paris", 3, outbound=False), Plain(), 1).events == ["tiger"]


@REFEREES
@pytest.mark.parametrize("pays", [True, False])
def test_best_takes_a_new_offer_only_if_it_pays(toy, fly, pays):
    assert fly(toy(offering(Question("gift"), pays)), BEST, 1).events == ["taken"] * pays


@REFEREES
@pytest.mark.parametrize("question", [Question("gift"), Pick("gifts", ["a", "b"], 1)])
def test_plain_declines_any_new_offer(toy, fly, question):
    assert fly(toy(offering(question, True)), Plain(), 1).events == []


def test_best_picks_among_names(toy):
    def rule(flight, referee):
        if flight.zone == 2:
            flight.events = referee.ask(Pick("keys", ["tin", "gold", "lead"], 1))
            flight.on_target = flight.events == ["gold"]

    assert quickly(toy(rule), BEST, 1).events == ["gold"]


def test_it_cannot_call_a_die_that_has_yet_to_be_thrown(toy):
    def bet(flight, referee):
        if flight.zone == 3:
            call = referee.ask(Question("call"))
            flight.on_target = call == (referee.roll("BL-4").number > 1)
            flight.events.append(call)

    flight, calls = toy(bet), set()
    for die in (1, 6):
        flight = aloft("Paris", 4, outbound=False, bombs="dropped")
        fly_script(flight, Script({"B-1": [1], "G-5": [1], "BL-4": [die]}), BEST, Chance(die), lambda e: None)
        calls.add((*flight.events, flight.on_target))
    assert {call for call, _ in calls} in ({True}, {False})
    assert {won for _, won in calls} == {True, False}


def test_a_question_at_every_turn_costs_a_bounded_number_of_flights_and_a_seed_repeats(toy, monkeypatch):
    flights, fly_onward = [], answers.fly_onward
    monkeypatch.setattr(answers, "fly_onward", lambda *given: flights.append(1) or fly_onward(*given))
    flight = toy(lambda flight, referee: flight.events.append(referee.ask(Question("many", range(500)))))
    asked = len(quickly(flight, BEST, 2).events)
    assert asked == 2
    assert len(flights) == asked * answers.MOST_FLIGHTS
    assert quickly(aloft("Paris", 4, outbound=False, bombs="dropped"), BEST, 2) == flight
