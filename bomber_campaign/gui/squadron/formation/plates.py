"""A bomber's plate in the formation view: her name and place, how she is, and who flies her."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import BLACK, WHITE
from bomber_campaign.gui.kit.paint import draw, icons
from bomber_campaign.gui.squadron.formation.sky_view import BomberView, Whereabouts

_INSET = 10


def verb_of(bomber: BomberView) -> str:
    return "Hand back" if bomber.by_hand else "Take over"


class BomberPlate:
    def __init__(self, painter: QPainter, bomber: BomberView, rect: QRectF, tall: bool) -> None:
        p, self._lost = theme.palette(), bomber.whereabouts is Whereabouts.LOST
        self._painter, self._bomber, self._rect, self._tall = painter, bomber, QRectF(rect.toRect()), tall
        self._left, self._right = (
            rect.left() + _INSET - 3 * (not tall),
            rect.right() - _INSET + 3 * (not tall),
        )
        card = theme.mix(p.paper, p.ink, 0.06) if p.night else theme.mix(p.paper, WHITE, 0.5)
        self._ground, self._ink, self._faint, self._alert = (
            (p.room, p.text, p.muted, p.alert) if self._lost else (card, p.ink, p.faded, p.accent)
        )
        self._worrying = bomber.calling or (bomber.whereabouts is Whereabouts.APART and bomber.aloft)

    def paint(self, pointed: bool) -> None:
        p, bomber, rect = theme.palette(), self._bomber, self._rect
        own = bomber.by_hand and not self._lost
        plain = p.ink if pointed else theme.mix(self._ground, self._ink, 0.35)
        edge = p.friendly if own else p.accent if self._worrying else plain
        draw.box(self._painter, rect.translated(0, 2), theme.fade(BLACK, 0.12))
        draw.box(self._painter, rect, self._ground)
        if self._lost:
            self._paint_loss()
        elif self._tall:
            self._paint_name(self._line(16), self._left, bomber.state, 16)
            self._paint_health(self._line(37), self._right)
            self._paint_handle(pointed)
        else:
            self._paint_folded()
        draw.box(self._painter, rect, None, edge, 2 if own or self._worrying or pointed else 1)

    def _line(self, down: int) -> float:
        return self._rect.top() + theme.scaled(down)

    def _paint_name(self, y: float, left: float, state: str, px: int, ink: QColor | None = None) -> None:
        colour = ink or (self._alert if self._worrying or self._lost else self._faint)
        taken = draw.text(self._painter, self._right, y, state, draw.caps_font(12), colour, draw.RIGHT)
        room, name = self._right - left - taken - 5 * bool(state), self._bomber.name
        size = next((each for each in (px, px - 2) if draw.width(name, draw.caps_font(each)) <= room), px - 2)
        draw.text(self._painter, left, y, name, draw.caps_font(size), ink or self._ink, room=room)

    def _paint_folded(self) -> None:
        """The first line is blue if she is the player's. The middle is no news, and names need the room."""
        p, bomber, y = theme.palette(), self._bomber, self._line(12)
        if bomber.by_hand:
            self._fill_band(self._rect.top(), self._line(23))
        left = self._paint_key(self._left, y, self._ground if bomber.by_hand else self._faint) + 5
        who = "You" if bomber.by_hand else "Calling" * bomber.calling
        self._paint_name(y, left, who, 14, self._ground if bomber.by_hand else None)
        y, right = self._line(33), self._right
        if bomber.state != "Middle":
            ink = p.accent if self._worrying else self._faint
            right -= draw.text(self._painter, right, y, bomber.state, draw.caps_font(12), ink, draw.RIGHT) + 4
        self._paint_health(y, right)

    def _paint_health(self, y: float, right: float) -> None:
        """As many signs as there is room for, and at the least the gravest one's icon."""
        painter, x, size = self._painter, self._left, theme.scaled(15 if self._tall else 11)
        for engine in self._bomber.engines:
            self._paint_engine(QPointF(x + size / 2, y), engine, size)
            x += size + (3 if self._tall else 1)
        x, face = x + (8 if self._tall else 4), theme.font("bold", 13)
        if not self._bomber.signs and draw.width(self._bomber.note, face) <= right - x:
            draw.text(painter, x, y, self._bomber.note, theme.font("body", 13), self._faint)
        for icon, words in self._bomber.signs:
            if x + 13 <= right:
                icons.paint(painter, icon, QPointF(x + 6, y), self._alert, self._ground, 13)
            x += 17
            if x + draw.width(words, face) <= right:
                x += draw.text(painter, x, y, words, face, self._alert) + 9

    def _paint_engine(self, centre: QPointF, state: str, size: int) -> None:
        if state != "running":
            icon = "fire" if state == "burning" else "barred"
            icons.paint(self._painter, icon, centre, self._alert, self._ground, size)
            return
        draw.disc(self._painter, centre, size / 2, theme.fade(self._ink, 0.16))
        for bearing in (20, 140, 260):
            blade = QPainterPath()
            blade.addEllipse(QPointF(0, -size / 4), size / 9, size / 4)
            with draw.at(self._painter, centre, bearing):
                draw.shape(self._painter, blade, self._ink)

    def _paint_handle(self, pointed: bool) -> None:
        p, painter, bomber, rect = theme.palette(), self._painter, self._bomber, self._rect
        top, face = self._line(50), theme.font("bold", 13)
        y, span = (top + rect.bottom()) / 2 - 1, draw.width(verb_of(bomber), face) + theme.scaled(44)
        button = QRectF(rect.right() - 5 - span, top + 1, span, rect.bottom() - top - 5)
        if bomber.by_hand:
            self._fill_band(top, rect.bottom())
            ink = self._ground
            draw.text(painter, self._left, y, "You fly her", draw.caps_font(14), ink)
        else:
            lit = pointed or bomber.calling
            ink = p.on_accent if lit else p.ink
            draw.box(painter, button, p.accent if lit else p.paper, None if lit else theme.fade(p.ink, 0.4))
            who, tone = ("Calling you", self._alert) if bomber.calling else ("Autopilot", self._faint)
            draw.text(painter, self._left, y, who, theme.font("body", 13), tone)
        draw.text(painter, button.left() + 8, y, verb_of(bomber), face, ink)
        self._paint_key(button.right() - 6 - theme.scaled(17), y, ink)

    def _paint_key(self, left: float, y: float, ink: QColor) -> float:
        cap = QRectF(left, y - theme.scaled(8), theme.scaled(17), theme.scaled(16))
        draw.box(self._painter, cap, theme.fade(ink, 0.2), radius=3)
        draw.text(
            self._painter, cap.center().x(), y, self._bomber.key, theme.font("bold", 12), ink, draw.CENTRE
        )
        return cap.right()

    def _fill_band(self, top: float, bottom: float) -> None:
        whole, band = QPainterPath(), QPainterPath()
        whole.addRoundedRect(self._rect, 4, 4)
        band.addRect(self._rect.left(), top, self._rect.width(), bottom - top)
        draw.shape(self._painter, whole.intersected(band), theme.palette().friendly)

    def _paint_loss(self) -> None:
        painter, bomber, face = self._painter, self._bomber, theme.font("body", 13)
        if not self._tall:
            count = f" · {bomber.parachutes} chutes" * (bomber.parachutes > 1)
            self._paint_name(self._rect.center().y(), self._left, bomber.state + count, 14)
            return
        self._paint_name(self._line(17), self._left, bomber.state, 16)
        y = self._line(38)
        taken = draw.text(painter, self._right, y, bomber.note, face, self._faint, draw.RIGHT)
        pitch = min(17, (self._right - self._left - taken - 6) / bomber.men)
        for man in range(bomber.men):
            icon, ink = ("parachute", self._ink) if man < bomber.parachutes else ("missing", self._faint)
            icons.paint(
                painter, icon, QPointF(self._left + (man + 0.5) * pitch, y), ink, self._ground, pitch - 2
            )
