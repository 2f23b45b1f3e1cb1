"""Dialogs in the game's style. None blocks: each is shown with `open` and answers by a callback."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QStandardPaths, Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QLayout, QLineEdit, QTreeWidget, QWidget

from bomber_campaign.gui.kit.buttons import KeyButton, key_names
from bomber_campaign.gui.kit.labels import Label, Notice
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import metrics, room_over
from bomber_campaign.gui.kit.surfaces import STRETCH, Item, Panel, Paper, Scroll, column, row

_WIDTH = 480
_SCROLL_BAR = 12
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
        self._content = column(*content, spacing=12)
        self._sheet = column(Label(title, "title", wrap=True), self._content, 4, self.buttons, spacing=12)
        self._sheet.setContentsMargins(24, *(12, 24, 12) if metrics(parent).short else (24, 24, 24))
        self.setLayout(self._sheet)
        self.cancel_button.setVisible(cancel is not None)
        self.accept_button.setDefault(True)
        self.accept_button.setFocus()
        self.set_width(theme.scaled(_WIDTH))
        self.as_text = QShortcut(QKeySequence("F5"), self)  # The window's own keys do not reach a dialog.
        self.as_text.activated.connect(self._show_as_text)

    def set_width(self, width: int) -> None:
        """It is made wider than this if its content needs it."""
        self.setMinimumWidth(max(min(width, room_over(self).width()), self.minimumSizeHint().width()))
        self._fit_height()

    def showEvent(self, event: QShowEvent) -> None:
        """Buttons may have been added since it was made."""
        if self.minimumSizeHint().width() > self.minimumWidth():
            self.set_width(0)
        self._keep_in_room()
        super().showEvent(event)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():  # Its content may have grown.
            self._keep_in_room()
        return handled

    def _show_as_text(self) -> None:
        from bomber_campaign.gui.kit.access.screen_text import ScreenText

        ScreenText(self).open()

    def _fit_height(self) -> None:
        """Left to itself, Qt allows for wrapped words as if the dialog were much narrower."""
        width = max(self.minimumWidth(), self.sizeHint().width())
        self.resize(width, self.heightForWidth(width))

    def _keep_in_room(self) -> None:
        """Content that is too tall scrolls, so that the title and the buttons stay in sight."""
        room, focused = room_over(self), self.focusWidget()
        needed = max(self._sheet.minimumHeightForWidth(self.width()), self.minimumSizeHint().height())
        if needed > room.height() and (place := self._sheet.indexOf(self._content)) >= 0:
            self._sheet.removeItem(self._content)
            self._sheet.insertWidget(place, scroll := Scroll(self._content), 1)
            scroll.show()
            self.setMinimumWidth(min(self.width() + _SCROLL_BAR, room.width()))
            self._sheet.activate()
            (focused or self.accept_button).setFocus()
        self.resize(self.size().boundedTo(room))
        if self.isVisible() and self.y() < (top := self.screen().availableGeometry().top()):
            self.move(self.x(), top)


class ReferenceWindow(QDialog):
    """A window to keep open beside the game, with an index to search on its left. Closing only hides it."""

    def __init__(self, parent: QWidget | None, subject: str) -> None:
        super().__init__(parent)
        self.heading, self.search, self.index = Label(subject, "heading"), QLineEdit(), QTreeWidget()
        self.back, self.close_button = KeyButton("Back", "Alt+Left"), KeyButton("Close", "Esc")
        self.search.setPlaceholderText(key_names(f"Search {subject.lower()} (Ctrl+F)"))
        self.search.setAccessibleName(f"Search {subject.lower()}")
        self.index.setAccessibleName(subject)
        self.index.setHeaderHidden(True)
        self.index.setIndentation(16)
        self.close_button.clicked.connect(self.reject)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)

    def set_page(self, page: QLayout) -> None:
        side = Panel(
            column(self.heading, self.search, self.index, row(self.back, self.close_button), margin=16)
        )
        side.setFixedWidth(theme.scaled(290))
        self.setLayout(row(side, Paper(page), spacing=0))
        self.resize(min(theme.scaled(1100), 1240), 660)

    def come_up(self) -> None:
        if not self.isVisible():
            self.resize(self.size().boundedTo(room_over(self)))
        self.show()
        self.raise_()
        self.activateWindow()


class TextDialog(Dialog):
    """Asks for one line. `check` gives the reason a text is refused, or "" to take it."""

    def __init__(
        self, parent: QWidget, title: str, message: str, text: str, accept: str, check: Callable[[str], str]
    ) -> None:
        field, problem = QLineEdit(text), Notice(tone="alert", wrap=True)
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
    if sum(1 + len(line) // 64 for line in message.splitlines()) < _SCROLL_FROM_LINES:
        return label
    scroll = Scroll(column(label, STRETCH))
    scroll.setMinimumSize(640, 340)
    return scroll


Then = Callable[[Path], object]


def ask_to_open(parent: QWidget, title: str, kinds: str, then: Then, several: bool = False) -> QFileDialog:
    dialog = _dialog(parent, title, kinds, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile)
    dialog.open()
    return dialog


def ask_to_open_several(
    parent: QWidget, title: str, kinds: str, then: Callable[[list[Path]], object]
) -> QFileDialog:
    dialog = ask_to_open(parent, title, kinds, lambda _: then(list(map(Path, dialog.selectedFiles()))), True)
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
