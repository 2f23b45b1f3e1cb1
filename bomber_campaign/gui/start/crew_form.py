"""Naming the bomber and her crew, and giving their records if the tour was begun on paper."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import dropwhile
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QGridLayout, QSizePolicy, QSpacerItem, QWidget

from bomber_campaign.campaign.recruits import new_bomber, new_crew, new_man
from bomber_campaign.campaign.roster import LONGEST_NAME, Airman, Bomber
from bomber_campaign.campaign.roster_file import Roster, has_headings, open_roster, read_block, read_roster
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.english import counted, listed
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.fields import DieButton, NameField
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look.metrics import MetricsWatch, metrics
from bomber_campaign.gui.kit.surfaces import STRETCH, Panel, Paper, Scroll, column, row
from bomber_campaign.gui.mission.ship.ship_drawing import ShipDrawing
from bomber_campaign.gui.mission.ship.ship_view import CrewRow, ShipView
from bomber_campaign.gui.start.tour_so_far import CountField, TourSoFar
from bomber_campaign.referee.session import fresh_seed

_ROOMY_GAP = 20
_COLUMNS = (("Station", 4), ("Rank", 2), ("Name", 5), ("Home town", 6), ("Missions", 0), ("Kills", 0))
_CLIPBOARD = "What was pasted"
_ADVICE = "Type over any of it, or throw a die for another man."
_PAPER_ADVICE = "Type each man's record, or paste cells from a spreadsheet."


@dataclass
class ManFields:
    drawn: Airman
    rank: NameField
    name: NameField
    town: NameField
    missions: CountField
    kills: CountField
    die: DieButton

    @property
    def cells(self) -> dict[str, QWidget]:
        """By the roster's columns."""
        return {column: getattr(self, column) for column in ("rank", "name", "town", "missions", "kills")}

    def fill(self, man: Airman) -> None:
        self.drawn = man
        self.rank.suggest(man.rank)
        self.name.suggest(man.name)
        self.town.suggest(man.town)
        self.missions.setValue(man.earlier_missions)
        self.kills.setValue(man.earlier_kills)

    def airman(self, from_paper: bool = True) -> Airman:
        man = replace(self.drawn, rank=self.rank.name(), name=self.name.name(), town=self.town.name())
        missions, kills = (self.missions.value(), self.kills.value()) if from_paper else (0, 0)
        return replace(man, earlier_missions=missions, earlier_kills=kills)


