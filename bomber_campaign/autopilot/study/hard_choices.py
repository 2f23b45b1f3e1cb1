"""The hard choices, and the options at each whose odds are worth knowing."""

from collections.abc import Callable
from functools import partial
from math import hypot

from msgspec import Struct, field
from msgspec.structs import replace

from bomber_campaign.autopilot.best import prices
from bomber_campaign.autopilot.best.answers import Best, answers_to
from bomber_campaign.autopilot.best.captain import may_not_get_home
from bomber_campaign.autopilot.best.coming_down import Site, lands_safely
from bomber_campaign.autopilot.measure import Measure
from bomber_campaign.autopilot.onward import HARD_OFFERS, Alternative, Situation, fly_onward, situation_of
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.english import capital, counted
from bomber_campaign.referee.questions import Answer, Offer, Pick, Prompt, Question
from bomber_campaign.referee.session import Session
from bomber_campaign.rules.flight.abort import cause_to_abort
from bomber_campaign.rules.forecast import cannot_jump
from bomber_campaign.rules.mission import Mission
from bomber_campaign.rules.options.lead_crew import SPECIALITY
from bomber_campaign.rules.state import Flight

_WAYS_DOWN = {"land": "Land", "ditch": "Ditch", "bail_out": "Bail out"}
_YES_AND_NO = {
    "jettison": ("Jettison", "Keep the bombs"),
    "descend": ("Fly low", "Fly high"),
    "alps": ("Cross the Alps", "Turn back"),
    "lighten": ("Throw it all out", "Keep the guns"),
}


def options_at(flight: Flight, prompt: Prompt | None) -> list[Alternative]:
    """None, unless this is the briefing, a turn's end or a hard choice."""
    if isinstance(prompt, Offer):
        return [Alternative("Take off")] if prompt.moment == "take_off" else _on_offer(flight, prompt)
    return _answers_to(flight, prompt) if isinstance(prompt, Question) else []


def _on_offer(flight: Flight, offer: Offer) -> list[Alternative]:
    options: list[Alternative] = []
    for question in offer.questions:
        if question.name == "drop_bombs":
            options.append(Alternative("Jettison and go on", "drop_bombs", True))
        elif question.name == "abort":
            options.append(
                Alternative("Turn back", "abort", True, "" if cause_to_abort(flight) else "would not count")
            )
        elif question.name == "come_down" and may_not_get_home(flight):
            options += _ways_down(flight, question)
    going_on = Alternative("Press on" if flight.outbound else "Fly on")
    return [going_on, *options] if options or offer.moment == "turns_end" else []


def _answers_to(flight: Flight, question: Question) -> list[Alternative]:
    name = question.name
    if name == SPECIALITY:
        return []  # It bears only on later missions.
    if name in _YES_AND_NO:
        return [
            Alternative(label, name, yes) for label, yes in zip(_YES_AND_NO[name], (True, False), strict=True)
        ]
    if (row := flight.theatre.house.questions.get(name)) and not isinstance(question, Pick):
        labels = {True: row.yes, False: row.no}
        return [
            Alternative(labels.get(each, capital(str(each))), name, each) for each in answers_to(question)
        ]
    if name == "forced_down":
        return _ways_down(flight, question)
    if name == "terrain":
        return [Alternative(capital(each), name, each) for each in question.choices]
    return _ways_to_jump(flight, question) if name == "jump" and not lands_safely(flight) else []


def _ways_down(flight: Flight, question: Question) -> list[Alternative]:
    return [
        Alternative(_WAYS_DOWN[way], question.name, way, _left_to_die(flight) if way == "bail_out" else "")
        for way in question.choices
        if way
    ]


def _left_to_die(flight: Flight) -> str:
    stuck = counted(cannot_jump(flight), "man", "men")
    return f"leaves {stuck} to die" if Site.under(flight).must_be_flown_down else ""


def _ways_to_jump(flight: Flight, question: Question) -> list[Alternative]:
    everyone = list(question.choices)
    parties = {
        "All stay aboard": [],
        "All jump": everyone,
        "All but pilot jump": [role for role in everyone if role != flight.at_controls],
        "Some jump": Best().answer(flight, question),
    }
    options: list[Alternative] = []
    for label, party in parties.items():
        if all(party != option.answer for option in options):
            note = _left_to_die(flight) if flight.at_controls in party else ""
            options.append(Alternative(label, "jump", party, note))
    return options


def suggested_at(flight: Flight, prompt: Prompt | None, options: list[Alternative], best: Best) -> int:
    """The place of the option that the best policy suggests."""
    wanted: tuple[str, Answer] = ("", None)
    if isinstance(prompt, Question) and options:
        wanted = prompt.name, best.answer(flight, prompt)
    elif isinstance(prompt, Offer):
        hard = [question for question in prompt.questions if question.name in HARD_OFFERS]
        if choice := best.suggest(flight, replace(prompt, questions=hard)):
            wanted = choice.name, choice.answer
    return next((place for place, each in enumerate(options) if (each.name, each.answer) == wanted), 0)


SHARP = 0.02
"""The margin at which an option needs no more flights."""

