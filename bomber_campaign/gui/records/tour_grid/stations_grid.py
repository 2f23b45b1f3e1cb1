"""The tour as a grid of stations by mission, with the bombing beneath. A long tour scrolls sideways."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QSizePolicy

from bomber_campaign.gui.kit.buttons import ENTER_KEYS
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.records.pages.subject import Subject
from bomber_campaign.gui.records.pages.timeline import LABELS_WIDTH
from bomber_campaign.gui.records.tour_grid import grid_marks
from bomber_campaign.gui.records.tour_grid.bars import Bars, bombing_colour, paint_bars
from bomber_campaign.gui.records.tour_grid.grid_marks import MissionColumn, Square, columns_of, short_job
from bomber_campaign.records.history.book import Book

_NARROWEST, _WIDEST = 27, 44
_SHORTEST, _TALLEST = 17, 34
_HEAD, _LEAST_BARS, _MOST_BARS = 78, 60, 96
_SLANT_ROOM = 12
_STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class TourGrid(Painted):
    """A click on a square, or the arrow keys and Enter, chooses that mission and the man who was there."""

    chosen = Signal(int, object)
    """The mission's id, and his, or None."""

    def __init__(self) -> None:
        super().__init__()
        self.columns: list[MissionColumn] = []
        self.jobs: dict[str, str] = {}
        self.scroller = QScrollBar(Qt.Orientation.Horizontal, self)
        self.scroller.setAccessibleName("Earlier and later missions")
        self.scroller.valueChanged.connect(self.restyle)
        self._subject: Subject | None = None
        self._mean: float | None = None
        self._in_hand = (0, 0)
        self.setAccessibleName("The tour, by station and mission")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_tour(self, book: Book, subject: Subject | None) -> None:
        self.columns, self.jobs, self._mean = columns_of(book), book.jobs, book.mean_bombing
        self._subject = subject
        last = min(self._span()[1], len(book.missions) - 1)
        self._in_hand = (max(0, last), list(self.jobs).index(subject.role) if subject and subject.role else 0)
        self.restyle()
        self._fit_scroller()

    def minimumSizeHint(self) -> QSize:
        return QSize(500, theme.scaled(_HEAD + _LEAST_BARS + _SHORTEST * len(self.jobs)) + 14)

    def square_rect(self, column: int, row: int) -> QRectF:
        pitch, height = self._pitch(), self._row_height()
        left = theme.scaled(LABELS_WIDTH) + (column - self.scroller.value()) * pitch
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
            column = min(max(0, self._in_hand[0] + step[0]), len(self.columns) - 1)
            self._in_hand = column, min(max(0, self._in_hand[1] + step[1]), len(self.jobs) - 1)
            self.scroller.setValue(min(column, max(self.scroller.value(), column + 1 - self._across())))
            square = self._square(*self._in_hand)
            self.setAccessibleDescription(square.in_words if square else "Not yet flown")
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
        inks, role = theme.inks(self), self._subject.role if self._subject else None
        coming = next((each for each in self.columns if not each.squares), None)
        for index in self._shown():
            column = self.columns[index]
            grid_marks.paint_head(
                painter, self.square_rect(index, 0), column, column is coming, self.width(), inks
            )
            for row, each in enumerate(self.jobs):
                grid_marks.paint_square(painter, self.square_rect(index, row), column.squares.get(each), inks)
        for row, (each, job) in enumerate(self.jobs.items()):
            rect = self.square_rect(self.scroller.value(), row)
            grid_marks.paint_job(
                painter, QRectF(0, rect.top(), rect.left(), rect.height()), short_job(job), each == role, inks
            )
        self._paint_service(painter)
        self._paint_bombing(painter)
        if self.hasFocus():
            draw.focus_ring(painter, self.square_rect(*self._in_hand), inks.focus)

    def _paint_service(self, painter: QPainter) -> None:
        """A frame round the squares of the man or the aircraft whose record this is."""
        shown, (first, last) = self._shown(), self._span()
        first, last = max(first, shown.start), min(last, shown.stop - 1)
        if self._subject and first <= last:
            role, roles = self._subject.role, list(self.jobs)
            top, bottom = (roles.index(role),) * 2 if role else (0, len(roles) - 1)
            frame = self.square_rect(first, top).united(self.square_rect(last, bottom))
            draw.box(painter, frame, None, theme.inks(self).text, 1.6, radius=3)

    def _paint_bombing(self, painter: QPainter) -> None:
        percents = [each.mission.bomb_percent for each in self.columns if each.mission]
        highest = max([40, *filter(None, percents)])
        shown, corner = self._shown(), self.square_rect(self.scroller.value(), len(self.jobs))
        bars = Bars("Bombs on target", "per cent", percents[shown.start : shown.stop], highest, self._mean)
        height = min(theme.scaled(_MOST_BARS) * 1.4, self._floor() - corner.top()) - 6
        area = QRectF(corner.left(), corner.top() + 4, len(shown) * corner.width(), height)
        paint_bars(painter, area, corner.width(), bars, bombing_colour(), theme.inks(self))

    def _span(self) -> tuple[int, int]:
        """The first and last columns of his service, or hers."""
        flown = {stop.mission.id for stop in self._subject.stops} if self._subject else set()
        own = [index for index, each in enumerate(self.columns) if each.mission and each.mission.id in flown]
        first = own[0] if own else sum(bool(each.squares) for each in self.columns)
        return first, len(self.columns) - 1 if self._subject and self._subject.serving else max(
            own, default=-1
        )

    def _room(self) -> int:
        return self.width() - theme.scaled(LABELS_WIDTH) - _SLANT_ROOM

    def _across(self) -> int:
        return max(1, min(len(self.columns), self._room() // _NARROWEST))

    def _pitch(self) -> float:
        return min(_WIDEST, self._room() / self._across())

    def _floor(self) -> int:
        return self.height() - (self.scroller.height() + 2 if self.scroller.maximum() else 0)

    def _row_height(self) -> int:
        spare = self._floor() - theme.scaled(_HEAD)
        bars = min(max(spare // 5, theme.scaled(_LEAST_BARS)), theme.scaled(_MOST_BARS))
        return min(theme.scaled(_TALLEST), (spare - bars) // max(1, len(self.jobs)))

    def _shown(self) -> range:
        return range(self.scroller.value(), min(len(self.columns), self.scroller.value() + self._across()))

    def _fit_scroller(self) -> None:
        """It brings the square in hand into view."""
        left, height, across = theme.scaled(LABELS_WIDTH), self.scroller.sizeHint().height(), self._across()
        self.scroller.setGeometry(left, self.height() - height, self._room(), height)
        self.scroller.setRange(0, max(0, len(self.columns) - across))
        self.scroller.setPageStep(across)
        self.scroller.setVisible(self.scroller.maximum() > 0)
        if self._in_hand[0] not in self._shown() or self._span()[0] < self.scroller.value():
            self.scroller.setValue(self._in_hand[0] + 4 - across)

    def _place_at(self, point: QPointF) -> tuple[int, int] | None:
        """The row is -1 above the squares, and beyond the last beneath them."""
        origin = self.square_rect(0, 0)
        column = int((point.x() - origin.left()) // origin.width())
        row = max(-1, int((point.y() - origin.top()) // origin.height()))
        return (column, row) if column in self._shown() else None

    def _square(self, column: int, row: int) -> Square | None:
        return self.columns[column].squares.get(list(self.jobs)[row]) if 0 <= row < len(self.jobs) else None

    def _choose(self, column: int, row: int) -> None:
        if mission := self.columns[column].mission:
            square = self._square(column, row)
            self.chosen.emit(mission.id, square.record.id if square else None)
