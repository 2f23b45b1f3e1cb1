"""Brief motion over the still board. It never blocks input, and no timer runs while nothing moves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QElapsedTimer, QObject, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.board import motion
from bomber_campaign.gui.board.layout import Layout, Spot
from bomber_campaign.gui.kit import theme

_FRAME_MS = 16
_MOST_AT_ONCE = 12  # skipping ahead must not pile up a whole wave's effects


@dataclass(frozen=True)
class _Running:
    frame: Callable[[QPainter, float], None]
    start: int
    end: int
    fighter: str = ""  # drawn by this effect, and so left off the still board
    parachutes: int = 0  # likewise
    falling: bool = False


class Effects(QObject):
    """Each method starts an effect and returns at once. Naming something not on the board does nothing."""

    def __init__(self, board: QWidget, layout: Callable[[], Layout]) -> None:
        super().__init__(board)
        self._board, self._layout = board, layout
        self._enabled = True
        self._running: list[_Running] = []
        self._just_gone: dict[str, Spot] = {}
        self._clock = QElapsedTimer()
        self._clock.start()
        self._timer = QTimer(self, interval=_FRAME_MS)
        self._timer.timeout.connect(self._tick)

    def set_enabled(self, enabled: bool) -> None:
        self._enabled = enabled
        if not enabled:
            self.stop()

    def is_playing(self) -> bool:
        return self._timer.isActive()

    def stop(self) -> None:
        self._running.clear()
        self._tick()

    def gun_fires(self, gun: str, fighter: str, hit: bool) -> None:
        muzzle, spot = self._layout().muzzles.get(gun), self._spot(fighter)
        if muzzle is not None and spot is not None:
            colour = theme.palette().friendly
            self._start(partial(motion.tracer, start=muzzle, end=spot.centre, hit=hit, colour=colour), 520)

    def fighter_fires(self, fighter: str, hit: bool) -> None:
        if (spot := self._spot(fighter)) is not None:
            bomber, colour = self._layout().geometry.centre, theme.palette().accent
            self._start(partial(motion.tracer, start=spot.centre, end=bomber, hit=hit, colour=colour), 520)

    def fighter_falls(self, fighter: str) -> None:
        """Call it just before or just after showing the view without him."""
        if (spot := self._spot(fighter)) is not None:
            self._start(partial(motion.fall, spot=spot), 900, fighter, falling=True)

    def shell_hits(self, section: str) -> None:
        self._start(partial(motion.shell, place=self._layout().geometry.on_bomber(section)), 450)

    def flak_bursts(self, hit: bool = False) -> None:
        geometry = self._layout().geometry
        self._start(partial(motion.flak, geometry=geometry, close=hit, seed=self._clock.elapsed()), 850)

    def bombs_fall(self, on_target: bool = True) -> None:
        self._start(partial(motion.bombs, geometry=self._layout().geometry, on_target=on_target), 1300)

    def follow(self, before: Layout, after: Layout, parachutes: range) -> None:
        """The board calls this on a new view: fighters come and go, and parachutes open."""
        falling = {effect.fighter for effect in self._running if effect.falling}
        self._just_gone = {name: spot for name, spot in before.spots.items() if name not in after.spots}
        for name, spot in self._just_gone.items():
            if name not in falling:
                self._start(partial(motion.departure, spot=spot), 500, name)
        for name, spot in after.spots.items():
            if before.spots.get(name) != spot:
                self._running = [effect for effect in self._running if effect.fighter != name]
            if name not in before.spots or before.spots[name].position != spot.position:
                self._start(partial(motion.arrival, spot=spot), 420, name)
        if parachutes:
            opening = partial(motion.parachutes, geometry=after.geometry, indices=parachutes)
            self._start(opening, 600, parachutes=len(parachutes))

    def moving_fighters(self) -> frozenset[str]:
        return frozenset(effect.fighter for effect in self._running if effect.fighter)

    def opening_parachutes(self) -> int:
        return sum(effect.parachutes for effect in self._running)

    def paint(self, painter: QPainter) -> None:
        now = self._clock.elapsed()
        for effect in self._running:
            effect.frame(painter, min(1, (now - effect.start) / (effect.end - effect.start)))

    def _spot(self, fighter: str) -> Spot | None:
        return self._layout().spots.get(fighter) or self._just_gone.get(fighter)

    def _start(
        self,
        frame: Callable[[QPainter, float], None],
        milliseconds: int,
        fighter: str = "",
        *,
        parachutes: int = 0,
        falling: bool = False,
    ) -> None:
        if not self._enabled or not self._board.isVisible():
            return
        now = self._clock.elapsed()
        others = [effect for effect in self._running if not fighter or effect.fighter != fighter]
        new = _Running(frame, now, now + milliseconds, fighter, parachutes, falling)
        self._running = [*others, new][-_MOST_AT_ONCE:]
        if not self._timer.isActive():
            self._timer.start()

    def _tick(self) -> None:
        now = self._clock.elapsed()
        self._running = [effect for effect in self._running if effect.end > now]
        if not self._running:
            self._timer.stop()
        self._board.update()
