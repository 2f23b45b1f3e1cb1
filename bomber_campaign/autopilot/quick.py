"""Fly a mission to its end with no log."""

from functools import partial
from random import Random

from ..referee.referee import QuickReferee
from ..rules.state import Flight
from ..rules.turn import fly_mission
from .policy import Policy, choose


def fly_quickly(flight: Flight, policy: Policy, dice: Random) -> Flight:
    take = partial(choose, policy, flight) if policy.takes_offers else None
    fly_mission(flight, QuickReferee(flight.theatre.charts, dice, partial(policy.answer, flight), take))
    return flight
