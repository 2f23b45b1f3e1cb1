"""Moving men and passing ammunition."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QGridLayout, QSpinBox

from bomber_campaign.english import capital
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import STRETCH, column, row
from bomber_campaign.gui.mission import advice
from bomber_campaign.gui.mission.captions import short_gun_name
from bomber_campaign.gui.mission.decisions.decision import Desk
from bomber_campaign.referee.questions import Answer, Choice, IllegalAnswer
from bomber_campaign.rules.flight.crew_moves import Rearrange
from bomber_campaign.rules.state import Flight


def in_words(desk: Desk, answer: Answer) -> str:
    aircraft = desk.flight.aircraft
    moves = [
        f"{desk.surname(role)} to the {aircraft.stations[station].name.lower()}’s station"
        for role, station in answer.get("moves", {}).items()
    ]
    passes = [
        f"{each['bursts']} bursts from the {aircraft.guns[each['from']].name.lower()} "
        f"to the {aircraft.guns[each['to']].name.lower()}"
        for each in answer.get("ammunition", [])
    ]
    return "; ".join(moves + passes)


class RearrangeDialog(Dialog):
    """It opens with the suggestion filled in. Sending a man to another's station swaps the two."""

    def __init__(self, desk: Desk, question: Rearrange) -> None:
        self._desk, self._question, self._flight = desk, question, desk.flight
        self.stations: dict[str, QComboBox] = {}
        self.bursts: dict[tuple[str, str], QSpinBox] = {}
        self._costs: dict[str, Label] = {}
        self._placed: dict[str, str] = {}
        self.problem = Label(tone="alert")
        sides = row(column(self._men(), STRETCH), spacing=28)
        if question.donors():
            sides.addLayout(column(self._ammunition(), STRETCH))
        title = "Move men and ammunition" if question.donors() else "Move men"
        super().__init__(desk.screen, title, sides, self.problem, accept="Do it")
        self.suggest, self.reset = KeyButton("Suggestion", "Alt+S"), KeyButton("As they were", "Alt+A")
        self.suggest.clicked.connect(self._suggest)
        self.reset.clicked.connect(self._reset)
        self.buttons.insertWidget(0, self.reset)
        self.buttons.insertWidget(0, self.suggest)
        self._suggest()

    def answer(self) -> Answer:
        crew = self._flight.crew
        moves = {role: station for role, station in self._placed.items() if station != crew[role].station}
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
            self._desk.controller.take(Choice(self._question.name, answer))

    def _men(self) -> QGridLayout:
        grid = _grid("Man", "Station", "There")
        grid.setColumnMinimumWidth(2, 190 if len(self._question.donors()) < 3 else 90)
        for line, (role, stations) in enumerate(self._question.destinations().items(), 1):
            man, box = self._desk.tour.crew[role], QComboBox()
            for station in stations:
                box.addItem(self._flight.aircraft.stations[station].name, station)
            box.setAccessibleName(f"Station for {man.name}")
            box.activated.connect(partial(self._moved, role))
            self.stations[role], self._costs[role] = box, Label(style="note")
            for place, widget in enumerate((Label(man.name, "bold"), box, self._costs[role])):
                grid.addWidget(widget, line, place)
        return grid

    def _ammunition(self) -> QGridLayout:
        """A row for each gun that can give, and a column for each that is empty."""
        flight, donors = self._flight, self._question.donors()
        guns, lot = flight.aircraft.guns, flight.figures.ammunition_lot
        grid = _grid("Bursts from", *(f"to {short_gun_name(guns[taker].name)}" for taker in donors))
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
        self._placed = {role: self._flight.crew[role].station or "" for role in self.stations}
        self._placed |= answer.get("moves", {})
        passes = answer.get("ammunition", [])
        for pair, box in self.bursts.items():
            box.setValue(sum(each["bursts"] for each in passes if (each["from"], each["to"]) == pair))
        self._show_places()

    def _moved(self, role: str, index: int) -> None:
        left, station = self._placed[role], self.stations[role].itemData(index)
        for other, there in self._placed.items():
            if there == station and self.stations[other].findData(left) >= 0:
                self._placed[other] = left
        self._placed[role] = station
        self._show_places()

    def _show_places(self) -> None:
        for role, station in self._placed.items():
            self.stations[role].setCurrentIndex(self.stations[role].findData(station))
            cost = _cost(self._flight, role, station)
            self._costs[role].setText(capital(cost or "as usual"))
            self._costs[role].set_tone("alert" if cost else "muted")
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


def _grid(*headings: str) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(12)
    grid.setVerticalSpacing(4)
    for place, heading in enumerate(headings):
        grid.addWidget(Label(heading, "heading"), 0, place)
    return grid


def _cost(flight: Flight, role: str, station: str) -> str:
    """What it would cost this man to be at this station."""
    stations, man = flight.aircraft.stations, flight.crew[role]
    if not man.fit:
        return "disabled"
    armed = any(gun.station == station for gun in flight.aircraft.guns.values())
    far = flight.wave is not None and stations[man.station or station].section != stations[station].section
    possible = (
        (far, "no fire in this wave"),
        (station in flight.no_oxygen, "no oxygen"),
        (station in flight.cold, "no heat"),
        (role == "bombardier" != station, "bombs will miss"),
        (role == "radio" != station, "no radio"),
        (
            armed and station not in (role, stations[role].at_home_in),
            f"needs a {flight.figures.hampered_needs}",
        ),
    )
    return ", ".join(cost for holds, cost in possible if holds)
