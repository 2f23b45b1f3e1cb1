"""The crew at their stations and the bench, and moving a man between them by mouse or keys."""

from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHideEvent, QPainter, QPixmap
from PySide6.QtWidgets import QGridLayout

from bomber_campaign.campaign.airfield import wishes
from bomber_campaign.campaign.airfield.view import ManView
from bomber_campaign.campaign.airfield.wishes import Wish
from bomber_campaign.gui.airfield.crew_picker import CrewPicker
from bomber_campaign.gui.airfield.men.bench import Bench
from bomber_campaign.gui.airfield.men.rest_strip import RestStrip
from bomber_campaign.gui.airfield.men.station_cards import CardPart, ManCard, StationCard
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.airfield.tiles import Page, Rack
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.look.colours import BLACK, fade
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.kit.surfaces import row

_TILT, _SHADOW = -3, 12


class _Carried(Painted):
    """The card under the pointer."""

    def __init__(self, picture: QPixmap, page: Page) -> None:
        super().__init__(page.window())
        self._picture = picture
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        size = picture.deviceIndependentSize().toSize()
        self.resize(size.width() + 2 * _SHADOW, size.height() + 2 * _SHADOW)
        self.show()

    def paint(self, painter: QPainter) -> None:
        card = draw.around(QPointF(), self.width() - 2 * _SHADOW, self.height() - 2 * _SHADOW)
        with draw.at(painter, QRectF(self.rect()).center(), _TILT, 0.93):
            draw.box(painter, card.translated(3, 5), fade(BLACK, 0.25))
            painter.drawPixmap(card.topLeft(), self._picture)


