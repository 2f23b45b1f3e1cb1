"""Fly many independent missions, each with a new crew, and add up how they went."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Protocol, TypeVar

from msgspec import Struct, field

from bomber_campaign.autopilot.measure import Measure
from bomber_campaign.autopilot.policy import POLICIES, fly_quickly
from bomber_campaign.autopilot.study.workers import collecting_seldom, share_out
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.rules.flight.briefing import find_target, new_flight, tour_length
from bomber_campaign.rules.state import Flight

MEASURES = ("victory", "draw", "defeat", "kills", "crew_lost", "aircraft_lost", "uncounted")
CAME_HOME = "came_home"
"""The cause under which men are counted if their aircraft was fit to fly again."""

_BATCH = 200


class Trial(Struct, frozen=True, kw_only=True):
    """What to fly. Without a `mission`, the missions' numbers cycle through the tour."""

    theatre: str
    aircraft: str = ""
    mods: tuple[Mod, ...] = ()
    options: tuple[str, ...] = ()
    policy: str = "plain"
    seed: int = 0
    mission: int | None = None
    target: str = ""

    def tables(self) -> Theatre:
        return load_theatre(self.theatre, self.mods).flying(self.aircraft).under(self.options)


class Losses(Struct):
    """Counts by target or by cause. Aircraft include those beyond repair."""

    missions: Counter[str] = field(default_factory=Counter)
    aircraft: Counter[str] = field(default_factory=Counter)
    men: Counter[str] = field(default_factory=Counter)

    def note(self, name: str, aircraft: int, men: int) -> None:
        self.missions[name] += 1
        self.aircraft[name] += aircraft
        self.men[name] += men

    def absorb(self, other: "Losses") -> None:
        self.missions.update(other.missions)
        self.aircraft.update(other.aircraft)
        self.men.update(other.men)


class Tally(Struct):
    measures: dict[str, Measure] = field(default_factory=lambda: {name: Measure() for name in MEASURES})
    by_target: Losses = field(default_factory=Losses)
    by_cause: Losses = field(default_factory=Losses)

    @property
    def missions(self) -> int:
        return self.measures["victory"].count

    def chance_of_finishing(self, men: int, length: int) -> float:
        """Missions that do not count have to be come through as well."""
        missions = length / max(0.1, 1 - self.measures["uncounted"].mean)
        return float((1 - self.measures["crew_lost"].mean / men) ** missions)

    def note(self, flight: Flight) -> None:
        measures, defeat = self.measures, flight.result == "defeat"
        men = sum(man.fate not in ("fit", "tour_complete") for man in flight.crew.values())
        measures["victory"].note(flight.result == "victory")
        measures["draw"].note(flight.result == "draw")
        measures["defeat"].note(defeat)
        measures["kills"].note(sum(man.kills for man in flight.crew.values()))
        measures["crew_lost"].note(men)
        measures["aircraft_lost"].note(flight.aircraft_fate == "lost")
        measures["uncounted"].note(not flight.counts)
        self.by_target.note(flight.target.name, defeat, men)
        self.by_cause.note(flight.loss_cause if defeat else CAME_HOME, defeat, men)

    def absorb(self, other: "Tally") -> None:
        for name, measure in self.measures.items():
            measure.absorb(other.measures[name])
        self.by_target.absorb(other.by_target)
        self.by_cause.absorb(other.by_cause)


@collecting_seldom()
def fly_batch(trial: Trial, serials: range) -> Tally:
    """Each mission's dice are seeded by its serial number, so it matters not who flies it, or when."""
    theatre, policy, tally = trial.tables(), POLICIES[trial.policy](), Tally()
    target = find_target(theatre, trial.target) if trial.target else None
    length = tour_length(theatre, trial.options)
    for serial in serials:
        number = trial.mission or serial % length + 1
        flight = new_flight(theatre, number, options=trial.options, target=target)
        tally.note(fly_quickly(flight, policy, Chance(f"{trial.seed}/simulation/{serial}")))
    return tally


def batches(trial: Trial, missions: int, size: int = _BATCH) -> Iterator[Callable[[], Tally]]:
    for start in range(0, missions, size):
        yield partial(fly_batch, trial, range(start, min(start + size, missions)))


def simulate(trial: Trial, missions: int, jobs: int = 1, flown: Callable[[int], None] | None = None) -> Tally:
    """`flown` hears how many more missions are done, as each batch comes in."""
    total = Tally()
    for tally in share_out(batches(trial, missions), max(1, min(jobs, missions // _BATCH))):
        total.absorb(tally)
        if flown:
            flown(tally.missions)
    return total


R = TypeVar("R")

_MISSIONS_A_BATCH = 50


class Study(Protocol[R]):
    def next_batch(self) -> Callable[[], R] | None:
        """Something for a worker to call, or None if the batches absorbed so far call for no more."""

    def absorb(self, batch: R) -> None: ...


class Survey:
    """A Study of some trials, flown side by side so that their tallies grow together."""

    def __init__(self, trials: Sequence[Trial], missions: int) -> None:
        self.tallies = [Tally() for _ in trials]
        self.wanted = missions * len(trials)
        self._batches = (
            partial(_fly_numbered, place, trial, range(start, min(start + _MISSIONS_A_BATCH, missions)))
            for start in range(0, missions, _MISSIONS_A_BATCH)
            for place, trial in enumerate(trials)
        )

    @property
    def flown(self) -> int:
        return sum(tally.missions for tally in self.tallies)

    def next_batch(self) -> Callable[[], tuple[int, Tally]] | None:
        return next(self._batches, None)

    def absorb(self, batch: tuple[int, Tally]) -> None:
        self.tallies[batch[0]].absorb(batch[1])


def _fly_numbered(place: int, trial: Trial, serials: range) -> tuple[int, Tally]:
    return place, fly_batch(trial, serials)
