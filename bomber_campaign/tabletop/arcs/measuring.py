"""Measuring on the table: bases and cards are rectangles, in millimetres east and south."""

import math
from collections.abc import Sequence
from itertools import pairwise

from bomber_campaign.tabletop.battle_state import Pose

Point = tuple[float, float]
Outline = Sequence[Point]

_HAIR = 1e-6
"""Edges count, whatever the rounding."""


def from_stand(pose: Pose, ahead: float, right: float = 0) -> Point:
    cos, sin = math.cos(math.radians(pose.heading)), math.sin(math.radians(pose.heading))
    return pose.x + ahead * cos - right * sin, pose.y + ahead * sin + right * cos


def seen_from(pose: Pose, point: Point) -> Point:
    """How far ahead of the stand a point is, and how far to its right."""
    cos, sin = math.cos(math.radians(pose.heading)), math.sin(math.radians(pose.heading))
    x, y = point[0] - pose.x, point[1] - pose.y
    return x * cos + y * sin, y * cos - x * sin


def rectangle(pose: Pose, length: float, width: float) -> Outline:
    corners = ((1, 1), (-1, 1), (-1, -1), (1, -1))
    return [from_stand(pose, ahead * length / 2, right * width / 2) for ahead, right in corners]


def _edges(outline: Outline) -> list[tuple[Point, Point]]:
    return list(pairwise([*outline, *outline[:1]]))


def _right_of(outline: Outline, start: Point, direction: Point) -> Outline:
    """The part of an outline on or to the right of a line."""

    def side(point: Point) -> float:
        return direction[0] * (point[1] - start[1]) - direction[1] * (point[0] - start[0]) + _HAIR

    kept: list[Point] = []
    for a, b in _edges(outline):
        if side(a) >= 0:
            kept.append(a)
        if (side(a) >= 0) != (side(b) >= 0):
            part = side(a) / (side(a) - side(b))
            kept.append((a[0] + part * (b[0] - a[0]), a[1] + part * (b[1] - a[1])))
    return kept


def overlap(one: Outline, other: Outline) -> bool:
    for a, b in _edges(other):
        one = _right_of(one, a, (b[0] - a[0], b[1] - a[1]))
    return bool(one)


def range_in_arc(dot: Point, start: float, end: float, base: Outline) -> float:
    """From a dot to the nearest part of a base between two compass angles, or infinity if none is there."""
    sweep = 360 if end - start >= 360 else (end - start) % 360
    if overlap([dot], base):
        return 0
    if sweep > 120:
        middle = start + sweep / 2
        return min(range_in_arc(dot, start, middle, base), range_in_arc(dot, middle, start + sweep, base))
    for angle in (start, start + sweep + 180, start + sweep / 2 - 90):
        base = _right_of(base, dot, (math.cos(math.radians(angle)), math.sin(math.radians(angle))))
    return round(min((_to_edge(dot, a, b) for a, b in _edges(base)), default=math.inf), 4)


def _to_edge(point: Point, a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(1, max(0, along))
    return math.dist(point, (a[0] + along * dx, a[1] + along * dy))
