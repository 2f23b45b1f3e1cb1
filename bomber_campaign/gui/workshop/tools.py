"""The small buttons that sit beside a heading."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QToolButton

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.buttons import key_names


def tool(label: str, tip: str, key: str = "") -> QToolButton:
    button = QToolButton()
    button.setText(label)
    # A button's own shortcut clicks a moment later, and swallows a second press meanwhile.
    QShortcut(QKeySequence(key), button).activated.connect(button.click)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setCursor(Qt.CursorShape.PointingHandCursor)
    tips.set_tip(button, f"{tip} ({key_names(key)})" if key else tip)
    return button
