"""The hex board of both hex games: pointy-topped, odd rows half a hex east, in axial coordinates."""

import math
from collections.abc import Container
from functools import cache
from typing import NamedTuple

from bomber_campaign.tabletop.battle_state import Pose

Hex = tuple[int, int]

STEPS: dict[int, Hex] = {0: (1, 0), 60: (0, 1), 120: (-1, 1), 180: (-1, 0), 240: (0, -1), 300: (1, -1)}
FACINGS = {"E": 0, "SE": 60, "SW": 120, "W": 180, "NW": 240, "NE": 300}
COMPASS = {heading: name for name, heading in FACINGS.items()}
ROW_HEIGHT = math.sqrt(3) / 2

# A hex's corners, on a grid stretched so that they fall on whole numbers; each side faces STEPS in order.
_CORNERS = ((1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2))


class HexBoard(NamedTuple):
    columns: int
    rows: int

    def holds(self, q: int, r: int) -> bool:
        return 0 <= r < self.rows and 0 <= q + r // 2 < self.columns

    def past_far_end(self, q: int, r: int) -> bool:
        return 0 <= r < self.rows and q + r // 2 >= self.columns


def axial(column: int, row: int) -> Hex:
    return column - row // 2, row


def offset(q: int, r: int) -> tuple[int, int]:
    """The column and row."""
    return q + r // 2, r


def centre(q: int, r: int) -> tuple[float, float]:
    """In hex widths east and south of the first hex's centre."""
    return q + r / 2, r * ROW_HEIGHT


@cache
def span(dq: int, dr: int) -> int:
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


def distance(a: Pose | Hex, b: Pose | Hex) -> int:
    return span(b[0] - a[0], b[1] - a[1])


def step(place: Pose | Hex, heading: int, hexes: int = 1) -> Hex:
    dq, dr = STEPS[heading % 360]
    return place[0] + dq * hexes, place[1] + dr * hexes


@cache
def bearing(dq: int, dr: int, heading: int) -> float:
    """Degrees clockwise from the nose, rounded so that a hex on an arc's edge is exactly on it."""
    x, y = centre(dq, dr)
    return round(math.degrees(math.atan2(y, x)) - heading, 6) % 360


def in_arc(angle: float, start: float, end: float) -> bool:
    """Whether a bearing lies clockwise from `start` to `end`, edges included."""
    return end - start >= 360 or (angle - start) % 360 <= (end - start) % 360


def sight_is_clear(a: Pose | Hex, b: Pose | Hex, blockers: Container[Hex]) -> bool:
    """End hexes never block, and a line along a hexside is blocked only if both hexes block."""
    return not any(
        all((a[0] + q, a[1] + r) in blockers for q, r in crossed)
        for crossed in _crossings(b[0] - a[0], b[1] - a[1])
    )


@cache
def _crossings(dq: int, dr: int) -> tuple[tuple[Hex, ...], ...]:
    """Each hex that a line from the origin passes through, or pair of hexes that it passes between."""
    length = span(dq, dr)
    near = range(-length, length + 1)
    between = [(q, r) for q in near for r in near if max(span(q, r), span(dq - q, dr - r)) < length]
    found = (_crossing(place, dq, dr) for place in between)
    return tuple(dict.fromkeys(crossed for crossed in found if crossed))


def _crossing(place: Hex, dq: int, dr: int) -> tuple[Hex, ...]:
    x, y = 2 * place[0] + place[1], 3 * place[1]
    sides = [(x + cx) * 3 * dr - (y + cy) * (2 * dq + dr) for cx, cy in _CORNERS]
    if min(sides) < 0 < max(sides):
        return (place,)
    for corner, heading in enumerate(STEPS):
        if sides[corner] == sides[(corner + 1) % 6] == 0:
            return tuple(sorted((place, step(place, heading))))
    return ()
