"""A report as a PDF. It needs Qt's text layout, but neither its widgets nor a display."""

from functools import cache

from PySide6.QtCore import QBuffer, QByteArray, QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt, QUrl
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
    QTextFormat,
)
from PySide6.QtSvg import QSvgRenderer

from bomber_campaign.geography.svg import routes_svg
from bomber_campaign.paths import RESOURCES
from bomber_campaign.records.reports.document import Document
from bomber_campaign.records.reports.markup import render

_DPI = 96
_MARGIN = 64
_MAP_SIZE = (664, 400)
_MAP_SHARPNESS = 3
_HEADING_MARGIN = 8  # In the template only headings, and the map, have so much space above them.
_ROOM_UNDER_HEADING = 100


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
    body = QSizeF(writer.width() - 2 * _MARGIN, writer.height() - 2 * _MARGIN)
    text = _laid_out(report, writer, body)
    with QPainter(writer) as painter:
        for page in range(text.pageCount()):
            if page:
                writer.newPage()
            _paint_page(painter, text, page, report.title)
    return bytes(buffer.data().data())


@cache
def _start_qt() -> object:
    """Returns the application, so that the cache keeps it alive."""
    app = QGuiApplication.instance() or QGuiApplication(["bomber-campaign", "-platform", "offscreen"])
    for font in sorted((RESOURCES / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(font))
    return app


def as_rich_text(report: Document) -> QTextDocument:
    """The report with its map and pictures, not yet cut into pages."""
    text = QTextDocument()
    text.setDefaultFont(_font(14))
    text.setHtml(render(report, "print"))
    images = {
        f"picture-{index}": QImage.fromData(section.picture)
        for index, section in enumerate(report.sections)
        if section.picture
    }
    for name, image in (images | ({"map": _map(report)} if report.routes else {})).items():
        text.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
    return text


def _laid_out(report: Document, writer: QPdfWriter, body: QSizeF) -> QTextDocument:
    text = as_rich_text(report)
    text.documentLayout().setPaintDevice(writer)
    text.setDocumentMargin(0)
    text.setUseDesignMetrics(True)
    text.setPageSize(body)
    _keep_headings_with_their_text(text)
    return text


def _keep_headings_with_their_text(text: QTextDocument) -> None:
    """Qt knows no such rule, so a heading near the foot of a page is given a page break."""
    block, height = text.begin(), text.pageSize().height()
    while block.isValid():
        top = text.documentLayout().blockBoundingRect(block).top() % height
        if block.blockFormat().topMargin() >= _HEADING_MARGIN and top > height - _ROOM_UNDER_HEADING:
            form = block.blockFormat()
            form.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            QTextCursor(block).setBlockFormat(form)
        block = block.next()


def _map(report: Document) -> QImage:
    image = QImage(QSize(*_MAP_SIZE) * _MAP_SHARPNESS, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        QSvgRenderer(QByteArray(routes_svg(report.routes, *_MAP_SIZE).encode())).render(painter)
    return image


def _paint_page(painter: QPainter, text: QTextDocument, page: int, title: str) -> None:
    body = text.pageSize()
    painter.save()
    painter.translate(_MARGIN, _MARGIN - page * body.height())
    text.drawContents(painter, QRectF(QPointF(0, page * body.height()), body))
    painter.restore()
    painter.setFont(_font(11))
    painter.setPen(QColor("#52543e"))
    foot = QRectF(_MARGIN, _MARGIN + body.height() + 16, body.width(), 20)
    painter.drawText(foot, Qt.AlignmentFlag.AlignLeft, title)
    painter.drawText(foot, Qt.AlignmentFlag.AlignRight, f"Page {page + 1} of {text.pageCount()}")


def _font(px: int) -> QFont:
    font = QFont("Barlow")
    font.setPixelSize(px)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font
