"""Brief motion over a board. It never holds up play, and no timer runs while nothing moves."""

from dataclasses import dataclass

from PySide6.QtCore import QElapsedTimer, QObject, QPointF, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.mission.board import animation, sprites
from bomber_campaign.gui.tabletop.board.battleground import Ground
from bomber_campaign.gui.tabletop.board.camera import Camera
from bomber_campaign.gui.tabletop.board.pieces import AircraftPiece, colour_of
from bomber_campaign.narration.battle_lines import BattleLine
from bomber_campaign.tabletop.battle_state import Battle, Craft

_FRAME_MS = 20
_GLIDE_MS = 380
_EFFECT_MS = 560
_MOST_AT_ONCE = 6


@dataclass(frozen=True)
class _Glide:
    start: int
    heading: int


class Motion(QObject):
    def __init__(self, board: QWidget) -> None:
        super().__init__(board)
        self.enabled = True
        self._board = board
        self._glides: dict[str, _Glide] = {}
        self._effects: list[tuple[int, BattleLine]] = []
        self._swing: tuple[int, Camera] | None = None
        self._until = 0
        self._clock = QElapsedTimer()
        self._clock.start()
        self._timer = QTimer(self, interval=_FRAME_MS)
        self._timer.timeout.connect(self._tick)

    def follow(self, before: Battle, after: Battle) -> None:
        """Glide whatever has just flown on from where it was."""
        for old, new in zip(before.aircraft, after.aircraft, strict=False):
            if old.pose != new.pose:
                self._glides.pop(new.id, None)
                if self.enabled and new.trail[:1] == ((old.pose.x, old.pose.y),):
                    self._glides[new.id] = _Glide(self._begin(), old.pose.heading)

    def show_line(self, line: BattleLine) -> None:
        if self.enabled and line.kind in ("attack", "burst", "stray", "destroyed", "crashed"):
            self._effects = [*self._effects[1 - _MOST_AT_ONCE :], (self._begin(), line)]

    def swing_from(self, camera: Camera | None) -> None:
        self._swing = (self._begin(), camera) if camera and self.enabled else None

    def camera(self, settled: Camera) -> Camera:
        if self._swing is None or (share := self._share(self._swing[0], _GLIDE_MS)) >= 1:
            return settled
        return self._swing[1].towards(settled, 1 - (1 - share) ** 3)

    def piece(self, craft: Craft, ground: Ground, camera: Camera) -> AircraftPiece:
        centre, turn = ground.middle_of(craft, craft.pose), craft.pose.heading + 90.0
        if (glide := self._glides.get(craft.id)) and (share := self._share(glide.start, _GLIDE_MS)) < 1:
            leg, part = divmod(share * (len(craft.trail) - 1), 1)
            start, end = (ground.place(craft.trail[int(leg) + step]) for step in (0, 1))
            centre += start + (end - start) * part - ground.place(craft.pose)
            turn -= ((craft.pose.heading - glide.heading + 180) % 360 - 180) * (1 - share)
        return AircraftPiece(
            craft, camera.to_screen(centre), turn, max(ground.size_of(craft)) * camera.scale / 2
        )

    def paint(self, painter: QPainter, ground: Ground, camera: Camera, battle: Battle) -> None:
        for start, line in self._effects:
            if (share := self._share(start, _EFFECT_MS)) < 1:
                piece = self.piece(battle.craft(line.who), ground, camera)
                if line.target:
                    end = self.piece(battle.craft(line.target), ground, camera).centre
                    animation.tracer(painter, share, piece.centre, end, line.hit, colour_of(piece.craft))
                else:
                    _paint_fall(painter, share, piece.centre, piece.radius)

    def _begin(self) -> int:
        self._until = self._clock.elapsed() + _EFFECT_MS
        self._timer.start()
        return self._clock.elapsed()

    def _share(self, start: int, length: int) -> float:
        return (self._clock.elapsed() - start) / length

    def _tick(self) -> None:
        if self._clock.elapsed() > self._until:
            self._timer.stop()
        self._board.update()


def _paint_fall(painter: QPainter, share: float, centre: QPointF, radius: float) -> None:
    for puff in range(4):
        at = draw.polar(centre, radius * share * 0.6, puff * 90 + 20)
        sprites.smoke(painter, at, radius * (0.3 + 0.5 * share), 0.7 * (1 - share), puff * 40)
    sprites.burst(painter, centre, radius * 1.2 * min(4 * share, 1.3 * (1 - share)))
