"""What the list of tours can do with one: rename, duplicate, back up, take in, delete and restore."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from bomber_campaign.campaign.roster import name_problem
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.saves import managing
from bomber_campaign.saves.save_folder import look_at
from bomber_campaign.saves.savefile import BadSave
from bomber_campaign.saves.tour_schema import TOUR


class TourActions(QObject):
    """Each asks what it needs and reports its own failure. Close a tour before renaming or deleting it."""

    changed = Signal(object, str)
    """The list is out of date. Gives the path of the tour to select, or None, and what was done, in words."""
    taken_in = Signal(object)
    """After `changed`, the path of the player's copy of a tour that someone sent."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._widget = parent

    def rename(self, path: Path) -> None:
        def to(name: str) -> None:
            with self._trying("Not renamed"):
                managing.rename_tour(path, name)
                self.changed.emit(path, f"The tour is now called {name}.")

        message = "This is its name in the list and in reports. The aircraft keeps hers."
        with self._trying("Not renamed"):
            now = look_at(path).info.name
            dialogs.ask_text(
                self._widget, "Rename the tour", message, to, text=now, accept="Rename", check=name_problem
            )

    def duplicate(self, path: Path) -> None:
        with self._trying("Not duplicated"):
            self.changed.emit(managing.duplicate_tour(path), "Duplicated.")

    def back_up(self, path: Path) -> None:
        def to(chosen: Path) -> None:
            with self._trying("Not backed up"):
                managing.back_up_tour(path, chosen)
                self.changed.emit(path, f"Backed up to {chosen}.")

        dialogs.ask_to_save(self._widget, "Back up the tour", f"{path.stem}-backup{TOUR.suffix}", to)

    def open_sent(self) -> None:
        dialogs.ask_to_open(self._widget, "Open a tour file", f"Tours (*{TOUR.suffix} *.bak)", self.take_in)

    def take_in(self, sent: Path) -> None:
        with self._trying("Not opened"):
            path = managing.take_in_tour(sent)
            self.changed.emit(path, f"{sent.name} is now among your tours.")
            self.taken_in.emit(path)

    def delete(self, path: Path) -> None:
        """It does not ask first, since it can be undone."""
        with self._trying("Not deleted"):
            managing.delete_tour(path)
            self.changed.emit(None, "Deleted. It can be restored from the deleted tours at any time.")

    def can_undo_delete(self) -> bool:
        return bool(managing.deleted_files())

    def undo_delete(self) -> None:
        """Restore the tour that was deleted last, in this sitting or an earlier one."""
        for last in managing.deleted_files()[:1]:
            self.restore(last)

    def restore(self, deleted: Path) -> None:
        with self._trying("Not restored"):
            self.changed.emit(managing.restore_tour(deleted), "Restored.")

    def erase(self, deleted: Path) -> None:
        with self._trying("Not erased"):
            managing.erase_tour(deleted)
            self.changed.emit(None, "Erased.")

    def show_deleted(self) -> "DeletedTours":
        dialog = DeletedTours(self._widget, self)
        dialog.open()
        return dialog

    @contextmanager
    def _trying(self, failure: str) -> Iterator[None]:
        try:
            yield
        except BadSave as bad:
            dialogs.tell(self._widget, failure, f"{bad}.")


class DeletedTours(dialogs.Dialog):
    def __init__(self, parent: QWidget, actions: TourActions) -> None:
        tours, note = QListWidget(), Label(wrap=True)
        super().__init__(parent, "Deleted tours", note, tours, accept="Restore", cancel="Close")
        self.tours, self._note, self._actions = tours, note, actions
        self.erase_button = KeyButton("Erase for good")
        self.erase_button.clicked.connect(self._ask_to_erase)
        self.buttons.insertWidget(0, self.erase_button)
        tours.setAccessibleName("Deleted tours")
        tours.setFocus()
        tours.itemDoubleClicked.connect(self.accept)
        actions.changed.connect(self._list)
        self.setMinimumWidth(620)
        self._list()

    def accept(self) -> None:
        chosen = self._deleted[self.tours.currentRow()]
        super().accept()
        self._actions.restore(chosen.path)

    def _list(self) -> None:
        self._deleted = managing.deleted_tours()
        self.tours.clear()
        self.tours.addItems([f"{tour.name} · {tour.detail}" for tour in self._deleted])
        self.tours.setCurrentRow(0)
        self._note.setText("They are kept until you erase them." if self._deleted else "There are none.")
        for button in (self.accept_button, self.erase_button):
            button.setEnabled(bool(self._deleted))

    def _ask_to_erase(self) -> None:
        chosen = self._deleted[self.tours.currentRow()]
        message = f"{chosen.name} will be gone, with no way back."
        dialogs.confirm(
            self, "Erase for good?", message, lambda: self._actions.erase(chosen.path), accept="Erase"
        )
