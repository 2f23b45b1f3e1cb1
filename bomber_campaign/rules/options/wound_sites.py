"""Where each wound was, for the record."""

from collections.abc import Sequence

from bomber_campaign.charts.schema.contracts import one_word
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import crew
from bomber_campaign.rules.ending import debriefing
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Flight, Man, Mark

_SITES = (
    *("upper_head", "lower_head", "neck", "shoulder", "upper_arm", "lower_arm", "hand", "chest"),
    *("lower_torso", "abdomen", "hip", "thighs", "knee", "calf", "foot"),
)
_CASES = ("light", "recovers", "invalided", "killed")
RULE = OptionalRule(__name__, {"BL-4.site": one_word("Where a wound is", *_SITES, cases=_CASES)})

WOUND_SITE = declare("wound_site", "crew", "plain", told=True)

_UNSEEN = "wound_unseen"
"""A serious wound, whose column is not known until he has rolled to recover. Its number is the man's."""


def _locate(referee: Referee, man: Man, case: str) -> None:
    row = referee.roll("BL-4.site", case=case, who=man.role)
    referee.tell(WOUND_SITE, man=man.role, site=row.result.lower(), outcome=case)


def _unseen(flight: Flight, man: Man) -> Mark:
    return Mark(_UNSEEN, number=list(flight.crew).index(man.role))


@RULE.instead_of(crew.wound)
def _and_where(
    usual: Step[[Referee, Man, str, Sequence[Modifier]], None],
    flight: Flight,
    referee: Referee,
    man: Man,
    cause: str,
    modifiers: Sequence[Modifier] = (),
) -> None:
    before = man.wounds
    usual(flight, referee, man, cause, modifiers)
    if man.fate:
        _locate(referee, man, "killed")
    elif man.wounds - before >= flight.figures.disabled_at:
        flight.marks.append(_unseen(flight, man))
    elif man.wounds > before:
        _locate(referee, man, "light")


@RULE.at("debriefing")
def _of_those_not_back(flight: Flight, referee: Referee) -> None:
    for man in flight.crew.values():
        if man.fate and _unseen(flight, man) in flight.marks:
            _locate(referee, man, "invalided")


@RULE.instead_of(debriefing.recover_from_wounds)
def _in_hospital(usual: Step[[Referee, Man], None], flight: Flight, referee: Referee, man: Man) -> None:
    usual(flight, referee, man)
    if _unseen(flight, man) in flight.marks:
        _locate(referee, man, {None: "recovers", "died_of_wounds": "killed"}.get(man.fate, "invalided"))
