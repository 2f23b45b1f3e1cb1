"""A man's card, at his station or on the bench. Each sheds what it has no room for."""

from typing import Literal

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QSizePolicy

from bomber_campaign.campaign.airfield.view import ManView
from bomber_campaign.english import plural
from bomber_campaign.gui.airfield.men.man_marks import about, name_within, paint_strain
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.airfield.tiles import PaintedButton, snug_text
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, emblems, icons
from bomber_campaign.gui.kit.paint.faces import paint_face
from bomber_campaign.gui.kit.short_names import abbreviated, short_job
from bomber_campaign.rules import forecast

CardPart = Literal["", "in_hand", "open", "under", "shut"]
"""While a man is being moved: he is this one; he may go here; he is over it; he may not go here."""

_PAD, _FOLDED_FACE, _LEAST_FACE = 9, 40, 24


class ManCard(PaintedButton):
    """The points that it tells of are on the screen."""

    dragged = Signal(QPoint)
    dropped = Signal(QPoint)
    man: ManView

    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self.planner = planner
        self.part: CardPart = ""
        self._pressed_at: QPoint | None = None
        self._dragging = False

    def set_part(self, part: CardPart) -> None:
        if part != self.part:
            self.part = part
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pressed_at, self._dragging = event.position().toPoint() if self.isDown() else None, False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None:
            moved = (event.position().toPoint() - self._pressed_at).manhattanLength()
            self._dragging = self._dragging or moved >= QApplication.startDragDistance()
        if self._dragging:
            self.setDown(False)
            self.dragged.emit(event.globalPosition().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragging, self._dragging, self._pressed_at = self._dragging, False, None
        super().mouseReleaseEvent(event)
        if dragging:
            self.dropped.emit(event.globalPosition().toPoint())

    def paint(self, painter: QPainter) -> None:
        p, inks, rect = theme.palette(), theme.inks(self), QRectF(self.rect())
        fill, edge, weight = self.colours()
        if self.part in ("in_hand", "open", "under"):
            fill = fill if self.part == "open" else theme.mix(inks.field, p.friendly, 0.18)
            edge, weight = p.friendly, 2
        painter.setOpacity(0.45 if self.part == "shut" else 1)
        draw.box(painter, rect, fill, edge, weight, (5, 3) if self.part == "open" else None)
        self.paint_man(painter, fill)
        if self.hasFocus():
            painter.setOpacity(1)
            draw.box(painter, rect, None, inks.focus, 3)

    def colours(self) -> tuple[QColor, QColor, int]:
        inks = theme.inks(self)
        return inks.field, inks.text if self.underMouse() else inks.line, 1

    def paint_man(self, painter: QPainter, fill: QColor) -> None:
        raise NotImplementedError


class StationCard(ManCard):
    gift_wanted = Signal()

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self.station, self._number, self._title = "", 0, ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_man(self, man: ManView, number: int, station: str) -> None:
        name = self.planner.crew.aircraft.crew[station].name
        if self.shows_already(man, number, station, name):
            return
        self.man, self.station, self._number = man, station, number
        self._title = abbreviated(short_job(name))
        self.describe(
            f"{name}: {man.airman.name}", *about(man), "He has a gift to choose." * self._gift_is_due
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(60, theme.scaled(54) + _FOLDED_FACE - 8)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (
            self.isDown()
            and not self.part
            and self._gift_is_due
            and self.gift_box().contains(event.position())
        ):
            self.setDown(False)
            self.gift_wanted.emit()
        super().mouseReleaseEvent(event)

    def gift_box(self) -> QRectF:
        if self._folded:
            return draw.around(QPointF(self.width() - 15, theme.scaled(21) + 10), 20, 20)
        return QRectF(8, self.height() - theme.scaled(35), self.width() - 16, theme.scaled(26))

    def colours(self) -> tuple[QColor, QColor, int]:
        inks = theme.inks(self)
        if self.man.nerve == "spent" or self.man.hurt:
            return theme.mix(inks.field, inks.alert, 0.1), inks.alert, 2
        return super().colours()

    def paint_man(self, painter: QPainter, fill: QColor) -> None:
        (self._paint_folded if self._folded else self._paint_whole)(painter, fill)

    def _paint_whole(self, painter: QPainter, fill: QColor) -> None:
        """His figures go under his name if there is height for that, and else beside his face."""
        inks, man, left, right = theme.inks(self), self.man, _PAD, self.width() - _PAD
        top, pitch = theme.scaled(31), theme.scaled(18)
        room = self.height() - top - theme.scaled(26) - pitch * bool(man.nerve) - self._foot
        stacked = room - pitch >= right - left - theme.scaled(20)
        side = min(room - pitch, right - left) if stacked else min(room, right - left - theme.scaled(36))
        self._paint_heading(painter, left, right, top / 2 + 1.5)
        paint_face(painter, QRectF(left, top, side, side), man.portrait, self)
        self._paint_name(painter, left, right, y := top + side + theme.scaled(15), 14)
        if stacked:
            figures, y = " · ".join(self._figures()), y + pitch
            snug_text(painter, left, y, figures, theme.font("body", 13), inks.muted, right - left)
        else:
            self._paint_figures(painter, (left + side + self.width()) / 2, top, side)
        paint_strain(painter, left, right, y + pitch, man, self.planner.view, inks)
        self._paint_foot(painter, left, right, fill)

    def _paint_folded(self, painter: QPainter, fill: QColor) -> None:
        inks, man, left, right = theme.inks(self), self.man, 6, self.width() - 6
        top, pitch = theme.scaled(21), theme.scaled(14)
        room = self.height() - top - theme.scaled(19) - pitch * bool(man.nerve)
        side = min(room, _FOLDED_FACE + 12, right - left - theme.scaled(34)) * (room >= _LEAST_FACE)
        self._paint_heading(painter, left, right, top / 2 + 1.5)
        if side:
            paint_face(painter, QRectF(left, top, side, side), man.portrait, self)
            self._paint_beside(painter, QRectF(left + side + 4, top, right - left - side - 4, side), fill)
        if self._gift_is_due:
            p = theme.palette()
            draw.box(painter, self.gift_box(), p.friendly)
            icons.paint(painter, "medal", self.gift_box().center(), p.paper, p.friendly, 13)
        y = top + side + theme.scaled(10)
        self._paint_name(painter, left, right - 20 * (self._gift_is_due and not side), y, 13)
        paint_strain(painter, left, right, y + pitch + 2 * (not side), man, self.planner.view, inks)
        if (y := y + pitch * (1 + bool(man.nerve)) + 1) < self.height() - theme.scaled(8):
            draw.text(painter, left, y, man.note, theme.font("head", 13), inks.muted, room=right - left)

    def _paint_name(self, painter: QPainter, left: float, right: float, y: float, px: int) -> None:
        face, room = theme.font("bold", px), right - left
        snug_text(painter, left, y, name_within(self.man, face, room), face, theme.inks(self).text, room)

    @property
    def _gift_is_due(self) -> bool:
        return self.man.gift is not None and not self.man.gift.wished

    @property
    def _foot(self) -> int:
        return theme.scaled(44 if self.man.nerve else 26)

    @property
    def _folded(self) -> bool:
        return self.height() < theme.scaled(31 + 43) + self._foot + _FOLDED_FACE

    def _stands_in(self) -> bool:
        view, post = self.planner.view, (self.planner.crew_id, self.station)
        return any((man.airman.crew_id, man.airman.role) == post for man in (*view.resting, *view.hospital))

    def _paint_heading(self, painter: QPainter, left: float, right: float, y: float) -> None:
        inks, radius = theme.inks(self), 7.5 if self._folded else 9
        health = emblems.Health.LIGHT if self.man.hurt else emblems.Health.FIT
        emblems.token(painter, QPointF(left + radius, y), self._number, health, inks, radius)
        left += 2 * radius + (4 if self._folded else 7)
        faces = (draw.caps_font(13), theme.font("head", 13))
        face = next((each for each in faces if draw.width(self._title, each) <= right - left), faces[-1])
        draw.text(painter, left, y, self._title, face, inks.text, room=right - left)

    def _figures(self) -> dict[str, tuple[int, str]]:
        """By their words in full."""
        man, rules = self.man, self.planner.tour.theatre.figures
        ace = "ace" in forecast.distinctions(rules, man.missions, man.kills)
        kills = [(man.kills, "ace" if ace else plural(man.kills, "kill"))] * bool(man.kills)
        return {f"{figure} {word}": (figure, word) for figure, word in [(man.missions, "flown"), *kills]}

    def _paint_figures(self, painter: QPainter, x: float, top: float, side: float) -> None:
        inks, tall, small = theme.inks(self), side >= theme.scaled(72), theme.font("body", 12)
        for place, (words, (figure, word)) in enumerate(self._figures().items()):
            if tall:
                y = top + theme.scaled(12) + place * min(side / 2, theme.scaled(44))
                draw.text(painter, x, y, str(figure), theme.font("head", 22), inks.text, draw.CENTRE)
                draw.text(painter, x, y + theme.scaled(18), word, small, inks.muted, draw.CENTRE)
            else:
                y, room = top + theme.scaled(10 + 18 * place), 2 * (self.width() - x) - 4
                draw.text(painter, x, y, words, theme.font("head", 13), inks.text, draw.CENTRE, room)

    def _paint_beside(self, painter: QPainter, box: QRectF, fill: QColor) -> None:
        """His gifts as icons, and under them his figures."""
        inks, pitch, due = theme.inks(self), theme.scaled(14), self._gift_is_due
        for place in range(due, min(len(self.man.gifts), int(box.width() // 12) - due)):
            centre = QPointF(box.right() - 6 - 12 * place - 10 * due, box.top() + 9)
            icons.paint(painter, "medal", centre, theme.palette().friendly, fill, 13)
        for place, words in enumerate(reversed(list(self._figures())[: int((box.height() - 18) // pitch)])):
            y, face = box.bottom() - (place + 0.4) * pitch, theme.font("head", 13)
            draw.text(painter, box.right(), y, words, face, inks.muted, draw.RIGHT, box.width() + 2)

    def _paint_foot(self, painter: QPainter, left: float, right: float, fill: QColor) -> None:
        p, inks, man, pitch = theme.palette(), theme.inks(self), self.man, theme.scaled(18)
        top, bold = self.height() - self._foot, theme.font("bold", 13)
        painter.fillRect(QRectF(left, top, right - left, 1), theme.mix(fill, inks.line, 0.6))
        if self._gift_is_due:
            box = self.gift_box()
            draw.box(painter, box, p.friendly)
            icons.paint(painter, "medal", QPointF(box.left() + 12, box.center().y()), p.paper, p.friendly, 13)
            words = (
                "Choose his gift" if draw.width("Choose his gift", bold) < box.width() - 26 else "His gift"
            )
            draw.text(painter, box.left() + 23, box.center().y(), words, bold, p.paper)
            return
        rows = self._foot // pitch
        note = man.note if len(man.gifts) < rows or man.hurt or self._stands_in() else ""
        note = note or f"Of {man.airman.town}" * (not man.gifts)
        notes = draw.wrapped(note, theme.font("body", 12), right - left) if note else []
        notes = [note] if len(notes) > rows - bool(man.gifts) else notes
        gifts = man.gifts[-(rows - len(notes)) :] if rows > len(notes) else ()
        y = top + theme.scaled(13)
        for place, gift in enumerate(gifts):
            more = len(man.gifts) - len(gifts) if not place else 0
            for extra in range(more, -1, -1):
                icons.paint(painter, "medal", QPointF(left + 6 + 5 * extra, y), p.friendly, fill, 13)
            indent = left + 16 + 5 * more
            snug_text(painter, indent, y, gift.short, bold, p.friendly, right - indent + 5)
            y += pitch
        for line in notes:
            snug_text(painter, left, y, line, theme.font("body", 12), inks.muted, right - left + 5)
            y += pitch


class BenchCard(ManCard):
    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self._away = False

    def show_man(self, man: ManView, group: str, away: bool) -> None:
        if self.shows_already(man, group, away):
            return
        self.man, self._away = man, away
        self.describe(f"{group}: {man.airman.name}", *about(man))

    def colours(self) -> tuple[QColor, QColor, int]:
        fill, edge, weight = super().colours()
        return theme.mix(theme.inks(self).ground, edge, 0.1) if self._away else fill, edge, weight

    def paint_man(self, painter: QPainter, fill: QColor) -> None:
        (self._paint_tall if self.height() >= theme.scaled(72) else self._paint_low)(painter, fill)

    def _paint_tall(self, painter: QPainter, fill: QColor) -> None:
        inks, man, bold = theme.inks(self), self.man, theme.font("bold", 14)
        side = min(self.height() - _PAD - theme.scaled(29), self.width() * 0.38)
        paint_face(painter, QRectF(_PAD, _PAD, side, side), man.portrait, self)
        left, right, y = _PAD + side + 7, self.width() - _PAD, _PAD + theme.scaled(8)
        first = man.airman.name.rpartition(" ")[0] * (self.height() >= theme.scaled(88))
        for words in filter(None, (first, man.airman.surname)):
            snug_text(painter, left, y, words, bold, inks.text, right - left + 4)
            y += theme.scaled(18)
        snug_text(painter, left, y, man.trade, theme.font("body", 12), inks.muted, right - left + 4)
        y = self.height() - theme.scaled(15)
        if self._away:
            mark = "light_wound" if man.fly else "serious_wound"
            icons.paint(painter, mark, QPointF(_PAD + 7, y), inks.alert, fill, 14)
            snug_text(painter, _PAD + 19, y, man.note, theme.font("bold", 12), inks.alert, right - _PAD - 14)
        else:
            paint_strain(painter, _PAD, right, y, man, self.planner.view, inks)

    def _paint_low(self, painter: QPainter, fill: QColor) -> None:
        """Under his name is his trade, with anything that would keep him from it."""
        inks, man, side, middle = theme.inks(self), self.man, self.height() - 8, self.height() / 2
        paint_face(painter, QRectF(4, 4, side, side), man.portrait, self)
        left, room, apart = side + 10, self.width() - side - 13, theme.scaled(7.5)
        snug_text(painter, left, middle - apart, man.airman.surname, theme.font("bold", 13), inks.text, room)
        words = man.note if self._away else f"{man.trade}, {man.nerve}" if man.nerve_costs else man.trade
        ink = inks.alert if self._away or man.nerve_costs else inks.muted
        snug_text(painter, left, middle + apart, words, theme.font("body", 12), ink, room)
