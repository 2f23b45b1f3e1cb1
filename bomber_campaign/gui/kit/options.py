"""A check box or radio button with a line of explanation beneath it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import column, row

_INDENT = 30


class Explained(QWidget):
    def __init__(self, button: QAbstractButton, name: str, meaning: str) -> None:
        super().__init__()
        self.button, self.meaning = button, Label(meaning, "note", wrap=True)
        button.setText(tips.literal(name))
        button.setAccessibleName(name)
        button.setAccessibleDescription(meaning)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        # A box that took the focus from a click would take the next Space too.
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(button, row(_INDENT, self.meaning, spacing=0), spacing=0))
