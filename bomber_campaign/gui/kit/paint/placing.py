"""Automatic placing of labels and tokens, so that none covers another."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations

from PySide6.QtCore import QPointF, QRectF, QSizeF

from bomber_campaign.geography.projection import polar

_Edges = tuple[float, float, float, float]
"""Left, top, right and bottom. A crowded board tries a thousand boxes, and Qt's own are slow to make."""

_SPREAD_ROUNDS = 30
_BEARINGS = (90, 270, 70, 290, 110, 250, 50, 310, 130, 230, 25, 335, 155, 205, 0, 180)
_REACHES = (0, 6, 14, 24, 36, 50, 68, 90, 115, 145, 180, 220, 270, 330, 400)


def assign(items: int, slots: int, cost: Callable[[int, int], float]) -> list[int]:
    """A slot for each item, found by swapping pairs until no swap is cheaper. Needs `items <= slots`."""
    costs = [[cost(item, slot) if item < items else 0 for slot in range(slots)] for item in range(slots)]
    held, pairs = list(range(slots)), [(a, b) for a in range(items) for b in range(a + 1, slots)]
    improved = True
    while improved:
        improved = False
        for a, b in pairs:
            if costs[a][held[b]] + costs[b][held[a]] < costs[a][held[a]] + costs[b][held[b]] - 1e-6:
                held[a], held[b], improved = held[b], held[a], True
    return held[:items]


def spread(points: Sequence[QPointF], apart: float, top: float = float("-inf")) -> list[QPointF]:
    """The points, nudged until each is about `apart` from every other, and none is above `top`."""
    plain = tuple(complex(point.x(), point.y()) for point in points)  # Arithmetic on Qt's points is slow.
    return [QPointF(point.real, point.imag) for point in _spread(plain, apart, top)]


@lru_cache(maxsize=8)
def _spread(points: tuple[complex, ...], apart: float, top: float) -> list[complex]:
    moved = list(points)
    for _ in range(_SPREAD_ROUNDS):
        before = moved.copy()
        for a, b in combinations(range(len(moved)), 2):
            between = moved[b] - moved[a]
            if (short := apart - abs(between)) > 0:
                push = short / 2 * (between / abs(between) if between else -1j)
                moved[a], moved[b] = moved[a] - push, moved[b] + push
        moved = [complex(point.real, max(point.imag, top)) for point in moved]
        if moved == before:
            break
    return moved


def beside(
    thing: QRectF,
    size: QSizeF,
    area: QRectF,
    taken: Sequence[QRectF],
    dislike: Callable[[QRectF], float] = lambda _: 0,
) -> QRectF:
    """The free box nearest to `thing`, or failing that the one that covers least.

    `dislike` counts against a box as if it were that many pixels further off; it is never negative.
    """
    width, height = size.width(), size.height()
    clear = (thing.width() + width) / 2 + 1, (thing.height() + height) / 2 + 1
    ways = [_way_out(bearing, *clear) for bearing in _BEARINGS]
    x, y = thing.center().x() - width / 2, thing.center().y() - height / 2
    least_x, least_y, most_x, most_y = area.left(), area.top(), area.right() - width, area.bottom() - height
    others = [(other.left(), other.top(), other.right(), other.bottom()) for other in taken]
    best, lowest = QRectF(), float("inf")
    for reach in _REACHES:
        if reach >= lowest:
            break
        for across, down, touching in ways:
            left = max(least_x, min(x + across * (touching + reach), most_x))
            top = max(least_y, min(y + down * (touching + reach), most_y))
            cost = reach + 100 * _covered(
                (left, top, left + width, top + height), others, (lowest - reach) / 100
            )
            if cost < lowest and (cost := cost + dislike(box := QRectF(left, top, width, height))) < lowest:
                best, lowest = box, cost
    return best


def _way_out(bearing: float, across: float, down: float) -> tuple[float, float, float]:
    """A step on that bearing, and how many of them go either so far across or so far down."""
    x, y = polar((0, 0), 1, bearing)
    return x, y, min(across / max(abs(x), 1e-9), down / max(abs(y), 1e-9))


def _covered(box: _Edges, others: Sequence[_Edges], enough: float) -> float:
    """The area of the others that it covers, counted only until that is more than `enough`."""
    (left, top, right, bottom), area = box, 0.0
    for other_left, other_top, other_right, other_bottom in others:
        if other_left < right and left < other_right and other_top < bottom and top < other_bottom:
            across = min(right, other_right) - max(left, other_left)
            area += across * (min(bottom, other_bottom) - max(top, other_top))
            if area > enough:
                break
    return area


def overlap(one: QRectF, other: QRectF) -> float:
    """The area that two boxes share."""
    shared = one.intersected(other)
    return shared.width() * shared.height()


def grown(box: QRectF, margin: float) -> QRectF:
    return box.adjusted(-margin, -margin, margin, margin)
