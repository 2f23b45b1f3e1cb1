"""The measurements of the board at one size: the clock, the bomber and the corners."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QPainterPath, QTransform

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import art, draw
from bomber_campaign.gui.mission.board.board_view import CLIMB, DIVE, HEIGHTS, HOURS

HALF_SECTOR = 22.5
VERTICALS = {DIVE: 226, CLIMB: 134}

_FULL_RADIUS = 342
_COMPACT_BELOW = 310
_FOLDED_BELOW = 248
_CARD_COLUMN = 108


@dataclass(frozen=True)
class Geometry:
    width: int
    height: int
    art: str
    clock: bool  # without the clock the bomber is drawn large
    over_target: bool = False  # then she stands back, to leave the aiming point clear

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    @property
    def centre(self) -> QPointF:
        return QPointF(self.width / 2, self.height / 2)

    @cached_property
    def folded(self) -> bool:
        """The hub is too small for the gun cards: they stand beside the clock, and the small map goes."""
        return self.clock and self._widest_radius < _FOLDED_BELOW

    @cached_property
    def radius(self) -> float:
        return max(60, min(self._widest_radius, self.width / 2 - _CARD_COLUMN * self.folded))

    @property
    def _widest_radius(self) -> float:
        return min(self.width, self.height) * 0.465 - 8

    @cached_property
    def unit(self) -> float:
        """1 on a roomy board."""
        return self.radius / _FULL_RADIUS

    @property
    def compact(self) -> bool:
        return self.radius < _COMPACT_BELOW

    @cached_property
    def hub(self) -> float:
        return self.radius * (0.42 if self.folded else 0.6 if self.compact else 0.57)

    @cached_property
    def band(self) -> float:
        return (self.radius - self.hub) / len(HEIGHTS)

    @property
    def zoom(self) -> float:
        """Cards and labels grow with the text, as far as the board has room for them."""
        return max(1.0, min(theme.text_scale(), self.unit * 1.12))

    @property
    def bomber_scale(self) -> float:
        return self.unit * (0.205 if self.clock or self.over_target else 0.36) * art.enlargement(self.art)

    @property
    def bomber_centre(self) -> QPointF:
        return draw.polar(self.centre, self.radius * 0.62 * self.over_target, 180)

    @property
    def onto(self) -> QTransform:
        """From the bomber's drawing to the board."""
        return art.placement(self.art, self.bomber_centre, self.bomber_scale)

    @property
    def vertical_radius(self) -> float:
        return 45 * max(self.unit, 0.64) + 3

    @property
    def inset(self) -> QRectF:
        """Where the small map goes."""
        if self.folded:
            return QRectF()
        width, height = (140, 84) if self.compact else (176, 104)
        return QRectF(14, self.height - height - 14, width, height)

    @property
    def title(self) -> QRectF:
        return QRectF(20, 10, self.width * 0.27, 48 * self.zoom)

    @property
    def phases(self) -> QRectF:
        return QRectF(self.width - 16 - 116 * self.zoom, 12, 116 * self.zoom, 58 * self.zoom)

    @property
    def legend(self) -> QRectF:
        return QRectF(
            self.width - 16 - 150 * self.zoom,
            self.height - 12 - 44 * self.zoom,
            150 * self.zoom,
            44 * self.zoom,
        )

    def font(self, role: theme.Role, px: float, tracking: float = 0) -> QFont:
        return theme.fixed_font(role, px * self.zoom, tracking)

    def on_bomber(self, name: str) -> QPointF:
        """A section or station on the board; the bomber's middle if the drawing lacks it."""
        spot = art.spot(self.art, name)
        return self.bomber_centre if spot is None else self.onto.map(spot)

    def hour_mark(self, hour: str) -> QPointF:
        beyond = (36 if ":" in hour else 18) * min(1, self.unit + 0.06)
        return draw.polar(self.centre, self.radius + beyond, HOURS[hour])

    def polar_of(self, position: str) -> tuple[float, float]:
        """The distance and bearing of a position's middle."""
        if position in VERTICALS:
            return self.radius * 0.85, VERTICALS[position]
        hour, height = position.split()
        return self.hub + self.band * (HEIGHTS.index(height) + 0.5), HOURS[hour]

    def middle(self, position: str) -> QPointF:
        return draw.polar(self.centre, *self.polar_of(position))

    @lru_cache(maxsize=64)  # noqa: B019 (a geometry is a few small values)
    def cell(self, position: str) -> QPainterPath:
        path, (distance, bearing) = QPainterPath(), self.polar_of(position)
        if position in VERTICALS:
            path.addEllipse(self.middle(position), self.vertical_radius, self.vertical_radius)
            return path
        inner, outer = distance - self.band / 2 + 1.5, distance + self.band / 2 - 1.5
        half = HALF_SECTOR - 0.35
        return draw.polygon(
            self.arc(inner, bearing - half, bearing + half) + self.arc(outer, bearing + half, bearing - half)
        )

    def arc(self, distance: float, start: float, end: float) -> list[QPointF]:
        centre = self.centre
        return [draw.polar(centre, distance, start + (end - start) * step / 24) for step in range(25)]
