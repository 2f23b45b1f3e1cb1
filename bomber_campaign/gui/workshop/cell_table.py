"""A file's cells as a table in ink on paper, with two columns of our own: the odds, and what was printed."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from bomber_campaign.charts.problems import Problem
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.workshop import workshop_wording as wording
from bomber_campaign.modding.listing import ListedRow, Listing

Index = QModelIndex | QPersistentModelIndex
ODDS, AGAINST = "Odds", "Against print"

_Role = Qt.ItemDataRole
_TOP = QModelIndex()


class CellModel(QAbstractTableModel):
    edited = Signal(int, int, str)
    """The row as a spreadsheet numbers it, the column's index, and the new text."""

    def __init__(self) -> None:
        super().__init__()
        self.listing = Listing((), ())
        self.titles: list[str] = []
        self.editable = False
        self._problems: Sequence[Problem] = ()

    def show_listing(self, listing: Listing, problems: Sequence[Problem], editable: bool) -> None:
        self.beginResetModel()
        self.listing, self._problems, self.editable = listing, problems, editable
        self.titles = list(listing.columns)
        self.titles += [ODDS] if any(row.odds for row in listing.rows) else []
        self.titles += [AGAINST] if any(row.standing != "same" for row in listing.rows) else []
        self.endResetModel()

    def row_at(self, index: Index) -> ListedRow:
        return self.listing.rows[index.row()]

    def text_at(self, index: Index) -> str:
        row, title = self.row_at(index), self.titles[index.column()]
        if title == ODDS:
            return wording.chance(row.odds) if row.odds else ""
        return wording.difference(row) if title == AGAINST else row.cells[index.column()]

    def faults_at(self, index: Index) -> list[str]:
        """A problem with no column of this file is marked on its row's first cell."""
        number, title = self.row_at(index).number, self.titles[index.column()]
        return [
            problem.cause
            for problem in self._problems
            if number and problem.place.row == number and title == self.titles[self.column_of(problem)]
        ]

    def column_of(self, problem: Problem) -> int:
        name = fold(problem.column)
        return self.titles.index(name) if name and name in self.titles else 0

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.listing.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.titles[section].upper()
        return str(self.listing.rows[section].number or "")

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role in (_Role.DisplayRole, _Role.EditRole):
            return self.text_at(index)
        if role == _Role.ToolTipRole:
            was = self.row_at(index).was.get(self.titles[index.column()])
            printed = "" if was is None else f"Printed: {was or 'blank'}"
            return tips.plain(tips.lines(self.text_at(index), printed, *self.faults_at(index)))
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        is_cell = index.isValid() and index.column() < len(self.listing.columns) and self.row_at(index).number
        return flags | Qt.ItemFlag.ItemIsEditable if self.editable and is_cell else flags

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if value != self.text_at(index):
            self.edited.emit(self.row_at(index).number, index.column(), value)
        return True


_PADDING = 8
_BAR = 56
_NARROWEST, _WIDEST, _ODDS_WIDTH = 90, 420, 164
_MEASURED_ROWS = 200
_SHARES = {ODDS: 9, "result": 1.4, "effect": 1.5, AGAINST: 0.9, "notes": 0.6}
"""How much room a column keeps, beside the others, when there is too little."""


class CellTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.rows = CellModel()
        self._wanted: list[float] = []
        self.setModel(self.rows)
        self.setItemDelegate(_CellDelegate(self))
        self.setAccessibleName("The table's rows")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        self.rows.modelReset.connect(self._measure)
        theme.changed.connect(self._measure)

    def finish_typing(self) -> None:
        """A click on a button does not move the focus, which is what would keep the cell being typed in."""
        if self.state() == QTableView.State.EditingState:
            self.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _measure(self) -> None:
        self.verticalHeader().setDefaultSectionSize(theme.scaled(27))
        self._wanted = [self._width_of(at) for at in range(len(self.rows.titles))]
        self._fit()

    def _width_of(self, column: int) -> float:
        title = self.rows.titles[column]
        if title == ODDS:
            return theme.scaled(_ODDS_WIDTH)
        shown = range(min(self.rows.rowCount(), _MEASURED_ROWS))
        texts = {self.rows.text_at(self.rows.index(at, column)) for at in shown}
        widths = [
            draw.width(title.upper(), theme.font("head", 14)),
            *(draw.width(t, _face(title)) for t in texts),
        ]
        return min(max(widths) + 2 * _PADDING + 4, theme.scaled(_WIDEST))

    def _fit(self) -> None:
        """The widest columns of words give way first, so that the odds stay in sight."""
        limit = theme.scaled(_WIDEST)
        while limit > theme.scaled(_NARROWEST) and sum(self._widths(limit)) > self.viewport().width():
            limit -= 4
        for at, width in enumerate(self._widths(limit)):
            self.setColumnWidth(at, width)

    def _widths(self, limit: int) -> list[int]:
        pairs = zip(self.rows.titles, self._wanted, strict=False)
        return [round(min(width, _SHARES.get(title, 1) * limit)) for title, width in pairs]


