"""The graticule, and the chequered border that numbers it."""

from itertools import pairwise

from bomber_campaign.geography.framing import Frame, GridLine
from bomber_campaign.geography.projection import Point
from bomber_campaign.gui.kit.look.theme import fade, fixed_font, palette
from bomber_campaign.gui.kit.paint.draw import pen
from bomber_campaign.gui.map.canvas import Canvas, Words

BORDER = 22


def paint_graticule(canvas: Canvas, frame: Frame) -> None:
    parallels, meridians = frame.graticule()
    for _, line in parallels + meridians:
        canvas.line(line, pen(fade(palette().friendly, 0.17), 0.8))


def paint_border(canvas: Canvas, frame: Frame) -> None:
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
