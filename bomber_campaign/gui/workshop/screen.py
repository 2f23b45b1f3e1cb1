"""The workshop, as one full-window widget."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from bomber_campaign.charts.problems import Problem
from bomber_campaign.gui.kit.action_bar import ActionBar
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import Paper, Scroll, column, row
from bomber_campaign.gui.kit.top_bar import TopBar
from bomber_campaign.gui.odds.comparison import ComparisonView
from bomber_campaign.gui.workshop import workshop_wording as wording
from bomber_campaign.gui.workshop.file_actions import FileActions
from bomber_campaign.gui.workshop.file_page import FilePage
from bomber_campaign.gui.workshop.mod_panel import ModPanel
from bomber_campaign.gui.workshop.practice_page import PracticePage
from bomber_campaign.modding.editor import ModEditor
from bomber_campaign.modding.workspace import Workspace

# Qt's file watcher loses a file that is saved by rename, as spreadsheets save; looking again does not.
_LOOK_EVERY_MS = 500


class WorkshopScreen(QWidget):
    left = Signal()
    practice_wanted = Signal(object)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.workspace = Workspace()
        self._actions = FileActions(self, self.workspace, self._refresh)
        self.top, self.bar, self.mod_panel = TopBar(), ActionBar(), ModPanel(self.workspace)
        self.file_page, self.practice, self.comparison = (
            FilePage(self.workspace),
            PracticePage(),
            ComparisonView(),
        )
        self._compared, self._stack = Label("", "heading"), QStackedWidget()
        self._watch = QTimer(self, interval=_LOOK_EVERY_MS)
        self._lay_out()
        self._connect_mod_panel()
        self._connect_file_page()
        self.top.tabs.chosen.connect(self._turn_to)
        self.bar.chosen.connect(self._act)
        self.practice.changed.connect(self._prompt)
        self._watch.timeout.connect(self._look_for_saves)

    def showEvent(self, event: QShowEvent) -> None:
        self.workspace.reload()
        self._refresh()
        self._watch.start()
        self.mod_panel.files.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self._watch.stop()

    def _lay_out(self) -> None:
        heading = column(self._compared, Label("Against the printed game", "display"), spacing=0)
        layout = column(heading, self.comparison, spacing=12)
        layout.setStretchFactor(self.comparison, 1)
        compare = Scroll(layout).pass_focus_on()
        self._pages: dict[str, QWidget] = {
            "tables": self.file_page,
            "practice": self.practice,
            "compare": compare,
        }
        for number, (name, page) in enumerate(self._pages.items(), 1):
            self.top.tabs.add(name, name.capitalize(), f"Ctrl+{number}")
            self._stack.addWidget(page)
        paper = column(self._stack)
        paper.setContentsMargins(28, 16, 28, 14)
        self.setLayout(column(self.top, row(self.mod_panel, Paper(paper), spacing=0), self.bar, spacing=0))

    def _connect_mod_panel(self) -> None:
        self.mod_panel.mods.chosen.connect(self._open_mod)
        self.mod_panel.files.chosen.connect(self._open_file)
        self.mod_panel.campaign.activated.connect(self._open_campaign)
        self.mod_panel.earlier.clicked.connect(lambda: self._actions.move_mod(-1))
        self.mod_panel.later.clicked.connect(lambda: self._actions.move_mod(1))

    def _connect_file_page(self) -> None:
        file_page = self.file_page
        file_page.grid.rows.edited.connect(lambda *cell: self._actions.edit(ModEditor.set_cell, *cell))
        file_page.problem_chosen.connect(self._go_to)
        for button in (file_page.force, file_page.repeat, file_page.delete, file_page.undo):
            button.clicked.connect(file_page.grid.finish_typing)
        file_page.force.clicked.connect(self._force_row)
        file_page.repeat.clicked.connect(self._repeat_row)
        file_page.delete.clicked.connect(self._delete_row)
        file_page.undo.clicked.connect(self._actions.undo)
        file_page.remove.clicked.connect(self._actions.remove_file)

    def _refresh(self, news: str = "") -> None:
        workspace, page = self.workspace, self._stack.currentWidget()
        title = workspace.mod.title if workspace.mod else wording.PRINTED
        self.top.show_masthead(wording.masthead(workspace))
        self.mod_panel.refresh()
        if page is self.file_page:
            self.file_page.refresh()
            self.file_page.undo.setEnabled(self._actions.can_undo)
        elif page is self.practice:
            self.practice.show_theatre(
                workspace.theatre(), f"{title} · {workspace.campaign_name(workspace.theatre_id)}"
            )
        else:
            self._compared.setText(title)
            self.comparison.set_mods(workspace.sound_mods)
        self._prompt(news)

    def _prompt(self, news: str = "") -> None:
        page = self._stack.currentWidget()
        if page is self.file_page:
            self.bar.show_prompt(wording.tables_prompt(self.workspace, news))
        elif page is self.practice:
            self.bar.show_prompt(wording.practice_prompt(self.workspace, news, self.practice.fault()))
        else:
            self.bar.show_prompt(wording.compare_prompt(self.workspace, news))

    def _look_for_saves(self) -> None:
        if self.workspace.is_stale() and self.workspace.reload():
            self._refresh("A saved change has been read.")

    def _turn_to(self, name: str) -> None:
        self.file_page.grid.finish_typing()
        self.top.tabs.set_current(name)
        self._stack.setCurrentWidget(self._pages[name])
        self._refresh()

    def _act(self, action: str) -> None:
        self.file_page.grid.finish_typing()
        if action == "leave":
            self.left.emit()
        elif action == "fly":
            self.practice_wanted.emit(
                self.practice.practice(self.workspace.theatre_id, self.workspace.sound_mods)
            )
        else:
            getattr(self._actions, action)()

    def _open_mod(self, name: str) -> None:
        self.workspace.open_mod(name)
        self._refresh()

    def _open_campaign(self) -> None:
        self.workspace.open_campaign(self.mod_panel.campaign.currentData())
        self._refresh()

    def _open_file(self, path: str) -> None:
        self.workspace.open_file(path)
        self._turn_to("tables")

    def _go_to(self, problem: Problem) -> None:
        if path := self.workspace.path_of(problem):
            self._open_file(path)
            self.file_page.go_to(problem.place.row, self.file_page.grid.rows.column_of(problem))

    def _force_row(self) -> None:
        current = self.file_page.current_row
        if current and current.odds and (chart := self.workspace.forcible(current.odds)):
            self._turn_to("practice")
            self.practice.force(chart, current.odds.naturals[0])

    def _repeat_row(self) -> None:
        if (current := self.file_page.current_row) and current.number:
            self._actions.edit(ModEditor.repeat_row, current.number)
            self.file_page.go_to(current.number + 1, self.file_page.grid.currentIndex().column())

    def _delete_row(self) -> None:
        if (current := self.file_page.current_row) and current.number:
            self._actions.edit(ModEditor.delete_row, current.number)