def _face(title: str) -> QFont:
    if title == "effect":
        return theme.font("typed", 13)
    return theme.font("bold" if title == "chart" else "body", 13 if title in (ODDS, AGAINST) else 14)


class _CellDelegate(QStyledItemDelegate):
    def __init__(self, grid: CellTable) -> None:
        super().__init__(grid)
        self._grid, self._rows = grid, grid.rows

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        return QLineEdit(parent)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect.adjusted(0, -2, max(0, 90 - option.rect.width()), 2))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        inks, rect = theme.inks(self._grid), QRectF(option.rect)
        row, title = self._rows.row_at(index), self._rows.titles[index.column()]
        with draw.at(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(rect, self._fill(index))
            line = inks.line if self._ends_a_group(index) else theme.mix(inks.ground, inks.raised, 0.7)
            painter.fillRect(QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), line)
            left = rect.left() + _PADDING
            if title == ODDS and row.odds:
                left += self._paint_bar(painter, left, rect.center().y(), index)
            face = QFont(_face(title))
            face.setStrikeOut(row.standing == "dropped" and title != AGAINST)
            text, room = self._rows.text_at(index), rect.right() - left - 4
            draw.text(painter, left, rect.center().y(), text, face, self._ink(index), room=room)
            if option.state & QStyle.StateFlag.State_Selected:
                draw.box(painter, rect, None, inks.focus, 2, radius=2)

    def _fill(self, index: Index) -> QColor:
        inks, row, title = theme.inks(self._grid), self._rows.row_at(index), self._rows.titles[index.column()]
        if self._rows.faults_at(index):
            return theme.mix(inks.ground, inks.alert, 0.22)
        changed = title in row.was or (row.standing == "new" and title not in (ODDS, AGAINST))
        return theme.palette().sea if changed else inks.ground

    def _ink(self, index: Index) -> QColor:
        inks, row, title = theme.inks(self._grid), self._rows.row_at(index), self._rows.titles[index.column()]
        if row.standing in ("dropped", "unused") or title in ("notes", "meaning"):
            return inks.muted
        return theme.palette().friendly if title == AGAINST else inks.text

    def _ends_a_group(self, index: Index) -> bool:
        titles = self._rows.listing.columns
        keys = [at for at, title in enumerate(titles) if title in ("chart", "case")]
        keys = keys or [at for at, title in enumerate(titles) if title == "roll"]
        here, below = self._rows.row_at(index), self._rows.listing.rows[index.row() + 1 : index.row() + 2]
        return not below or any(here.cells[at] != below[0].cells[at] for at in keys)

    def _paint_bar(self, painter: QPainter, left: float, middle: float, index: Index) -> float:
        """The chance as a bar, with a tick where it stood in print. Returns the room that it takes."""
        inks, row, span = theme.inks(self._grid), self._rows.row_at(index), theme.scaled(_BAR)
        painter.fillRect(QRectF(left, middle - 5, span, 10), inks.raised)
        if row.odds:
            painter.fillRect(QRectF(left, middle - 5, span * row.odds.chance, 10), inks.muted)
        if row.odds and row.odds_were and row.odds.chance != row.odds_were.chance:
            painter.fillRect(QRectF(left + span * row.odds_were.chance - 1, middle - 8, 2, 16), inks.alert)
        return span + _PADDING
