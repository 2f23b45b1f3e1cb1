"""Routes on the coastlines as a small, self-contained SVG picture, for reports."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise

from bomber_campaign.geography import atlas
from bomber_campaign.geography.framing import MapFrame
from bomber_campaign.geography.projection import Point
from bomber_campaign.geography.route import Route
from bomber_campaign.geography.space import Box
from bomber_campaign.geography.target_markers import Marker, Targets, shape

# Reports are read on white and printed, so they always take the day's colours.
_PAPER, _SEA, _INK, _FADED = "#f1e7ca", "#c9d9d0", "#23271d", "#52543e"
_FRIENDLY, _ACCENT = "#234e63", "#a82e19"
_MARKER_INKS = {
    "victory": (_FRIENDLY, _PAPER),
    "draw": (_PAPER, _INK),
    "defeat": (_ACCENT, _PAPER),
    None: (_PAPER, _ACCENT),
}
_SANS = 'font-family="Barlow, Helvetica, Arial, sans-serif" font-size="12"'
_SERIF = 'font-family="Libre Baskerville, Georgia, serif" font-size="12"'
_STOP_RADIUS = 9


def routes_svg(routes: Sequence[Route], width: int = 640, height: int = 400) -> str:
    """One route with its zones numbered, or many from one base, marked by result.

    The same routes always give the same text. It has no ids, styles or links, so a page may hold many.
    """
    if not routes:
        raise ValueError("A map needs at least one route.")
    frame = MapFrame(routes, Box(0, 0, width, height), margin=44)
    names = ", ".join(dict.fromkeys(route.target for route in routes))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" fill="none" stroke-linejoin="round" text-anchor="middle" {_SANS}>',
        f"<title>The way to {_plain(names)}</title>",
        *_ground(frame),
        *_flights(routes, frame),
        _rect(frame.area.grown(-1), f'stroke="{_INK}" stroke-width="2"'),
        "</svg>",
    ]
    return "\n".join(parts)


def _ground(frame: MapFrame) -> Iterable[str]:
    yield _rect(frame.area, f'fill="{_SEA}"')
    # Whole numbers of half pixels are fine enough for the ground, and much shorter to write.
    yield '<g transform="scale(.5)" stroke-width="1.5">'
    water_line = atlas.water_line(frame, 1)
    yield _rough(water_line, f'stroke="{_FRIENDLY}" stroke-opacity=".18"', grain=4)
    # Land far out of sight is drawn in to just beyond the edge, where it costs next to nothing.
    beyond = frame.area.grown(40)
    inks = f'fill="{_PAPER}" fill-rule="evenodd"', 'stroke="#5b6356"'
    for lines, ink in zip(atlas.coast(frame, grain=2), inks, strict=True):
        yield _rough(([beyond.nearest(point) for point in line] for line in lines), ink, grain=0.5)
    yield _rough(atlas.lines(frame, "rivers"), 'stroke="#a7b0a5"', grain=4)
    frontiers = atlas.lines(frame, "frontiers")
    yield _rough(frontiers, 'stroke="#9a8a68" stroke-dasharray="10 4 2 4"', grain=4)
    peaks = [(x, y, (2.5 + size) * min(1.4, frame.scale)) for (x, y), size in atlas.peaks(frame)]
    ridges = ([(x - half, y), (x, y - half), (x + half, y)] for x, y, half in peaks)
    yield _rough(ridges, 'stroke="#a8916a"', grain=0)
    grid = (line for family in frame.graticule() for _, line in family)
    yield _rough(grid, f'stroke="{_FRIENDLY}" stroke-opacity=".14"', grain=60)
    yield "</g>"


def _flights(routes: Sequence[Route], frame: MapFrame) -> Iterable[str]:
    single = len(routes) == 1
    targets = Targets(routes, frame, radius=_STOP_RADIUS + 2 if single else 6, keyed=not single)
    if single:
        yield from _zones(routes[0], frame, targets)
    else:
        yield _path(targets.lines, f'stroke="{_ACCENT}" stroke-opacity=".6" stroke-width="1.5"')
        yield _circle(targets.base, 5, f'fill="{_ACCENT}"')
    for name in targets.names(lambda text: (7.4 * len(text) + 4, 13), over_routes=True):
        for inks in (f'stroke="{_PAPER}" stroke-width="3"', f'fill="{_INK}"'):
            yield _text(name.text, name.box.centre, f'font-weight="600" {inks}')
    yield from _regions(frame, targets)
    if not single:
        yield from (_marker(marker, targets.radius) for marker in targets.markers)
    if targets.key:
        yield _rect(targets.key, f'fill="{_PAPER}" stroke="{_INK}" stroke-width=".8"')
    for marker in targets.key_markers():
        x, y = marker.centre
        yield _marker(marker, 5) + _text(
            marker.result or "", (x + 10, y), f'fill="{_INK}" text-anchor="start"'
        )


def _zones(route: Route, frame: MapFrame, targets: Targets) -> Iterable[str]:
    track = frame.track(route)
    for edge in track.zone_edges()[1:]:
        yield _circle(track.stops[0], edge, f'stroke="{_INK}" stroke-opacity=".25"')
    yield _path([track.line], f'stroke="{_PAPER}" stroke-width="7"')
    yield _path([track.line], f'stroke="{_ACCENT}" stroke-width="4.5"')
    yield _circle(track.stops[-1], _STOP_RADIUS + 3.5, f'stroke="{_ACCENT}" stroke-dasharray="3 2"')
    for zone, stop in enumerate(track.stops, start=1):
        targets.space.take_disc(stop, _STOP_RADIUS + 1)
        yield _circle(stop, _STOP_RADIUS, f'fill="{_ACCENT}" stroke="{_PAPER}" stroke-width="1.5"')
        yield _text(str(zone), stop, f'fill="{_PAPER}" font-size="11" font-weight="600"')


def _regions(frame: MapFrame, targets: Targets) -> Iterable[str]:
    named = set()
    for place in atlas.lettering(frame):
        sea = place.kind != "country"  # A range is lettered as a sea is.
        text = place.name if sea else place.name.upper()
        box = Box.about(frame.at(*place.position), (7.5 if sea else 10.5) * len(text), 13)
        if place.kind != "town" and text not in named and targets.space.is_free(box):
            named.add(text)
            targets.space.take(box.grown(3))
            inks = f'fill="{_FRIENDLY}" font-style="italic"' if sea else f'fill="{_FADED}"'
            yield _text(text, box.centre, f'{_SERIF} letter-spacing="1" {inks}')


def _marker(marker: Marker, radius: float) -> str:
    fill, edge = _MARKER_INKS[marker.result]
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape(marker, radius))
    width = 1.3 if fill == _PAPER else 0.6
    return f'<polygon points="{points}" fill="{fill}" stroke="{edge}" stroke-width="{width}"/>'


def _path(lines: Iterable[Sequence[Point]], attributes: str, places: int = 1) -> str:
    moves = "".join(_moves(line, 10**places) for line in lines)
    return f'<path d="{moves}" {attributes}/>' if moves else ""


def _rough(lines: Iterable[list[Point]], attributes: str, grain: float) -> str:
    """A path in half pixels, with points less than `grain` pixels apart merged."""
    return _path(
        ([(2 * x, 2 * y) for x, y in atlas.thinned(line, grain)] for line in lines), attributes, places=0
    )


def _moves(line: Sequence[Point], parts: int) -> str:
    """Points are rounded before the steps between them are taken, so that errors do not add up."""
    points = [(round(x * parts), round(y * parts)) for x, y in line]
    steps = [f"{(x1 - x0) / parts:g} {(y1 - y0) / parts:g}" for (x0, y0), (x1, y1) in pairwise(points)]
    return f"M{points[0][0] / parts:g} {points[0][1] / parts:g}l{' '.join(steps)}".replace(" -", "-")


def _rect(box: Box, attributes: str) -> str:
    return (
        f'<rect x="{box.left:g}" y="{box.top:g}" width="{box.width:g}" height="{box.height:g}" {attributes}/>'
    )


def _circle(centre: Point, radius: float, attributes: str) -> str:
    return f'<circle cx="{centre[0]:.1f}" cy="{centre[1]:.1f}" r="{radius:.1f}" {attributes}/>'


def _text(text: str, centre: Point, attributes: str) -> str:
    return f'<text x="{centre[0]:.1f}" y="{centre[1] + 4:.1f}" {attributes}>{_plain(text)}</text>'


def _plain(text: str) -> str:
    """Escaped, and without the control characters that XML cannot hold."""
    return escape("".join(letter if letter.isprintable() else " " for letter in text))
