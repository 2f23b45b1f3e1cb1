"""Sea, land, rivers, frontiers and mountains."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPixmap, QPolygonF

from bomber_campaign.geography import atlas
from bomber_campaign.geography.framing import MapFrame
from bomber_campaign.geography.projection import Point
from bomber_campaign.geography.space import Box, Space
from bomber_campaign.gui.kit.look.theme import fade, mix, palette
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.draw import pen
from bomber_campaign.gui.map.ink.canvas import Canvas, polygon

_WATER_LINE_TONES = (0.3, 0.2, 0.12)
_SEPIA = QColor("#b98f5a")
_PEAK_SHEET = 32  # pixels square, for one mountain


class LandAndSea:
    def __init__(self, frame: MapFrame) -> None:
        self.frame = frame
        coast = atlas.coast(frame)
        self._shores = [polygon(shore) for shore in coast.shores]
        self._land = QPainterPath()
        for ring in coast.land:
            self._land.addPolygon(polygon(ring))

    def is_land(self, point: Point) -> bool:
        return self._land.contains(QPointF(*point))

    def colour_at(self, point: Point) -> QColor:
        return palette().paper if self.is_land(point) else palette().sea

    def paint(self, canvas: Canvas, *, detailed: bool) -> None:
        p, frame = palette(), self.frame
        canvas.box(frame.area, p.sea)
        if detailed:
            for number, tone in enumerate(_WATER_LINE_TONES):
                _engrave(canvas, map(polygon, atlas.water_line(frame, number)), mix(p.sea, p.friendly, tone))
        canvas.painter.fillPath(self._land, p.paper)
        if detailed:
            self._paint_inland(canvas)
        _engrave(canvas, self._shores, mix(p.sea, p.ink, 0.66 if detailed else 0.42))

    def _paint_inland(self, canvas: Canvas) -> None:
        p, frame = palette(), self.frame
        for river in atlas.lines(frame, "rivers"):
            canvas.line(river, pen(mix(p.paper, p.friendly, 0.36), 1.1))
        for frontier in atlas.lines(frame, "frontiers"):
            canvas.line(frontier, pen(fade(_SEPIA, 0.2), 5))
            canvas.line(frontier, pen(mix(p.paper, p.ink, 0.5), 0.8, (5, 2, 1, 2)))

    def paint_mountains(self, canvas: Canvas, labels: Iterable[Box]) -> None:
        """Peaks that would lie under lettering are left out."""
        space = Space(self.frame.area)
        for box in labels:
            space.take(box)
        density = canvas.painter.device().devicePixelRatioF()
        reach = min(1.4, self.frame.scale)
        stamps = {size: _mountain((5.5 + 2 * size) * reach, density) for size in (1, 2, 3)}
        for (x, y), size in atlas.peaks(self.frame):
            if space.is_free(Box.about((x, y), 6, 3)):
                canvas.painter.drawPixmap(QPointF(x - _PEAK_SHEET / 2, y - _PEAK_SHEET / 2), stamps[size])


def _engrave(canvas: Canvas, lines: Iterable[QPolygonF], colour: QColor) -> None:
    """Qt draws hairlines many times faster than wide lines, so a dense screen gets two side by side."""
    painter = canvas.painter
    density = painter.device().devicePixelRatioF()
    painter.setPen(pen(colour, 0))
    for line in lines:
        painter.drawPolyline(line)
        if density >= 1.5:
            painter.drawPolyline(line.translated(0.6 / density, 0.6 / density))


def _mountain(half: float, density: float) -> QPixmap:
    """One peak, lit from the west and hachured on the east."""
    p = palette()
    stamp = QPixmap(round(_PEAK_SHEET * density), round(_PEAK_SHEET * density))
    stamp.setDevicePixelRatio(density)
    stamp.fill(Qt.GlobalColor.transparent)
    ink = mix(mix(p.paper, _SEPIA, 0.6), p.ink, 0.4)
    top, foot = -half * 0.7, half * 0.45
    ridge = [(-half, foot), (-half * 0.4, -half * 0.1), (0, top), (half * 0.45, -half * 0.05), (half, foot)]
    with draw.painting(stamp) as painter:
        canvas = Canvas(painter)
        painter.translate(_PEAK_SHEET / 2, _PEAK_SHEET / 2)
        canvas.shape(ridge, p.paper)
        canvas.shape([*ridge[2:], (-half * 0.1, foot)], fade(_SEPIA, 0.28))
        for share in (0.05, 0.3, 0.55):
            x, y = half * share, top + (foot - top) * share
            canvas.line([(x, y), (x - half * 0.2 * (1 - share), foot)], pen(ink, 0.55))
        canvas.line(ridge, pen(ink, 0.9))
    return stamp
