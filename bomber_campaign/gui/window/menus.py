"""The menu bar."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from bomber_campaign.gui.kit.buttons import key_names
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.window.about import show_about
from bomber_campaign.gui.window.preferences import PreferencesDialog, text_step

if TYPE_CHECKING:
    from bomber_campaign.gui.window.open_tour import Play

# A laptop's F-keys set its volume and brightness, so each has a twin.
_TWINS = {
    "F1": "Ctrl+/",
    "F2": "Ctrl+T",
    "F3": "Ctrl+Shift+R",
    "F4": "Ctrl+Shift+M",
    "F5": "Ctrl+Shift+T",
    "F11": "Ctrl+Shift+F",
}


class Navigation(Protocol):
    settings: Settings
    play: "Play | None"

    def go(self, name: str) -> None: ...


class Menus:
    def __init__(self, window: QMainWindow, game: Navigation) -> None:
        self._window, self._game, bar = window, game, window.menuBar()
        self.items: dict[str, QAction] = {}
        file, self.mission, view, help_ = (
            bar.addMenu(name) for name in ("&File", "&Mission", "&View", "&Help")
        )
        self._fill_file(file)
        self._add(
            self.mission,
            "carry_on",
            "Back to the &mission",
            self._in_play(lambda play: play.carry_on()),
            "F4",
        )
        self._add(self.mission, "records", "&Records", self._in_play(lambda play: play.show_records()), "F3")
        self._add(
            self.mission, "sheet", "Mission &sheet", self._in_play(lambda play: play.show_sheet()), "Ctrl+P"
        )
        self._add(
            self.mission, "verdict", "The tour's &verdict", self._in_play(lambda play: play.show_verdict())
        )
        self._add(self.mission, "return", "Return by &post…", self._in_play(self._show_return))
        self._own = [*self.mission.actions(), self.mission.addSeparator()]
        self._fill_view(view)
        self._add(help_, "manual", "&Manual", self._to("manual"), "F1")
        self._add(help_, "about", "&About Bomber Campaign", lambda: show_about(window))
        self.items["about"].setMenuRole(QAction.MenuRole.AboutRole)
        self.unsaved = Label(
            key_names("Not saved: the tour is kept in memory. Ctrl+Shift+S saves it."), "note", tone="alert"
        )
        # Not in the menu bar's corner, which macOS does not show.
        self._status = window.statusBar()
        self._status.setSizeGripEnabled(False)
        self._status.setContentsMargins(12, 0, 12, 0)
        self._status.addWidget(self.unsaved)

    def follow(self) -> None:
        """Offer only what can be done now."""
        play = self._game.play
        wanted = play.mission_actions() if play else []
        self.items["records"].setEnabled(play is not None)
        self.items["sheet"].setEnabled(play is not None)
        self.items["return"].setEnabled(play is not None)
        self.items["carry_on"].setEnabled(play is not None and not wanted)
        self.items["verdict"].setEnabled(bool(play and play.tour.standing.verdict))
        for action in self.mission.actions():
            if action not in self._own:
                self.mission.removeAction(action)
        self.mission.addActions(wanted)

    def show_unsaved(self, unsaved: bool) -> None:
        self.items["save"].setEnabled(unsaved)
        self._status.setVisible(unsaved)

    def _fill_file(self, menu: QMenu) -> None:
        self._add(menu, "new", "&New tour…", self._to("new_tour"), "Ctrl+N")
        self._add(menu, "open", "&Open a tour file…", self._to("open"), "Ctrl+O")
        self._add(menu, "practice", "&Practice mission…", self._to("practice"), "Ctrl+Shift+N")
        self._add(menu, "group", "&Group by post", self._to("group"), "Ctrl+G")
        self._add(
            menu,
            "save",
            "Save &elsewhere…",
            self._in_play(lambda play: play.keeping.offer_another_place()),
            "Ctrl+Shift+S",
        )
        menu.addSeparator()
        self._add(menu, "start", "&Start screen", self._to("start"), "Ctrl+W")
        self._add(menu, "hall", "&Hall of fame", self._to("hall"))
        self._add(menu, "workshop", "&Workshop", self._to("workshop"))
        menu.addSeparator()
        self._add(menu, "quit", "&Quit", self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_view(self, menu: QMenu) -> None:
        self._add(menu, "charts", "&Charts", self._to("charts"), "F2")
        self._add(menu, "as_text", "The screen as &text", self._show_as_text, "F5")
        menu.addSeparator()
        self._add(menu, "larger", "&Larger text", lambda: self._resize_text(1), "Ctrl++", "Ctrl+=")
        self._add(menu, "smaller", "&Smaller text", lambda: self._resize_text(-1), "Ctrl+-")
        self._add(menu, "full_screen", "&Full screen", self._to("full_screen"), "F11")
        self._add(menu, "sound", "S&ound", self._toggle_sound, "Ctrl+U").setCheckable(True)
        self._game.settings.changed.connect(self._show_sound)
        self._show_sound()
        menu.addSeparator()
        self._add(menu, "preferences", "&Preferences…", self._show_preferences, "Ctrl+,")
        self.items["preferences"].setMenuRole(QAction.MenuRole.PreferencesRole)

    def _add(self, menu: QMenu, name: str, words: str, act: Callable[[], object], *keys: str) -> QAction:
        action = self.items[name] = menu.addAction(words)
        twins = [_TWINS[key] for key in keys if key in _TWINS]
        # A menu shows only the first key, and a Mac's hears only that one. The window hears the rest.
        ordered = [*twins, *keys] if sys.platform == "darwin" else [*keys, *twins]
        action.setShortcuts([QKeySequence(key) for key in ordered])
        self._window.addAction(action)
        action.triggered.connect(lambda: self._run(act))
        return action

    def _to(self, name: str) -> Callable[[], object]:
        return lambda: self._game.go(name)

    def _run(self, act: Callable[[], object]) -> None:
        if self._game.play:
            self._game.play.pause()
        act()

    def _in_play(self, act: Callable[["Play"], object]) -> Callable[[], object]:
        return lambda: self._game.play and act(self._game.play)

    def _toggle_sound(self) -> None:
        self._game.settings.sound = not self._game.settings.sound

    def _show_sound(self) -> None:
        self.items["sound"].setChecked(self._game.settings.sound)

    def _show_as_text(self) -> None:
        from bomber_campaign.gui.kit.access.screen_text import ScreenText

        ScreenText(self._window.centralWidget() or self._window).open()

    def _show_return(self, play: "Play") -> None:
        from bomber_campaign.gui.group.return_dialog import open_return_dialog

        open_return_dialog(play.tour, self._window)

    def _show_preferences(self) -> None:
        PreferencesDialog(self._window, self._game.settings).open()

    def _resize_text(self, by: int) -> None:
        settings = self._game.settings
        settings.text_scale = theme.TEXT_SCALES[
            min(max(text_step(settings) + by, 0), len(theme.TEXT_SCALES) - 1)
        ]
