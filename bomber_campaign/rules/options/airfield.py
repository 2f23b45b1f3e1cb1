"""What life between raids does in the air. The game on the ground is campaign/airfield."""

from collections.abc import Sequence

from msgspec.structs import replace

from bomber_campaign.charts.schema.contracts import one_name, one_number, one_word
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import crew
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Flight, Man

HOSPITAL, SNAG, INCIDENTS = "H-1", "H-2", "H-3"
LIGHT, TWICE, SERIOUS, FROSTBITE, EVADER = _CASES = (
    "light wound",
    "two wounds",
    "serious wound",
    "frostbite",
    "evader",
)

RULE = OptionalRule(
    __name__,
    {
        HOSPITAL: replace(one_number("The raids that a man misses", 0, 99), cases=_CASES),
        SNAG: one_name("What is wrong with the spare ship", "part"),
        INCIDENTS: one_word("Whether anything happens between raids", "quiet", "incident"),
    },
)

FLIES_SPENT = declare("flies_spent", "crew", "bad")
FLIES_HURT = declare("flies_hurt", "crew", "bad")
STILL_BROKEN = declare("still_broken", "damage", "bad")


@RULE.at("briefing")
def _own_up(flight: Flight, referee: Referee) -> None:
    for man in flight.crew.values():
        if man.impaired or man.wounds:
            referee.tell(FLIES_SPENT if man.impaired else FLIES_HURT, man=man.role)
    for part in flight.failed:
        referee.tell(STILL_BROKEN, part=part)


@RULE.instead_of(crew.wound)
def _no_better_for_it(
    usual: Step[[Referee, Man, str, Sequence[Modifier]], None],
    flight: Flight,
    referee: Referee,
    man: Man,
    cause: str,
    modifiers: Sequence[Modifier] = (),
) -> None:
    """A spent man is impaired without the wounds for it, and stays so."""
    impaired = man.impaired
    usual(flight, referee, man, cause, modifiers)
    man.impaired |= impaired
