"""The archive: one mission's log, filtered or not, or what a search of them all has found."""

from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.english import capital, counted, listed
from bomber_campaign.gui.kit.fields import leaving_space_free
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import Rule, column, row
from bomber_campaign.gui.log.log_list import LogList
from bomber_campaign.gui.records.listings import Who
from bomber_campaign.narration.ground_lines import tone_of
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.narration.turns_of_phrase import below, target_of
from bomber_campaign.records.history.archive import (
    EVENTS,
    Filter,
    Found,
    Noted,
    filtered,
    search,
    search_records,
)
from bomber_campaign.records.history.between_raids import DiaryEntry
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.reports.provenance import asides
from bomber_campaign.records.reports.telling.digest import digest
from bomber_campaign.saves.savefile import BadSave, SaveFile, damage_reported

_TYPING_PAUSE_MS = 200
_MOST_FOUND = 500


class LogsPage(QWidget):
    mission_chosen = Signal(int)
    raid_chosen = Signal(int)
    record_chosen = Signal(object)
    roll_chosen = Signal(object)
    failed = Signal(object)

    def __init__(self, file: SaveFile) -> None:
        super().__init__()
        self._file = file
        self._shown: tuple[Book, MissionRow] | None = None
        self._log: list[LogLine] = []
        self._afterwards: list[DiaryEntry] = []
        self._found: list[Found | Noted] = []
        self.title, self.summary = Label(style="title"), Label(wrap=True)
        self.words, self.dice = QLineEdit(), leaving_space_free(QCheckBox("Dice"))
        self.man, self.zone, self.kind = (self._combo(name) for name in ("Man", "Zone", "Kind of event"))
        self.list = LogList(follows=False)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        _fill(self.kind, "All events", ((name, name) for name in EVENTS))
        self._wire()
        self._filters = row(self.words, self.man, self.zone, self.kind, self.dice)
        self._filters.setStretchFactor(self.words, 1)
        layout = column(4, self.title, self.summary, 2, self._filters, Rule(), self.list, spacing=6)
        layout.setStretchFactor(self.list, 1)
        self.setLayout(layout)

    def show_mission(self, book: Book, mission: MissionRow | None) -> None:
        """It ends a search. The filters stay as they are, if they apply to this mission too."""
        self._shown = (book, mission) if mission else None
        self._log = book.log_of(self._file.db, mission) if mission else []
        self._afterwards = book.ground_after(mission) if mission else []
        men = book.posted_on(mission).values() if mission else []
        self.list.show_faces(book.faces_on(mission) if mission else {})
        _fill(self.man, "All the crew", ((f"{each.name}, {each.job.lower()}", each.id) for each in men))
        zones = sorted({line.zone for line in self._log})
        _fill(
            self.zone,
            "All zones",
            ((f"Zone {zone}, {below(mission, zone)}", zone) for zone in zones if mission),
        )
        for control in (self.words, self.man, self.zone, self.kind, self.dice):
            control.setEnabled(mission is not None)
        self.words.clear()
        self._list_lines()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause.stop()

    def _combo(self, name: str) -> QComboBox:
        combo = QComboBox()
        combo.setAccessibleName(name)
        combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        combo.setMinimumContentsLength(14 if name == "Man" else 8)
        combo.setMaxVisibleItems(16)
        combo.activated.connect(self._list_lines)
        return combo

    def _wire(self) -> None:
        self.words.setPlaceholderText("Search logs, medals and notes")
        self.words.setAccessibleName("Search logs, medals and notes")
        self.words.textEdited.connect(lambda: self._pause.start())
        self.words.returnPressed.connect(self._list_lines)
        self._pause.timeout.connect(self._list_lines)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.words.setFocus)
        QShortcut(QKeySequence("Esc"), self).activated.connect(self._end_search)
        self.dice.setChecked(True)
        self.dice.toggled.connect(self._list_lines)
        self.list.row_opened.connect(self._open)

    def _list_lines(self) -> None:
        self._pause.stop()
        self._found = []
        wanted = Filter(self.man.currentData(), self.zone.currentData(), self.kind.currentData() or "")
        if self._shown is None:
            self._show("No logs yet", "Each mission’s log is kept here from its briefing on.", [])
        elif self.words.text().strip():
            self._search(self._shown[0], wanted)
        else:
            book, mission = self._shown
            lines = filtered(self._log, wanted) + self._ground_lines(wanted)
            told = " ".join([digest(book, mission), *asides(book, mission)])
            summary = told if lines or not self._log else "Nothing in this log fits the filters."
            self._show(_heading(book, mission), summary, lines)

    def _ground_lines(self, wanted: Filter) -> list[LogLine]:
        """They belong to no zone and no kind of event."""
        lines = [
            _line(each.text, tone_of(each.kind))
            for each in self._afterwards
            if wanted == Filter(wanted.airman_id) and wanted.airman_id in (None, *each.men)
        ]
        return [_line("At the airfield", "heading"), *lines] if lines else []

    def _search(self, book: Book, wanted: Filter) -> None:
        try:
            with damage_reported(self._file.path):
                words = self.words.text()
                self._show_found(
                    book, search(self._file.db, book, words, wanted), search_records(book, words, wanted)
                )
        except BadSave as bad:
            self.failed.emit(bad)

    def _end_search(self) -> None:
        self.words.clear()
        self.list.setFocus()
        self._list_lines()

    def _show_found(self, book: Book, found: list[Found], noted: list[Noted]) -> None:
        missions, lines = {mission.id: mission for mission in book.missions}, []
        if noted:
            lines = [
                _line(_kept_apart(book), "heading"),
                *(_line(each.text, "great" if each.is_medal else "plain") for each in noted),
            ]
            self._found = [noted[0], *noted]
        for mission_id, run in groupby(found[:_MOST_FOUND], lambda each: each.mission_id):
            group = list(run)
            heading = _heading(book, missions[mission_id])
            lines += [
                replace(group[0].line, tone="heading", text=heading, roll=None),
                *(each.line for each in group),
            ]
            self._found += [group[0], *group]
        among = counted(len({each.mission_id for each in found}), book.word)
        cut = f" The first {_MOST_FOUND} are shown." if len(found) > _MOST_FOUND else ""
        counts = [f"{len(noted)} among the {_kept_apart(book).lower()}"] * bool(noted)
        counts += [f"{counted(len(found), 'line')} in {among}"] * bool(found)
        summary = f"{listed(counts)}.{cut} Click one to read it in its place."
        self._show(
            f"Search: {self.words.text().strip()}", summary if lines else "No line has those words.", lines
        )

    def _show(self, title: str, summary: str, lines: list[LogLine]) -> None:
        self.title.setText(title)
        self.summary.setText(summary)
        self.list.show_lines(lines if self.dice.isChecked() else [replace(line, roll=None) for line in lines])
        self.list.setCurrentRow(-1)
        self.list.scrollToTop()

    def _open(self, index: int) -> None:
        if not self._found:
            if roll := self.list.lines[index].roll:
                self.roll_chosen.emit(roll)
            return
        found = self._found[index]
        if isinstance(found, Noted):
            if found.table == "raids":
                self.raid_chosen.emit(found.id)
            else:
                self.record_chosen.emit(Who(found.table, found.id))
            return
        for combo in (self.man, self.zone, self.kind):
            combo.setCurrentIndex(0)
        self.mission_chosen.emit(found.mission_id)
        self.list.setCurrentRow(self._log.index(found.line))
        self.list.scrollToItem(self.list.currentItem(), LogList.ScrollHint.PositionAtCenter)


def _line(text: str, tone: str) -> LogLine:
    return LogLine(0, 0, 0, "", "", "crew", tone, text, None, {}, None)


def _kept_apart(book: Book) -> str:
    return "Medals, notes and days on the ground" if book.ground.happenings else "Medals and notes"


def _heading(book: Book, mission: MissionRow) -> str:
    whose = book.names_of([mission]) if book.is_squadron else []
    return " · ".join([f"{capital(book.raid_word)} {mission.number}", target_of(mission), *whose])


def _fill(combo: QComboBox, anything: str, choices: Iterable[tuple[str, object]]) -> None:
    chosen = combo.currentData()
    combo.clear()
    for words, value in ((anything, None), *choices):
        combo.addItem(words, value)
    combo.setCurrentIndex(max(0, combo.findData(chosen)))
    combo.view().setMinimumWidth(combo.view().sizeHintForColumn(0) + 24)
