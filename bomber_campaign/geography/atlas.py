"""Coasts, frontiers, rivers, mountains and place names, read from resources/map when first needed."""

import csv
import math
import zipfile
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

import msgspec

from bomber_campaign.geography.framing import MapFrame
from bomber_campaign.geography.mountains import Peak, own_peaks
from bomber_campaign.geography.projection import LatLon, Point
from bomber_campaign.geography.route import PlaceName
from bomber_campaign.paths import RESOURCES

OUTLINES = RESOURCES / "map" / "outlines.zip"
UNITS = 1000  # stored coordinates are in thousandths of a degree
TILE = 15  # degrees each way. The world is cut into tiles so that a map reads only its own part.

_REACH = 7000  # miles; nearer the far side of the earth, the projection bends a tile out of all shape
_FINE_SCALE = 0.62  # pixels a mile, above which the fine coastline is worth its cost


class Stretch(msgspec.Struct, array_like=True, gc=False):
    """A short part of an outline, and a circle that holds it: out of sight, it need not be projected."""

    centre: tuple[int, int]
    miles: int
    steps: list[int]  # latitude, longitude, latitude, ..., each but the first point's as a difference
    drawn: bool = True  # false where land runs on into the next tile


Outline = list[Stretch]


class Tile(msgspec.Struct):
    fine_land: list[Outline] = []
    coarse_land: list[Outline] = []
    water_lines: list[list[Outline]] = []  # the engraver's lines that follow a coast, nearest first
    frontiers: list[Outline] = []
    rivers: list[Outline] = []
    peaks: list[tuple[int, int, int]] = []  # latitude, longitude and size


class Coast(NamedTuple):
    land: list[list[Point]]
    """Closed rings, to be filled as one shape by the odd-even rule."""
    shores: list[list[Point]]


def tile_name(south: int, west: int) -> str:
    return f"{south}_{(west + 180) % 360 - 180}.msgpack"


@lru_cache(maxsize=48)
def _tile(name: str) -> Tile:
    with zipfile.ZipFile(OUTLINES) as archive:
        return msgspec.msgpack.decode(archive.read(name), type=Tile)


def _tiles(frame: MapFrame) -> list[Tile]:
    norths, easts = (
        range(math.floor((least - 1) / TILE) * TILE, math.ceil(most + 1), TILE)
        for least, most in frame.extent
    )
    names = {
        tile_name(south, west)
        for south in norths
        for west in easts
        if -90 <= south < 90 and frame.projection.miles_to(LatLon(south, west)) < _REACH
    }
    return [_tile(name) for name in sorted(names)]


@cache
def _stock_lettering() -> tuple[PlaceName, ...]:
    with (RESOURCES / "map" / "lettering.csv").open(encoding="utf-8", newline="") as file:
        return tuple(
            PlaceName(
                row["name"],
                LatLon(float(row["latitude"]), float(row["longitude"])),
                row["kind"],
                row["size"] == "major",
            )
            for row in csv.DictReader(file)
        )


def lettering(frame: MapFrame) -> tuple[PlaceName, ...]:
    """The campaign's own, and then the atlas's. A name may be listed at several positions, the best first."""
    return (*frame.lettering, *_stock_lettering())


def coast(frame: MapFrame, grain: float = 0) -> Coast:
    """Points less than `grain` pixels apart are merged, but never where two tiles meet."""
    found = Coast([], [])
    for tile in _tiles(frame):
        for outline in tile.fine_land if frame.scale > _FINE_SCALE else tile.coarse_land:
            seen = [_seen(frame, stretch) for stretch in outline]
            if len(outline) == 1 and not seen[0]:
                continue
            ring: list[Point] = []
            for n, stretch in enumerate(outline):
                if seen[n] and stretch.drawn and grain:
                    seen[n] = thinned(seen[n], grain)
                # Out of sight it is cut short to a straight line, which keeps the ring round the same land.
                ring += seen[n] or _project(frame, stretch.steps[:2])
            found.land.append(ring)
            found.shores.extend(_joined(p if s.drawn else [] for s, p in zip(outline, seen, strict=True)))
    return found


def lines(frame: MapFrame, kind: Literal["frontiers", "rivers"]) -> Iterator[list[Point]]:
    return _visible(frame, (outline for tile in _tiles(frame) for outline in getattr(tile, kind)))


def water_line(frame: MapFrame, number: int) -> Iterator[list[Point]]:
    """Number 0 is nearest the shore."""
    return _visible(frame, (outline for tile in _tiles(frame) for outline in tile.water_lines[number]))


def peaks(frame: MapFrame) -> list[tuple[Point, int]]:
    """Each mountain in sight, with its size, furthest north first."""
    stock = [
        Peak(north / UNITS, east / UNITS, size) for tile in _tiles(frame) for north, east, size in tile.peaks
    ]
    ordered = sorted((*stock, *own_peaks(frame.lettering)), reverse=True)
    return [(at, size) for north, east, size in ordered if frame.area.holds(at := frame.at(north, east))]


def thinned(line: list[Point], grain: float) -> list[Point]:
    """Without the points that are within `grain` pixels of the one before. Both ends stay."""
    kept = [line[0]]
    for x, y in line[1:-1]:
        if abs(x - kept[-1][0]) + abs(y - kept[-1][1]) > grain:
            kept.append((x, y))
    return [*kept, line[-1]]


def _visible(frame: MapFrame, outlines: Iterable[Outline]) -> Iterator[list[Point]]:
    for outline in outlines:
        yield from _joined(_seen(frame, stretch) for stretch in outline)


def _joined(stretches: Iterable[list[Point]]) -> Iterator[list[Point]]:
    """An empty stretch breaks the line."""
    line: list[Point] = []
    for points in (*stretches, []):
        line += points
        if line and not points:
            yield line
            line = []


def _seen(frame: MapFrame, stretch: Stretch) -> list[Point]:
    """Its points, or none if it is out of sight."""
    centre = frame.at(stretch.centre[0] / UNITS, stretch.centre[1] / UNITS)
    in_sight = frame.area.distance(centre) <= stretch.miles * frame.scale * 1.2 + 2
    return _project(frame, stretch.steps) if in_sight else []


def _project(frame: MapFrame, steps: list[int]) -> list[Point]:
    pairs = zip(accumulate(steps[::2]), accumulate(steps[1::2]), strict=True)
    return [frame.at(north / UNITS, east / UNITS) for north, east in pairs]
