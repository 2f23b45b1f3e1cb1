"""Every aircraft in the battle, by formation, with its damage."""

from PySide6.QtCore import QPointF, QRectF, QSize, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, icons
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.tabletop.board.battle_board import BattleScene
from bomber_campaign.gui.tabletop.status import in_words, is_secret
from bomber_campaign.tabletop.battle_state import SIDES, Craft
from bomber_campaign.tabletop.game import Game
from bomber_campaign.tabletop.wording import points_in_words

_ACROSS = 4


class BattleRoster(Painted):
    craft_clicked = Signal(str)

    def __init__(self, game: Game, scene: BattleScene) -> None:
        super().__init__()
        self._game, self._scene = game, scene
        self.setAccessibleName("Aircraft")

    def show_scene(self, scene: BattleScene) -> None:
        self._scene = scene
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, len(self._rows()) * self._pitch())

    def _pitch(self) -> int:
        return theme.scaled(23)

    def _rows(self) -> list[list[Craft]]:
        battle, rows = self._scene.battle, []
        for name in (name for side in SIDES for name in battle.formations(side)):
            members = [craft for craft in battle.aircraft if craft.formation == name]
            rows += [members[start : start + _ACROSS] for start in range(0, len(members), _ACROSS)]
        return rows

    def cells(self) -> list[tuple[Craft, QRectF]]:
        left, pitch = self.width() * 0.37, self._pitch()
        width = (self.width() - left) / _ACROSS
        return [
            (craft, QRectF(left + place * width + 3, number * pitch + 1, width - 3, pitch - 3))
            for number, row in enumerate(self._rows())
            for place, craft in enumerate(row)
        ]

    def paint(self, painter: QPainter) -> None:
        inks, battle = theme.inks(self), self._scene.battle
        for number, row in enumerate(self._rows()):
            y, name = (number + 0.5) * self._pitch(), row[0].formation
            draw.text(painter, 0, y, name, theme.font("body", 13), inks.muted, room=self.width() * 0.37)
            if len(row) <= 2 and any(score.who == name for score in battle.scores):
                points = points_in_words(battle.points(name))
                draw.text(painter, self.width(), y, points, theme.font("bold", 14), inks.heading, draw.RIGHT)
        for craft, cell in self.cells():
            self._paint_cell(painter, craft, cell)

    def _paint_cell(self, painter: QPainter, craft: Craft, cell: QRectF) -> None:
        """Dashed while it waits for an order; crossed when destroyed, and with an arrow when it has left."""
        inks, scene, y = theme.inks(self), self._scene, cell.center().y()
        chosen, waiting = craft.id == scene.chosen, craft.id in scene.waiting
        edge = inks.text if chosen else inks.heading if waiting else inks.line if craft.flying else None
        dashes = (3, 2) if waiting and not chosen else None
        draw.box(painter, cell, inks.raised if chosen else inks.field, edge, 1 + chosen, dashes, radius=3)
        ink, face = inks.text if craft.flying else inks.muted, theme.font("bold", 12)
        draw.text(painter, cell.left() + 5, y - 1, craft.id, face, ink, room=cell.width() - 18)
        mark = QPointF(cell.right() - 9, y - 1)
        if not craft.flying:
            lost = craft.state == "destroyed"
            icons.paint(
                painter, "cross" if lost else "right", mark, inks.alert if lost else ink, inks.field, 11
            )
        elif craft.conditions or craft.engines_lost or craft.casualties:
            icons.paint(painter, "warning", mark, inks.alert, inks.field, 11)
        if craft.flying and not is_secret(self._game, scene.battle, craft):
            width = (cell.width() - 6) * min(1, craft.damage / craft.limit)
            painter.fillRect(QRectF(cell.left() + 3, cell.bottom() - 5, width, 3), inks.alert)

    def _craft_at(self, point: QPointF) -> Craft | None:
        return next((craft for craft, cell in self.cells() if cell.contains(point)), None)

    def tip_at(self, point: QPointF) -> str:
        craft = self._craft_at(point)
        return in_words(self._game, self._scene.battle, craft) if craft else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if craft := self._craft_at(event.position()):
            self.craft_clicked.emit(craft.id)
