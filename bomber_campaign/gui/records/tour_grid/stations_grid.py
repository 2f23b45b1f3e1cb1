"""The tour as a grid, a column to a raid, with the bombing beneath. A long tour scrolls sideways."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QSizePolicy

from bomber_campaign.campaign.raid import RaidRow
from bomber_campaign.gui.kit.access.stand_ins import SpokenPart
from bomber_campaign.gui.kit.buttons import ENTER_KEYS
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.records.tour_grid import grid_marks
from bomber_campaign.gui.records.tour_grid.bars import Bars, bombing_colour, paint_bars
from bomber_campaign.gui.records.tour_grid.grid_view import GridView, Square

_NARROWEST, _WIDEST = 27, 44
_SHORTEST, _ROOMY, _TALLEST = 17, 24, 34
_HEAD, _LEAST_BARS, _MOST_BARS = 78, 60, 96
_SLANT_ROOM = 12
_STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class TourGrid(Painted):
    """A click on a square, or the arrow keys and Enter, chooses that mission and any man who was there."""

    chosen = Signal(int, object)
    """The mission's id, and his, or None."""
    raid_chosen = Signal(int)
    """By a click above or below the squares of a board."""

    def __init__(self, *, roomy: bool = False) -> None:
        """A `roomy` grid keeps one height, for a page that scrolls."""
        super().__init__()
        self.view, self._roomy = GridView(), roomy
        self.scroller = QScrollBar(Qt.Orientation.Horizontal, self)
        self.scroller.setAccessibleName("Earlier and later missions")
        self.scroller.valueChanged.connect(self.restyle)
        self._in_hand = (0, 0)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        upright = QSizePolicy.Policy.Fixed if roomy else QSizePolicy.Policy.Expanding
        self.setSizePolicy(QSizePolicy.Policy.Expanding, upright)

    def show_view(self, view: GridView) -> None:
        self.view = view
        begun = sum(each.flown is not None for each in view.columns)
        last = min(view.frames[-1].columns[-1] if view.frames else begun, begun - 1)
        self._in_hand = (max(0, last), view.frames[-1].rows[0] if view.frames else 0)
        self.setAccessibleName(view.title)
        self.restyle()
        self._fit_scroller()

    def minimumSizeHint(self) -> QSize:
        rows = (_ROOMY if self._roomy else _SHORTEST) * len(self.view.rows)
        return QSize(500, theme.scaled(_HEAD + _LEAST_BARS + rows) + 14)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def parts(self) -> list[SpokenPart]:
        """Those in view that have been flown, and the one in hand."""
        return [
            SpokenPart(
                f"{column}/{row}",
                square.in_words if square else f"{self.view.columns[column].number}. {label}: not yet flown",
                self.square_rect(column, row),
                press=partial(self._choose, column, row),
            )
            for column in self._shown()
            for row, label in enumerate(self.view.rows.values())
            if (square := self._square(column, row)) or (column, row) == self._in_hand
        ]

    def current_part(self) -> str:
        return "{}/{}".format(*self._in_hand)

    def square_rect(self, column: int, row: int) -> QRectF:
        pitch, height = self._pitch(), self._row_height()
        left = theme.scaled(self.view.labels_width) + (column - self.scroller.value()) * pitch
        return QRectF(left, theme.scaled(_HEAD) + row * height, pitch, height)

    def tip_at(self, point: QPointF) -> str:
        square = self._square(*place) if (place := self._place_at(point)) else None
        return square.in_words if square else ""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if place := self._place_at(event.position()):
            self._choose(*place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._choose(*self._in_hand)
        elif step := _STEPS.get(Qt.Key(event.key())):
            column = min(max(0, self._in_hand[0] + step[0]), len(self.view.columns) - 1)
            self._in_hand = column, min(max(0, self._in_hand[1] + step[1]), len(self.view.rows) - 1)
            self.scroller.setValue(min(column, max(self.scroller.value(), column + 1 - self._across())))
            self.update()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turned = event.angleDelta()
        self.scroller.setValue(self.scroller.value() - round((turned.x() or turned.y()) / 60))
        event.setAccepted(self.scroller.isVisible())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroller()

    def paint(self, painter: QPainter) -> None:
        inks = theme.inks(self)
        coming = next((each for each in self.view.columns if not each.squares), None)
        for index in self._shown():
            column = self.view.columns[index]
            grid_marks.paint_head(
                painter, self.square_rect(index, 0), column, column is coming, self.width(), inks
            )
            for row, each in enumerate(self.view.rows):
                grid_marks.paint_square(painter, self.square_rect(index, row), column.squares.get(each), inks)
        for row, (each, label) in enumerate(self.view.rows.items()):
            rect = self.square_rect(self.scroller.value(), row)
            grid_marks.paint_job(
                painter,
                QRectF(0, rect.top(), rect.left(), rect.height()),
                label,
                each == self.view.chosen_row,
                inks,
            )
        self._paint_frames(painter)
        self._paint_bombing(painter)
        if self.hasFocus():
            draw.focus_ring(painter, self.square_rect(*self._in_hand), inks.focus)

    def _paint_frames(self, painter: QPainter) -> None:
        shown = self._shown()
        for frame in self.view.frames:
            first, last = max(frame.columns[0], shown.start), min(frame.columns[-1], shown.stop - 1)
            if first <= last:
                box = self.square_rect(first, frame.rows[0]).united(self.square_rect(last, frame.rows[-1]))
                draw.box(painter, box, None, theme.inks(self).text, 1.6, radius=3)

    def _paint_bombing(self, painter: QPainter) -> None:
        percents = [each.percent for each in self.view.columns if each.flown]
        highest = max([40, *filter(None, percents)])
        shown, corner = self._shown(), self.square_rect(self.scroller.value(), len(self.view.rows))
        bars = Bars(
            "Bombs on target", "per cent", percents[shown.start : shown.stop], highest, self.view.mean
        )
        height = min(theme.scaled(_MOST_BARS) * 1.4, self._floor() - corner.top()) - 6
        area = QRectF(corner.left(), corner.top() + 4, len(shown) * corner.width(), height)
        paint_bars(painter, area, corner.width(), bars, bombing_colour(), theme.inks(self))

    def _room(self) -> int:
        return self.width() - theme.scaled(self.view.labels_width) - _SLANT_ROOM

    def _across(self) -> int:
        return max(1, min(len(self.view.columns), self._room() // _NARROWEST))

    def _pitch(self) -> float:
        return min(_WIDEST, self._room() / self._across())

    def _floor(self) -> int:
        return self.height() - (self.scroller.height() + 2 if self.scroller.maximum() else 0)

    def _row_height(self) -> int:
        spare = self._floor() - theme.scaled(_HEAD)
        bars = min(max(spare // 5, theme.scaled(_LEAST_BARS)), theme.scaled(_MOST_BARS))
        return min(theme.scaled(_TALLEST), (spare - bars) // max(1, len(self.view.rows)))

    def _shown(self) -> range:
        return range(
            self.scroller.value(), min(len(self.view.columns), self.scroller.value() + self._across())
        )

    def _fit_scroller(self) -> None:
        """It brings the square in hand into view."""
        left, height, across = (
            theme.scaled(self.view.labels_width),
            self.scroller.sizeHint().height(),
            self._across(),
        )
        self.scroller.setGeometry(left, self.height() - height, self._room(), height)
        self.scroller.setRange(0, max(0, len(self.view.columns) - across))
        self.scroller.setPageStep(across)
        self.scroller.setVisible(self.scroller.maximum() > 0)
        first = self.view.frames[0].columns[0] if self.view.frames else self._in_hand[0]
        if self._in_hand[0] not in self._shown() or first < self.scroller.value():
            self.scroller.setValue(self._in_hand[0] + 4 - across)

    def _place_at(self, point: QPointF) -> tuple[int, int] | None:
        """The row is -1 above the squares, and beyond the last beneath them."""
        origin = self.square_rect(0, 0)
        column = int((point.x() - origin.left()) // origin.width())
        row = max(-1, int((point.y() - origin.top()) // origin.height()))
        return (column, row) if column in self._shown() else None

    def _square(self, column: int, row: int) -> Square | None:
        rows = list(self.view.rows)
        return self.view.columns[column].squares.get(rows[row]) if 0 <= row < len(rows) else None

    def _choose(self, column: int, row: int) -> None:
        flown = self.view.columns[column].flown
        if square := self._square(column, row):
            self.chosen.emit(square.mission_id, square.airman_id)
        elif isinstance(flown, RaidRow):
            self.raid_chosen.emit(flown.id)
        elif flown:
            self.chosen.emit(flown.id, None)
