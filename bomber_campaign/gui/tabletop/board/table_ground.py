"""Gun Arcs' table: the targets, bases, cards in play and arcs of fire."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import fade, mix
from bomber_campaign.gui.kit.paint import art, draw, icons
from bomber_campaign.gui.mission.board import sprites
from bomber_campaign.gui.tabletop.board.battleground import Ground
from bomber_campaign.gui.tabletop.board.camera import Camera
from bomber_campaign.gui.tabletop.order_choosing import Choosing
from bomber_campaign.tabletop.arcs import cards, weapons
from bomber_campaign.tabletop.arcs.game import ArcsGame
from bomber_campaign.tabletop.arcs.sequence import DROP
from bomber_campaign.tabletop.arcs.tables import ArcsGun, TargetCard
from bomber_campaign.tabletop.battle_state import Battle, Craft, Pose
from bomber_campaign.tabletop.orders import Option

_GRID = 100
_LETTERED_FROM = 0.25


class TableGround(Ground):
    pace = 80.0
    closest = 1.25

    def __init__(self, game: ArcsGame) -> None:
        super().__init__(game)
        self._arcs, self._tables, self.levels = game, game.tables, game.tables.advanced
        self.area = QRectF(0, 0, game.tables.settings.length, game.tables.settings.width)

    def place(self, at: Sequence[int]) -> QPointF:
        return QPointF(at[0], at[1])

    def size_of(self, craft: Craft) -> tuple[float, float]:
        kind = self._tables.types[craft.type]
        return kind.width * 1.45, kind.length * 0.9

    def landmarks(self) -> list[QRectF]:
        return [
            draw.around(QPointF(each.x, each.y), each.length, each.width) for each in self._tables.targets
        ]

    def paint_markings(self, painter: QPainter, camera: Camera) -> None:
        painter.setPen(fade(theme.palette().friendly, 0.35))
        for x in range(_GRID, round(self.area.width()), _GRID):
            for y in range(_GRID, round(self.area.height()), _GRID):
                at = camera.to_screen(QPointF(x, y))
                for arm in (QPointF(3, 0), QPointF(0, 3)):
                    painter.drawLine(at - arm, at + arm)
        for target in self._tables.targets:
            _paint_target(painter, camera, target)

    def paint_base(
        self, painter: QPainter, camera: Camera, craft: Craft, centre: QPointF, turn: float
    ) -> None:
        p, kind = theme.palette(), self._tables.types[craft.type]
        with draw.at(painter, centre, turn):
            base = draw.around(QPointF(), kind.width * camera.scale, kind.length * camera.scale)
            draw.box(painter, base, fade(p.paper, 0.45), fade(p.faded, 0.6), radius=3)

    def paint_under(
        self, painter: QPainter, camera: Camera, battle: Battle, choosing: Choosing | None
    ) -> None:
        for bomb in battle.bursts:
            for step in range(-1, 2):
                at = camera.to_screen(draw.polar(self.place(bomb.pose), step * 20, bomb.pose.heading + 90))
                sprites.smoke(painter, at, 17 * camera.scale, 0.6, step * 40)
                sprites.burst(painter, at, 9 * camera.scale)
        for craft in battle.flying():
            self._paint_plans(painter, camera, craft)
        if choosing:
            self._paint_choice(painter, camera, battle, choosing)

    def _paint_plans(self, painter: QPainter, camera: Camera, craft: Craft) -> None:
        """Only the player's own are in view."""
        course, colour = cards.course_of(craft), theme.palette().ink
        for plan in craft.plans:
            path = [course.pose, *cards.path_of(self._tables, craft, course.pose, plan)]
            course = cards.after(self._tables, craft, course, plan)
            draw.line(painter, [camera.to_screen(self.place(each)) for each in path], fade(colour, 0.7), 1.6)
            draw.arrow_head(
                painter, camera.to_screen(self.place(course.pose)), course.pose.heading + 90, colour
            )

    def _paint_choice(self, painter: QPainter, camera: Camera, battle: Battle, choosing: Choosing) -> None:
        p, craft, option = theme.palette(), choosing.craft, choosing.option
        shown = [
            gun
            for gun in weapons.manned(self._tables, craft)
            if gun.gun in (choosing.unit.part, choosing.key)
        ]
        if option.plan and craft.role != "bomber":
            shown = weapons.manned(self._tables, craft)
        for gun in shown or (weapons.manned(self._tables, craft) if option.plan else []):
            self._paint_arc(painter, camera, option.pose or craft.pose, gun, 0.12 if shown else 0.035)
        for enemy, pose in self._arcs.foreseen(battle, craft) if option.plan else ():
            start, at = (camera.to_screen(self.place(each)) for each in (enemy.pose, pose))
            draw.line(painter, [start, at], fade(p.faded, 0.55), 1.2, (1, 4))
            with draw.at(painter, opacity=0.3):
                art.paint(painter, self.art_of(enemy), at, self.scale_of(enemy, camera), pose.heading + 90)
        if drop := option if option.bomb else choosing.options.get(DROP):
            self._paint_bomb(painter, camera, drop)

    def paint_over(self, painter: QPainter, camera: Camera, choosing: Choosing) -> None:
        p, pose = theme.palette(), choosing.option.pose
        for spot, chance in choosing.spots.items():
            at = camera.to_screen(self.place(spot))
            draw.disc(painter, at, 4.5, p.accent if chance else p.friendly, p.paper, 1.2)
            if pose and spot == pose[:2]:
                draw.disc(painter, at, 7, None, p.ink, 2)

    def _paint_arc(
        self, painter: QPainter, camera: Camera, pose: Pose, gun: ArcsGun, strength: float
    ) -> None:
        rules, colour = self._tables.settings, theme.palette().friendly
        dot = camera.to_screen(draw.polar(self.place(pose), gun.dot, pose.heading + 90))
        whole = gun.arc_to - gun.arc_from >= 360
        for reach in (rules.ruler * camera.scale, rules.short_range * camera.scale):
            wedge, circle = QPainterPath(dot), draw.around(dot, 2 * reach, 2 * reach)
            if whole:
                wedge.addEllipse(circle)
            else:
                wedge.arcTo(circle, -pose.heading - gun.arc_from, -((gun.arc_to - gun.arc_from) % 360))
                wedge.closeSubpath()
            draw.shape(painter, wedge, fade(colour, strength), fade(colour, strength * 4))

    def _paint_bomb(self, painter: QPainter, camera: Camera, drop: Option) -> None:
        bomb = drop.bomb
        assert bomb is not None
        p, rules, at = theme.palette(), self._tables.settings, camera.to_screen(self.place(bomb))
        with draw.at(painter, at, bomb.heading):
            card = draw.around(QPointF(), rules.bomb_length * camera.scale, rules.bomb_width * camera.scale)
            draw.box(painter, card, fade(p.accent, 0.18), p.accent, 2, (5, 3), radius=2)
        words, face = f"{drop.points} points", theme.font("bold", 12)
        plate = draw.around(
            at - QPointF(0, card.width() / 2 + 10), draw.width(words, face) + 28, theme.scaled(18)
        )
        draw.box(painter, plate, p.accent, radius=3)
        icons.paint(
            painter, "bomb", QPointF(plate.left() + 10, plate.center().y()), p.on_accent, p.accent, 13
        )
        draw.text(painter, plate.left() + 21, plate.center().y(), words, face, p.on_accent)


