"""Flights set up part of the way through, and sessions played to a prompt."""

import math

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.policy import respond
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.referee.session import Session, seeded
from bomber_campaign.rules.flight.briefing import find_target, new_flight
from bomber_campaign.rules.mission import Mission
from bomber_campaign.rules.state import Fighter, Wave

THEATRES = ("eighth", "b17g", "foggia", "lancaster")
BEST = Best()
QUIET = {"B-1": 1, "G-5": 1}


def aloft(target="Bremen", zone=3, theatre="eighth", mods=(), options=(), **state):
    """At the end of a turn in a zone, outbound unless told otherwise."""
    tables = load_theatre(theatre, mods)
    flight = new_flight(tables, 11, target=find_target(tables, target), options=options)
    flight.phase, flight.zone, flight.zones_entered, flight.turns_here = "flying", zone, zone - 1, 1
    if tables.campaign.procedure == "day":
        flight.formation, flight.place, flight.squadron = "in", "middle", "high"
    for name, value in state.items():
        setattr(flight, name, value)
    return flight


def attacked(flight, *fighters, attack=1):
    """Fighters are written as "Me109 12 high"."""
    listed = [Fighter(number, *words.split(" ", 1)) for number, words in enumerate(fighters, 1)]
    flight.wave = Wave(listed, 3, attack=attack)
    return flight


def begin(flight, seed="1", dice=None):
    """`dice` fixes some charts' natural rolls. A list goes on to what each rabbit's foot makes it."""
    free = seeded(seed)

    def throw(turn, chart, index, again):
        fixed = (dice or {}).get(chart.id)
        natural = fixed[again] if isinstance(fixed, list) else fixed
        return chart.dice.faces(natural) if natural else free(turn, chart, index, again)

    return Session.begin(Mission(flight.theatre), flight, throw)


def catch_up(session):
    while session.reveal():
        pass
    return session


def prompts(session, policy=BEST):
    """Stop at each prompt, and then let the policy deal with it."""
    while not catch_up(session).over:
        yield session.prompt
        respond(policy, session)


def play_to(session, name, policy=BEST):
    """Up to a question, or an offer's moment."""
    for prompt in prompts(session, policy):
        if name in (getattr(prompt, "name", ""), getattr(prompt, "moment", "")):
            return session
    raise AssertionError(f"the mission ended without {name}")


def flown(study, flights=math.inf):
    while study.odds[0].home.count < flights and (batch := study.next_batch()):
        study.absorb(batch())
    return {option.label: odds for option, odds in zip(study.options, study.odds, strict=True)}


def out_of_fuel(target, zone, **state):
    flight = aloft(target, zone, outbound=False, turns_left=1, bombs="dropped", on_target=True, **state)
    flight.fuel.turns = 1
    return play_to(begin(flight, dice=QUIET | {"B-2": 1, "B-3": 11, "M-3": 1, "M-1": 1}), "forced_down")
