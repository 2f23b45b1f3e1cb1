"""Draws the gun cards, the fighters' labels, and the arrows between them."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import mix
from bomber_campaign.gui.kit.paint import draw, emblems, icons, placing
from bomber_campaign.gui.mission.board.board_view import BoardView, FighterView, GunView, ShotView
from bomber_campaign.gui.mission.board.geometry import Geometry
from bomber_campaign.gui.mission.board.spots import Layout, label_note

_BENDS = (0, 0.15, -0.15, 0.3, -0.3, 0.5, -0.5, 0.75, -0.75, 1, -1)
_SAMPLES = [((1 - t) ** 2, 2 * t * (1 - t), t**2) for t in (step / 16 for step in range(2, 15))]
"""Points along a curve, as the weights of its start, its bend and its end."""


def card(painter: QPainter, geometry: Geometry, gun: GunView, box: QRectF) -> None:
    if gun.laid:
        _laid_card(painter, geometry, gun, box)
        return
    p, ready, middle = theme.palette(), bool(gun.shots), box.center()
    if ready:
        draw.box(painter, box, p.paper, p.friendly, 1.6)
    else:
        draw.box(painter, box, p.paper, mix(p.paper, p.ink, 0.45), dashes=(3, 3))
    colour, step, room = p.friendly if ready else p.faded, 7 * geometry.zoom, box.width() - 8
    name = geometry.font("bold", 13) if ready else geometry.font("body", 12)
    draw.text(painter, middle.x(), middle.y() - step, gun.name, name, colour, draw.CENTRE, room)
    draw.text(
        painter,
        middle.x(),
        middle.y() + step,
        gun.idle_words,
        geometry.font("body", 12),
        colour,
        draw.CENTRE,
        room,
    )


def _laid_card(painter: QPainter, geometry: Geometry, gun: GunView, box: QRectF) -> None:
    p, shot, left = theme.palette(), gun.laid[0], box.left() + 6
    upper, lower = box.top() + box.height() * 0.27, box.top() + box.height() * 0.71
    draw.box(painter, box, p.friendly)
    draw.text(painter, left, upper, gun.name, geometry.font("bold", 13), p.paper, room=box.width() - 10)
    span = draw.text(
        painter, box.right() - 6, lower, f"{shot.chance:.0%}", geometry.font("head", 17), p.paper, draw.RIGHT
    )
    if shot.note:
        # The first word is all there is room for; the tooltip has the rest, and the roll.
        room = box.width() - span - 14
        draw.text(painter, left, lower, shot.note.split()[0], geometry.font("body", 12), p.paper, room=room)
    else:
        _roll(painter, geometry, shot, left, lower, p.paper)


def _roll(painter: QPainter, geometry: Geometry, shot: ShotView, x: float, y: float, colour: QColor) -> None:
    if shot.needs is not None:
        size = (15 if geometry.compact else 16) * geometry.zoom
        emblems.die(painter, x, y, shot.needs, size, theme.palette().paper if theme.palette().night else None)
        if shot.needs < 6:
            draw.text(painter, x + size + 1, y, "+", geometry.font("bold", 14), colour)


def label(
    painter: QPainter,
    layout: Layout,
    view: BoardView,
    fighter: FighterView,
    offered: ShotView | None,
    quiet: bool,
) -> None:
    """`offered` is the chosen gun's shot at him; `quiet` is for one who cannot be chosen just now."""
    p, geometry, box, picked = (
        theme.palette(),
        layout.geometry,
        layout.labels[fighter.id],
        fighter.id in view.picked,
    )
    fill, ink = (
        (p.friendly, p.paper)
        if offered or picked
        else (p.paper, p.faded)
        if quiet
        else (p.accent, p.on_accent)
    )
    draw.box(painter, box, fill, ink if quiet else None, dashes=(3, 3), radius=3)
    zoom, small, left, right = geometry.zoom, geometry.font("body", 12), box.left() + 7, box.right() - 7
    first, second, third = (box.top() + drop * zoom for drop in (12, 28, 42))
    draw.text(
        painter, left, first, fighter.name, geometry.font("bold", 14), ink, room=right - left - 28 * zoom
    )
    draw.text(painter, left, second, fighter.position, small, ink)
    draw.text(painter, left, third, label_note(fighter, view), small, ink, room=right - left)
    chance = offered.chance if offered else None if quiet else view.chance_on(fighter.id)
    if chance is not None:
        draw.text(painter, right, second, f"{chance:.0%}", geometry.font("bold", 12), ink, draw.RIGHT)
    if offered:
        _roll(painter, geometry, offered, right - (16 if offered.needs == 6 else 23) * zoom, first, ink)
    elif picked:
        icons.paint(painter, "tick", QPointF(right - 8, first), ink, fill, 14)


