"""A question with a few answers, each on a card with what follows from it."""

from collections.abc import Callable

from bomber_campaign.charts.odds import chance
from bomber_campaign.english import counted, listed, signed
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.mission import advice, prospects
from bomber_campaign.gui.mission.captions import prose
from bomber_campaign.gui.mission.decisions.decision import Ask, Button, Decision, Desk, Option
from bomber_campaign.referee.questions import Question
from bomber_campaign.rules.flight.altitude import cold_men

Put = tuple[str, list[Option]]
"""The question in words, and its answers."""


class Choose(Decision):
    def __init__(self, desk: Desk, question: Question) -> None:
        super().__init__(desk)
        self.headline, self.options = _QUESTIONS[question.name](desk, question)
        answers = [option.answer for option in self.options]
        self.suggested = self.chosen = answers.index(advice.answer_to(desk.flight, question))

    def ask(self) -> Ask:
        option = self.options[self.chosen]
        confirm = Button(Action("confirm", option.label), lambda: self.desk.controller.answer(option.answer))
        return Ask(self.headline, "Choose a card by click, number or arrow key.", confirm, hint="choice")


def _jettison(desk: Desk, question: Question) -> Put:
    flight = desk.flight
    return "An engine is stopped. Jettison the bombs?", [
        Option(True, "Jettison", prospects.jettisoning(flight)),
        Option(False, "Keep the bombs", prospects.keeping_bombs(flight)),
    ]


def _lighten(desk: Desk, question: Question) -> Put:
    flight = desk.flight
    light, laden = flight.figures.zones_when_lightened, flight.figures.zones_on_one_engine
    return f"One engine is left, and base is {counted(flight.zone - 1, 'zone')} away.", [
        Option(
            True, "Lighten her", f"She reaches {counted(light, 'more zone')}, with no guns or extinguishers."
        ),
        Option(False, "Keep the guns", f"She reaches {counted(laden, 'more zone')}, and can fight."),
    ]


def _descend(desk: Desk, question: Question) -> Put:
    flight = desk.flight
    cold = [desk.surname(man.role) for man in cold_men(flight) if not man.frostbitten]
    risk = chance(flight.theatre, "BL-5", "frostbite")
    frost = f"{listed(cold)} {'each risk' if len(cold) > 1 else 'risks'} frostbite: {risk:.0%} a zone."
    high = Option(
        False, "Climb" if flight.low else "Stay high", frost if cold else "No light flak reaches us."
    )
    if question.subject == "mountains":
        low = "We turn back, and it counts." if flight.outbound else "She must come down in this zone."
        return "The mountains are ahead, and we are too low.", [high, Option(True, "Stay low", low)]
    low = prose(
        "No frostbite, but light flak over land.",
        "We leave the formation for good." * (flight.formation == "in"),
    )
    headline = "Men are without heat. High or low?" if cold_men(flight) else "We are free to climb again."
    return headline, [high, Option(True, "Stay low" if flight.low else "Go down", low)]


def _repair(desk: Desk, question: Question) -> Put:
    flight = desk.flight
    cleared, broken = (chance(flight.theatre, "M-5.repair", r) for r in ("cleared", "broken"))
    return f"The {flight.aircraft.guns[question.subject].name.lower()} is jammed.", [
        Option(True, "Try to clear it", f"{cleared:.0%} that it fires again, {broken:.0%} that it breaks."),
        Option(False, "Leave it", "It stays jammed. He can try in the next zone."),
    ]


def _alps(desk: Desk, question: Question) -> Put:
    crash = chance(desk.flight.theatre, "A.passage", "crash")
    return "Cloud hides the Alps. Go on?", [
        Option(True, "Go on", f"{crash:.0%} to hit a mountain, killing everyone, and the same coming back."),
        Option(False, "Turn back", "It counts toward the tour, and we keep the formation."),
    ]


def _man(desk: Desk, role: str) -> Option:
    flight, man = desk.flight, desk.flight.crew[role]
    armed = any(gun.station == man.station for gun in flight.aircraft.guns.values())
    leaves = "His gun falls silent." if armed else "He has no gun to leave."
    return Option(role, desk.surname(role), prose(f"{desk.tour.crew[role].job}.", leaves))


def _take_controls(desk: Desk, question: Question) -> Put:
    landing = signed(desk.flight.figures.no_pilot)
    return f"Who takes the controls? The landing gets {landing}.", [_man(desk, r) for r in question.choices]


def _fight_fire(desk: Desk, question: Question) -> Put:
    return "Who fights the fire? He fires nothing more in this wave.", [
        _man(desk, role) for role in question.choices
    ]


def _forced_down(desk: Desk, question: Question) -> Put:
    ways = [Option(way, *prospects.way_down(desk.flight, way)) for way in question.choices]
    return "She can go no further. How do we come down?", ways


def _terrain(desk: Desk, question: Question) -> Put:
    landing = question.subject == "land"
    return f"Where do we {'land' if landing else 'bail out'}?", [
        Option(each.terrain, f"Over {each.terrain}", prospects.fate_on(desk.flight, each, landing))
        for each in desk.flight.here.terrains
        if each.terrain in question.choices
    ]


def _volunteer(desk: Desk, question: Question) -> Put:
    longer = desk.flight.theatre.campaign.second_tour_length
    return "The tour is done. Does the crew volunteer for another?", [
        Option(False, "Stand down", "Those who have flown their tour go home."),
        Option(True, "Volunteer", f"The tour goes on, and nobody goes home until he has flown {longer}."),
    ]


_QUESTIONS: dict[str, Callable[[Desk, Question], Put]] = {
    "jettison": _jettison,
    "lighten": _lighten,
    "descend": _descend,
    "repair": _repair,
    "alps": _alps,
    "take_controls": _take_controls,
    "fight_fire": _fight_fire,
    "forced_down": _forced_down,
    "terrain": _terrain,
    "volunteer": _volunteer,
}
