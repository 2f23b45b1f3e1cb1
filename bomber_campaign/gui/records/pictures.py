"""Make the player's picture small enough to keep in the save."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImageReader, QImageWriter

LONGEST_SIDE = 512

_QUALITY = 88


class BadPicture(Exception):
    """Says why the file cannot be used."""


def load_picture(path: Path) -> bytes:
    """As a JPEG, or a PNG if it has see-through parts."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size, fit = reader.size(), Qt.AspectRatioMode.KeepAspectRatio
    if max(size.width(), size.height()) > LONGEST_SIDE:
        reader.setScaledSize(size.scaled(LONGEST_SIDE, LONGEST_SIDE, fit).expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise BadPicture(f"{path.name} cannot be used: {_reason(reader)}.")
    stored = QBuffer()
    stored.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QImageWriter(stored, b"png" if image.hasAlphaChannel() else b"jpeg")
    if not image.hasAlphaChannel():
        writer.setQuality(_QUALITY)
    if not writer.write(image):
        raise BadPicture(f"{path.name} cannot be stored: {writer.errorString()}.")
    return bytes(stored.data().data())


def _reason(reader: QImageReader) -> str:
    errors = QImageReader.ImageReaderError
    return {
        errors.FileNotFoundError: "it is not there, or may not be read",
        errors.UnsupportedFormatError: "it is not a picture of a known kind, such as PNG or JPEG",
        errors.InvalidDataError: "it is damaged, or too large to read",
    }.get(reader.error(), reader.errorString())
