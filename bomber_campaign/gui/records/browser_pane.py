"""The list on the left and the page beside it. A page is made, and filled, only when it is turned to."""

from functools import cached_property

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from bomber_campaign.campaign.raid import MissionRow, RaidRow
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.gui.kit.look.metrics import Metrics, MetricsWatch
from bomber_campaign.gui.kit.surfaces import Panel, Paper, column, row
from bomber_campaign.gui.kit.top_bar import Tabs
from bomber_campaign.gui.records.listings import Who, mission_rows, raid_rows, roll_of_honour, roster_rows
from bomber_campaign.gui.records.pages.glance import GlancePage
from bomber_campaign.gui.records.pages.logs import LogsPage
from bomber_campaign.gui.records.pages.record_pages import RecordPage, StoryPage
from bomber_campaign.gui.records.pages.squadron_page import SquadronPage
from bomber_campaign.gui.records.pages.subject import Subject, subject_of
from bomber_campaign.gui.records.row_list import ListRow, RowList
from bomber_campaign.gui.sheet.entries import blank, read_sheet
from bomber_campaign.gui.sheet.sheet_page import SheetPage
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.history.corrections import read_picture
from bomber_campaign.records.history.dice_luck import read_luck
from bomber_campaign.saves.savefile import BadSave, SaveFile, damage_reported

_PAGES = {
    "record": "Service record",
    "story": "His story",
    "glance": "The tour",
    "logs": "Mission logs",
    "honour": "Roll of honour",
    "sheet": "Sheet",
}
_SQUADRON_PAGES = {"squadron": "Squadron"} | _PAGES | {"logs": "Logs"}


