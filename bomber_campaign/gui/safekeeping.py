"""When a tour's or a battle's file fails or is changed: say so, and never let the game be closed unawares."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.saves.savefile import BadSave, SaveFile

Then = Callable[[], object]


class TroubleDialog(dialogs.Dialog):
    """Accepting it asks for another place."""

    def __init__(
        self, parent: QWidget, title: str, message: str, cancel: str, other: str, then: Then
    ) -> None:
        super().__init__(parent, title, Label(message, wrap=True), accept="Save elsewhere", cancel=cancel)
        self.other_button = KeyButton(other)
        self.other_button.clicked.connect(self.reject)
        self.other_button.clicked.connect(then)
        self.buttons.insertWidget(0, self.other_button)


class Safekeeping(QObject):
    mended = Signal()
    """The file's place or its trouble may have changed."""

    def __init__(self, file: SaveFile, window: QWidget, parent: QObject) -> None:
        super().__init__(parent)
        self._file, self._window, self._game = file, window, file.kind.name
        self._told = False

    def check(self) -> None:
        """Call it after each save. The player is told once for each time that the disk fails."""
        told, self._told = self._told, bool(self._file.trouble)
        if self._told and not told:
            self.offer_another_place()
        self._tell_news()

    def offer_another_place(self) -> None:
        message = (
            f"{self._trouble()}\n\nNothing is lost: the game is kept in memory, and you can play on. "
            "But until it has been saved, it will last only as long as this window."
        )
        title = f"The {self._game} cannot be saved"
        dialog = TroubleDialog(self._window, title, message, "Play on", "Try again", self._try_again)
        dialog.accepted.connect(self._choose_place)
        dialog.open()

    def may_close(self) -> bool:
        """Whether the game is safe on the disk, after one more try, with nothing left to tell."""
        self._told = not self._file.secure()
        return not (self._told or self._file.news)

    def warn(self, then: Then) -> None:
        """`then` is called once the news is read, or the game is saved elsewhere or given up."""
        if self._file.trouble:
            message = (
                f"{self._trouble()}\n\nIf you leave now, everything since it was last saved will be lost."
            )
            title = f"The {self._game} is not saved"
            dialog = TroubleDialog(self._window, title, message, "Stay", "Leave unsaved", then)
            dialog.accepted.connect(lambda: self._choose_place(then))
            dialog.open()
        else:
            self._tell_news(then)
        self.mended.emit()

    def _tell_news(self, then: Then | None = None) -> None:
        if news := self._file.take_news():
            dialogs.tell(self._window, f"There are now two copies of this {self._game}", news, then)

    def _trouble(self) -> str:
        return f"{self._file.path}: {self._file.trouble}."

    def _try_again(self) -> None:
        if self._file.secure():
            self.mended.emit()
            self.check()
        else:
            self.offer_another_place()

    def _choose_place(self, then: Then | None = None) -> None:
        name = self._file.path.name if self._file.path else f"{self._game}{self._file.kind.suffix}"
        title = f"Save the {self._game} elsewhere"
        dialogs.ask_to_save(self._window, title, name, lambda path: self._move(path, then))

    def _move(self, path: Path, then: Then | None) -> None:
        try:
            self._file.save_as(path)
        except BadSave as bad:
            dialogs.confirm(
                self._window, "Not saved", f"{bad}.", lambda: self._choose_place(then), accept="Try another"
            )
            return
        if then and self._file.news:
            self.warn(then)
            return
        self.mended.emit()
        if then:
            then()
