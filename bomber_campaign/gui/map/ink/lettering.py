"""Things lettered on a chart, and the placing of those that any chart has."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from PySide6.QtGui import QColor

from bomber_campaign.geography.projection import Point, bearing, polar
from bomber_campaign.geography.route import PlaceName
from bomber_campaign.geography.space import BESIDE, Box, Space, around
from bomber_campaign.gui.kit.look.theme import fixed_font, font, palette
from bomber_campaign.gui.kit.paint.draw import pen
from bomber_campaign.gui.map.ink import ribbon
from bomber_campaign.gui.map.ink.canvas import Canvas, Words
from bomber_campaign.gui.map.ink.land_and_sea import LandAndSea

_SMALL_SCALE = 0.7  # pixels a mile, below which no country has room for large letters
_OVERHANG = 8
_NUDGES = sorted(
    ((x, y) for x in range(-16, 17, 8) for y in range(-14, 15, 7)), key=lambda n: abs(complex(*n))
)


@dataclass(frozen=True)
class Lettered:
    """`worth` is how much it is missed when a banner or a remark has to take its place."""

    text: str
    boxes: tuple[Box, ...]
    paint: Callable[[Canvas], None]
    worth: float = 1

    def overlaps(self, box: Box) -> bool:
        return any(map(box.overlaps, self.boxes))

    def stamped(self) -> "Lettered":
        """The same, drawn only once. It must keep within a few pixels of its boxes."""
        left, top = min(box.left for box in self.boxes), min(box.top for box in self.boxes)
        right, bottom = max(box.right for box in self.boxes), max(box.bottom for box in self.boxes)
        whole, key = Box(left, top, right - left, bottom - top).grown(_OVERHANG), object()
        return replace(self, paint=lambda canvas: canvas.stamp(Box(*map(round, whole)), key, self.paint))


class Plate:
    """A heading and a note on a solid ground."""

    def __init__(self, heading: str, note: str, fill: QColor, ink: QColor) -> None:
        self.text = heading
        self._fill = fill
        self._lines = [Words(heading.upper(), font("head", 18, 1.2), ink)]
        self._lines += [Words(note, font("body", 13), ink)] if note else []
        self.width = max(line.width for line in self._lines) + 22
        self.height = sum(line.height + 1 for line in self._lines) + 11

    def paint(self, canvas: Canvas, box: Box, leader: Sequence[Point]) -> None:
        canvas.line(leader, pen(self._fill, 2))
        canvas.box(box, self._fill, corner=2)
        top = box.top + 6
        for line in self._lines:
            canvas.write(line, (box.centre[0], top + line.height / 2))
            top += line.height + 1


def leader(centre: Point, radius: float, box: Box) -> list[Point]:
    """The line from the rim of a ring to the plate that speaks of it."""
    end = box.grown(-8).nearest(centre)
    return [polar(centre, radius, bearing(centre, end)), end]


class Letterer:
    """Finds each label room, or leaves it out."""

    def __init__(self, ground: LandAndSea, space: Space) -> None:
        self.ground, self.frame, self.space = ground, ground.frame, space
        self.labels: list[Lettered] = []

    def add(self, label: Lettered, clearance: float = 3) -> None:
        self.labels.append(label)
        for box in label.boxes:
            self.space.take(box.grown(clearance))

    def words(self, words: Words, box: Box, worth: float = 1) -> Lettered:
        halo = self.ground.colour_at(box.centre)
        return Lettered(words.text, (box,), lambda canvas: canvas.write(words, box.centre, halo), worth)

    def regions(self, places: Sequence[PlaceName]) -> None:
        """Seas, countries and ranges, each once, at the first of its positions that has room."""
        done = set()
        for place in places:
            centre = self.frame.at(*place.position)
            if place.name in done or not self.frame.area.holds(centre):
                continue
            for large in (True, False) if place.major and self.frame.scale > _SMALL_SCALE else (False,):
                words = _region_words(place, large=large)
                if box := next((b for b in self._near(centre, words) if self._suits(place, b)), None):
                    self.add(self.words(words, box, 2), 5)
                    done.add(place.name)
                    break

    def towns(self, places: Iterable[PlaceName]) -> None:
        for place in places:
            centre = self.frame.at(*place.position)
            dot = Box.about(centre, 9, 9)
            if not self.space.is_free(dot) or any(label.text == place.name for label in self.labels):
                continue
            words = Words(place.name, font("bold", 12), palette().ink)
            if box := self.space.first_free(around(centre, 8, words.width, words.height, BESIDE[:4])):
                self.add(_town(self.words(words, box), dot), 7)

    def _suits(self, place: PlaceName, box: Box) -> bool:
        """A sea's name must lie wholly on the water."""
        if not self.space.is_free(box):
            return False
        along = ((box.left + box.width * n / 4, box.centre[1]) for n in range(5))
        return place.kind != "sea" or not any(map(self.ground.is_land, along))

    def _near(self, centre: Point, words: Words) -> Iterator[Box]:
        # A name may stray only so many miles, or it would label the country next door.
        reach = min(1, self.frame.scale)
        for x, y in _NUDGES:
            yield Box.about((centre[0] + x * reach, centre[1] + y * reach), words.width, words.height)


def _town(name: Lettered, dot: Box) -> Lettered:
    def paint(canvas: Canvas) -> None:
        name.paint(canvas)
        ribbon.town(canvas, dot.centre)

    return Lettered(name.text, (*name.boxes, dot), paint)


def _region_words(place: PlaceName, *, large: bool) -> Words:
    p = palette()
    if place.kind == "sea":
        return Words(place.name, fixed_font("map_italic", 16 if large else 12, 2 if large else 1), p.friendly)
    if place.kind == "range":
        return Words(place.name, fixed_font("map_italic", 15 if large else 12, 1.5), p.ink)
    return Words(place.name.upper(), fixed_font("map", 14 if large else 12, 4 if large else 1.2), p.faded)
