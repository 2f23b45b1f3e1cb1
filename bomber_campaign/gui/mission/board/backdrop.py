"""What lies behind the bomber: the clock, or the sky and ground."""

import random

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QPainterPath

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import WHITE, fade, mix
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.mission.board import bombsight, sprites
from bomber_campaign.gui.mission.board.board_view import HEIGHTS, HOURS, Scene, TargetView
from bomber_campaign.gui.mission.board.geometry import HALF_SECTOR, VERTICALS, Geometry

_SEARCHLIGHTS = (160, 205, 250, 112)


def paint(
    painter: QPainter,
    geometry: Geometry,
    scene: Scene,
    coned: bool,
    target: TargetView | None,
    sky: tuple[str, ...],
) -> None:
    painter.fillRect(geometry.area, theme.palette().paper)
    if scene is Scene.FIGHTERS:
        _clock(painter, geometry)
    else:
        _window(painter, geometry, scene, target)
    _weather(painter, geometry, sky)
    if coned:
        _searchlights(painter, geometry)


def _weather(painter: QPainter, geometry: Geometry, sky: tuple[str, ...]) -> None:
    """What optional rules have put in the sky."""
    glass, centre, radius = QPainterPath(), geometry.centre, geometry.radius
    glass.addEllipse(centre, radius, radius)
    with draw.at(painter):
        painter.setClipPath(glass)
        if "cloud" in sky or "storm" in sky:
            painter.setOpacity(0.55)
            _clouds(painter, geometry, random.Random(5))
        if "storm" in sky or "night" in sky:
            painter.setOpacity(0.3)
            painter.fillRect(geometry.area, theme.NIGHT.paper)
        painter.setOpacity(0.7)
        for across in (-0.5, -0.25, 0.25, 0.5) if "contrails" in sky else ():
            start = centre + QPointF(across * geometry.hub, 0)
            draw.line(painter, [start, start + QPointF(0, radius)], WHITE, 7 * geometry.unit)


def _clock(painter: QPainter, geometry: Geometry) -> None:
    p = theme.palette()
    hub = mix(p.paper, WHITE, 0.07 if p.night else 0.3)
    draw.disc(painter, geometry.centre, geometry.hub - 3, hub, mix(p.paper, p.ink, 0.25))
    shades = [
        mix(p.paper, p.sea, 0.4),
        mix(p.paper, p.sea, 0.75),
        mix(p.sea, p.friendly, 0 if p.night else 0.05),
    ]
    for hour, bearing in HOURS.items():
        for height, shade in zip(HEIGHTS, shades, strict=True):
            draw.shape(painter, geometry.cell(f"{hour} {height}"), shade)
        _rim(painter, geometry, bearing)
        mark, face = geometry.hour_mark(hour), theme.fixed_font("head", 22 if geometry.compact else 26)
        draw.text(painter, mark.x(), mark.y(), hour, face, p.ink, draw.CENTRE)
    for position, shade in zip(VERTICALS, (shades[2], shades[0]), strict=True):
        draw.shape(painter, geometry.cell(position), shade, p.faded, 1, (4, 3))


def _rim(painter: QPainter, geometry: Geometry, bearing: float) -> None:
    ink, centre, rim = theme.palette().ink, geometry.centre, geometry.radius + 2
    draw.line(painter, geometry.arc(rim, bearing - HALF_SECTOR, bearing + HALF_SECTOR), ink, 1.5)
    for tick in (-6, -5, -4, -3, -2, 2, 3, 4, 5, 6):
        turn, length = bearing + tick * HALF_SECTOR / 6, 9 if abs(tick) == 6 else 5
        draw.line(painter, [draw.polar(centre, rim, turn), draw.polar(centre, rim + length, turn)], ink, 1.2)


def _window(painter: QPainter, geometry: Geometry, scene: Scene, target: TargetView | None) -> None:
    """A round view from above. Its scenery has a fixed seed, so it never shifts between frames."""
    p, centre, radius, scenery = theme.palette(), geometry.centre, geometry.radius, random.Random(17)
    glass = QPainterPath()
    glass.addEllipse(centre, radius, radius)
    with draw.at(painter):
        painter.setClipPath(glass)
        painter.fillRect(geometry.area, p.sea)
        if target:
            bombsight.paint_ground(painter, geometry, target)
            bombsight.paint_sight(painter, geometry)
        else:
            _clouds(painter, geometry, scenery)
        if scene is Scene.FLAK:
            for turn in range(0, 360, 24):
                place = draw.polar(centre, radius * scenery.uniform(0.5, 0.92), turn + scenery.uniform(-8, 8))
                sprites.smoke(
                    painter, place, scenery.uniform(11, 24) * geometry.unit, scenery.uniform(0.25, 0.7), turn
                )
    draw.disc(painter, centre, radius + 1, None, p.paper, 3)
    draw.disc(painter, centre, radius + 3, None, p.ink, 1.5)
    for turn in range(0, 360, 5):
        ends = [draw.polar(centre, radius + 3 + length, turn) for length in (0, 5 if turn % 30 else 11)]
        draw.line(painter, ends, p.ink, 1.2)


def _clouds(painter: QPainter, geometry: Geometry, scenery: random.Random) -> None:
    p = theme.palette()
    for turn in range(10, 360, 40):
        middle = draw.polar(geometry.centre, geometry.radius * scenery.uniform(0.45, 1), turn)
        cloud, size = QPainterPath(), scenery.uniform(20, 36) * geometry.unit
        cloud.setFillRule(Qt.FillRule.WindingFill)
        for step in range(-3, 4):
            puff = size * (1 - abs(step) * 0.17) * scenery.uniform(0.85, 1.15)
            cloud.addEllipse(
                middle + QPointF(step * size * 0.62, scenery.uniform(-0.3, 0.3) * size), puff, puff * 0.85
            )
        draw.shape(painter, cloud.translated(4, 7), fade(p.room, 0.35 if p.night else 0.05))
        draw.shape(painter, cloud, mix(p.sea, WHITE, 0.08 if p.night else 0.5))


def _searchlights(painter: QPainter, geometry: Geometry) -> None:
    centre, spread = geometry.bomber_centre, geometry.bomber_scale * 400
    for bearing in _SEARCHLIGHTS:
        lamp, far = (
            draw.polar(centre, geometry.radius * 1.7, bearing),
            draw.polar(centre, -geometry.radius, bearing),
        )
        glow = QLinearGradient(lamp, far)
        for stop, strength in ((0, 0.16), (0.63, 0.075), (1, 0)):
            glow.setColorAt(stop, fade(WHITE, strength))
        painter.fillPath(
            draw.polygon(
                [lamp, draw.polar(far, spread, bearing + 90), draw.polar(far, spread, bearing - 90)]
            ),
            glow,
        )
