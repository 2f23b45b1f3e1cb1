"""The row of page names at the top of the paper."""

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.surfaces import STRETCH, row


class _Tab(KeyButton):
    def sizeHint(self) -> QSize:
        return QSize(round(draw.width(self.label, draw.caps_font(14))) + 4, theme.scaled(28))

    def paintEvent(self, event: QPaintEvent) -> None:
        inks, rect = theme.inks(self), QRectF(self.rect())
        colour = inks.heading if self.isChecked() else inks.text if self.underMouse() else inks.muted
        with draw.painting(self) as painter:
            span = draw.text(painter, 1, rect.center().y() - 1, self.label, draw.caps_font(14), colour)
            if self.isChecked():
                painter.fillRect(QRectF(1, rect.height() - 4, span, 2), colour)
            if self.hasFocus():
                draw.focus_ring(painter, rect, inks.focus)

    def nextCheckState(self) -> None:
        """Only `PageTabs.set_current` moves the underline."""


class PageTabs(QWidget):
    """Their keys are the digits, from 1."""

    chosen = Signal(str)

    def __init__(self, pages: dict[str, str]) -> None:
        super().__init__()
        self.tabs = {page: _Tab(label, str(key)) for key, (page, label) in enumerate(pages.items(), 1)}
        for page, tab in self.tabs.items():
            tab.setObjectName(page)
            tab.setCheckable(True)
            tab.clicked.connect(self._clicked)
            tips.set_tip(tab, f"Key: {tab.key}")
        self.setLayout(row(*self.tabs.values(), STRETCH, spacing=24))

    def set_current(self, page: str) -> None:
        for name, tab in self.tabs.items():
            tab.setChecked(name == page)

    def _clicked(self) -> None:
        self.chosen.emit(self.sender().objectName())
