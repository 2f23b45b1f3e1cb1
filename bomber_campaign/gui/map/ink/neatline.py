"""A chart’s furniture: the graticule, the chequered border, the compass rose and the cartouche."""

from itertools import pairwise

from bomber_campaign.geography.framing import GridLine, MapFrame
from bomber_campaign.geography.projection import Point, bearing, polar
from bomber_campaign.geography.space import Box
from bomber_campaign.gui.kit.look.theme import fade, fixed_font, palette
from bomber_campaign.gui.kit.paint.draw import pen
from bomber_campaign.gui.map.flight_plan import Plan
from bomber_campaign.gui.map.ink import ribbon
from bomber_campaign.gui.map.ink.canvas import Canvas, Words

BORDER = 22


def paint_graticule(canvas: Canvas, frame: MapFrame) -> None:
    parallels, meridians = frame.graticule()
    for _, line in parallels + meridians:
        canvas.line(line, pen(fade(palette().friendly, 0.17), 0.8))


def paint_border(canvas: Canvas, frame: MapFrame) -> None:
    area = frame.area
    parallels, meridians = frame.graticule()
    canvas.box(area, None, pen(palette().ink))
    canvas.box(area.grown(5), None, pen(palette().ink))
    for edge, outward in ((area.left, -1), (area.right, 1)):
        _Side(edge, outward, (area.top, area.bottom), upright=True).paint(canvas, parallels)
    for edge, outward in ((area.top, -1), (area.bottom, 1)):
        _Side(edge, outward, (area.left, area.right), upright=False).paint(canvas, meridians)


class _Side:
    def __init__(self, edge: float, outward: int, ends: tuple[float, float], *, upright: bool) -> None:
        self._edge, self._outward, self._upright = edge, outward, upright
        self._first, self._last = ends

    def paint(self, canvas: Canvas, grid: list[GridLine]) -> None:
        cuts = [(degrees, cut) for degrees, line in grid if (cut := self._crossing(line)) is not None]
        for (_, start), (_, end) in pairwise(cuts):
            for quarter in (0, 2):
                bar = [self._point(start + (end - start) * n / 4, 2.5) for n in (quarter, quarter + 1)]
                canvas.line(bar, pen(palette().ink, 4))
        for degrees, cut in cuts:
            if self._first + 16 < cut < self._last - 16:
                with canvas.moved(self._point(cut, 13.5), self._outward * 90 * self._upright):
                    canvas.write(
                        Words(self._figure(degrees), fixed_font("body", 12), palette().faded), (0, 0)
                    )

    def _figure(self, degrees: int) -> str:
        wrapped = (degrees + 180) % 360 - 180
        letter = ("SN" if self._upright else "WE")[wrapped > 0]
        return f"{abs(wrapped)}°{letter if wrapped % 180 else ''}"

    def _crossing(self, line: list[Point]) -> float | None:
        """How far along this side a grid line meets it."""
        for (x0, y0), (x1, y1) in pairwise(line if self._upright else [(y, x) for x, y in line]):
            if (x0 < self._edge) != (x1 < self._edge):
                return y0 + (y1 - y0) * (self._edge - x0) / (x1 - x0)
        return None

    def _point(self, along: float, out: float) -> Point:
        along, across = max(self._first, min(self._last, along)), self._edge + self._outward * out
        return (across, along) if self._upright else (along, across)


COMPASS = (68, 84)
CARTOUCHE = (224, 120)

_ROSE = 29


def paint_compass(canvas: Canvas, box: Box, frame: MapFrame) -> None:
    """The rose points along its own meridian, which leans more the further it is from the base."""
    centre = box.centre[0], box.bottom - _ROSE - 2
    here = frame.locate(centre)
    with canvas.moved(centre, bearing(centre, frame.at(here.latitude + 0.1, here.longitude))):
        _rose(canvas, (0, 0))


def _rose(canvas: Canvas, centre: Point) -> None:
    p = palette()
    canvas.disc(centre, _ROSE, None, pen(p.friendly, 0.9))
    canvas.disc(centre, _ROSE - 6, None, pen(p.friendly, 0.5))
    for angle in range(0, 360, 10):
        inner = _ROSE - (3 if angle % 30 else 6)
        canvas.line([polar(centre, _ROSE, angle), polar(centre, inner, angle)], pen(p.friendly, 0.7))
    for angle in (45, 135, 225, 315, 90, 180, 270, 0):
        tip = polar(centre, _ROSE * (0.55 if angle % 90 else 0.95 if angle else 1.2), angle)
        for side, fill in ((45, p.friendly), (-45, p.paper)):
            canvas.shape([centre, tip, polar(centre, _ROSE * 0.17, angle + side)], fill, pen(p.friendly, 0.6))
    canvas.write(Words("N", fixed_font("map", 12), p.friendly), polar(centre, _ROSE * 1.2 + 9, 0))


def paint_cartouche(canvas: Canvas, box: Box, frame: MapFrame, plan: Plan) -> None:
    p = palette()
    canvas.box(box, p.paper, pen(p.ink, 1.5))
    canvas.box(box.grown(-4), None, pen(p.ink, 0.6))
    middle = box.centre[0]
    heading = f"PLOTTING CHART · {plan.year}" if plan.year else "PLOTTING CHART"
    canvas.write(Words(heading, fixed_font("head", 13, 1.2), p.faded), (middle, box.top + 20))
    title = plan.title or f"To {plan.route.target}"
    size = 18 if len(title) <= 20 else 14
    canvas.write(Words(title, fixed_font("map", size), p.ink, box.width - 20), (middle, box.top + 42))
    _scale_bar(canvas, (middle - 8, box.top + 62), frame)
    _key(canvas, box.left + 16, box.top + 100)


def _scale_bar(canvas: Canvas, centre: Point, frame: MapFrame) -> None:
    p = palette()
    miles = frame.scale_bar(160)
    bar = Box.about(centre, miles * frame.scale, 4)
    for quarter in range(4):
        part = Box(bar.left + quarter * bar.width / 4, bar.top, bar.width / 4, bar.height)
        canvas.box(part, p.paper if quarter % 2 else p.ink, pen(p.ink, 0.8))
    figures = [(bar.left, "0"), (bar.right, f"{miles} miles")]
    if bar.width > 90:
        figures.append((centre[0], str(miles // 2)))
    for x, figure in figures:
        canvas.write(Words(figure, fixed_font("body", 12), p.faded), (x, bar.bottom + 12))


def _key(canvas: Canvas, left: float, y: float) -> None:
    ribbon.ribbon(canvas, [(left, y), (left + 20, y)], 6, flown=True)
    ribbon.ribbon(canvas, [(left + 68, y), (left + 90, y)], 6, flown=False)
    ribbon.flak(canvas, (left + 154, y), 7)
    for offset, word in ((25, "flown"), (95, "to fly"), (166, "flak")):
        canvas.write_from(Words(word, fixed_font("body", 12), palette().ink), left + offset, y)
