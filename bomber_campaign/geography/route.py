"""A route, and the smooth track that joins its zones."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from bomber_campaign.geography.projection import LatLon, Point, bearing

Result = Literal["victory", "draw", "defeat"]

_STEPS = 12  # straight pieces between two zones


@dataclass(frozen=True)
class PlaceName:
    """Something lettered on the map. `kind` is town, country, sea or range."""

    name: str
    position: LatLon
    kind: str = "town"
    major: bool = False
    miles_wide: float = 0
    """Of a campaign's own range, whose mountains are drawn."""


@dataclass(frozen=True)
class Route:
    """The way to one target. The base is zone 1; `points` are zones 2 and on, the target last."""

    base: LatLon
    points: tuple[LatLon, ...]
    target: str
    target_type: str = ""
    result: Result | None = None
    lettering: tuple[PlaceName, ...] = ()
    """What its campaign adds to the atlas."""

    @property
    def stops(self) -> tuple[LatLon, ...]:
        return (self.base, *self.points)


def smooth(stops: Sequence[Point]) -> list[Point]:
    """A curve through every stop. Its handles are in proportion to each leg, so short legs never loop."""
    padded = [stops[0], *stops, stops[-1]]
    headings = [bearing(before, after) for before, after in zip(padded, padded[2:], strict=False)]
    curve = [stops[0]]
    for (start, end), (leaving, arriving) in zip(pairwise(stops), pairwise(headings), strict=True):
        curve += _leg(start, end, math.radians(leaving), math.radians(arriving))
    return curve


def _leg(start: Point, end: Point, leaving: float, arriving: float) -> list[Point]:
    reach = math.dist(start, end) / 3
    xs = start[0], start[0] + reach * math.sin(leaving), end[0] - reach * math.sin(arriving), end[0]
    ys = start[1], start[1] - reach * math.cos(leaving), end[1] + reach * math.cos(arriving), end[1]
    return [(_bezier(xs, step / _STEPS), _bezier(ys, step / _STEPS)) for step in range(1, _STEPS + 1)]


def _bezier(controls: tuple[float, float, float, float], t: float) -> float:
    a, b, c, d = controls
    return a * (1 - t) ** 3 + 3 * b * t * (1 - t) ** 2 + 3 * c * t * t * (1 - t) + d * t**3


class Track:
    """A route on a sheet. Positions along it are zone numbers: 2.5 is halfway from zone 2 to zone 3."""

    def __init__(self, stops: Sequence[Point]) -> None:
        self.stops = tuple(stops)
        self.zones = len(stops)
        self.line = smooth(stops)

    def at(self, zone: float) -> Point:
        position = self._position(zone)
        (x0, y0), (x1, y1) = self.line[math.floor(position)], self.line[math.ceil(position)]
        return x0 + (x1 - x0) * (position % 1), y0 + (y1 - y0) * (position % 1)

    def heading(self, zone: float) -> float:
        """The outbound bearing there."""
        return bearing(self.at(zone - 0.1), self.at(zone + 0.1))

    def between(self, first: float, last: float) -> list[Point]:
        inner = self.line[math.ceil(self._position(first)) : math.floor(self._position(last)) + 1]
        return [self.at(first), *inner, self.at(last)]

    def zone_edges(self) -> list[float]:
        """Distances from the base: zone n lies between edges n - 1 and n, halfway to its neighbours."""
        reach = [math.dist(self.stops[0], stop) for stop in self.stops]
        edges = [0.0, *((near + far) / 2 for near, far in pairwise(reach))]
        return [*edges, 2 * reach[-1] - edges[-1]]

    def shortest_leg(self) -> float:
        return min((math.dist(*leg) for leg in pairwise(self.stops)), default=math.inf)

    def _position(self, zone: float) -> float:
        return (max(1, min(self.zones, zone)) - 1) * _STEPS
