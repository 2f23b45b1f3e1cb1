"""A man's portrait on the screen: drawn once at each size, and copied after that."""

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget
from shiboken6 import isValid

from bomber_campaign.campaign.portraits import Portrait, portrait_svg
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, stamps
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.records.reports.images import squared

_CLOSE_UP_TO = 48
_MOST_KEPT = 300

_Wanted = tuple[Portrait, int, bool]
_kept: dict[_Wanted, QPixmap] = {}
_waiting: dict[_Wanted, set[QWidget]] = {}


def paint_face(painter: QPainter, box: QRectF, portrait: Portrait, on: QWidget | None = None) -> None:
    """`box` is square. With a widget to paint it `on` again, a new face is drawn later, between inputs."""
    pixels = max(1, round(box.width() * painter.deviceTransform().m11()))
    wanted = portrait, pixels, box.width() <= _CLOSE_UP_TO
    if on and wanted not in _kept:
        if not _waiting:
            QTimer.singleShot(1, _draw_next)
        _waiting.setdefault(wanted, set()).add(on)
        painter.fillRect(box, theme.inks(on).raised)
    else:
        stamps.copy(painter, _kept.get(wanted) or _keep(wanted), box.topLeft())


def _draw_next() -> None:
    _keep(wanted := next(iter(_waiting)))
    for widget in filter(isValid, _waiting.pop(wanted)):
        widget.update()
    if _waiting:
        QTimer.singleShot(1, _draw_next)


def _keep(wanted: _Wanted) -> QPixmap:
    if len(_kept) >= _MOST_KEPT:
        del _kept[next(iter(_kept))]
    return _kept.setdefault(wanted, face_pixmap(*wanted))


def face_pixmap(portrait: Portrait, pixels: int, close: bool = False) -> QPixmap:
    picture, own = QPixmap(pixels, pixels), QImage.fromData(portrait.picture or b"")
    picture.fill(theme.DAY.paper)
    with draw.painting(picture) as painter:
        if own.isNull():
            QSvgRenderer(portrait_svg(portrait, close).encode()).render(painter, QRectF(picture.rect()))
        else:
            painter.drawImage(0, 0, _cropped(own, pixels, portrait.bearing == "mourned"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(theme.fade(theme.DAY.ink, 0.6))
        painter.drawRect(0, 0, pixels - 1, pixels - 1)
    return picture


def _cropped(image: QImage, pixels: int, grey: bool) -> QImage:
    square = squared(image)
    if grey and not square.hasAlphaChannel():
        square.convertTo(QImage.Format.Format_Grayscale8)
    return square.scaled(pixels, pixels, mode=Qt.TransformationMode.SmoothTransformation)


class Face(Painted):
    def __init__(self, side: int, portrait: Portrait | None = None, name: str = "") -> None:
        super().__init__()
        self._side = side
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.show_portrait(portrait, name)

    def show_portrait(self, portrait: Portrait | None, name: str) -> None:
        self.portrait = portrait
        self.setAccessibleName(f"Portrait of {name}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self._side, self._side)

    def paint(self, painter: QPainter) -> None:
        if self.portrait:
            paint_face(painter, QRectF(0, 0, self._side, self._side), self.portrait, self)
