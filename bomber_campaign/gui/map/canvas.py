"""The few strokes that a chart is made of, taking the plain points and boxes that geography gives."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from bomber_campaign.geography.projection import Point, polar
from bomber_campaign.geography.space import Box
from bomber_campaign.gui.kit import draw


def pen(colour: QColor, width: float = 1, dashes: Sequence[float] = ()) -> QPen:
    """`dashes` are in pixels."""
    stroke = QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)
    if dashes:
        stroke.setDashPattern([dash / width for dash in dashes])
    return stroke


def polygon(points: Sequence[Point]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


class Words:
    """One line of plain text, measured. Text wider than `room` is cut short."""

    def __init__(self, text: str, font: QFont, colour: QColor, room: float = 220) -> None:
        metrics = QFontMetricsF(font)
        self.text = draw.elided(text, font, room)
        self.font, self.colour = font, colour
        self.width = metrics.horizontalAdvance(self.text) - font.letterSpacing()
        self.height = font.pixelSize() + 1.0
        self.drop = metrics.capHeight() / 2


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
        start = centre[0] - words.width / 2, centre[1] + words.drop
        self.painter.setFont(words.font)
        if halo is not None:
            self.painter.setPen(halo)
            for bearing in range(0, 360, 45):
                self.painter.drawText(QPointF(*polar(start, 1.5, bearing)), words.text)
        self.painter.setPen(words.colour)
        self.painter.drawText(QPointF(*start), words.text)

    def write_from(self, words: Words, left: float, middle: float) -> None:
        self.write(words, (left + words.width / 2, middle))

    def _load(self, fill: QColor | None, stroke: QPen | None) -> None:
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
        self.painter.setPen(Qt.PenStyle.NoPen if stroke is None else stroke)
