"""A report as a PDF. It needs Qt's text layout, but neither its widgets nor a display.

Qt sets the text as one long sheet, which is cut into pages here. Its own paging splits a table's rows,
leaves a hidden copy of each line at a break, and miscounts once a heading is moved to the next page.
"""

import os
import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QGuiApplication,
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextCursor,
    QTextDocument,
    QTextLine,
)

from bomber_campaign.geography.svg import routes_svg
from bomber_campaign.paths import RESOURCES
from bomber_campaign.records.reports.document import Document, render
from bomber_campaign.records.reports.images import face_image, svg_image

_DPI = 96
_MARGIN = 64
_MAP_SIZE = (664, 400)
_MAP_SHARPNESS, _PHOTOGRAPH_SHARPNESS = 3, 1
_CELL_PADDING = 2


@dataclass
class _Strip:
    """What is never cut in two: a line of a paragraph, or a row of a table."""

    box: QRectF = field(default_factory=QRectF)
    lines: list[tuple[QTextLine, QPointF]] = field(default_factory=list)
    leads: bool = False
    """It may not end a page."""
    header: "_Strip | None" = None
    """The column names of its table, which each page repeats."""


def as_pdf(report: Document) -> bytes:
    _start_qt()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(_DPI)
    writer.setTitle(report.title)
    writer.setCreator("Bomber Campaign")
    body = QRectF(0, 0, writer.width(), writer.height()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
    text = as_rich_text(report)
    text.documentLayout().setPaintDevice(writer)
    text.setDocumentMargin(0)
    text.setUseDesignMetrics(True)
    text.setTextWidth(body.width())
    pages = _pages(_strips(text), body.height())
    with QPainter(writer) as painter:
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            _paint_page(painter, body, page)
            _paint_foot(painter, body, report.title, f"Page {number} of {len(pages)}")
    return bytes(buffer.data().data())


def find_system_fonts() -> None:
    """Before Qt starts. Off the screen it looks for none on Windows, and ours have only Latin letters."""
    if sys.platform == "win32":
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")))


@cache
def _start_qt() -> object:
    """Returns the application, so that the cache keeps it alive."""
    find_system_fonts()
    app = QGuiApplication.instance() or QGuiApplication(["bomber-campaign", "-platform", "offscreen"])
    for font in sorted((RESOURCES / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(font))
    return app


def as_rich_text(report: Document) -> QTextDocument:
    """The report with its map and pictures, not yet cut into pages."""
    text = QTextDocument()
    text.setDefaultFont(_font(14))
    option = text.defaultTextOption()
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)  # Even if a line begins with a name in Hebrew.
    text.setDefaultTextOption(option)
    text.setHtml(render(report, "print"))
    images = {
        f"picture-{index}": QImage.fromData(section.picture)
        for index, section in enumerate(report.sections)
        if section.picture
    }
    for index, section in enumerate(report.sections):
        images |= {f"face-{index}-{n}": face_image(each.portrait) for n, each in enumerate(section.faces)}
        if section.photograph:
            images[f"photograph-{index}"] = svg_image(section.photograph.svg, _PHOTOGRAPH_SHARPNESS)
    if report.routes:
        images["map"] = svg_image(routes_svg(report.routes, *_MAP_SIZE), _MAP_SHARPNESS)
    for name, image in images.items():
        text.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
    return text


def _strips(text: QTextDocument) -> list[_Strip]:
    strips: dict[tuple[int, int], _Strip] = {}
    block = text.begin()
    while block.isValid():
        origin, layout = text.documentLayout().blockBoundingRect(block).topLeft(), block.layout()
        table = QTextCursor(block).currentTable()
        for index in range(layout.lineCount() if block.text() else 0):
            if table:
                start, row = table.firstPosition(), table.cellAt(block.position()).row()
                header = strips.get((start, 0)) if table.format().headerRowCount() else None
                strip = strips.setdefault((start, row), _Strip(leads=not row, header=header))
            else:
                leads = block.userState() == 1 or index == 0 < layout.lineCount() - 1
                strip = strips[block.position(), index] = _Strip(leads=leads)
            strip.box |= layout.lineAt(index).rect().translated(origin)
            strip.lines.append((layout.lineAt(index), origin))
        block = block.next()
    return list(strips.values())


def _pages(strips: list[_Strip], height: float) -> list[list[_Strip]]:
    pages: list[list[_Strip]] = [[]]
    for strip in strips:
        page = pages[-1]
        if page and strip.box.bottom() - _top_of(page) > height:
            pages.append([])
            while len(page) > 1 and page[-1].leads:
                pages[-1].insert(0, page.pop())
        pages[-1].append(strip)
    return pages


def _top_of(page: list[_Strip]) -> float:
    first = page[0]
    return first.box.top() - (first.header.box.height() + 2 * _CELL_PADDING if first.header else 0)


def _paint_page(painter: QPainter, body: QRectF, page: list[_Strip]) -> None:
    placed = [(header, header.box.top())] if (header := page[0].header) else []
    for strip, top in placed + [(strip, _top_of(page)) for strip in page]:
        shift = body.topLeft() - QPointF(0, top)
        for line, origin in strip.lines:
            line.draw(painter, origin + shift)
        if strip.header:
            rule = strip.box.bottom() + shift.y() + _CELL_PADDING
            painter.setPen(QColor("#cfc6a9"))
            painter.drawLine(QLineF(body.left(), rule, body.right(), rule))


def _paint_foot(painter: QPainter, body: QRectF, title: str, number: str) -> None:
    painter.setFont(_font(11))
    painter.setPen(QColor("#52543e"))
    foot = QRectF(body.left(), body.bottom() + 20, body.width(), 20)
    painter.drawText(foot, Qt.AlignmentFlag.AlignLeft, title)
    painter.drawText(foot, Qt.AlignmentFlag.AlignRight, number)


def _font(px: int) -> QFont:
    font = QFont("Barlow")
    font.setPixelSize(px)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("liga"), 0)  # A ligature is not found by a search of the PDF.
    return font