_FLIGHTS_A_BATCH = 64
_LEAST_AN_OPTION = 12
"""The first batches are this small, so that there is soon something to show."""


class FlownOdds(Struct):
    crew: int
    home: Measure = field(default_factory=Measure)
    """The aircraft gets back to its base, whether or not it will fly again."""
    men: Measure = field(default_factory=Measure)
    """Those who are back, and fit to fly again."""
    hit: Measure = field(default_factory=Measure)
    alive: Measure = field(default_factory=Measure)
    """Prisoners and invalids too."""
    cost: Measure = field(default_factory=Measure)
    """By the best policy's own measure, in tenths of a man."""

    @property
    def margin(self) -> float:
        """The widest of the three, that for men as a share of the crew."""
        return max(self.home.margin, self.hit.margin, self.men.margin / self.crew)

    def note(self, flight: Flight) -> None:
        self.home.note(flight.aircraft_fate != "lost")
        self.men.note(sum(man.fate in prices.BACK for man in flight.crew.values()))
        self.hit.note(flight.on_target)
        self.alive.note(sum(man.fate in prices.ALIVE for man in flight.crew.values()))
        self.cost.note(prices.in_tenths(flight))

    def absorb(self, other: "FlownOdds") -> None:
        for name in ("home", "men", "hit", "alive", "cost"):
            getattr(self, name).absorb(getattr(other, name))


class ChoiceStudy:
    """A Study of the prompt that a session waits at. It has no `options` unless that is a hard choice."""

    def __init__(self, session: Session[Flight], mods: tuple[Mod, ...] = ()) -> None:
        flight = session.state
        self.options = options_at(flight, session.prompt)
        self.suggested = suggested_at(
            flight, session.prompt, self.options, Best(partial(situation_of, session))
        )
        self.odds = [FlownOdds(len(flight.crew)) for _ in self.options]
        self.situation = situation_of(session)
        self._fly = partial(_fly_options, flight.theatre.id, mods, self.situation)
        self._sent = 0

    @property
    def sharp(self) -> bool:
        return all(odds.margin <= SHARP for odds in self.odds)

    def grounds(self) -> str:
        """The figure that the suggestion goes by, where another option looks better."""
        pairs = list(zip(self.options, self.odds, strict=True))
        if len(pairs) < 2 or not all(odds.cost.count for odds in self.odds):
            return ""
        ours = pairs.pop(self.suggested)[1]
        for option, odds in sorted(pairs, key=lambda pair: pair[1].cost.mean):
            if not option.note and ours.cost.mean - odds.cost.mean > ours.cost.margin + odds.cost.margin:
                return f"These flights favour “{option.label}”"
        rivals = [
            (option, odds)
            for option, odds in pairs
            if round(odds.men.mean, 1) > round(ours.men.mean, 1)
            or round(odds.home.mean, 2) > round(ours.home.mean, 2)
        ]
        if not rivals:
            return "None brings more men back"
        option, rival = max(rivals, key=lambda pair: pair[1].men.mean)
        otherwise = f"“{option.label}” {option.note}" if option.note else "Too close to call"
        return _lead_over(ours, rival) or otherwise

    def next_batch(self) -> Callable[[], dict[int, FlownOdds]] | None:
        blunt = {
            place: option for place, option in enumerate(self.options) if self.odds[place].margin > SHARP
        }
        if not blunt:
            return None
        first = self._sent
        self._sent += max(min(_FLIGHTS_A_BATCH // len(blunt), first), _LEAST_AN_OPTION)
        return partial(self._fly, blunt, range(first, self._sent))

    def absorb(self, batch: dict[int, FlownOdds]) -> None:
        for place, odds in batch.items():
            self.odds[place].absorb(odds)


def _lead_over(ours: FlownOdds, rival: FlownOdds) -> str:
    """Of the figures on which we lead, the one that is worth most."""
    figures = (
        ("target hit", ours.hit, rival.hit, prices.VICTORY, ".0%"),
        ("men back", ours.men, rival.men, 1, ".1f"),
        ("men alive", ours.alive, rival.alive, prices.DEATH - 1, ".1f"),
        ("getting home", ours.home, rival.home, prices.AIRCRAFT, ".0%"),
    )
    leads = [
        ((one.mean - other.mean) * price, f"Going by {name}: {one.mean:{form}} against {other.mean:{form}}")
        for name, one, other, price, form in figures
        if one.mean - other.mean > hypot(one.error, other.error)
        and format(one.mean, form) != format(other.mean, form)
    ]
    return max(leads)[1] if leads else ""


def _fly_options(
    theatre_id: str,
    mods: tuple[Mod, ...],
    situation: Situation,
    options: dict[int, Alternative],
    serials: range,
) -> dict[int, FlownOdds]:
    """Every option starts from the same seeds, which owe nothing to the tour's."""
    game = Mission(load_theatre(theatre_id, mods))
    crew = len(game.decode(situation.checkpoint).crew)
    found = {place: FlownOdds(crew) for place in options}
    for place, option in options.items():
        for serial in serials:
            found[place].note(fly_onward(game, situation, option, Best().answer, serial))
    return found
