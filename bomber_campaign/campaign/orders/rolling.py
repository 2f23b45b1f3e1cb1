"""Rolling, once for a whole group, all that an order has left to the dice."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.orders.field_order import Cover, FieldOrder, Weather
from bomber_campaign.campaign.orders.fitting import crosses_mountains, obey
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.referee.referee import QuickReferee, Referee
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.flight.briefing import new_flight
from bomber_campaign.rules.flight.turn import PROCEDURES, play_turn
from bomber_campaign.rules.moments.happenings import reach
from bomber_campaign.rules.state import Down, Flight


def rolled_out(order: FieldOrder, theatre: Theatre, number: int, dice: Chance) -> FieldOrder:
    """With a target, date, weather and cover from the rules of mission `number`. Places are each pilot's."""
    flight = new_flight(theatre, number, options=theatre.ticked)
    obey(order, flight, "")
    referee = QuickReferee(theatre.charts, dice, partial(Plain().answer, flight), None)
    play_turn(flight, referee)
    weather, cover = order.weather, order.cover
    with suppress(Down):  # A mod's rule may bring her down anywhere. The pilots then roll what is left.
        cover = _cover(flight, referee)
        weather = _weather(flight, referee)
    return replace(order, target=flight.target.id, date=flight.day, weather=weather, cover=cover)


def _cover(flight: Flight, referee: Referee) -> Cover:
    """Where no escort is to be had, nothing is set."""
    find_cover, last = PROCEDURES[flight.theatre.campaign.procedure].find_cover, flight.target.zone
    if not find_cover:
        return Cover()
    legs: dict[bool, dict[int, str]] = {True: {}, False: {}}
    for outbound, levels in legs.items():
        for zone in range(2, last + 1) if outbound else range(last, 1, -1):
            flight.zone, flight.outbound = zone, outbound
            if ordered := flight.given.get(given.cover_in(zone, outbound)):
                levels[zone] = ordered.word
            elif outbound or zone < last:
                if as_printed := reach(flight, referee, "cover"):
                    find_cover(flight, referee)
                if not as_printed or flight.cover or flight.is_covered(flight.here):
                    levels[zone] = flight.cover or "none"
    return Cover(legs[True], legs[False])


def _weather(flight: Flight, referee: Referee) -> Weather:
    """An optional rule that has its own weather over the target is left to roll it."""
    flight.zone, flight.outbound = flight.target.zone, True
    roll = partial(given.settle, flight, referee, chart="O-1")
    target = roll(given.TARGET_WEATHER) if reach(flight, referee, "weather") else ""
    alps = roll(given.ALPS_WEATHER) if crosses_mountains(flight.target) else ""
    flight.zone, flight.outbound = 1, False
    return Weather(target, roll(given.BASE_WEATHER), alps)
