"""The crew's faces in two rows, each man with what he has flown and shot down."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QListView

from bomber_campaign.campaign.portraits import Portrait
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.english import counted
from bomber_campaign.gui.kit.item_views import Index, ItemState, PaintedList
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, icons
from bomber_campaign.gui.kit.paint.faces import paint_face
from bomber_campaign.narration.turns_of_phrase import ranked
from bomber_campaign.rules import forecast

_FACE = 48


@dataclass(frozen=True)
class _Answer:
    name: str
    missions: int
    kills: int
    ace: bool
    tip: str
    portrait: Portrait


def _answers(tour: Tour) -> list[_Answer]:
    figures, experience, entries = tour.theatre.figures, tour.experience, []
    for role, man in tour.crew.items():
        past = experience[role]
        distinctions = forecast.distinctions(figures, past.missions, past.kills)
        flown = counted(past.missions, tour.info.mission_word)
        honours = "".join(f", {word}" for word in distinctions)
        who = f"{ranked(man)}, {man.job.lower()}, of {man.town}"
        tip = f"{who}: {flown}, {counted(past.kills, 'kill')}{honours}"
        entries.append(
            _Answer(man.surname, past.missions, past.kills, "ace" in distinctions, tip, tour.portrait(man))
        )
    return entries


class RollCall(PaintedList[_Answer]):
    def __init__(self) -> None:
        super().__init__("The crew")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        # A list keeps room for a scroll bar that it may need, and that would push men onto a third row.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_crew(self, tour: Tour) -> None:
        self.show_rows(_answers(tour))
        self.measure()

    def words_of(self, row: _Answer) -> tuple[str, str]:
        return row.tip, row.tip

    def height_of(self, place: int) -> int:
        return _FACE + theme.scaled(20)

    def measure(self) -> None:
        across = max(1, math.ceil(self.count() / 2))
        width, pitch = (self.viewport().width() - 2) // across, self.height_of(0)
        for place in range(self.count()):
            self.item(place).setSizeHint(QSize(width, pitch))
        self.setFixedHeight(2 * pitch + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.measure()
        super().resizeEvent(event)

    def paint_row(self, painter: QPainter, index: Index, rect: QRectF, state: ItemState) -> None:
        man, inks = self.rows[index.row()], theme.inks(self)
        face, room = QRectF(rect.left(), rect.top(), _FACE, _FACE), rect.width() - 4
        paint_face(painter, face, man.portrait, self.viewport())
        y = face.bottom() + theme.scaled(9)
        draw.text(painter, rect.left(), y, man.name, theme.font("bold", 13), inks.text, room=room)
        x = face.right() + 9
        for down, (icon, count) in enumerate((("bomb", man.missions), ("kill", man.kills))):
            if count:
                y, ink = face.top() + 9 + 17 * down, inks.alert if man.ace and down else inks.muted
                icons.paint(painter, icon, QPointF(x, y), ink, inks.ground, 12)
                draw.text(painter, x + 8, y, str(count), theme.fixed_font("bold", 12), ink)
