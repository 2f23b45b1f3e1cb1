"""A line of the start screen's menu."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import PADDING
from bomber_campaign.gui.kit.paint import draw


class MenuLine(KeyButton):
    """Its name in capitals, a line about it, and its key. Short of height, the line is only a tooltip."""

    def __init__(self, label: str, key: str, detail: str, tip: str = "") -> None:
        super().__init__(label, key)
        self._detail = detail
        tips.set_tip(self, tips.lines(tip, detail))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(280, theme.scaled(68))

    def minimumSizeHint(self) -> QSize:
        return QSize(200, theme.scaled(26))

    def paintEvent(self, event: QPaintEvent) -> None:
        inks, rect, step = theme.inks(self), QRectF(self.rect()), theme.scaled(10)
        middle, right = rect.center().y(), rect.right() - PADDING
        with draw.painting(self) as painter:
            if self.underMouse() or self.hasFocus():
                painter.fillRect(rect, inks.raised)
                painter.fillRect(QRectF(0, 0, 4, rect.height()), inks.heading)
            draw.line(painter, [QPointF(PADDING, 0.5), QPointF(right, 0.5)], inks.raised)
            room = right - PADDING - self._cap_width() - 3
            y, note = middle + 1, theme.font("body", 13)
            if rect.height() >= theme.scaled(40):
                draw.text(painter, PADDING, y + step, self._detail, note, inks.muted, room=room)
                y -= step
            draw.text(painter, PADDING, y, self.label, draw.caps_font(21), inks.text, room=room)
            with draw.at(painter, QPointF(self._padding() - PADDING - 3, 0)):
                self._paint_cap(painter, inks.text)
            if self.hasFocus():
                draw.focus_ring(painter, rect, inks.focus)
