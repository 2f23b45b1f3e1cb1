"""Small drawings that are slow to make and quick to copy, such as a die or a name with its halo."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from bomber_campaign.gui.kit.paint import draw

_MOST_KEPT = 180

_kept: dict[Hashable, QPixmap] = {}


def paint(painter: QPainter, box: QRectF, key: Hashable, render: Callable[[QPainter], None]) -> None:
    """`render` draws inside `box`. The `key` must hold all that the drawing depends on, but for its place."""
    onto = painter.deviceTransform()
    if onto.isRotating():
        render(painter)
        return
    whole_key = (key, onto.m11())
    picture = _kept.pop(whole_key, None) or _made(box, onto.m11(), render)
    _kept[whole_key] = picture
    if len(_kept) > _MOST_KEPT:
        del _kept[next(iter(_kept))]
    copy(painter, picture, box.topLeft())


def copy(painter: QPainter, picture: QPixmap, corner: QPointF) -> None:
    """Put a picture down pixel for pixel of the device, which is both sharp and quick."""
    onto, before = painter.deviceTransform(), painter.worldTransform()
    painter.setWorldTransform(onto.inverted()[0], True)
    painter.drawPixmap(onto.map(corner).toPoint(), picture)
    painter.setWorldTransform(before)


def _made(box: QRectF, density: float, render: Callable[[QPainter], None]) -> QPixmap:
    picture = QPixmap(round(box.width() * density) + 1, round(box.height() * density) + 1)
    picture.fill(Qt.GlobalColor.transparent)
    with draw.painting(picture) as painter:
        painter.scale(density, density)
        painter.translate(-box.topLeft())
        render(painter)
    return picture
