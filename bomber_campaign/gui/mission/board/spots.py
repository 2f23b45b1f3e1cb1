"""Where each gun card, fighter and label goes, so that none covers another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF

from bomber_campaign.gui.kit.paint import art, draw, placing
from bomber_campaign.gui.mission.board.board_view import HEIGHTS, HOURS, BoardView, FighterView, GunView
from bomber_campaign.gui.mission.board.geometry import HALF_SECTOR, VERTICALS, Geometry

_CARD_GAP = 7
_STEP = 3


@dataclass(frozen=True)
class Spot:
    """A fighter's place on the board."""

    art: str
    position: str
    centre: QPointF
    heading: float
    radius: float

    @property
    def box(self) -> QRectF:
        return draw.around(self.centre, self.radius * 2, self.radius * 1.9)

    @property
    def scale(self) -> float:
        return art.fit(self.art, 2 * self.radius, 2 * self.radius)


@dataclass(frozen=True)
class Layout:
    geometry: Geometry
    cards: dict[str, QRectF]
    muzzles: dict[str, QPointF]
    spots: dict[str, Spot]
    labels: dict[str, QRectF]


def lay_out(view: BoardView, geometry: Geometry, before: Layout | None = None) -> Layout:
    """While no fighter comes or moves, the rest stay where they were `before`."""
    if not geometry.clock:
        return Layout(geometry, {}, {}, {}, {})
    muzzles = {gun.id: _muzzle(gun, geometry) for gun in view.guns}
    same_guns = before and (before.geometry, before.muzzles) == (geometry, muzzles)
    cards = before.cards if before and same_guns else _cards(view.guns, muzzles, geometry)
    spots = _kept_spots(view.fighters, geometry, before) or _spots(view.fighters, geometry)
    sizes = {fighter.id: _label_size(fighter, view, geometry) for fighter in view.fighters}
    if before and same_guns and spots == before.spots and sizes == _sizes_of(before.labels):
        return before
    return Layout(geometry, cards, muzzles, spots, _labels(sizes, spots, cards, geometry))


def _sizes_of(labels: dict[str, QRectF]) -> dict[str, QSizeF]:
    return {name: label.size() for name, label in labels.items()}


def _side(gun: GunView) -> int:
    words = gun.id.split("_")
    return -1 if "port" in words else 1 if "starboard" in words else 0


def _muzzle(gun: GunView, geometry: Geometry) -> QPointF:
    station = art.station(geometry.art, gun.station)
    return geometry.centre if station is None else geometry.onto.map(station + QPointF(34 * _side(gun), 0))


def _bomber(geometry: Geometry) -> list[QRectF]:
    onto = geometry.onto
    return [onto.mapRect(box) for box in art.outline(geometry.art)]


def _card_size(geometry: Geometry) -> QSizeF:
    return (QSizeF(82, 35) if geometry.compact else QSizeF(96, 42)) * geometry.zoom


def _cards(guns: Sequence[GunView], muzzles: dict[str, QPointF], geometry: Geometry) -> dict[str, QRectF]:
    slots = (_side_slots if geometry.folded else _card_slots)(geometry, len(guns))
    # Guns on the centre line lean to alternate sides, which keeps the board balanced.
    leans = [_side(gun) * geometry.hub or (4 if index % 2 else -4) for index, gun in enumerate(guns)]
    wishes = [muzzles[gun.id] + QPointF(lean, 0) for gun, lean in zip(guns, leans, strict=True)]
    chosen = placing.assign(
        len(guns), len(slots), lambda g, s: draw.distance(wishes[g], slots[s].center()) ** 2
    )
    return {gun.id: slots[slot] for gun, slot in zip(guns, chosen, strict=True)}


def _side_slots(geometry: Geometry, wanted: int) -> list[QRectF]:
    """A column down each edge of the board."""
    size, rows = _card_size(geometry), math.ceil(wanted / 2)
    across, pitch = (geometry.width - size.width()) / 2 - _CARD_GAP, size.height() + _CARD_GAP
    places = (
        QPointF(side * across, (row - (rows - 1) / 2) * pitch) for row in range(rows) for side in (-1, 1)
    )
    return [draw.around(geometry.centre + place, size.width(), size.height()) for place in places]


def _card_slots(geometry: Geometry, wanted: int) -> list[QRectF]:
    """Pairs round the hub, two rows ahead of the wings and three behind. Any more go where they can."""
    size, bomber, centre = _card_size(geometry), _bomber(geometry), geometry.centre
    wing = geometry.onto.mapRect(art.wing(geometry.art))
    pitch = size.height() + _CARD_GAP
    ahead, behind = wing.top() - 68 * geometry.bomber_scale - pitch / 2, wing.bottom() + pitch / 2
    slots = []
    for y in (ahead - pitch, ahead, behind, behind + pitch, behind + 2 * pitch):
        row = QRectF(0, y - size.height() / 2, geometry.width, size.height())
        clear = max([_CARD_GAP / 2, *(box.right() - centre.x() + 4 for box in bomber if box.intersects(row))])
        rise = abs(y - centre.y()) + size.height() / 2
        rim = math.sqrt(max(0, geometry.hub**2 - rise**2)) - size.width() - 4
        offset = max(clear, rim) + size.width() / 2
        slots += [
            draw.around(QPointF(centre.x() + side * offset, y), size.width(), size.height())
            for side in (-1, 1)
        ]
    while len(slots) < wanted:
        taken = [placing.grown(box, 3) for box in (*slots, *bomber, geometry.inset)]
        slots.append(
            placing.beside(
                slots[-2], size, geometry.area, taken, lambda box: (geometry.height - box.top()) / 4
            )
        )
    return slots


