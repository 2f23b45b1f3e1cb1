"""Day bombers sent by night: only the Me 110s come up."""

from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.flight import day
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Flight, Wave

RULE = OptionalRule(__name__)


@RULE.instead_of(day.in_service)
def _only_me110s(usual: Step[[str], str], flight: Flight, kind: str) -> str:
    return usual(flight, kind) if kind == "Me110" else ""


@RULE.instead_of(day.add_extra_fighter)
def _no_extra(usual: Step[[Referee, Wave], None], flight: Flight, referee: Referee, wave: Wave) -> None:
    pass
