"""One man's tour, or one aircraft's, as a line of stops with what happened at each."""

from PySide6.QtCore import QPointF, QRectF, QSize, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.paint import draw, icons
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.records.pages.subject import Event, Stop, Subject
from bomber_campaign.narration.turns_of_phrase import target_of

LABELS_WIDTH = 116

_WIDEST_PITCH = 150
_ABOVE, _BELOW = -1, 1


class Timeline(Painted):
    """Where labels would collide the weightier event keeps its own; the tooltip has them all."""

    mission_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.subject: Subject | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_subject(self, subject: Subject) -> None:
        self.subject = subject
        self.setAccessibleName(f"{subject.whose} tour")
        self.setAccessibleDescription(tips.lines(*(_in_words(stop) for stop in subject.stops if stop.events)))
        self.restyle()

    def sizeHint(self) -> QSize:
        return QSize(500, theme.scaled(104 if metrics(self).compact else 136))

    def centre_of(self, index: int) -> QPointF:
        stops = len(self.subject.stops) + self.subject.to_go if self.subject else 0
        left = theme.scaled(LABELS_WIDTH) + 18
        pitch = min(_WIDEST_PITCH, (self.width() - 18 - left) / max(1, stops - 1))
        return QPointF(left + index * pitch, self.height() / 2)

    def tip_at(self, point: QPointF) -> str:
        return _in_words(stop) if (stop := self._stop_at(point)) else ""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if stop := self._stop_at(event.position()):
            self.mission_chosen.emit(stop.mission.id)

    def paint(self, painter: QPainter) -> None:
        if subject := self.subject:
            inks = theme.inks(self)
            draw.text(
                painter, 0, self.height() / 2, f"{subject.whose} tour", theme.font("bold", 14), inks.text
            )
            self._paint_line(painter, subject)
            for index, stop in enumerate(subject.stops):
                self._paint_stop(painter, index, stop)
            for event, index, side, box in self._labels(subject):
                self._paint_label(painter, event, self.centre_of(index), side, box)

    def _stop_at(self, point: QPointF) -> Stop | None:
        stops = self.subject.stops if self.subject else ()
        near = [(abs(self.centre_of(index).x() - point.x()), index) for index in range(len(stops))]
        return stops[min(near)[1]] if near and min(near)[0] < 24 else None

    def _paint_line(self, painter: QPainter, subject: Subject) -> None:
        inks, flown = theme.inks(self), len(subject.stops)
        start, now = self.centre_of(0), self.centre_of(max(0, flown - 1))
        draw.line(painter, [start, now], inks.text, 2.5)
        if subject.to_go:
            last = flown + subject.to_go - 1
            draw.line(painter, [now, self.centre_of(last)], inks.muted, 1, (3, 4))
            radius = min(4, (self.centre_of(1).x() - start.x()) / 4)
            for index in range(flown, last + 1):
                draw.disc(
                    painter,
                    self.centre_of(index),
                    7 if index == last else radius,
                    inks.ground,
                    inks.text,
                    1.2,
                )

    def _paint_stop(self, painter: QPainter, index: int, stop: Stop) -> None:
        inks, centre = theme.inks(self), self.centre_of(index)
        size = min(theme.scaled(21), max(12, self.centre_of(1).x() - self.centre_of(0).x()))
        marked = [event for event in stop.events if event.icon and event.weight]
        if not marked:
            draw.disc(painter, centre, min(4.5, size / 4), inks.text)
            return
        event = max(marked, key=lambda event: event.weight)
        draw.disc(painter, centre, size * 0.62, inks.ground)
        icons.paint(painter, event.icon, centre, inks.alert if event.harm else inks.text, inks.ground, size)

    def _labels(self, subject: Subject) -> list[tuple[Event, int, int, QRectF]]:
        events = [
            (event, index)
            for index, stop in enumerate(subject.stops)
            for event in stop.events
            if event.weight
        ]
        if subject.to_go:
            end = Event("", "", "Home", f"{subject.to_go} to go", 10)
            events.append((end, len(subject.stops) + subject.to_go - 1))
        if not subject.stops:
            events.append((Event("", "", "Yet to fly", "", 10), 0))
        placed: list[tuple[Event, int, int, QRectF]] = []
        for event, index in sorted(events, key=lambda pair: -pair[0].weight):
            for side in (_BELOW, _ABOVE) if event.harm or event.weight == 3 else (_ABOVE, _BELOW):
                box = self._label_box(event, index, side)
                if not any(box.intersects(other) for *_, other in placed):
                    placed.append((event, index, side, box))
                    break
        return placed

    def _label_box(self, event: Event, index: int, side: int) -> QRectF:
        centre, height = self.centre_of(index), theme.scaled(30)
        widths = (
            draw.width(event.title, theme.font("bold", 13)),
            draw.width(event.note, theme.font("body", 12)),
        )
        span = min(max(widths), 190) + 10
        x = min(centre.x(), self.width() - span / 2 + 5)
        gap = theme.scaled(19 if metrics(self).compact else 23)
        return draw.around(QPointF(x, centre.y() + side * (gap + height / 2)), span, height)

    def _paint_label(self, painter: QPainter, event: Event, centre: QPointF, side: int, box: QRectF) -> None:
        inks, x, y, room = theme.inks(self), box.center().x(), box.center().y(), box.width() - 8
        edge = box.bottom() if side == _ABOVE else box.top()
        draw.line(painter, [centre + QPointF(0, side * 13), QPointF(centre.x(), edge)], inks.muted)
        colour = inks.alert if event.harm else inks.text
        draw.text(
            painter, x, y - theme.scaled(7), event.title, theme.font("bold", 13), colour, draw.CENTRE, room
        )
        draw.text(
            painter, x, y + theme.scaled(8), event.note, theme.font("body", 12), inks.muted, draw.CENTRE, room
        )


def _in_words(stop: Stop) -> str:
    heading = f"{stop.mission.number}. {target_of(stop.mission)}"
    return tips.lines(heading, *(f"{event.sentence}." for event in stop.events))
