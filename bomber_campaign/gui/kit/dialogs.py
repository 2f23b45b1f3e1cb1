"""Dialogs in the game's style. None blocks: each is shown with `open` and answers by a callback."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QLayout, QLineEdit, QWidget

from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.surfaces import STRETCH, Item, Scroll, column, row

_WIDTH = 480
_SCROLL_FROM_LINES = 16


class Dialog(QDialog):
    """A title, any content, and buttons. Escape, Cancel and closing it all reject. Closed, it is deleted."""

    def __init__(
        self, parent: QWidget, title: str, *content: Item, accept: str = "OK", cancel: str | None = "Cancel"
    ) -> None:
        # The window is the parent, so that a dialog opened from paper is not itself drawn in ink.
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.accept_button = KeyButton(accept, "Enter", primary=True)
        self.accept_button.clicked.connect(self.accept)
        self.cancel_button = KeyButton(cancel or "", "Esc")
        self.cancel_button.clicked.connect(self.reject)
        self.buttons = row(STRETCH, self.cancel_button, self.accept_button)
        self.setLayout(
            column(Label(title, "title", wrap=True), *content, 4, self.buttons, spacing=12, margin=24)
        )
        self.cancel_button.setVisible(cancel is not None)
        self.accept_button.setDefault(True)
        self.accept_button.setFocus()
        self.set_width(theme.scaled(_WIDTH))

    def set_width(self, width: int) -> None:
        """It is made wider than this if its content needs it."""
        self.setMinimumWidth(max(width, self.minimumSizeHint().width()))
        self._fit_height()

    def showEvent(self, event: QShowEvent) -> None:
        """Buttons may have been added since it was made."""
        if self.minimumSizeHint().width() > self.minimumWidth():
            self.set_width(0)
        super().showEvent(event)

    def _fit_height(self) -> None:
        """Left to itself, Qt allows for wrapped words as if the dialog were much narrower."""
        width = max(self.minimumWidth(), self.sizeHint().width())
        self.resize(width, self.heightForWidth(width))


class TextDialog(Dialog):
    """Asks for one line. `check` gives the reason a text is refused, or "" to take it."""

    def __init__(
        self, parent: QWidget, title: str, message: str, text: str, accept: str, check: Callable[[str], str]
    ) -> None:
        field, problem = QLineEdit(text), Label(tone="alert", wrap=True)
        super().__init__(parent, title, _words(message), field, problem, accept=accept)
        self.field, self.problem, self._check = field, problem, check
        field.setAccessibleName(message or title)
        field.selectAll()
        field.setFocus()
        field.textEdited.connect(problem.clear)

    def text(self) -> str:
        return self.field.text().strip()

    def accept(self) -> None:
        self.problem.setText(self._check(self.text()))
        if self.problem.text():
            self.field.setFocus()
            self._fit_height()
        else:
            super().accept()


def tell(parent: QWidget, title: str, message: str, then: Callable[[], object] | None = None) -> Dialog:
    """Show a message. `then` is called however it is dismissed."""
    dialog = Dialog(parent, title, _words(message), cancel=None)
    if then is not None:
        dialog.finished.connect(lambda _: then())
    dialog.open()
    return dialog


def confirm(
    parent: QWidget,
    title: str,
    message: str,
    then: Callable[[], object],
    *,
    accept: str = "OK",
    cancel: str = "Cancel",
) -> Dialog:
    """Call `then` only if the player agrees."""
    dialog = Dialog(parent, title, _words(message), accept=accept, cancel=cancel)
    dialog.accepted.connect(then)
    dialog.open()
    return dialog


def ask_text(
    parent: QWidget,
    title: str,
    message: str,
    then: Callable[[str], object],
    *,
    text: str = "",
    accept: str = "OK",
    check: Callable[[str], str] = lambda _: "",
) -> TextDialog:
    """Call `then` with a line of text, stripped, once `check` has no complaint."""
    dialog = TextDialog(parent, title, message, text, accept, check)
    dialog.accepted.connect(lambda: then(dialog.text()))
    dialog.open()
    return dialog


def _words(message: str) -> QWidget | QLayout:
    """A long message, such as a mod's list of problems, scrolls."""
    label = Label(message, wrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    if sum(1 + len(line) // 64 for line in message.splitlines()) < _SCROLL_FROM_LINES:
        return label
    scroll = Scroll(column(label, STRETCH))
    scroll.setMinimumSize(640, 340)
    return scroll


Then = Callable[[Path], object]


def ask_to_open(parent: QWidget, title: str, kinds: str, then: Then) -> QFileDialog:
    dialog = _dialog(parent, title, kinds, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()
    return dialog


def ask_to_save(parent: QWidget, title: str, name: str, then: Then) -> QFileDialog:
    """The dialog itself asks before replacing a file."""
    suffix = Path(name).suffix
    dialog = _dialog(parent, title, f"{suffix[1:].upper()} files (*{suffix})", then)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.open()
    return dialog


def _dialog(parent: QWidget, title: str, kinds: str, then: Then) -> QFileDialog:
    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    folder = documents if documents.is_dir() else Path.home()
    dialog = QFileDialog(parent.window(), title, str(folder), f"{kinds};;All files (*)")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    return dialog
