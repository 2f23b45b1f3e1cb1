"""The crew in two columns, each man with what he has flown and shot down."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QListView

from bomber_campaign.campaign.tour import Tour
from bomber_campaign.english import counted
from bomber_campaign.gui.kit.item_views import Index, ItemState, PaintedList
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, icons, marks
from bomber_campaign.narration.turns_of_phrase import mission_word, ranked
from bomber_campaign.rules import forecast

_PITCH = 22
_GUTTER = 14


@dataclass(frozen=True)
class _Answer:
    name: str
    record: str
    ace: bool
    tip: str


def _answers(tour: Tour) -> list[_Answer]:
    figures, entries = tour.theatre.figures, []
    for role, man in tour.crew.items():
        past = tour.experience[role]
        distinctions = forecast.distinctions(figures, past.missions, past.kills)
        flown = counted(past.missions, mission_word(tour.info.air_force))
        honours = "".join(f", {word}" for word in distinctions)
        who = f"{ranked(man)}, {man.job.lower()}, of {man.town}"
        tip = f"{who}: {flown}, {counted(past.kills, 'kill')}{honours}"
        record = f"{past.missions} flown" if past.missions else "new"
        record += f" · {counted(past.kills, 'kill')}" if past.kills else ""
        entries.append(_Answer(man.surname, record, "ace" in distinctions, tip))
    return entries


class RollCall(PaintedList[_Answer]):
    def __init__(self) -> None:
        super().__init__("The crew")
        self.setWrapping(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_crew(self, tour: Tour) -> None:
        self.show_rows(_answers(tour))
        self.measure()

    def words_of(self, row: _Answer) -> tuple[str, str]:
        return row.tip, row.tip

    def height_of(self, place: int) -> int:
        return theme.scaled(_PITCH)

    def measure(self) -> None:
        width, pitch = (self.viewport().width() - 2) // 2, self.height_of(0)
        for place in range(self.count()):
            self.item(place).setSizeHint(QSize(width, pitch))
        self.setFixedHeight(math.ceil(len(self.rows) / 2) * pitch + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.measure()
        super().resizeEvent(event)

    def paint_row(self, painter: QPainter, index: Index, rect: QRectF, state: ItemState) -> None:
        man, inks, y = self.rows[index.row()], theme.inks(self), rect.center().y()
        left, right = rect.left() + 24, rect.right() - _GUTTER
        marks.token(painter, QPointF(left - 15, y), index.row() + 1, marks.Health.FIT, inks, 8.5)
        right -= 6 + draw.text(painter, right, y, man.record, theme.font("body", 13), inks.muted, draw.RIGHT)
        room = right - left - 16 * man.ace
        left += draw.text(painter, left, y, man.name, theme.font("bold", 14), inks.text, room=room)
        if man.ace:
            icons.paint(painter, "kill", QPointF(left + 10, y), inks.alert, inks.ground, 12)
