"""Build resources/map/outlines.zip from Natural Earth and map_features.csv.

    npm install world-atlas && pip install shapely
    python packaging/make_map.py node_modules/world-atlas/countries-10m.json

Natural Earth's frontiers are today's. Only those in and around Europe that follow a frontier the Allies
recognised in 1943 are kept, so there is no Oder-Neisse line, and none inside Yugoslavia, Czechoslovakia
or the Soviet Union.
"""

import csv
import json
import math
import sys
import zipfile
from collections import defaultdict
from itertools import accumulate, groupby, pairwise, product
from pathlib import Path

import msgspec
import shapely
from shapely import LineString, Polygon
from shapely.affinity import translate

from bomber_campaign.geography.atlas import OUTLINES, TILE, UNITS, Stretch, Tile, tile_name
from bomber_campaign.geography.mountains import scatter
from bomber_campaign.geography.projection import LatLon, Projection
from bomber_campaign.geography.route import smooth

WATER_LINES = (2.2, 4.8, 8.2)  # miles from the shore
STRETCH_POINTS = 48
DEGREE = 69.1  # miles
POLAR = 75  # degrees; nearer the poles a coast is coarse, and has no water lines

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


def read_countries(path):
    """The land as polygons, and the frontiers to keep as lines, in longitude and latitude."""
    topology = json.loads(path.read_text(encoding="utf-8"))
    arcs = [decode_arc(arc, **topology["transform"]) for arc in topology["arcs"]]
    polygons, owners = [], defaultdict(set)
    for country in topology["objects"]["countries"]["geometries"]:
        for outer, *_ in country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]]:
            ring = [point for n in outer for point in (arcs[n] if n >= 0 else arcs[~n][::-1])]
            if len(ring) > 3:
                polygons += unwrapped(ring)
            for n in outer:
                owners[max(n, ~n)].add(country["properties"]["name"])
    return polygons, [arcs[n] for n, names in owners.items() if frozenset(names) in FRONTIERS]


def decode_arc(arc, scale, translate):
    steps = accumulate(arc, lambda a, b: (a[0] + b[0], a[1] + b[1]))
    return [(x * scale[0] + translate[0], y * scale[1] + translate[1]) for x, y in steps]


def unwrapped(ring):
    """A ring made continuous across the date line, with a copy on its other side if it comes near."""
    points = list(accumulate(ring, lambda a, b: (b[0] + 360 * round((a[0] - b[0]) / 360), b[1])))
    if abs(points[0][0] - points[-1][0]) > 180:  # Antarctica goes all the way round.
        points += [(points[-1][0], -90), (points[0][0], -90)]
    polygon = Polygon(points).buffer(0)
    copies = (translate(polygon, turn) for turn in (-360, 0, 360))
    return [copy for copy in copies if copy.intersects(shapely.box(-182, -90, 182, 90))]


