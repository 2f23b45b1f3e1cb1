"""The men who do not fly tomorrow: resting, spare, or in hospital."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollArea

from bomber_campaign.campaign.airfield.view import ManView
from bomber_campaign.gui.airfield.men.station_cards import BenchCard, ManCard
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.airfield.tiles import Rack
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.painted import Painted

_ACROSS, _GAP = 5, 10
_EMPTY = "Nobody is spare. A new man takes the place of one who is stood down."


class _Seats(Painted):
    """What scrolls: the cards, under the name of each group."""

    def __init__(self) -> None:
        super().__init__()
        self.headings: list[tuple[str, float, float]] = []
        self.heading_height, self.open = 0, False
        self.setObjectName("scrolled")

    def paint(self, painter: QPainter) -> None:
        p, inks, y = theme.palette(), theme.inks(self), self.heading_height / 2 - 2
        for name, left, right in self.headings:
            left += draw.text(painter, left, y, name, draw.caps_font(13), inks.heading, room=right - left) + 8
            painter.fillRect(
                QRectF(left, round(y), max(0, right - left), 1), theme.mix(inks.ground, inks.line, 0.6)
            )
        box = QRectF(self.rect()).adjusted(0, self.heading_height * bool(self.headings), 0, 0)
        if self.open or not self.headings:
            draw.box(painter, box, None, p.friendly if self.open else inks.line, 1 + self.open, (5, 3))
        if not self.headings:
            x, y = box.center().x(), box.center().y()
            draw.text(
                painter, x, y, _EMPTY, theme.font("body", 13), inks.muted, draw.CENTRE, box.width() - 16
            )


class Bench(QScrollArea):
    """More than a row's worth are set in two, on smaller cards, and after that it scrolls sideways."""

    def __init__(self, planner: Planner, enrol: Callable[[ManCard], None]) -> None:
        super().__init__()
        self._planner, self._enrol, self._seats = planner, enrol, _Seats()
        self._groups: dict[str, list[ManView]] = {}
        self.cards = Rack(self._make)
        self.setWidget(self._seats)
        self._seats.setAutoFillBackground(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Not flying")

    def refresh(self) -> None:
        view, crew = self._planner.view, self._planner.crew_id

        def own_first(men: tuple[ManView, ...]) -> list[ManView]:
            return sorted(men, key=lambda man: man.airman.crew_id != crew)

        groups = {"Resting": view.resting, "Spares": view.spares, "In hospital": view.hospital}
        self._groups = {name: own_first(men) for name, men in groups.items() if men}
        seated = [(man, name) for name, men in self._groups.items() for man in men]
        for card, (man, name) in self.cards.deal(seated):
            card.show_man(man, name, man in view.hospital)
        self._arrange()

    def set_open(self, is_open: bool) -> None:
        """While the man in hand could be stood down here."""
        if is_open != self._seats.open:
            self._seats.open = is_open
            self._seats.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self.horizontalScrollBar(), event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and isinstance(watched, BenchCard):
            self.ensureWidgetVisible(watched, 0, 0)
        return super().eventFilter(watched, event)

    def _make(self, place: int) -> BenchCard:
        card = BenchCard(self._planner)
        card.setParent(self._seats)
        card.installEventFilter(self)
        self._enrol(card)
        return card

    def _arrange(self) -> None:
        sizes, cards = metrics(self), iter(self.cards.shown)
        heading = theme.scaled(16 if sizes.short else 24)
        height = theme.scaled(36 if sizes.short else 78 if sizes.compact else 94)
        deep = 2 if len(self.cards.shown) > _ACROSS and not sizes.short else 1
        pitch, place = max(theme.scaled(112), (self.width() + _GAP) / _ACROSS), 0
        before = self._seats.headings, self._seats.heading_height
        each, self._seats.headings = (height + 4) // deep, []
        for name, men in self._groups.items():
            for index, _ in enumerate(men):
                left, top = round((place + index // deep) * pitch), heading + index % deep * each
                next(cards).setGeometry(left, top, round(pitch) - _GAP, each - 4)
            across = -(-len(men) // deep)
            self._seats.headings.append((name, place * pitch, (place + across) * pitch - _GAP))
            place += across
        width, self._seats.heading_height = max(self.width(), int(place * pitch) - _GAP), heading
        self._seats.resize(width, heading + height)
        if before != (self._seats.headings, heading):
            self._seats.update()
        self.setFixedHeight(
            heading + height + self.horizontalScrollBar().sizeHint().height() * (width > self.width())
        )
