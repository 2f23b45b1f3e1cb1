"""A bar with its error bar."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from bomber_campaign.autopilot.measure import Measure
from bomber_campaign.gui.kit.paint import draw


def paint_gauge(
    painter: QPainter, track: QRectF, measure: Measure, full: float, fill: QColor, whisker: QColor
) -> None:
    """`full` is the value at the track's right-hand end. The whisker spans the margin."""

    def x_of(value: float) -> float:
        return track.left() + track.width() * min(1.0, max(0.0, value / full))

    if not measure.count:
        return
    bar = QRectF(track)
    bar.setRight(x_of(measure.mean))
    draw.box(painter, bar, fill, radius=min(2, bar.width() / 2))
    low, high = x_of(measure.mean - measure.margin), x_of(measure.mean + measure.margin)
    middle, reach = track.center().y(), max(3.5, track.height() / 4)
    draw.line(painter, [QPointF(low, middle), QPointF(high, middle)], whisker, 1.3)
    for x in (low, high):
        draw.line(painter, [QPointF(x, middle - reach), QPointF(x, middle + reach)], whisker, 1.3)
