"""An open tour, and the way from each of its screens to the next."""

import gc
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from bomber_campaign.campaign.recruits import Replacements
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.english import listed
from bomber_campaign.gui.debriefing.by_post import warn_of_return, would_lose_return
from bomber_campaign.gui.debriefing.screen import DebriefingScreen
from bomber_campaign.gui.debriefing.tour_end import TourEndScreen
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.idle_work import IdleWork
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.mission.controller import SETTLING_MS, State
from bomber_campaign.gui.mission.screen import MissionScreen, may_go_back
from bomber_campaign.gui.safekeeping import Safekeeping
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.window.stage import ScreenStack
from bomber_campaign.modding.installed import changed_version
from bomber_campaign.modding.mod_label import title_of
from bomber_campaign.saves.ground_in_hand import GroundInHand
from bomber_campaign.saves.saved_tour import SavedTour

if TYPE_CHECKING:
    from bomber_campaign.gui.airfield.screen import AirfieldScreen
    from bomber_campaign.gui.debriefing.raid_debriefing import RaidDebriefing

    _Debriefing = DebriefingScreen | RaidDebriefing

_READING_MS = 50
_RARELY = 500


@cache
def _spare_the_collector() -> None:
    """The modules loaded by now stay for good, and looking through them makes each collection take 50 ms."""
    gc.freeze()
    # A full collection would hold up a key. The stage makes one after each change of screen instead.
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _RARELY)


