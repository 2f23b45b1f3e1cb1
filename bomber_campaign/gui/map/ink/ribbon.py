"""The route's ribbon and the signs drawn along it."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF

from bomber_campaign.geography.projection import Point, polar
from bomber_campaign.geography.route import Track
from bomber_campaign.gui.kit.look.theme import fade, fixed_font, mix, palette
from bomber_campaign.gui.kit.paint import art
from bomber_campaign.gui.kit.paint.draw import pen
from bomber_campaign.gui.map.flight_plan import Progress
from bomber_campaign.gui.map.ink.canvas import Canvas, Words

STOP_RADIUS = 14


def ribbon(canvas: Canvas, line: Sequence[Point], width: float, *, flown: bool) -> None:
    p = palette()
    canvas.line(line, pen(p.paper, width + 3))
    canvas.line(line, pen(p.accent, width))
    if not flown:
        canvas.line(line, pen(p.paper, width - min(3, width / 2), (width * 1.3, width * 0.6)))


def route(canvas: Canvas, track: Track, progress: Progress, position: float, width: float) -> None:
    """Solid where this leg is flown, broken where it is still to fly, dotted where it never will be."""
    furthest = progress.furthest(track.zones)
    if progress.homeward:
        flown, ahead = (position, float(furthest)), (1.0, position)
        _abandoned(canvas, track.between(furthest, track.zones), width)
    else:
        flown, ahead = (1.0, position), (position, float(track.zones))
    if progress.came_down and not progress.homeward:
        _abandoned(canvas, track.between(*ahead), width)
    else:
        ribbon(canvas, track.between(*ahead), width, flown=progress.came_down)
    ribbon(canvas, track.between(*flown), width, flown=True)


def _abandoned(canvas: Canvas, line: Sequence[Point], width: float) -> None:
    canvas.line(line, pen(palette().accent, max(1, width / 4), (3, 4)))


def stop(canvas: Canvas, centre: Point, zone: int, *, flown: bool) -> None:
    p = palette()
    canvas.disc(centre, STOP_RADIUS, p.paper)
    canvas.disc(centre, STOP_RADIUS - 2.5, p.accent if flown else p.paper, pen(p.accent, 2))
    canvas.write(Words(str(zone), fixed_font("head", 16), p.on_accent if flown else p.accent), centre)


def flak(canvas: Canvas, centre: Point, radius: float) -> None:
    accent = palette().accent
    for offset in range(-int(radius) + 1, int(radius), 4):
        middle, half = polar(centre, offset, 135), math.sqrt(radius**2 - offset**2)
        canvas.line([polar(middle, half, 45), polar(middle, half, 225)], pen(fade(accent, 0.5)))
    canvas.disc(centre, radius, None, pen(accent, 1, (3, 2)))


def town(canvas: Canvas, centre: Point) -> None:
    canvas.disc(centre, 4, palette().paper, pen(palette().ink, 1.2))
    canvas.disc(centre, 1.8, palette().ink)


def aircraft(canvas: Canvas, drawing: str, centre: Point, span: float, heading: float) -> None:
    # The edge shows bare metal on the day chart, and dark paint at night.
    rim = fade(palette().ink, 0.22)
    scale = art.fit(drawing, span, span)
    art.paint(canvas.painter, drawing, QPointF(*centre), scale, heading, shadow=span / 20, rim=rim)


def bomber(canvas: Canvas, drawing: str, centre: Point, radius: float, heading: float, *, down: bool) -> None:
    """The bomber on its counter, crossed out if it has come down."""
    p = palette()
    face = mix(p.paper, p.ink, 0.72) if p.night else fade(p.paper, 0.92)
    canvas.disc(centre, radius - 1, face, pen(p.accent, 2 if radius > 20 else 1.2))
    aircraft(canvas, drawing, centre, radius * 1.86, heading)
    if down:
        for stroke in (pen(p.paper, radius / 8 + 3), pen(p.accent, radius / 8)):
            for bearing in (45, 135):
                canvas.line([polar(centre, radius * 0.7 * end, bearing) for end in (1, -1)], stroke)
