"""Draws a bomber with her damage on her. It goes by her drawing's sections, so any aircraft will do."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QTransform

from bomber_campaign.charts.dice import Chance
from bomber_campaign.gui.kit.look.colours import fade
from bomber_campaign.gui.kit.paint import art, draw
from bomber_campaign.gui.mission.ship.ship_view import Scars

FLAME, FLASH = QColor("#f07a22"), QColor("#ffe9a8")

_EMBER, _SOOT, _SMOKE = QColor("#c8371a"), QColor("#14130f"), QColor("#77746a")
_BARE_METAL, _PETROL, _BLADE_TIP = QColor("#efe9d6"), QColor("#6fb7d6"), QColor("#e3b62f")

# In the drawings' units, which are inches.
_BLADE, _HALF_FUSELAGE, _HOLE = 80, 50, 10
_SKIN_GRAIN = 7


def paint_scarred(
    painter: QPainter,
    drawing: str,
    centre: QPointF,
    scale: float,
    scars: Scars,
    *,
    shadow: float = 0,
    rim: QColor | None = None,
) -> None:
    onto = art.placement(drawing, centre, scale)
    stopped = {name: box for name in scars.stopped if (box := art.section(drawing, name))}
    with draw.at(painter):
        if stopped:
            painter.setClipPath(onto.map(_without_propellers(drawing, list(stopped.values()))))
        art.paint(painter, drawing, centre, scale, tinted=scars.failed, shadow=shadow, rim=rim)
    for name in scars.patched - scars.failed:
        if (spot := art.spot(drawing, name)) is not None:
            with draw.at(painter):
                painter.setClipRect(onto.mapRect(QRectF(spot.x() - 110, spot.y() - 12, 170, 120)))
                art.paint(painter, drawing, centre, scale, tinted=[name])
    with draw.at(painter):
        painter.setTransform(onto, combine=True)
        for name, count in scars.holes:
            for place in holes_in(drawing, name, count):
                _hole(painter, place, max(_HOLE, 2.4 / scale))
        for name, box in stopped.items():
            _propeller(painter, QPointF(box.center().x(), box.top() - 9), name in scars.windmilling)
        for names, paint in ((scars.leaking, _petrol), (scars.smoking, _smoke), (scars.burning, _fire)):
            for name in sorted(names):
                if (spot := art.spot(drawing, name)) is not None:
                    paint(painter, spot, Chance(name))


@lru_cache(maxsize=128)
def holes_in(drawing: str, section: str, count: int) -> list[QPointF]:
    """On that section's skin, in drawing units. Each stays where it is when more come."""
    skin, scatter, holes = _skin(drawing, section), Chance(f"holes {section}"), list[QPointF]()
    back = _outline(drawing)[1].inverted()[0]
    for _ in range(count if skin else 0):
        tries = [back.map(QPointF(x + 0.5, y + 0.5)) for x, y in (scatter.choice(skin) for _ in range(3))]
        holes.append(max(tries, key=lambda place: min((draw.distance(place, h) for h in holes), default=0)))
    return holes


@lru_cache(maxsize=32)
def _skin(drawing: str, section: str) -> list[tuple[int, int]]:
    """The pixels of her outline that are in a section's box, and well inside her."""
    if (box := art.section(drawing, section)) is None:
        return []
    picture, onto = _outline(drawing)
    inner = onto.mapRect(box).toRect().intersected(picture.rect()).adjusted(1, 1, -1, -1)
    alphas = picture.convertToFormat(QImage.Format.Format_Alpha8)
    alpha, row = bytes(alphas.constBits()), alphas.bytesPerLine()
    return [
        (x, y)
        for x in range(inner.left(), inner.right() + 1)
        for y in range(inner.top(), inner.bottom() + 1)
        if alpha[(at := y * row + x) - 1] == alpha[at + 1] == alpha[at - row] == alpha[at + row] == 255
    ]


@lru_cache(maxsize=2)
def _outline(drawing: str) -> tuple[QImage, QTransform]:
    size = (art.bounds(drawing).size() / _SKIN_GRAIN).toSize()
    picture = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(Qt.GlobalColor.transparent)
    place = QRectF(picture.rect()).center(), 1 / _SKIN_GRAIN
    with draw.painting(picture) as painter:
        art.paint(painter, drawing, *place)
    return picture, art.placement(drawing, *place)


