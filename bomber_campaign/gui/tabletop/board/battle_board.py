"""The one view of every battle's board: it shows a state, and reports what the player points at."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.access.stand_ins import SpokenPart
from bomber_campaign.gui.kit.buttons import ENTER_KEYS
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import fade
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.painted import Layer
from bomber_campaign.gui.tabletop.board.battleground import Ground, HexGround
from bomber_campaign.gui.tabletop.board.camera import Camera
from bomber_campaign.gui.tabletop.board.pieces import AircraftPiece, Pieces, fanned_out
from bomber_campaign.gui.tabletop.board.table_ground import TableGround
from bomber_campaign.gui.tabletop.board.viewport import ARROWS, Viewport
from bomber_campaign.gui.tabletop.order_choosing import Choosing, Spot
from bomber_campaign.gui.tabletop.status import in_words, shot_in_words, whereabouts
from bomber_campaign.tabletop.arcs.game import ArcsGame
from bomber_campaign.tabletop.battle_state import Battle, Craft
from bomber_campaign.tabletop.box.game import BoxGame
from bomber_campaign.tabletop.game import Game

_CYCLES = {Qt.Key.Key_Q: -1, Qt.Key.Key_E: 1}
_LEGIBLE = 32
"""Pixels across a hex."""


@dataclass(frozen=True)
class BattleScene:
    battle: Battle
    heading: str = ""
    chosen: str = ""
    waiting: frozenset[str] = frozenset()
    choosing: Choosing | None = None
    rivals: frozenset[str] = frozenset()
    """Those on the player's side that the computer flies."""


def ground_of(game: Game) -> Ground:
    if isinstance(game, ArcsGame):
        return TableGround(game)
    return HexGround(game, game.tables.board, long_bombers=isinstance(game, BoxGame))


