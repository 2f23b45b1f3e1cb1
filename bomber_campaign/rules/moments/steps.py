"""How an option's module joins the rules: it acts at a moment, or stands in for a step.

The printed rules name their steps and moments, and never ask which options are in force.
"""

from collections.abc import Callable, Mapping
from functools import partial
from types import FunctionType
from typing import Any, Concatenate, ParamSpec, TypeVar

from bomber_campaign.charts.house.house_rows import MOMENTS
from bomber_campaign.charts.schema.contracts import Contract
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.state import Flight

P = ParamSpec("P")
R = TypeVar("R")
Step = Callable[Concatenate[Flight, P], R]
Act = Callable[[Flight, Referee], None]


class _Ways(dict[tuple[str, ...], Callable[..., Any]]):
    """How one step is taken, under each set of options that has been flown."""

    def __init__(self, usual: Callable[..., Any]) -> None:
        self.usual = FunctionType(usual.__code__, usual.__globals__, usual.__name__, usual.__defaults__)
        self.usual.__kwdefaults__ = usual.__kwdefaults__
        self.stand_ins: dict[str, Callable[..., Any]] = {}

    def __missing__(self, in_force: tuple[str, ...]) -> Callable[..., Any]:
        way: Callable[..., Any] = self.usual
        for option in in_force:
            way = partial(self.stand_ins[option], way) if option in self.stand_ins else way
        return self.setdefault(in_force, way)


_STEPS: dict[Callable[..., Any], _Ways] = {}


def step(usual: Step[P, R]) -> Step[P, R]:
    """A function of the rules that an option may stand in for. The last in options.csv is called first."""
    _STEPS[usual] = _Ways(usual)
    return usual


def _take(flight: Flight, /, *args: Any, _ways: _Ways, **kwargs: Any) -> Any:
    """It runs as a step's own body, in the step's module, so it may use no global."""
    return _ways[flight.theatre.house.in_force](flight, *args, **kwargs)


def _stand_in(option: str, usual: Callable[..., Any], stand_in: Callable[..., Any]) -> None:
    """The step is given a new body, since its callers already hold it.

    A wrapper round every step would do the same, but it slows a mission with no options by a tenth.
    """
    ways = _STEPS[usual]
    ways.stand_ins[option] = stand_in
    usual.__code__, usual.__defaults__, usual.__kwdefaults__ = _take.__code__, None, {"_ways": ways}


class OptionalRule:
    """The `RULE` of a module in rules/options, which is named for its option.

    `charts` are those that its code rolls. Its other tables are in tables/options, with its state in
    marks.csv and its questions in questions.csv.
    """

    def __init__(self, module: str, charts: Mapping[str, Contract] | None = None) -> None:
        self.id = module.rpartition(".")[2]
        self.charts = charts or {}
        self.moments: dict[str, Act] = {}
        self._stand_ins: dict[Callable[..., Any], Callable[..., Any]] = {}
        RULES[self.id] = self

    def at(self, moment: str) -> Callable[[Act], Act]:
        """It acts then, after the rows of moments.csv."""
        if moment not in MOMENTS:
            raise ValueError(f'there is no moment "{moment}"')
        return lambda act: self.moments.setdefault(moment, act)

    def instead_of(
        self, usual: Step[P, R]
    ) -> Callable[[Callable[Concatenate[Step[P, R], Flight, P], R]], None]:
        """The stand-in is given the usual step, to call or not, and then that step's arguments."""
        return partial(self._stand_ins.__setitem__, usual)

    def join(self) -> None:
        """Until the loader calls this, the steps that it stands in for run as they are written."""
        for usual, stand_in in self._stand_ins.items():
            _stand_in(self.id, usual, stand_in)


RULES: dict[str, OptionalRule] = {}
"""Those whose modules have been imported, as the loader does for any in force."""
