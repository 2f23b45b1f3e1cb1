"""A question with a few answers, each on a card with what follows from it."""

from collections.abc import Callable

from bomber_campaign.english import capital, counted, listed, signed
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.mission import advice, prospects
from bomber_campaign.gui.mission.decisions.decision import (
    AnswerCard,
    BarButton,
    BarContent,
    Decision,
    MissionContext,
)
from bomber_campaign.gui.mission.prospects import prose
from bomber_campaign.referee.questions import Question
from bomber_campaign.rules.flight.altitude import cold_men
from bomber_campaign.rules.forecast import chance_of

WordedQuestion = tuple[str, list[AnswerCard]]
"""The question in words, and its answers."""


class Choose(Decision):
    def __init__(self, context: MissionContext, question: Question) -> None:
        super().__init__(context)
        self.headline, self.options = _QUESTIONS.get(question.name, _of_a_house_rule)(context, question)
        answers = [option.answer for option in self.options]
        suggestion = advice.suggestion(context.controller.session)
        self.suggested = self.chosen = answers.index(suggestion.answer) if suggestion else 0

    def ask(self) -> BarContent:
        option = self.options[self.chosen]
        confirm = BarButton(
            Action("confirm", option.label), lambda: self.context.controller.answer(option.answer)
        )
        return BarContent(
            self.headline, "Choose a card by click, number or arrow key.", confirm, hint="choice"
        )


def _of_a_house_rule(context: MissionContext, question: Question) -> WordedQuestion:
    """As questions.csv words it. An option's module may offer names to choose among, beside a no."""
    row = context.flight.theatre.house.questions[question.name]
    worded = {True: (row.yes, row.yes_means), False: (row.no, row.no_means)}
    return row.headline, [
        AnswerCard(each, *worded.get(each, (capital(str(each)), row.yes_means)))
        for each in sorted(question.choices, key=lambda each: each is False)
    ]


def _jettison(context: MissionContext, question: Question) -> WordedQuestion:
    flight = context.flight
    return f"An engine is {'stopped' if flight.engines.stopped else 'failing'}. Jettison the bombs?", [
        AnswerCard(True, "Jettison", prospects.jettisoning(flight)),
        AnswerCard(False, "Keep the bombs", prospects.keeping_bombs(flight)),
    ]


def _lighten(context: MissionContext, question: Question) -> WordedQuestion:
    flight = context.flight
    light, laden = flight.figures.zones_when_lightened, flight.figures.zones_on_one_engine
    return f"One engine is left, and base is {counted(flight.zone - 1, 'zone')} away.", [
        AnswerCard(
            True, "Lighten her", f"She reaches {counted(light, 'more zone')}, with no guns or extinguishers."
        ),
        AnswerCard(False, "Keep the guns", f"She reaches {counted(laden, 'more zone')}, and can fight."),
    ]


def _descend(context: MissionContext, question: Question) -> WordedQuestion:
    flight = context.flight
    cold = [context.surname(man.role) for man in cold_men(flight) if not man.frostbitten]
    risk = chance_of(flight, "BL-5", "frostbite")
    frost = f"{listed(cold)} {'each risk' if len(cold) > 1 else 'risks'} frostbite: {risk:.0%} a zone."
    high = AnswerCard(
        False, "Climb" if flight.low else "Stay high", frost if cold else "No light flak reaches us."
    )
    if question.subject == "mountains":
        low = "We turn back, and it counts." if flight.outbound else "She must come down in this zone."
        return "The mountains are ahead, and we are too low.", [high, AnswerCard(True, "Stay low", low)]
    low = prose(
        "No frostbite, but light flak over land.",
        "We leave the formation for good." * (flight.formation == "in"),
    )
    headline = "Men are without heat. High or low?" if cold_men(flight) else "We are free to climb again."
    return headline, [high, AnswerCard(True, "Stay low" if flight.low else "Go down", low)]


def _repair(context: MissionContext, question: Question) -> WordedQuestion:
    flight = context.flight
    man = flight.seats[flight.aircraft.guns[question.subject].station]
    cleared, broken = (chance_of(flight, "M-5.repair", r, man) for r in ("cleared", "broken"))
    return f"The {flight.aircraft.guns[question.subject].name.lower()} is jammed.", [
        AnswerCard(
            True, "Try to clear it", f"{cleared:.0%} that it fires again, {broken:.0%} that it breaks."
        ),
        AnswerCard(False, "Leave it", "It stays jammed. He can try in the next zone."),
    ]


def _alps(context: MissionContext, question: Question) -> WordedQuestion:
    crash = chance_of(context.flight, "A.passage", "crash")
    return f"Cloud hides {context.flight.target.mountains_near(context.flight.zone)}. Go on?", [
        AnswerCard(
            True, "Go on", f"{crash:.0%} to hit a mountain, killing everyone, and the same coming back."
        ),
        AnswerCard(False, "Turn back", "It counts toward the tour, and we keep the formation."),
    ]


def _man(context: MissionContext, role: str) -> AnswerCard:
    flight, man = context.flight, context.flight.crew[role]
    armed = any(gun.station == man.station for gun in flight.aircraft.guns.values())
    leaves = "His gun falls silent." if armed else "He has no gun to leave."
    return AnswerCard(role, context.surname(role), prose(f"{context.tour.crew[role].job}.", leaves))


def _take_controls(context: MissionContext, question: Question) -> WordedQuestion:
    landing = signed(context.flight.figures.no_pilot)
    return f"Who takes the controls? The landing gets {landing}.", [
        _man(context, r) for r in question.choices
    ]


def _fight_fire(context: MissionContext, question: Question) -> WordedQuestion:
    return "Who fights the fire? He fires nothing more in this wave.", [
        _man(context, role) for role in question.choices
    ]


def _forced_down(context: MissionContext, question: Question) -> WordedQuestion:
    ways = [AnswerCard(way, *prospects.way_down(context.flight, way)) for way in question.choices]
    return "She can go no further. How do we come down?", ways


def _terrain(context: MissionContext, question: Question) -> WordedQuestion:
    landing = question.subject == "land"
    return f"Where do we {'land' if landing else 'bail out'}?", [
        AnswerCard(each.terrain, f"Over {each.terrain}", prospects.fate_on(context.flight, each, landing))
        for each in context.flight.here.terrains
        if each.terrain in question.choices
    ]


def _volunteer(context: MissionContext, question: Question) -> WordedQuestion:
    longer = context.flight.theatre.campaign.second_tour_length
    return "The tour is done. Does the crew volunteer for another?", [
        AnswerCard(False, "Stand down", "Those who have flown their tour go home."),
        AnswerCard(True, "Volunteer", f"The tour goes on, and nobody goes home until he has flown {longer}."),
    ]


_QUESTIONS: dict[str, Callable[[MissionContext, Question], WordedQuestion]] = {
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