def _kept_spots(
    fighters: Sequence[FighterView], geometry: Geometry, before: Layout | None
) -> dict[str, Spot]:
    if before is None or before.geometry != geometry:
        return {}
    kept = {
        f.id: spot
        for f in fighters
        if (spot := before.spots.get(f.id)) and (spot.position, spot.art) == (f.position, _drawing(f))
    }
    return kept if len(kept) == len(fighters) else {}


def _drawing(fighter: FighterView) -> str:
    return art.resolve(fighter.art, art.FIGHTER)


def _spots(fighters: Sequence[FighterView], geometry: Geometry) -> dict[str, Spot]:
    """Fighters in a crowd are drawn smaller, so that their wings do not cross."""
    centres = {fighter.id: _centre(fighter, fighters, geometry) for fighter in fighters}
    spots = {}
    for fighter in fighters:
        centre, drawing = centres[fighter.id], _drawing(fighter)
        natural = min(46, art.bounds(drawing).width() * 0.094) * max(geometry.unit, 0.62)
        room = (draw.distance(centre, other) * 0.54 for name, other in centres.items() if name != fighter.id)
        heading = draw.bearing(centre, geometry.centre)
        # In steps, so that few sizes need be drawn.
        radius = min([natural, *(max(_STEP, each // _STEP * _STEP) for each in room)])
        spots[fighter.id] = Spot(drawing, fighter.position, centre, heading, radius)
    return spots


def _centre(fighter: FighterView, fighters: Sequence[FighterView], geometry: Geometry) -> QPointF:
    here = [other.id for other in fighters if other.position == fighter.position]
    distance, bearing = geometry.polar_of(fighter.position)
    if len(here) > 1:
        half = HALF_SECTOR * (0.75 if fighter.position in VERTICALS else 1)
        bearing += half * ((2 * here.index(fighter.id) + 1) / len(here) - 1)
    elif fighter.position not in VERTICALS:
        # Lone fighters at neighbouring heights keep to opposite sides.
        hour, occupied = fighter.position.split()[0], {other.position for other in fighters}
        stack = [position for height in HEIGHTS if (position := f"{hour} {height}") in occupied]
        if len(stack) > 1:
            bearing += 10 if stack.index(fighter.position) % 2 else -10
    return draw.polar(geometry.centre, distance, bearing)


def label_note(fighter: FighterView, view: BoardView) -> str:
    return view.picked_note if fighter.id in view.picked else fighter.note


def _label_size(fighter: FighterView, view: BoardView, geometry: Geometry) -> QSizeF:
    zoom, small, note = geometry.zoom, geometry.font("body", 12), label_note(fighter, view)
    lines = (
        draw.width(fighter.name, geometry.font("bold", 14)) + 30 * zoom,
        draw.width(fighter.position, small) + 30 * zoom,
        draw.width(note, small),
    )
    return QSizeF(min(max(lines) + 15, 150 * zoom), (52 if note else 38) * zoom)


def _labels(
    sizes: dict[str, QSizeF], spots: dict[str, Spot], cards: dict[str, QRectF], geometry: Geometry
) -> dict[str, QRectF]:
    corners = [geometry.title, geometry.phases, geometry.inset, geometry.legend]
    hours = [draw.around(geometry.hour_mark(hour), 14 * len(hour), 24) for hour in HOURS]
    hub = draw.around(geometry.centre, geometry.hub * 1.5, geometry.hub * 1.5)
    taken = [*corners, *hours, hub, *(spot.box for spot in spots.values())]
    taken += [placing.grown(card, 6) for card in cards.values()]
    labels = {}
    for name, size in sizes.items():
        labels[name] = _label(spots[name], size, list(spots.values()), taken, geometry)
        taken.append(placing.grown(labels[name], 6))
    return labels


def _label(
    spot: Spot, size: QSizeF, spots: Sequence[Spot], taken: Sequence[QRectF], geometry: Geometry
) -> QRectF:
    centre, others = geometry.centre, [other.box for other in spots if other is not spot]
    ways_in = [other.centre + (centre - other.centre) * share for other in spots for share in (0.2, 0.3, 0.4)]
    own, *middles = [(each.centre.x(), each.centre.y()) for each in (spot, *spots)]

    def dislike(box: QRectF) -> float:
        """A label should leave the arrows their way in, and be plainly its own fighter's."""
        middle = box.center()
        span = QRectF(spot.centre, middle).normalized().adjusted(-1, -1, 1, 1)
        near = list(filter(span.intersects, others))
        leader = [spot.centre + (middle - spot.centre) * step / 8 for step in range(1, 8)] if near else []
        crossed = sum(other.contains(point) for other in near for point in leader)
        distance = partial(math.dist, (middle.x(), middle.y()))
        return 40 * (sum(map(box.contains, ways_in)) + crossed) + distance(own) - min(map(distance, middles))

    return placing.beside(spot.box, size, placing.grown(geometry.area, -8), taken, dislike)
