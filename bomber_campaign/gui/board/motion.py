"""One frame of each effect. `t` runs from 0 to 1."""

import random

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from bomber_campaign.gui.board import backdrop, sprites
from bomber_campaign.gui.board.geometry import Geometry
from bomber_campaign.gui.board.layout import Spot
from bomber_campaign.gui.kit import draw, icons, theme
from bomber_campaign.gui.kit.colours import fade

_MISS_BY = 16  # degrees


def arrival(painter: QPainter, t: float, spot: Spot) -> None:
    with draw.at(painter, opacity=min(1, 2.5 * t)):
        sprites.fighter(painter, spot, draw.polar(spot.centre, -110 * (1 - t) ** 3, spot.heading))


def departure(painter: QPainter, t: float, spot: Spot) -> None:
    with draw.at(painter, opacity=1 - t):
        sprites.fighter(painter, spot, draw.polar(spot.centre, 130 * t * t, spot.heading + 110 * t), 140 * t)


def fall(painter: QPainter, t: float, spot: Spot) -> None:
    def place(when: float) -> QPointF:
        return draw.polar(spot.centre, 90 * when, spot.heading + 70 + 60 * when)

    for puff in range(int(t * 12) + 1):
        age = t - puff / 12
        sprites.smoke(painter, place(puff / 12), 5 + 14 * age, 0.6 * (1 - t), puff * 40)
    with draw.at(painter, place(t), opacity=min(1, 3 * (1 - t))):
        sprites.fighter(painter, spot, QPointF(), 300 * t * t)
        sprites.burst(painter, QPointF(), spot.radius * (1.1 - t) * 0.7)


def tracer(painter: QPainter, t: float, start: QPointF, end: QPointF, hit: bool, colour: QColor) -> None:
    """A miss goes wide and on past; a hit ends in a flash."""
    heading = draw.bearing(start, end) + (0 if hit else _MISS_BY)
    reach = draw.distance(start, end) * (1 if hit else 1.3)
    for burst in range(6):
        share = t * 2 - burst * 0.13
        if 0 < share < 1:
            streak = [
                draw.polar(start, max(0, reach * share - back), heading + burst % 3 - 1) for back in (0, 16)
            ]
            draw.line(painter, streak, colour, 4)
            draw.line(painter, streak, sprites.FLASH, 1.8)
    if t < 0.35:
        sprites.burst(painter, start, 6 + 3 * (int(t * 24) % 2))
    if hit and t > 0.5:
        sprites.burst(painter, end, 22 * (1 - abs(4 * t - 3)))


def shell(painter: QPainter, t: float, place: QPointF) -> None:
    draw.disc(painter, place, 8 + 30 * t, None, fade(theme.palette().accent, 1 - t), 3)
    sprites.burst(painter, place, 20 * min(5 * t, 1.25 * (1 - t)))


def flak(painter: QPainter, t: float, geometry: Geometry, close: bool, seed: int) -> None:
    scatter = random.Random(seed)
    for index in range(4):
        distance = geometry.radius * (scatter.uniform(0.12, 0.35) if close else scatter.uniform(0.55, 0.85))
        place, age = draw.polar(geometry.centre, distance, scatter.uniform(0, 360)), (t - index * 0.1) / 0.7
        if 0 < age < 1:
            sprites.smoke(painter, place, (12 + 26 * age**0.5) * geometry.unit, 1 - age**2, index * 50)
            sprites.burst(painter, place, 28 * geometry.unit * max(0, 1 - 3 * age))


def bombs(painter: QPainter, t: float, geometry: Geometry, on_target: bool) -> None:
    p, bay = theme.palette(), geometry.on_bomber("bomb_bay")
    aim = backdrop.aiming_point(geometry) + QPointF(0 if on_target else 125 * geometry.unit, 0)
    for index in range(6):
        age, ground = (
            t * 2 - index * 0.08,
            aim + QPointF(index % 3 * 16 - 16, 34 - index * 13) * geometry.unit,
        )
        if 0 < age < 1:
            with draw.at(painter, bay + (ground - bay) * age, 180):
                icons.paint(painter, "bomb", QPointF(), p.ink, p.paper, 30 - 20 * age)
        elif age >= 1:
            sprites.smoke(
                painter, ground, (8 + 20 * (age - 1)) * geometry.unit, 2 * (1 - t) + 0.1, index * 60
            )
            sprites.burst(painter, ground, 26 * geometry.unit * max(0, 1 - 2 * (age - 1)))


def parachutes(painter: QPainter, t: float, geometry: Geometry, indices: range) -> None:
    for index in indices:
        sprites.parachute(painter, geometry, index, 1 - (1 - t) ** 3)
