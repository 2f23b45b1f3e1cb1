"""The chosen aircraft's speeds and guns, in whatever room the panel can spare."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.tabletop.battle_state import Datum


class DataCard(Painted):
    def __init__(self) -> None:
        super().__init__()
        self._data: Sequence[Datum] = ()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Aircraft data")

    def show_data(self, data: Sequence[Datum]) -> None:
        if data != self._data:
            self._data = data
            self.setAccessibleDescription(tips.lines(*(f"{each.label}: {each.value}" for each in data)))
            self.update()

    def tip_at(self, point: QPointF) -> str:
        return self.accessibleDescription()

    def paint(self, painter: QPainter) -> None:
        inks, pitch, lines = theme.inks(self), theme.scaled(18), self._data
        if (room := self.height() // pitch) < len(lines):
            lines = [*lines[: room - 1], Datum(f"and {len(lines) - room + 1} more", "")] if room > 2 else []
        for number, line in enumerate(lines):
            y, ink = self.height() - (len(lines) - number - 0.5) * pitch, inks.alert if line.lost else None
            face, right = theme.font("bold", 13), self.width()
            used = draw.text(painter, right, y, line.value, face, ink or inks.text, draw.RIGHT, right * 0.7)
            face = theme.font("body", 13)
            draw.text(painter, 0, y, line.label, face, ink or inks.muted, room=right - used - 8)