def _paint_target(painter: QPainter, camera: Camera, target: TargetCard) -> None:
    p, centre = theme.palette(), camera.to_screen(QPointF(target.x, target.y))
    card = draw.around(centre, target.length * camera.scale, target.width * camera.scale)
    draw.box(painter, card, mix(p.paper, p.brass, 0.15 if p.night else 0.45), p.ink, 1.2, radius=2)
    _paint_sheds(painter, card, fade(p.faded, 0.35))
    if target.inner_length and target.inner_width:
        inner = draw.around(centre, target.inner_length * camera.scale, target.inner_width * camera.scale)
        draw.box(painter, inner, fade(p.accent, 0.1), p.accent, 1.2, radius=0)
    draw.disc(painter, centre, max(2.5, target.dot * camera.scale / 2), p.accent, p.paper)
    if camera.scale > _LETTERED_FROM:
        face = theme.font("map_italic", 13)
        draw.text(painter, centre.x(), card.bottom() + 12, target.target, face, p.ink, draw.CENTRE)


def _paint_sheds(painter: QPainter, card: QRectF, colour: QColor) -> None:
    width, height = card.width() / 7, card.height() / 5
    for across in range(7):
        for down in range(5):
            long = 0.78 if (across * 3 + down * 2) % 4 else 0.45
            corner = card.topLeft() + QPointF((across + 0.14) * width, (down + 0.18) * height)
            painter.fillRect(QRectF(corner.x(), corner.y(), width * long, height * 0.62), colour)
