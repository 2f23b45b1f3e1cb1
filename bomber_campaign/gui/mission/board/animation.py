"""Brief motion over the still board. It never blocks input, and no timer runs while nothing moves."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QElapsedTimer, QObject, QPointF, QTimer
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import fade
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.mission.board import bombsight, sprites
from bomber_campaign.gui.mission.board.board_view import TargetView
from bomber_campaign.gui.mission.board.geometry import Geometry
from bomber_campaign.gui.mission.board.spots import Layout, Spot
from bomber_campaign.gui.mission.ship.scars import FLASH

_FRAME_MS = 16
_MOST_AT_ONCE = 12  # skipping ahead must not pile up a whole wave's effects


@dataclass(frozen=True)
class _Running:
    frame: Callable[[QPainter, float], None]
    start: int
    end: int
    fighter: str = ""  # drawn by this effect, and so left off the still board
    parachutes: int = 0  # likewise
    bursts: bool = False  # likewise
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
        self._now = 0
        """As of the last tick, so that an effect's first frame is its beginning however late that is."""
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
            self._start(partial(tracer, start=muzzle, end=spot.centre, hit=hit, colour=colour), 520)

    def fighter_fires(self, fighter: str, hit: bool) -> None:
        if (spot := self._spot(fighter)) is not None:
            bomber, colour = self._layout().geometry.centre, theme.palette().accent
            self._start(partial(tracer, start=spot.centre, end=bomber, hit=hit, colour=colour), 520)

    def fighter_falls(self, fighter: str) -> None:
        """Call it just before or just after showing the view without him."""
        if (spot := self._spot(fighter)) is not None:
            self._start(partial(fall, spot=spot), 900, fighter, falling=True)

    def shell_hits(self, section: str) -> None:
        self._start(partial(shell, place=self._layout().geometry.on_bomber(section)), 450)

    def flak_bursts(self, hit: bool = False) -> None:
        geometry = self._layout().geometry
        self._start(partial(flak, geometry=geometry, close=hit, seed=self._clock.elapsed()), 850)

    def bombs_fall(self) -> None:
        self._start(partial(bombsight.paint_release, geometry=self._layout().geometry), 1300)

    def bombs_land(self, target: TargetView) -> None:
        geometry = self._layout().geometry
        self._start(partial(bombsight.paint_bursts, geometry=geometry, target=target), 1500, bursts=True)

    def follow(self, before: Layout, after: Layout, parachutes: range) -> None:
        """The board calls this on a new view: fighters come and go, and parachutes open."""
        falling = {effect.fighter for effect in self._running if effect.falling}
        self._just_gone = {name: spot for name, spot in before.spots.items() if name not in after.spots}
        for name, spot in self._just_gone.items():
            if name not in falling:
                self._start(partial(departure, spot=spot), 500, name)
        for name, spot in after.spots.items():
            if before.spots.get(name) != spot:
                self._running = [effect for effect in self._running if effect.fighter != name]
            if name not in before.spots or before.spots[name].position != spot.position:
                self._start(partial(arrival, spot=spot), 420, name)
        if parachutes:
            opening = partial(canopies, geometry=after.geometry, indices=parachutes)
            self._start(opening, 600, parachutes=len(parachutes))

    def moving_fighters(self) -> frozenset[str]:
        return frozenset(effect.fighter for effect in self._running if effect.fighter)

    def opening_parachutes(self) -> int:
        return sum(effect.parachutes for effect in self._running)

    def bombs_landing(self) -> bool:
        return any(effect.bursts for effect in self._running)

    def paint(self, painter: QPainter) -> None:
        for effect in self._running:
            effect.frame(painter, max(0, self._now - effect.start) / (effect.end - effect.start))

    def _spot(self, fighter: str) -> Spot | None:
        return self._layout().spots.get(fighter) or self._just_gone.get(fighter)

    def _start(
        self,
        frame: Callable[[QPainter, float], None],
        milliseconds: int,
        fighter: str = "",
        *,
        parachutes: int = 0,
        bursts: bool = False,
        falling: bool = False,
    ) -> None:
        if not self._enabled or not self._board.isVisible():
            return
        now = self._clock.elapsed()
        others = [effect for effect in self._running if not fighter or effect.fighter != fighter]
        new = _Running(frame, now, now + milliseconds, fighter, parachutes, bursts, falling)
        self._running = [*others, new][-_MOST_AT_ONCE:]
        if not self._timer.isActive():
            self._timer.start()

    def _tick(self) -> None:
        self._now = self._clock.elapsed()
        self._running = [effect for effect in self._running if effect.end > self._now]
        if not self._running:
            self._timer.stop()
        self._board.update()


