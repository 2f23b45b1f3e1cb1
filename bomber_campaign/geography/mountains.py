"""A range of mountains, scattered along its spine."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random  # noqa: TID251 - only random() is called, whose sequence Python keeps.
from typing import NamedTuple

from bomber_campaign.geography.projection import LatLon, Point, Projection
from bomber_campaign.geography.route import PlaceName, smooth

_ACROSS, _DOWN = 15, 10  # miles between peaks, and between their rows


class Peak(NamedTuple):
    latitude: float
    longitude: float
    size: int
    """From 1 to 3."""


def scatter(spine: Sequence[LatLon], miles_wide: float) -> list[Peak]:
    """Always the same for the same range, and largest along its spine."""
    sheet, dice, half = Projection(spine[0]), Random(1943), miles_wide / 2
    line = smooth([sheet.flatten(*place) for place in spine])
    depths: defaultdict[Point, float] = defaultdict(float)
    for start, end in pairwise([line[0], *line]):
        for spot in _spots_near(start, end, half):
            depths[spot] = max(depths[spot], half - _distance(spot, start, end))
    return [
        Peak(
            *sheet.locate(x + dice.random() * 6 - 3, y + dice.random() * 4 - 2),
            min(3, 1 + int(depth / 11 + dice.random() * 0.6)),
        )
        for (x, y), depth in depths.items()
        if depth > 0
    ]


@lru_cache(maxsize=4)
def own_peaks(lettering: tuple[PlaceName, ...]) -> list[Peak]:
    """A campaign's ranges. The positions of one name, in order, are its spine."""
    ranges = defaultdict(list)
    for place in lettering:
        if place.kind == "range":
            ranges[place.name].append(place)
    return [
        peak
        for places in ranges.values()
        for peak in scatter([place.position for place in places], max(place.miles_wide for place in places))
    ]


def _spots_near(start: Point, end: Point, reach: float) -> list[Point]:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(start, end, strict=True))
    return [
        ((column + row % 2 / 2) * _ACROSS, row * _DOWN)
        for row in range(math.floor((top - reach) / _DOWN), math.ceil((bottom + reach) / _DOWN) + 1)
        for column in range(math.floor((left - reach) / _ACROSS), math.ceil((right + reach) / _ACROSS) + 1)
    ]


def _distance(spot: Point, start: Point, end: Point) -> float:
    along, away = complex(*end) - complex(*start), complex(*spot) - complex(*start)
    share = max(0, min(1, (away / along).real)) if along else 0
    return abs(away - along * share)
