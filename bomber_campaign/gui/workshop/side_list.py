"""A list in the manner of the crew roster, whose chosen line is the colour of the page."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, icons

Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Entry:
    id: str | None
    """None for a heading."""
    title: str
    note: str = ""
    """On a second line."""
    aside: str = ""
    alert: bool = False
    tip: str = ""


class EntryList(QListWidget):
    chosen = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self.setAccessibleName(name)
        self.setItemDelegate(_Painter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.currentRowChanged.connect(self._moved)
        theme.changed.connect(self.doItemsLayout)

    def show_entries(self, entries: Sequence[Entry], current: str) -> None:
        with QSignalBlocker(self):
            if list(entries) != self.entries:
                self._fill(entries)
            self.setCurrentRow(next((at for at, each in enumerate(entries) if each.id == current), -1))
        if self.currentRow() == 1:
            self.scrollToTop()

    def _fill(self, entries: Sequence[Entry]) -> None:
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self.entries = list(entries)
        for entry in entries:
            item = QListWidgetItem(tips.lines(entry.title, entry.note), self)
            item.setToolTip(tips.plain(entry.tip))
            if entry.id is None:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _moved(self, row: int) -> None:
        if row >= 0 and (entry_id := self.entries[row].id) is not None:
            self.chosen.emit(entry_id)


class _Painter(QStyledItemDelegate):
    def __init__(self, view: EntryList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, theme.scaled(43 if self._view.entries[index.row()].note else 27))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, rect, p = self._view.entries[index.row()], QRectF(option.rect), theme.palette()
        lit = bool(option.state & QStyle.StateFlag.State_Selected)
        text, muted, alert = (p.ink, p.faded, p.accent) if lit else (p.text, p.muted, p.alert)
        left, right, middle = rect.left() + 10, rect.right() - 10, rect.center().y()
        with draw.at(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if entry.id is None:
                draw.text(painter, left, middle + 2, entry.title, draw.caps_font(12), p.brass)
                return
            if lit or option.state & QStyle.StateFlag.State_MouseOver:
                painter.fillRect(rect, p.paper if lit else p.raised)
            if entry.alert:
                icons.paint(
                    painter, "warning", QPointF(right - 7, middle), alert, p.paper if lit else p.panel
                )
                right -= 24
            right -= draw.text(
                painter, right, middle, entry.aside, theme.font("body", 12), muted, draw.RIGHT, 90
            )
            step, room = theme.scaled(9) if entry.note else 0, right - left - 6
            face = theme.font("bold", 15) if entry.note else theme.font("body", 14)
            draw.text(painter, left, middle - step, entry.title, face, text, room=room)
            note = alert if entry.alert else muted
            draw.text(painter, left, middle + step + 1, entry.note, theme.font("body", 12), note, room=room)