class CrewForm(QWidget):
    changed = Signal()
    """Whether it is from paper, or how far the tour has got."""

    def __init__(self, theatre: Theatre) -> None:
        super().__init__()
        self.theatre, self._random = theatre, Chance(fresh_seed())
        self._bomber = new_bomber(theatre, self._random)
        self.bomber_name = NameField("The bomber's name", self._bomber.name)
        self.bomber_name.setMaxLength(LONGEST_NAME)
        self.bomber_die = DieButton("Draw another name for the bomber")
        self.bomber_die.clicked.connect(self._draw_bomber)
        self.from_paper, self.so_far, self.remark = False, TourSoFar(), Label(_ADVICE, "typed")
        self._bombers, self._roster = 1, Roster(())
        self._for_paper: list[QWidget] = [self.so_far]
        self.so_far.changed.connect(self.changed)
        self.so_far.paste.clicked.connect(self._paste_roster)
        self.so_far.open.clicked.connect(self._ask_for_a_roster)
        self._numbers = theatre.kind(self._bomber.type).numbers
        self.men = {man.role: self._fields(man) for man in new_crew(theatre, self._random)}
        self.setLayout(row(self._aircraft_panel(), self._crew_sheet(), spacing=0))
        MetricsWatch(self).changed.connect(self._fit)
        self.carry_on(False)

    def suits(self, theatre: Theatre) -> bool:
        """Whether these names will do for that campaign too."""
        mine, theirs = (
            (each.campaign.unit, each.air_force, kind.id, kind.art, kind.stations)
            for each in (self.theatre, theatre)
            for kind in [each.aircraft[each.campaign.aircraft]]
        )
        return mine == theirs

    def bomber(self) -> Bomber:
        bomber, so_far = replace(self._bomber, name=self.bomber_name.name()), self.so_far
        missions, kills = (so_far.missions.value(), so_far.kills.value()) if self.from_paper else (0, 0)
        return replace(bomber, earlier_missions=missions, earlier_kills=kills)

    def crew(self) -> tuple[Airman, ...]:
        """With any spares, and any other bombers' men, that a roster has brought."""
        return (*(fields.airman(self.from_paper) for fields in self.men.values()), *self._others())

    def other_bombers(self) -> tuple[str, ...]:
        """Those that a roster has named."""
        return self._roster.bombers[1 : self._bombers] if self.from_paper else ()

    def earlier(self) -> tuple[str, ...]:
        return self.so_far.earlier() if self.from_paper else ()

    def show_tour(self, length: int, bombers: int) -> None:
        self._bombers = bombers
        self.so_far.show_length(length, "raid" if bombers > 1 else self.theatre.air_force.mission)
        self._remark_on_it()

    def carry_on(self, from_paper: bool) -> None:
        self.from_paper = from_paper
        for widget in self._for_paper:
            widget.setVisible(from_paper)
        self._fit()
        self._remark_on_it()
        self.changed.emit()

    def draw_crew(self) -> None:
        self._take(Roster(()))

    def open_roster(self, path: Path) -> None:
        self._read(partial(open_roster, path, self.theatre, self._random, self._bombers))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Several cells pasted into one field spread over the others, as in a spreadsheet."""
        pasted = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)
        if not pasted or event.type() != QEvent.Type.KeyPress or not set("\t\r\n") & set(_copied().strip()):
            return False
        if has_headings(_copied().encode(errors="replace")):
            self._paste_roster()
        else:
            self._paste_block(watched)
        return True

    def _fit(self) -> None:
        self._drawing.setHidden(self.from_paper and metrics(self).compact)

    def _others(self) -> list[Airman]:
        others = (man for man in self._roster.men if man.crew_id != 1)
        return [man for man in others if self.from_paper and (man.crew_id or 1) <= self._bombers]

    def _ask_for_a_roster(self) -> None:
        dialogs.ask_to_open(self, "Open a roster", "CSV files (*.csv *.tsv *.txt)", self.open_roster)

    def _paste_roster(self) -> None:
        copied = _copied().encode(errors="replace")
        self._read(partial(read_roster, copied, _CLIPBOARD, self.theatre, self._random, self._bombers))

    def _read(self, read: Callable[[], Roster]) -> None:
        try:
            roster = read()
        except BadTables as bad:
            dialogs.tell(self, "That crew cannot be read", str(bad))
        else:
            self.carry_on(True)
            self._take(roster)
            speech.announce(self.remark.text(), topic="roster")

    def _paste_block(self, corner: QObject) -> None:
        below = list(dropwhile(lambda man: corner not in man.cells.values(), self.men.values()))
        columns = [name for name, _ in dropwhile(lambda cell: cell[1] is not corner, below[0].cells.items())]
        try:
            men = read_block(_copied(), _CLIPBOARD, self.theatre, [man.airman() for man in below], columns)
        except BadTables as bad:
            dialogs.tell(self, "Those cells cannot be pasted here", str(bad))
            return
        for fields, man in zip(below, men, strict=True):
            fields.fill(man)
        self.carry_on(self.from_paper or any(man.earlier_missions or man.earlier_kills for man in men))

    def _take(self, roster: Roster) -> None:
        """New men have the stations that it leaves empty."""
        self._roster, own = roster, {man.role: man for man in roster.men if man.crew_id == 1}
        for man in new_crew(self.theatre, self._random):
            self.men[man.role].fill(own.get(man.role, man))
        if roster.bombers:
            self.bomber_name.suggest(roster.bombers[0])
        self._remark_on_it()

    def _remark_on_it(self) -> None:
        others = [man.crew_id for man in self._others()]
        own, spares = sum(man.crew_id == 1 for man in self._roster.men), others.count(None)
        read = (
            f"{counted(own, 'man', 'men')} of this crew",
            f"{len(others) - spares} for other bombers" * (len(others) > spares),
            counted(spares, "spare") * bool(spares),
        )
        advice = f"The roster gave {listed([*filter(None, read)])}." if self._roster.men else _PAPER_ADVICE
        self.remark.setText(advice if self.from_paper else _ADVICE)

    def _draw_bomber(self) -> None:
        self._bomber = new_bomber(self.theatre, self._random, names_taken=[self._bomber.name])
        self.bomber_name.suggest(self._bomber.name)

    def _draw_man(self) -> None:
        role = self.sender().objectName()
        station = self.theatre.aircraft[self._bomber.type].stations[role]
        self.men[role].fill(
            new_man(self.theatre, station, self._random, [man.surname for man in self.crew()])
        )

    def _fields(self, man: Airman) -> ManFields:
        rank, name, town = (NameField(f"{man.job}: {what}") for what in ("rank", "name", "home town"))
        for field in (rank, name, town):
            field.setMaxLength(LONGEST_NAME)
        counts = [CountField(f"{man.job}: {what} so far") for what in ("missions", "kills")]
        fields = ManFields(
            man, rank, name, town, counts[0], counts[1], DieButton(f"Draw another {man.job.lower()}")
        )
        self._for_paper += counts
        for cell in fields.cells.values():
            cell.installEventFilter(self)
        fields.fill(man)
        fields.die.setObjectName(man.role)
        fields.die.clicked.connect(self._draw_man)
        return fields

    def _aircraft_panel(self) -> Panel:
        stations = tuple(
            CrewRow(role, self._numbers[role], man.drawn.job, "") for role, man in self.men.items()
        )
        naming = column(
            Label("Name your bomber", "heading"),
            row(self.bomber_name, self.bomber_die),
            Label(f"{self._bomber.type} · {self.theatre.campaign.unit}", "note"),
            self.so_far,
            margin=20,
        )
        self._drawing = ShipDrawing(ShipView(self._bomber.art, crew=stations))
        layout = column(naming)
        layout.addWidget(self._drawing, 100)
        layout.addLayout(column(STRETCH), 1)
        layout.addSpacing(12)
        return Panel(column(Scroll(layout).pass_focus_on()), side="ship")

    def _crew_sheet(self) -> Paper:
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(3)
        for across, (heading, share) in enumerate(_COLUMNS):
            grid.addWidget(caption := Label(heading, "caption"), 0, across)
            grid.setColumnStretch(across, share)
            self._for_paper += [] if share else [caption]
        for down, man in enumerate(self.men.values(), 1):
            job = Label(f"{self._numbers[man.drawn.role]}   {man.drawn.job}", "bold")
            for across, cell in enumerate((job, *man.cells.values(), man.die)):
                grid.addWidget(cell, 2 * down - 1, across)
            grid.addItem(QSpacerItem(0, _ROOMY_GAP, vData=QSizePolicy.Policy.Maximum), 2 * down, 0)
        sheet = column(
            Label("Crew list", "heading"),
            Label("Who flies with you?", "display"),
            self.remark,
            14,
            spacing=0,
            margin=24,
        )
        sheet.addLayout(grid)
        sheet.addStretch(1)
        return Paper(column(Scroll(sheet).pass_focus_on()))


def _copied() -> str:
    return QApplication.clipboard().text()