def key_cap(painter: QPainter, box: QRectF, number: int) -> None:
    """The number key that chooses a card or label, on its corner."""
    p, cap = theme.palette(), draw.around(box.topRight() + QPointF(-2, 2), 14, 15)
    draw.box(painter, cap, p.paper, p.ink, radius=3)
    draw.text(
        painter,
        cap.center().x(),
        cap.center().y(),
        str(number),
        theme.fixed_font("bold", 11),
        p.ink,
        draw.CENTRE,
    )


def tie(painter: QPainter, centre: QPointF, number: int) -> None:
    p = theme.palette()
    draw.disc(painter, centre, 7.5, p.accent, p.paper, 1.2)
    draw.text(
        painter, centre.x(), centre.y(), str(number), theme.fixed_font("bold", 11), p.on_accent, draw.CENTRE
    )


def arrow(painter: QPainter, layout: Layout, gun: str, shot: ShotView, tentative: bool = False) -> None:
    """From a card to a fighter, bent round whatever is in the way. An unusual shot is dashed."""
    p, spot, start = theme.palette(), layout.spots[shot.fighter], layout.cards[gun].center()
    if layout.geometry.folded:
        start = layout.muzzles[gun]
    others = [placing.grown(box, 3) for name, box in layout.cards.items() if name != gun]
    others += [*layout.labels.values(), *(other.box for other in layout.spots.values() if other is not spot)]
    via = _clearest_bend(start, spot.centre, others)
    heading = draw.bearing(via, spot.centre)
    tip = draw.polar(spot.centre, -spot.radius * 0.85, heading)
    path = QPainterPath(start)
    path.quadTo(via, draw.polar(tip, -7, heading))
    draw.shape(painter, path, None, p.paper, 3 if tentative else 5)
    dashes = (2, 3) if tentative else (7, 4) if shot.note else None
    draw.shape(painter, path, None, p.friendly, 1.4 if tentative else 2.4, dashes)
    draw.arrow_head(painter, tip, heading, p.friendly, 9 if tentative else 12)


def _clearest_bend(start: QPointF, end: QPointF, obstacles: Sequence[QRectF]) -> QPointF:
    middle, sideways = (start + end) / 2, QPointF(start.y() - end.y(), end.x() - start.x())
    best, lowest = middle, float("inf")
    for bend in _BENDS:
        if 3 * abs(bend) >= lowest:
            break
        via = middle + sideways * bend
        (x0, x1, x2), (y0, y1, y2) = (start.x(), via.x(), end.x()), (start.y(), via.y(), end.y())
        points = [QPointF(a * x0 + b * x1 + c * x2, a * y0 + b * y1 + c * y2) for a, b, c in _SAMPLES]
        reach = placing.grown(QPolygonF(points).boundingRect(), 1)
        near = [box for box in obstacles if box.intersects(reach)]
        cost = 3 * abs(bend) + sum(box.contains(point) for box in near for point in points)
        if cost < lowest:
            best, lowest = via, cost
    return best
