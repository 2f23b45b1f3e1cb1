"""A drawing that is kept until what it shows changes."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw


class Layer:
    def __init__(self, keep: int = 1, *, opaque: bool = False) -> None:
        """It holds the last `keep` drawings, for a widget that goes back and forth between a few.

        An `opaque` drawing covers every pixel, and is quicker to copy.
        """
        self._ground = Qt.GlobalColor.black if opaque else Qt.GlobalColor.transparent
        self._kept: deque[tuple[object, QPixmap]] = deque(maxlen=keep)

    def paint(
        self, painter: QPainter, widget: QWidget, key: object, render: Callable[[QPainter], None]
    ) -> None:
        painter.drawPixmap(0, 0, self.picture(widget, key, render))

    def picture(self, widget: QWidget, key: object, render: Callable[[QPainter], None]) -> QPixmap:
        """The kept drawing; `render` makes it first if `key`, the size, the screen or the theme is new."""
        if widget.size().isEmpty():  # A layout may squeeze a widget to nothing for a moment.
            return QPixmap()
        ratio = widget.devicePixelRatioF()
        whole_key = (key, widget.size(), ratio, theme.look())
        picture = next((picture for drawn, picture in self._kept if drawn == whole_key), None)
        if picture is None:
            picture = QPixmap(widget.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(self._ground)
            with draw.painting(picture) as onto:
                render(onto)
            self._kept.append((whole_key, picture))
        return picture
