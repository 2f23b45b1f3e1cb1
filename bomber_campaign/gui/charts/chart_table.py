"""One chart on paper: its rows, their odds as bars, and links to the charts that they lead to."""

from fractions import Fraction

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from bomber_campaign.gui.charts.chart_pages import PageRow, PageTable
from bomber_campaign.gui.kit.buttons import ENTER_KEYS
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import icons

_CHANCE = Qt.ItemDataRole.UserRole
_LINK = Qt.ItemDataRole.UserRole + 1
_WIDEST_COLUMN = 230


def chance_in_words(chance: float) -> str:
    """Exact as a fraction, and rounded as a percentage."""
    exact = Fraction(chance).limit_denominator(10_000)
    if exact in (0, 1):
        return "certain" if exact else "never"
    return f"{chance:.1%}  ({exact})"


class _Bars(QStyledItemDelegate):
    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        if chance := index.data(_CHANCE):
            cell = QRectF(option.rect).adjusted(9, 0, -9, -2)
            bar = QRectF(cell.left(), cell.bottom() - 3, cell.width() * chance, 3)
            painter.fillRect(bar, theme.palette().damage)


class ChartTable(QTableWidget):
    """A click on a link follows it, and Enter follows the current row's."""

    followed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Rows of the chart")
        self.setItemDelegate(_Bars(self))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
        self.horizontalHeader().setSectionsClickable(False)
        self.itemClicked.connect(self._follow)

    def show_table(self, table: PageTable) -> None:
        links = max((len(line.follow_ups) for line in table.lines), default=0)
        headings = [*table.headings, *["Then", *[""] * links][:links]]
        self.clear()
        self.setColumnCount(len(headings))
        self.setRowCount(len(table.lines))
        self.setHorizontalHeaderLabels(headings)
        for at, line in enumerate(table.lines):
            for column, item in enumerate(self._items(line)):
                self.setItem(at, column, item)
        self._fit_columns(table.widest)
        self.resizeRowsToContents()
        self.scrollToTop()
        for at in (at for at, line in enumerate(table.lines) if line.rolled):
            self.setCurrentCell(at, 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            cells = (
                self.item(self.currentRow(), at) for at in range(self.currentColumn(), self.columnCount())
            )
            self._follow(next((cell for cell in cells if cell and cell.data(_LINK)), None))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resizeRowsToContents()
        self.scrollTo(self.currentIndex())

    def _follow(self, item: QTableWidgetItem | None) -> None:
        if item and item.data(_LINK):
            self.followed.emit(item.data(_LINK))

    def _fit_columns(self, widest: int | None) -> None:
        header, mode = self.horizontalHeader(), QHeaderView.ResizeMode
        header.setSectionResizeMode(mode.Fixed)
        self.resizeColumnsToContents()
        for column in range(self.columnCount()):
            self.setColumnWidth(column, min(self.columnWidth(column) + 10, theme.scaled(_WIDEST_COLUMN)))
            if column == widest or (widest is None and column):
                header.setSectionResizeMode(column, mode.Stretch)

    def _items(self, line: PageRow) -> list[QTableWidgetItem]:
        items = [QTableWidgetItem(cell) for cell in line.cells]
        items[0].setFont(theme.font("bold", 14))
        if line.rolled:
            items[0].setIcon(icons.icon("right", theme.palette().damage, theme.palette().paper))
            items[0].setData(Qt.ItemDataRole.AccessibleDescriptionRole, "The row that was rolled")
        for chance in line.chances:
            items.append(QTableWidgetItem(chance_in_words(chance)))
            items[-1].setData(_CHANCE, chance)
        face = QFont(theme.font("typed_bold", 13))
        face.setUnderline(True)
        for chart in line.follow_ups:
            items.append(QTableWidgetItem(chart))
            items[-1].setData(_LINK, chart)
            items[-1].setFont(face)
        return items
