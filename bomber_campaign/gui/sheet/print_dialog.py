"""Print a mission sheet, or save it as a PDF."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QWidget

from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import column
from bomber_campaign.gui.save_status import SaveStatus
from bomber_campaign.gui.sheet.entries import MissionSheet
from bomber_campaign.gui.sheet.on_paper import PAPERS, Printing, print_sheet, sheet_pdf


class SheetPrintDialog(Dialog):
    last = Printing()

    def __init__(self, parent: QWidget, sheet: MissionSheet, stem: str) -> None:
        paper, status = QComboBox(), SaveStatus()
        black, with_log = QCheckBox("Black ink only"), QCheckBox("The log on the back")
        content = column(Label("Paper", "caption"), paper, spacing=4), black, with_log, status
        super().__init__(parent, "On paper", *content, accept="Print…", cancel="Close")
        self.paper, self.black, self.with_log, self.status = paper, black, with_log, status
        self._mission_sheet, self._stem = sheet, stem
        paper.setAccessibleName("Paper")
        paper.addItems(list(PAPERS))
        paper.setCurrentText(self.last.paper)
        black.setChecked(self.last.black)
        with_log.setChecked(self.last.with_log and bool(sheet.log))
        with_log.setEnabled(bool(sheet.log))
        self.save_button = KeyButton("Save as PDF…", "S")
        self.save_button.clicked.connect(self._ask_where)
        self.buttons.insertWidget(2, self.save_button)

    def accept(self) -> None:
        self._printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self._printer.setPageLayout(self._chosen().page_layout())
        self._printer.setDocName(self._stem)
        asking = QPrintDialog(self._printer, self)
        asking.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        asking.finished.connect(self._print)
        QDialog.open(asking)

    def _chosen(self) -> Printing:
        SheetPrintDialog.last = Printing(
            self.paper.currentText(), self.black.isChecked(), self.with_log.isChecked()
        )
        return SheetPrintDialog.last

    def _print(self, accepted: int) -> None:
        if accepted and print_sheet(self._printer, self._mission_sheet, self._chosen()):
            super().accept()
        elif accepted:
            self.status.say("Not printed: the printer would not take it.", failed=True)

    def _ask_where(self) -> None:
        dialogs.ask_to_save(self, "Save the sheet", f"{self._stem}.pdf", self._save)

    def _save(self, path: Path) -> None:
        self.status.save(lambda: sheet_pdf(self._mission_sheet, self._chosen()), path)
