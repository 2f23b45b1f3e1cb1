"""The aircraft on a board, their tags, and the lines between them."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import fade
from bomber_campaign.gui.kit.paint import art, draw, icons, placing
from bomber_campaign.gui.mission.board import sprites
from bomber_campaign.gui.tabletop.board.battleground import Ground
from bomber_campaign.gui.tabletop.board.camera import Camera
from bomber_campaign.gui.tabletop.order_choosing import Choosing
from bomber_campaign.tabletop.battle_state import BOMBERS, Battle, BattleShot, Craft

_TAG, _BAR = 14, 5


@dataclass(frozen=True)
class AircraftPiece:
    """An aircraft where it is drawn, which while it moves is short of where it is."""

    craft: Craft
    centre: QPointF
    turn: float
    radius: float
    share: float = 1
    """Of its usual size."""


def fanned_out(pieces: list[AircraftPiece]) -> list[AircraftPiece]:
    """Aircraft at different levels of one hex are drawn smaller, and apart."""
    stacks: dict[tuple[int, int], list[AircraftPiece]] = {}
    for piece in pieces:
        stacks.setdefault(piece.craft.pose[:2], []).append(piece)

    def moved(piece: AircraftPiece) -> AircraftPiece:
        stack = sorted(stacks[piece.craft.pose[:2]], key=lambda each: (each.craft.pose.level, each.craft.id))
        if len(stack) == 1:
            return piece
        away, turn = 0.75 * min(each.radius for each in stack), 235 + 360 * stack.index(piece) / len(stack)
        share = 0.85 if len(stack) == 2 else 0.68
        return AircraftPiece(
            piece.craft, draw.polar(piece.centre, away, turn), piece.turn, piece.radius * share, share
        )

    return [moved(piece) for piece in pieces]


def colour_of(craft: Craft) -> QColor:
    return theme.palette().accent if craft.role == "interceptor" else theme.palette().friendly


class Pieces:
    """Paints on one frame of a board."""

    def __init__(self, painter: QPainter, ground: Ground, camera: Camera, battle: Battle) -> None:
        self._painter, self._ground, self._camera, self._battle = painter, ground, camera, battle
        self._placer = TagPlacer()

    def _at(self, craft: Craft) -> QPointF:
        return self._camera.to_screen(self._ground.middle_of(craft, craft.pose))

    def wakes(self) -> None:
        """Where each aircraft has just come from, what it aims at, and where others fell."""
        p = theme.palette()
        for craft in self._battle.aircraft:
            if craft.state == "destroyed":
                icons.paint(self._painter, "cross", self._at(craft), fade(colour_of(craft), 0.6), p.sea, 13)
            elif craft.flying and craft.trail:
                points = [self._camera.to_screen(self._ground.place(each)) for each in craft.trail]
                draw.line(self._painter, points, fade(colour_of(craft), 0.18), 1.5)
            for target in craft.targets.values():
                ends = [self._at(craft), self._at(self._battle.craft(target))]
                draw.line(self._painter, ends, fade(colour_of(craft), 0.75), 1.3, (3, 3))

    def footing(self, piece: AircraftPiece, chosen: bool, waiting: bool) -> None:
        """Its base, and a ring if it is chosen or waits for an order."""
        p, painter = theme.palette(), self._painter
        self._ground.paint_base(painter, self._camera, piece.craft, piece.centre, piece.turn)
        if chosen:
            draw.disc(painter, piece.centre, piece.radius + 3, fade(p.paper, 0.45), p.ink, 2)
        elif waiting:
            draw.disc(painter, piece.centre, piece.radius, None, p.faded, 1.2, (4, 3))

    def aircraft(self, piece: AircraftPiece) -> None:
        p, craft, painter = theme.palette(), piece.craft, self._painter
        if craft.engines_lost or {"smoke", "fire", "out of control"} & set(craft.conditions):
            for puff in range(3):
                behind = draw.polar(piece.centre, -piece.radius * (0.55 + 0.35 * puff), piece.turn + 12)
                sprites.smoke(
                    painter, behind, piece.radius * (0.16 + 0.05 * puff), 0.45 - 0.1 * puff, puff * 50
                )
        drawing, scale = self._ground.art_of(craft), self._ground.scale_of(craft, self._camera) * piece.share
        tinted = [f"engine_{number}" for number in (2, 3, 1, 4)[: craft.engines_lost]]
        rim = p.faded if p.night else fade(p.ink, 0.3)
        art.paint(painter, drawing, piece.centre, scale, piece.turn, tinted=tinted, shadow=3, rim=rim)
        if "fire" in craft.conditions:
            sprites.burst(
                painter, draw.polar(piece.centre, piece.radius * 0.2, piece.turn + 70), piece.radius * 0.25
            )

    def keep_clear(self, pieces: list[AircraftPiece]) -> None:
        for piece in pieces:
            self._placer.keep_clear(piece.centre, piece.radius * 1.1)

    def tags(self, pieces: list[AircraftPiece], rivals: frozenset[str]) -> None:
        """A tag that is crowded out of its usual place has a line to its aircraft."""
        face, placed = theme.fixed_font("bold", 11), []
        for piece in pieces:
            craft, away = piece.craft, piece.radius * 0.8 + 5
            words = draw.elided(craft.id, face, 60) + f" · {craft.pose.level}" * self._ground.levels
            height = _TAG + _BAR * bool(craft.damage)
            place = self._placer.place(piece.centre, away, draw.width(words, face) + 8, height)
            if draw.distance(place.center(), piece.centre + QPointF(0, away)) > _BAR:
                end = piece.centre + (place.center() - piece.centre) / 6
                draw.line(self._painter, [place.center(), end], colour_of(craft), 1.2)
                draw.disc(self._painter, end, 2, colour_of(craft))
            placed.append((craft, words, place))
        for craft, words, place in placed:
            self._tag(craft, words, place, craft.id in rivals)

    def _tag(self, craft: Craft, words: str, place: QRectF, rival: bool) -> None:
        """Its name, its level, and a bar of its damage. Interceptors' are round-ended, and rivals' hollow."""
        p, painter, colour = theme.palette(), self._painter, colour_of(craft)
        tag, radius = QRectF(place.x(), place.y(), place.width(), _TAG), 2 if craft.side == BOMBERS else 7
        draw.box(painter, tag, p.paper if rival else colour, colour if rival else None, radius=radius)
        ink, middle = colour if rival else p.on_accent, tag.center()
        draw.text(painter, middle.x(), middle.y(), words, theme.fixed_font("bold", 11), ink, draw.CENTRE)
        if craft.damage:
            bar = QRectF(tag.left(), tag.bottom() + 1, tag.width(), _BAR - 1)
            draw.box(painter, bar, p.paper, p.ink, 0.6, radius=0)
            bar.setWidth(max(2, bar.width() * min(1, craft.damage / craft.limit)))
            painter.fillRect(bar, p.ink)

    def intention(self, choosing: Choosing, targets: dict[str, QPointF]) -> None:
        """The order being weighed: its route, the aircraft as it would be, and each shot with its odds."""
        craft, option, start = choosing.craft, choosing.option, self._at(choosing.craft)
        if option.pose:
            points = [self._camera.to_screen(self._ground.place(each)) for each in option.path]
            points = points if craft.plans else [start, *points]
            draw.line(self._painter, points, theme.palette().ink, 2, (6, 3))
            start = self._camera.to_screen(self._ground.middle_of(craft, option.pose))
            with draw.at(self._painter, opacity=0.65):
                scale, rim = self._ground.scale_of(craft, self._camera), theme.palette().paper
                art.paint(
                    self._painter, self._ground.art_of(craft), start, scale, option.pose.heading + 90, rim=rim
                )
            self._placer.keep_clear(start, 30)
        self.shots(craft, start, choosing.shots(choosing.key), targets)

    def shots(
        self, craft: Craft, start: QPointF, shots: list[BattleShot], targets: dict[str, QPointF]
    ) -> None:
        best: dict[str, BattleShot] = {}
        for shot in sorted(shots, key=lambda shot: -shot.chance)[: self._ground.shots_shown]:
            best.setdefault(shot.target, shot)
        ends = {name: targets.get(name) or self._at(self._battle.craft(name)) for name in best}
        for end in ends.values():
            heading = draw.bearing(start, end)
            tip = draw.polar(end, -6, heading)
            draw.line(self._painter, [draw.polar(start, 10, heading), tip], theme.palette().paper, 4)
            draw.line(self._painter, [draw.polar(start, 10, heading), tip], colour_of(craft), 2)
            draw.arrow_head(self._painter, draw.polar(tip, 3, heading), heading, colour_of(craft), 11)
        for name, shot in best.items():
            words, face = f"{shot.dice}  {shot.chance:.0%}", theme.font("bold", 13)
            tag = self._placer.place(ends[name], 30, draw.width(words, face) + 14, theme.scaled(22))
            draw.box(self._painter, tag, theme.palette().paper, colour_of(craft), 1.5)
            middle = tag.center()
            draw.text(self._painter, middle.x(), middle.y(), words, face, colour_of(craft), draw.CENTRE)


_AROUND = ((0, 1), (0, -1), (-1, 0), (1, 0), (-0.7, 0.8), (0.7, 0.8), (-0.7, -0.8), (0.7, -0.8))
_FURTHER = (0, 15, 30, 48)
"""Pixels beyond the usual distance, tried in turn."""
_TAG_COST, _STEP_COST = 30, 5
"""For a square pixel of another tag hidden, and for a pixel further off; one of an aircraft costs 1."""


class TagPlacer:
    """Finds room on a crowded board for the tags and the odds."""

    def __init__(self) -> None:
        self._taken: list[tuple[QRectF, float]] = []

    def keep_clear(self, centre: QPointF, size: float) -> None:
        self._taken.append((draw.around(centre, size, size), 1))

    def place(self, centre: QPointF, away: float, width: float, height: float) -> QRectF:
        """Below an aircraft if there is room, or else wherever nearby hides least."""
        span = 2 * (away + _FURTHER[-1])
        reach = draw.around(centre, span + 2 * width, span + 2 * height)
        near = [(other, cost) for other, cost in self._taken if other.intersects(reach)]
        best, least = reach, math.inf
        for further, (x, y) in ((further, way) for further in _FURTHER for way in _AROUND):
            if least <= further * _STEP_COST:
                break
            step = QPointF(x * (away + further + width / 2 - 6), y * (away + further + height / 2 - 7))
            place = draw.around(centre + step, width, height)
            hidden = sum(placing.overlap(place, other) * cost for other, cost in near)
            if hidden + further * _STEP_COST < least:
                best, least = place, hidden + further * _STEP_COST
        self._taken.append((best.adjusted(-1, -1, 1, 1), _TAG_COST))
        return best
