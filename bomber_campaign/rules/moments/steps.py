"""How an option's module joins the rules: it acts at a moment, or stands in for a step.

The printed rules name their steps and moments, and never ask which options are in force.
"""

from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from bomber_campaign.charts.house.house_rows import MOMENTS
from bomber_campaign.charts.schema.contracts import Contract
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.state import Flight

P = ParamSpec("P")
R = TypeVar("R")
Step = Callable[Concatenate[Flight, P], R]
Act = Callable[[Flight, Referee], None]

_STAND_INS: dict[Callable[..., Any], dict[str, Callable[..., Any]]] = {}
"""For each step, the options that have their own way of taking it."""


def step(usual: Step[P, R]) -> Step[P, R]:
    """A function of the rules that an option may stand in for. The last in options.csv is called first."""
    stand_ins: dict[str, Callable[..., Any]] = {}
    chains: dict[tuple[str, ...], Callable[..., R]] = {}

    @wraps(usual)
    def take(flight: Flight, /, *args: P.args, **kwargs: P.kwargs) -> R:
        if not (stand_ins and (in_force := flight.theatre.house.in_force)):
            return usual(flight, *args, **kwargs)
        if in_force not in chains:
            chain: Callable[..., R] = usual
            for option in in_force:
                chain = partial(stand_ins[option], chain) if option in stand_ins else chain
            chains[in_force] = chain
        return chains[in_force](flight, *args, **kwargs)

    _STAND_INS[take] = stand_ins
    return take


class OptionalRule:
    """The `RULE` of a module in rules/options, which is named for its option.

    `charts` are those that its code rolls. Its other tables are in tables/options, with its state in
    marks.csv and its questions in questions.csv.
    """

    def __init__(self, module: str, charts: Mapping[str, Contract] | None = None) -> None:
        self.id = module.rpartition(".")[2]
        self.charts = charts or {}
        self.moments: dict[str, Act] = {}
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
        return partial(_STAND_INS[usual].__setitem__, self.id)


RULES: dict[str, OptionalRule] = {}
"""Those whose modules have been imported, as the loader does for any in force."""