class RecordsBrowser(QWidget):
    turned = Signal()
    failed = Signal(object)
    """With the BadSave that says why a page cannot be read."""
    roll_chosen = Signal(object)

    book: Book
    who: Who

    def __init__(self, file: SaveFile, theatre: Theatre, squadron: bool = False) -> None:
        super().__init__()
        self._file, self._theatre = file, theatre
        self.blank_sheet = False
        self.page = "squadron" if squadron else "record"
        self.mission: MissionRow | None = None
        self.roster, self.missions, self.tabs = RowList("Roster"), RowList("Missions"), Tabs("Pages")
        self.raids = RowList("Raids")
        for key, (page, label) in enumerate(
            (_SQUADRON_PAGES if squadron else _PAGES).items(), 0 if squadron else 1
        ):
            self.tabs.add(page, label, str(key))
        self._lists, self._pages = QStackedWidget(), QStackedWidget()
        lists = self.roster, self.missions, self.raids
        for listed, choose in zip(
            lists, (self._choose_record, self._choose_mission, self.open_raid), strict=True
        ):
            self._lists.addWidget(listed)
            listed.chosen.connect(choose)
            listed.opened.connect(choose)
        self._stale: set[RowList] = set()
        self.tabs.chosen.connect(self.turn_to)
        self._sheet = column(self.tabs, self._pages, spacing=0)
        self.setLayout(row(Panel(column(self._lists), side="ship"), Paper(self._sheet), spacing=0))
        MetricsWatch(self).changed.connect(self._fit)

    def show_book(self, book: Book, crew: int = 1) -> None:
        """The same record and the same log stay open, unless there is a newer mission: then that crew's."""
        first = not hasattr(self, "book")
        known = not first and len(book.missions) == len(self.book.missions) and self.mission
        self.book = book
        if first:
            # A replacement who has yet to fly has an empty page.
            men = [*book.crew_of(crew), *reversed(book.absent), *book.men]
            self.who = Who("airmen", next((each for each in men if each.service), men[0]).id)
        latest = self._part_in(book.raids[-1], crew) if book.raids else None
        self.mission = self._mission(known.id) if known else latest
        self._stale = {self.roster, self.missions, self.raids}
        self.turn_to(self.page)

    @property
    def raid(self) -> RaidRow | None:
        return self.book.raid_of(self.mission) if self.mission else None

    def open_raid(self, raid_id: int) -> None:
        """A squadron's on its own page, and a lone bomber's in her log."""
        raid = next(each for each in self.book.raids if each.id == raid_id)
        self.mission = self._part_in(raid, self.mission.crew_id if self.mission else 1)
        self.turn_to("squadron" if self.book.is_squadron else "logs")

    def record(self) -> tuple[Subject, bytes | None]:
        return subject_of(self.book, self.who), read_picture(self._file.db, self.who.table, self.who.id)

    def open_log(self, mission_id: int, airman_id: int | None = None) -> None:
        self.mission = self._mission(mission_id)
        self.who = Who("airmen", airman_id) if airman_id else self.who
        self.turn_to("logs")

    def turn_to(self, page: str) -> None:
        turned, self.page = page != self.page, page
        self.tabs.set_current(page)
        self.tabs.setTabText(
            self.tabs.ids.index("story"), "His story" if self.who.table == "airmen" else "Her story"
        )
        listed = self._list_beside(page)
        self._lists.setCurrentWidget(listed)
        self.setFocusProxy(listed)
        if turned and not self.tabs.hasFocus():
            listed.setFocus()  # Left to Qt it would fall to the search box, which would swallow the keys.
        self.roster.select(self.who if page != "honour" else None)
        self.missions.select(self.mission.id if self.mission and page in ("logs", "sheet") else None)
        self.raids.select(self.mission.raid_id if self.mission and page == "squadron" else None)
        try:
            with damage_reported(self._file.path):
                shown = self._filled(page)
        except BadSave as bad:
            self.failed.emit(bad)
        else:
            if self._pages.indexOf(shown) < 0:
                self._pages.addWidget(shown)
            self._pages.setCurrentWidget(shown)
            self.turned.emit()

    @cached_property
    def squadron_page(self) -> SquadronPage:
        page = SquadronPage()
        page.grid.chosen.connect(self.open_log)
        page.grid.raid_chosen.connect(self.open_raid)
        return page

    @cached_property
    def record_page(self) -> RecordPage:
        page = RecordPage()
        page.grid.chosen.connect(self.open_log)
        page.timeline.mission_chosen.connect(self.open_log)
        return page

    @cached_property
    def story_page(self) -> StoryPage:
        return StoryPage()

    @cached_property
    def glance_page(self) -> GlancePage:
        page = GlancePage()
        page.charts.raid_chosen.connect(self.open_raid)
        return page

    @cached_property
    def logs_page(self) -> LogsPage:
        page = LogsPage(self._file)
        page.mission_chosen.connect(self.open_log)
        page.raid_chosen.connect(self.open_raid)
        page.record_chosen.connect(self._open_story)
        page.roll_chosen.connect(self.roll_chosen)
        page.failed.connect(self.failed)
        return page

    @cached_property
    def honour_page(self) -> RowList:
        page = RowList("Roll of honour", inset=8, tall=72)
        page.opened.connect(self._choose_record)
        return page

    @cached_property
    def sheet_page(self) -> SheetPage:
        return SheetPage()

    def _list_beside(self, page: str) -> RowList:
        """It is filled only now, since a squadron's roster runs to hundreds of men."""
        if page == "squadron" or (page == "glance" and self.book.is_squadron):
            listed, rows = self.raids, raid_rows
        elif page in ("logs", "glance", "sheet"):
            listed, rows = self.missions, mission_rows
        else:
            listed, rows = self.roster, roster_rows
        if listed in self._stale:
            self._stale.remove(listed)
            listed.show_rows(rows(self.book))
        return listed

    def _filled(self, page: str) -> QWidget:
        if page == "squadron":
            self.squadron_page.show_raid(self.book, self.raid)
            return self.squadron_page
        if page == "sheet":
            sheet = (
                read_sheet(self._file.db, self.book, self.mission, self._theatre) if self.mission else None
            )
            self.sheet_page.show_sheet(blank(sheet, self._theatre) if sheet and self.blank_sheet else sheet)
            return self.sheet_page
        if page == "logs":
            self.logs_page.show_mission(self.book, self.mission)
            return self.logs_page
        if page == "glance":
            self.glance_page.show_tour(self.book, *read_luck(self._file.db))
            return self.glance_page
        if page == "honour":
            self.honour_page.show_rows(roll_of_honour(self.book) or [ListRow("Nobody has been lost")])
            return self.honour_page
        shown = self.story_page if page == "story" else self.record_page
        shown.show_record(self.book, *self.record())
        return shown

    def _choose_mission(self, mission_id: int) -> None:
        self.mission, self.blank_sheet = self._mission(mission_id), False
        self.turn_to("sheet" if self.page == "sheet" else "logs")

    def _choose_record(self, who: Who) -> None:
        if who != self.who or self.page == "honour":
            self.who = who
            self.turn_to("story" if self.page == "honour" else self.page)

    def _open_story(self, who: Who) -> None:
        self.who = who
        self.turn_to("story")

    def _mission(self, mission_id: int) -> MissionRow:
        return next(mission for mission in self.book.missions if mission.id == mission_id)

    def _part_in(self, raid: RaidRow, crew: int) -> MissionRow:
        return max(self.book.parts_of(raid), key=lambda mission: mission.crew_id == crew)

    def _fit(self, sizes: Metrics) -> None:
        self._sheet.setContentsMargins(*((24, 8, 24, 8) if sizes.compact else (32, 16, 32, 16)))
