"""The workshop, as one full-window widget."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from bomber_campaign.charts.problems import Problem
from bomber_campaign.gui.kit.action_bar import ActionBar
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import Paper, Scroll, column, row
from bomber_campaign.gui.kit.top_bar import TopBar
from bomber_campaign.gui.odds.comparison import ComparisonView
from bomber_campaign.gui.workshop import titles, workshop_bars
from bomber_campaign.gui.workshop.file_actions import Commands
from bomber_campaign.gui.workshop.file_page import Sheet
from bomber_campaign.gui.workshop.mod_panel import Shelf
from bomber_campaign.gui.workshop.practice_page import PracticePage
from bomber_campaign.modding.workspace import Bench

# Qt's file watcher loses a file that is saved by rename, as spreadsheets save; looking again does not.
_LOOK_EVERY_MS = 500


class WorkshopScreen(QWidget):
    left = Signal()
    practice_wanted = Signal(object)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.bench = Bench()
        self._commands = Commands(self, self.bench, self._refresh)
        self.top, self.bar, self.shelf = TopBar(), ActionBar(), Shelf(self.bench)
        self.sheet, self.practice, self.comparison = Sheet(self.bench), PracticePage(), ComparisonView()
        self._compared, self._stack = Label("", "heading"), QStackedWidget()
        self._pages: dict[str, QWidget] = {}
        self._watch = QTimer(self, interval=_LOOK_EVERY_MS)
        self._lay_out()
        self._connect_shelf()
        self._connect_sheet()
        self.top.tabs.chosen.connect(self._turn_to)
        self.bar.chosen.connect(self._act)
        self.practice.changed.connect(self._prompt)
        self._watch.timeout.connect(self._look_for_saves)

    def showEvent(self, event: QShowEvent) -> None:
        self.bench.reload()
        self._refresh()
        self._watch.start()
        self.shelf.files.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self._watch.stop()

    def _lay_out(self) -> None:
        heading = column(self._compared, Label("Against the printed game", "display"), spacing=0)
        layout = column(heading, self.comparison, spacing=12)
        layout.setStretchFactor(self.comparison, 1)
        compare = Scroll(layout).pass_focus_on()
        self._pages = {"tables": self.sheet, "practice": self.practice, "compare": compare}
        for number, (name, page) in enumerate(self._pages.items(), 1):
            self.top.tabs.add(name, name.capitalize(), f"Ctrl+{number}")
            self._stack.addWidget(page)
        paper = column(self._stack)
        paper.setContentsMargins(28, 16, 28, 14)
        self.setLayout(column(self.top, row(self.shelf, Paper(paper), spacing=0), self.bar, spacing=0))

    def _connect_shelf(self) -> None:
        self.shelf.mods.chosen.connect(self._open_mod)
        self.shelf.files.chosen.connect(self._open_file)
        self.shelf.campaign.activated.connect(self._open_campaign)
        self.shelf.earlier.clicked.connect(partial(self._move, -1))
        self.shelf.later.clicked.connect(partial(self._move, 1))

    def _connect_sheet(self) -> None:
        sheet = self.sheet
        sheet.grid.rows.edited.connect(self._commands.set_cell)
        sheet.problem_chosen.connect(self._go_to)
        sheet.force.clicked.connect(self._force_row)
        sheet.repeat.clicked.connect(self._repeat_row)
        sheet.delete.clicked.connect(self._delete_row)
        sheet.undo.clicked.connect(self._undo)
        sheet.remove.clicked.connect(self._commands.remove_file)

    def _refresh(self, news: str = "") -> None:
        bench, page = self.bench, self._stack.currentWidget()
        title = bench.mod.title if bench.mod else titles.PRINTED
        self.top.show_masthead(workshop_bars.masthead(bench))
        self.shelf.refresh()
        if page is self.sheet:
            self.sheet.refresh()
            self.sheet.undo.setEnabled(self._commands.can_undo)
        elif page is self.practice:
            self.practice.show_theatre(bench.theatre(), f"{title} · {bench.campaign_name(bench.theatre_id)}")
        else:
            self._compared.setText(title)
            self.comparison.set_mods(bench.sound_mods)
        self._prompt(news)

    def _prompt(self, news: str = "") -> None:
        page = self._stack.currentWidget()
        if page is self.sheet:
            self.bar.show_prompt(workshop_bars.tables_prompt(self.bench, news))
        elif page is self.practice:
            self.bar.show_prompt(workshop_bars.practice_prompt(self.bench, news, self.practice.fault()))
        else:
            self.bar.show_prompt(workshop_bars.compare_prompt(self.bench, news))

    def _look_for_saves(self) -> None:
        if self.bench.is_stale() and self.bench.reload():
            self._refresh("A saved change has been read.")

    def _turn_to(self, name: str) -> None:
        self.sheet.grid.finish_typing()
        self.top.tabs.set_current(name)
        self._stack.setCurrentWidget(self._pages[name])
        self._refresh()

    def _act(self, action: str) -> None:
        self.sheet.grid.finish_typing()
        if action == "leave":
            self.left.emit()
        elif action == "fly":
            self.practice_wanted.emit(self.practice.practice(self.bench.theatre_id, self.bench.sound_mods))
        else:
            getattr(self._commands, action)()

    def _open_mod(self, name: str) -> None:
        self.bench.open_mod(name)
        self._refresh()

    def _open_campaign(self) -> None:
        self.bench.open_campaign(self.shelf.campaign.currentData())
        self._refresh()

    def _open_file(self, path: str) -> None:
        self.bench.open_file(path)
        self._turn_to("tables")

    def _move(self, places: int, _checked: bool = False) -> None:
        self._commands.move_mod(places)

    def _go_to(self, problem: Problem) -> None:
        if path := self.bench.path_of(problem):
            self._open_file(path)
            self.sheet.go_to(problem.place.row, self.sheet.grid.rows.column_of(problem))

    def _force_row(self) -> None:
        self.sheet.grid.finish_typing()
        if (
            (current := self.sheet.current_row)
            and current.odds
            and (chart := self.bench.forcible(current.odds))
        ):
            self._turn_to("practice")
            self.practice.force(chart, current.odds.naturals[0])

    def _undo(self) -> None:
        self.sheet.grid.finish_typing()
        self._commands.undo()

    def _repeat_row(self) -> None:
        self.sheet.grid.finish_typing()
        if (current := self.sheet.current_row) and current.number:
            self._commands.repeat_row(current.number)
            self.sheet.go_to(current.number + 1, self.sheet.grid.currentIndex().column())

    def _delete_row(self) -> None:
        self.sheet.grid.finish_typing()
        if (current := self.sheet.current_row) and current.number:
            self._commands.delete_row(current.number)
