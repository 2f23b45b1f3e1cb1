"""The marks that a sheet is made of: print, typing and pencil, each fitted to the box that it is given."""

import math
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw

Lettering = Literal["heading", "label", "print", "typed", "pencil", "red pencil"]

_SMALLEST = 7
_GROUP = 5
_BOXES_IN_A_ROW = 25


@dataclass(frozen=True)
class Inkwell:
    ink: QColor
    faded: QColor
    rule: QColor
    red: QColor
    pencil: QColor
    land: QColor
    sea: QColor
    paper: QColor


IN_COLOUR = Inkwell(
    theme.DAY.ink,
    theme.DAY.faded,
    *map(QColor, ("#bdb595", "#a82e19", "#3d4757", "#e8dab0", "#c9d9d0", "#f6efd9")),
)
IN_BLACK = Inkwell(*map(QColor, ("#000", "#333", "#999", "#000", "#222", "#fff", "#e8e8e8", "#fff")))


class Clerk:
    def __init__(self, painter: QPainter, inks: Inkwell) -> None:
        self.painter, self.inks = painter, inks

    def write(self, box: QRectF, words: str, how: Lettering, px: int = 13, centred: bool = False) -> QRectF:
        """Wrapped, and as much smaller than `px` as it must be to fit. Returns where the words lie."""
        across = Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft
        flags = int(across | Qt.AlignmentFlag.AlignVCenter) | int(Qt.TextFlag.TextWordWrap)
        words = words.upper() if how in ("heading", "label") else words
        for size in range(max(px, _SMALLEST), _SMALLEST - 1, -1):
            face = _face(how, size)
            taken = QFontMetricsF(face).boundingRect(box, flags, words)
            if taken.width() <= box.width() and taken.height() <= box.height() + 2:
                break
        else:
            lines = max(1, box.height() // QFontMetricsF(face).height())
            words = draw.elided(words, face, box.width() * (0.85 * lines if lines > 1 else 1))
        inks = self.inks
        colours = {"heading": inks.red, "label": inks.faded, "pencil": inks.pencil, "red pencil": inks.red}
        self.painter.setFont(face)
        self.painter.setPen(colours.get(how, inks.ink))
        self.painter.drawText(box, flags | int(Qt.TextFlag.TextDontClip), words)
        return taken

    def rule(self, left: float, right: float, y: float, weight: float = 0, dotted: bool = False) -> None:
        """A faint one, unless it has a weight."""
        colour = self.inks.ink if weight else self.inks.rule
        draw.line(
            self.painter, [QPointF(left, y), QPointF(right, y)], colour, weight or 0.8, (1.5, 2) * dotted
        )

    def upright(self, x: float, top: float, bottom: float) -> None:
        draw.line(self.painter, [QPointF(x, top), QPointF(x, bottom)], self.inks.rule, 0.8)

    def heading(self, left: float, right: float, y: float, words: str) -> None:
        """Over a rule at `y`."""
        self.write(QRectF(left, y - 21, right - left, 20), words, "heading", 15)
        self.rule(left, right, y, 1)

    def token(self, centre: QPointF, number: int, radius: float, colour: QColor, solid: bool = False) -> None:
        draw.disc(self.painter, centre, radius, colour if solid else self.inks.paper, colour, 1.3)
        face, ink = theme.fixed_font("head", radius * 1.35), self.inks.paper if solid else colour
        draw.text(self.painter, centre.x(), centre.y(), str(number), face, ink, draw.CENTRE)

    def boxes(self, room: QRectF, count: int, used: int, side: float = 9, gap: float = 0) -> float:
        """In fives, the first `used` of them struck through. Returns where they end."""
        across = max(1, min(count, _BOXES_IN_A_ROW))
        rows = math.ceil(count / across)
        pitch = min(side + gap, room.width() / (across + 0.3 * ((across - 1) // _GROUP)))
        height = min(side, pitch * 1.3, room.height() / max(1, rows))
        top = room.center().y() - height * rows / 2
        for index in range(count):
            row, column = divmod(index, across)
            left = room.left() + pitch * (column + 0.3 * (column // _GROUP))
            box = QRectF(left, top + row * height, pitch * side / (side + gap), height)
            self.painter.setPen(draw.pen(self.inks.faded, 0.7))
            self.painter.setBrush(Qt.BrushStyle.NoBrush)
            self.painter.drawRect(box)
            if index < used and gap:
                self.cross(box.center(), box.width() / 2, self.inks.pencil)
            elif index < used:
                draw.line(self.painter, [box.bottomLeft(), box.topRight()], self.inks.pencil, 1.3)
        return room.left() + pitch * (across + 0.3 * ((across - 1) // _GROUP))

    def cross(self, centre: QPointF, reach: float, colour: QColor, weight: float = 1.4) -> None:
        for bearing in (42, 132):
            ends = [draw.polar(centre, reach * 1.35, bearing + half) for half in (0, 180)]
            draw.line(self.painter, ends, colour, weight)

    def star(self, centre: QPointF, reach: float) -> None:
        """In one stroke."""
        points = [draw.polar(centre, reach, 4 + 144 * point) for point in range(5)]
        draw.shape(self.painter, draw.polygon(points), None, self.inks.pencil, 1.2)

    def ring(self, box: QRectF, colour: QColor) -> None:
        """A little more than once round, as a hand would."""
        points = []
        for step in range(40):
            angle, swell = math.radians(170 + step * 10), 1 + step / 400
            reach = QPointF(math.cos(angle) * box.width(), math.sin(angle) * box.height()) * swell / 2
            points.append(box.center() + reach)
        draw.line(self.painter, points, colour, 1.2)


def _face(how: Lettering, px: int) -> QFont:
    match how:
        case "heading" | "label":
            face = QFont(theme.fixed_font("head", px, 0.6))
        case "typed":
            face = QFont(theme.fixed_font("typed_bold", px))
        case _:
            face = QFont(theme.fixed_font("body", px))
            face.setItalic(how != "print")
    face.setFeature(QFont.Tag("liga"), 0)  # A ligature is not found by a search of the PDF.
    return face
