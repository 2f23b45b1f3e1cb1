"""Keeping up: the formation, and what slows a bomber (rules 3 and 7)."""

from bomber_campaign.charts.schema.table_rows import NAVIGATOR
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.crew import is_lost
from bomber_campaign.rules.moments.marks import slowing_mark
from bomber_campaign.rules.state import Flight


def leave_formation(flight: Flight, referee: Referee, cause: str) -> None:
    """For good. A night bomber has no formation to leave."""
    flight.rejoin_at = None
    if flight.formation == "in":
        flight.formation = "out"
        referee.tell(events.LEAVES_FORMATION, cause=cause)


def rejoin_if_due(flight: Flight, referee: Referee) -> None:
    if flight.rejoin_at is not None and flight.zones_entered >= flight.rejoin_at:
        flight.rejoin_at = None
        flight.formation = "in"
        referee.tell(events.REJOINS_FORMATION)


def slowed_by(flight: Flight) -> str:
    """Why the bomber is slow, or "" if it is not."""
    return lamed_by(flight) or slowing_mark(flight)


def lamed_by(flight: Flight) -> str:
    """The slowness that costs her the formation at once. A mark's does only if it lasts into a new zone."""
    engines = flight.engines
    if flight.burst:
        return "burst"
    if not engines.stopped:
        return ""
    if engines.crippled:
        return "two_engines"
    if engines.windmilling:
        return "windmilling"
    return "laden" if engines.laden and flight.bombs == "aboard" else ""


def is_lost_in(flight: Flight, zone: int) -> bool:
    """Whether failed navigation would cost time in this zone."""
    if not flight.alone or (zone - 1) % flight.figures.lost_in_every:
        return False
    return "no_navigation" in flight.faults or is_lost(flight, NAVIGATOR)


def turns_in_zone(flight: Flight, lost: bool) -> int:
    return flight.figures.slow_turns if lost or slowed_by(flight) else 1


def set_pace(flight: Flight, referee: Referee) -> None:
    """On entering a zone, once its house rules have had their say, and on turning round."""
    flight.turns_left = turns_in_zone(flight, flight.lost_here) - flight.turns_here
    if cause := slowing_mark(flight):
        leave_formation(flight, referee, cause)
