"""A field for a name, and the die beside it that draws another."""

from textwrap import fill
from typing import TypeVar

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QSizePolicy, QWidget

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, emblems
from bomber_campaign.gui.kit.surfaces import column, row

_LONGEST = 48


class NameField(QLineEdit):
    """Left blank, it keeps the name that it was given, and shows as much."""

    passed_over = Signal()
    """Space was pressed before any typing. That is the key that goes on elsewhere, and it begins no name."""

    def __init__(self, meaning: str, name: str = "") -> None:
        super().__init__()
        self.setAccessibleName(meaning)
        self.setMaxLength(_LONGEST)
        self.suggest(name)

    def suggest(self, name: str) -> None:
        self.setText(name)
        self.setPlaceholderText(name)
        self.setCursorPosition(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Space or self.selectedText() != self.text():
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.passed_over.emit()

    def name(self) -> str:
        return " ".join(self.text().split()) or self.placeholderText()


class DieButton(KeyButton):
    def __init__(self, meaning: str) -> None:
        super().__init__(meaning, tip=meaning)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.scaled(28), theme.scaled(28))

    def paintEvent(self, event: QPaintEvent) -> None:
        inks, rect, size = theme.inks(self), QRectF(self.rect()), theme.scaled(18)
        with draw.painting(self) as painter:
            if self.hasFocus():
                draw.focus_ring(painter, rect, inks.focus)
            with draw.at(painter, rect.center() + QPointF(0, self.isDown()), 14 if self.underMouse() else 0):
                emblems.die(painter, -size / 2, 0, 5, size, inks.muted)


_LONGEST_LINE = 22
"""In letters. A button does not wrap its own words."""
_INDENT = 30


B = TypeVar("B", bound=QAbstractButton)


def leaving_space_free(button: B) -> B:
    """A box that took the focus from a click would take the next Space too, and be unticked."""
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


class Explained(QWidget):
    def __init__(self, button: QAbstractButton, name: str, meaning: str) -> None:
        super().__init__()
        self.button, self.meaning = leaving_space_free(button), Label(meaning, "note", wrap=True)
        button.setText(tips.literal(fill(name, _LONGEST_LINE)))
        button.setAccessibleName(name)
        button.setAccessibleDescription(meaning)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(button, row(_INDENT, self.meaning, spacing=0), spacing=0))
