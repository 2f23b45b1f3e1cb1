"""The few strokes that a chart is made of, taking the plain points and boxes that geography gives."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import starmap

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPolygonF

from bomber_campaign.geography.projection import Point, polar
from bomber_campaign.geography.space import Box
from bomber_campaign.gui.kit.paint import draw, stamps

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
        if halo is None:
            self._letter(words, start, words.colour)
            return

        def paint(canvas: Canvas) -> None:
            for step in _HALO:
                canvas._letter(words, start + step, halo)
            canvas._letter(words, start, words.colour)

        look = (words.text, words.font, words.colour.rgba(), halo.rgba())
        self.stamp(Box.about(centre, words.width + words.height, 2 * words.height), look, paint)

    def stamp(self, box: Box, key: Hashable, paint: Callable[["Canvas"], None]) -> None:
        """For what is lettered again at every step. See `stamps.paint`."""
        stamps.paint(self.painter, QRectF(*box), key, lambda painter: paint(Canvas(painter)))

    def write_from(self, words: Words, left: float, middle: float) -> None:
        self.write(words, (left + words.width / 2, middle))

    def _letter(self, words: Words, start: QPointF, colour: QColor) -> None:
        self.painter.setFont(words.font)
        self.painter.setPen(colour)
        self.painter.drawText(start, words.text)

    def _load(self, fill: QColor | None, stroke: QPen | None) -> None:
        self.painter.setBrush(_NO_FILL if fill is None else fill)
        self.painter.setPen(_NO_STROKE if stroke is None else stroke)
