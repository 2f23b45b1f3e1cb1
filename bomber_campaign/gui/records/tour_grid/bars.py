"""A row of bars, one to a mission."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.theme import Inks
from bomber_campaign.gui.kit.paint import draw

_NARROWEST_LABELLED = 19


@dataclass(frozen=True)
class Bars:
    title: str
    unit: str
    values: Sequence[int | None]
    """None leaves a gap."""
    highest: int
    mean: float | None = None


def bombing_colour() -> QColor:
    p = theme.palette()
    return theme.mix(p.brass, p.paper, 0.25) if p.night else theme.mix(p.rule, p.brass, 0.25)


def paint_bars(painter: QPainter, area: QRectF, pitch: float, bars: Bars, colour: QColor, inks: Inks) -> None:
    """The title goes to the left of `area`. Narrow bars have a scale in place of their figures."""
    floor, face = area.bottom(), theme.font("bold", 12)
    scale = (area.height() - theme.scaled(18)) / max(1, bars.highest)
    draw.text(painter, 0, floor - theme.scaled(28), bars.title, theme.font("bold", 13), inks.text)
    draw.text(painter, 0, floor - theme.scaled(11), bars.unit, theme.font("body", 13), inks.muted)
    if pitch < theme.scaled(_NARROWEST_LABELLED):
        top = floor - bars.highest * scale
        painter.fillRect(QRectF(area.left(), top, area.width(), 1), inks.raised)
        draw.text(painter, area.left() - 4, top, str(bars.highest), face, inks.muted, draw.RIGHT)
    if bars.mean is not None:
        _paint_mean(
            painter, area, area.left() + len(bars.values) * pitch, floor - bars.mean * scale, bars.mean, inks
        )
    for index, value in enumerate(bars.values):
        if value is None:
            continue
        x, top, width = area.left() + (index + 0.5) * pitch, floor - value * scale, min(22, pitch * 0.62)
        painter.fillRect(QRectF(round(x - width / 2), top, round(width), floor - top), colour)
        if pitch >= theme.scaled(_NARROWEST_LABELLED):
            centre = QPointF(x, top - theme.scaled(8))
            painter.fillRect(
                draw.around(centre, draw.width(str(value), face) + 4, theme.scaled(12)), inks.ground
            )
            draw.text(painter, x, centre.y(), str(value), face, inks.text, draw.CENTRE)
    painter.fillRect(QRectF(area.left(), round(floor), area.width(), 1), inks.text)


def _paint_mean(painter: QPainter, area: QRectF, end: float, y: float, mean: float, inks: Inks) -> None:
    draw.line(
        painter, [QPointF(area.left(), y), QPointF(min(end + 8, area.right()), y)], inks.muted, 1, (4, 3)
    )
    words, face = f"Tour mean {mean:.0f}%", theme.font("body", 12)
    if end + 16 + draw.width(words, face) <= area.right():
        draw.text(painter, end + 16, min(y, area.bottom() - 8), words, face, inks.muted)
