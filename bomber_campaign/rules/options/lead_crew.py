"""A crew that has led against a target before bombs it better."""

from collections import Counter

from bomber_campaign.charts.schema.table_rows import BOMBARDIER, NAVIGATOR
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.questions import Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.flight import bombs, given
from bomber_campaign.rules.moments.marks import marked
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Flight, Given, Man

RULE = OptionalRule(__name__)

SPECIALITY = "speciality"
NAMES_SPECIALITY = declare("names_speciality", "flight", "plain", told=True)


def leads_the_group(flight: Flight) -> bool:
    return (flight.place, flight.squadron) == ("lead", "middle")


def _types(flight: Flight) -> list[str]:
    """The commonest first."""
    return [name for name, _ in Counter(each.type for each in flight.theatre.targets.values()).most_common()]


def commonest_type(flight: Flight) -> str:
    return _types(flight)[0]


@RULE.at("orders")
def _name_a_type(flight: Flight, referee: Referee) -> None:
    if (flight.number == 1 or flight.fresh_from_paper) and not flight.speciality:
        flight.speciality = referee.ask(Question(SPECIALITY, (False, *_types(flight)))) or ""
        if flight.speciality:
            referee.tell(NAMES_SPECIALITY, type=flight.speciality)


@RULE.at("target")
def _take_the_lead(flight: Flight, referee: Referee) -> None:
    if marked(flight, "asked_to_lead"):
        flight.given.setdefault(given.PLACE, Given("lead", given.BY_RULE))
        flight.given.setdefault(given.SQUADRON, Given("middle", given.BY_RULE))


@RULE.instead_of(bombs.run_modifiers)
def _with_their_record(usual: Step[[], list[Modifier]], flight: Flight) -> list[Modifier]:
    roles = (*flight.aircraft.holders(BOMBARDIER), *flight.aircraft.holders(NAVIGATOR))
    earned = roles and all(_knows_it(flight, flight.crew[role]) for role in roles)
    return usual(flight) + [Modifier(flight.figures.lead_crew, "lead crew", "lead_crew")] * bool(earned)


def _knows_it(flight: Flight, man: Man) -> bool:
    target = flight.target
    leads = sum(name == target.name or kind == target.type == flight.speciality for name, kind in man.led)
    return man.fit and leads >= flight.figures.leads_for_a_bonus
