"""The jobs in their order, which is changed by dragging or by keys."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from bomber_campaign.gui.airfield.hangar.job_marks import LetteredJob, paint_mark
from bomber_campaign.gui.airfield.tiles import snug_text
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.buttons import ENTER_KEYS
from bomber_campaign.gui.kit.item_views import Index, ItemState, PaintedList
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.paint import draw

_DAWN = "Dawn · these stay broken"
_LEAST_WORTH_READING = 80
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_HOW_TO_ORDER = "Drag a job, or move it with Shift and an arrow. Enter or a double click puts it first."


class JobList(PaintedList[LetteredJob | None]):
    """The row None is dawn."""

    ordered = Signal(list)
    pointed = Signal(str)

    def __init__(self) -> None:
        super().__init__("Work, in order")
        self._lit, self._pressed_at, self._gap = "", QPointF(), -1
        self.setStyleSheet("QListWidget { background: transparent; }")
        self.currentRowChanged.connect(self._point_at)

    def show_jobs(self, jobs: Sequence[LetteredJob]) -> None:
        in_hand, scrolled = self._id_at(self.currentRow()), self.verticalScrollBar().value()
        done, left = [each for each in jobs if each.job.done], [each for each in jobs if not each.job.done]
        self.show_rows([*done, *[None] * bool(left), *left])
        self.measure()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self.setCurrentRow(
            next((n for n in range(self.count()) if in_hand and self._id_at(n) == in_hand), -1)
        )

    def light(self, job: str) -> None:
        self._lit = job
        self.viewport().update()

    def whole_height(self) -> int:
        return sum(map(self.height_of, range(self.count()))) + 4

    def words_of(self, row: LetteredJob | None) -> tuple[str, str]:
        if row is None:
            return _DAWN, ""
        words = tips.lines(row.in_words(), f"If left: {row.job.if_left}" * bool(row.job.if_left))
        return words, tips.lines(words, _HOW_TO_ORDER)

    def is_heading(self, row: LetteredJob | None) -> bool:
        return row is None

    def height_of(self, place: int) -> int:
        """In a small window, only a job that matters tomorrow has room for a second line."""
        each, roomy = self.rows[place], not metrics(self).compact
        if each is None or not (roomy or each.job.grounds or not each.job.done):
            return theme.scaled(27)
        return theme.scaled(38 if roomy and len(self.rows) <= 8 else 34)

    def paint_row(self, painter: QPainter, index: Index, rect: QRectF, state: ItemState) -> None:
        inks, place, y = theme.inks(self), index.row(), rect.center().y()
        if (each := self.rows[place]) is None:
            left = 16 + draw.text(
                painter, 8, y, _DAWN, draw.caps_font(13), inks.alert, room=rect.width() - 16
            )
            draw.line(
                painter, [QPointF(left, y), QPointF(max(left, rect.right() - 8), y)], inks.alert, 1, (4, 2)
            )
        else:
            self._paint_job(painter, rect, each)
        if place == self.currentRow() and self.hasFocus():
            draw.box(painter, rect, None, inks.focus, 2)
        if self._gap in (place, place + 1):
            painter.fillRect(
                QRectF(0, (rect.top() if self._gap == place else rect.bottom()) - 2, rect.width(), 4),
                inks.focus,
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place, step = self.currentRow(), _STEPS.get(event.key(), 0)
        if event.key() in ENTER_KEYS:
            self._move(place, 0)
        elif step and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            beyond = place + step * (1 if self._id_at(place + step) else 2)
            self._move(place, max(0, beyond + (step > 0)))
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are the screen's keys."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._move(self.indexAt(event.position().toPoint()).row(), 0)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if not event.buttons() & Qt.MouseButton.LeftButton:
            self._point_at(self.indexAt(point.toPoint()).row())
        elif (
            self._gap >= 0 or (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        ):
            middles = (self.visualItemRect(self.item(n)).center().y() for n in range(self.count()))
            self._gap = sum(middle < point.y() for middle in middles)
            self.scrollToItem(self.item(min(self._gap, self.count() - 1)))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gap, self._gap = self._gap, -1
        super().mouseReleaseEvent(event)
        self.viewport().update()
        if gap >= 0:
            self._move(self.currentRow(), gap)

    def _id_at(self, place: int) -> str:
        each = self.rows[place] if 0 <= place < len(self.rows) else None
        return each.job.id if each else ""

    def _point_at(self, place: int) -> None:
        self.pointed.emit(self._id_at(place))

    def _move(self, place: int, gap: int) -> None:
        """To just before the row numbered `gap`."""
        if moved := self._id_at(place):
            ids = [self._id_at(n) * (n != place) for n in range(self.count())]
            self.ordered.emit(list(filter(None, [*ids[:gap], moved, *ids[gap:]])))
            jobs = [each for each in self.rows if each]
            for number, each in enumerate(jobs, 1):
                if each.job.id == moved:
                    speech.announce(f"Now {number} of {len(jobs)}", each.in_words(), topic="job")

    def _paint_job(self, painter: QPainter, rect: QRectF, each: LetteredJob) -> None:
        inks, job, y, bold = theme.inks(self), each.job, rect.center().y(), theme.font("bold", 14)
        ground = inks.ground if job.done else theme.mix(inks.ground, theme.palette().damage, 0.16)
        painter.fillRect(rect, theme.mix(ground, inks.text, 0.08) if job.id == self._lit else ground)
        painter.fillRect(
            QRectF(8, rect.bottom() - 1, rect.width() - 16, 1), theme.mix(ground, inks.line, 0.35)
        )
        for dot in range(6):
            draw.disc(painter, QPointF(9 + 4 * (dot % 2), y - 4 + 4 * (dot // 2)), 1, inks.muted)
        paint_mark(painter, QPointF(33, y), each, inks)
        right, ink = rect.right() - 8, inks.text if job.done else inks.muted
        right -= draw.text(painter, right, y, f"{job.hours} h", bold, ink, draw.RIGHT) + 8
        plain, ink = theme.font("body", 13), inks.muted if job.done else inks.alert
        beside = 62 + draw.width(job.name, bold)
        under = beside + draw.width(job.if_left, plain) > right and rect.height() >= theme.scaled(34)
        apart, left = (theme.scaled(8), 54.0) if under else (0, beside)
        snug_text(painter, 54, y - apart, job.name, bold, inks.text, right - 54)
        if right - left >= min(_LEAST_WORTH_READING, draw.width(job.if_left, plain)):
            snug_text(painter, left, y + apart, job.if_left, plain, ink, right - left)
