"""The azimuthal equidistant projection: about the base, every distance and bearing is true."""

import math
from typing import NamedTuple

EARTH_RADIUS = 3958.8  # statute miles, the unit of every distance here

Point = tuple[float, float]
"""A position on a flat sheet: x to the right, y downwards."""


class LatLon(NamedTuple):
    """Degrees north and east."""

    latitude: float
    longitude: float


class Projection:
    """Turns places into miles east and south of a centre, and back."""

    def __init__(self, centre: LatLon) -> None:
        self.centre = centre
        self._sin = math.sin(math.radians(centre.latitude))
        self._cos = math.cos(math.radians(centre.latitude))

    def flatten(self, latitude: float, longitude: float) -> Point:
        north, east = math.radians(latitude), math.radians(longitude - self.centre.longitude)
        sin, cos = math.sin(north), math.cos(north)
        along = cos * math.cos(east)
        x, y = cos * math.sin(east), self._sin * along - self._cos * sin
        chord = math.hypot(x, y)
        stretch = EARTH_RADIUS * math.atan2(chord, self._sin * sin + self._cos * along) / (chord or 1)
        return x * stretch, y * stretch

    def locate(self, x: float, y: float) -> LatLon:
        """The place at a point. Its longitude is within 180 degrees of the centre's, never wrapped."""
        arc, bearing = math.hypot(x, y) / EARTH_RADIUS, math.atan2(x, -y)
        northward = math.sin(arc) * math.cos(bearing)
        north = math.asin(max(-1, min(1, self._sin * math.cos(arc) + self._cos * northward)))
        east = math.atan2(
            math.sin(arc) * math.sin(bearing), self._cos * math.cos(arc) - self._sin * northward
        )
        return LatLon(math.degrees(north), self.centre.longitude + math.degrees(east))

    def stops_before(self, place: LatLon, count: int) -> list[LatLon]:
        """Evenly spaced on the great circle from the centre."""
        x, y = self.flatten(*place)
        stops = (self.locate(x * n / (count + 1), y * n / (count + 1)) for n in range(1, count + 1))
        return [LatLon(round(north, 2), round((east + 180) % 360 - 180, 2)) for north, east in stops]

    def miles_to(self, place: LatLon) -> float:
        return math.hypot(*self.flatten(*place))


def polar(centre: Point, distance: float, bearing: float) -> Point:
    """The point at a distance on a bearing, in degrees clockwise from the top of the sheet."""
    angle = math.radians(bearing)
    return centre[0] + distance * math.sin(angle), centre[1] - distance * math.cos(angle)


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360
