"""Setting a page of Markdown in the game's type."""

from collections.abc import Iterator

from PySide6.QtGui import (
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.theme import Inks
from bomber_campaign.gui.kit.paint import draw

_HEADING_SIZES = {1: 38, 2: 23}
_Span = tuple[int, int, QTextCharFormat]


def blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def typeset(document: QTextDocument, inks: Inks) -> None:
    cursor = QTextCursor(document)
    cursor.beginEditBlock()
    for block in blocks(document):
        cursor.setPosition(block.position())
        cursor.setBlockFormat(_spaced(block, inks, in_table=cursor.currentTable() is not None))
        for start, length, old in _spans(block):
            cursor.setPosition(start)
            cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(_lettered(old, block, inks))
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _rule(frame, inks)
    cursor.endEditBlock()


def _spans(block: QTextBlock) -> list[_Span]:
    """Taken before any is changed, since Qt joins neighbours that come to look alike."""
    spans, place = [], block.begin()
    while not place.atEnd():
        fragment = place.fragment()
        spans.append((fragment.position(), fragment.length(), fragment.charFormat()))
        place += 1
    return spans


def _is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)


def _spaced(block: QTextBlock, inks: Inks, in_table: bool) -> QTextBlockFormat:
    form = block.blockFormat()
    above, below = (22, 6) if form.headingLevel() else (2, 2) if block.textList() or in_table else (4, 10)
    if _is_code(block):
        above, below = 0 if _is_code(block.previous()) else 6, 0 if _is_code(block.next()) else 12
        form.setBackground(inks.raised)
        form.setNonBreakableLines(False)
    elif "\ufffc" not in block.text() and not in_table:
        form.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    form.setTopMargin(above)
    form.setBottomMargin(below)
    return form


def _lettered(form: QTextCharFormat, block: QTextBlock, inks: Inks) -> QTextCharFormat:
    if level := block.blockFormat().headingLevel():
        form.clearProperty(QTextFormat.Property.FontSizeAdjustment)
        form.setFont(draw.caps_font(_HEADING_SIZES.get(level, 17)))
        form.setForeground(inks.heading if level == 2 else inks.text)
    elif form.fontFixedPitch() or _is_code(block):
        form.clearProperty(QTextFormat.Property.FontPointSize)
        form.setFont(theme.font("typed", 12 if _is_code(block) else 14))
    if form.isAnchor():
        form.setForeground(inks.focus)
        form.setFontUnderline(True)
    return form


def _rule(table: QTextTable, inks: Inks) -> None:
    form = table.format()
    form.setBorder(1)
    form.setBorderBrush(inks.line)
    form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    form.setBorderCollapse(True)
    form.setCellPadding(6)
    form.setCellSpacing(0)
    form.setTopMargin(8)
    form.setBottomMargin(12)
    table.setFormat(form)
    for across in range(table.columns()):
        heading = table.cellAt(0, across).format()
        heading.setBackground(inks.raised)
        table.cellAt(0, across).setFormat(heading)
