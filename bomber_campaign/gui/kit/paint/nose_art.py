"""A panel of a bomber's nose: her name, a bomb for each mission and a star for each kill."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from bomber_campaign.english import counted
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, icons

_OLIVE, _NIGHT_BLACK = QColor("#55582f"), QColor("#24262a")
_YELLOW, _WHITE = QColor("#f2cd55"), QColor("#f3ecd6")
_MARGIN = 12
_NAME_SIZES = (28, 24, 20, 17, 14)
_WIDEST_PITCH = 11


@dataclass(frozen=True)
class Nose:
    name: str
    missions: int
    kills: int
    word: str = "mission"
    night: bool = False

    def __str__(self) -> str:
        return f"{self.name}: {counted(self.missions, self.word)}, {counted(self.kills, 'kill')}"


def paint_nose(painter: QPainter, box: QRectF, nose: Nose) -> None:
    skin, light = _NIGHT_BLACK if nose.night else _OLIVE, QLinearGradient(box.topLeft(), box.bottomLeft())
    light.setStops([(0, skin.lighter(125)), (1, skin.darker(135))])
    painter.fillRect(box, light)
    for x in range(round(box.left()) + 5, round(box.right()) - 2, 9):
        for y in (box.top() + 3, box.bottom() - 3):
            draw.disc(painter, QPointF(x, y), 0.9, skin.darker(190))
    inner = box.adjusted(_MARGIN, 6, -_MARGIN, -6)
    rows = [
        (icon, count, ink)
        for icon, count, ink in (("bomb", nose.missions, _YELLOW), ("kill", nose.kills, _WHITE))
        if count
    ]
    band = inner.height() / 4
    _paint_name(painter, inner.adjusted(0, 0, 0, -band * len(rows)), nose.name)
    for place, (icon, count, ink) in enumerate(rows, -len(rows)):
        strip = QRectF(inner.left(), inner.bottom() + place * band, inner.width(), band)
        for centre, size in _marks(strip, count):
            icons.paint(painter, icon, centre, ink, skin, size * (1.25 if icon == "bomb" else 0.9))


def _paint_name(painter: QPainter, box: QRectF, name: str) -> None:
    faces = [theme.fixed_font("map_italic", px) for px in _NAME_SIZES if px <= max(14, box.height() * 0.8)]
    face = next((each for each in faces if draw.width(name, each) <= box.width()), faces[-1])
    # Painted twice over its shadow, for the weight of a brush.
    for right, down, ink in ((1.8, 1.5, QColor("#17130c")), (0.6, 0, _YELLOW), (0, 0, _YELLOW)):
        x, y = box.center().x() + right, box.center().y() + down
        draw.text(painter, x, y, name, face, ink, draw.CENTRE, box.width())


def _marks(strip: QRectF, count: int) -> list[tuple[QPointF, float]]:
    """Every one is shown: they close up, and then take more lines."""
    lines = max(1, round(math.sqrt(count * strip.height() / strip.width())))
    across = math.ceil(count / lines)
    pitch, drop = min(_WIDEST_PITCH, strip.width() / across), strip.height() / lines
    left = strip.center().x() - (across - 1) * pitch / 2
    places = (
        QPointF(left + n % across * pitch, strip.top() + (n // across + 0.5) * drop) for n in range(count)
    )
    return [(place, min(pitch, drop * 0.8)) for place in places]
