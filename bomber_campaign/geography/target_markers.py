"""Many routes on one sheet: a marker for each mission, shaped by its result, and a name for each target."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bomber_campaign.geography.framing import MapFrame
from bomber_campaign.geography.projection import Point, polar
from bomber_campaign.geography.route import Result, Route
from bomber_campaign.geography.space import BESIDE, Box, Space, around, corners

_KEY = (70, 56)
_APART = 2.1
"""The least distance between two markers, in radii."""
_RESULTS: tuple[Result, ...] = ("victory", "draw", "defeat")


@dataclass(frozen=True)
class Marker:
    centre: Point
    result: Result | None


@dataclass(frozen=True)
class TargetName:
    text: str
    box: Box


def shape(marker: Marker, radius: float) -> list[Point]:
    """A star for a victory, a diamond for a draw, a cross for a defeat, and otherwise a ring."""
    tips: list[tuple[float, float]]
    match marker.result:
        case "victory":
            tips = [(0.62 if n % 2 else 1.35, 36 * n) for n in range(10)]
        case "draw":
            tips = [(1, 90 * n) for n in range(4)]
        case "defeat":
            arm = ((0.45, 0), (1.15, 28), (1.15, 62))
            tips = [(reach, 90 * n + angle) for n in range(4) for reach, angle in arm]
        case None:
            tips = [(0.62, 20 * n) for n in range(18)]
    return [polar(marker.centre, reach * radius, angle) for reach, angle in tips]


class Targets:
    """A target flown more than once has a cluster of markers. Names that find no room are left out."""

    def __init__(
        self, routes: Sequence[Route], frame: MapFrame, radius: float, *, keyed: bool = True
    ) -> None:
        self.radius = radius
        self.base = frame.origin
        self.space = Space(frame.area.grown(-3))
        self.space.take_disc(self.base, radius + 2)
        self.lines = [frame.track(route).line for route in {r.stops: r for r in routes}.values()]
        self._clusters: dict[str, list[Marker]] = {}
        self._spirals: dict[Point, Iterator[Point]] = {}
        self._taken: dict[tuple[int, int], list[Point]] = defaultdict(list)
        """The markers' centres by square, so that each is measured only against its neighbours."""
        for route in routes:
            self._mark(route, frame.at(*route.stops[-1]))
        self.markers = [marker for cluster in self._clusters.values() for marker in cluster]
        for marker in self.markers:
            self.space.take_disc(marker.centre, radius - 1)
        self.key = self._place_key(frame.area) if keyed and any(r.result for r in routes) else None

    def key_markers(self) -> list[Marker]:
        """A sample of each result inside the key, with room on its right for the word."""
        key = self.key
        return (
            [Marker((key.left + 12, key.top + 12 + 16 * n), r) for n, r in enumerate(_RESULTS)] if key else []
        )

    def names(self, measure: Callable[[str], tuple[float, float]], *, over_routes: bool) -> list[TargetName]:
        """The furthest targets are named first, and off the routes unless allowed and driven onto them."""
        anywhere = self.space.copy()
        for line in self.lines:
            self.space.take_line(line, 2)
        clusters = sorted(self._clusters.items(), key=lambda item: -math.dist(item[1][0].centre, self.base))
        names = []
        for text, cluster in [("Base", [Marker(self.base, None)]), *clusters]:
            size = measure(text)
            boxes = [box for m in cluster for box in around(m.centre, self.radius + 4, *size, BESIDE)]
            spaces = (self.space, anywhere) if over_routes else (self.space,)
            free = (box for space in spaces for box in boxes if space.is_free(box))
            if box := next((box for box in free if self._is_plain(box, cluster)), None):
                names.append(TargetName(text, box))
                anywhere.take(box.grown(2))
                self.space.take(box.grown(2))
        return names

    def _place_key(self, area: Box) -> Box:
        stops = [self.base, *(marker.centre for marker in self.markers)]
        key = corners(area.grown(-6), *_KEY, away_from=stops)[0]
        self.space.take(key.grown(2))
        return key

    def _mark(self, route: Route, target: Point) -> None:
        cluster = self._clusters.setdefault(route.target, [])
        if route.result:
            # A spot that has been passed over never comes free, so each spiral goes on from where it was.
            spots = self._spirals.setdefault(target, _spiral(target, self.radius))
            spot = next(filter(self._is_clear, spots), target)
            self._taken[self._square_of(spot)].append(spot)
            cluster.append(Marker(spot, route.result))
        elif not cluster:
            cluster.append(Marker(target, None))

    def _is_clear(self, spot: Point) -> bool:
        x, y = self._square_of(spot)
        near = (other for i in (-1, 0, 1) for j in (-1, 0, 1) for other in self._taken[x + i, y + j])
        return all(math.dist(spot, other) > _APART * self.radius for other in near)

    def _square_of(self, spot: Point) -> tuple[int, int]:
        side = _APART * self.radius
        return int(spot[0] // side), int(spot[1] // side)

    def _is_plain(self, box: Box, cluster: list[Marker]) -> bool:
        """Whether a name there is nearer its own target than any other."""
        own = min(box.distance(marker.centre) for marker in cluster)
        return all(box.distance(marker.centre) >= own for marker in self.markers)


def _spiral(centre: Point, radius: float) -> Iterator[Point]:
    """Points ever further from a centre, as the seeds of a sunflower lie."""
    return (polar(centre, radius * 0.55 * math.sqrt(n), 137.5 * n) for n in range(2000))
