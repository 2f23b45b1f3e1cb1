"""How the grid's squares, heads and key are painted."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.theme import Inks
from bomber_campaign.gui.kit.paint import draw, icons
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.records.tour_grid.grid_view import NEWCOMER, GridColumn, Square

_SLANT = -42
_RED = ("light_wound", "serious_wound", "frostbite", "cross", "warning")


def paint_head(
    painter: QPainter, top: QRectF, column: GridColumn, coming: bool, right: float, inks: Inks
) -> None:
    """`top` is the column's first square."""
    x, y, p = top.center().x(), top.top() - theme.scaled(11), theme.palette()
    colour = p.on_accent if coming else inks.text if column.flown else inks.muted
    if coming:
        draw.box(painter, draw.around(QPointF(x, y), top.width() - 2, theme.scaled(19)), p.accent, radius=2)
        words = "now" if column.flown else "next"
        draw.text(painter, x, y - theme.scaled(18), words, theme.font("bold", 12), inks.alert, draw.CENTRE)
    elif column.flown:
        room = min(theme.scaled(66), (right - x) * 1.3 + 4)
        with draw.at(painter, QPointF(x - 3, y - theme.scaled(17)), _SLANT):
            draw.text(painter, 0, 0, column.flown.target or "", theme.font("body", 12), inks.text, room=room)
    counts = not column.squares or (column.flown and column.flown.counts)
    draw.text(
        painter, x, y, str(column.number) if counts else "–", theme.font("head", 14), colour, draw.CENTRE
    )


def paint_job(painter: QPainter, rect: QRectF, job: str, chosen: bool, inks: Inks) -> None:
    if chosen:
        draw.box(painter, rect.adjusted(0, 0, -1, 0), inks.text, radius=3)
    face, colour = theme.font("bold" if chosen else "body", 13), inks.ground if chosen else inks.text
    draw.text(painter, 6, rect.center().y(), job, face, colour, room=rect.width() - 8)


def paint_square(painter: QPainter, rect: QRectF, square: Square | None, inks: Inks) -> None:
    inner, centre = rect.adjusted(1, 1, -1, -1), rect.center()
    if square is None:
        draw.box(painter, inner, None, theme.mix(inks.ground, inks.line, 0.6), radius=2)
        return
    ground, marks = _ground(square, inks), square.marks
    draw.box(painter, inner, ground, radius=2)
    if square.initials and marks:
        painter.fillRect(
            QRectF(inner.toRect()).adjusted(0, 0, 3 - inner.width(), 0), theme.palette().friendly
        )
    elif square.initials:
        _paint_initials(painter, centre, square.initials, inks)
    elif not marks:
        draw.disc(painter, centre, 1.7, inks.muted)
    size = min(16, inner.height() - 3, (inner.width() - 3) / max(1, len(marks)))
    for index, mark in enumerate(marks):
        place = centre + QPointF((index - (len(marks) - 1) / 2) * size + bool(square.initials), 0)
        icons.paint(painter, mark, place, inks.alert if mark in _RED else inks.text, ground, size)


def _ground(square: Square, inks: Inks) -> QColor:
    """Replacements take turns at two blues, so that each man's run of missions stands apart."""
    p = theme.palette()
    if square.harm:
        return theme.mix(inks.ground, p.accent, 0.2)
    if not square.generation:
        return theme.mix(inks.ground, p.brass if p.night else p.rule, 0.14)
    blue = theme.mix(inks.ground, p.friendly, 0.13) if p.night else p.sea
    return blue if square.generation % 2 else theme.mix(blue, p.friendly, 0.15)


def _paint_initials(painter: QPainter, centre: QPointF, initials: str, inks: Inks) -> None:
    draw.box(painter, draw.around(centre, 24, 16), theme.palette().friendly, radius=8)
    draw.text(
        painter, centre.x(), centre.y(), initials, theme.fixed_font("head", 12), inks.ground, draw.CENTRE
    )


class GridKey(Painted):
    """The last marks are left out if there is no room."""

    def __init__(self) -> None:
        super().__init__()
        self._meanings: Mapping[str, str] = {}
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_marks(self, meanings: Mapping[str, str]) -> None:
        self._meanings = meanings
        self.setAccessibleName("Key: " + ", ".join(meanings.values()))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, theme.scaled(20))

    def paint(self, painter: QPainter) -> None:
        inks, marks, y = theme.inks(self), list(self._meanings), self.height() / 2
        while (x := self.width() - sum(_key_width(self._meanings[mark]) for mark in marks)) < 0:
            marks.pop()
        for mark in marks:
            if mark != NEWCOMER:
                colour = inks.alert if mark in _RED else inks.text
                icons.paint(painter, mark, QPointF(x + 20, y), colour, inks.ground, 14)
            else:
                _paint_initials(painter, QPointF(x + 18, y), "AB", inks)
            draw.text(painter, x + 33, y, self._meanings[mark], theme.font("body", 12), inks.muted)
            x += _key_width(self._meanings[mark])


def _key_width(words: str) -> float:
    return 34 + draw.width(words, theme.font("body", 12))
