"""The bomb aimer may fire at a Wild Boar."""

from bomber_campaign.rules.flight import night
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Flight

RULE = OptionalRule(__name__)


@RULE.instead_of(night.silent_on_the_run)
def _none_silent(usual: Step[[], tuple[str, ...]], flight: Flight) -> tuple[str, ...]:
    return ()
