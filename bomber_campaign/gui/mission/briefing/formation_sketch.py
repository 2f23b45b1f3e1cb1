"""A sketch of where the bomber flies among the others."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import art, draw
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.rules.state import Flight

# Places as shares of the sketch's width and height.
_BOX = ((0.5, 0.15), (0.27, 0.3), (0.73, 0.3), (0.14, 0.62), (0.5, 0.5), (0.86, 0.62), (0.5, 0.85))
_OURS = {"lead": 0, "middle": 4, "tail": 6}
_STREAM = ((0.2, 0.2), (0.78, 0.16), (0.5, 0.5), (0.14, 0.78), (0.84, 0.74))
_IN_THE_STREAM = 2

_PLACES = {"lead": "Lead bomber", "middle": "Mid-formation", "tail": "Tail bomber"}


def place_in_words(flight: Flight) -> str:
    if flight.theatre.campaign.procedure == "night":
        return "Alone in the bomber stream"
    if flight.squadron:
        return f"{flight.place.capitalize()}, {flight.squadron} squadron"
    return _PLACES.get(flight.place, "Not yet given")


class FormationSketch(Painted):
    def __init__(self) -> None:
        super().__init__()
        self._art = art.BOMBER
        self._places: tuple[tuple[float, float], ...] = ()
        self._ours: int | None = None
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(170, 80)

    def show_flight(self, flight: Flight) -> None:
        night = flight.theatre.campaign.procedure == "night"
        self._art, self._places = flight.aircraft.art, _STREAM if night else _BOX
        self._ours = _IN_THE_STREAM if night else _OURS.get(flight.place)
        self.setAccessibleName(place_in_words(flight))
        self.update()

    def paint(self, painter: QPainter) -> None:
        area, inks = QRectF(self.rect()).adjusted(4, 4, -4, -4), theme.inks(self)
        span = min(area.width() * 0.22, area.height() * 0.4)
        scale = art.fit(self._art, span, span)
        for index, (x, y) in enumerate(self._places):
            centre = QPointF(area.left() + x * area.width(), area.top() + y * area.height())
            if index == self._ours:
                draw.disc(painter, centre, span * 0.5, inks.field, inks.alert, 1.5)
            with draw.at(painter, opacity=1 if index == self._ours else 0.4):
                art.paint(
                    painter, self._art, centre, scale, rim=inks.muted if theme.palette().night else None
                )