class Play(QObject):
    saved = Signal()
    left = Signal()
    """The player wants the start screen."""
    practice_over = Signal()
    practice_wanted = Signal(object)

    def __init__(self, tour: SavedTour, settings: Settings, stage: ScreenStack) -> None:
        super().__init__(stage)
        _spare_the_collector()
        self.tour, self._settings, self._stage = tour, settings, stage
        self._mission: MissionScreen | None = None
        """It is slow to build, so the one screen flies every mission."""
        self._debriefing: _Debriefing | None = None
        """Made ready while the mission's last line is read."""
        self._airfield: AirfieldScreen | None = None
        """From when it is first shown until its plan is accepted."""
        self._crew_and_orders = QAction("Crew and orders…", self)
        self._crew_and_orders.triggered.connect(self._back_to_the_ground)
        self._ahead = IdleWork(self)
        self._declined: list[Mod] = []
        self.keeping = Safekeeping(tour.file, stage, self)
        self.keeping.mended.connect(self.saved)
        self.saved.connect(self.keeping.check)

    def carry_on(self) -> None:
        """Show whatever the tour has come to."""
        theme.set_palette(theme.NIGHT if self.tour.info.night else theme.DAY)
        in_hand = self.tour.in_hand
        if in_hand and self.tour.brief_raid().raid.over:
            self._debrief()
        elif in_hand:
            self._fly()
        elif self.tour.standing.verdict and not self._airfield:
            self.show_verdict()
        else:
            self._brief()

    def show_records(self) -> None:
        from bomber_campaign.gui.records.screen import RecordsScreen

        if not isinstance(self._stage.current, RecordsScreen):
            debriefing = bool(self.tour.in_hand) and not self._flying and self.tour.brief_raid().raid.over
            screen = RecordsScreen(self.tour, self._settings, self._stage, debriefing)
            screen.mission_wanted.connect(self._fly_on)
            screen.tours_wanted.connect(self.left)
            screen.saved.connect(self.saved)
            self._show(screen)

    def show_sheet(self) -> None:
        from bomber_campaign.gui.records.screen import RecordsScreen

        self.show_records()
        if isinstance(screen := self._stage.current, RecordsScreen):
            screen.refresh()
            screen.show_sheet()

    def show_verdict(self) -> None:
        screen = TourEndScreen(self.tour)
        screen.flying_on.connect(self._fly_on)
        screen.records_wanted.connect(self.show_records)
        screen.left.connect(self.left)
        self._show(screen)
        self._drop_mission()  # Few fly on, and it holds a good many pictures.

    def mission_actions(self) -> list[QAction]:
        if self._flying:
            return [*[self._crew_and_orders] * (not self.tour.has_airfield), *self._flying.menu_actions()]
        return self._airfield.actions() if self._airfield and self._stage.current is self._airfield else []

    def pause(self) -> None:
        """Play waits while the player reads something else."""
        if self._flying:
            self._flying.controller.pause()

    def may_close(self) -> bool:
        """The last save is made here, so that whatever it finds is told by `warn` while the tour is open."""
        if self._flying:
            with QSignalBlocker(self):
                self._flying.controller.stop()
        return self.keeping.may_close() and not would_lose_return(self.tour)

    def warn(self, then: Callable[[], object]) -> None:
        if would_lose_return(self.tour):
            warn_of_return(self.tour, self._stage, then)
        else:
            self.keeping.warn(then)

    def abandon_screen(self) -> None:
        """After an error: nothing more is shown, and nothing half done is saved."""
        self._drop_debriefing()
        self._drop_airfield()
        self._drop_mission()
        self._stage.clear()

    def close(self) -> None:
        self.blockSignals(True)
        self._suspend()
        self.abandon_screen()
        self.tour.close()
        self.deleteLater()

    @property
    def _flying(self) -> MissionScreen | None:
        """The mission screen, while it is the one that is up."""
        return self._mission if self._stage.current is self._mission else None

    def _show(self, screen: QWidget) -> None:
        self._suspend()
        self._stage.show_screen(screen)
        self._drop_debriefing()
        self.saved.emit()

    def _fly_on(self) -> None:
        (self.carry_on if self.tour.in_hand else self._brief)()

    def _brief(self) -> None:
        """This is the one moment at which a tour can take up a mod that has been edited."""
        newer = [changed_version(mod) for mod in ([] if self.tour.practice else self.tour.mods)]
        fresh = [mod for mod in newer if mod and mod not in self._declined]
        if not fresh:
            self._make_ready()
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
        offer.rejected.connect(self._make_ready)

    def _take_up(self, mods: list[Mod]) -> None:
        try:
            self.tour.take_up_mods(mods)
        except BadTables as bad:
            dialogs.tell(self._stage, "The tour keeps its old copy", str(bad), self._make_ready)
            return
        self._make_ready()

    def _make_ready(self) -> None:
        """Under the printed rules, the airfield is shown only to a player who has asked for it."""
        if (self.tour.has_airfield or self._airfield) and (ground := self.tour.ground):
            self._show_airfield(ground)
        else:
            self._fly()

    def _back_to_the_ground(self) -> None:
        """The mission screen would save the briefing again as it was put away, so that comes first."""
        if not (self._flying and may_go_back(self.tour)):
            return
        self._suspend()
        self._stage.clear()
        self.tour.withdraw_briefing()
        if ground := self.tour.ground:
            self._show_airfield(ground)

    def _show_airfield(self, ground: GroundInHand) -> None:
        from bomber_campaign.gui.airfield.screen import AirfieldScreen

        if self._airfield is None or self._airfield.planner.ground is not ground:
            self._drop_airfield()
            self._airfield = AirfieldScreen(self.tour, ground, self._settings, self._stage)
            self._airfield.accepted.connect(self._fly)
            self._airfield.records_wanted.connect(self.show_records)
            self._airfield.saved.connect(self.saved)
            self._stage.keep(self._airfield)
        self._airfield.resume()
        self._show(self._airfield)

    def _drop_mission(self) -> None:
        self._stage.release(self._mission)
        self._mission = None

    def _drop_airfield(self) -> None:
        self._stage.release(self._airfield)
        self._airfield = None

    def _fly(self) -> None:
        screen = self._mission = self._mission or self._new_mission_screen()
        self._show(screen)
        self._drop_airfield()
        screen.resume()

    def _new_mission_screen(self) -> MissionScreen:
        kind = MissionScreen
        if self.tour.is_squadron:
            from bomber_campaign.gui.squadron.screen import SquadronScreen

            kind = SquadronScreen
        screen = kind(self.tour, self._settings, self._stage)
        screen.finished.connect(self._debrief)
        screen.crew_wanted.connect(self._back_to_the_ground, Qt.ConnectionType.QueuedConnection)
        screen.records_wanted.connect(self.show_records)
        screen.saved.connect(self.saved)
        screen.controller.changed.connect(self._look_ahead)
        self._stage.keep(screen)
        return screen

    def _look_ahead(self) -> None:
        """An undo or a rewind would leave a debriefing out of date."""
        self._drop_debriefing()
        self._crew_and_orders.setEnabled(may_go_back(self.tour))
        controller = self._flying and self._flying.controller
        if controller and controller.state is State.WAITING and controller.session.over:
            self._ahead.start(self._ready_debriefing, self._rehearse_debriefing, after_ms=_READING_MS)

    def _ready_debriefing(self) -> "_Debriefing":
        if self._debriefing is None:
            self._debriefing = self._new_debriefing()
            self._stage.keep(self._debriefing)
        return self._debriefing

    def _rehearse_debriefing(self) -> None:
        self._stage.rehearse(self._ready_debriefing())

    def _drop_debriefing(self) -> None:
        self._ahead.drop()
        self._stage.release(self._debriefing)
        self._debriefing = None

    def _debrief(self) -> None:
        self._show(self._ready_debriefing())

    def _new_debriefing(self) -> "_Debriefing":
        self.tour.brief().catch_up()
        kind: type[_Debriefing] = DebriefingScreen
        if self.tour.is_squadron:
            from bomber_campaign.gui.debriefing.raid_debriefing import RaidDebriefing

            kind = RaidDebriefing
        screen = kind(self.tour, SETTLING_MS if self._settings.line_delay_ms else 0)
        screen.saved.connect(self.saved)
        screen.dismissed.connect(self._dismiss)
        screen.rewind_wanted.connect(self._rewind)
        screen.again_wanted.connect(lambda: self.practice_wanted.emit(self.tour.practice))
        screen.records_wanted.connect(self.show_records)
        return screen

    def _dismiss(self, joining: Replacements) -> None:
        if self.tour.practice:
            self.practice_over.emit()
            return
        decided = self.tour.standing.verdict
        self.tour.dismiss_debriefing(joining)
        (self.show_verdict if self.tour.standing.verdict and not decided else self._brief)()

    def _rewind(self, line: int) -> None:
        in_hand = self.tour.brief()
        self.tour.return_saved = False
        in_hand.rewind(line)
        in_hand.save()
        self._fly()

    def _suspend(self) -> None:
        if self._flying:
            self._flying.suspend()
