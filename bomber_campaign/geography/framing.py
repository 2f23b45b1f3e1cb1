"""Choosing what a sheet shows, and at what scale."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from bomber_campaign.geography.projection import LatLon, Point, Projection
from bomber_campaign.geography.route import Route, Track
from bomber_campaign.geography.space import Box

_CONTINENT = LatLon(48, 12)
_LEAST_SPAN = 250  # miles: even a hop across the Channel is shown with the coasts around it
_ROUND_MILES = (10, 20, 40, 50, 100, 200, 400, 500, 1000, 2000, 4000)


class GridLine(NamedTuple):
    degrees: int
    line: list[Point]


class MapFrame:
    """A window on the world: `area` of a sheet, fitted to routes from one base with `margin` to spare."""

    def __init__(self, routes: Sequence[Route], area: Box, margin: float) -> None:
        self.area = area
        self.lettering = routes[0].lettering
        self.projection = Projection(routes[0].base)
        xs, ys = zip(*(self.projection.flatten(*stop) for r in routes for stop in r.stops), strict=True)
        room_x, room_y = (max(side - 2 * margin, side / 3, 1) for side in (area.width, area.height))
        self.scale = 1 / max(
            (max(xs) - min(xs)) / room_x, (max(ys) - min(ys)) / room_y, _LEAST_SPAN / max(room_x, room_y)
        )
        """Pixels to a mile."""
        inland_x, inland_y = self.projection.flatten(*_CONTINENT)
        self.origin = (
            area.centre[0] - self._middle(xs, room_x, inland_x),
            area.centre[1] - self._middle(ys, room_y, inland_y),
        )

    def _middle(self, miles: Sequence[float], room: float, inland: float) -> float:
        """Pixels from the base to the frame's middle. Spare room favours the Continent."""
        middle = (min(miles) + max(miles)) / 2
        lean = (room - (max(miles) - min(miles)) * self.scale) * 0.14
        return middle * self.scale + max(-lean, min(lean, (inland - middle) * self.scale))

    def at(self, latitude: float, longitude: float) -> Point:
        x, y = self.projection.flatten(latitude, longitude)
        return self.origin[0] + x * self.scale, self.origin[1] + y * self.scale

    def locate(self, point: Point) -> LatLon:
        return self.projection.locate(
            (point[0] - self.origin[0]) / self.scale, (point[1] - self.origin[1]) / self.scale
        )

    def track(self, route: Route) -> Track:
        return Track([self.at(*stop) for stop in route.stops])

    def scale_bar(self, room: float) -> int:
        """The longest round number of miles that fits in so many pixels."""
        return max((miles for miles in _ROUND_MILES if miles * self.scale <= room), default=_ROUND_MILES[0])

    @cached_property
    def extent(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """The least and most latitude in view, and the same of longitude."""
        left, top, width, height = self.area
        samples = [
            self.locate((left + width * i / 4, top + height * j / 4)) for i in range(5) for j in range(5)
        ]
        latitudes, longitudes = zip(*samples, strict=True)
        return (min(latitudes), max(latitudes)), (min(longitudes), max(longitudes))

    def graticule(self) -> tuple[list[GridLine], list[GridLine]]:
        """The parallels and the meridians that cross the frame."""
        latitudes, longitudes = self.extent
        degree = 69.1 * self.scale
        norths = _steps(latitudes, degree, limit=90)
        easts = _steps(
            longitudes, degree * math.cos(math.radians(self.projection.centre.latitude)), limit=540
        )
        return (
            [GridLine(north, [self.at(north, east) for east in _along(easts)]) for north in norths],
            [GridLine(east, [self.at(north, east) for north in _along(norths)]) for east in easts],
        )


def _steps(degrees: Sequence[float], pixels_each: float, limit: int) -> list[int]:
    """Whole degrees, a comfortable distance apart, that bracket the given ones."""
    step = next((step for step in (1, 2, 5, 10) if step * pixels_each >= 75), 30)
    first, last = math.floor(min(degrees) / step), math.ceil(max(degrees) / step)
    return [n * step for n in range(first, last + 1) if abs(n * step) <= limit]


def _along(steps: list[int]) -> list[float]:
    return [steps[0] + (steps[-1] - steps[0]) * i / 24 for i in range(25)]
