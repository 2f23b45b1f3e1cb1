"""Which part of a board is in view."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF


@dataclass(frozen=True)
class Camera:
    """`scale` pixels to a unit of the board, with the board's point `x`, `y` in the middle of `window`."""

    window: QRectF
    x: float = 0
    y: float = 0
    scale: float = 1

    @classmethod
    def framing(cls, window: QRectF, area: QRectF, largest: float) -> "Camera":
        scale = min(largest, window.width() / area.width(), window.height() / area.height())
        return cls(window, area.center().x(), area.center().y(), max(scale, 0.001))

    def to_screen(self, point: QPointF) -> QPointF:
        return self.window.center() + (point - QPointF(self.x, self.y)) * self.scale

    def to_board(self, point: QPointF) -> QPointF:
        return QPointF(self.x, self.y) + (point - self.window.center()) / self.scale

    def on_screen(self, area: QRectF) -> QRectF:
        return QRectF(self.to_screen(area.topLeft()), self.to_screen(area.bottomRight()))

    @property
    def seen(self) -> QRectF:
        return QRectF(self.to_board(self.window.topLeft()), self.to_board(self.window.bottomRight()))

    def panned(self, pixels: QPointF) -> "Camera":
        return Camera(
            self.window, self.x - pixels.x() / self.scale, self.y - pixels.y() / self.scale, self.scale
        )

    def zoomed(self, scale: float, about: QPointF) -> "Camera":
        """The point `about` on the screen stays where it is."""
        closer = Camera(self.window, self.x, self.y, scale)
        return closer.panned(about - closer.to_screen(self.to_board(about)))

    def within(self, area: QRectF) -> "Camera":
        """Showing no more beyond an area than it must."""
        half_width, half_height = self.seen.width() / 2, self.seen.height() / 2
        x = _between(self.x, area.left() + half_width, area.right() - half_width)
        y = _between(self.y, area.top() + half_height, area.bottom() - half_height)
        return Camera(self.window, x, y, self.scale)

    def towards(self, other: "Camera", share: float) -> "Camera":
        x, y = self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share
        return Camera(other.window, x, y, self.scale + (other.scale - self.scale) * share)


def _between(value: float, low: float, high: float) -> float:
    return (low + high) / 2 if low > high else min(high, max(low, value))
