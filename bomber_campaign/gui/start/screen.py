"""The first thing anyone sees: what can be played, and the tours so far."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from bomber_campaign.gui.kit.action_bar import Action, ActionBar, Prompt
from bomber_campaign.gui.kit.badges import Icon
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look.metrics import PADDING
from bomber_campaign.gui.kit.surfaces import STRETCH, Panel, Room, Rule, Scroll, column, row
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.start.menu_line import MenuLine
from bomber_campaign.gui.start.poster import Poster
from bomber_campaign.gui.start.tour_actions import TourActions
from bomber_campaign.gui.start.tour_list import TourList, lines_about
from bomber_campaign.gui.tabletop.battle_list import BATTLES
from bomber_campaign.saves.savefile import BadSave

_FLY = (
    ("new_tour", "New tour", "N", "Name a bomber, and see her through"),
    ("practice", "Practice mission", "P", "Any target of any campaign"),
    ("group", "Group by post", "G", "Fly the same raid as your friends"),
)
_GROUND = (
    ("hall", "Hall of fame", "H", "The best of all your crews"),
    ("workshop", "Workshop", "W", "Change a chart, add a campaign"),
    ("manual", "Manual", "M", "How to play, and our rulings"),
)
_MANAGE = (
    Action("rename", "Rename", "R"),
    Action("duplicate", "Duplicate", "D"),
    Action("back_up", "Back up", "B"),
    Action("delete", "Delete", "Del", "It can be restored from the deleted tours."),
)
_UNDO = Action("undo_delete", "Undo delete", "Ctrl+Z")
_NEW_TOUR = Action("new_tour", "Start a tour")


class StartScreen(Room):
    wanted = Signal(str)
    """One of new_tour, practice, group, hall, workshop and manual."""
    battle_wanted = Signal(str)
    tour_wanted = Signal(object)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings, self._news, self._deleted = settings, "", False
        self.entries = {name: MenuLine(*words) for name, *words in (*_FLY, *_GROUND)}
        self.battles = {b.id: MenuLine(b.title, str(n), b.source, b.blurb) for n, b in enumerate(BATTLES, 1)}
        self.tours, self.bar, self.manage = TourList(), ActionBar(), TourActions(self)
        self.open_file, self.deleted = KeyButton("Open a file…"), KeyButton("Deleted…")
        self._count = Label(style="note")
        self._welcome = Welcome()
        self.setLayout(column(row(self._menu(), Poster(), self._shelf(), spacing=0), self.bar, spacing=0))
        self._connect()
        self.refresh()

    def first_focus(self) -> QWidget:
        return self.tours if self.tours.paths else self.entries["new_tour"]

    def refresh(self, chosen: Path | None = None, news: str = "") -> None:
        self.tours.refresh(chosen or self._settings.last_tour_file())
        self._news, any_tours = news, bool(self.tours.paths)
        self._count.setText(str(len(self.tours.paths) or ""))
        self._welcome.setVisible(not any_tours)
        self.tours.setVisible(any_tours)
        self.deleted.setEnabled(self.manage.can_undo_delete())
        self._show_prompt()

    def _menu(self) -> Panel:
        fly, ground = ([self.entries[name] for name, *_ in group] for group in (_FLY, _GROUND))
        groups = {"Fly": fly, "Tabletop battles": [*self.battles.values()], "On the ground": ground}
        menu = column(spacing=0)
        for heading, entries in groups.items():
            menu.addStretch(1)
            menu.addLayout(column(8, row(PADDING, Label(heading, "heading"), spacing=0), 4, spacing=0))
            for entry in entries:
                menu.addWidget(entry)
        menu.addStretch(2)
        return Panel(menu, side="ship")

    def _shelf(self) -> Panel:
        heading = row(Label("Your tours", "heading"), STRETCH, self._count)
        shelf = column(heading, self._welcome, self.tours, row(self.open_file, self.deleted), margin=16)
        return Panel(shelf, side="ship")

    def _connect(self) -> None:
        for name, entry in (*self.entries.items(), *self.battles.items()):
            entry.setObjectName(name)
            entry.clicked.connect(self._entry_clicked)
        self.tours.selectionModel().currentChanged.connect(self._tour_chosen)
        self.tours.activated.connect(self._open)
        self.open_file.clicked.connect(self.manage.open_sent)
        self.deleted.clicked.connect(self.manage.show_deleted)
        self.manage.changed.connect(self.refresh)
        self.manage.taken_in.connect(self.tour_wanted)
        self.bar.chosen.connect(self._act)

    def _entry_clicked(self) -> None:
        name = self.sender().objectName()
        (self.wanted if name in self.entries else self.battle_wanted).emit(name)

    def _tour_chosen(self) -> None:
        self._news = ""
        self._show_prompt()

    def _show_prompt(self) -> None:
        tour, undo = self.tours.chosen(), (_UNDO,) * (self._deleted and self.manage.can_undo_delete())
        if tour is None:
            welcome = "Pick a campaign and name your bomber. The game rolls the dice and explains each one."
            self.bar.show_prompt(Prompt("Your crew is waiting.", self._news or welcome, _NEW_TOUR, undo))
            return
        name, campaign, standing = lines_about(tour)
        if isinstance(tour, BadSave):
            why = Action("open", "Why not?", "Y")
            prompt = Prompt(f"{name} cannot be opened.", standing, _NEW_TOUR, (*undo, why, _MANAGE[-1]))
        else:
            detail = self._news or f"{standing} · {campaign}"
            prompt = Prompt(name, detail, Action("open", "Continue"), (*undo, *_MANAGE))
        self.bar.show_prompt(prompt)

    def _act(self, action: str) -> None:
        tour = self.tours.chosen()
        if action == "new_tour":
            self.wanted.emit(action)
        elif action == "undo_delete":
            self._deleted = False
            self.manage.undo_delete()
        elif action == "open":
            self._open()
        elif tour and tour.path:
            self._deleted |= action == "delete"
            getattr(self.manage, action)(tour.path)

    def _open(self) -> None:
        if tour := self.tours.chosen():
            self.tour_wanted.emit(tour.path)


_STEPS = (
    ("target", "Be briefed", "The dice choose your target, and your place in the formation."),
    ("flak", "Fight your way in", "Fly zone by zone through fighters and flak. You lay the guns."),
    ("bomb", "Bomb, and turn for home", "Nurse the engines, move the crew, and know when to jump."),
    ("medal", "Finish the tour", "Men become aces, or absent friends. Every roll is kept in the log."),
)


class Welcome(Scroll):
    """What stands in the place of the list of tours until there is one."""

    def __init__(self) -> None:
        none_yet = Label("None yet. Each is saved as you fly it, and waits for you here.", "note", wrap=True)
        steps = (_step(*step) for step in _STEPS)
        super().__init__(
            column(none_yet, Rule(faint=True), Label("How it goes", "heading"), *steps, STRETCH, spacing=16)
        )


def _step(icon: str, title: str, detail: str) -> QLayout:
    words = column(Label(title, "value"), Label(detail, tone="muted", wrap=True), spacing=2)
    return row(Icon(icon, tone="heading", px=28), words, spacing=12)
