"""Build resources/map/outlines.msgpack.gz from Natural Earth and map_features.csv.

    npm install world-atlas && pip install shapely
    python packaging/make_map.py node_modules/world-atlas/countries-10m.json

Natural Earth's frontiers are today's. Only those that follow a frontier the Allies recognised in 1943
are kept, so there is no Oder-Neisse line, and none inside Yugoslavia, Czechoslovakia or the Soviet Union.
"""

import csv
import gzip
import json
import random
import sys
from collections import defaultdict
from itertools import accumulate
from pathlib import Path

import msgspec
import shapely
from shapely import LineString, Point, Polygon
from shapely.ops import linemerge

from bomber_campaign.geography.atlas import OUTLINES, UNITS, Atlas, Piece
from bomber_campaign.geography.framing import CENTRE
from bomber_campaign.geography.projection import Projection
from bomber_campaign.geography.route import smooth

WEST, SOUTH, EAST, NORTH = -20, 27, 42, 67
WATER_LINES = (2.2, 4.8, 8.2)  # miles from the shore
PIECE_POINTS = 48
PEAK_SPACING = 15  # miles

NEIGHBOURS = {
    "Albania": "Greece Macedonia Kosovo Montenegro",
    "Algeria": "Morocco Tunisia Libya",
    "Austria": "Switzerland Liechtenstein Italy Czechia Slovakia Hungary Slovenia",
    "Belgium": "Netherlands Luxembourg",
    "Bulgaria": "Romania Serbia Macedonia Greece Turkey",
    "France": "Belgium Luxembourg Germany Switzerland Italy Spain Andorra",
    "Germany": "Belgium Netherlands Luxembourg Denmark Switzerland Austria Czechia",
    "Greece": "Macedonia Turkey",
    "Hungary": "Slovakia Slovenia Croatia Serbia Romania",
    "Libya": "Tunisia Egypt",
    "Poland": "Czechia Slovakia",
    "Romania": "Serbia",
    "Spain": "Portugal Andorra",
    "Sweden": "Norway Finland",
    "Switzerland": "Italy",
    "United Kingdom": "Ireland",
}
FRONTIERS = {frozenset((one, other)) for one, others in NEIGHBOURS.items() for other in others.split()}

# Shapes are simplified and widened on a flat sheet, in miles.
SHEET = Projection(CENTRE)


def flat(shape):
    return shapely.transform(shape, lambda points: points * 0 + [SHEET.flatten(y, x) for x, y in points])


def read_countries(path):
    """The land near Europe as polygons, and the frontiers to keep as lines, in longitude and latitude."""
    topology = json.loads(path.read_text(encoding="utf-8"))
    arcs = [decode_arc(arc, **topology["transform"]) for arc in topology["arcs"]]
    window = shapely.box(WEST - 1, SOUTH - 1, EAST + 1, NORTH + 1)
    polygons, owners = [], defaultdict(set)
    for country in topology["objects"]["countries"]["geometries"]:
        for outer, *_ in country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]]:
            ring = [point for n in outer for point in (arcs[n] if n >= 0 else arcs[~n][::-1])]
            if len(ring) > 3 and LineString(ring).intersects(window):
                # Russia runs on past 180 degrees, where its longitudes turn negative.
                polygon = Polygon([(x + 360 if x < -160 else x, y) for x, y in ring])
                polygons.append(polygon.buffer(0).intersection(window))
            for n in outer:
                owners[max(n, ~n)].add(country["properties"]["name"])
    return polygons, [arcs[n] for n, names in owners.items() if frozenset(names) in FRONTIERS]


def decode_arc(arc, scale, translate):
    steps = accumulate(arc, lambda a, b: (a[0] + b[0], a[1] + b[1]))
    return [(x * scale[0] + translate[0], y * scale[1] + translate[1]) for x, y in steps]


def read_features(kind):
    """Each feature of a kind as a smooth line on the sheet, with its width."""
    with Path(__file__).with_name("map_features.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["kind"] == kind]
    for row in rows:
        points = [SHEET.flatten(*map(float, pair.split())) for pair in row["points"].split(";")]
        yield smooth(points + points[:1] if kind == "lake" else points), float(row["miles_wide"] or 0)


def stored(x, y):
    return tuple(round(degrees * UNITS) for degrees in SHEET.locate(x, y))


def pieces(line):
    points = list(line.coords)
    outline = []
    for start in range(0, len(points) - 1, PIECE_POINTS):
        stretch = LineString(points[start : start + PIECE_POINTS + 1])
        centre = stretch.envelope.centroid
        miles = int(shapely.hausdorff_distance(centre, stretch)) + 1
        coordinates = [number for point in stretch.coords for number in stored(*point)]
        outline.append(Piece(stored(centre.x, centre.y), miles, coordinates))
    return outline


def outlines(shape, tolerance):
    return [pieces(line.simplify(tolerance)) for line in shapely.get_parts(shape)]


def shores(land, least_area):
    """The rings of the land, without islands and lakes under so many square miles."""
    rings = shapely.get_rings(shapely.get_parts(land))
    return shapely.MultiLineString([ring.coords for ring in rings if Polygon(ring).area >= least_area])


def peaks():
    """Mountains scattered over each range, largest along its spine."""
    dice = random.Random(1943)
    found = []
    for points, width in read_features("range"):
        spine = LineString(points)
        left, top, right, bottom = map(int, spine.buffer(width).bounds)
        for row, y in enumerate(range(top, bottom, PEAK_SPACING * 2 // 3)):
            for x in range(left + row % 2 * PEAK_SPACING // 2, right, PEAK_SPACING):
                peak = Point(x + dice.uniform(-3, 3), y + dice.uniform(-2, 2))
                inside = width / 2 - spine.distance(peak)
                if inside > 0:
                    found.append(
                        (*stored(peak.x, peak.y), min(3, 1 + int(inside / 11 + dice.random() * 0.6)))
                    )
    return sorted(found, reverse=True)


def build(path):
    polygons, frontiers = read_countries(path)
    window = flat(shapely.box(WEST, SOUTH, EAST, NORTH).segmentize(0.5))
    land = flat(shapely.union_all(polygons).segmentize(0.5)).buffer(0)
    main_land = shapely.union_all([Polygon(part.exterior) for part in land.geoms if part.area > 6]).simplify(
        0.4
    )
    lakes = shapely.union_all([Polygon(points).buffer(0) for points, _ in read_features("lake")])
    land = land.difference(lakes).intersection(window)
    return Atlas(
        fine_land=outlines(shores(land, 2), 0.38),
        coarse_land=outlines(shores(land, 40), 1.5),
        water_lines=[
            outlines(linemerge(shores(main_land.buffer(miles), 60).intersection(window)), 0.42)
            for miles in WATER_LINES
        ],
        frontiers=outlines(flat(linemerge(frontiers)).intersection(window), 0.8),
        rivers=[pieces(LineString(points).simplify(0.25)) for points, _ in read_features("river")],
        peaks=peaks(),
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    OUTLINES.write_bytes(gzip.compress(msgspec.msgpack.encode(build(Path(sys.argv[1]))), mtime=0))
    print(f"{OUTLINES}: {OUTLINES.stat().st_size // 1024} KiB")
