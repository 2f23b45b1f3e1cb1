"""A drawing that is kept until what it shows changes."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit import draw, theme


class Layer:
    def __init__(self) -> None:
        self._key: object = None
        self._picture = QPixmap()

    def paint(
        self, painter: QPainter, widget: QWidget, key: object, render: Callable[[QPainter], None]
    ) -> None:
        """Copy the kept drawing; `render` it first if `key`, the size, the screen or the theme is new."""
        ratio = widget.devicePixelRatioF()
        whole_key = (key, widget.size(), ratio, theme.look())
        if whole_key != self._key:
            self._picture = QPixmap(widget.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(Qt.GlobalColor.transparent)
            with draw.painting(self._picture) as onto:
                render(onto)
            self._key = whole_key
        painter.drawPixmap(0, 0, self._picture)
