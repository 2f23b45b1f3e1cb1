"""The mission sheet as a page of the records."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QResizeEvent

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.painted import Layer, Painted
from bomber_campaign.gui.kit.surfaces import Scroll, column
from bomber_campaign.gui.sheet.clerk import IN_COLOUR
from bomber_campaign.gui.sheet.entries import MissionSheet
from bomber_campaign.gui.sheet.front import SHEET_SIZE, paint_front

_LEAST_SCALE = 0.8
"""Rather than be drawn smaller than this to fit the window's height, it scrolls."""


class _SheetView(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.sheet: MissionSheet | None = None
        self._picture = Layer()

    def paint(self, painter: QPainter) -> None:
        self._picture.paint(painter, self, self.sheet, self._render)

    def _render(self, painter: QPainter) -> None:
        if self.sheet is None:
            words = "There is no sheet until the briefing has begun."
            draw.text(painter, 0, 24, words, theme.font("body", 14), theme.inks(self).muted)
            return
        scale = min(self.width() / SHEET_SIZE.width(), self.height() / SHEET_SIZE.height())
        painter.translate((self.width() - SHEET_SIZE.width() * scale) / 2, 0)
        painter.scale(scale, scale)
        draw.box(
            painter,
            QRectF(0, 0, SHEET_SIZE.width(), SHEET_SIZE.height()),
            IN_COLOUR.paper,
            IN_COLOUR.rule,
            radius=0,
        )
        paint_front(painter, self.sheet, IN_COLOUR)


class SheetPage(Scroll):
    def __init__(self) -> None:
        view = _SheetView()
        super().__init__(column(6, view, spacing=0))
        self._view = view
        self.setAccessibleName("Mission sheet")

    @property
    def sheet(self) -> MissionSheet | None:
        return self._view.sheet

    def show_sheet(self, sheet: MissionSheet | None) -> None:
        self._view.sheet = sheet
        self.setAccessibleDescription(sheet.in_words() if sheet else "")
        self._view.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        widest = (self.width() - self.verticalScrollBar().sizeHint().width()) / SHEET_SIZE.width()
        self._view.setMinimumHeight(
            round(SHEET_SIZE.height() * min(widest, _LEAST_SCALE * theme.text_scale()))
        )
        super().resizeEvent(event)
