"""Fly a mission to its end with no log."""

from functools import partial

from bomber_campaign.autopilot.policy import Policy, choose
from bomber_campaign.charts.dice import Chance
from bomber_campaign.referee.referee import QuickReferee
from bomber_campaign.rules.flight.turn import fly_mission
from bomber_campaign.rules.state import Flight


def fly_quickly(flight: Flight, policy: Policy, dice: Chance) -> Flight:
    take = partial(choose, policy, flight) if policy.takes_offers else None
    fly_mission(flight, QuickReferee(flight.theatre.charts, dice, partial(policy.answer, flight), take))
    return flight
