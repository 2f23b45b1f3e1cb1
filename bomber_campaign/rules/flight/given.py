"""Rolls that can be settled from outside the bomber: by an order, or once for a whole raid."""

from collections.abc import Sequence

from bomber_campaign.referee.log import Fact, Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.state import Flight

# The keys of `Flight.given`. They are stored, so they never change.
TARGET, PLACE, SQUADRON, FLAK = "target", "place", "squadron", "flak"
TARGET_WEATHER, BASE_WEATHER, ALPS_WEATHER = "weather.target", "weather.base", "weather.alps"

BOMB_RUN = "bomb_run"
DATE = "date"
DICE = "dice"
"""Its word is the seed of all her dice."""

BY_ORDER, BY_RAID, BY_RULE = "order", "raid", "rule"


def cover_in(zone: int, outbound: bool) -> str:
    return f"cover.{'out' if outbound else 'home'}.{zone}"


def here(flight: Flight, what: str) -> str:
    """The key of something that is settled anew in each zone, on each leg."""
    return f"{what}.{'out' if flight.outbound else 'home'}.{flight.zone}"


def settle(
    flight: Flight,
    referee: Referee,
    what: str,
    chart: str,
    modifiers: Sequence[Modifier] = (),
    case: str = "",
) -> str:
    """The chart's word. What is given is not rolled; otherwise a whole squadron has the same dice."""
    if what in flight.given:
        return flight.given[what].word
    return referee.roll_for_all(what, chart, modifiers, case).word


def source(flight: Flight, what: str) -> dict[str, Fact]:
    """The fact by which the log says who settled it."""
    return {"given_by": flight.given[what].by} if what in flight.given else {}
