"""A painted widget whose parts the keyboard walks through."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.access.stand_ins import SpokenPart
from bomber_campaign.gui.kit.buttons import ENTER_KEYS
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.painted import Painted

_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_ENDS: dict[int, int] = {Qt.Key.Key_Home: 0, Qt.Key.Key_End: -1}


class Walked(Painted):
    """Override `paint` and `parts`. Tab comes here, the arrows move a ring, and Enter or a click presses."""

    def __init__(self, name: str, *, only_by_ear: bool = False) -> None:
        """With nothing in it to press, it may be worth a stop `only_by_ear`."""
        super().__init__()
        self._at: str | None = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if only_by_ear else Qt.FocusPolicy.TabFocus)

    def current_part(self) -> str | None:
        part = self._part_in_hand()
        return part.id if part else None

    def go_to(self, part_id: str) -> None:
        """Override this as well, for something that follows the ring."""
        self._at = part_id
        self.update()
        if self.hasFocus():
            self._scroll_to_ring()

    def part_at(self, point: QPointF) -> SpokenPart | None:
        return next((part for part in self.parts() if part.rect.contains(point)), None)

    def tip_at(self, point: QPointF) -> str:
        part = self.part_at(point)
        return tips.lines(part.name, part.description) if part else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if speech.listening() and self.focusPolicy() is Qt.FocusPolicy.NoFocus:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if self.hasFocus() and (part := self._part_in_hand()):
            with draw.painting(self) as painter:
                draw.focus_ring(painter, part.rect.adjusted(1, 1, -1, -1), theme.inks(self).focus)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._scroll_to_ring()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        part = self.part_at(event.position())
        if part and part.press and event.button() == Qt.MouseButton.LeftButton:
            self.go_to(part.id)
            part.press()
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, ids, part = event.key(), [part.id for part in self.parts()], self._part_in_hand()
        if part and key in _STEPS:
            self.go_to(ids[(ids.index(part.id) + _STEPS[key]) % len(ids)])
        elif part and key in _ENDS:
            self.go_to(ids[_ENDS[key]])
        elif part and part.press and key in ENTER_KEYS:
            part.press()
        else:
            super().keyPressEvent(event)

    def _part_in_hand(self) -> SpokenPart | None:
        parts = self.parts()
        return next((part for part in parts if part.id == self._at), parts[0] if parts else None)

    def _scroll_to_ring(self) -> None:
        area: QWidget | None = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and (content := area.widget()) and (part := self._part_in_hand()):
            middle = self.mapTo(content, part.rect.center().toPoint())
            area.ensureVisible(middle.x(), middle.y(), 0, round(part.rect.height() / 2) + 4)
