"""Qt's item views, with rows that the game paints. Qt does the scrolling, focus, keys and tooltips."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QAccessible, QAccessibleEvent, QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.buttons import ENTER_KEYS
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw

Index = QModelIndex | QPersistentModelIndex
ItemState = QStyle.StateFlag
R = TypeVar("R")


class PaintingDelegate(QStyledItemDelegate):
    """Makes itself the view's delegate, and hands each item to `paint`."""

    def __init__(
        self, view: QAbstractItemView, paint: Callable[[QPainter, Index, QRectF, ItemState], None]
    ) -> None:
        super().__init__(view)
        self._paint = paint
        view.setItemDelegate(self)
        view.setMouseTracking(True)
        view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        with draw.at(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint(painter, index, QRectF(option.rect), option.state)


class PaintedList(QListWidget, Generic[R]):
    """Override `words_of`, `height_of` and `paint_row`."""

    row_opened = Signal(int)
    """By a click or Enter."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: list[R] = []
        self.setAccessibleName(name)
        self.setObjectName("rows")
        PaintingDelegate(self, self.paint_row)
        self.clicked.connect(self._open)
        theme.changed.connect(self.measure)

    def words_of(self, row: R) -> tuple[str, str]:
        """For a screen reader, and for the tooltip."""
        raise NotImplementedError

    def is_heading(self, row: R) -> bool:
        """One that cannot be chosen."""
        return False

    def height_of(self, place: int) -> int:
        raise NotImplementedError

    def paint_row(self, painter: QPainter, index: Index, rect: QRectF, state: ItemState) -> None:
        raise NotImplementedError

    def show_rows(self, rows: Sequence[R]) -> None:
        """Only what differs from the rows already shown is laid out. It sends no signal."""
        pairs = enumerate(zip(self.rows, rows, strict=False))
        same = next((n for n, (old, new) in pairs if old != new), min(len(self.rows), len(rows)))
        with QSignalBlocker(self):
            self.model().removeRows(same, len(self.rows) - same)
            self.rows = list(rows)
            for place, row in enumerate(rows[same:], same):
                words, tip = self.words_of(row)
                item = QListWidgetItem(words)
                item.setSizeHint(QSize(1, self.height_of(place)))
                if tip:
                    item.setToolTip(tips.plain(tip))
                if self.is_heading(row):
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
                self.addItem(item)

    def measure(self) -> None:
        for place in range(self.count()):
            self.item(place).setSizeHint(QSize(1, self.height_of(place)))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if speech.listening():
            QTimer.singleShot(0, self, self._point_to_row)

    def _point_to_row(self) -> None:
        """Qt tells a screen reader only that the list has the focus."""
        if self.hasFocus() and self.currentRow() >= 0:
            pointing = QAccessibleEvent(self, QAccessible.Event.Focus)
            pointing.setChild(self.currentRow())
            QAccessible.updateAccessibility(pointing)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _open(self, index: QModelIndex) -> None:
        if index.flags() & Qt.ItemFlag.ItemIsEnabled:
            self.row_opened.emit(index.row())
