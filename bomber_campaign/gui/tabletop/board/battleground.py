"""What a battle is played on. Both hex games share `HexGround`."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import WHITE, fade, mix
from bomber_campaign.gui.kit.paint import art, draw
from bomber_campaign.gui.mission.board import sprites
from bomber_campaign.gui.tabletop.board.camera import Camera
from bomber_campaign.gui.tabletop.order_choosing import Choosing
from bomber_campaign.tabletop import hexes
from bomber_campaign.tabletop.battle_state import Battle, Craft, Pose
from bomber_campaign.tabletop.game import Game

_HEX_RADIUS = 1 / math.sqrt(3)
_FEW_HEXES = 130
"""With more than this to choose from, odds in every hex would hide the battle."""


class Ground(ABC):
    """Lengths are in the board's own units. `pace` is about one aircraft's length."""

    area: QRectF
    pace: float
    closest: float
    """The scale, in pixels a unit, beyond which following the action does not zoom."""
    levels: bool
    """Whether altitude counts."""
    shots_shown: int | None = None
    """How many of an aircraft's best shots are drawn, if not all."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def place(self, at: Sequence[int]) -> QPointF: ...

    @abstractmethod
    def size_of(self, craft: Craft) -> tuple[float, float]:
        """The span and length that its drawing may fill."""

    @abstractmethod
    def paint_markings(self, painter: QPainter, camera: Camera) -> None: ...

    @abstractmethod
    def paint_under(
        self, painter: QPainter, camera: Camera, battle: Battle, choosing: Choosing | None
    ) -> None:
        """Whatever lies on the board beneath the aircraft, and where the chosen one may go."""

    def paint_over(self, painter: QPainter, camera: Camera, choosing: Choosing) -> None:
        """Whatever the player must be able to click, though an aircraft be there."""
        return

    def landmarks(self) -> list[QRectF]:
        return []

    def paint_base(
        self, painter: QPainter, camera: Camera, craft: Craft, centre: QPointF, turn: float
    ) -> None:
        """What an aircraft stands on, if anything."""
        return

    def nearest_on_board(self, point: QPointF) -> QPointF:
        area = self.area
        return QPointF(
            min(area.right(), max(area.left(), point.x())), min(area.bottom(), max(area.top(), point.y()))
        )

    def middle_of(self, craft: Craft, pose: Pose) -> QPointF:
        return self.place(pose)

    def art_of(self, craft: Craft) -> str:
        return self.game.forces.types[craft.type].art

    def scale_of(self, craft: Craft, camera: Camera) -> float:
        span, length = self.size_of(craft)
        return art.fit(self.art_of(craft), span * camera.scale, length * camera.scale)

    def paint(self, painter: QPainter, camera: Camera) -> None:
        """The sky on its sheet. The clouds have a fixed seed, so they never shift."""
        p, sheet = theme.palette(), camera.on_screen(self.area)
        painter.fillRect(sheet, mix(p.paper, p.sea, 0.85))
        with draw.at(painter):
            painter.setClipRect(sheet, Qt.ClipOperation.IntersectClip)
            scenery = random.Random(17)
            for _ in range(round(self.area.width() * self.area.height() / self.pace**2 / 42)):
                self._paint_cloud(painter, camera, random.Random(scenery.random()))
            self.paint_markings(painter, camera)
        draw.box(painter, sheet.adjusted(-1, -1, 1, 1), None, p.ink, 1.5, radius=0)
        draw.box(painter, sheet.adjusted(-5, -5, 5, 5), None, p.faded, 1, radius=0)

    def _paint_cloud(self, painter: QPainter, camera: Camera, scenery: random.Random) -> None:
        p, cloud = theme.palette(), QPainterPath()
        middle = camera.to_screen(
            QPointF(scenery.random() * self.area.width(), scenery.random() * self.area.height())
        )
        size = scenery.uniform(0.45, 1) * self.pace * camera.scale
        if draw.around(middle, 7 * size, 4 * size).intersects(camera.window.adjusted(-40, -40, 40, 40)):
            cloud.setFillRule(Qt.FillRule.WindingFill)
            for step in range(-3, 4):
                puff = size * (1 - abs(step) * 0.17) * scenery.uniform(0.85, 1.15)
                at = middle + QPointF(step * 0.62, scenery.uniform(-0.3, 0.3)) * size
                cloud.addEllipse(at, puff, puff * 0.85)
            draw.shape(painter, cloud.translated(size / 8, size / 5), fade(p.room, 0.2 if p.night else 0.035))
            draw.shape(painter, cloud, mix(p.sea, WHITE, 0.06 if p.night else 0.42))


