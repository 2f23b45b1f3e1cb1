"""A window on a board, which pans and zooms, and otherwise follows the action."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPolygonF, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QSizePolicy

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.tabletop.board.battleground import Ground
from bomber_campaign.gui.tabletop.board.camera import Camera
from bomber_campaign.gui.tabletop.board.motion import Motion

ARROWS = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
_ZOOMS = {Qt.Key.Key_Plus: 1.25, Qt.Key.Key_Equal: 1.25, Qt.Key.Key_Minus: 0.8}
_KEY_PAN = 80
_MARGIN = 16


class Viewport(Painted):
    """Once the player has zoomed, the scale is theirs until they ask to follow the action again."""

    changed = Signal()
    """The view has moved, or what it shows has."""

    def __init__(self, ground: Ground, bands: bool = True) -> None:
        super().__init__()
        self.ground, self.motion, self._bands = ground, Motion(self), bands
        self.camera = Camera(self._window())
        self._action = ground.area
        self._zoomed = False
        self._pressed: QPointF | None = None
        self._dragging = False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def clicked_at(self, point: QPointF) -> None:
        """A click that was not a drag."""

    def follow(self, points: Iterable[QPointF]) -> None:
        """Bring some points into view, if they are not well in view already."""
        margin = 1.6 * self.ground.pace
        self._action = QPolygonF(list(points)).boundingRect().adjusted(-margin, -margin, margin, margin)
        wanted, seen = (
            self._framing(),
            self.camera.seen.adjusted(-margin / 4, -margin / 4, margin / 4, margin / 4),
        )
        if self._zoomed:
            if not seen.contains(self._action.center()):
                self._look(Camera(wanted.window, wanted.x, wanted.y, self.camera.scale), smoothly=True)
        elif not seen.contains(self._action & self.ground.area) or self.camera.scale < 0.8 * wanted.scale:
            self._look(wanted, smoothly=True)

    def follow_again(self) -> None:
        self._zoomed = False
        self._look(self._framing(), smoothly=True)

    def keep_in_view(self, point: QPointF) -> None:
        if not self.camera.seen.contains(point):
            self._look(Camera(self.camera.window, point.x(), point.y(), self.camera.scale), smoothly=True)

    def look_at(self, point: QPointF) -> None:
        self._look(Camera(self.camera.window, point.x(), point.y(), self.camera.scale))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        whole = Camera.framing(self._window(), self.ground.area, self.ground.closest).scale
        scale = min(2.5 * self.ground.closest, max(whole, self.camera.scale * factor))
        self._zoomed = True
        self._look(self.camera.zoomed(scale, about or self.camera.window.center()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        kept = Camera(self._window(), self.camera.x, self.camera.y, self.camera.scale)
        self._look(kept if self._zoomed else self._framing())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._dragging = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None:
            moved = event.position() - self._pressed
            self._dragging |= moved.manhattanLength() > QApplication.startDragDistance()
            if self._dragging:
                self._pressed = event.position()
                self._look(self.camera.panned(moved))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is not None and not self._dragging and event.button() == Qt.MouseButton.LeftButton:
            self.clicked_at(event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROWS:
            self._look(self.camera.panned(ARROWS[key] * -_KEY_PAN))
        elif key in _ZOOMS:
            self.zoom(_ZOOMS[key])
        elif key == Qt.Key.Key_F:
            self.follow_again()
        else:
            super().keyPressEvent(event)

    def _window(self) -> QRectF:
        """Inside the bands that hold the heading and the key."""
        top, bottom = (theme.scaled(44), theme.scaled(30)) if self._bands else (0, 0)
        window = QRectF(self.rect()).adjusted(0, top, 0, -bottom)
        return window if window.height() > 4 * _MARGIN else QRectF(0, 0, 4 * _MARGIN, 4 * _MARGIN)

    def _framing(self) -> Camera:
        inside = self._window().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        tight = Camera.framing(
            inside, (self._action & self.ground.area) or self.ground.area, self.ground.closest
        )
        return Camera(self._window(), tight.x, tight.y, tight.scale)

    def _look(self, camera: Camera, smoothly: bool = False) -> None:
        self.motion.swing_from(self.motion.camera(self.camera) if smoothly and self.isVisible() else None)
        margin = _MARGIN / camera.scale
        self.camera = camera.within(self.ground.area.adjusted(-margin, -margin, margin, margin))
        self.update()
        self.changed.emit()
