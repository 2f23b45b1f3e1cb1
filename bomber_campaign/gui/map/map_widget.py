"""What every map widget shares: pictures that are kept until the size, screen or look changes."""

from collections.abc import Callable

from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from bomber_campaign.geography.space import Box
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.draw import pen
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.map.ink.canvas import Canvas, Words

_SMALLEST = 60  # pixels; a layout may squeeze a widget to nothing for a moment
_CAPTION = 20


class MapWidget(Painted):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._drawn_for: object = None

    def forget(self) -> None:
        """Drop whatever was drawn for another size, screen or look."""
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def box(self) -> Box:
        return Box(0, 0, self.width(), self.height())

    def picture(self, paint: Callable[[Canvas], None], over: QPixmap | None = None) -> QPixmap:
        """A picture the size of the widget, at the screen's own density."""
        if over is None:
            picture = QPixmap(self.size() * self.devicePixelRatioF())
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            picture.fill(theme.palette().paper)
        else:
            picture = over.copy()
        with draw.painting(picture) as painter:
            paint(Canvas(painter))
        return picture

    def above_caption(self) -> Box:
        return Box(0, 0, self.width(), self.height() - theme.scaled(_CAPTION))

    def paint_caption(self, canvas: Canvas, caption: str) -> None:
        """A dark strip along the bottom."""
        p, top = theme.palette(), self.above_caption().bottom
        strip = Box(0, top, self.width(), self.height() - top)
        canvas.box(strip, p.room)
        canvas.write(Words(caption, theme.font("bold", 12), p.text, strip.width - 8), strip.centre)

    def paint_edge(self, canvas: Canvas) -> None:
        p = theme.palette()
        canvas.box(self.box().grown(-0.5), None, pen(p.rule if p.night else p.ink))

    def forget_if_stale(self) -> None:
        conditions = (self.size(), self.devicePixelRatioF(), theme.look())
        if conditions != self._drawn_for:
            self._drawn_for = conditions
            self.forget()

    def has_room(self) -> bool:
        return min(self.width(), self.height()) >= _SMALLEST

    def paint(self, painter: QPainter) -> None:
        self.forget_if_stale()
        if self.has_room():
            self.draw(Canvas(painter))
