"""The crew in two columns, each man with what he has flown and shot down."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.campaign.tour import Tour
from bomber_campaign.english import counted
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, icons, marks
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.narration.turns_of_phrase import mission_word, ranked
from bomber_campaign.rules import forecast

_PITCH = 22
_GUTTER = 18


@dataclass(frozen=True)
class _Entry:
    name: str
    record: str
    ace: bool
    tip: str


def _entries(tour: Tour) -> list[_Entry]:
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
        entries.append(_Entry(man.surname, record, "ace" in distinctions, tip))
    return entries


class RollCall(Painted):
    def __init__(self) -> None:
        super().__init__()
        self._entries: list[_Entry] = []
        self.setAccessibleName("The crew")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_crew(self, tour: Tour) -> None:
        self._entries = _entries(tour)
        self.setAccessibleDescription("\n".join(entry.tip for entry in self._entries))
        self.restyle()

    def sizeHint(self) -> QSize:
        return QSize(300, self._rows() * theme.scaled(_PITCH))

    def tip_at(self, point: QPointF) -> str:
        return next((e.tip for at, e in enumerate(self._entries) if self._cell(at).contains(point)), "")

    def paint(self, painter: QPainter) -> None:
        inks = theme.inks(self)
        for index, entry in enumerate(self._entries):
            cell = self._cell(index)
            y, left, right = cell.center().y(), cell.left() + 24, cell.right()
            marks.token(painter, QPointF(cell.left() + 9, y), index + 1, marks.Health.FIT, inks, 8.5)
            right -= 6 + draw.text(
                painter, right, y, entry.record, theme.font("body", 13), inks.muted, draw.RIGHT
            )
            room = right - left - 16 * entry.ace
            left += draw.text(painter, left, y, entry.name, theme.font("bold", 14), inks.text, room=room)
            if entry.ace:
                icons.paint(painter, "kill", QPointF(left + 10, y), inks.alert, inks.ground, 12)

    def _rows(self) -> int:
        return max(1, math.ceil(len(self._entries) / 2))

    def _cell(self, index: int) -> QRectF:
        across, down = divmod(index, self._rows())
        width, pitch = (self.width() - _GUTTER) / 2, theme.scaled(_PITCH)
        return QRectF(across * (width + _GUTTER), down * pitch, width, pitch)
