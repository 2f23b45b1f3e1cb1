"""What it takes to answer for the player."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Protocol, TypeVar

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.best.rabbits_feet import roll_to_redo
from bomber_campaign.autopilot.onward import Situation, Witness, situation_of
from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.charts.dice import Chance
from bomber_campaign.referee.questions import Answer, Choice, Offer, Question
from bomber_campaign.referee.recorder import take_in_order
from bomber_campaign.referee.referee import QuickReferee, Referee
from bomber_campaign.referee.session import Session
from bomber_campaign.rules.flight.turn import play_turn
from bomber_campaign.rules.mission import Mission
from bomber_campaign.rules.state import Flight

R = TypeVar("R", bound=Referee)

_game = lru_cache(maxsize=4)(Mission)


class Policy(Protocol):
    takes_offers: bool
    """False if it refuses every offer."""

    def answer(self, flight: Flight, question: Question) -> Answer:
        """A legal answer. For a question on offer, its `refusal` leaves it be. Never change the flight."""


POLICIES: dict[str, Callable[[], Policy]] = {"plain": Plain, "best": Best}


def choose(policy: Policy, flight: Flight, offer: Offer) -> Choice | None:
    return take_in_order(offer, partial(policy.answer, flight)) if policy.takes_offers else None


def respond(policy: Policy, session: Session[Flight]) -> None:
    """Deal with the question or offer that a session waits at. The best policy may spend a foot instead."""
    prompt, frame = session.prompt, None
    if isinstance(policy, Best):
        policy, frame = Best(partial(situation_of, session)), roll_to_redo(session)
    if frame:
        session.reroll(frame)
    elif isinstance(prompt, Question):
        session.answer(policy.answer(session.state, prompt))
    elif isinstance(prompt, Offer):
        session.take(choose(policy, session.state, prompt))
    else:
        raise ValueError("the session is waiting for neither an answer nor a choice")


def fly_under(
    flight: Flight,
    policy: Policy,
    referee_for: Callable[[Policy], R],
    begin_turn: Callable[[R], None] | None = None,
) -> R:
    """A whole mission. The best policy is given a witness if it may meet a question that it must judge."""
    house = flight.theatre.house
    if isinstance(policy, Best) and (house.in_force or house.questions):
        situation = Situation(_game(flight.theatre).encode(flight), [], [])
        referee = referee_for(Best(lambda: situation))
        outermost: Referee = Witness(situation, referee)
    else:
        outermost = referee = referee_for(policy)
    while flight.phase != "over":
        if begin_turn:
            begin_turn(referee)
        play_turn(flight, outermost)
    return referee


def fly_quickly(flight: Flight, policy: Policy, dice: Chance) -> Flight:
    """To the mission's end, with no log."""

    def referee_for(policy: Policy) -> QuickReferee:
        answer = partial(policy.answer, flight)
        take = (lambda offer: take_in_order(offer, answer)) if policy.takes_offers else None
        return QuickReferee(flight.theatre.charts, dice, answer, take)

    fly_under(flight, policy, referee_for)
    return flight
