"""The base of widgets that draw themselves."""

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw


class Painted(QWidget):
    """Override `paint`, and `tip_at` for tooltips. It is redrawn when the palette or text size changes."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        theme.changed.connect(self.restyle)

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def tip_at(self, point: QPointF) -> str:
        """The plain text to show when the pointer rests here."""
        return ""

    def restyle(self) -> None:
        self.updateGeometry()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with draw.painting(self) as painter:
            self.paint(painter)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and not self.toolTip():
            QToolTip.showText(event.globalPos(), tips.plain(self.tip_at(QPointF(event.pos()))), self)
            return True
        return super().event(event)
