"""A list of two-line rows with a mark and a figure or two: the roster, the missions, the hall of fame."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.buttons import ENTER_KEYS
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import paper_inks
from bomber_campaign.gui.kit.look.metrics import PADDING, MetricsWatch, metrics
from bomber_campaign.gui.kit.look.theme import Inks
from bomber_campaign.gui.kit.paint import draw, icons

Index = QModelIndex | QPersistentModelIndex

_FIGURE_WIDTH = 52


@dataclass(frozen=True)
class ListRow:
    """With no `key` it is a heading, and its `figures` are the columns' captions."""

    title: str
    figures: tuple[str, ...] = ()
    detail: str = ""
    mark: str | int = ""
    """An icon's name, or a number."""
    alert: bool = False
    key: object = None


class RowList(QListWidget):
    """`chosen` follows the current row; `opened` is a click or Enter. Both give the row's key."""

    chosen = Signal(object)
    opened = Signal(object)

    def __init__(self, name: str, inset: int = PADDING) -> None:
        super().__init__()
        self.rows: Sequence[ListRow] = ()
        self.inset = inset
        self.setAccessibleName(name)
        self.setItemDelegate(_RowDelegate(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setObjectName("rows")
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentRowChanged.connect(self._moved)
        self.clicked.connect(self._open)
        MetricsWatch(self).changed.connect(self._measure)
        theme.changed.connect(self._measure)

    def show_rows(self, rows: Sequence[ListRow]) -> None:
        scrolled = self.verticalScrollBar().value()
        self.blockSignals(True)
        self.clear()
        self.rows = rows
        for row in rows:
            item = QListWidgetItem(", ".join(filter(None, (row.title, row.detail, *row.figures))), self)
            if row.key is None:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
            else:
                item.setToolTip(tips.plain(tips.lines(row.title, row.detail)))
        self.blockSignals(False)
        self.verticalScrollBar().setValue(scrolled)

    def select(self, key: object) -> None:
        """Without a signal."""
        self.blockSignals(True)
        self.setCurrentRow(self.row_of(key))
        self.blockSignals(False)

    def row_of(self, key: object) -> int:
        return next((index for index, row in enumerate(self.rows) if key is not None and row.key == key), -1)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """With no row current Qt goes to the first, which is not the player's choice."""
        self.blockSignals(True)
        super().focusInEvent(event)
        self.blockSignals(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _measure(self) -> None:
        self.doItemsLayout()
        self.scrollTo(self.currentIndex())

    def _moved(self, row: int) -> None:
        if row >= 0 and self.rows[row].key is not None:
            self.chosen.emit(self.rows[row].key)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid() and self.rows[index.row()].key is not None:
            self.opened.emit(self.rows[index.row()].key)


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, rows: RowList) -> None:
        super().__init__(rows)
        self._list = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        heading, compact = self._list.rows[index.row()].key is None, metrics(self._list).compact
        return QSize(1, theme.scaled((34 if compact else 38) if heading else 42 if compact else 48))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, inks = self._list.rows[index.row()], theme.inks(self._list)
        rect = QRectF(0, option.rect.top(), self._list.viewport().width(), option.rect.height())
        inner = rect.adjusted(self._list.inset, 0, -self._list.inset, 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if row.key is None:
            _paint_heading(painter, inner, row, inks)
        else:
            painter.fillRect(QRectF(inner.left(), rect.top(), inner.width(), 1), inks.raised)
            _paint_row(painter, inner, row, self._paint_ground(painter, rect, option.state, inks))
        painter.restore()

    def _paint_ground(self, painter: QPainter, rect: QRectF, state: QStyle.StateFlag, inks: Inks) -> Inks:
        """The chosen row is a tab of the paper that lies beside it. Returns the inks to write on it with."""
        ground = rect.adjusted(min(8, self._list.inset), 0, 0, 0)
        if state & QStyle.StateFlag.State_Selected and inks.ground != theme.palette().paper:
            inks = paper_inks(theme.palette())
            painter.fillRect(ground, inks.ground)
        elif state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_Selected):
            painter.fillRect(ground, inks.raised)
        if state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(QRectF(ground.left(), ground.top(), 4, ground.height()), inks.focus)
        return inks


def _paint_heading(painter: QPainter, rect: QRectF, row: ListRow, inks: Inks) -> None:
    y = rect.bottom() - theme.scaled(15)
    draw.text(painter, rect.left(), y, row.title, draw.caps_font(14), inks.heading)
    for column, caption in enumerate(reversed(row.figures)):
        x = rect.right() - column * theme.scaled(_FIGURE_WIDTH)
        draw.text(painter, x, y, caption, draw.caps_font(13), inks.muted, draw.RIGHT)


def _paint_row(painter: QPainter, rect: QRectF, row: ListRow, inks: Inks) -> None:
    middle, pitch = rect.center().y(), theme.scaled(_FIGURE_WIDTH)
    centre = QPointF(rect.left() + theme.scaled(10), middle)
    if isinstance(row.mark, int):
        draw.disc(painter, centre, theme.scaled(10), inks.alert if row.alert else inks.text)
        draw.text(
            painter, centre.x(), middle, str(row.mark), theme.font("head", 14), inks.ground, draw.CENTRE
        )
    elif row.mark:
        colour = inks.alert if row.alert else inks.muted
        icons.paint(painter, row.mark, centre, colour, inks.ground, theme.scaled(17))
    left, top, face = rect.left() + theme.scaled(30), middle - theme.scaled(8), theme.font("bold", 16)
    room, note = rect.right() - left, theme.font("body", 12.5)
    figures = max(0, len(row.figures) * pitch - theme.scaled(22))
    draw.text(painter, left, top, row.title, face, inks.text, room=room - figures)
    draw.text(painter, left, middle + theme.scaled(11), row.detail, note, inks.muted, room=room)
    for column, figure in enumerate(reversed(row.figures)):
        colour = inks.text if figure else inks.muted
        draw.text(painter, rect.right() - column * pitch, top, figure or "–", face, colour, draw.RIGHT)