class HexGround(Ground):
    pace = 1.0
    closest = 58

    def __init__(self, game: Game, board: hexes.HexBoard, long_bombers: bool) -> None:
        super().__init__(game)
        self.board, self._long_bombers, self.levels = board, long_bombers, not long_bombers
        self.shots_shown = None if long_bombers else 2
        height = (board.rows - 1) * hexes.ROW_HEIGHT + 2 * _HEX_RADIUS
        self.area = QRectF(-0.5, -_HEX_RADIUS, board.columns + 0.5, height)

    def place(self, at: Sequence[int]) -> QPointF:
        return QPointF(*hexes.centre(at[0], at[1]))

    def middle_of(self, craft: Craft, pose: Pose) -> QPointF:
        back = 0.5 if self._long_bombers and craft.role == "bomber" else 0
        return draw.polar(self.place(pose), -back, pose.heading + 90)

    def size_of(self, craft: Craft) -> tuple[float, float]:
        """Small enough that wings do not cross, wherever aircraft may be at one level."""
        return (0.86, 0.82) if craft.role != "bomber" else (1.28, 1.2)

    def paint_base(
        self, painter: QPainter, camera: Camera, craft: Craft, centre: QPointF, turn: float
    ) -> None:
        """The two hexes that a long bomber fills."""
        if self._long_bombers and craft.role == "bomber":
            p = theme.palette()
            with draw.at(painter, centre, turn - 90):
                draw.shape(painter, _two_hexes(camera.scale), fade(p.paper, 0.6), fade(p.faded, 0.7))

    def hexagon(self, camera: Camera, at: Sequence[int], share: float = 1) -> QPainterPath:
        return _hexagon(_HEX_RADIUS * camera.scale * share).translated(camera.to_screen(self.place(at)))

    def paint_markings(self, painter: QPainter, camera: Camera) -> None:
        """Each row's upper zigzag and upright sides, which is far quicker than a path a hex."""
        half, rise = camera.scale / 2, _HEX_RADIUS * camera.scale / 2
        zigzag = QPolygonF(
            [QPointF(n * half, -(n % 2) * rise) for n in range(-1, 2 * self.board.columns + 2)]
        )
        sides = [QLineF(2 * n * half, 0, 2 * n * half, 2 * rise) for n in range(self.board.columns + 1)]
        painter.setPen(fade(theme.palette().friendly, 0.26))
        for row in range(self.board.rows + 1):
            corner = camera.to_screen(QPointF(row % 2 / 2 - 0.5, row * hexes.ROW_HEIGHT - _HEX_RADIUS / 2))
            if camera.window.top() - camera.scale < corner.y() < camera.window.bottom() + camera.scale:
                with draw.at(painter, corner):
                    painter.drawPolyline(zigzag)
                    painter.drawLines(sides)
        self._paint_way_home(painter, camera)

    def _paint_way_home(self, painter: QPainter, camera: Camera) -> None:
        p, sheet = theme.palette(), camera.on_screen(self.area)
        strip = QRectF(sheet.right() - 20, sheet.top(), 20, sheet.height())
        painter.fillRect(strip, fade(p.friendly, 0.16))
        for share in (0.25, 0.75) if strip.height() > 300 else ():
            with draw.at(painter, QPointF(strip.center().x(), strip.top() + share * strip.height()), 90):
                draw.text(painter, 0, 0, "Bombers leave here", draw.caps_font(13), p.friendly, draw.CENTRE)

    def paint_under(
        self, painter: QPainter, camera: Camera, battle: Battle, choosing: Choosing | None
    ) -> None:
        if choosing:
            self._paint_reach(painter, camera, battle, choosing)
        for cloud in battle.bursts:
            if cloud.turn >= battle.turn - 1:
                at = camera.to_screen(self.place(cloud.pose))
                sprites.smoke(painter, at, camera.scale * 0.55, 0.7)
                level, face = str(cloud.pose.level), theme.fixed_font("bold", 11)
                draw.text(painter, at.x(), at.y(), level, face, WHITE, draw.CENTRE)

    def _paint_reach(self, painter: QPainter, camera: Camera, battle: Battle, choosing: Choosing) -> None:
        """Each hex it can reach, with its odds unless an aircraft, a wreck or the route would hide them."""
        p, seen, face = theme.palette(), camera.seen.adjusted(-1, -1, 1, 1), theme.fixed_font("bold", 11)
        filled = {craft.pose[:2] for craft in battle.aircraft} | set(choosing.option.path)
        lettered = camera.scale >= (30 if len(choosing.spots) < _FEW_HEXES else 50)
        for spot, chance in choosing.spots.items():
            if seen.contains(self.place(spot)) and self.board.holds(*spot):
                fill = _shot_tint(chance) if chance else fade(p.friendly, 0.2)
                draw.shape(painter, self.hexagon(camera, spot, 0.9), fill)
                if chance and lettered and spot not in filled:
                    at = camera.to_screen(self.place(spot))
                    draw.text(painter, at.x(), at.y(), f"{chance:.0%}", face, p.ink, draw.CENTRE)
        if choosing.option.pose:
            draw.shape(painter, self.hexagon(camera, choosing.option.pose), None, p.ink, 2)

    def paint_over(self, painter: QPainter, camera: Camera, choosing: Choosing) -> None:
        """The way off the board, on its edge."""
        p, face = theme.palette(), theme.fixed_font("bold", 11)
        for spot in choosing.spots:
            if not self.board.holds(*spot):
                at = camera.to_screen(self.nearest_on_board(self.place(spot)))
                draw.box(painter, draw.around(at, 42, 17), p.ink, radius=3)
                draw.text(painter, at.x(), at.y(), "Leave", face, p.paper, draw.CENTRE)


@lru_cache(maxsize=4)
def _hexagon(radius: float) -> QPainterPath:
    return draw.polygon([draw.polar(QPointF(), radius, turn) for turn in range(0, 360, 60)])


@lru_cache(maxsize=4)
def _two_hexes(scale: float) -> QPainterPath:
    """End to end, and a little short of their edges, so that neighbours are seen to be apart."""
    ends = [QPointF(side * scale / 2, 0) for side in (1, -1)]
    radius, waist = 0.92 * _HEX_RADIUS * scale, 0.42 * _HEX_RADIUS * scale
    nose = [draw.polar(ends[0], radius, turn) for turn in (0, 60, 120, 180)]
    tail = [draw.polar(ends[1], radius, turn) for turn in (180, 240, 300, 0)]
    return draw.polygon([*nose, QPointF(0, waist), *tail, QPointF(0, -waist)])


def _shot_tint(chance: float) -> QColor:
    """Most shots are likely to hit, so the scale is stretched at the top."""
    p = theme.palette()
    return fade(mix(p.paper, p.accent, 0.1 + 0.26 * chance**6), 0.85)
