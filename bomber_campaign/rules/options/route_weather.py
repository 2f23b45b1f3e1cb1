"""A storm over the target, and the alternate. The weather itself is in the tables."""

from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.questions import Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.combat import flak
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.flight import bombs, turn
from bomber_campaign.rules.flight.abort import abort
from bomber_campaign.rules.moments.marks import mark, marked, marks_in
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Flight

RULE = OptionalRule(__name__)

MAKES_FOR_ALTERNATE = declare("makes_for_alternate", "bombing", "plain", told=True)
OVER_ALTERNATE = declare("over_alternate", "bombing", "plain", told=True)

_STORM, _ALTERNATE = "storm", "alternate"


def _alternate(flight: Flight) -> int:
    """The first zone on the way home that is over enemy land and has no storm, or 0."""
    for zone in range(flight.zone - 1, 1, -1):
        if flight.target.zones[zone].land and all(each.name != _STORM for each in marks_in(flight, zone)):
            return zone
    return 0


@RULE.instead_of(turn.attack_target)
def _unless_stormbound(
    usual: Step[[Referee, turn.Procedure], None], flight: Flight, referee: Referee, procedure: turn.Procedure
) -> None:
    if not marked(flight, _STORM):
        usual(flight, referee, procedure)
    elif (zone := _alternate(flight)) and bombs.can_release(flight) and referee.ask(Question(_ALTERNATE)):
        mark(flight, _ALTERNATE, zone)
        flight.cover = ""
        referee.tell(MAKES_FOR_ALTERNATE, count=zone)
        turn.turn_round(flight, referee)
    else:
        abort(flight, referee, _STORM)


@RULE.at("turn_end")
def _attack_the_alternate(flight: Flight, referee: Referee) -> None:
    if (chosen := marked(flight, _ALTERNATE)) and chosen.number == flight.zone and flight.turns_here == 1:
        referee.tell(OVER_ALTERNATE)
        turn.bomb(flight, referee, turn.PROCEDURES[flight.theatre.campaign.procedure])


def _without_the_targets(usual: Step[[], list[Modifier]], flight: Flight) -> list[Modifier]:
    return [each for each in usual(flight) if each.reason != "target" or not marked(flight, _ALTERNATE)]


RULE.instead_of(flak.defences)(_without_the_targets)
RULE.instead_of(bombs.run_modifiers)(_without_the_targets)
