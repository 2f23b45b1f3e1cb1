"""The list of log lines."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QApplication

from bomber_campaign.campaign.portraits import Portrait
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.buttons import ENTER_KEYS
from bomber_campaign.gui.kit.item_views import Index, ItemState, PaintedList
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.log.line_layout import LineLayout, face_in, in_words
from bomber_campaign.gui.log.news import news_of
from bomber_campaign.narration.narrator import LogLine

_PICTURES_KEPT = 40


class LogList(PaintedList[LogLine]):
    """Each line has its sentence, chart, dice and modifiers. A click or Enter on a roll chooses it.

    If it `follows`, the newest line is marked and kept in view. `currentRow()` is the line in hand, or -1.
    """

    roll_chosen = Signal(object)

    def __init__(self, follows: bool = True) -> None:
        super().__init__("Mission log")
        self.follows = follows
        self.hushed = False
        """While play is hurried, a screen reader is told nothing, and afterwards the gist."""
        self._told: list[LogLine] = []
        self._faces: Mapping[int | None, Portrait] = {}
        self._layouts: list[LineLayout] = []
        self._pictures: dict[tuple[LineLayout, bool, float], QPixmap] = {}
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.row_opened.connect(self._choose)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for words, copy in (("Copy this line", self._copy_line), ("Copy the whole log", self._copy_all)):
            self.addAction(words).triggered.connect(copy)

    @property
    def lines(self) -> list[LogLine]:
        return self.rows

    def show_lines(self, lines: Sequence[LogLine]) -> None:
        changed = self.follows and list(lines) != self.rows
        self.show_rows(lines)
        if self.follows and not self.hushed:
            if speech.listening() and self._told != self.rows:
                speech.announce(*news_of(self._told, self.rows), source=self)
            self._told = self.rows
        if changed:
            self.setCurrentRow(-1)
            self.scrollToBottom()

    def show_faces(self, faces: Mapping[int | None, Portrait]) -> None:
        """The men as they took off, by id, for their big moments."""
        if faces != self._faces:
            self._faces = faces
            for place, (line, old) in enumerate(zip(self.rows, self._layouts, strict=False)):
                if (face := face_in(line, faces)) != old.portrait:
                    self._layouts[place] = LineLayout(line, old.width, face)
                    self.item(place).setSizeHint(QSize(1, self._layouts[place].height))

    def words_of(self, row: LogLine) -> tuple[str, str]:
        return in_words(row), ""

    def height_of(self, place: int) -> int:
        line = self.rows[place]
        self._layouts[place:] = [LineLayout(line, self.viewport().width(), face_in(line, self._faces))]
        return self._layouts[place].height

    def resizeEvent(self, event: QResizeEvent) -> None:
        at_end = self.verticalScrollBar().value() == self.verticalScrollBar().maximum()
        if self.rows and self._layouts[0].width != self.viewport().width():
            self.measure()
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
        if self.follows and self.currentRow() < 0 and event.key() not in (Qt.Key.Key_Escape, *ENTER_KEYS):
            self.setCurrentRow(self.count() - 1)
        else:
            super().keyPressEvent(event)

    def paint_row(self, painter: QPainter, index: Index, rect: QRectF, state: ItemState) -> None:
        place = index.row()
        in_hand = place == self.currentRow()
        if self.follows and place == len(self.rows) - 1:
            painter.fillRect(rect, theme.inks(self).raised)
        lit = in_hand or ItemState.State_MouseOver in state
        painter.drawPixmap(0, round(rect.top()), self._picture(self._layouts[place], lit))
        self._layouts[place].paint_face(painter, round(rect.top()), self.viewport())
        if in_hand:
            inks = theme.inks(self)
            draw.focus_ring(
                painter, rect.adjusted(6, 1, -2, -1), inks.focus if self.hasFocus() else inks.line
            )

    def _choose(self, place: int) -> None:
        if roll := self.rows[place].roll:
            self.roll_chosen.emit(roll)

    def _copy_line(self) -> None:
        if self.rows:
            QApplication.clipboard().setText(in_words(self.rows[self.currentRow()]))

    def _copy_all(self) -> None:
        QApplication.clipboard().setText("\n".join(map(in_words, self.rows)))

    def _picture(self, layout: LineLayout, lit: bool) -> QPixmap:
        """Each new line moves all the others, and copying them is quicker than setting them again."""
        key = (layout, lit, ratio := self.devicePixelRatioF())
        if key not in self._pictures:
            if len(self._pictures) >= _PICTURES_KEPT:
                del self._pictures[next(iter(self._pictures))]
            picture = self._pictures[key] = QPixmap(QSize(layout.width, layout.height) * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with draw.painting(picture) as painter:
                layout.paint(painter, theme.inks(self), lit)
        return self._pictures[key]
