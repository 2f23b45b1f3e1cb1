"""Drawing primitives for painted widgets. Bearings are degrees clockwise from the top of the screen."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPaintDevice,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QStaticText,
)

from bomber_campaign.gui.kit.look import theme

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

Dashes = Sequence[float] | None

_HINT = QPainter.RenderHint
_SMOOTH = _HINT.Antialiasing | _HINT.TextAntialiasing | _HINT.SmoothPixmapTransform
_STROKE = (Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)
_LAST_IN_EVERY_FACE = "ÿ"  # A letter borrowed from another font would move the baseline of static text.
_MEASURES_KEPT = 1024


def painting(device: QPaintDevice) -> QPainter:
    """An antialiased painter. Use it in a `with`, so that it is ended whatever happens."""
    painter = QPainter(device)
    painter.setRenderHints(_SMOOTH)
    return painter


@contextmanager
def at(
    painter: QPainter, origin: QPointF | None = None, turn: float = 0, opacity: float = 1
) -> Iterator[None]:
    """Draw for a while about another origin, turned or see-through."""
    painter.save()
    if origin is not None:
        painter.translate(origin)
    if turn:
        painter.rotate(turn)
    if opacity != 1:
        painter.setOpacity(painter.opacity() * opacity)
    try:
        yield
    finally:
        painter.restore()


def polar(origin: QPointF, distance: float, bearing: float) -> QPointF:
    angle = math.radians(bearing)
    return QPointF(origin.x() + distance * math.sin(angle), origin.y() - distance * math.cos(angle))


def bearing(start: QPointF, end: QPointF) -> float:
    return math.degrees(math.atan2(end.x() - start.x(), start.y() - end.y()))


def distance(start: QPointF, end: QPointF) -> float:
    return math.hypot(end.x() - start.x(), end.y() - start.y())


def around(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def polygon(points: Sequence[QPointF], closed: bool = True) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF(points))
    if closed:
        path.closeSubpath()
    return path


def pen(colour: QColor, weight: float = 1, dashes: Dashes = None) -> QPen:
    """`dashes` are in pixels."""
    stroke = QPen(colour, weight, *_STROKE)
    if dashes:
        stroke.setDashPattern([length / weight for length in dashes])
    return stroke


def shape(
    painter: QPainter,
    path: QPainterPath,
    fill: QColor | None = None,
    edge: QColor | None = None,
    weight: float = 1,
    dashes: Dashes = None,
) -> None:
    if fill is not None:
        painter.fillPath(path, fill)
    if edge is not None:
        painter.strokePath(path, pen(edge, weight, dashes))


def box(
    painter: QPainter,
    rect: QRectF,
    fill: QColor | None = None,
    edge: QColor | None = None,
    weight: float = 1,
    dashes: Dashes = None,
    radius: float = 4,
) -> None:
    """A rounded box on whole pixels, its edge inside the rectangle."""
    inset = 0 if edge is None else weight / 2
    path = QPainterPath()
    path.addRoundedRect(QRectF(rect.toRect()).adjusted(inset, inset, -inset, -inset), radius, radius)
    shape(painter, path, fill, edge, weight, dashes)


def disc(
    painter: QPainter,
    centre: QPointF,
    radius: float,
    fill: QColor | None = None,
    edge: QColor | None = None,
    weight: float = 1,
    dashes: Dashes = None,
) -> None:
    path = QPainterPath()
    path.addEllipse(centre, radius, radius)
    shape(painter, path, fill, edge, weight, dashes)


def line(
    painter: QPainter, points: Sequence[QPointF], colour: QColor, weight: float = 1, dashes: Dashes = None
) -> None:
    shape(painter, polygon(points, closed=False), None, colour, weight, dashes)


def arrow_head(painter: QPainter, tip: QPointF, heading: float, colour: QColor, size: float = 9) -> None:
    shape(painter, polygon([tip, polar(tip, size, heading + 155), polar(tip, size, heading - 155)]), colour)


@lru_cache(maxsize=256)
def cap_height(face: QFont) -> float:
    return QFontMetricsF(face).capHeight()


@lru_cache(maxsize=_MEASURES_KEPT)
def width(words: str, face: QFont) -> float:
    return QFontMetricsF(face).horizontalAdvance(words)


@lru_cache(maxsize=_MEASURES_KEPT)
def elided(words: str, face: QFont, room: float) -> str:
    """The words on one line, cut with an ellipsis if they are wider than `room`."""
    return QFontMetricsF(face).elidedText(words.replace("\n", " "), Qt.TextElideMode.ElideRight, room + 0.5)


def wrapped(words: str, face: QFont, room: float) -> list[str]:
    """The words in lines no wider than `room`, but for a word that is wider by itself."""
    lines = [""]
    for word in words.split():
        if lines[-1] and width(f"{lines[-1]} {word}", face) > room:
            lines.append(word)
        else:
            lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines


def text(
    painter: QPainter,
    x: float,
    y: float,
    words: str,
    face: QFont,
    colour: QColor,
    align: float = LEFT,
    room: float | None = None,
) -> float:
    """One line of plain text with the middle of its capitals at `y`, elided to `room`. Returns its width."""
    line, span, drop, ascent = _set(words, face, room)
    painter.setFont(face)
    painter.setPen(colour)
    left, baseline = x - span * align, round(y + drop)
    if isinstance(line, str):
        painter.drawText(QPointF(left, baseline), line)
    else:
        painter.drawStaticText(QPointF(left, baseline - ascent), line)
    return span


@lru_cache(maxsize=512)
def _set(words: str, face: QFont, room: float | None) -> tuple[QStaticText | str, float, float, float]:
    """Choosing the glyphs takes longer than drawing them, so it is done once, with the measuring."""
    words = words if room is None else elided(words, face, room)
    measures = width(words, face), cap_height(face) / 2, QFontMetricsF(face).ascent()
    if max(words, default="") > _LAST_IN_EVERY_FACE:
        return words, *measures
    line = QStaticText(words.replace("\n", " "))
    line.setTextFormat(Qt.TextFormat.PlainText)
    return line, *measures


def caps_font(px: float = 13) -> QFont:
    """The spaced capitals of labels and headings. The font does the capitalising."""
    return _capitals(theme.scaled(px))


@lru_cache(maxsize=64)
def _capitals(px: int) -> QFont:
    face = QFont(theme.fixed_font("head", px, 1.2))
    face.setCapitalization(QFont.Capitalization.AllUppercase)
    return face


def focus_ring(painter: QPainter, rect: QRectF, colour: QColor) -> None:
    box(painter, rect, None, colour, 2, radius=6)
