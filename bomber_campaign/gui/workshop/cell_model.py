"""A file's rows as Qt's table wants them, with two columns of our own: the odds, and what was printed."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal

from bomber_campaign.charts.problems import Problem
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.workshop import titles
from bomber_campaign.gui.workshop.side_list import Index
from bomber_campaign.modding.listing import ListedRow, Listing

ODDS, AGAINST = "Odds", "Against print"

_Role = Qt.ItemDataRole
_TOP = QModelIndex()


class Rows(QAbstractTableModel):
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
            return titles.chance(row.odds) if row.odds else ""
        return titles.difference(row) if title == AGAINST else row.cells[index.column()]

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
