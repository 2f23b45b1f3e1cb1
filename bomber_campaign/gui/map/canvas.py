"""The few strokes that a chart is made of, taking the plain points and boxes that geography gives."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from itertools import starmap

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPixmap, QPolygonF

from bomber_campaign.geography.projection import Point, polar
from bomber_campaign.geography.space import Box
from bomber_campaign.gui.kit import draw

_NO_FILL, _NO_STROKE = Qt.BrushStyle.NoBrush, Qt.PenStyle.NoPen
_HALO = [QPointF(*polar((0, 0), 1.5, bearing)) for bearing in range(0, 360, 45)]


def polygon(points: Sequence[Point]) -> QPolygonF:
    return QPolygonF(list(starmap(QPointF, points)))


class Words:
    """One line of plain text, measured. Text wider than `room` is cut short."""

    def __init__(self, text: str, font: QFont, colour: QColor, room: float = 220) -> None:
        self.text = draw.elided(text, font, room)
        self.font, self.colour = font, colour
        self.width = draw.width(self.text, font) - font.letterSpacing()
        self.height = font.pixelSize() + 1.0
        self.drop = draw.cap_height(font) / 2


class Canvas:
    def __init__(self, painter: QPainter) -> None:
        self.painter = painter

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        with draw.at(self.painter):
            self.painter.setClipRect(QRectF(*box))
            yield

    def moved(self, origin: Point, turn: float = 0) -> AbstractContextManager[None]:
        return draw.at(self.painter, QPointF(*origin), turn)

    def line(self, points: Sequence[Point], stroke: QPen) -> None:
        self.painter.setPen(stroke)
        self.painter.drawPolyline(polygon(points))

    def shape(self, points: Sequence[Point], fill: QColor | None, stroke: QPen | None = None) -> None:
        self._load(fill, stroke)
        self.painter.drawPolygon(polygon(points))

    def disc(self, centre: Point, radius: float, fill: QColor | None, stroke: QPen | None = None) -> None:
        self._load(fill, stroke)
        self.painter.drawEllipse(QPointF(*centre), radius, radius)

    def box(self, box: Box, fill: QColor | None, stroke: QPen | None = None, corner: float = 0) -> None:
        self._load(fill, stroke)
        self.painter.drawRoundedRect(QRectF(*box), corner, corner)

    def write(self, words: Words, centre: Point, halo: QColor | None = None) -> None:
        """A halo keeps coasts and arcs from running through the letters."""
        start = QPointF(centre[0] - words.width / 2, centre[1] + words.drop)
        onto = self.painter.deviceTransform()
        if halo is None or onto.isRotating():
            _letter(self.painter, start, words.text, words.font, words.colour, halo)
        else:
            picture = _haloed(words.text, words.font, words.colour.rgba(), halo.rgba(), onto.m11())
            draw.copy(self.painter, picture, start - _start_in_picture(words.font))

    def write_from(self, words: Words, left: float, middle: float) -> None:
        self.write(words, (left + words.width / 2, middle))

    def _load(self, fill: QColor | None, stroke: QPen | None) -> None:
        self.painter.setBrush(_NO_FILL if fill is None else fill)
        self.painter.setPen(_NO_STROKE if stroke is None else stroke)


def _letter(
    painter: QPainter, start: QPointF, text: str, font: QFont, ink: QColor, halo: QColor | None
) -> None:
    painter.setFont(font)
    if halo is not None:
        painter.setPen(halo)
        for step in _HALO:
            painter.drawText(start + step, text)
    painter.setPen(ink)
    painter.drawText(start, text)


@lru_cache(maxsize=128)
def _haloed(text: str, font: QFont, ink: int, halo: int, density: float) -> QPixmap:
    """A halo is nine strokes of the text, and the same names are lettered again at every step."""
    start = _start_in_picture(font)
    picture = QPixmap(QSize(round(draw.width(text, font) + 2 * start.x()), 2 * font.pixelSize()) * density)
    picture.fill(Qt.GlobalColor.transparent)
    with draw.painting(picture) as painter:
        painter.scale(density, density)
        _letter(painter, start, text, font, QColor.fromRgba(ink), QColor.fromRgba(halo))
    return picture


def _start_in_picture(font: QFont) -> QPointF:
    """It leaves room for the halo, for accents above, and for the tails of italics."""
    return QPointF(font.pixelSize() // 2, round(font.pixelSize() * 1.35))
