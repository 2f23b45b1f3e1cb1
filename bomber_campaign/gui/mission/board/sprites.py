"""Small pictures shared by the still board and its effects."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import fade, mix
from bomber_campaign.gui.kit.paint import art, draw
from bomber_campaign.gui.mission.board.geometry import Geometry
from bomber_campaign.gui.mission.board.spots import Spot
from bomber_campaign.gui.mission.ship.scars import FLAME, FLASH

_SILK = QColor("#fbf7ea")
_SHADOWS = {"low": 2, "level": 5, "high": 8}


def fighter(painter: QPainter, spot: Spot, centre: QPointF | None = None, turn: float = 0) -> None:
    p = theme.palette()
    shadow, rim = _SHADOWS.get(spot.position.split()[-1], 5), p.faded if p.night else p.paper
    place = spot.centre if centre is None else centre
    art.paint(painter, spot.art, place, spot.scale, spot.heading + turn, shadow=shadow, rim=rim)


def smoke(painter: QPainter, centre: QPointF, size: float, density: float, turn: float = 0) -> None:
    p, puff = theme.palette(), QPainterPath()
    puff.setFillRule(Qt.FillRule.WindingFill)
    for step, share in enumerate((0.7, 0.5, 0.66, 0.45, 0.6)):
        puff.addEllipse(draw.polar(centre, size * 0.55, turn + step * 72), size * share, size * share)
    colour = p.rule if p.night else p.ink
    draw.shape(painter, puff, fade(colour, density * 0.8))
    draw.disc(painter, draw.polar(centre, size * 0.15, turn), size * 0.55, fade(colour, density * 0.6))


def burst(painter: QPainter, centre: QPointF, size: float) -> None:
    for colour, reach in ((FLAME, size), (FLASH, size * 0.55)):
        points = [draw.polar(centre, reach * (0.45 if ray % 2 else 1), ray * 22.5 + 8) for ray in range(16)]
        draw.shape(painter, draw.polygon(points), colour)


def parachute(painter: QPainter, geometry: Geometry, index: int, opened: float = 1) -> None:
    """The men come down on alternate sides, behind the wings."""
    p, side, rank = theme.palette(), 1 if index % 2 else -1, index // 2
    place = draw.polar(
        geometry.centre, geometry.radius * (0.56 + rank % 2 * 0.24), 180 + side * (74 - rank * 11)
    )
    top, size = geometry.centre + (place - geometry.centre) * (0.5 + opened / 2), 19 * geometry.unit * opened
    man = top + QPointF(0, size * 1.35)
    for cord in (-1, -0.35, 0.35, 1):
        draw.line(painter, [top + QPointF(cord * size, 0), man], p.faded, 0.8)
    for share, colour in ((1, _SILK), (0.36, mix(_SILK, p.rule, 0.2))):
        canopy = QPainterPath(top - QPointF(size * share, 0))
        canopy.arcTo(draw.around(top, 2 * size * share, 1.8 * size), 180, -180)
        canopy.closeSubpath()
        draw.shape(painter, canopy, colour, p.rule)
    draw.disc(painter, man, size * 0.12, p.ink)
    draw.line(painter, [man, man + QPointF(0, size * 0.55)], p.ink, size * 0.2 + 0.1)
