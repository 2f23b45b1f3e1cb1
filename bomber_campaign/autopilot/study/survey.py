"""Work flown a short batch at a time, so that it can be shown as it grows and dropped at any moment."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, TypeVar

from bomber_campaign.autopilot.study.simulation import Tally, Trial, fly_batch

R = TypeVar("R")

_MISSIONS_A_BATCH = 50


class Study(Protocol[R]):
    def next_batch(self) -> Callable[[], R] | None:
        """Something for a worker to call, or None if nothing more is wanted."""

    def absorb(self, batch: R) -> None: ...


class Survey:
    """A Study of some trials, flown side by side so that their tallies grow together."""

    def __init__(self, trials: Sequence[Trial], missions: int) -> None:
        self.trials = trials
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
