"""The list of log lines."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from bomber_campaign.gui.kit.buttons import ENTER_KEYS
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.log.line_layout import LineLayout, in_words
from bomber_campaign.narration.narrator import LogLine

_PICTURES_KEPT = 40


class LogList(QListWidget):
    """Each line has its sentence, chart, dice and modifiers. A click or Enter on a roll chooses it.

    If it `follows`, the newest line is marked and kept in view. `currentRow()` is the line in hand, or -1.
    """

    roll_chosen = Signal(object)

    def __init__(self, follows: bool = True) -> None:
        super().__init__()
        self.lines: list[LogLine] = []
        self.entries: list[LineLayout] = []
        self.follows = follows
        self._measured_for = 0
        self.setAccessibleName("Mission log")
        self.setObjectName("log")
        self.setItemDelegate(_LineDelegate(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.clicked.connect(self._choose)
        theme.changed.connect(self._measure)

    def show_lines(self, lines: Sequence[LogLine]) -> None:
        """Only what differs from the lines already shown is laid out."""
        pairs = enumerate(zip(self.lines, lines, strict=False))
        same = next((n for n, (old, new) in pairs if old != new), min(len(self.lines), len(lines)))
        if same == len(lines) == len(self.lines):
            return
        if self.follows:
            self.setCurrentRow(-1)
        self.model().removeRows(same, len(self.lines) - same)
        self.lines = list(lines)
        self.entries[same:] = [LineLayout(line, self.viewport().width()) for line in lines[same:]]
        for entry in self.entries[same:]:
            item = QListWidgetItem(in_words(entry.line))
            item.setSizeHint(QSize(1, entry.height))
            self.addItem(item)
        if self.follows:
            self.scrollToBottom()

    def resizeEvent(self, event: QResizeEvent) -> None:
        at_end = self.verticalScrollBar().value() == self.verticalScrollBar().maximum()
        if self.viewport().width() != self._measured_for:
            self._measure()
        super().resizeEvent(event)
        # A line in hand stays put, or it could slip from under a click.
        if self.follows and at_end and self.currentRow() < 0:
            self.scrollToBottom()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Left to itself, Qt would go to the first line."""
        if self.follows and self.currentRow() < 0:
            self.setAutoScroll(event.reason() != Qt.FocusReason.MouseFocusReason)
            self.setCurrentRow(self.count() - 1)
            self.setAutoScroll(True)
        super().focusInEvent(event)

    def event(self, event: QEvent) -> bool:
        # In flight, Enter here opens the chart, even while it is also the key that enters the dice.
        enter = isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS
        if enter and event.type() == QEvent.Type.ShortcutOverride and self.follows:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._choose(self.currentIndex())
        elif self.follows and self.currentRow() < 0 and event.key() != Qt.Key.Key_Escape:
            self.setCurrentRow(self.count() - 1)
        else:
            super().keyPressEvent(event)

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and (roll := self.lines[index.row()].roll):
            self.roll_chosen.emit(roll)

    def _measure(self) -> None:
        self._measured_for = self.viewport().width()
        self.entries = [LineLayout(line, self._measured_for) for line in self.lines]
        for row, entry in enumerate(self.entries):
            self.item(row).setSizeHint(QSize(1, entry.height))


class _LineDelegate(QStyledItemDelegate):
    def __init__(self, log: LogList) -> None:
        super().__init__(log)
        self._log = log
        self._pictures: dict[tuple[LineLayout, bool, float], QPixmap] = {}

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        log, row, rect = self._log, index.row(), QRectF(option.rect)
        inks, in_hand = theme.inks(log), row == log.currentRow()
        if log.follows and row == log.count() - 1:
            painter.fillRect(rect, inks.raised)
        lit = in_hand or bool(option.state & QStyle.StateFlag.State_MouseOver)
        painter.drawPixmap(
            0, round(rect.top()), self._picture(log.entries[row], lit, log.devicePixelRatioF())
        )
        if in_hand:
            with draw.at(painter):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                draw.focus_ring(
                    painter, rect.adjusted(6, 1, -2, -1), inks.focus if log.hasFocus() else inks.line
                )

    def _picture(self, entry: LineLayout, lit: bool, ratio: float) -> QPixmap:
        """Each new line moves all the others, and copying them is quicker than setting them again."""
        key = (entry, lit, ratio)
        if key not in self._pictures:
            if len(self._pictures) >= _PICTURES_KEPT:
                del self._pictures[next(iter(self._pictures))]
            picture = self._pictures[key] = QPixmap(QSize(entry.width, entry.height) * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with draw.painting(picture) as painter:
                entry.paint(painter, theme.inks(self._log), lit)
        return self._pictures[key]
