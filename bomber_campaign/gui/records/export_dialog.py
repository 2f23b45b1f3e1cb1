"""Copy or save a report, in any format, with a look at it first."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QCheckBox, QComboBox, QPlainTextEdit, QTextEdit, QWidget

from bomber_campaign.campaign.raid import MissionRow, RaidRow
from bomber_campaign.english import capital
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.surfaces import STRETCH, column, row
from bomber_campaign.gui.records.listings import Who
from bomber_campaign.gui.records.png_export import as_png, picture_of
from bomber_campaign.gui.save_status import SaveStatus
from bomber_campaign.narration.turns_of_phrase import outcome, target_of
from bomber_campaign.records.history.aircraft import AircraftRecord
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.history.service import ServiceRecord
from bomber_campaign.records.reports.exporting import (
    SUFFIXES,
    CannotExport,
    Export,
    ExportSubject,
    export_bytes,
    export_text,
    report_of,
)
from bomber_campaign.records.reports.mission_report import Extras
from bomber_campaign.records.reports.pdf import as_rich_text
from bomber_campaign.records.reports.telling.biography import post_of
from bomber_campaign.saves.save_folder import file_stem
from bomber_campaign.saves.saved_tour import SavedTour

_BESIDE_A_PICTURE = 150
# Each format's name, and what is exported for it.
_FORMATS = {
    "BBCode, for most forums": Export("bbcode"),
    "Markdown": Export("md"),
    "HTML, one file with the map": Export("html"),
    "PDF, with the map": Export("pdf"),
    "CSV of the roster": Export("csv", table="roster"),
    "CSV of the missions": Export("csv", table="missions"),
    "JSON of the roster and missions": Export("json"),
    "PNG of the map": Export("png", picture="map"),
    "PNG of the tour’s grid": Export("png", picture="grid"),
    "PNG of the mission sheet": Export("png", picture="sheet"),
    "PNG of the strike photograph": Export("png", picture="strike"),
}


class ExportDialog(Dialog):
    """Opens at a mission, a record, a raid, or else the whole tour. Raises BadSave if it is damaged."""

    last_format = 0

    def __init__(
        self,
        tour: SavedTour,
        mission_id: int | None,
        parent: QWidget,
        who: Who | None = None,
        raid_id: int | None = None,
    ) -> None:
        book = Book(tour.file.db, tour.file.path)
        scope, form, status = QComboBox(), QComboBox(), SaveStatus()
        preview, page = QPlainTextEdit(readOnly=True), QTextEdit(readOnly=True)
        pickers = (
            column(Label(name, "caption"), combo, spacing=4)
            for name, combo in (("Report on", scope), ("Format", form))
        )
        ticks = [
            QCheckBox(words) for words in (f"Every {book.word}’s story", "The dice", "A tally of fighters")
        ]
        choices = row(*pickers, spacing=12), row(*ticks, STRETCH, spacing=16)
        super().__init__(parent, "Export", *choices, preview, page, status, accept="Save…", cancel="Close")
        self.full, self.dice, self.tally = ticks
        self._subjects = _subjects(book)
        self._tour, self._book, self._picture = tour, book, QImage()
        self.scope, self.form, self.preview, self.page, self.status = scope, form, preview, page, status
        self.copy_button = KeyButton("Copy", "C")
        self.copy_button.clicked.connect(self.copy)
        self.buttons.insertWidget(2, self.copy_button)
        self._fill(mission_id, who, raid_id)
        for name, widget in (("Report on", scope), ("Format", form), ("Text", preview), ("Preview", page)):
            widget.setAccessibleName(name)
        for combo in (scope, form):
            combo.currentIndexChanged.connect(self._show_preview)
        for tick in ticks:
            tick.toggled.connect(self._show_preview)
        self.resize(820, min(680, parent.window().height() - 60))
        self._show_preview()

    def wanted(self) -> Export:
        """A box that does not apply to this report is ignored, even if it is ticked."""
        full, dice, tally = (
            box.isEnabled() and box.isChecked() for box in (self.full, self.dice, self.tally)
        )
        subject = self._subjects[self.scope.currentIndex()][1]
        return replace(
            _FORMATS[self.form.currentText()], subject=subject, full=full, extras=Extras(dice, tally)
        )

    def copy(self) -> None:
        if self.wanted().format == "png":
            QGuiApplication.clipboard().setImage(self._picture)
        else:
            QGuiApplication.clipboard().setText(export_text(self._tour.file.db, self._book, self.wanted()))
        self.status.say_copied()

    def accept(self) -> None:
        """It stays open, for another format."""
        wanted = self.wanted()
        stem = stem_of(self._book, wanted.subject)
        stem += {"csv": f"-{wanted.table}", "png": f"-{wanted.picture}"}.get(wanted.format, "")
        dialogs.ask_to_save(self, "Save the report", stem + SUFFIXES[wanted.format], self.save_to)

    def save_to(self, path: Path) -> None:
        wanted, db = self.wanted(), self._tour.file.db
        is_picture = wanted.format == "png"
        self.status.save(
            lambda: as_png(self._picture) if is_picture else export_bytes(db, self._book, wanted), path
        )

    def _fill(self, mission_id: int | None, who: Who | None, raid_id: int | None) -> None:
        kinds = {"airmen": ServiceRecord, "aircraft": AircraftRecord}
        day = (RaidRow, raid_id) if raid_id else (MissionRow, mission_id)
        kind, number = (kinds[who.table], who.id) if who else day
        # A long name must not widen the dialog.
        self.scope.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.scope.setMinimumContentsLength(30)
        self.scope.setMaxVisibleItems(16)
        for index, (name, subject) in enumerate(self._subjects):
            self.scope.addItem(name)
            if subject and type(subject) is kind and subject.id == number:
                self.scope.setCurrentIndex(index)
        self.form.addItems(list(_FORMATS))
        self.form.setCurrentIndex(ExportDialog.last_format)

    def _show_preview(self) -> None:
        ExportDialog.last_format = self.form.currentIndex()
        self._offer_extras()
        wanted = self.wanted()
        laid_out, db = wanted.format in ("html", "pdf", "png"), self._tour.file.db
        self.status.say("")
        self.accept_button.setEnabled(True)
        if wanted.format == "png":
            self._show_picture(wanted)
        elif laid_out:
            show_on_paper(self.page, as_rich_text(report_of(db, self._book, wanted)))
        else:
            self.preview.setPlainText(export_text(db, self._book, wanted))
        self.page.setVisible(laid_out)
        self.preview.setVisible(not laid_out)
        self.copy_button.setEnabled(wanted.format != "pdf" and self.accept_button.isEnabled())

    def _show_picture(self, wanted: Export) -> None:
        text = QTextDocument()
        try:
            self._picture = picture_of(self._tour.file.db, self._book, wanted, self._tour.theatre)
        except CannotExport as error:
            self.status.say(f"{capital(str(error))}.", failed=True)
            self.accept_button.setEnabled(False)
        else:
            ratio, smooth = self.devicePixelRatioF(), Qt.TransformationMode.SmoothTransformation
            shown = self._picture.scaledToWidth(round((self.width() - _BESIDE_A_PICTURE) * ratio), smooth)
            shown.setDevicePixelRatio(ratio)
            QTextCursor(text).insertImage(shown)
        show_on_paper(self.page, text)

    def _offer_extras(self) -> None:
        is_report = self.wanted().is_report
        self.full.setEnabled(is_report and not self.wanted().is_of_one_day)
        self.dice.setEnabled(is_report and self.wanted().tells_missions)
        self.tally.setEnabled(is_report)


def stem_of(book: Book, subject: ExportSubject | None) -> str:
    """The start of a name for its file."""
    match subject:
        case RaidRow() | MissionRow():
            whose = book.names_of([subject]) if isinstance(subject, MissionRow) and book.is_squadron else []
            words = [f"{book.raid_word} {subject.number}", *whose]
        case ServiceRecord(man=named) | AircraftRecord(bomber=named):
            words = [named.name]
        case _:
            words = []
    return "-".join(map(file_stem, [book.info.name, *words]))


def show_on_paper(page: QTextEdit, text: QTextDocument) -> None:
    """On the day's paper whatever the palette, as the file will be."""
    sheet = text.rootFrame().frameFormat()
    sheet.setBackground(theme.DAY.paper)
    sheet.setMargin(0)
    sheet.setPadding(32)
    text.rootFrame().setFrameFormat(sheet)
    text.setParent(page)
    page.setDocument(text)


def _subjects(book: Book) -> list[tuple[str, ExportSubject | None]]:
    return [
        ("The whole tour", None),
        *(each for raid in book.raids for each in _reports_of(book, raid)),
        *((f"{each.bomber.name}, {each.bomber.type}", each) for each in book.aircraft),
        *(
            (f"{each.man.name}, {post_of(book, each)}", each)
            for each in [*book.crew, *book.spares, *book.absent]
        ),
    ]


def _reports_of(book: Book, raid: RaidRow) -> list[tuple[str, ExportSubject]]:
    day, parts = f"{capital(book.raid_word)} {raid.number}", book.parts_of(raid)
    whole = f"{day}, {target_of(raid)}: {outcome(raid).lower()}"
    if not book.is_squadron:
        return [(whole, parts[0])]
    each_bomber = zip(book.names_of(parts), parts, strict=True)
    return [
        (whole, raid),
        *((f"    {day}, {name}: {outcome(each).lower()}", each) for name, each in each_bomber),
    ]
