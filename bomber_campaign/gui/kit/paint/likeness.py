"""The widget for a record's picture."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.campaign.portraits import Portrait
from bomber_campaign.gui.kit.paint.faces import paint_face
from bomber_campaign.gui.kit.paint.nose_art import Nose, paint_nose
from bomber_campaign.gui.kit.paint.painted import Layer, Painted

_WIDEST = 264


class Likeness(Painted):
    """A man's portrait or a bomber's nose, or the player's own picture of either, at a fixed height."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self.drawn: Portrait | Nose | None = None
        self._photograph, self._height, self._layer = QImage(), height, Layer()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_likeness(self, drawn: Portrait | Nose | None, picture: bytes | None, name: str) -> None:
        self.drawn = replace(drawn, picture=picture) if isinstance(drawn, Portrait) else drawn
        self._photograph = QImage.fromData(picture) if picture and isinstance(drawn, Nose) else QImage()
        self.setAccessibleName(str(drawn) if isinstance(drawn, Nose) else f"Portrait of {name}")
        self.restyle()

    def sizeHint(self) -> QSize:
        side = self._height
        box = (
            QSize(min(round(side * 2.4), _WIDEST), side)
            if isinstance(self.drawn, Nose)
            else QSize(side, side)
        )
        fit = Qt.AspectRatioMode.KeepAspectRatio
        return box if self._photograph.isNull() else self._photograph.size().scaled(box, fit)

    def paint(self, painter: QPainter) -> None:
        box = QRectF(self.rect())
        if isinstance(self.drawn, Portrait):
            paint_face(painter, box, self.drawn)
        elif not self._photograph.isNull():
            painter.drawImage(box, self._photograph)
        elif self.drawn:
            self._layer.paint(painter, self, self.drawn, partial(paint_nose, box=box, nose=self.drawn))