class BattleBoard(Viewport):
    craft_clicked = Signal(str)
    option_picked = Signal(str)
    confirmed = Signal()

    def __init__(self, game: Game, battle: Battle, bands: bool = True) -> None:
        super().__init__(ground_of(game), bands)
        self.scene = BattleScene(battle)
        self._sky = Layer()
        self.setAccessibleName("Board")

    def show_scene(self, scene: BattleScene) -> None:
        self.motion.follow(self.scene.battle, scene.battle)
        self.scene = scene
        self.update()
        self.changed.emit()

    def follow_action(self) -> None:
        """Frame where the chosen aircraft can go and what is near it, or else everything in the air."""
        ground, choosing = self.ground, self.scene.choosing
        points = [ground.place(craft.pose) for craft in self.scene.battle.flying()]
        if choosing:
            here = ground.place(choosing.craft.pose)
            near = [point for point in points if draw.distance(here, point) < 5 * ground.pace]
            points = [*near, *map(ground.place, (*choosing.spots, *choosing.sites))]
            if choosing.by_hex and choosing.option.pose:
                points = self._legible(points, here, ground.place(choosing.option.pose))
        if points:
            self.follow(points)

    def _legible(self, points: list[QPointF], start: QPointF, end: QPointF) -> list[QPointF]:
        """A fast fighter's whole reach would shrink the battle under its tags, so its fringe is left out."""
        size = self.camera.window.size() / _LEGIBLE
        room = draw.around((start + end) / 2, size.width() - 4, size.height() - 4)
        return [start, end, *filter(room.contains, points)]

    def point_of(self, craft: Craft) -> QPointF:
        return self.camera.to_screen(self.ground.middle_of(craft, craft.pose))

    def look_for(self, craft: Craft) -> None:
        if craft.flying:
            self.keep_in_view(self.ground.place(craft.pose))

    def parts(self) -> list[SpokenPart]:
        game, battle, size = self.ground.game, self.scene.battle, self.camera.scale * self.ground.pace
        return [
            SpokenPart(
                craft.id,
                f"{in_words(game, battle, craft)}, {whereabouts(game, craft, self.ground.levels)}",
                draw.around(self.point_of(craft), size, size),
                press=partial(self.craft_clicked.emit, craft.id),
            )
            for craft in battle.flying()
        ]

    def paint(self, painter: QPainter) -> None:
        camera, scene = self.motion.camera(self.camera), self.scene
        painter.fillRect(self.rect(), theme.palette().paper)
        with draw.at(painter):
            painter.setClipRect(camera.window)
            self._sky.paint(painter, self, camera, partial(self.ground.paint, camera=camera))
            self.ground.paint_under(painter, camera, scene.battle, scene.choosing)
            self._paint_pieces(painter, camera)
        if self._bands:
            self._paint_heading(painter, camera.window)
            self._paint_key(painter, camera.window)

    def _pieces(self, camera: Camera) -> list[AircraftPiece]:
        """Fighters over bombers, which would hide them; then the chosen one over the rest, lowest first."""
        flying = sorted(
            self.scene.battle.flying(),
            key=lambda craft: (craft.role != "bomber", craft.id == self.scene.chosen, craft.pose.level),
        )
        return fanned_out([self.motion.piece(craft, self.ground, camera) for craft in flying])

    def _paint_pieces(self, painter: QPainter, camera: Camera) -> None:
        scene, pieces = self.scene, self._pieces(camera)
        paint = Pieces(painter, self.ground, camera, scene.battle)
        paint.wakes()
        for piece in pieces:
            paint.footing(piece, piece.craft.id == scene.chosen, piece.craft.id in scene.waiting)
        for piece in pieces:
            paint.aircraft(piece)
        paint.keep_clear(pieces)
        if scene.choosing:
            paint.intention(scene.choosing, self._foreseen(camera, scene.choosing))
        elif scene.chosen and (craft := scene.battle.craft(scene.chosen)).flying:
            start = camera.to_screen(self.ground.middle_of(craft, craft.pose))
            paint.shots(craft, start, self.ground.game.prospects(scene.battle, craft), {})
        paint.tags(pieces if self._bands else [], scene.rivals)
        if scene.choosing:
            self.ground.paint_over(painter, camera, scene.choosing)
        self.motion.paint(painter, self.ground, camera, scene.battle)

    def _foreseen(self, camera: Camera, choosing: Choosing) -> dict[str, QPointF]:
        """A card's shots are at where the enemy should be by then."""
        game = self.ground.game
        if not (isinstance(game, ArcsGame) and choosing.option.plan):
            return {}
        foreseen = game.foreseen(self.scene.battle, choosing.craft)
        return {enemy.id: camera.to_screen(self.ground.place(pose)) for enemy, pose in foreseen}

    def _paint_heading(self, painter: QPainter, window: QRectF) -> None:
        """The phases of a turn, with the one in hand marked."""
        p, y, game = theme.palette(), window.top() / 2, self.ground.game
        draw.text(painter, 20, y, self.scene.heading, draw.caps_font(22), p.ink, room=self.width() - 220)
        for number in range(len(game.phases)):
            at = QPointF(self.width() - 28 - 24 * (len(game.phases) - 1 - number), y)
            now = number == self.scene.battle.phase and not self.scene.battle.over
            draw.disc(painter, at, 9.5, p.accent if now else None, None if now else p.faded)
            ink = p.on_accent if now else p.faded
            draw.text(painter, at.x(), y, str(number + 1), theme.fixed_font("bold", 12), ink, draw.CENTRE)
        for edge in (window.top(), window.bottom()):
            painter.fillRect(QRectF(0, edge, self.width(), 1), fade(p.ink, 0.5))

    def _paint_key(self, painter: QPainter, window: QRectF) -> None:
        p, face, x = theme.palette(), theme.font("body", 13), 20.0
        y, choosing = (window.bottom() + self.height()) / 2, self.scene.choosing
        keys = [(p.friendly, "can go"), (p.accent, "has a shot")]
        if choosing and choosing.option.plan:
            keys.append((fade(p.faded, 0.4), "enemy, if he flies straight"))
        for colour, words in keys if choosing and choosing.spots else ():
            draw.disc(painter, QPointF(x + 5, y), 5, colour)
            x += draw.text(painter, x + 15, y, words, face, p.faded) + 26
        hint = "Drag to pan · wheel or + − to zoom · F follows"
        if draw.width(hint, face) <= self.width() - 20 - x:
            draw.text(painter, self.width() - 20, y, hint, face, p.faded, draw.RIGHT)

    def _crafts_at(self, point: QPointF) -> list[Craft]:
        near = [(draw.distance(point, each.centre), each) for each in self._pieces(self.camera)]
        return [each.craft for away, each in sorted(near, key=lambda pair: pair[0]) if away <= each.radius]

    def _spot_at(self, point: QPointF) -> Spot | None:
        choosing, at = self.scene.choosing, self.camera.to_board(point)
        away = {
            spot: draw.distance(at, self._middle_of(spot)) for spot in (choosing.spots if choosing else ())
        }
        spot = min(away, key=away.__getitem__, default=None)
        reach = 0.56 if choosing and choosing.by_hex else 14 / self.camera.scale
        return spot if spot is not None and away[spot] <= reach else None

    def _middle_of(self, spot: Spot) -> QPointF:
        """The way off a hex board is marked on its edge."""
        at, choosing = self.ground.place(spot), self.scene.choosing
        return self.ground.nearest_on_board(at) if choosing and choosing.by_hex else at

    def clicked_at(self, point: QPointF) -> None:
        """A first click weighs an order, and a second gives it."""
        choosing, crafts, spot = self.scene.choosing, self._crafts_at(point), self._spot_at(point)
        aims = [key for craft in crafts if choosing and (key := choosing.aiming_at(craft.id))]
        waiting = [craft for craft in crafts if craft.id in self.scene.waiting - {self.scene.chosen}]
        squarely = (
            waiting
            and draw.distance(point, self.point_of(waiting[0])) < self.camera.scale * self.ground.pace / 2
        )
        if choosing and spot is not None and not squarely:
            pose = choosing.option.pose
            self._pick(choosing.key if pose and pose[:2] == spot else choosing.best_at(spot))
        elif aims:
            self._pick(aims[0])
        elif crafts:
            self.craft_clicked.emit((waiting or crafts)[0].id)

    def _pick(self, key: str) -> None:
        if self.scene.choosing and key == self.scene.choosing.key:
            self.confirmed.emit()
        else:
            self.option_picked.emit(key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows choose while there is an order to give, and with Shift or otherwise they pan."""
        key, choosing = Qt.Key(event.key()), self.scene.choosing
        if choosing is None or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            super().keyPressEvent(event)
        elif key in ARROWS and choosing.by_hex:
            self._step(choosing, ARROWS[key])
        elif key in ARROWS or key in _CYCLES:
            self.option_picked.emit(
                choosing.after(_CYCLES.get(key) or round(ARROWS[key].x() + ARROWS[key].y()))
            )
        elif key in ENTER_KEYS:
            self.confirmed.emit()
        else:
            super().keyPressEvent(event)

    def _step(self, choosing: Choosing, way: QPointF) -> None:
        """To the nearest hex that way which the aircraft can reach."""
        here = self.ground.place(choosing.option.pose or choosing.craft.pose)
        costs = {}
        for spot in choosing.spots:
            step = self.ground.place(spot) - here
            along, aside = QPointF.dotProduct(step, way), abs(step.x() * way.y() - step.y() * way.x())
            if along > 0.1:
                costs[spot] = along + 1.5 * aside
        if costs:
            spot = min(costs, key=costs.__getitem__)
            self.option_picked.emit(choosing.best_at(spot))
            self.keep_in_view(self.ground.place(spot))

    def tip_at(self, point: QPointF) -> str:
        choosing, spot, game = self.scene.choosing, self._spot_at(point), self.ground.game
        lines = [in_words(game, self.scene.battle, craft) for craft in self._crafts_at(point)]
        if choosing and spot is not None:
            key = choosing.best_at(spot)
            shots = [shot_in_words(self.scene.battle, shot) for shot in choosing.shots(key)]
            lines += [choosing.name_of(key), *shots]
        return tips.lines(*lines)
