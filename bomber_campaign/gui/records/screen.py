"""The records of one tour: the window's whole content while the player reads."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from bomber_campaign.english import capital
from bomber_campaign.gui.charts.browser import ChartBrowser
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.action_bar import Action, ActionBar, Prompt
from bomber_campaign.gui.kit.surfaces import column
from bomber_campaign.gui.kit.top_bar import TopBar
from bomber_campaign.gui.records import records_bars
from bomber_campaign.gui.records.browser_pane import RecordsBrowser
from bomber_campaign.gui.records.edit_dialog import EditDialog
from bomber_campaign.gui.records.export_dialog import ExportDialog, stem_of
from bomber_campaign.gui.records.pages.replay import Replay
from bomber_campaign.gui.settings import Settings
from bomber_campaign.records.history.archive import read_replay
from bomber_campaign.records.history.book import Book, route_flown
from bomber_campaign.records.history.corrections import Edit, store_edit
from bomber_campaign.referee.log import Roll
from bomber_campaign.saves.saved_tour import SavedTour
from bomber_campaign.saves.savefile import BadSave, damage_reported


class RecordsScreen(QWidget):
    """It shows what has been saved: call `refresh` whenever it comes back into view."""

    mission_wanted = Signal()
    tours_wanted = Signal()
    saved = Signal()
    """After a record has been edited. Names may have changed, and the file may have `trouble`."""

    def __init__(
        self, tour: SavedTour, settings: Settings, parent: QWidget | None = None, debriefing: bool = False
    ) -> None:
        """From a `debriefing` it reads a copy of the tour, in which that mission is on record already."""
        super().__init__(parent)
        self._original, self._settings, self._debriefing = tour, settings, debriefing
        self._tour = tour = tour.debriefed_copy() if debriefing else tour
        self.top, self.bar = TopBar(), ActionBar()
        self.browser = RecordsBrowser(tour.file, tour.theatre, tour.is_squadron)
        self.replay: Replay | None = None
        self._body = QStackedWidget()
        self._body.addWidget(self.browser)
        self.top.tabs.add("mission", "Raid" if tour.is_squadron else capital(tour.info.mission_word), "M")
        self.top.tabs.add("records", "Records")
        self.top.tabs.set_current("records")
        self.top.tabs.chosen.connect(self._act)
        self.bar.chosen.connect(self._act)
        self.browser.turned.connect(self._show_prompt)
        self.browser.failed.connect(self._show_damage)
        self.browser.roll_chosen.connect(self._show_chart)
        self.setLayout(column(self.top, self._body, self.bar, spacing=0))
        self.refresh()

    def refresh(self) -> None:
        self._body.setCurrentWidget(self.browser)
        try:
            book = Book(self._tour.file.db, self._tour.file.path)
        except BadSave as bad:
            self.browser.setEnabled(False)
            self._show_damage(bad)
        else:
            self.top.show_masthead(records_bars.masthead(book))
            self.browser.setEnabled(True)
            self.browser.show_book(book, self._tour.watched)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.browser.setFocus()

    def _act(self, action: str) -> None:
        actions: dict[str, Callable[[], object]] = {
            "mission": self.mission_wanted.emit,
            "tours": self.tours_wanted.emit,
            "edit": self._edit,
            "export": self._export,
            "blank": self._switch_blank,
            "print": self._print,
            "replay": self._begin_replay,
            "another": self._replay_another,
            "close": self._close_replay,
            "records": self._close_replay,
        }
        if replay := self.replay:
            steps = {"next": 1, "previous": -1, "again": -replay.turn}
            actions |= {name: partial(replay.step, by) for name, by in steps.items()}
        try:
            with damage_reported(self._tour.file.path):
                actions[action]()
        except BadSave as bad:
            self._show_damage(bad)

    def _show_prompt(self) -> None:
        book, mission = self.browser.book, self.browser.mission
        ways = records_bars.ways_out(book, self._debriefing)
        if self.replay and mission and self._body.currentWidget() is self.replay:
            self.bar.show_prompt(
                records_bars.replay_prompt(book, mission, self.replay.turn, len(self.replay.turns))
            )
        elif self.browser.page == "sheet":
            self.bar.show_prompt(
                records_bars.sheet_prompt(book, self.browser.sheet_page.sheet, self.browser.blank_sheet, ways)
            )
        else:
            self.bar.show_prompt(
                records_bars.page_prompt(book, self.browser.page, bool(mission and mission.route), ways)
            )

    def _show_damage(self, bad: BadSave) -> None:
        ways = Action("mission", "Go back"), (Action("tours", "Other crews", "O"),)
        self.bar.show_prompt(Prompt("These records cannot be read.", f"The file: {bad.reason}.", *ways))

    def _show_chart(self, roll: Roll) -> None:
        charts = ChartBrowser.of(self._tour.theatre, self)
        charts.show_roll(roll)

    def _edit(self) -> None:
        who, tour = self.browser.who, self._original
        if who.id not in (tour.men if who.table == "airmen" else [each.id for each in tour.aircraft]):
            why = "A replacement is named at the debriefing, and the record can be edited after it."
            dialogs.tell(self, "Not on the strength yet", why)
            return
        dialog = EditDialog(self, *self.browser.record(), self._tour.gallery)
        dialog.accepted.connect(lambda: self._store(dialog.edit()))
        dialog.open()

    def _store(self, edit: Edit) -> None:
        for tour in (self._original, self._tour) if self._debriefing else (self._tour,):
            tour.file.write(lambda db: store_edit(db, edit))
            tour.refresh()
        self.refresh()
        self.saved.emit()

    def _export(self) -> None:
        mission = self.browser.mission if self.browser.page in ("logs", "sheet") else None
        who = self.browser.who if self.browser.page == "story" else None
        raid = self.browser.raid if self.browser.page == "squadron" else None
        ExportDialog(self._tour, mission.id if mission else None, self, who, raid.id if raid else None).open()

    def show_sheet(self) -> None:
        self._close_replay()
        if self.browser.isEnabled():
            self.browser.turn_to("sheet")

    def _switch_blank(self) -> None:
        self.browser.blank_sheet = not self.browser.blank_sheet
        self.show_sheet()

    def _print(self) -> None:
        from bomber_campaign.gui.sheet.print_dialog import SheetPrintDialog

        book, mission = self.browser.book, self.browser.mission
        if mission and (sheet := self.browser.sheet_page.sheet):
            stem = f"{stem_of(book, None)}-blank" if self.browser.blank_sheet else stem_of(book, mission)
            SheetPrintDialog(self, sheet, f"{stem}-sheet").open()

    def _replay_another(self) -> None:
        book, mission = self.browser.book, self.browser.mission
        if mission and self.replay:
            parts = [each for each in book.parts_of(book.raid_of(mission)) if each.route]
            self.browser.open_log(parts[(parts.index(mission) + 1) % len(parts)].id)
            self._begin_replay(self.replay.turn)

    def _begin_replay(self, turn: int = 0) -> None:
        book, mission, db = self.browser.book, self.browser.mission, self._tour.file.db
        if not (mission and (route := route_flown(mission))):
            return
        parts = book.parts_of(book.raid_of(mission))
        raid = {each.id: read_replay(db, each.id, book.log_of(db, each)) for each in parts}
        if not raid[mission.id]:
            raise BadSave(self._tour.file.path, "it is damaged (this mission has no snapshots)")
        if self.replay is None:
            self.replay = Replay()
            self.replay.stepped.connect(self._show_prompt)
            self.replay.log.roll_chosen.connect(self._show_chart)
            self._body.addWidget(self.replay)
        self.replay.map.animated = self._settings.motion
        self.replay.begin(book, mission, route, raid, self._tour.theatre, turn)
        self._body.setCurrentWidget(self.replay)
        self.replay.slider.setFocus()
        self._show_prompt()

    def _close_replay(self) -> None:
        if self._body.currentWidget() is self.replay:
            self._body.setCurrentWidget(self.browser)
            self.browser.setFocus()
            self._show_prompt()
