"""A list of two-line rows with a mark and a figure or two: the roster, the missions, the hall of fame."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Signal
from PySide6.QtGui import QFocusEvent, QFont, QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from bomber_campaign.campaign.portraits import Portrait
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.item_views import Index, ItemState, PaintedList
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import paper_inks
from bomber_campaign.gui.kit.look.metrics import PADDING, MetricsWatch, metrics
from bomber_campaign.gui.kit.look.theme import Inks
from bomber_campaign.gui.kit.paint import draw, icons
from bomber_campaign.gui.kit.paint.faces import paint_face

_FIGURE_WIDTH = 46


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
    portrait: Portrait | None = None
    short_title: str = ""
    """For when there is no room for the title."""


class RowList(PaintedList[ListRow]):
    """`chosen` follows the current row; `opened` is a click or Enter. Both give the row's key."""

    chosen = Signal(object)
    opened = Signal(object)

    def __init__(self, name: str, inset: int = PADDING, tall: int = 0) -> None:
        super().__init__(name)
        self.inset, self._tall = inset, tall
        self.currentRowChanged.connect(self._moved)
        self.row_opened.connect(self._give_key)
        MetricsWatch(self).changed.connect(self._fit)

    def show_rows(self, rows: Sequence[ListRow]) -> None:
        self._captions: dict[int, tuple[str, ...]] = {}
        above: tuple[str, ...] = ()
        for row in rows:
            self._captions[id(row)] = () if row.key is None else above
            above = row.figures if row.key is None else above
        super().show_rows(rows)

    def words_of(self, row: ListRow) -> tuple[str, str]:
        """A figure is read with the caption of its column."""
        pairs = zip_longest(self._captions[id(row)], row.figures, fillvalue="")
        figures = (f"{caption} {figure}".strip() for caption, figure in pairs if figure)
        return ", ".join(filter(None, (row.title, row.detail, *figures))), tips.lines(row.title, row.detail)

    def is_heading(self, row: ListRow) -> bool:
        return row.key is None

    def height_of(self, place: int) -> int:
        compact = metrics(self).compact
        heading, other = (34, 42) if compact else (38, 48)
        return theme.scaled(heading if self.rows[place].key is None else self._tall or other)

    def select(self, key: object) -> None:
        """Without a signal."""
        with QSignalBlocker(self):
            self.setCurrentRow(self.row_of(key))

    def row_of(self, key: object) -> int:
        return next((index for index, row in enumerate(self.rows) if key is not None and row.key == key), -1)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """With no row current Qt goes to the first, which is not the player's choice."""
        with QSignalBlocker(self):
            super().focusInEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A row may be chosen before the list knows how tall it is."""
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def paint_row(self, painter: QPainter, index: Index, rect: QRectF, state: ItemState) -> None:
        row, inks = self.rows[index.row()], theme.inks(self)
        inner = rect.adjusted(self.inset, 0, -self.inset, 0)
        if row.key is None:
            _paint_heading(painter, inner, row, inks)
        else:
            painter.fillRect(QRectF(inner.left(), rect.top(), inner.width(), 1), inks.raised)
            _paint_row(painter, inner, row, self._paint_ground(painter, rect, state, inks), self.viewport())

    def _fit(self) -> None:
        self.measure()
        self.scrollTo(self.currentIndex())

    def _moved(self, row: int) -> None:
        if row >= 0 and self.rows[row].key is not None:
            self.chosen.emit(self.rows[row].key)

    def _give_key(self, row: int) -> None:
        self.opened.emit(self.rows[row].key)

    def _paint_ground(self, painter: QPainter, rect: QRectF, state: ItemState, inks: Inks) -> Inks:
        """The chosen row is a tab of the paper that lies beside it. Returns the inks to write on it with."""
        ground = rect.adjusted(min(8, self.inset), 0, 0, 0)
        if state & ItemState.State_Selected and inks.ground != theme.palette().paper:
            inks = paper_inks(theme.palette())
            painter.fillRect(ground, inks.ground)
        elif state & (ItemState.State_MouseOver | ItemState.State_Selected):
            painter.fillRect(ground, inks.raised)
        if state & ItemState.State_HasFocus:
            painter.fillRect(QRectF(ground.left(), ground.top(), 4, ground.height()), inks.focus)
        return inks


def _paint_heading(painter: QPainter, rect: QRectF, row: ListRow, inks: Inks) -> None:
    y = rect.bottom() - theme.scaled(15)
    draw.text(painter, rect.left(), y, row.title, draw.caps_font(14), inks.heading)
    for column, caption in enumerate(reversed(row.figures)):
        x = rect.right() - column * theme.scaled(_FIGURE_WIDTH)
        draw.text(painter, x, y, caption, draw.caps_font(13), inks.muted, draw.RIGHT)


def _fitted(row: ListRow, room: float) -> tuple[str, QFont]:
    """A title is set smaller, and then shortened, before it is cut."""
    ways = [
        (title, theme.font("bold", px))
        for title in (row.title, row.short_title or row.title)
        for px in (16, 14)
    ]
    return next((way for way in ways if draw.width(*way) <= room), ways[-1])


def _paint_row(painter: QPainter, rect: QRectF, row: ListRow, inks: Inks, on: QWidget) -> None:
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
    if row.portrait:
        side = rect.height() - 8
        paint_face(painter, QRectF(left - 4, rect.top() + 4, side, side), row.portrait, on)
        left += side + 4
    room, note = rect.right() - left, theme.font("body", 12.5)
    figures = (
        (len(row.figures) - 1) * pitch + draw.width(row.figures[0] or "–", face) + 8 if row.figures else 0
    )
    draw.text(painter, left, top, *_fitted(row, room - figures), inks.text, room=room - figures)
    draw.text(painter, left, middle + theme.scaled(11), row.detail, note, inks.muted, room=room)
    for column, figure in enumerate(reversed(row.figures)):
        colour = inks.text if figure else inks.muted
        draw.text(painter, rect.right() - column * pitch, top, figure or "–", face, colour, draw.RIGHT)
