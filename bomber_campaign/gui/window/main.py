"""The main window: which screen is up, and which tour is open."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from bomber_campaign.english import capital
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import SMALLEST, size_for_first_start
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.start.screen import StartScreen
from bomber_campaign.gui.start.tour_actions import TourActions
from bomber_campaign.gui.window.dropping import Dropping
from bomber_campaign.gui.window.menus import Menus
from bomber_campaign.gui.window.stage import Keeper, ScreenStack
from bomber_campaign.saves.save_folder import free_path
from bomber_campaign.saves.savefile import BadSave
from bomber_campaign.saves.tour_schema import TOUR

if TYPE_CHECKING:
    from bomber_campaign.campaign.founding import TourPlan
    from bomber_campaign.campaign.tour import Practice
    from bomber_campaign.gui.group.screen import GroupScreen
    from bomber_campaign.gui.manual.manual_window import Manual
    from bomber_campaign.gui.window.open_tour import Play
    from bomber_campaign.records.group.raid_folder import RaidFolder
    from bomber_campaign.saves.saved_tour import SavedTour

TITLE = "Bomber Campaign"
_BY_POST = (".toml", ".json")


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, self.stage = settings, ScreenStack()
        self.play: Play | None = None
        self.manual: Manual | None = None
        self.menus, self._files = Menus(self, self), TourActions(self)
        self.setCentralWidget(self.stage)
        self.setMinimumSize(SMALLEST)
        if not self.restoreGeometry(QByteArray.fromBase64(settings.geometry.encode(errors="ignore"))):
            size_for_first_start(self)
        self.stage.changed.connect(self.menus.follow)
        self._files.taken_in.connect(self.open_tour)
        Dropping(self).dropped.connect(self.take_in, Qt.ConnectionType.QueuedConnection)
        settings.changed.connect(self._apply_settings)
        self._apply_settings()
        self.show_start()

    def go(self, name: str) -> None:
        """To one of SCREENS, or to something that leaves the screen as it is."""
        aside = {
            "manual": self.show_manual,
            "charts": self.show_charts,
            "open": self._files.open_sent,
            "full_screen": self.toggle_full_screen,
        }
        if name in aside:
            aside[name]()
        else:
            self._leave(lambda: self._show(lambda: SCREENS[name](self)))

    def show_start(self) -> None:
        self.go("start")

    def open_battle(self, game_id: str) -> None:
        self._leave(lambda: self._show(lambda: _battle(self, game_id)))

    def open_tour(self, path: Path) -> None:
        from bomber_campaign.saves.saved_tour import SavedTour

        def open_it() -> None:
            try:
                self._begin(SavedTour.open(path))
            except BadSave as bad:
                self.show_start()
                message = f"{capital(bad.reason)}.\n\n{path} has been left as it was."
                dialogs.tell(self, "This tour cannot be opened", message)

        self._leave(open_it)

    def open_file(self, path: Path) -> None:
        """One that the game was started with."""
        self.take_in([path]) if path.suffix.casefold() in _BY_POST else self.open_tour(path)

    def take_in(self, paths: Sequence[Path]) -> None:
        """Dropped files: a tour, or else field orders and returns."""
        from bomber_campaign.gui.group.screen import GroupScreen

        def to_the_group() -> None:
            if paths[0].suffix.casefold() == TOUR.suffix:
                self._files.take_in(paths[0])
            elif isinstance(screen := self.stage.current, GroupScreen):
                screen.take_in(paths)
            else:
                self._leave(lambda: self.show_group().take_in(paths))

        # A tour and the start screen have nothing to lose, but any other screen may.
        at_rest = isinstance(self.stage.current, StartScreen | GroupScreen)
        if at_rest or (self.play and not self.play.tour.practice):
            to_the_group()
        else:
            message = "Whatever you have not saved on this screen will be lost."
            dialogs.confirm(self, "Leave this screen?", message, to_the_group, accept="Open the files")

    def show_group(self, chosen: Path | None = None) -> "GroupScreen":
        screen = _group(self, chosen)
        self._show(lambda: screen)
        return screen

    def write_order(self, last: "RaidFolder | None", amending: bool) -> None:
        from bomber_campaign.gui.group.order_screen import OrderScreen

        screen = OrderScreen(self.settings, last, amending)
        screen.done.connect(self.show_group)
        self.stage.show_screen(screen)

    def begin_tour(self, plan: "TourPlan") -> None:
        from bomber_campaign.saves.saved_tour import SavedTour

        tour = SavedTour.create(None, plan)
        tour.file.settle_at(free_path(tour.info.name))
        self._begin(tour)

    def begin_practice(self, practice: "Practice") -> None:
        """Afterwards the player comes back to the screen that it was chosen on."""
        from bomber_campaign.referee.session import fresh_seed
        from bomber_campaign.saves.saved_tour import SavedTour

        if self.play is None:
            self.stage.set_aside(self.stage.current)
        self._leave(lambda: self._begin(SavedTour.for_practice(practice, fresh_seed())))

    def show_manual(self) -> None:
        from bomber_campaign.gui.manual.manual_window import Manual

        self.manual = self.manual or Manual(self)
        self.manual.come_up()

    def show_charts(self) -> None:
        """Those of the tour in hand, or of the campaign being chosen, or of the base game."""
        from bomber_campaign.charts.loader import load_theatre
        from bomber_campaign.gui.charts.browser import ChartBrowser

        chooser = getattr(self.stage.current, "chooser", None)
        in_hand = self.play.tour.theatre if self.play else chooser.theatre if chooser else None
        ChartBrowser.of(in_hand or load_theatre("eighth", ()), self.stage.current or self).show_chart()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def drop_tour(self) -> None:
        """Close the tour without a word."""
        play, self.play = self.play, None
        if play:
            play.close()
        self._show_standing()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.settings.geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        if self._unsaved():
            event.ignore()
            self._leave(self.close)
            return
        self.drop_tour()
        self.stage.clear()
        if self.manual:
            self.manual.close()

    def _leave(self, then: Callable[[], object]) -> None:
        """Close any game, unless it is unsaved and the player would rather stay."""

        def go_on() -> None:
            self.drop_tour()
            self.stage.clear()
            then()

        if keeper := self._unsaved():
            keeper.warn(go_on)
        else:
            go_on()

    def _unsaved(self) -> Keeper | None:
        keeper = self.play or self.stage.current
        return keeper if isinstance(keeper, Keeper) and not keeper.may_close() else None

    def _show(self, make: Callable[[], QWidget]) -> None:
        self.stage.set_aside(None)
        theme.set_palette(theme.DAY)
        self.stage.show_screen(make())

    def _begin(self, tour: "SavedTour") -> None:
        from bomber_campaign.gui.window.open_tour import Play

        self.stage.clear()
        self.play = Play(tour, self.settings, self.stage)
        self.play.saved.connect(self._show_standing)
        self.play.left.connect(self.show_start)
        self.play.practice_over.connect(self._end_practice)
        self.play.practice_wanted.connect(self.begin_practice)
        self.play.carry_on()

    def _end_practice(self) -> None:
        def go_back() -> None:
            theme.set_palette(theme.DAY)
            self.stage.show_screen(self.stage.aside or SCREENS["start"](self))

        self._leave(go_back)

    def _show_standing(self) -> None:
        tour = self.play.tour if self.play else None
        self.setWindowTitle(f"{tour.info.name} – {TITLE}".replace("[*]", "[*][*]") if tour else TITLE)
        self.menus.show_unsaved(bool(tour and tour.file.trouble))
        if tour and tour.file.path:
            self.settings.last_tour = str(tour.file.path.absolute())

    def _apply_settings(self) -> None:
        theme.set_text_scale(self.settings.text_scale)


# The screens that need no open tour. Each is imported only when wanted, so that the game starts quickly.
def _start(window: MainWindow) -> QWidget:
    screen = StartScreen(window.settings)
    screen.wanted.connect(window.go)
    screen.battle_wanted.connect(window.open_battle)
    screen.tour_wanted.connect(window.open_tour)
    return screen


def _new_tour(window: MainWindow) -> QWidget:
    from bomber_campaign.gui.start.new_tour import NewTourScreen

    screen = NewTourScreen(window.settings)
    screen.planned.connect(window.begin_tour)
    screen.left.connect(window.show_start)
    return screen


def _practice(window: MainWindow) -> QWidget:
    from bomber_campaign.gui.start.practice_screen import PracticeScreen

    screen = PracticeScreen(window.settings)
    screen.practice_wanted.connect(window.begin_practice)
    screen.left.connect(window.show_start)
    return screen


def _group(window: MainWindow, chosen: Path | None = None) -> "GroupScreen":
    from bomber_campaign.gui.group.screen import GroupScreen

    screen = GroupScreen(chosen)
    screen.order_wanted.connect(window.write_order)
    screen.practice_wanted.connect(window.begin_practice)
    screen.tour_opened.connect(window._begin)
    screen.left.connect(window.show_start)
    return screen


def _hall(window: MainWindow) -> QWidget:
    from bomber_campaign.gui.records.hall_of_fame import HallOfFame

    screen = HallOfFame(window.stage)
    screen.left.connect(window.show_start)
    return screen


def _workshop(window: MainWindow) -> QWidget:
    from bomber_campaign.gui.workshop.screen import WorkshopScreen

    screen = WorkshopScreen(window.stage)
    screen.practice_wanted.connect(window.begin_practice)
    screen.left.connect(window.show_start)
    return screen


def _battle(window: MainWindow, game_id: str) -> QWidget:
    from bomber_campaign.gui.tabletop.screen import BattlesScreen

    screen = BattlesScreen(window.stage)
    screen.left.connect(window.show_start)
    screen.open_game(game_id)
    return screen


SCREENS: dict[str, Callable[[MainWindow], QWidget]] = {
    "start": _start,
    "new_tour": _new_tour,
    "practice": _practice,
    "group": _group,
    "hall": _hall,
    "workshop": _workshop,
}
