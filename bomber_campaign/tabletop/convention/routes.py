"""The Convention Game: every route that a fighter can fly in one move, whatever else is on the board."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from bomber_campaign.tabletop.hexes import Hex, step

_SIDES = (("left", -60), ("right", 60))


class Handling(NamedTuple):
    """How a fighter may fly this move. `run` is 0 if it cannot manoeuvre, and `loop` if it cannot loop."""

    heading: int
    slowest: int
    fastest: int
    run: int
    since_turning: int
    loop: int


class HexRoute(Struct, frozen=True, gc=False):
    """A move from the origin. So many are cached that the garbage collector would pause over them."""

    end: Hex
    heading: int
    since_turning: int
    path: tuple[Hex, ...] = ()
    steps: tuple[str, ...] = ()
    manoeuvres: int = 0


Reach = dict[Hex, dict[int, HexRoute]]
"""The best route to each hex, by the heading that it ends on."""


@lru_cache(maxsize=160)
def open_sky(handling: Handling) -> Reach:
    return search(handling, frozenset())


@lru_cache(maxsize=12)
def search(handling: Handling, closed: frozenset[Hex]) -> Reach:
    """Of the routes to a position, keep the one that leaves it readiest to turn, and then the plainest."""
    start = HexRoute((0, 0), handling.heading, handling.since_turning)
    by_spent: list[dict[tuple[Hex, int, int], HexRoute]] = [{} for _ in range(handling.fastest + 1)]
    _keep(by_spent[0], start)
    reach: Reach = {}
    for spent, routes in enumerate(by_spent):
        for route in list(routes.values()):
            for turned in _turns(handling, route):
                _keep(routes, turned)
        for route in routes.values():
            if spent >= handling.slowest and route.path:
                ends = reach.setdefault(route.end, {})
                ends[route.heading] = max(ends.get(route.heading, route), route, key=_merit)
            for cost, onward in _onward(handling, route):
                if spent + cost <= handling.fastest and onward.end not in closed:
                    _keep(by_spent[spent + cost], onward)
    return reach


def _merit(route: HexRoute) -> tuple[int, int]:
    return route.since_turning, -route.manoeuvres


def _keep(routes: dict[tuple[Hex, int, int], HexRoute], route: HexRoute) -> None:
    state = route.end, route.heading, route.since_turning
    if routes.setdefault(state, route).manoeuvres > route.manoeuvres:
        routes[state] = route


def _is_ready(handling: Handling, route: HexRoute) -> bool:
    return 0 < handling.run <= route.since_turning


def _turns(handling: Handling, route: HexRoute) -> Iterator[HexRoute]:
    """A turn is free, but like any manoeuvre it restarts the straight run."""
    if _is_ready(handling, route):
        end, heading, _, path, steps, made = astuple(route)
        for side, angle in _SIDES:
            yield HexRoute(end, (heading + angle) % 360, 0, path, (*steps, f"turn {side}"), made + 1)


def _onward(handling: Handling, route: HexRoute) -> Iterator[tuple[int, HexRoute]]:
    end, heading, since, path, steps, made = astuple(route)
    ahead = step(end, heading)
    yield 1, HexRoute(ahead, heading, min(since + 1, handling.run), (*path, ahead), (*steps, "ahead"), made)
    if _is_ready(handling, route):
        for side, angle in _SIDES:
            aside = step(end, heading + angle)
            yield 1, HexRoute(aside, heading, 0, (*path, aside), (*steps, f"slip {side}"), made + 1)
        if handling.loop:
            yield (
                handling.loop,
                HexRoute(end, (heading + 180) % 360, 0, path, (*steps, "half loop"), made + 1),
            )
