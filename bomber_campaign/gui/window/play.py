"""An open tour, and the way from each of its screens to the next."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.gui.debriefing.screen import DebriefingScreen
from bomber_campaign.gui.debriefing.tour_end import TourEndScreen
from bomber_campaign.gui.kit import dialogs, theme
from bomber_campaign.gui.mission.controller import SETTLING_MS
from bomber_campaign.gui.mission.screen import MissionScreen
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.window.safekeeping import Safekeeping
from bomber_campaign.gui.window.stage import Stage
from bomber_campaign.modding.about import title_of
from bomber_campaign.modding.installed import changed_version
from bomber_campaign.records.narration import listed
from bomber_campaign.records.replacements import Replacements
from bomber_campaign.records.tour import Tour


class Play(QObject):
    saved = Signal()
    left = Signal()
    """The player wants the start screen."""
    practice_over = Signal()
    practice_wanted = Signal(object)

    def __init__(self, tour: Tour, settings: Settings, stage: Stage) -> None:
        super().__init__(stage)
        self.tour, self._settings, self._stage = tour, settings, stage
        self._mission: MissionScreen | None = None
        self._declined: list[Mod] = []
        self._joining: Replacements | None = None
        """The names typed at a debriefing, kept while the player looks at the records."""
        self.keeping = Safekeeping(tour, stage, self)
        self.keeping.mended.connect(self.saved)
        self.saved.connect(self.keeping.check)

    def carry_on(self) -> None:
        """Show whatever the tour has come to."""
        theme.set_palette(theme.NIGHT if self.tour.info.night else theme.DAY)
        sortie = self.tour.sortie
        if sortie and sortie.session.over:
            self._debrief()
        elif sortie:
            self._fly()
        elif self.tour.standing.verdict:
            self.show_verdict()
        else:
            self._brief()

    def show_records(self) -> None:
        from bomber_campaign.gui.records.screen import RecordsScreen

        if not isinstance(self._stage.current, RecordsScreen):
            screen = RecordsScreen(self.tour, self._settings, self._stage)
            screen.mission_wanted.connect(self._fly_on)
            screen.tours_wanted.connect(self.left)
            screen.saved.connect(self.saved)
            self._show(screen)

    def show_verdict(self) -> None:
        screen = TourEndScreen(self.tour)
        screen.flying_on.connect(self._fly_on)
        screen.records_wanted.connect(self.show_records)
        screen.left.connect(self.left)
        self._show(screen)

    def mission_actions(self) -> list[QAction]:
        return self._mission.menu_actions() if self._mission else []

    def pause(self) -> None:
        """Play waits while the player reads something else."""
        if self._mission:
            self._mission.controller.pause()

    def may_close(self) -> bool:
        self.pause()
        return self.keeping.may_close()

    def warn(self, then: Callable[[], object]) -> None:
        self.keeping.warn(then)

    def abandon_screen(self) -> None:
        """After an error: nothing more is shown, and nothing half done is saved."""
        self._mission = None
        self._stage.clear()

    def close(self) -> None:
        self._suspend()
        self.abandon_screen()
        self.tour.close()
        self.deleteLater()

    def _show(self, screen: QWidget) -> None:
        self._suspend()
        if isinstance(leaving := self._stage.current, DebriefingScreen):
            self._joining = leaving.replacements()
        if isinstance(screen, MissionScreen):
            self._joining = None
        self._mission = screen if isinstance(screen, MissionScreen) else None
        self._stage.show_screen(screen)
        self.saved.emit()

    def _fly_on(self) -> None:
        (self.carry_on if self.tour.sortie else self._brief)()

    def _brief(self) -> None:
        """This is the one moment at which a tour can take up a mod that has been edited."""
        newer = [changed_version(mod) for mod in ([] if self.tour.practice else self.tour.mods)]
        fresh = [mod for mod in newer if mod and mod not in self._declined]
        if not fresh:
            self._fly()
            return
        self._declined += fresh
        mods = [new or own for new, own in zip(newer, self.tour.mods, strict=True)]
        message = (
            f"{listed([title_of(mod) for mod in fresh])} has been edited since this tour took its copy. "
            "Missions already flown stay as they are."
        )
        self.abandon_screen()
        offer = dialogs.confirm(
            self._stage,
            "A mod has changed",
            message,
            lambda: self._take_up(mods),
            accept="Take up the change",
            cancel="Keep the old one",
        )
        offer.rejected.connect(self._fly)

    def _take_up(self, mods: list[Mod]) -> None:
        try:
            self.tour.take_up_mods(mods)
        except BadTables as bad:
            dialogs.tell(self._stage, "The tour keeps its old copy", str(bad), self._fly)
            return
        self._fly()

    def _fly(self) -> None:
        screen = MissionScreen(self.tour, self._settings, self._stage)
        screen.finished.connect(self._debrief)
        screen.records_wanted.connect(self.show_records)
        screen.saved.connect(self.saved)
        self._show(screen)
        screen.resume()

    def _debrief(self) -> None:
        screen = DebriefingScreen(
            self.tour, self._joining, SETTLING_MS if self._settings.line_delay_ms else 0
        )
        screen.dismissed.connect(self._dismiss)
        screen.rewind_wanted.connect(self._rewind)
        screen.again_wanted.connect(lambda: self.practice_wanted.emit(self.tour.practice))
        screen.records_wanted.connect(self.show_records)
        self._show(screen)

    def _dismiss(self, joining: Replacements) -> None:
        if self.tour.practice:
            self.practice_over.emit()
            return
        decided = self.tour.standing.verdict
        self.tour.dismiss_debriefing(joining)
        (self.show_verdict if self.tour.standing.verdict and not decided else self._brief)()

    def _rewind(self, line: int) -> None:
        sortie = self.tour.brief()
        sortie.rewind(line)
        sortie.save()
        self._fly()

    def _suspend(self) -> None:
        mission, self._mission = self._mission, None
        if mission:
            mission.suspend()
