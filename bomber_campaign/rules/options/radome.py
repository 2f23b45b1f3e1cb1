"""A pathfinder: it leads, and its radar finds the target without a roll."""

from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.flight import bombs, given
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Flight, Given

RULE = OptionalRule(__name__)

_NEEDED = frozenset({"radome", "bombsight", "bomb_doors", "bomb_release", "autopilot"})


@RULE.at("target")
def _lead(flight: Flight, referee: Referee) -> None:
    flight.given.setdefault(given.PLACE, Given("lead", given.BY_RULE))


@RULE.instead_of(bombs.run_settled)
def _by_radar(usual: Step[[], str], flight: Flight) -> str:
    return "on" if _NEEDED.isdisjoint(flight.failed) else usual(flight)
