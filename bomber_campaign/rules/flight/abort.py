"""Turning back (rule 8)."""

from bomber_campaign.charts.schema.table_rows import BOMBARDIER, NAVIGATOR
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.crew import is_lost
from bomber_campaign.rules.damage.fuel import short_of_fuel
from bomber_campaign.rules.flight.formation import leave_formation
from bomber_campaign.rules.moments.marks import excusing_mark
from bomber_campaign.rules.state import Flight

NO_CAUSE = "no_cause"


def cause_to_abort(flight: Flight) -> str:
    """What would make an abort count toward the tour, or "" if nothing would."""
    if flight.engines.stopped:
        return "engine"
    if "abort_cause" in flight.faults:
        return "equipment"
    if is_lost(flight, BOMBARDIER):
        return "bombardier"
    if not flight.seats.keys().isdisjoint(flight.no_oxygen):
        return "oxygen"
    if not flight.seats.keys().isdisjoint(flight.cold):
        return "cold"
    if short_of_fuel(flight):
        return "fuel"
    return "straggling" if flight.formation == "out" else flight.excused or excusing_mark(flight)


def must_abort_for(flight: Flight) -> str:
    if flight.engines.crippled:
        return "two_engines"
    if flight.formation == "out" and is_lost(flight, NAVIGATOR):
        return "navigator"
    if flight.formation == "out" and not flight.has_pilot:
        return "pilots"
    return flight.recalled


def abort_if_forced(flight: Flight, referee: Referee) -> None:
    if flight.outbound and (cause := must_abort_for(flight)):
        abort(flight, referee, cause)


def abort(flight: Flight, referee: Referee, cause: str) -> None:
    turn_back(flight, referee, cause)
    leave_formation(flight, referee, "abort")


def turn_back(flight: Flight, referee: Referee, cause: str) -> None:
    """The next turn is in the zone nearer home."""
    flight.aborted = cause or NO_CAUSE
    flight.counts = bool(cause)
    flight.outbound = False
    flight.turns_left = 0
    referee.tell(events.ABORTS if cause else events.ABORTS_WITHOUT_CAUSE, cause=flight.aborted)
