"""Every aircraft that set out, drawn in its formation, with the lost crossed through."""

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import art, draw, icons
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.tabletop.battle_state import SIDES, Battle
from bomber_campaign.tabletop.game import Game

_ROW = 84


class Parade(Painted):
    def __init__(self, game: Game, battle: Battle) -> None:
        super().__init__()
        self._types = game.forces.types
        self._sides = [[craft for craft in battle.aircraft if craft.side == side] for side in SIDES]
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(300, len(self._sides) * _ROW)

    def paint(self, painter: QPainter) -> None:
        inks = theme.inks(self)
        for number, side in enumerate(self._sides):
            pitch = min(96, self.width() / len(side))
            for place, craft in enumerate(side):
                centre = QPointF(self.width() / 2 + (place - (len(side) - 1) / 2) * pitch, number * _ROW + 32)
                drawing, lost = self._types[craft.type].art, craft.state == "destroyed"
                span = pitch * (0.98 if craft.role == "bomber" else 0.7)
                with draw.at(painter, opacity=0.35 if lost else 1):
                    art.paint(painter, drawing, centre, art.fit(drawing, span, 60), shadow=0 if lost else 2)
                if lost:
                    icons.paint(painter, "cross", centre, inks.alert, inks.ground, 22)
                face = theme.font("typed", 12)
                draw.text(
                    painter, centre.x(), centre.y() + 38, craft.id, face, inks.muted, draw.CENTRE, pitch
                )
