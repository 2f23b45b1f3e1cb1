"""A squadron's debriefing: the raid as a whole, with each bomber's own a click away."""

from functools import partial

from PySide6.QtCore import QDeadlineTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from bomber_campaign.english import counted
from bomber_campaign.gui.charts.browser import ChartBrowser
from bomber_campaign.gui.debriefing.by_post import return_actions, show_return
from bomber_campaign.gui.debriefing.panels import honour_line, tour_bar
from bomber_campaign.gui.debriefing.raid_sheet import RaidSheet
from bomber_campaign.gui.debriefing.screen import DebriefingScreen, next_step
from bomber_campaign.gui.kit.action_bar import Action, ActionBar, Prompt
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look.metrics import PADDING
from bomber_campaign.gui.kit.surfaces import STRETCH, Item, Panel, Room, Scroll, column, row
from bomber_campaign.gui.squadron.formation.sky_view import KEYS
from bomber_campaign.gui.squadron.news_list import NewsList
from bomber_campaign.gui.squadron.squadron_log import Newsdesk
from bomber_campaign.records.history.service import read_honours
from bomber_campaign.referee.log import Roll
from bomber_campaign.saves.saved_tour import SavedTour

_MOST_NAMED = 3


class RaidDebriefing(Room):
    """It has the signals of a `DebriefingScreen`. While a bomber's own is open, she is the one watched."""

    dismissed = Signal(object)
    rewind_wanted = Signal(int)
    again_wanted = Signal()
    records_wanted = Signal()
    saved = Signal()

    def __init__(self, tour: SavedTour, settling_ms: int = 0) -> None:
        super().__init__()
        self._settling_ms, self._settled = settling_ms, QDeadlineTimer()
        self._tour, self._raid, self._after = tour, tour.brief_raid(), tour.debriefed_copy()
        self.hers: DebriefingScreen | None = None
        self.report = RaidSheet(tour, self._after.raids[-1], self._raid.raid.flights)
        self.top, self.bar = tour_bar(self._after, tour.bomber, "Debriefing"), ActionBar()
        self.log, self._coming = NewsList(follows=False), Panel(column(), side="ship")
        log = Panel(
            column(12, row(PADDING, Label("Squadron log", "heading"), spacing=0), self.log, spacing=0), "log"
        )
        middle = row(self._coming, self.report, log, spacing=0)
        self._whole, self._pages = Room(column(self.top, middle, self.bar, spacing=0)), QStackedLayout(self)
        self._pages.addWidget(self._whole)
        self._list_newcomers()
        self.destroyed.connect(self._after.close)
        self.top.tabs.chosen.connect(self._act)
        self.bar.chosen.connect(self._act)
        self.log.roll_chosen.connect(self._explain)
        self.report.opened.connect(self._open)
        for place, key in enumerate(KEYS[: len(tour.crews)]):
            QShortcut(QKeySequence(key), self, partial(self._open, place), autoRepeat=False)
        headline = (
            f"The raid is a {self.report.stamp.words}."
            if self._after.raids[-1].counts
            else "It does not count."
        )
        detail = "Choose a bomber for her own debriefing, and to name her new men."
        dismiss = Action("dismiss", next_step(tour, self._after))
        others = *return_actions(tour), Action("export", "Export the report", "E")
        self.bar.show_prompt(Prompt(headline, detail, dismiss, others))

    def showEvent(self, event: QShowEvent) -> None:
        self._settled.setRemainingTime(self._settling_ms)
        if not self.log.rows:
            self.log.show_news(Newsdesk(self._tour, self._raid).news(serious_only=True))

    def first_focus(self) -> QWidget:
        return self.hers.first_focus() if self.hers else self.bar.primary

    def _list_newcomers(self) -> None:
        """With the honours, crew by crew."""
        tour, lines, joining = self._tour, list[Item](), self._tour.all_replacements()
        for crew, mission in self._raid.missions.items():
            new, honours = joining[crew], read_honours(self._after.file.db, mission.mission.id)
            stayed = {man.id for man in tour.crew_of(crew).values()}
            spares = [man for man in self._after.crew_of(crew).values() if man.id in tour.men.keys() - stayed]
            notes = [f"A new {new.bomber.type}: {new.bomber.name}"] if new.bomber else []
            if len(new.men) > _MOST_NAMED:
                notes.append(counted(len(new.men), "new man", "new men"))
            else:
                notes += [f"New {man.job.lower()}: {man.name}" for man in new.men]
            notes += [f"{man.name} is posted in as {man.job.lower()}" for man in spares]
            if notes or honours:
                lines += [8, Label(tour.bomber_of(crew).name, "caption")]
                lines += [Label(note, wrap=True) for note in notes]
                lines += [honour_line(tour, each) for each in honours]
        nothing = [] if lines else [Label("Every crew flies again as it is.", "note", wrap=True)]
        listing = column(Label("Replacements and honours", "heading"), *lines, *nothing, STRETCH, spacing=4)
        listing.setContentsMargins(PADDING, 12, PADDING - 4, 12)
        for stale in self._coming.findChildren(Scroll):
            stale.hide()
            stale.deleteLater()
        if layout := self._coming.layout():
            layout.addWidget(Scroll(listing))

    def _open(self, place: int) -> None:
        self._close_hers()
        self._tour.watched = list(self._raid.missions)[place]
        self.hers = hers = DebriefingScreen(self._tour, after=self._after)
        hers.dismissed.connect(self._come_back)
        hers.rewind_wanted.connect(self._rewind)
        hers.records_wanted.connect(self.records_wanted)
        hers.saved.connect(self.saved)
        self._pages.setCurrentIndex(self._pages.addWidget(hers))
        hers.first_focus().setFocus()

    def _close_hers(self) -> None:
        if self.hers:
            self._pages.removeWidget(self.hers)
            self.hers.hide()
            self.hers.deleteLater()
        self.hers = None

    def _come_back(self) -> None:
        self._close_hers()
        self._list_newcomers()
        self._settled.setRemainingTime(self._settling_ms)
        self.bar.primary.setFocus()

    def _rewind(self, line: int) -> None:
        """The autopilot would only fly her the same way again."""
        self._raid.hand_over(self._tour.watched, by_hand=True)
        self.rewind_wanted.emit(line)

    def _act(self, action: str) -> None:
        if action == "dismiss" and self._settled.hasExpired():
            self.dismissed.emit(self._tour.replacements())
        elif action == "records":
            self.records_wanted.emit()
        elif action == "return":
            show_return(self._tour, self)
        elif action == "export":
            from bomber_campaign.gui.records.export_dialog import ExportDialog

            ExportDialog(self._after, None, self, raid_id=self._after.raids[-1].id).open()

    def _explain(self, roll: Roll) -> None:
        ChartBrowser.of(self._tour.theatre, self).show_roll(roll)
