"""Moving men and passing ammunition."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QGridLayout, QHeaderView, QSpinBox, QTreeWidget, QTreeWidgetItem

from bomber_campaign.english import capital
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.labels import Label, Notice
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.short_names import short_gun_name
from bomber_campaign.gui.kit.surfaces import STRETCH, column, row
from bomber_campaign.gui.mission import advice
from bomber_campaign.gui.mission.decisions.decision import MissionContext
from bomber_campaign.referee.questions import Answer, Choice, IllegalAnswer
from bomber_campaign.rules import forecast
from bomber_campaign.rules.flight.crew_moves import Rearrange


def in_words(context: MissionContext, answer: Answer) -> str:
    aircraft = context.flight.aircraft
    moves = [
        f"{context.surname(role)} to the {aircraft.stations[station].name.lower()}’s station"
        for role, station in answer.get("moves", {}).items()
    ]
    passes = [
        f"{each['bursts']} bursts from the {aircraft.guns[each['from']].name.lower()} "
        f"to the {aircraft.guns[each['to']].name.lower()}"
        for each in answer.get("ammunition", [])
    ]
    return "; ".join(moves + passes)


class StationList(QTreeWidget):
    """A row to a station. A man is sent to another by dragging him there, or by its number."""

    sent = Signal(int, int)  # from one row to another

    def __init__(self, stations: list[str]) -> None:
        super().__init__()
        self.setHeaderLabels(["Station", "Man", "There"])
        self.setAccessibleName("Stations and their men")
        self.setRootIsDecorated(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.rows = [QTreeWidgetItem([f"{n}  {name}"]) for n, name in enumerate(stations, 1)]
        self.addTopLevelItems(self.rows)
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        self._dragged = -1

    def fit_rows(self) -> None:
        rows = self.sizeHintForRow(0) * len(self.rows)
        self.setMinimumSize(theme.scaled(470), 0)
        self.setFixedHeight(self.header().sizeHint().height() + rows + 2 * self.frameWidth())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._dragged = self.indexAt(event.position().toPoint()).row()
        self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        self._send(self._dragged, self.indexAt(event.position().toPoint()).row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        here, digit = self.currentIndex().row(), event.key() - Qt.Key.Key_0
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if 0 <= digit <= 9:
            self._send(here, (digit or 10) - 1)
        elif step and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._send(here, here + step)
        else:
            super().keyPressEvent(event)

    def _send(self, here: int, there: int) -> None:
        if here >= 0 and here != there and 0 <= there < len(self.rows):
            self.sent.emit(here, there)


class RearrangeDialog(Dialog):
    """It opens with the suggestion filled in. Sending a man to another's station swaps the two."""

    def __init__(self, context: MissionContext, question: Rearrange) -> None:
        self._context, self._question, self._flight = context, question, context.flight
        self._names = {key: station.name for key, station in self._flight.aircraft.stations.items()}
        self.stations = StationList(list(self._names.values()))
        self.stations.sent.connect(self._send)
        self.bursts: dict[tuple[str, str], QSpinBox] = {}
        self._seats: dict[str, str] = {}
        self.problem = Notice(tone="alert")
        how = Label("Drag a man to a station, or choose him with the arrows and type its number.", "note")
        self.stations.setAccessibleDescription(how.text())
        sides = row(column(how, self.stations, STRETCH, spacing=4), spacing=28)
        if question.donors():
            sides.addLayout(column(self._ammunition(), STRETCH))
        title = "Move men and ammunition" if question.donors() else "Move men"
        super().__init__(context.screen, title, sides, self.problem, accept="Do it")
        self.suggest, self.reset = KeyButton("Suggestion", "Alt+S"), KeyButton("As they were", "Alt+A")
        self.suggest.clicked.connect(self._suggest)
        self.reset.clicked.connect(self._reset)
        self.buttons.insertWidget(0, self.reset)
        self.buttons.insertWidget(0, self.suggest)
        self._suggest()
        self.stations.fit_rows()
        self.stations.setFocus()
        self.set_width(0)

    def answer(self) -> Answer:
        seats = self._flight.seats
        moves = {role: station for station, role in self._seats.items() if role != seats.get(station)}
        passes = [
            {"from": giver, "to": taker, "bursts": box.value()}
            for (giver, taker), box in self.bursts.items()
            if box.value()
        ]
        return {key: value for key, value in (("moves", moves), ("ammunition", passes)) if value}

    def accept(self) -> None:
        if not self._check():
            return
        answer = self.answer()
        super().accept()
        if answer:
            self._context.controller.take(Choice(self._question.name, answer))

    def _ammunition(self) -> QGridLayout:
        """A row for each gun that can give, and a column for each that is empty."""
        flight, donors = self._flight, self._question.donors()
        guns, lot = flight.aircraft.guns, flight.figures.ammunition_lot
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        headings = ("Bursts from", *(f"to {short_gun_name(guns[taker].name)}" for taker in donors))
        for place, heading in enumerate(headings):
            grid.addWidget(Label(heading, "heading"), 0, place)
        givers = [gun for gun in guns if any(gun in each for each in donors.values())]
        for line, giver in enumerate(givers, 1):
            grid.addWidget(
                Label(f"{short_gun_name(guns[giver].name)} ({flight.ammunition[giver]})", "bold"), line, 0
            )
            for place, taker in enumerate(donors, 1):
                if giver in donors[taker]:
                    most = min(flight.ammunition[giver], guns[taker].bursts) // lot * lot
                    box = self.bursts[giver, taker] = QSpinBox(maximum=most, singleStep=lot)
                    box.setAccessibleName(f"Bursts from the {guns[giver].name} to the {guns[taker].name}")
                    box.valueChanged.connect(self._check)
                    grid.addWidget(box, line, place)
        return grid

    def _suggest(self) -> None:
        self._fill(advice.answer_to(self._flight, self._question))

    def _reset(self) -> None:
        self._fill({})

    def _fill(self, answer: Answer) -> None:
        moves = answer.get("moves", {})
        self._seats = {moves.get(role, station): role for station, role in self._flight.seats.items()}
        passes = answer.get("ammunition", [])
        for pair, box in self.bursts.items():
            box.setValue(sum(each["bursts"] for each in passes if (each["from"], each["to"]) == pair))
        self._show_places()
        speech.announce(capital(in_words(self._context, answer)) or "Nobody moves")

    def _send(self, here: int, there: int) -> None:
        left, wanted = (list(self._names)[line] for line in (here, there))
        swap = {to: self._seats[at] for at, to in ((left, wanted), (wanted, left)) if at in self._seats}
        for station, role in swap.items():
            if station not in self._question.destinations().get(role, ()):
                name = self._names[station].lower()
                self.problem.setText(f"{self._context.surname(role)} cannot go to the {name}’s station.")
                return
        self._seats = {at: role for at, role in self._seats.items() if at not in (left, wanted)} | swap
        self.stations.setCurrentItem(self.stations.rows[there])
        self._show_places()
        speech.announce(capital(in_words(self._context, self.answer())) or "Nobody moves")

    def _show_places(self) -> None:
        flight, free = self._flight, self._question.destinations()
        postings = forecast.postings(flight, self.answer().get("moves", {}))
        for line, station in enumerate(self._names):
            role, item = self._seats.get(station), self.stations.rows[line]
            cost = _cost(postings[role]) if role and flight.crew[role].fit else "disabled" * bool(role)
            item.setText(1, self._context.tour.crew[role].name if role else "No one")
            item.setText(2, capital(cost or ("cannot move" if role and role not in free else "")))
            # A screen reader would read only the cell that the keyboard is on.
            whole = speech.spoken(f"{item.text(0)}: {item.text(1)}", item.text(2))
            item.setData(0, Qt.ItemDataRole.AccessibleTextRole, whole)
        self._check()

    def _check(self) -> bool:
        try:
            self._question.check(self.answer())
        except IllegalAnswer as error:
            cause = str(error).removeprefix(f"{self._question.name}: ").replace("_", " ")
            self.problem.setText(f"{capital(cause)}.")
        else:
            self.problem.clear()
        return not self.problem.text()


def _cost(posting: forecast.Posting) -> str:
    possible = (
        (posting.busy, "no fire in this wave"),
        (posting.no_oxygen, "no oxygen"),
        (posting.cold, "no heat"),
        (posting.spoils_run, "bombs will miss"),
        (posting.silences_radio, "no radio"),
        (posting.hampered, f"shoots worse: {posting.hampered}"),
    )
    return ", ".join(cost for holds, cost in possible if holds)
