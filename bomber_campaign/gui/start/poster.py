"""The start screen's picture: a formation crossing the plotting chart, under the game's name."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QLinearGradient, QPainter, QRadialGradient
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.geography.framing import MapFrame
from bomber_campaign.geography.projection import LatLon
from bomber_campaign.geography.route import Route
from bomber_campaign.geography.space import Box
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import WHITE
from bomber_campaign.gui.kit.paint import art, draw
from bomber_campaign.gui.kit.paint.draw import pen
from bomber_campaign.gui.kit.paint.painted import Layer, Painted
from bomber_campaign.gui.map.ink import neatline
from bomber_campaign.gui.map.ink.canvas import Canvas
from bomber_campaign.gui.map.ink.land_and_sea import LandAndSea

_RAID = Route(
    LatLon(52.09, -0.06),
    (LatLon(53.3, 2.6), LatLon(54.1, 5.2), LatLon(54.0, 7.4), LatLon(53.08, 8.8)),
    "Bremen",
)
_HEADING = 38
_TITLE_HEIGHT = 164

# Each is a drawing, its place as shares of the chart, and its span as a share of the chart's shorter side.
_FLIGHT = (
    ("p47", 0.33, 0.13, 0.075),
    ("p47", 0.25, 0.16, 0.075),
    ("b17f", 0.155, 0.50, 0.25),
    ("b17f", 0.84, 0.87, 0.25),
    ("b17f", 0.53, 0.57, 0.62),
)


class Poster(Painted):
    def __init__(self) -> None:
        super().__init__()
        self._layer = Layer()
        self.setAccessibleName("Bomber Campaign")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paint(self, painter: QPainter) -> None:
        self._layer.paint(painter, self, None, self._render)

    def _render(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), theme.palette().paper)
        sheet = Box(0, _TITLE_HEIGHT, self.width(), max(120, self.height() - _TITLE_HEIGHT))
        frame, canvas = MapFrame([_RAID], sheet.grown(-neatline.BORDER), margin=52), Canvas(painter)
        with canvas.clipped(frame.area):
            _paint_chart(canvas, frame)
            _paint_flight(painter, QRectF(*frame.area))
        neatline.paint_border(canvas, frame)
        self._paint_title(painter)
        self._paint_lamplight(painter)

    def _paint_title(self, painter: QPainter) -> None:
        p, middle, room = theme.palette(), self.width() / 2, self.width() - 56
        name, motto = "BOMBER CAMPAIGN", "THE AIR WAR OVER EUROPE · 1942–44"
        size = min(92, 92 * room / draw.width(name, theme.fixed_font("head", 92, 4)))
        span = draw.text(
            painter, middle, 84, name, theme.fixed_font("head", size, 4 * size / 92), p.ink, draw.CENTRE
        )
        gap = draw.text(painter, middle, 32, motto, theme.fixed_font("head", 16, 3), p.accent, draw.CENTRE)
        for side in (-1, 1):
            ends = [QPointF(middle + side * reach / 2, 32) for reach in (gap + 24, span - 6)]
            draw.line(painter, ends, p.accent, 2)
        words = "One bomber, one crew, and a long way home."
        draw.text(painter, middle, 138, words, theme.fixed_font("typed", 17), p.ink, draw.CENTRE, room)

    def _paint_lamplight(self, painter: QPainter) -> None:
        area, room = QRectF(self.rect()), theme.palette().room
        shade = QRadialGradient(area.center(), draw.distance(area.center(), area.topLeft()))
        shade.setColorAt(0.55, theme.fade(room, 0))
        shade.setColorAt(1, theme.fade(room, 0.2))
        painter.fillRect(area, shade)


def _paint_chart(canvas: Canvas, frame: MapFrame) -> None:
    p, painter = theme.palette(), canvas.painter
    LandAndSea(frame).paint(canvas, detailed=True)
    neatline.paint_graticule(canvas, frame)
    stops = [QPointF(*frame.at(*stop)) for stop in _RAID.stops]
    for zone in range(1, 8):
        reach = draw.distance(stops[0], stops[-1]) * (zone - 0.5) / 6
        draw.disc(painter, stops[0], reach, None, theme.fade(p.ink, 0.28), 0.8)
    canvas.line(frame.track(_RAID).line, pen(theme.fade(p.accent, 0.9), 4, (13, 6)))
    draw.disc(painter, stops[0], 8, p.accent, p.paper, 2)
    draw.disc(painter, stops[-1], 24, theme.fade(p.accent, 0.15), p.accent, 1, (3, 3))
    draw.disc(painter, stops[-1], 8, p.paper, p.accent, 3)
    neatline.paint_compass(canvas, Box(frame.area.left + 12, frame.area.top + 10, 76, 92), frame)


def _paint_flight(painter: QPainter, area: QRectF) -> None:
    side = min(area.width(), area.height() * 1.15)
    for drawing, x, y, span in _FLIGHT:
        centre = QPointF(area.left() + x * area.width(), area.top() + y * area.height())
        scale = span * side / art.bounds(drawing).width()
        placed = art.placement(drawing, centre, scale, _HEADING)
        for engine in filter(None, (art.section(drawing, f"engine_{number}") for number in range(1, 5))):
            _paint_contrail(painter, placed.map(engine.center()), span * side)
        art.paint(painter, drawing, centre, scale, _HEADING, shadow=6 + span * 34)


def _paint_contrail(painter: QPainter, engine: QPointF, span: float) -> None:
    trail = QLinearGradient(0, 0, 0, span * 1.5)
    for share, opacity in ((0.05, 0), (0.2, 0.8), (1, 0)):
        trail.setColorAt(share, theme.fade(WHITE, opacity))
    corners = ((-0.006, 0), (0.006, 0), (0.04, 1.5), (-0.04, 1.5))
    with draw.at(painter, engine, _HEADING):
        painter.fillPath(draw.polygon([QPointF(x, y) * span for x, y in corners]), trail)