def _without_propellers(drawing: str, engines: list[QRectF]) -> QPainterPath:
    """All but the blur that a drawing has ahead of a running engine."""
    whole, blurs, fuselage = QPainterPath(), QPainterPath(), QPainterPath()
    bounds = art.bounds(drawing)
    whole.addRect(bounds.adjusted(-200, -200, 200, 200))
    fuselage.addRect(bounds.center().x() - _HALF_FUSELAGE, bounds.top(), 2 * _HALF_FUSELAGE, bounds.height())
    blurs.setFillRule(Qt.FillRule.WindingFill)
    for box in engines:
        blurs.addRect(box.center().x() - _BLADE - 6, box.top() - 30, 2 * _BLADE + 12, 29)
    return whole.subtracted(blurs.subtracted(fuselage))


def _hole(painter: QPainter, place: QPointF, size: float) -> None:
    for edge, colour in _torn(place.x(), place.y(), size):
        painter.fillPath(edge, colour)


@lru_cache(maxsize=256)
def _torn(x: float, y: float, size: float) -> list[tuple[QPainterPath, QColor]]:
    place, turn, rings = QPointF(x, y), x * 7 + y * 3, []
    for colour, reach, tear in ((_BARE_METAL, 1.5 * size, 0.62), (_SOOT, 0.85 * size, 0.8)):
        edge = [draw.polar(place, reach * (tear if ray % 2 else 1), turn + ray * 36) for ray in range(10)]
        rings.append((draw.polygon(edge), colour))
    return rings


def _propeller(painter: QPainter, hub: QPointF, windmilling: bool) -> None:
    """As if seen from ahead, since blades that stand still are the sign to look for."""
    reach = 0.72 * _BLADE
    if windmilling:
        draw.disc(painter, hub, reach + 6, None, FLAME, 7, (34, 20))
    for turn in range(0, 360, 120):
        with draw.at(painter, hub, turn + 35 * windmilling):
            draw.shape(painter, _oval(QPointF(0, -reach / 2), 9, reach / 2), _SOOT, _BARE_METAL, 4)
            draw.shape(painter, _oval(QPointF(0, 9 - reach), 6, 9), _BLADE_TIP)
    draw.disc(painter, hub, 9, _BARE_METAL, _SOOT, 3)


def _oval(centre: QPointF, across: float, along: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(centre, across, along)
    return path


def _smoke(painter: QPainter, source: QPointF, scatter: Chance, width: float = 30) -> None:
    for step in range(22, 0, -1):
        share = step / 22
        place = source + QPointF(scatter.uniform(-0.5, 0.5) * width * share, 400 * share)
        size = width * (0.4 + 0.9 * share) * scatter.uniform(0.8, 1.1)
        draw.disc(painter, place, size, fade(_SMOKE, 0.72 * (1.05 - share)))
    draw.shape(painter, _oval(source, 13, 42), fade(_SOOT, 0.85))


def _petrol(painter: QPainter, source: QPointF, scatter: Chance) -> None:
    for length in (150, 240, 330):
        draw.shape(
            painter, _oval(source + QPointF(0, length / 2), length / 10, length / 2), fade(_PETROL, 0.12)
        )
    for step in range(1, 17):
        share = step / 16
        place = source + QPointF(math.sin(step * 2.4) * 26 * share, 330 * share + scatter.uniform(-8, 8))
        draw.shape(painter, _oval(place, 6, 14), fade(_PETROL, 1.1 - 0.6 * share))


def _fire(painter: QPainter, source: QPointF, scatter: Chance) -> None:
    _smoke(painter, source + QPointF(0, 50), scatter, 50)
    for colour, size in ((_EMBER, 1), (FLAME, 0.74), (FLASH, 0.4)):
        for across, length in ((-26, 170), (28, 200), (0, 280)):
            root, half = source + QPointF(across * size, -20), 44 * size
            tongue = QPainterPath(root - QPointF(0, half))
            tip = root + QPointF(across * 0.7 + scatter.uniform(-12, 12), length * size)
            tongue.cubicTo(root + QPointF(1.7 * half, -half / 2), root + QPointF(0, 2 * half), tip)
            tongue.cubicTo(
                root + QPointF(-half / 2, 2 * half),
                root - QPointF(1.7 * half, half / 2),
                root - QPointF(0, half),
            )
            draw.shape(painter, tongue, colour)
