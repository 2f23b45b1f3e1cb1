"""Naming the bomber and her crew."""

from dataclasses import dataclass

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QSpacerItem, QWidget

from bomber_campaign.campaign.recruits import new_bomber, new_crew, new_man
from bomber_campaign.campaign.roster import Airman, Bomber
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.gui.kit.fields import DieButton, NameField
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import Panel, Paper, Scroll, column, row
from bomber_campaign.gui.mission.ship.ship_drawing import ShipDrawing
from bomber_campaign.gui.mission.ship.ship_view import CrewRow, ShipView
from bomber_campaign.referee.session import fresh_seed

_ROOMY_GAP = 20
_COLUMNS = (("Station", 4), ("Rank", 2), ("Name", 5), ("Home town", 6))


@dataclass
class ManFields:
    drawn: Airman
    rank: NameField
    name: NameField
    town: NameField
    die: DieButton

    def fill(self, man: Airman) -> None:
        self.drawn = man
        self.rank.suggest(man.rank)
        self.name.suggest(man.name)
        self.town.suggest(man.town)

    def airman(self) -> Airman:
        return replace(self.drawn, rank=self.rank.name(), name=self.name.name(), town=self.town.name())


class CrewForm(QWidget):
    def __init__(self, theatre: Theatre) -> None:
        super().__init__()
        self.theatre, self._random = theatre, Chance(fresh_seed())
        self._bomber = new_bomber(theatre, self._random)
        self.bomber_name = NameField("The bomber's name", self._bomber.name)
        self.bomber_die = DieButton("Draw another name for the bomber")
        self.bomber_die.clicked.connect(self._draw_bomber)
        self.men = {man.role: self._fields(man) for man in new_crew(theatre, self._random)}
        self.setLayout(row(self._aircraft_panel(), self._crew_sheet(), spacing=0))

    def suits(self, theatre: Theatre) -> bool:
        """Whether these names will do for that campaign too."""
        mine, theirs = (
            (each.campaign.unit, each.air_force, kind.id, kind.art, kind.stations)
            for each in (self.theatre, theatre)
            for kind in [each.aircraft[each.campaign.aircraft]]
        )
        return mine == theirs

    def bomber(self) -> Bomber:
        return replace(self._bomber, name=self.bomber_name.name())

    def crew(self) -> tuple[Airman, ...]:
        return tuple(fields.airman() for fields in self.men.values())

    def draw_crew(self) -> None:
        for man in new_crew(self.theatre, self._random):
            self.men[man.role].fill(man)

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
        fields = ManFields(man, rank, name, town, DieButton(f"Draw another {man.job.lower()}"))
        fields.fill(man)
        fields.die.setObjectName(man.role)
        fields.die.clicked.connect(self._draw_man)
        return fields

    def _aircraft_panel(self) -> Panel:
        stations = tuple(CrewRow(man.role, n, man.job, "") for n, man in enumerate(self.crew(), 1))
        naming = column(
            Label("Name your bomber", "heading"),
            row(self.bomber_name, self.bomber_die),
            Label(f"{self._bomber.type} · {self.theatre.campaign.unit}", "note"),
            margin=20,
        )
        return Panel(column(naming, ShipDrawing(ShipView(self._bomber.art, crew=stations)), 40), side="ship")

    def _crew_sheet(self) -> Paper:
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(3)
        for across, (heading, share) in enumerate(_COLUMNS):
            grid.addWidget(Label(heading, "caption"), 0, across)
            grid.setColumnStretch(across, share)
        for down, man in enumerate(self.men.values(), 1):
            job = Label(f"{down}   {man.drawn.job}", "bold")
            for across, cell in enumerate((job, man.rank, man.name, man.town, man.die)):
                grid.addWidget(cell, 2 * down - 1, across)
            grid.addItem(QSpacerItem(0, _ROOMY_GAP, vData=QSizePolicy.Policy.Maximum), 2 * down, 0)
        remark = Label("Type over any of it, or throw a die for another man.", "typed")
        sheet = column(
            Label("Crew list", "heading"),
            Label("Who flies with you?", "display"),
            remark,
            14,
            spacing=0,
            margin=24,
        )
        sheet.addLayout(grid)
        sheet.addStretch(1)
        return Paper(column(Scroll(sheet).pass_focus_on()))
