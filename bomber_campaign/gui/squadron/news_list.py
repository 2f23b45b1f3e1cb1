"""The squadron's log as a list: each line under the name of its bomber."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent

from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.item_views import Index, ItemState, PaintedList
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import PADDING
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.log.line_layout import LineLayout, in_words
from bomber_campaign.gui.log.news import gist
from bomber_campaign.gui.squadron.squadron_log import News

_SPEAKER = 16


class NewsList(PaintedList[News]):
    roll_chosen = Signal(object)

    def __init__(self, follows: bool = True) -> None:
        super().__init__("Squadron log")
        self._follows = follows
        self._layouts: list[LineLayout] = []
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.row_opened.connect(self._choose)

    def show_news(self, news: Sequence[News]) -> None:
        if (before := self.rows) == list(news):
            return
        self.show_rows(news)
        if self._follows:
            self.scrollToBottom()
            if before and speech.listening():
                new = [
                    (each.line.tone, f"{each.speaker}\n{each.line.text}")
                    for each in news
                    if each not in before
                ]
                speech.announce(*gist(new), source=self)

    def words_of(self, row: News) -> tuple[str, str]:
        return speech.spoken(row.speaker, in_words(row.line)), ""

    def height_of(self, place: int) -> int:
        self._layouts[place:] = [LineLayout(self.rows[place].line, self.viewport().width())]
        return self._layouts[place].height + _drop(self.rows[place])

    def resizeEvent(self, event: QResizeEvent) -> None:
        at_end = self.verticalScrollBar().value() == self.verticalScrollBar().maximum()
        if self.rows and self._layouts[0].width != self.viewport().width():
            self.measure()
        super().resizeEvent(event)
        if self._follows and at_end:
            self.scrollToBottom()

    def paint_row(self, painter: QPainter, index: Index, rect: QRectF, state: ItemState) -> None:
        news, inks, in_hand = self.rows[index.row()], theme.inks(self), index.row() == self.currentRow()
        if self._follows and index.row() == self.count() - 1:
            painter.fillRect(rect, inks.raised)
            painter.fillRect(QRectF(0, rect.top(), 3, rect.height()), inks.alert)
        y, room = rect.top() + theme.scaled(13), rect.width() - PADDING - 8
        draw.text(painter, PADDING, y, news.speaker, draw.caps_font(12), inks.muted, room=room)
        with draw.at(painter, QPointF(0, rect.top() + _drop(news))):
            lit = in_hand or bool(state & ItemState.State_MouseOver)
            self._layouts[index.row()].paint(painter, inks, lit, marked=False)
        if in_hand and self.hasFocus():
            draw.focus_ring(painter, rect.adjusted(6, 1, -2, -1), inks.focus)

    def _choose(self, place: int) -> None:
        if roll := self.rows[place].line.roll:
            self.roll_chosen.emit(roll)


def _drop(news: News) -> int:
    return theme.scaled(_SPEAKER) if news.speaker else 0
