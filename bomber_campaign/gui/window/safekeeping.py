"""When the disk fails a tour: say so, offer another place, and never let it be closed unawares."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.saves import save_folder
from bomber_campaign.saves.saved_tour import SavedTour as Tour
from bomber_campaign.saves.savefile import BadSave
from bomber_campaign.saves.tour_schema import SUFFIX

Then = Callable[[], object]


def shelve(tour: Tour) -> None:
    """Save a tour that is in memory to its own place. If that fails, its `trouble` says why."""
    try:
        tour.file.save_as(tour.file.path or save_folder.free_path(tour.info.name))
    except BadSave as bad:
        tour.file.trouble = str(bad)
    except OSError as error:
        tour.file.trouble = f"{error.filename}: {error.strerror}"


class TroubleDialog(dialogs.Dialog):
    """Accepting it asks for another place."""

    def __init__(self, parent: QWidget, title: str, message: str, cancel: str) -> None:
        words = Label(message, wrap=True)
        super().__init__(parent, title, words, accept="Save elsewhere", cancel=cancel)
        self.message = words

    def offer(self, label: str, then: Then) -> None:
        self.other_button = KeyButton(label)
        self.other_button.clicked.connect(self.reject)
        self.other_button.clicked.connect(then)
        self.buttons.insertWidget(0, self.other_button)


class Safekeeping(QObject):
    mended = Signal()

    def __init__(self, tour: Tour, window: QWidget, parent: QObject) -> None:
        super().__init__(parent)
        self._tour, self._window = tour, window
        self._told = False

    def check(self) -> None:
        """The player is told once for each time that the disk fails."""
        told, self._told = self._told, bool(self._tour.file.trouble)
        if self._told and not told:
            self.offer_another_place()

    def offer_another_place(self) -> None:
        message = (
            f"{self._trouble()}\n\nNothing is lost: the game is kept in memory, and you can play on. "
            "But until it has been saved, it will last only as long as this window."
        )
        dialog = TroubleDialog(self._window, "The tour cannot be saved", message, "Play on")
        dialog.offer("Try again", self._try_again)
        dialog.accepted.connect(self._choose_place)
        dialog.open()

    def may_close(self) -> bool:
        """The disk gets one more try first."""
        if self._tour.file.trouble:
            shelve(self._tour)
        return not self._tour.file.trouble

    def warn(self, then: Then) -> None:
        """`then` is called once the tour has been saved elsewhere, or given up."""
        message = f"{self._trouble()}\n\nIf you leave now, everything since it was last saved will be lost."
        dialog = TroubleDialog(self._window, "The tour is not saved", message, "Stay")
        dialog.offer("Leave unsaved", then)
        dialog.accepted.connect(lambda: self._choose_place(then))
        dialog.open()

    def _trouble(self) -> str:
        file = self._tour.file
        named = file.path is None or str(file.path) in file.trouble
        return f"{file.trouble}." if named else f"{file.path}: {file.trouble}."

    def _try_again(self) -> None:
        if self.may_close():
            self.mended.emit()
        else:
            self.offer_another_place()

    def _choose_place(self, then: Then | None = None) -> None:
        name = self._tour.file.path.name if self._tour.file.path else f"tour{SUFFIX}"
        dialogs.ask_to_save(
            self._window, "Save the tour elsewhere", name, lambda path: self._move(path, then)
        )

    def _move(self, path: Path, then: Then | None) -> None:
        try:
            self._tour.file.save_as(path)
        except BadSave as bad:
            dialogs.confirm(
                self._window, "Not saved", f"{bad}.", lambda: self._choose_place(then), accept="Try another"
            )
            return
        self.mended.emit()
        if then:
            then()