_MISS_BY = 16  # degrees


def arrival(painter: QPainter, t: float, spot: Spot) -> None:
    with draw.at(painter, opacity=min(1, 2.5 * t)):
        sprites.fighter(painter, spot, draw.polar(spot.centre, -110 * (1 - t) ** 3, spot.heading))


def departure(painter: QPainter, t: float, spot: Spot) -> None:
    with draw.at(painter, opacity=1 - t):
        sprites.fighter(painter, spot, draw.polar(spot.centre, 130 * t * t, spot.heading + 110 * t), 140 * t)


def fall(painter: QPainter, t: float, spot: Spot) -> None:
    def place(when: float) -> QPointF:
        return draw.polar(spot.centre, 90 * when, spot.heading + 70 + 60 * when)

    for puff in range(int(t * 12) + 1):
        age = t - puff / 12
        sprites.smoke(painter, place(puff / 12), 5 + 14 * age, 0.6 * (1 - t), puff * 40)
    with draw.at(painter, place(t), opacity=min(1, 3 * (1 - t))):
        sprites.fighter(painter, spot, QPointF(), 300 * t * t)
        sprites.burst(painter, QPointF(), spot.radius * (1.1 - t) * 0.7)


def tracer(painter: QPainter, t: float, start: QPointF, end: QPointF, hit: bool, colour: QColor) -> None:
    """A miss goes wide and on past; a hit ends in a flash."""
    heading = draw.bearing(start, end) + (0 if hit else _MISS_BY)
    reach = draw.distance(start, end) * (1 if hit else 1.3)
    for burst in range(6):
        share = t * 2 - burst * 0.13
        if 0 < share < 1:
            streak = [
                draw.polar(start, max(0, reach * share - back), heading + burst % 3 - 1) for back in (0, 16)
            ]
            draw.line(painter, streak, colour, 4)
            draw.line(painter, streak, FLASH, 1.8)
    if t < 0.35:
        sprites.burst(painter, start, 6 + 3 * (int(t * 24) % 2))
    if hit and t > 0.5:
        sprites.burst(painter, end, 22 * (1 - abs(4 * t - 3)))


def shell(painter: QPainter, t: float, place: QPointF) -> None:
    draw.disc(painter, place, 8 + 30 * t, None, fade(theme.palette().accent, 1 - t), 3)
    sprites.burst(painter, place, 20 * min(5 * t, 1.25 * (1 - t)))


def flak(painter: QPainter, t: float, geometry: Geometry, close: bool, seed: int) -> None:
    scatter, middle = random.Random(seed), geometry.bomber_centre if close else geometry.centre
    for index in range(4):
        distance = geometry.radius * (scatter.uniform(0.12, 0.35) if close else scatter.uniform(0.55, 0.85))
        place, age = draw.polar(middle, distance, scatter.uniform(0, 360)), (t - index * 0.1) / 0.7
        if 0 < age < 1:
            sprites.smoke(painter, place, (12 + 26 * age**0.5) * geometry.unit, 1 - age**2, index * 50)
            sprites.burst(painter, place, 28 * geometry.unit * max(0, 1 - 3 * age))


def canopies(painter: QPainter, t: float, geometry: Geometry, indices: range) -> None:
    for index in indices:
        sprites.parachute(painter, geometry, index, 1 - (1 - t) ** 3)
