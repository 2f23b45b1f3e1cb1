"""Finds room on a crowded board for the tags and the odds."""

import math

from PySide6.QtCore import QPointF, QRectF

from bomber_campaign.gui.kit.paint import draw, placing

_AROUND = ((0, 1), (0, -1), (-1, 0), (1, 0), (-0.7, 0.8), (0.7, 0.8), (-0.7, -0.8), (0.7, -0.8))
_FURTHER = (0, 15, 30, 48)
"""Pixels beyond the usual distance, tried in turn."""
_PLATE_COST, _STEP_COST = 30, 5
"""For a square pixel of another plate hidden, and for a pixel further off; one of an aircraft costs 1."""


class Plates:
    def __init__(self) -> None:
        self._taken: list[tuple[QRectF, float]] = []

    def keep_clear(self, centre: QPointF, size: float) -> None:
        self._taken.append((draw.around(centre, size, size), 1))

    def place(self, centre: QPointF, away: float, width: float, height: float) -> QRectF:
        """Below an aircraft if there is room, or else wherever nearby hides least."""
        span = 2 * (away + _FURTHER[-1])
        reach = draw.around(centre, span + 2 * width, span + 2 * height)
        near = [(other, cost) for other, cost in self._taken if other.intersects(reach)]
        best, least = reach, math.inf
        for further, (x, y) in ((further, way) for further in _FURTHER for way in _AROUND):
            if least <= further * _STEP_COST:
                break
            step = QPointF(x * (away + further + width / 2 - 6), y * (away + further + height / 2 - 7))
            place = draw.around(centre + step, width, height)
            hidden = sum(placing.overlap(place, other) * cost for other, cost in near)
            if hidden + further * _STEP_COST < least:
                best, least = place, hidden + further * _STEP_COST
        self._taken.append((best.adjusted(-1, -1, 1, 1), _PLATE_COST))
        return best
