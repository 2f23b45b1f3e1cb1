"""The base of widgets that draw themselves, and a drawing that is kept until what it shows changes."""

from collections import deque
from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QToolTip, QWidget

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.access.stand_ins import SpokenPart, StandIns
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw


class Painted(QWidget):
    """Override `paint`, and `tip_at` for tooltips. It is redrawn when the palette or text size changes."""

    _stand_ins: StandIns | None = None

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        theme.changed.connect(self.restyle)

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def tip_at(self, point: QPointF) -> str:
        """The plain text to show when the pointer rests here."""
        return ""

    def parts(self) -> Sequence[SpokenPart]:
        """What a screen reader finds in it, in order. They are asked for after each painting."""
        return ()

    def current_part(self) -> str | None:
        """The id of the part that the keyboard is on."""
        return None

    def hasFocus(self) -> bool:
        return super().hasFocus() or bool(self._stand_ins and self._stand_ins.have_focus())

    def restyle(self) -> None:
        self.updateGeometry()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with draw.painting(self) as painter:
            self.paint(painter)
        if type(self).parts is not Painted.parts and speech.listening():
            self._stand_ins = self._stand_ins or StandIns(self, self.parts, self.current_part)
            self._stand_ins.refresh_soon()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and not self.toolTip():
            QToolTip.showText(event.globalPos(), tips.plain(self.tip_at(QPointF(event.pos()))), self)
            return True
        return super().event(event)


class Layer:
    def __init__(self, keep: int = 1, *, opaque: bool = False) -> None:
        """It holds the `keep` drawings last used, for a widget that goes back and forth between a few.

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
        picture = None
        for place, (drawn, kept) in enumerate(self._kept):
            if drawn == whole_key:
                picture = kept
                del self._kept[place]
                break
        if picture is None:
            picture = QPixmap(widget.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(self._ground)
            with draw.painting(picture) as onto:
                render(onto)
        self._kept.append((whole_key, picture))
        return picture
