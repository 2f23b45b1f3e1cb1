"""One page of the manual, with its pictures fitted and any words that were sought marked."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.manual import contents
from bomber_campaign.gui.manual.typeset import blocks, typeset

_MARGIN = 28
_MOST_MARKS = 400


class Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.page: Path | None = None
        self._set_for: object = None
        self.setObjectName("page")
        self.setAccessibleName("The page")
        self.setOpenLinks(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        theme.changed.connect(self._set_again)

    def show_page(self, page: Path, anchor: str = "") -> None:
        self.page = page
        self._set()
        headings = (block for block in blocks(self.document()) if block.blockFormat().headingLevel())
        found = next((block for block in headings if contents.anchor(block.text()) == anchor), None)
        top = self.document().documentLayout().blockBoundingRect(found).top() if found else 0
        self.setTextCursor(QTextCursor(found or self.document().begin()))
        self.document().size()  # This finishes the layout, without which it cannot scroll so far.
        self.verticalScrollBar().setValue(round(top) - _MARGIN)

    def mark(self, words: str) -> None:
        marks: list[QTextEdit.ExtraSelection] = []
        for word in words.split():
            found = self.document().find(word)
            while not found.isNull() and len(marks) < _MOST_MARKS:
                marks.append(QTextEdit.ExtraSelection())
                marks[-1].cursor = found
                marks[-1].format.setBackground(theme.palette().brass)
                marks[-1].format.setForeground(theme.palette().room)
                found = self.document().find(word, found)
        self.setExtraSelections(marks)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if self.page is None or kind != QTextDocument.ResourceType.ImageResource.value:
            return None
        picture, density = QImage(self.page.parent / QUrl(name).path()), self.devicePixelRatioF()
        if not picture.isNull():
            width = round(min(picture.width(), self._line_width()) * density)
            picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(density)
        return picture

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._set_again()

    def _line_width(self) -> int:
        """In steps, so that dragging the window's edge seldom sets the page again."""
        return max(200, (self.viewport().width() - 2 * _MARGIN - 4) // 40 * 40)

    def _set_again(self) -> None:
        place = self.verticalScrollBar().value()
        self._set()
        self.verticalScrollBar().setValue(place)

    def _set(self) -> None:
        conditions = (self.page, self._line_width(), theme.look())
        if self.page is None or conditions == self._set_for:
            return
        self._set_for, document = conditions, self.document()
        self.setExtraSelections([])
        document.clear()
        self.setFont(theme.font("body", 15))
        document.setDocumentMargin(_MARGIN)
        document.setIndentWidth(24)
        document.setMarkdown(contents.read(self.page))
        typeset(document, theme.inks(self))
