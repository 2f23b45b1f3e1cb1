"""The hard choices, and the options at each whose odds are worth knowing."""

from collections.abc import Callable
from functools import partial
from zlib import crc32

from msgspec import Struct, field

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.best.captain import may_not_get_home
from bomber_campaign.autopilot.best.coming_down import lands_safely
from bomber_campaign.autopilot.onward import Alternative, Situation, fly_onward, situation_of
from bomber_campaign.autopilot.study.measure import Measure
from bomber_campaign.autopilot.study.workers import kept_theatre
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.mods import Mod
from bomber_campaign.referee.questions import Offer, Prompt, Question
from bomber_campaign.referee.session import Session
from bomber_campaign.rules.flight.abort import cause_to_abort
from bomber_campaign.rules.mission import Mission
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
            options.append(Alternative("Jettison", "drop_bombs", True))
        elif question.name == "abort":
            options.append(
                Alternative("Turn back", "abort", True, "" if cause_to_abort(flight) else "would not count")
            )
        elif question.name == "come_down" and may_not_get_home(flight):
            options += [Alternative(_WAYS_DOWN[way], "come_down", way) for way in question.choices if way]
    going_on = Alternative("Press on" if flight.outbound else "Fly on")
    return [going_on, *options] if options or offer.moment == "turns_end" else []


def _answers_to(flight: Flight, question: Question) -> list[Alternative]:
    name = question.name
    if name in _YES_AND_NO:
        return [
            Alternative(label, name, yes) for label, yes in zip(_YES_AND_NO[name], (True, False), strict=True)
        ]
    if name in ("forced_down", "terrain"):
        return [
            Alternative(_WAYS_DOWN.get(way) or way[0].upper() + way[1:], name, way)
            for way in question.choices
        ]
    return _ways_to_jump(flight, question) if name == "jump" and not lands_safely(flight) else []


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
            options.append(Alternative(label, "jump", party))
    return options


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

    @property
    def margin(self) -> float:
        """The widest of the three, that for men as a share of the crew."""
        return max(self.home.margin, self.hit.margin, self.men.margin / self.crew)

    def note(self, flight: Flight) -> None:
        self.home.note(flight.aircraft_fate != "lost")
        self.men.note(sum(man.fate in ("fit", "tour_complete") for man in flight.crew.values()))
        self.hit.note(flight.on_target)

    def absorb(self, other: "FlownOdds") -> None:
        self.home.absorb(other.home)
        self.men.absorb(other.men)
        self.hit.absorb(other.hit)


class ChoiceStudy:
    """A Study of the prompt that a session waits at. It has no `options` unless that is a hard choice."""

    def __init__(self, session: Session[Flight], mods: tuple[Mod, ...] = ()) -> None:
        flight = session.state
        self.options = options_at(flight, session.prompt)
        self.odds = [FlownOdds(len(flight.crew)) for _ in self.options]
        self.situation = situation_of(session)
        self._fly = partial(_fly_options, flight.theatre.id, mods, self.situation)
        self._sent = 0

    @property
    def sharp(self) -> bool:
        return all(odds.margin <= SHARP for odds in self.odds)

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


def _fly_options(
    theatre_id: str,
    mods: tuple[Mod, ...],
    situation: Situation,
    options: dict[int, Alternative],
    serials: range,
) -> dict[int, FlownOdds]:
    """Every option starts from the same seeds, which owe nothing to the tour's."""
    game, policy, seed = Mission(kept_theatre(theatre_id, mods)), Best(), crc32(situation.checkpoint)
    crew = len(game.decode(situation.checkpoint).crew)
    found = {place: FlownOdds(crew) for place in options}
    for place, option in options.items():
        for serial in serials:
            found[place].note(fly_onward(game, situation, option, policy, Chance(f"odds/{seed}/{serial}")))
    return found