class MenPage(Page):
    hand_changed = Signal()
    gift_wanted = Signal(object)

    def __init__(self, planner: Planner, picker: CrewPicker) -> None:
        super().__init__(planner, "Who flies tomorrow")
        self.for_good = not planner.tour.has_airfield
        """Whether a man who is moved is posted, or only flies there tomorrow."""
        self._picker, self._in_hand, self._grid = picker, 0, QGridLayout()
        self._carried: _Carried | None = None
        self.stations = Rack(self._make_station)
        self.bench, self.strip, self.instead = (
            Bench(planner, self._enrol),
            RestStrip(planner),
            KeyButton(key="F"),
        )
        self.instead.clicked.connect(self._overrule)
        advice = row(self.strip, self.instead)
        advice.setStretch(0, 1)
        self.lines.addLayout(self._grid, 1)
        self.lines.addLayout(advice)
        self.lines.addWidget(self.bench)

    @property
    def in_hand(self) -> ManView | None:
        return self.planner.men.get(self._in_hand) if self._in_hand else None

    def refresh(self) -> None:
        view, crew = self.planner.view, self.planner.crew
        self.show_note(view.strain_rule)
        self._grid.setSpacing(4 if metrics(self).short else 10)
        across = -(-len(crew.stations) // 2)
        for place, (card, (station, man)) in enumerate(self.stations.deal(list(crew.stations.items()))):
            card.show_man(man, crew.aircraft.numbers[station], station)
            if self._grid.itemAtPosition(*divmod(place, across)) != self._grid.itemAt(
                self._grid.indexOf(card)
            ):
                self._grid.addWidget(card, *divmod(place, across))
        for place in range(self._grid.columnCount()):
            self._grid.setColumnStretch(place, place < across)
        self.bench.refresh()
        self.strip.setVisible(view.airfield and bool(self.strip.matter or not metrics(self).short))
        self.instead.setVisible(self.strip.other is not None)
        self.instead.set_label(self.strip.other.name if self.strip.other else "")
        self.refresh_odds()
        self._show_parts()

    def refresh_odds(self) -> None:
        self.strip.refresh()

    def studied(self) -> list[Wish | None]:
        return [None, *([self.strip.other.wish] if self.strip.other else [])] * self.planner.view.airfield

    def take_up(self, man: ManView) -> None:
        """The keyboard goes to where he is likeliest to be wanted, so that Enter is enough."""
        self._hold(man.airman.id or 0)

        def likelihood(card: ManCard) -> tuple[bool, bool, int]:
            if isinstance(card, StationCard):
                return False, bool(man.fly) and card.station == man.airman.role, card.man.strain
            return not card.man.airman.away, False, -card.man.strain

        if cards := list(filter(self._may_go, self._cards())):
            max(cards, key=likelihood).setFocus()

    def put_down(self, wish: Wish | None = None) -> None:
        if self._in_hand:
            self._hold(0)
        if wish:
            self.planner.wish(wish)

    def switch_for_good(self) -> None:
        self.for_good = not self.for_good
        self.hand_changed.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        """A key may turn the page in mid-drag, and then the mouse's release never comes here."""
        self._stop_carrying()

    def _hold(self, man: int) -> None:
        self._in_hand, self.planner.refusal = man, ""
        self._show_parts()
        self.hand_changed.emit()

    def _make_station(self, place: int) -> StationCard:
        self._grid.addWidget(card := StationCard(self.planner), 0, place)
        card.gift_wanted.connect(lambda: self.gift_wanted.emit(card.man))
        self._enrol(card)
        return card

    def _enrol(self, card: ManCard) -> None:
        card.clicked.connect(lambda: self._pressed(card))
        card.dragged.connect(partial(self._drag, card))
        card.dropped.connect(self._drop)

    def _cards(self) -> list[ManCard]:
        return [*self.stations.shown, *self.bench.cards.shown]

    def _move_to(self, card: ManCard) -> tuple[ManView, str] | None:
        """Who would take which station, if the man in hand were put on that card."""
        man = self.in_hand
        if man is None or card.man == man:
            return None
        if isinstance(card, StationCard):
            return man, card.station
        return next(((card.man, each.station) for each in self.stations.shown if each.man == man), None)

    def _may_go(self, card: ManCard) -> bool:
        move = self._move_to(card)
        return move is not None and (self.planner.crew_id, move[1]) in move[0].may_take

    def _wish_for(self, card: ManCard) -> Wish | None:
        if (move := self._move_to(card)) is None:
            return None
        (man, station), crew = move, self.planner.crew_id
        if man.fly and (man.airman.crew_id, man.airman.role) == (crew, station):
            return man.fly
        return (wishes.post if self.for_good else wishes.seat)(man.airman.id or 0, crew, station)

    def _show_parts(self, under: ManCard | None = None) -> None:
        man = self.in_hand
        for card in self._cards():
            part: CardPart = ("under" if card is under else "open") if self._may_go(card) else "shut"
            card.set_part("" if man is None else "in_hand" if card.man == man else part)
        self.bench.set_open(bool(self._carried and man and man.rest))

    def _pressed(self, card: ManCard) -> None:
        if self._may_go(card) or card.man == self.in_hand:
            self.put_down(self._wish_for(card))
        else:
            self.take_up(card.man)

    def _card_at(self, point: QPoint) -> ManCard | None:
        under = self.childAt(self.mapFromGlobal(point))
        return under if isinstance(under, ManCard) else None

    def _drag(self, card: ManCard, point: QPoint) -> None:
        if self._carried is None:
            self._hold(card.man.airman.id or 0)
            self._carried = _Carried(card.grab(), self)
        self._carried.move(
            self.window().mapFromGlobal(point) - QPoint(self._carried.width() // 2, _SHADOW + 8)
        )
        if (crew := self._picker.crew_at(point)) not in (None, self.planner.crew_id):
            self.planner.show_crew(crew or 0)
        self._show_parts(self._card_at(point))

    def _drop(self, point: QPoint) -> None:
        """At a station that he cannot take, the wish is made all the same, so that the player is told why."""
        self._stop_carrying()
        man, card = self.in_hand, self._card_at(point)
        if card and (isinstance(card, StationCard) or self._may_go(card)):
            self.put_down(self._wish_for(card))
        else:
            benched = self.bench.rect().contains(self.bench.mapFromGlobal(point))
            self.put_down(man.rest if man and benched else None)

    def _stop_carrying(self) -> None:
        if self._carried:
            self._carried.hide()
            self._carried.deleteLater()
        self._carried = None

    def _overrule(self) -> None:
        if self.strip.other:
            self.planner.wish(self.strip.other.wish)
