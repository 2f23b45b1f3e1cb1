"""The two failures that need a procedure: a weak engine, and a bomb release that sticks."""

from bomber_campaign.charts.schema.contracts import one_word
from bomber_campaign.referee.questions import Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.damage import engines
from bomber_campaign.rules.ending import landing
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.flight import bombs
from bomber_campaign.rules.flight.formation import leave_formation
from bomber_campaign.rules.moments.marks import mark, marked
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Flight

RULE = OptionalRule(__name__, {"K-2.release": one_word("A faulty bomb release", "falls", "sticks")})

RELEASE_STICKS = declare("release_sticks", "bombing", "bad")

_WEAK, _FAULTY, _TRIED = "weak_engine", "faulty_release", "release_tried"


@RULE.instead_of(engines.settle_damage)
def _with_a_weak_engine(usual: Step[[Referee], None], flight: Flight, referee: Referee) -> None:
    if marked(flight, _WEAK) and flight.bombs == "aboard" and flight.formation == "in":
        if bombs.can_release(flight) and referee.ask(Question("jettison")):
            bombs.jettison(flight, referee, _WEAK)
        if flight.bombs == "aboard":
            leave_formation(flight, referee, _WEAK)
    usual(flight, referee)


@RULE.instead_of(bombs.can_release)
def _once_a_zone(usual: Step[[], bool], flight: Flight) -> bool:
    return usual(flight) and not marked(flight, _TRIED)


def _they_fall(flight: Flight, referee: Referee) -> bool:
    if referee.roll("K-2.release").word == "falls":
        return True
    mark(flight, _TRIED)
    referee.tell(RELEASE_STICKS)
    return False


@RULE.instead_of(bombs.jettison)
def _if_they_will_go(usual: Step[[Referee, str], None], flight: Flight, referee: Referee, cause: str) -> None:
    if not marked(flight, _FAULTY) or _they_fall(flight, referee):
        usual(flight, referee, cause)


@RULE.instead_of(bombs.run_spoiled_by)
def _or_the_release(usual: Step[[], str], flight: Flight) -> str:
    return "a faulty bomb release" if marked(flight, _FAULTY) else usual(flight)


@RULE.instead_of(bombs.make_bomb_run)
def _with_a_faulty_release(usual: Step[[Referee], None], flight: Flight, referee: Referee) -> None:
    if marked(flight, _FAULTY) and bombs.can_release(flight) and not _they_fall(flight, referee):
        leave_formation(flight, referee, _FAULTY)
    else:
        usual(flight, referee)


@RULE.at("zone")
def _try_again(flight: Flight, referee: Referee) -> None:
    if marked(flight, _FAULTY) and not flight.outbound and flight.alone and bombs.can_release(flight):
        bombs.jettison(flight, referee, _FAULTY)


@RULE.instead_of(landing.may_jump_first)
def _but_the_pilot(usual: Step[[], list[str]], flight: Flight) -> list[str]:
    must_stay = flight.zone == 1 and flight.bombs == "aboard" and marked(flight, _FAULTY)
    return [role for role in usual(flight) if not (must_stay and role == flight.at_controls)]
