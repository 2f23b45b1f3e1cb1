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
STAGGER = 0.42

_PLACES = {"lead": "Lead bomber", "middle": "Mid-formation", "tail": "Tail bomber"}


def box_of(bombers: int) -> list[QPointF]:
    """From lead to tail, in columns -1 to 1 and rows from 0. The wings fly a little behind the middle."""
    pairs = min((bombers + 1) // 3, (bombers - 1) // 2)
    middle = [QPointF(0, row) for row in range(bombers - 2 * pairs)]
    wings = [QPointF(side, row + STAGGER) for row in range(pairs) for side in (-1, 1)]
    tail = [middle.pop()] if middle[1:] else []
    return [*sorted((*middle, *wings), key=lambda place: place.y()), *tail]


def place_in_words(flight: Flight) -> str:
    if not flight.theatre.campaign.has_formation:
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

    def show_flight(self, flight: Flight, bombers: int = 1, place: int = 0) -> None:
        """In a squadron of so many she has that place, from 0."""
        night = flight.theatre.campaign.by_night
        self._art, self._places = flight.aircraft.art, _STREAM if night else _BOX
        self._ours = _IN_THE_STREAM if night else _OURS.get(flight.place)
        if bombers > 1:
            box = box_of(bombers)
            depth = max(each.y() for each in box) + 1
            self._places = tuple((0.5 + 0.28 * each.x(), (each.y() + 0.5) / depth) for each in box)
            self._ours = place
        self.setAccessibleName(place_in_words(flight))
        self.update()

    def paint(self, painter: QPainter) -> None:
        area, inks = QRectF(self.rect()).adjusted(4, 4, -4, -4), theme.inks(self)
        span = min(area.width() * 0.22, area.height() * (0.4 if len(self._places) < 9 else 0.28))
        scale = art.fit(self._art, span, span)
        for index, (x, y) in enumerate(self._places):
            centre = QPointF(area.left() + x * area.width(), area.top() + y * area.height())
            if index == self._ours:
                draw.disc(painter, centre, span * 0.5, inks.field, inks.alert, 1.5)
            with draw.at(painter, opacity=1 if index == self._ours else 0.4):
                art.paint(
                    painter, self._art, centre, scale, rim=inks.muted if theme.palette().night else None
                )
