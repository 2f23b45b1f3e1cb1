"""The whole window for the tabletop battles: a battle's set-up, and then its play."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from bomber_campaign.charts.mods import Mod
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.tabletop.play_page import PlayPage
from bomber_campaign.gui.tabletop.setup import SetupPage
from bomber_campaign.saves.battles.battle_file import SavedBattle
from bomber_campaign.saves.savefile import BadSave
from bomber_campaign.tabletop.battle_state import Setup


class BattlesScreen(QWidget):
    left = Signal()
    """The player wants the start screen again."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.page: SetupPage | PlayPage | None = None
        self._game_id = ""
        self._pages = QStackedLayout(self)

    def open_game(self, game_id: str) -> None:
        """Show a battle's set-up, with the saved battles of its kind."""
        self._game_id, page = game_id, SetupPage(game_id)
        page.begun.connect(self._begin)
        page.left.connect(self.left)
        page.shelf.opened.connect(self.open_save)
        page.shelf.changed.connect(self._back_to_setup)
        self._turn_to(page)
        page.sides.cards["bombers"].setFocus()

    def open_save(self, path: Path) -> None:
        try:
            saved = SavedBattle.open(path)
        except BadSave as bad:
            dialogs.tell(self, "This battle cannot be opened", f"{bad}. The file has been left as it was.")
            return
        self._play(saved)
        if saved.match.session.restarted:
            message = "The rules have changed since this battle was saved, so the phase in hand begins again."
            dialogs.tell(self, "This phase starts again", message)

    def may_close(self) -> bool:
        return not isinstance(self.page, PlayPage) or self.page.keeping.may_close()

    def warn(self, then: Callable[[], object]) -> None:
        """Call `then` only if the player still wants to leave a battle that is not saved."""

        def give_it_up() -> None:
            self._put_away()
            then()

        if isinstance(self.page, PlayPage):
            self.page.keeping.warn(give_it_up)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._put_away()

    def _begin(self, setup: Setup, mods: Sequence[Mod]) -> None:
        self._play(SavedBattle.begin(setup, mods))

    def _play(self, saved: SavedBattle) -> None:
        self._game_id, page = saved.match.game.setup.game, PlayPage(saved)
        page.left.connect(self._back_to_setup)
        self._turn_to(page)

    def _back_to_setup(self) -> None:
        self.open_game(self._game_id)

    def _turn_to(self, page: SetupPage | PlayPage) -> None:
        self._put_away()
        self.page = page
        self._pages.addWidget(page)
        self._pages.setCurrentWidget(page)

    def _put_away(self) -> None:
        page, self.page = self.page, None
        if page is not None:
            self._pages.removeWidget(page)
            page.hide()
            page.deleteLater()
        if isinstance(page, PlayPage):
            page.saved.close()
