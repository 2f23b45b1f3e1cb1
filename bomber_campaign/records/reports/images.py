"""Drawings and portraits as Qt images."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from bomber_campaign.campaign.portraits import Portrait, portrait_svg


def svg_image(svg: str, sharpness: int) -> QImage:
    renderer = QSvgRenderer(QByteArray(svg.encode()))
    image = QImage(renderer.defaultSize() * sharpness, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        renderer.render(painter)
    return image


def face_image(portrait: Portrait) -> QImage:
    own = QImage.fromData(portrait.picture or b"")
    return svg_image(portrait_svg(portrait), 1) if own.isNull() else squared(own)


def squared(image: QImage) -> QImage:
    """A face is in the middle of a wide picture, and near the top of a tall one."""
    side = min(image.width(), image.height())
    return image.copy((image.width() - side) // 2, (image.height() - side) // 4, side, side)
