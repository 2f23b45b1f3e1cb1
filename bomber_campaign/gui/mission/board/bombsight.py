"""The target under the bombsight, and the bombs that fall on it."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QRadialGradient
from PySide6.QtSvg import QSvgRenderer

from bomber_campaign.charts.assets.resolver import Asset
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import fade
from bomber_campaign.gui.kit.paint import draw, icons
from bomber_campaign.gui.mission.board import sprites
from bomber_campaign.gui.mission.board.board_view import TargetView
from bomber_campaign.gui.mission.board.geometry import Geometry
from bomber_campaign.gui.mission.ship.scars import FLAME
from bomber_campaign.records.strike import bomb_fall, scenery

_STICK = 6
_WALKING = 0.6
"""The share of the time in which the bursts walk across the ground. In the rest their smoke rises."""


def paint_ground(painter: QPainter, geometry: Geometry, target: TargetView) -> None:
    side = 2 * geometry.radius
    picture = _ground(target, round(side * painter.device().devicePixelRatioF()))
    painter.drawPixmap(draw.around(geometry.centre, side, side), picture, QRectF(picture.rect()))


@lru_cache(maxsize=1)
def _ground(target: TargetView, pixels: int) -> QPixmap:
    """The run-in, the flak and the run itself share it."""
    picture = _bare_ground(target.drawing, target.strike.night, pixels).copy()
    _render(picture, scenery.cloud_svg(target.strike))
    return picture


@lru_cache(maxsize=1)
def _bare_ground(drawing: Asset, night: bool, pixels: int) -> QPixmap:
    """The slow part, which can be drawn before the weather is known."""
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.transparent)
    _render(picture, scenery.ground_svg(drawing, night))
    return picture


def _render(picture: QPixmap, svg: str) -> None:
    with draw.painting(picture) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(painter)


def paint_sight(painter: QPainter, geometry: Geometry) -> None:
    p, aim = theme.palette(), geometry.centre
    ring = geometry.radius * bomb_fall.RING_RADIUS / bomb_fall.SIGHT_RADIUS
    for colour, weight in ((fade(p.paper, 0.85), 5), (p.accent, 2.2)):
        draw.disc(painter, aim, ring, None, colour, weight)
        draw.disc(painter, aim, 13 * geometry.unit, None, colour, weight)
        for turn in range(0, 360, 90):
            draw.line(
                painter, [draw.polar(aim, ring * share, turn) for share in (0.82, 1.18)], colour, weight
            )
    for turn in range(0, 360, 90):
        hair = [draw.polar(aim, reach, turn) for reach in (13 * geometry.unit, geometry.radius)]
        draw.line(painter, hair, fade(p.ink, 0.6), 1)
    tag, face = draw.polar(aim, ring * 1.18 + 11, 0), theme.fixed_font("head", 13, 0.8)
    draw.box(painter, draw.around(tag, 60, 19), p.accent, radius=3)
    draw.text(painter, tag.x(), tag.y(), "1,000 FT", face, p.on_accent, draw.CENTRE)


def places(geometry: Geometry, target: TargetView) -> list[QPointF]:
    """Where the bombs have landed on the board."""
    scale = geometry.radius / bomb_fall.SIGHT_RADIUS
    return [geometry.centre + QPointF(*place) * scale for place in bomb_fall.bursts(target.strike)]


def paint_release(painter: QPainter, t: float, geometry: Geometry) -> None:
    """The stick dwindles below her. Where it lands is the next roll's to say."""
    p, bay = theme.palette(), geometry.on_bomber("bomb_bay")
    for index in range(_STICK):
        if 0 < (age := t * 1.6 - index * 0.12) < 1:
            place = bay + (geometry.centre - bay) * age * 0.9 + QPointF((index % 2 - 0.5) * 14 * age, 0)
            with draw.at(painter, place, 180, opacity=min(1, 4 * (1 - age))):
                icons.paint(painter, "bomb", QPointF(), p.ink, p.paper, 32 - 24 * age)


def paint_bursts(painter: QPainter, t: float, geometry: Geometry, target: TargetView) -> None:
    """At `t` of 1 they are as the board keeps them."""
    unit, landed = geometry.unit, places(geometry, target)
    ages = [min(1, (t - _WALKING * index / len(landed)) / (1 - _WALKING)) for index in range(len(landed))]
    bursts = [(place, age) for place, age in zip(landed, ages, strict=True) if age > 0]
    for index, (place, age) in enumerate(bursts):
        if target.strike.night:
            glow = QRadialGradient(place, 44 * unit)
            glow.setStops([(0, fade(FLAME, 0.42)), (1, fade(FLAME, 0))])
            painter.fillRect(draw.around(place, 88 * unit, 88 * unit), glow)
        for step in (2, 1, 0):
            drifted = draw.polar(place, 12 * unit * step * age, 58)
            sprites.smoke(painter, drifted, (7 + (4 + 2 * step) * age) * unit, 0.8 - 0.28 * step, index * 60)
    for place, age in bursts:
        sprites.burst(painter, place, unit * max(7.5, 28 * (1 - 1.6 * age)))
