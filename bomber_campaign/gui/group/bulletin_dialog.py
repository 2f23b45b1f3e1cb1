"""Copy or save anything that a group puts out, with a look at it first."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QTextEdit, QWidget

from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import column
from bomber_campaign.gui.records.export_dialog import show_on_paper
from bomber_campaign.gui.save_status import SaveStatus
from bomber_campaign.records.group.bulletin import Bulletin
from bomber_campaign.records.reports.exporting import DATA, SUFFIXES
from bomber_campaign.records.reports.pdf import as_rich_text

_FORMATS = {
    "bbcode": "BBCode, for most forums",
    "md": "Markdown",
    "html": "HTML, one file with the map",
    "pdf": "PDF, with the map",
    "csv": "CSV of the figures",
    "json": "JSON of the figures",
}


class BulletinDialog(dialogs.Dialog):
    last_format = "bbcode"

    def __init__(self, parent: QWidget, title: str, bulletin: Bulletin, stem: str) -> None:
        form, status = QComboBox(), SaveStatus()
        text, page = QPlainTextEdit(readOnly=True), QTextEdit(readOnly=True)
        choice = column(Label("Format", "caption"), form, spacing=4)
        super().__init__(parent, title, choice, text, page, status, accept="Copy", cancel="Close")
        self.form, self.text, self.page, self.status = form, text, page, status
        self._bulletin, self._stem = replace(bulletin, document=cache(bulletin.document)), stem
        self.save_button = KeyButton("Save…", "S")
        self.save_button.clicked.connect(self._ask_where)
        self.buttons.insertWidget(2, self.save_button)
        for name, widget in (("Format", form), ("Text", text), ("Preview", page)):
            widget.setAccessibleName(name)
        for key, words in _FORMATS.items():
            if bulletin.columns or key not in DATA:
                form.addItem(words, key)
        form.setCurrentIndex(max(0, form.findData(BulletinDialog.last_format)))
        form.currentIndexChanged.connect(self._show_preview)
        self.resize(820, min(680, parent.window().height() - 60))
        self._show_preview()

    def accept(self) -> None:
        """It stays open, for another format."""
        QGuiApplication.clipboard().setText(self._bulletin.text(self.form.currentData()))
        self.status.say_copied()

    def save_to(self, path: Path) -> None:
        self.status.save(lambda: self._bulletin.content(self.form.currentData()), path)

    def _ask_where(self) -> None:
        name = self._stem + SUFFIXES[self.form.currentData()]
        dialogs.ask_to_save(self, self.windowTitle(), name, self.save_to)

    def _show_preview(self) -> None:
        form = BulletinDialog.last_format = self.form.currentData()
        if laid_out := form in ("html", "pdf"):
            show_on_paper(self.page, as_rich_text(self._bulletin.document()))
        else:
            self.text.setPlainText(self._bulletin.text(form))
        self.page.setVisible(laid_out)
        self.text.setVisible(not laid_out)
        self.accept_button.setEnabled(form != "pdf")
        self.status.say("")
