"""Correct a name, and add notes and a picture."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImageReader, QImageWriter
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from bomber_campaign.campaign.portraits import Gallery
from bomber_campaign.campaign.roster import LONGEST_NAME, name_problem
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.labels import Label, Notice
from bomber_campaign.gui.kit.paint.likeness import Likeness
from bomber_campaign.gui.kit.surfaces import STRETCH, column, row
from bomber_campaign.gui.records.pages.subject import Subject
from bomber_campaign.records.history.corrections import Edit

_PICTURES = "Pictures (*.png *.jpg *.jpeg *.bmp *.gif *.webp)"


class EditDialog(Dialog):
    def __init__(self, parent: QWidget, subject: Subject, picture: bytes | None, gallery: Gallery) -> None:
        name, town, notes = (
            QLineEdit(subject.name),
            QLineEdit(subject.town or ""),
            QPlainTextEdit(subject.notes),
        )
        preview, problem = Likeness(96), Notice(tone="alert", wrap=True)
        choose, remove = KeyButton("Choose a picture…"), KeyButton("Remove it")
        another = KeyButton("Draw another")
        fields = [("Name", name), *([] if subject.town is None else [("Home town", town)])]
        super().__init__(
            parent,
            "Edit record",
            row(
                *(column(Label(caption, "caption"), field, spacing=4) for caption, field in fields),
                spacing=12,
            ),
            column(Label("Notes", "caption"), notes, spacing=4),
            Label("Nose art" if subject.town is None else "Portrait", "caption"),
            row(preview, *[another] * bool(subject.portrait), choose, remove, STRETCH),
            problem,
            accept="Save",
        )
        self.name, self.town, self.notes, self.problem = name, town, notes, problem
        self.choose_button, self.remove_button = choose, remove
        self.another_button, self._portrait, self._gallery = another, subject.portrait, gallery
        another.clicked.connect(self._draw_another)
        self._subject, self._preview = subject, preview
        for caption, field in (*fields, ("Notes", notes)):
            field.setAccessibleName(caption)
        town.setMaxLength(LONGEST_NAME)
        notes.setTabChangesFocus(True)
        choose.clicked.connect(
            lambda: dialogs.ask_to_open(self, "Choose a picture", _PICTURES, self.take_picture)
        )
        remove.clicked.connect(lambda: self._set_picture(None))
        self._set_picture(picture)
        self.resize(600, 480)
        name.setFocus()

    def edit(self) -> Edit:
        who, town = self._subject.who, None if self._subject.town is None else self.town.text()
        face = self._portrait.face if self._portrait and self._portrait != self._subject.portrait else None
        return Edit(who.table, who.id, self.name.text(), self.notes.toPlainText(), self._picture, town, face)

    def take_picture(self, path: Path) -> None:
        try:
            self._set_picture(load_picture(path))
        except BadPicture as bad:
            self.problem.setText(str(bad))

    def accept(self) -> None:
        self.problem.setText(name_problem(self.name.text()))
        if self.problem.text():
            self.name.setFocus()
        else:
            super().accept()

    def _draw_another(self) -> None:
        if self._portrait:
            self._portrait = replace(self._portrait, face=self._gallery.face_after(self._portrait.face))
            self._set_picture(None)

    def _set_picture(self, picture: bytes | None) -> None:
        self._picture = picture
        self._preview.show_likeness(self._portrait or self._subject.nose, picture, self._subject.name)
        self.remove_button.setEnabled(picture is not None)
        self.problem.clear()


LONGEST_SIDE = 512
MOST_MEGABYTES, MOST_MEGAPIXELS = 30, 50

_QUALITY = 88


class BadPicture(Exception):
    """Says why the file cannot be used."""


def load_picture(path: Path) -> bytes:
    """As a JPEG, or a PNG if it has see-through parts."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size, fit = reader.size(), Qt.AspectRatioMode.KeepAspectRatio
    if (
        reader.device().size() > MOST_MEGABYTES * 2**20
        or size.width() * size.height() > MOST_MEGAPIXELS * 10**6
    ):
        most = f"{MOST_MEGABYTES} MB and {MOST_MEGAPIXELS} million pixels"
        raise BadPicture(f"{path.name} cannot be used: a picture may have at most {most}.")
    if max(size.width(), size.height()) > LONGEST_SIDE:
        reader.setScaledSize(size.scaled(LONGEST_SIDE, LONGEST_SIDE, fit).expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise BadPicture(f"{path.name} cannot be used: {_reason(reader)}.")
    stored = QBuffer()
    stored.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QImageWriter(stored, b"png" if image.hasAlphaChannel() else b"jpeg")
    if not image.hasAlphaChannel():
        writer.setQuality(_QUALITY)
    if not writer.write(image):
        raise BadPicture(f"{path.name} cannot be stored: {writer.errorString()}.")
    return bytes(stored.data().data())


def _reason(reader: QImageReader) -> str:
    errors = QImageReader.ImageReaderError
    return {
        errors.FileNotFoundError: "it is not there, or may not be read",
        errors.UnsupportedFormatError: "it is not a picture of a known kind, such as PNG or JPEG",
        errors.InvalidDataError: "it is damaged, or too large to read",
    }.get(reader.error(), reader.errorString())
