"""Coasts, frontiers, rivers, mountains and place names, read from resources/map when first needed."""

import csv
import gzip
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import msgspec

from bomber_campaign.geography.framing import CENTRE, Frame
from bomber_campaign.geography.projection import LatLon, Point
from bomber_campaign.paths import RESOURCES

OUTLINES = RESOURCES / "map" / "outlines.msgpack.gz"
UNITS = 1000  # stored coordinates are in thousandths of a degree

_REACH = 4000  # miles; from further off, Europe is out of sight and its shape badly bent
_FINE_SCALE = 0.62  # pixels a mile, above which the fine coastline is worth its cost


class Piece(msgspec.Struct, array_like=True, gc=False):
    """A short stretch of an outline, and a circle that holds it: out of sight, it need not be projected."""

    centre: tuple[int, int]
    miles: int
    coordinates: list[int]  # latitude, longitude, latitude, ...


Outline = list[Piece]


class Atlas(msgspec.Struct):
    fine_land: list[Outline]
    coarse_land: list[Outline]
    water_lines: list[list[Outline]]  # the engraver's lines that follow a coast, nearest first
    frontiers: list[Outline]
    rivers: list[Outline]
    peaks: list[tuple[int, int, int]]  # latitude, longitude and a size from 1 to 3, north to south


@dataclass(frozen=True)
class Place:
    """Something lettered on the map. `kind` is town, country, sea or range."""

    name: str
    position: LatLon
    kind: str = "town"
    major: bool = False


@cache
def atlas() -> Atlas:
    return msgspec.msgpack.decode(gzip.decompress(OUTLINES.read_bytes()), type=Atlas)


@cache
def lettering() -> tuple[Place, ...]:
    """A name may be listed at several positions, the best first."""
    with (RESOURCES / "map" / "lettering.csv").open(encoding="utf-8", newline="") as file:
        return tuple(
            Place(
                row["name"],
                LatLon(float(row["latitude"]), float(row["longitude"])),
                row["kind"],
                row["size"] == "major",
            )
            for row in csv.DictReader(file)
        )


def land(frame: Frame) -> list[list[Point]]:
    """Closed shores, to be filled by the odd-even rule."""
    outlines = atlas().fine_land if frame.scale > _FINE_SCALE else atlas().coarse_land
    if frame.projection.miles_to(CENTRE) > _REACH:
        return []
    return [shore for outline in outlines if (shore := _shore(frame, outline))]


def lines(frame: Frame, outlines: Sequence[Outline]) -> Iterator[list[Point]]:
    """The stretches of these outlines that can be seen."""
    for outline in outlines:
        line: list[Point] = []
        for piece in outline:
            if _in_sight(frame, piece):
                line += _project(frame, piece.coordinates)
            elif line:
                yield line
                line = []
        if line:
            yield line


def peaks(frame: Frame) -> list[tuple[Point, int]]:
    """Each mountain in sight, with its size, furthest north first."""
    projected = ((frame.at(north / UNITS, east / UNITS), size) for north, east, size in atlas().peaks)
    return [peak for peak in projected if frame.area.holds(peak[0])]


def _shore(frame: Frame, outline: Outline) -> list[Point]:
    if len(outline) == 1 and not _in_sight(frame, outline[0]):
        return []
    # A piece out of sight is cut short to a straight line, which keeps the ring closed round the same land.
    shore: list[Point] = []
    for piece in outline:
        shore += _project(frame, piece.coordinates if _in_sight(frame, piece) else piece.coordinates[:2])
    return shore


def _in_sight(frame: Frame, piece: Piece) -> bool:
    centre = frame.at(piece.centre[0] / UNITS, piece.centre[1] / UNITS)
    return frame.area.distance(centre) <= piece.miles * frame.scale * 1.2 + 2


def _project(frame: Frame, coordinates: list[int]) -> list[Point]:
    pairs = zip(coordinates[::2], coordinates[1::2], strict=True)
    return [frame.at(north / UNITS, east / UNITS) for north, east in pairs]
