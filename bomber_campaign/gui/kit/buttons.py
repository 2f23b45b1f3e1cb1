"""The game's button: its words, and the key that presses it."""

import re
import sys
from collections.abc import Callable

from PySide6.QtCore import QObject, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QFont, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QPushButton,
    QRadioButton,
    QSizePolicy,
    QToolButton,
)

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import WHITE
from bomber_campaign.gui.kit.paint import draw, icons

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)

# Keys that a focused control needs for itself, or a keyboard alone could not work it.
_NEEDED_BY: dict[str, tuple[type[QAbstractButton], ...]] = {
    "Space": (QCheckBox, QRadioButton),
    "Enter": (QAbstractButton,),
}

# The key that a Mac calls Delete is Qt's Backspace.
_TWINS = {"Enter": "Return"} | ({"Del": "Backspace"} if sys.platform == "darwin" else {})
_CHORD = re.compile(r"\b(?:(?:Ctrl|Alt|Shift)\+)+\w+")


def key_names(words: str) -> str:
    """The words, with each chord in them as this system names it: "Ctrl+Z" is "⌘Z" on a Mac."""
    native = QKeySequence.SequenceFormat.NativeText
    return _CHORD.sub(lambda chord: QKeySequence(chord[0]).toString(native) or chord[0], words)


class KeyButton(QPushButton):
    """A button that shows its key, such as "M", "Space", "Enter" or "Ctrl+Z".

    The key works anywhere in the window while the button is visible and enabled. Enter presses the
    button that has the focus.
    """

    def __init__(self, label: str = "", key: str = "", *, primary: bool = False, tip: str = "") -> None:
        super().__init__()
        self.label, self.key, self.primary = "", "", primary
        self.cap = ""
        self._folded = False
        self._shortcut = QShortcut(self)
        self._shortcut.setAutoRepeat(False)
        self._shortcut.activated.connect(self._key_pressed)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        self.set_label(label, key)
        tips.set_tip(self, tip)
        theme.changed.connect(self.updateGeometry)

    def set_label(self, label: str, key: str | None = None) -> None:
        """Change the words, and the key too if one is given."""
        wanted = label, self.key if key is None else key
        if wanted == (self.label, self.key):
            return
        self.label, self.key = wanted
        self.cap = key_names(self.key)
        self.setText(tips.literal(label))
        self.setAccessibleName(label)
        keys = (_TWINS.get(self.key), self.key)
        self._shortcut.setKeys([QKeySequence(name) for name in keys if name])
        self.updateGeometry()
        self.update()

    def set_folded(self, folded: bool) -> None:
        """Folded, it sets its words on two lines and takes less width."""
        if folded != self._folded:
            self._folded = folded
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        words = max(draw.width(line, self._face()) for line in self._lines())
        span = 2 * self._padding() + self._tick_width() + words + self._cap_room()
        return QSize(round(span) + 1, (44 if self.primary else 40) + theme.scaled(24) - 24)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, edge, ink = self._colours()
        rect = QRectF(self.rect())
        with draw.painting(self) as painter, draw.at(painter, opacity=1 if self.isEnabled() else 0.45):
            draw.box(painter, rect, fill, edge)
            if self.hasFocus():
                ring = rect.adjusted(3, 3, -3, -3) if self.primary else rect
                draw.box(painter, ring, None, ink if self.primary else theme.inks(self).focus, 2)
            self._paint_words(painter, ink, fill)
            if self.key:
                self._paint_cap(painter, ink)

    def _key_pressed(self) -> None:
        focused = QApplication.focusWidget()
        if isinstance(focused, QAbstractButton) and isinstance(focused, _NEEDED_BY.get(self.key, ())):
            focused.click()
        else:
            self.click()

    def _colours(self) -> tuple[QColor, QColor, QColor]:
        p, inks = theme.palette(), theme.inks(self)
        lit = self.isEnabled() and (self.underMouse() or self.isDown())
        if self.primary:
            fill = theme.mix(p.accent, WHITE, 0.08) if lit and not self.isDown() else p.accent
            return fill, theme.mix(p.accent, WHITE, 0.3), p.on_accent
        fill = inks.raised if lit or self.isChecked() else inks.ground
        return fill, inks.text if self.isDown() or self.isChecked() else inks.line, inks.text

    def _paint_words(self, painter: QPainter, ink: QColor, fill: QColor) -> None:
        lines, middle, pitch = self._lines(), self.height() / 2, theme.scaled(15)
        left = self._padding() + self._tick_width()
        if self.isCheckable():
            mark = draw.around(QPointF(self._padding() + 7, middle), 14, 14)
            draw.box(painter, mark, None, theme.inks(self).muted, radius=3)
            if self.isChecked():
                icons.paint(painter, "tick", mark.center(), ink, fill, 11)
        room = self.width() - left - self._padding() - self._cap_room()
        align = draw.LEFT if self.key else draw.CENTRE
        for index, line in enumerate(lines):
            y = middle + (index - (len(lines) - 1) / 2) * pitch
            draw.text(painter, left + room * align, y, line, self._face(), ink, align, room)

    def _paint_cap(self, painter: QPainter, ink: QColor) -> None:
        inks, height, span = theme.inks(self), theme.scaled(24 if self.primary else 20), self._cap_width()
        cap = QRectF(self.width() - self._padding() + 3 - span, (self.height() - height) / 2, span, height)
        if self.primary:
            draw.box(painter, cap, None, ink)
        else:
            draw.box(painter, cap, inks.raised, radius=3)
        colour = ink if self.primary else inks.muted
        draw.text(painter, cap.center().x(), cap.center().y(), self.cap, _cap_face(), colour, draw.CENTRE)

    def _lines(self) -> tuple[str, ...]:
        words = self.label.split()
        if not self._folded or len(words) < 2:
            return (self.label,)
        splits = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words)))
        return min(splits, key=lambda pair: max(map(len, pair)))

    def _face(self) -> QFont:
        return draw.caps_font(21) if self.primary else theme.font("bold", 13 if self._folded else 14)

    def _padding(self) -> int:
        return 9 if self._folded else 15 if self.primary else 14

    def _tick_width(self) -> int:
        return 21 if self.isCheckable() else 0

    def _cap_width(self) -> float:
        return max(theme.scaled(20), draw.width(self.cap, _cap_face()) + (20 if self.primary else 10))

    def _cap_room(self) -> float:
        return self._cap_width() + (3 if self._folded else 9) if self.key else 0


def _cap_face() -> QFont:
    return theme.font("bold", 12)


def key_action(
    owner: QObject, label: str, key: str, do: Callable[[], object], checkable: bool = False
) -> QAction:
    """A menu's command. Its key acts once, however long it is held."""
    action = QAction(label, owner, checkable=checkable, autoRepeat=False)
    action.setShortcut(QKeySequence(key))
    action.triggered.connect(lambda: do())
    return action


def tool_button(label: str, tip: str, key: str = "") -> QToolButton:
    """A small one, to sit beside a heading."""
    button = QToolButton()
    button.setText(label)
    # A button's own shortcut clicks a moment later, and swallows a second press meanwhile.
    QShortcut(QKeySequence(key), button).activated.connect(button.click)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setCursor(Qt.CursorShape.PointingHandCursor)
    tips.set_tip(button, f"{tip} ({key_names(key)})" if key else tip)
    return button
