"""The odds of each option at a hard choice, from flights onward flown by the best policy."""

from collections.abc import Callable
from functools import partial
from zlib import crc32

from msgspec import Struct, field

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.study.hard_choices import Option, options_at
from bomber_campaign.autopilot.study.measure import Measure
from bomber_campaign.autopilot.study.onward import Situation, fly_onward, situation_of
from bomber_campaign.autopilot.study.workers import kept_theatre
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.mods import Mod
from bomber_campaign.referee.session import Session
from bomber_campaign.rules.mission import Mission
from bomber_campaign.rules.state import Flight

SHARP = 0.02
"""The margin at which an option needs no more flights."""

_FLIGHTS_A_BATCH = 64
_LEAST_AN_OPTION = 12
"""The first batches are this small, so that there is soon something to show."""


class Odds(Struct):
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

    def absorb(self, other: "Odds") -> None:
        self.home.absorb(other.home)
        self.men.absorb(other.men)
        self.hit.absorb(other.hit)


class Forecast:
    """A Study of the prompt that a session waits at. It has no `options` unless that is a hard choice."""

    def __init__(self, session: Session[Flight], mods: tuple[Mod, ...] = ()) -> None:
        flight = session.state
        self.options = options_at(flight, session.prompt)
        self.odds = [Odds(len(flight.crew)) for _ in self.options]
        self.situation = situation_of(session)
        self._fly = partial(_fly_options, flight.theatre.id, mods, self.situation)
        self._sent = 0

    @property
    def sharp(self) -> bool:
        return all(odds.margin <= SHARP for odds in self.odds)

    def next_batch(self) -> Callable[[], dict[int, Odds]] | None:
        blunt = {
            place: option for place, option in enumerate(self.options) if self.odds[place].margin > SHARP
        }
        if not blunt:
            return None
        first = self._sent
        self._sent += max(min(_FLIGHTS_A_BATCH // len(blunt), first), _LEAST_AN_OPTION)
        return partial(self._fly, blunt, range(first, self._sent))

    def absorb(self, batch: dict[int, Odds]) -> None:
        for place, odds in batch.items():
            self.odds[place].absorb(odds)


def _fly_options(
    theatre_id: str, mods: tuple[Mod, ...], situation: Situation, options: dict[int, Option], serials: range
) -> dict[int, Odds]:
    """Every option starts from the same seeds, which owe nothing to the tour's."""
    game, policy, seed = Mission(kept_theatre(theatre_id, mods)), Best(), crc32(situation.checkpoint)
    crew = len(game.decode(situation.checkpoint).crew)
    found = {place: Odds(crew) for place in options}
    for place, option in options.items():
        for serial in serials:
            found[place].note(fly_onward(game, situation, option, policy, Chance(f"odds/{seed}/{serial}")))
    return found
