"""The B-17C flew before the Fw 190 did."""

from bomber_campaign.rules.flight import day
from bomber_campaign.rules.moments.marks import marked
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Flight

RULE = OptionalRule(__name__)


@RULE.instead_of(day.in_service)
def _no_fw190s(usual: Step[[str], str], flight: Flight, kind: str) -> str:
    return "" if kind == "FW190" and not marked(flight, "fw190s_about") else usual(flight, kind)