def read_features(kind):
    """Each feature of a kind, as its places and its width."""
    with Path(__file__).with_name("map_features.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["kind"] == kind]
    for row in rows:
        places = [LatLon(*map(float, pair.split())) for pair in row["points"].split(";")]
        yield places, float(row["miles_wide"] or 0)


def curve(places):
    sheet = Projection(places[0])
    return [sheet.locate(*point)[::-1] for point in smooth([sheet.flatten(*place) for place in places])]


def generalised(land, least_area, tolerance):
    """Without islands and lakes under so many square miles, and true to within so many miles."""

    def is_large(ring):
        return Polygon(ring).area * DEGREE**2 * math.cos(math.radians(ring.centroid.y)) >= least_area

    parts = [part for part in land.geoms if is_large(part.exterior)]
    kept = [Polygon(part.exterior, list(filter(is_large, part.interiors))) for part in parts]
    return shapely.STRtree([part.simplify(tolerance / DEGREE) for part in kept])


def within(land, box):
    return shapely.union_all([part.intersection(box) for part in land.geometries[land.query(box)]])


def stored(longitude, latitude):
    return round(latitude * UNITS), round(longitude * UNITS)


def stretches(points, drawn=True):
    for start in range(0, len(points) - 1, STRETCH_POINTS):
        part = points[start : start + STRETCH_POINTS + 1]
        centre = tuple((min(axis) + max(axis)) // 2 for axis in zip(*part, strict=True))
        sheet = Projection(LatLon(centre[0] / UNITS, centre[1] / UNITS))
        miles = max(sheet.miles_to(LatLon(north / UNITS, east / UNITS)) for north, east in part)
        steps = [b - a for one, other in pairwise([(0, 0), *part]) for a, b in zip(one, other, strict=True)]
        yield Stretch(centre, int(miles) + 1, steps, drawn)


def line_outlines(shape, box):
    lines = shapely.get_parts(shapely.line_merge(shape.intersection(box)))
    return [list(stretches([stored(*point) for point in line.coords])) for line in lines]


def along_edge(start, end):
    """The tile's edge, by way of each whole degree, so that the next tile bends at the same points."""
    axis = int(start[0] == end[0])
    low, high = sorted((start[axis], end[axis]))
    between = range(low // UNITS * UNITS + UNITS, high, UNITS)
    ordered = between if start[axis] < end[axis] else reversed(between)
    return [*((start[0], n) if axis else (n, start[1]) for n in ordered), end]


def land_outlines(land, box):
    def is_edge(step):
        return any(a == b and a % (TILE * UNITS) == 0 for a, b in zip(*step, strict=True))

    for ring in shapely.get_rings(shapely.get_parts(within(land, box))):
        outline = []
        for edge, run in groupby(pairwise(stored(*point) for point in ring.coords), is_edge):
            steps = list(run)
            points = [p for start, end in steps for p in (along_edge(start, end) if edge else [end])]
            outline += stretches([steps[0][0], *points], drawn=not edge)
        yield outline


def water_lines(land, box):
    """Land is widened on a flat sheet, in miles, with enough of the next tiles for the lines to meet."""
    sheet = Projection(LatLon(box.centroid.y, box.centroid.x))
    near = within(land, box.buffer(1, join_style="mitre")).segmentize(0.5)
    flat = shapely.transform(near, lambda points: points * 0 + [sheet.flatten(y, x) for x, y in points])
    for miles in WATER_LINES:
        rings = shapely.get_rings(shapely.get_parts(flat.buffer(0).buffer(miles, quad_segs=4)))
        kept = [ring.simplify(0.42) for ring in rings if Polygon(ring).area >= 60]
        lines = [[sheet.locate(*point)[::-1] for point in ring.coords] for ring in kept]
        yield line_outlines(shapely.MultiLineString(lines), box)


def build(path):
    """Each tile of the world, with its name."""
    polygons, frontiers = read_countries(path)
    dry = shapely.union_all(polygons)
    lakes = [Polygon(curve([*places, places[0]])).buffer(0) for places, _ in read_features("lake")]
    land = dry.difference(shapely.union_all(lakes))
    fine, coarse = generalised(land, 1, 0.4), generalised(land, 40, 1.6)
    main_land = generalised(shapely.MultiPolygon([Polygon(part.exterior) for part in dry.geoms]), 6, 0.4)
    frontiers = shapely.line_merge(shapely.MultiLineString(frontiers)).simplify(0.8 / DEGREE)
    rivers = [LineString(curve(places)).simplify(0.25 / DEGREE) for places, _ in read_features("river")]
    peaks = [peak for places, width in read_features("range") for peak in scatter(places, width)]
    for south, west in product(range(-90, 90, TILE), range(-180, 180, TILE)):
        box = shapely.box(west, south, west + TILE, south + TILE)
        polar = not -POLAR <= south < POLAR
        at_sea = polar or within(main_land, box.buffer(1)).is_empty
        tile = Tile(
            fine_land=list(land_outlines(coarse if polar else fine, box)),
            coarse_land=list(land_outlines(coarse, box)),
            water_lines=[[] for _ in WATER_LINES] if at_sea else list(water_lines(main_land, box)),
            frontiers=line_outlines(frontiers, box),
            rivers=line_outlines(shapely.MultiLineString(rivers), box),
            peaks=[
                (*stored(east, north), size)
                for north, east, size in peaks
                if south <= north < south + TILE and west <= east < west + TILE
            ],
        )
        yield tile_name(south, west), tile


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with zipfile.ZipFile(OUTLINES, "w") as archive:
        for name, tile in build(Path(sys.argv[1])):
            archive.writestr(zipfile.ZipInfo(name), msgspec.msgpack.encode(tile), zipfile.ZIP_DEFLATED, 9)
    print(f"{OUTLINES}: {OUTLINES.stat().st_size // 1024} KiB")
