"""What it takes to answer for the player."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.best.rabbits_feet import roll_to_redo
from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.charts.dice import Chance
from bomber_campaign.referee.questions import Answer, Choice, Offer, Question
from bomber_campaign.referee.recorder import take_in_order
from bomber_campaign.referee.referee import QuickReferee
from bomber_campaign.referee.session import Session
from bomber_campaign.rules.flight.turn import fly_mission
from bomber_campaign.rules.state import Flight


class Policy(Protocol):
    takes_offers: bool
    """False if it refuses every offer."""

    def answer(self, flight: Flight, question: Question) -> Answer:
        """A legal answer. For a question on offer, its `refusal` leaves it be. Never change the flight."""


def choose(policy: Policy, flight: Flight, offer: Offer) -> Choice | None:
    return take_in_order(offer, lambda question: policy.answer(flight, question))


def respond(policy: Policy, session: Session[Flight]) -> None:
    """Deal with the question or offer that a session waits at. The best policy may spend a foot instead."""
    prompt = session.prompt
    if isinstance(policy, Best) and (frame := roll_to_redo(session)):
        session.reroll(frame)
    elif isinstance(prompt, Question):
        session.answer(policy.answer(session.state, prompt))
    elif isinstance(prompt, Offer):
        session.take(choose(policy, session.state, prompt))
    else:
        raise ValueError("the session is waiting for neither an answer nor a choice")


POLICIES: dict[str, Callable[[], Policy]] = {"plain": Plain, "best": Best}


def fly_quickly(flight: Flight, policy: Policy, dice: Chance) -> Flight:
    take = partial(choose, policy, flight) if policy.takes_offers else None
    fly_mission(flight, QuickReferee(flight.theatre.charts, dice, partial(policy.answer, flight), take))
    return flight
