"""The saved battles of one kind, to resume or delete."""

import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout

from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look.metrics import PADDING
from bomber_campaign.gui.kit.surfaces import STRETCH, Item, Panel, Rule, Scroll, column, row
from bomber_campaign.gui.tabletop.status import setup_in_words, verdict_in_words
from bomber_campaign.saves.battles.battle_file import BattleSummary, delete_battle, list_battles
from bomber_campaign.saves.savefile import BadSave

_MOST_SHOWN = 30


class SavedBattles(Panel):
    opened = Signal(object)
    changed = Signal()

    def __init__(self, game_id: str) -> None:
        super().__init__(side="log")
        battles, refused = list_battles()
        battles = sorted((b for b in battles if b.setup.game == game_id), key=lambda b: b.verdict is not None)
        self.open_buttons: list[KeyButton] = []
        self.delete_buttons: list[KeyButton] = []
        self.refusals = [
            Label(f"{bad.path and bad.path.name}: {bad.reason}.", tone="alert", wrap=True) for bad in refused
        ]
        entries: list[Item] = [self._entry(battle) for battle in battles[:_MOST_SHOWN]]
        empty = [] if battles else [Label("None yet. A battle saves itself as you play.", "note", wrap=True)]
        listed = column(
            Label("Saved battles", "heading"), *empty, *entries, *self.refusals, STRETCH, spacing=12
        )
        listed.setContentsMargins(PADDING, PADDING, PADDING, PADDING)
        self.setLayout(column(Scroll(listed)))

    def _entry(self, battle: BattleSummary) -> QVBoxLayout:
        """R resumes the one last played."""
        key = "" if battle.verdict or self.open_buttons else "R"
        opening, deleting = KeyButton("Score sheet" if battle.verdict else "Resume", key), KeyButton("Delete")
        opening.clicked.connect(lambda: self.opened.emit(battle.path))
        deleting.clicked.connect(partial(self._ask_to_delete, battle.path))
        self.open_buttons.append(opening)
        self.delete_buttons.append(deleting)
        standing = verdict_in_words(battle.setup, battle.verdict) if battle.verdict else f"Turn {battle.turn}"
        when = time.strftime("%d %b %Y, %H:%M", time.localtime(battle.modified)).lstrip("0")
        return column(
            row(Label(standing, "value"), STRETCH, Label(when, "note")),
            Label(setup_in_words(battle.setup), "note"),
            row(opening, deleting),
            6,
            Rule(),
            spacing=4,
        )

    def _ask_to_delete(self, path: Path) -> None:
        message = f"{path.name} will be gone for good."
        dialogs.confirm(self, "Delete this battle?", message, partial(self._delete, path), accept="Delete")

    def _delete(self, path: Path) -> None:
        try:
            delete_battle(path)
        except BadSave as bad:
            dialogs.tell(self, "Not deleted", str(bad))
        self.changed.emit()
