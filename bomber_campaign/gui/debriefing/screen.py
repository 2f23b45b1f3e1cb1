"""The debriefing. It stays until the player dismisses it, since only that closes the mission's record."""

from msgspec.structs import replace
from PySide6.QtCore import QDeadlineTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from bomber_campaign.campaign.recruits import Replacements
from bomber_campaign.gui.charts.browser import ChartBrowser
from bomber_campaign.gui.debriefing.by_post import return_actions, show_return
from bomber_campaign.gui.debriefing.panels import AircraftPanel, LogPanel, tour_bar
from bomber_campaign.gui.debriefing.result_sheet import ResultSheet
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.action_bar import Action, ActionBar, Prompt
from bomber_campaign.gui.kit.photo_print import show_photograph
from bomber_campaign.gui.kit.surfaces import Room, column, row
from bomber_campaign.gui.mission.rewind import confirm_rewind
from bomber_campaign.records.history.service import read_honours
from bomber_campaign.records.strike.photograph import strike_photograph
from bomber_campaign.referee.log import Roll
from bomber_campaign.saves.saved_tour import SavedTour


def next_step(tour: SavedTour, after: SavedTour) -> str:
    if tour.practice:
        return "End the practice"
    if after.standing.verdict and not tour.standing.verdict:
        return "End of the tour"
    return "To the airfield" if tour.has_airfield else f"Brief {tour.word} {after.next_number}"


class DebriefingScreen(Room):
    dismissed = Signal(object)
    """With the replacements, as the player has named them."""
    rewind_wanted = Signal(int)
    again_wanted = Signal()
    """To fly the same practice mission once more."""
    records_wanted = Signal()
    saved = Signal()

    def __init__(self, tour: SavedTour, settling_ms: int = 0, after: SavedTour | None = None) -> None:
        """For `settling_ms` it cannot be dismissed, so that a hurried key does not skip it unread.

        A squadron's debriefing lends its own copy of the tour as it will be `after`.
        """
        super().__init__()
        self._settling_ms, self._settled = settling_ms, QDeadlineTimer()
        self._tour, self._sortie, self._after = tour, tour.brief(), after or tour.debriefed_copy()
        flight = self._sortie.session.state
        self._joining = Replacements([], None) if tour.practice else tour.replacements()
        honours = read_honours(self._after.file.db, self._sortie.mission.id)
        self._photograph = strike_photograph(
            self._sortie.mission, self._sortie.log, tour.info.night, tour.theatre.assets
        )
        self.aircraft = AircraftPanel(tour, flight, self._joining.bomber, honours, self._photograph)
        self.report = ResultSheet(tour, flight, self._joining.men)
        self.log, self.bar = LogPanel(self._sortie.log, flight.aircraft), ActionBar()
        self.top = tour_bar(self._after, tour.bomber, "Debriefing")
        self.setLayout(
            column(self.top, row(self.aircraft, self.report, self.log, spacing=0), self.bar, spacing=0)
        )
        if after is None:
            self.destroyed.connect(self._after.close)
        self.top.tabs.chosen.connect(self._act)
        self.log.list.roll_chosen.connect(self._explain)
        self.bar.chosen.connect(self._act)
        for field in filter(None, (*self.report.fields.values(), self.aircraft.field)):
            field.returnPressed.connect(self.bar.primary.setFocus)
            field.textChanged.connect(self._keep_names)
        self._show_prompt()

    def showEvent(self, event: QShowEvent) -> None:
        self._settled.setRemainingTime(self._settling_ms)

    def first_focus(self) -> QWidget:
        return self.bar.primary

    def replacements(self) -> Replacements:
        """As the player has named them so far."""
        bomber, field = self._joining.bomber, self.aircraft.field
        named = replace(bomber, name=field.name()) if bomber and field else None
        return Replacements(self.report.joining(), named)

    def _keep_names(self) -> None:
        self._tour.name_replacements(self.replacements())
        self.saved.emit()

    def _show_prompt(self) -> None:
        lost_or_whole = "How she was lost" if self.log.whole else "The whole log"
        others = [
            *(by_post := return_actions(self._tour)),
            *[Action("log", lost_or_whole, "L")] * bool(self.log.chain),
            *[Action("rewind", "Rewind", "R", "The record will say so.")] * self._sortie.may_rewind,
            *[Action("again", "Fly it again", "A")] * bool(self._tour.practice),
            *[Action("photograph", "Photograph", "S", "The strike photograph, enlarged")]
            * bool(self._photograph),
            Action("export", "Export the report", "E"),
        ]
        naming = "Type over any new name before you go on." * bool(self._joining.men or self._joining.bomber)
        if by_post and self._tour.practice:
            naming = "A practice is not kept: save any return before you end it."
        onward = "Back to the raid" if self._tour.is_squadron else next_step(self._tour, self._after)
        self.bar.show_prompt(
            Prompt(self._sortie.log[-1].text, naming, Action("dismiss", onward), tuple(others))
        )

    def _act(self, action: str) -> None:
        match action:
            case "dismiss" if self._settled.hasExpired():
                self.dismissed.emit(self.replacements())
            case "log":
                self.log.show_whole(not self.log.whole)
                self._show_prompt()
            case "photograph" if self._photograph:
                show_photograph(self, self._photograph)
            case "rewind":
                self._ask_to_rewind()
            case "records":
                self.records_wanted.emit()
            case "again":
                self.again_wanted.emit()
            case "return":
                show_return(self._tour, self)
            case "export":
                from bomber_campaign.gui.records.export_dialog import ExportDialog

                ExportDialog(self._after, self._sortie.mission.id, self).open()

    def _ask_to_rewind(self) -> None:
        line = self.log.chosen_line()
        if line is None or line == len(self._sortie.log) - 1:
            how = "Choose in the log the line to go back to, and then press Rewind again."
            dialogs.tell(self, "Rewind to where?", how, self.log.list.setFocus)
        else:
            confirm_rewind(self, self._sortie.log[line], lambda: self.rewind_wanted.emit(line))

    def _explain(self, roll: Roll) -> None:
        ChartBrowser.of(self._tour.theatre, self).show_roll(roll)
