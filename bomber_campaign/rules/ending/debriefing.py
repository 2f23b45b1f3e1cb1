"""Recovery, fates and the mission's result (rule 10)."""

from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.questions import Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.crew import in_rolling_order
from bomber_campaign.rules.ending.survivors import settle_fate
from bomber_campaign.rules.flight.offers import offer_last_chance
from bomber_campaign.rules.moments.happenings import reach
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Flight, Man


def debrief(flight: Flight, referee: Referee) -> None:
    referee.tell(events.DEBRIEFING)
    reach(flight, referee, "debriefing")
    back = [man for man in in_rolling_order(flight) if man.fate is None]
    for man in back:
        if not man.fit:
            recover_from_wounds(flight, referee, man)
    for man in back:
        if man.frostbitten and man.fate is None:
            _recover_from_frostbite(referee, man)
    if any(man.fate for man in back):
        offer_last_chance(flight, referee)
    _ask_for_volunteers(flight, referee)
    for man in back:
        if man.fate is None and flight.counts and man.missions + 1 >= flight.tour_length:
            settle_fate(referee, man, "tour_complete", events.TOUR_COMPLETE)
        man.fate = man.fate or "fit"
    intact = flight.aircraft_fate == "serviceable"
    flight.result = "defeat" if not intact else "victory" if flight.on_target else "draw"
    flight.phase = "over"
    referee.tell(events.RESULTS[flight.result] if flight.counts else events.RESULT_UNCOUNTED)


@step
def recover_from_wounds(flight: Flight, referee: Referee, man: Man) -> None:
    frost = (
        [Modifier(flight.figures.frostbitten_recovery, "frostbite", "frostbite")] if man.frostbitten else []
    )
    match referee.roll("BL-4.recovery", frost, who=man.role).word:
        case "invalided":
            settle_fate(referee, man, "invalided", events.INVALIDED)
        case "died_of_wounds":
            settle_fate(referee, man, "died_of_wounds", events.DIED_OF_WOUNDS)
        case _:
            referee.tell(events.RECOVERS, man=man.role)


def _recover_from_frostbite(referee: Referee, man: Man) -> None:
    if referee.roll("BL-5.recovery", who=man.role).word == "invalided":
        settle_fate(referee, man, "invalided", events.INVALIDED_BY_FROSTBITE)
    else:
        referee.tell(events.RECOVERS_FROM_FROSTBITE, man=man.role)


def _ask_for_volunteers(flight: Flight, referee: Referee) -> None:
    """It is asked before fates are settled, since a man goes home at the tour's length."""
    longer = flight.theatre.campaign.second_tour_length
    if flight.counts and flight.number == flight.tour_length < longer and referee.ask(Question("volunteer")):
        flight.tour_length = longer
        referee.tell(events.VOLUNTEERS, count=longer)
