"""What the workshop's buttons do to the files. A failure is told, and changes nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QLocale, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from bomber_campaign.charts.problems import BadTables
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.workshop import workshop_wording as wording
from bomber_campaign.modding import sharing
from bomber_campaign.modding.editor import ModEditor
from bomber_campaign.modding.installed import InstalledMod
from bomber_campaign.modding.workspace import Workspace
from bomber_campaign.paths import mods_folder

_HELD = "\nIf a spreadsheet has it open, close it there."
P = ParamSpec("P")


class FileActions:
    def __init__(self, parent: QWidget, workspace: Workspace, done: Callable[[str], None]) -> None:
        """`done` is called after each command, with any news for the player."""
        self._parent, self._workspace, self._done = parent, workspace, done
        self._editor = ModEditor(decimal_comma=QLocale().decimalPoint() == ",")

    @property
    def can_undo(self) -> bool:
        return bool(self._workspace.mod and self._editor.can_undo(self._workspace.mod))

    def make_mod(self) -> None:
        with self._trying("The mod could not be made"):
            self._open(self._editor.new_mod(self._workspace.path, wording.file_title(self._workspace.path)))

    def copy_mod(self) -> None:
        with self._trying("The copy could not be made"):
            self._open(self._editor.copy_mod(self._mod.draft))

    def write_workbook(self) -> None:
        workspace = self._workspace
        with self._trying("The workbook could not be made", "The campaign is now a workbook, in a new mod."):
            name = workspace.campaign_name(workspace.theatre_id)
            self._open(self._editor.workbook_mod(workspace.theatre_id, workspace.drafts, name))

    def edit(
        self,
        change: Callable[Concatenate[ModEditor, InstalledMod, str, P], None],
        *given: P.args,
        **named: P.kwargs,
    ) -> None:
        """Make one of the editor's changes to the open file."""
        with self._trying(later=change is ModEditor.set_cell):
            change(self._editor, self._mod, self._workspace.path, *given, **named)

    def add_file(self) -> None:
        self.edit(ModEditor.add_file)

    def remove_file(self) -> None:
        mod, path = self._mod, self._workspace.path

        def remove() -> None:
            with self._trying():
                self._editor.remove_file(mod, path)

        message = f"This deletes {path} from {mod.title}. Undo brings it back until you close the game."
        dialogs.confirm(self._parent, "Take it out?", message, remove, accept="Take it out")

    def undo(self) -> None:
        with self._trying():
            self._editor.undo(self._mod)

    def move_mod(self, places: int) -> None:
        with self._trying("The order could not be saved"):
            self._workspace.move_mod(places)

    def open_file(self) -> None:
        self._hand_over(self._mod.file(self._workspace.path))

    def open_folder(self) -> None:
        mod = self._workspace.mod
        with self._trying("The mods folder could not be made"):
            mods_folder().mkdir(parents=True, exist_ok=True)
            self._hand_over(mod.path if mod and mod.is_editable else mods_folder())

    def export(self) -> None:
        mod = self._mod

        def export_to(path: Path) -> None:
            with self._trying("The zip could not be written", f"Exported to {path}"):
                sharing.export_zip(mod, path)

        dialogs.ask_to_save(self._parent, "Export a zip", f"{mod.name.removesuffix('.zip')}.zip", export_to)

    def install(self) -> None:
        dialogs.ask_to_open(self._parent, "Install a mod", "Zips (*.zip)", self._install_unless_there)

    def _install_unless_there(self, source: Path) -> None:
        def install() -> None:
            with self._trying("The mod was not installed", f"Installed {source.name}"):
                path = sharing.install_zip(source)
                self._workspace.reload()
                self._open(next((each.name for each in self._workspace.installed if each.path == path), ""))

        if sharing.installed_path(source).exists():
            message = (
                f"{source.name} is already installed. Tours keep their own copies, whichever you choose."
            )
            dialogs.confirm(self._parent, "Replace it?", message, install, accept="Replace")
        else:
            install()

    @property
    def _mod(self) -> InstalledMod:
        if self._workspace.mod is None:
            raise FileNotFoundError("The mod is no longer in the mods folder.")
        return self._workspace.mod

    def _open(self, name: str) -> None:
        self._workspace.reload()
        self._workspace.open_mod(name)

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
            locked = _HELD if isinstance(error, PermissionError) else ""
            dialogs.tell(self._parent, failure, f"{error}{locked}")
            news = ""
        self._workspace.reload()
        if later:
            QTimer.singleShot(0, self._parent, lambda: self._done(news))
        else:
            self._done(news)
