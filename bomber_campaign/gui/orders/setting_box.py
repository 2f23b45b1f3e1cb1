"""A choice between leaving something to the dice and setting it."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox

from bomber_campaign.english import capital
from bomber_campaign.gui.kit.look import theme


class SettingBox(QComboBox):
    """What is set stands out in bold from what is left to roll."""

    def __init__(self, meaning: str, words: Iterable[str] = ()) -> None:
        super().__init__()
        self.setAccessibleName(meaning)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(3)
        self.setMaxVisibleItems(16)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.currentIndexChanged.connect(self._restyle)
        theme.changed.connect(self._restyle)
        self.offer({word: capital(word) for word in words})

    @property
    def word(self) -> str:
        """Blank if it is left to roll."""
        return str(self.currentData() or "")

    def offer(self, names: Mapping[str, str]) -> None:
        self.clear()
        for word, name in {"": "Roll", **names}.items():
            self.addItem(name, word)

    def show_word(self, word: str) -> None:
        self.setCurrentIndex(max(0, self.findData(word)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it sets nothing."""
        super().wheelEvent(event) if self.hasFocus() else event.ignore()

    def _restyle(self) -> None:
        self.setFont(theme.font("bold" if self.word else "body", 14))
