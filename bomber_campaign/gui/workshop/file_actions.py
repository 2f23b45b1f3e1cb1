"""What the workshop's buttons do to the files. A failure is told, and changes nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QLocale, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from bomber_campaign.charts.problems import BadTables
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.dialogs import ask_to_open, ask_to_save
from bomber_campaign.gui.workshop import titles
from bomber_campaign.modding import sharing
from bomber_campaign.modding.editor import Editor
from bomber_campaign.modding.installed import Installed
from bomber_campaign.modding.workspace import Bench
from bomber_campaign.paths import mods_folder


class Commands:
    def __init__(self, parent: QWidget, bench: Bench, done: Callable[[str], None]) -> None:
        """`done` is called after each command, with any news for the player."""
        self._parent, self._bench, self._done = parent, bench, done
        self._editor = Editor(decimal_comma=QLocale().decimalPoint() == ",")

    @property
    def can_undo(self) -> bool:
        return bool(self._bench.mod and self._editor.can_undo(self._bench.mod))

    def make_mod(self) -> None:
        with self._trying("The mod could not be made"):
            self._open(self._editor.new_mod(self._bench.path, titles.file_title(self._bench.path)))

    def copy_mod(self) -> None:
        with self._trying("The copy could not be made"):
            self._open(self._editor.copy_mod(self._mod.draft))

    def add_file(self) -> None:
        with self._trying():
            self._editor.add_file(self._mod, self._bench.path)

    def remove_file(self) -> None:
        mod, path = self._mod, self._bench.path

        def remove() -> None:
            with self._trying():
                self._editor.remove_file(mod, path)

        message = f"This deletes {path} from {mod.title}. Undo brings it back until you close the game."
        dialogs.confirm(self._parent, "Take it out?", message, remove, accept="Take it out")

    def set_cell(self, number: int, column: int, text: str) -> None:
        with self._trying(later=True):
            self._editor.set_cell(self._mod, self._bench.path, number, column, text)

    def repeat_row(self, number: int) -> None:
        with self._trying():
            self._editor.repeat_row(self._mod, self._bench.path, number)

    def delete_row(self, number: int) -> None:
        with self._trying():
            self._editor.delete_row(self._mod, self._bench.path, number)

    def undo(self) -> None:
        with self._trying():
            self._editor.undo(self._mod)

    def move_mod(self, places: int) -> None:
        with self._trying("The order could not be saved"):
            self._bench.move_mod(places)

    def open_file(self) -> None:
        self._hand_over(self._mod.file(self._bench.path))

    def open_folder(self) -> None:
        mod = self._bench.mod
        with self._trying("The mods folder could not be made"):
            mods_folder().mkdir(parents=True, exist_ok=True)
            self._hand_over(mod.path if mod and mod.is_editable else mods_folder())

    def export(self) -> None:
        mod = self._mod

        def export_to(path: Path) -> None:
            with self._trying("The zip could not be written", f"Exported to {path}"):
                sharing.export_zip(mod, path)

        ask_to_save(self._parent, "Export a zip", f"{mod.name.removesuffix('.zip')}.zip", export_to)

    def install(self) -> None:
        ask_to_open(self._parent, "Install a mod", "Zips (*.zip)", self._install_unless_there)

    def _install_unless_there(self, source: Path) -> None:
        def install() -> None:
            with self._trying("The mod was not installed", f"Installed {source.name}"):
                path = sharing.install_zip(source)
                self._bench.reload()
                self._open(next((each.name for each in self._bench.installed if each.path == path), ""))

        if sharing.installed_path(source).exists():
            message = (
                f"{source.name} is already installed. Tours keep their own copies, whichever you choose."
            )
            dialogs.confirm(self._parent, "Replace it?", message, install, accept="Replace")
        else:
            install()

    @property
    def _mod(self) -> Installed:
        if self._bench.mod is None:
            raise FileNotFoundError("The mod is no longer in the mods folder.")
        return self._bench.mod

    def _open(self, name: str) -> None:
        self._bench.reload()
        self._bench.open_mod(name)

    def _hand_over(self, path: Path) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            dialogs.tell(self._parent, "No program opened it", f"You can open it yourself. It is\n{path}")

    @contextmanager
    def _trying(
        self, failure: str = "The change was not saved", news: str = "", later: bool = False
    ) -> Iterator[None]:
        """The table cannot be filled afresh from inside its own editor, so that is done `later`."""
        try:
            yield
        except (OSError, BadTables) as error:
            locked = (
                "\nIf a spreadsheet has it open, close it there."
                if isinstance(error, PermissionError)
                else ""
            )
            dialogs.tell(self._parent, failure, f"{error}{locked}")
            news = ""
        self._bench.reload()
        if later:
            QTimer.singleShot(0, self._parent, lambda: self._done(news))
        else:
            self._done(news)
