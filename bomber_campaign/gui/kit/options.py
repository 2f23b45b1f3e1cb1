"""A check box or radio button with a line of explanation beneath it."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import column, row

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
        button.setText(tips.literal(name))
        button.setAccessibleName(name)
        button.setAccessibleDescription(meaning)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(button, row(_INDENT, self.meaning, spacing=0), spacing=0))
