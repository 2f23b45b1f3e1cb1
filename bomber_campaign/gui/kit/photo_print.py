"""The strike photograph on the screen."""

from PySide6.QtCore import QByteArray, QPointF, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.look.metrics import room_over
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.painted import Layer, Painted
from bomber_campaign.records.strike.bomb_fall import PHOTOGRAPHED
from bomber_campaign.records.strike.photograph import StrikePhotograph

_SHAPE = PHOTOGRAPHED[1] / PHOTOGRAPHED[0]
_LARGEST = 660
_DIALOG_CHROME = 190


class PhotoPrint(Painted):
    def __init__(self, photograph: StrikePhotograph, height: int) -> None:
        super().__init__()
        self.photograph, self._picture = photograph, Layer()
        self.setAccessibleName("Strike photograph")
        self.setAccessibleDescription(photograph.caption)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(height)

    def sizeHint(self) -> QSize:
        return QSize(round(self.height() / _SHAPE), self.height())

    def tip_at(self, point: QPointF) -> str:
        return self.photograph.caption

    def paint(self, painter: QPainter) -> None:
        self._picture.paint(painter, self, None, self._render)

    def _render(self, painter: QPainter) -> None:
        width = min(self.width(), self.height() / _SHAPE)
        box = draw.around(QRectF(self.rect()).center(), width, width * _SHAPE)
        painter.setClipRect(box)
        QSvgRenderer(QByteArray(self.photograph.svg.encode())).render(painter, box)


def show_photograph(parent: QWidget, photograph: StrikePhotograph) -> None:
    """As large as there is room for."""
    height = min(_LARGEST, room_over(parent).height() - _DIALOG_CHROME)
    dialog = Dialog(parent, "Strike photograph", PhotoPrint(photograph, height), accept="Close", cancel=None)
    dialog.set_width(round(height / _SHAPE) + 48)
    dialog.open()
