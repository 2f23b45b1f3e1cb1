"""The whole board in small, with the part that is in view. A click or a drag looks there."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import fade, mix
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.tabletop.board.battle_board import BattleBoard
from bomber_campaign.gui.tabletop.board.camera import Camera
from bomber_campaign.gui.tabletop.board.pieces import colour_of


class Minimap(Painted):
    def __init__(self, board: BattleBoard) -> None:
        super().__init__()
        self._board = board
        board.changed.connect(self.update)
        self.setAccessibleName("The whole board")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def camera(self) -> Camera:
        return Camera.framing(QRectF(self.rect()).adjusted(1, 1, -1, -1), self._board.ground.area, 100)

    def minimumSizeHint(self) -> QSize:
        area, sizes = self._board.ground.area, metrics(self)
        height = (sizes.log - 40) * area.height() / area.width()
        return QSize(100, round(min(height, 104 if sizes.compact else 150)))

    def paint(self, painter: QPainter) -> None:
        p, camera, ground = theme.palette(), self.camera, self._board.ground
        sheet = camera.on_screen(ground.area)
        seen = camera.on_screen(self._board.camera.seen) & sheet
        draw.box(painter, sheet, mix(p.sea, p.room, 0.22), theme.inks(self).line, radius=0)
        draw.box(painter, seen, mix(p.paper, p.sea, 0.7), p.ink, 1.2, radius=0)
        for target in ground.landmarks():
            draw.box(painter, camera.on_screen(target), fade(p.brass, 0.8), p.accent, radius=0)
        for craft in self._board.scene.battle.flying():
            at, size = camera.to_screen(ground.place(craft.pose)), 8 if craft.role == "bomber" else 6
            heading = craft.pose.heading + 90
            draw.arrow_head(painter, draw.polar(at, size / 2, heading), heading, colour_of(craft), size)

    def tip_at(self, point: QPointF) -> str:
        return "The whole board. Click or drag to look at any part of it."

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._board.look_at(self.camera.to_board(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
