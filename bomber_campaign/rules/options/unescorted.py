"""No cover, unless a random event brings it."""

from bomber_campaign.charts.chart import Row
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.flight import day
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Flight

RULE = OptionalRule(__name__)

_KEEN = "keen_escorts"


@RULE.instead_of(day.promised_cover)
def _none_promised(usual: Step[[], str], flight: Flight) -> str:
    return "roll" if _KEEN in flight.events and usual(flight) != "none" else "none"


@RULE.instead_of(day.no_attackers)
def _or_the_escort(usual: Step[[Referee, Row], bool], flight: Flight, referee: Referee, row: Row) -> bool:
    had_come = _KEEN in flight.events
    stands = usual(flight, referee, row)
    if _KEEN in flight.events and not had_come:
        day.find_cover(flight, referee)
    return stands
