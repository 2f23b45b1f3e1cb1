"""Automatic placing of labels and tokens, so that none covers another."""

from collections.abc import Callable, Sequence
from itertools import combinations

from PySide6.QtCore import QPointF, QRectF, QSizeF

from bomber_campaign.gui.kit.paint import draw

_SPREAD_ROUNDS = 30
_BEARINGS = (90, 270, 70, 290, 110, 250, 50, 310, 130, 230, 25, 335, 155, 205, 0, 180)
_REACHES = (0, 6, 14, 24, 36, 50, 68, 90, 115, 145, 180, 220, 270, 330, 400)


def assign(items: int, slots: int, cost: Callable[[int, int], float]) -> list[int]:
    """A slot for each item, found by swapping pairs until no swap is cheaper. Needs `items <= slots`."""
    costs = [[cost(item, slot) if item < items else 0 for slot in range(slots)] for item in range(slots)]
    held = list(range(slots))
    improved = True
    while improved:
        improved = False
        for a, b in combinations(range(slots), 2):
            if costs[a][held[b]] + costs[b][held[a]] < costs[a][held[a]] + costs[b][held[b]] - 1e-6:
                held[a], held[b], improved = held[b], held[a], True
    return held[:items]


def spread(points: Sequence[QPointF], apart: float) -> list[QPointF]:
    """The points, nudged until each is about `apart` from every other."""
    moved = [complex(point.x(), point.y()) for point in points]  # Arithmetic on Qt's points is slow.
    for _ in range(_SPREAD_ROUNDS):
        before = moved.copy()
        for a, b in combinations(range(len(moved)), 2):
            between = moved[b] - moved[a]
            if (short := apart - abs(between)) > 0:
                push = short / 2 * (between / abs(between) if between else -1j)
                moved[a], moved[b] = moved[a] - push, moved[b] + push
        if moved == before:
            break
    return [QPointF(point.real, point.imag) for point in moved]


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
    best, lowest = QRectF(), float("inf")
    for reach in _REACHES:
        if reach >= lowest:
            break
        for bearing in _BEARINGS:
            box = _inside(_next_to(thing, size, bearing, reach), area)
            cost = reach + 100 * sum(overlap(box, other) for other in taken if other.intersects(box))
            if cost < lowest and (cost := cost + dislike(box)) < lowest:
                best, lowest = box, cost
    return best


def overlap(one: QRectF, other: QRectF) -> float:
    """The area that two boxes share."""
    shared = one.intersected(other)
    return shared.width() * shared.height()


def grown(box: QRectF, margin: float) -> QRectF:
    return box.adjusted(-margin, -margin, margin, margin)


def _next_to(thing: QRectF, size: QSizeF, bearing: float, reach: float) -> QRectF:
    way = draw.polar(QPointF(), 1, bearing)
    across, down = (thing.width() + size.width()) / 2 + 1, (thing.height() + size.height()) / 2 + 1
    touching = min(across / max(abs(way.x()), 1e-9), down / max(abs(way.y()), 1e-9))
    return draw.around(thing.center() + way * (touching + reach), size.width(), size.height())


def _inside(box: QRectF, area: QRectF) -> QRectF:
    left = max(area.left(), min(box.left(), area.right() - box.width()))
    top = max(area.top(), min(box.top(), area.bottom() - box.height()))
    return QRectF(QPointF(left, top), box.size())
