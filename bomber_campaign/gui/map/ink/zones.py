"""The zone arcs, their numbers, and the limit of fighter cover."""

import math
from functools import partial

from PySide6.QtGui import QColor

from bomber_campaign.geography.projection import Point, bearing, polar
from bomber_campaign.geography.route import Track
from bomber_campaign.geography.space import Box
from bomber_campaign.gui.kit.look.theme import fade, fixed_font, palette
from bomber_campaign.gui.kit.paint.draw import pen
from bomber_campaign.gui.map.ink.canvas import Canvas, Words
from bomber_campaign.gui.map.ink.lettering import Lettered, Letterer

_LAMP = QColor("#e8b93c")
_NUMERAL = (28, 36)
_LEGEND = "LIMIT OF FIGHTER COVER"


class Zones:
    def __init__(self, track: Track, cover_zone: int | None) -> None:
        self._base = track.stops[0]
        self._edges = track.zone_edges()
        self._course = bearing(self._base, track.stops[-1])
        self._cover = self._edges[cover_zone] if cover_zone and cover_zone <= track.zones else None
        self.lit: int | None = None

    def paint_arcs(self, canvas: Canvas, strength: float = 0.5) -> None:
        p = palette()
        for edge in self._edges[1:]:
            canvas.disc(self._base, edge, None, pen(fade(p.ink, strength * (0.7 if p.night else 1))))
        if self._cover:
            canvas.disc(self._base, self._cover, None, pen(p.friendly, 2.4))
            canvas.disc(self._base, self._cover - 3.5, None, pen(p.friendly, 6, (1.4, 8)))

    def paint_light(self, canvas: Canvas) -> None:
        if self.lit:
            inner, outer = self._edges[self.lit - 1 : self.lit + 1]
            glow = fade(palette().friendly, 0.1) if palette().night else fade(_LAMP, 0.2)
            canvas.disc(self._base, (inner + outer) / 2, None, pen(glow, abs(outer - inner)))

    def letter_numbers(self, letterer: Letterer) -> None:
        """In one row out from the base, on the bearing where most of them fit."""
        tries = ((side, self._course + side * off) for off in range(9, 60, 4) for side in (1, -1))
        side, angle = max(tries, key=lambda tried: len(self._row(letterer, [tried[1]])))
        row = self._row(letterer, [angle + side * swing for swing in range(0, 45, 3)])
        for zone, box in row:
            paint = partial(self._paint_number, zone, box, letterer.ground.colour_at(box.centre))
            letterer.add(Lettered(f"Zone {zone}", (box,), paint, worth=4))

    def letter_cover(self, letterer: Letterer) -> None:
        """Along the inside of its arc, as near the route as there is room."""
        if not self._cover or self._cover < 70:
            return
        letters = [Words(letter, fixed_font("head", 13), palette().friendly) for letter in _LEGEND]
        for middle in (self._course + side * off for off in range(15, 180, 4) for side in (1, -1)):
            placed = _bend(letters, self._base, self._cover - 17, middle % 360)
            boxes = tuple(Box.about(centre, 12, 12) for centre, _ in placed)
            if all(map(letterer.space.is_free, boxes)):
                halo = letterer.ground.colour_at(boxes[len(boxes) // 2].centre)
                paint = partial(_paint_bent, letters, placed, halo)
                letterer.add(Lettered(_LEGEND, boxes, paint, worth=4).stamped())
                return

    def keep_off_cover(self, letterer: Letterer) -> None:
        """The limit of cover is too heavy a line to letter across."""
        if self._cover:
            letterer.space.take_line([polar(self._base, self._cover - 3, a) for a in range(0, 361, 6)], 5)

    def _row(self, letterer: Letterer, angles: list[float]) -> list[tuple[int, Box]]:
        """Each number at the first of the bearings with room, from the outside in, where room is short."""
        row: list[tuple[int, Box]] = []
        for zone in range(len(self._edges) - 1, 1, -1):
            middle = (self._edges[zone - 1] + self._edges[zone]) / 2
            boxes = (Box.about(polar(self._base, middle, angle), *_NUMERAL) for angle in angles)
            apart = (box for box in boxes if not any(box.overlaps(other) for _, other in row))
            if box := letterer.space.first_free(apart):
                row.append((zone, box))
        return row

    def _paint_number(self, zone: int, box: Box, halo: QColor, canvas: Canvas) -> None:
        ink = palette().accent if zone == self.lit else palette().ink
        canvas.write(Words("ZONE", fixed_font("head", 12, 0.8), ink), (box.centre[0], box.top + 6), halo)
        canvas.write(Words(str(zone), fixed_font("head", 24), ink), (box.centre[0], box.top + 25), halo)


def _bend(letters: list[Words], centre: Point, radius: float, middle: float) -> list[tuple[Point, float]]:
    """Each letter's place on an arc, and its turn. South of the base they run the other way."""
    direction = -1 if 90 < middle < 270 else 1
    advances = [max(letter.width, 2) + 1.8 for letter in letters]
    along = -sum(advances) / 2
    placed = []
    for advance in advances:
        angle = middle + direction * math.degrees((along + advance / 2) / radius)
        placed.append((polar(centre, radius, angle), angle if direction > 0 else angle + 180))
        along += advance
    return placed


def _paint_bent(
    letters: list[Words], placed: list[tuple[Point, float]], halo: QColor, canvas: Canvas
) -> None:
    for letter, (centre, turn) in zip(letters, placed, strict=True):
        with canvas.moved(centre, turn):
            canvas.write(letter, (0, 0), halo)
