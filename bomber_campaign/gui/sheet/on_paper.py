"""A sheet for a printer or as a PDF, with its log overleaf if that is wanted."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QMarginsF, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.sheet.clerk import IN_BLACK, IN_COLOUR, Clerk, Lettering
from bomber_campaign.gui.sheet.entries import MissionSheet
from bomber_campaign.gui.sheet.front import LEFT, RIGHT, SHEET_SIZE, paint_front

PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}

_MARGIN_MM = 6
_COLUMNS, _GUTTER = 3, 20
_LINES, _LEADING, _LOG_PX = 53, 12, 10
_COLUMN_WIDTH = (RIGHT - LEFT + _GUTTER) / _COLUMNS - _GUTTER


@dataclass(frozen=True)
class Printing:
    paper: str = "A4"
    black: bool = False
    with_log: bool = False

    def page_layout(self) -> QPageLayout:
        margins, millimetres = QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter
        return QPageLayout(
            QPageSize(PAPERS[self.paper]), QPageLayout.Orientation.Landscape, margins, millimetres
        )


def sheet_pdf(sheet: MissionSheet, printing: Printing) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageLayout(printing.page_layout())
    writer.setTitle(sheet.title)
    writer.setCreator("Bomber Campaign")
    print_sheet(writer, sheet, printing)
    return bytes(buffer.data().data())


def print_sheet(device: QPagedPaintDevice, sheet: MissionSheet, printing: Printing) -> bool:
    """False if the printer would not take it."""
    painter = QPainter()
    if not painter.begin(device):
        return False
    with painter:
        scale = min(device.width() / SHEET_SIZE.width(), device.height() / SHEET_SIZE.height())
        painter.scale(scale, scale)
        inks = IN_BLACK if printing.black else IN_COLOUR
        paint_front(painter, sheet, inks)
        clerk = Clerk(painter, inks)
        for index, (words, how) in enumerate(_log_lines(sheet) if printing.with_log else ()):
            column, line = divmod(index % (_COLUMNS * _LINES), _LINES)
            if not column and not line:
                device.newPage()
                clerk.heading(LEFT, RIGHT, 44, " · ".join(["The log", *filter(None, sheet.heading.values())]))
            left = LEFT + column * (_COLUMN_WIDTH + _GUTTER)
            clerk.write(
                QRectF(left, 54 + line * _LEADING, _COLUMN_WIDTH + _GUTTER, _LEADING), words, how, _LOG_PX
            )
    return True


def _log_lines(sheet: MissionSheet) -> Iterator[tuple[str, Lettering]]:
    """Each zone's heading, and then its sentences run together."""
    told: list[str] = []
    for line in (*sheet.log, None):
        if line is None or line.tone == "heading":
            wrapped = draw.wrapped(" ".join(told), theme.fixed_font("body", _LOG_PX), _COLUMN_WIDTH)
            yield from ((words, "print") for words in wrapped if words)
            told = []
            if line:
                yield line.text, "heading"
        else:
            told.append(line.text)
