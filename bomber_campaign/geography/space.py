"""Room on a sheet, so that nothing is lettered over anything else."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bomber_campaign.geography.projection import Point, polar

BESIDE = (90, 270, 180, 0, 135, 45, 225, 315)
"""Bearings at which a name reads best from its point, in order."""

_CELL = 2  # pixels


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def about(cls, centre: Point, width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)

    def within(self, area: "Box") -> "Box":
        """Slid the least way that brings it inside an area."""
        left = max(area.left, min(area.right - self.width, self.left))
        return self._replace(left=left, top=max(area.top, min(area.bottom - self.height, self.top)))

    def holds(self, point: Point) -> bool:
        (left, top, width, height), (x, y) = self, point
        return left <= x <= left + width and top <= y <= top + height

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.left + other.width and other.left < self.left + self.width
        return across and self.top < other.bottom and other.top < self.bottom

    def nearest(self, point: Point) -> Point:
        (left, top, width, height), (x, y) = self, point
        return max(left, min(left + width, x)), max(top, min(top + height, y))

    def distance(self, point: Point) -> float:
        return math.dist(point, self.nearest(point))


def around(
    centre: Point, gap: float, width: float, height: float, bearings: Iterable[float]
) -> Iterator[Box]:
    """A box on each bearing from a point, its nearest edge `gap` away."""
    for bearing in bearings:
        x, y = polar((0, 0), 1, bearing)
        # Off the four main bearings the box slides round until a corner faces the point.
        slide_x, slide_y = max(-1, min(1, 2 * x)), max(-1, min(1, 2 * y))
        near = polar(centre, gap, bearing)
        box = Box.about((near[0] + slide_x * width / 2, near[1] + slide_y * height / 2), width, height)
        short = gap - box.distance(centre)
        yield Box.about(polar(box.centre, short * 1.2, bearing), width, height)


def corners(area: Box, width: float, height: float, away_from: Sequence[Point]) -> list[Box]:
    """A box in each corner of an area, the furthest from some points first."""
    tops, lefts = (area.bottom - height, area.top), (area.right - width, area.left)
    boxes = [Box(left, top, width, height) for top in tops for left in lefts]
    return sorted(boxes, key=lambda box: -min(map(box.distance, away_from)))


class Space:
    """Which parts of an area are taken. Each row of cells is the bits of one integer, so tests are quick."""

    def __init__(self, area: Box) -> None:
        self.area = area
        self._rows = [0] * (int(max(0, area.bottom)) // _CELL + 1)

    def copy(self) -> "Space":
        twin = Space(self.area)
        twin._rows = self._rows.copy()
        return twin

    def is_free(self, box: Box) -> bool:
        if not (self.area.holds((box.left, box.top)) and self.area.holds((box.right, box.bottom))):
            return False
        mask = _mask(box.left, box.right)
        return not any(row & mask for row in self._rows[_cell(box.top) : _cell(box.bottom) + 1])

    def first_free(self, boxes: Iterable[Box]) -> Box | None:
        return next(filter(self.is_free, boxes), None)

    def take(self, box: Box) -> None:
        mask = _mask(box.left, box.right)
        for row in self._rows_between(box.top, box.bottom):
            self._rows[row] |= mask

    def take_disc(self, centre: Point, radius: float) -> None:
        x, y = centre
        for row in self._rows_between(y - radius, y + radius):
            rise = max(0, abs((row + 0.5) * _CELL - y) - _CELL / 2)
            half = math.sqrt(max(0, radius * radius - rise * rise))
            self._rows[row] |= _mask(x - half, x + half)

    def take_line(self, line: Sequence[Point], radius: float) -> None:
        for (x0, y0), (x1, y1) in pairwise(line):
            steps = int(math.hypot(x1 - x0, y1 - y0) / radius) + 1
            for step in range(steps + 1):
                self.take_disc((x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps), radius)

    def _rows_between(self, top: float, bottom: float) -> range:
        return range(_cell(top), min(len(self._rows), _cell(bottom) + 1))


def _cell(pixel: float) -> int:
    return int(pixel) // _CELL if pixel > 0 else 0


def _mask(left: float, right: float) -> int:
    return (2 << _cell(right)) - (1 << _cell(left))
