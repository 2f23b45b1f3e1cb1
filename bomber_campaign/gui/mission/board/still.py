"""Draws everything on the board that stands still, over the backdrop."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import fade, mix
from bomber_campaign.gui.kit.paint import draw, emblems, icons, placing
from bomber_campaign.gui.mission.board import bombsight, gun_cards, sprites
from bomber_campaign.gui.mission.board.board_view import (
    DIVE,
    POSITIONS,
    BoardItem,
    BoardView,
    Mode,
    Selection,
    choices,
)
from bomber_campaign.gui.mission.board.geometry import VERTICALS
from bomber_campaign.gui.mission.board.spots import Layout
from bomber_campaign.gui.mission.ship.scars import paint_scarred

_ADJOINING = 30


@dataclass(frozen=True)
class Still:
    view: BoardView
    layout: Layout
    selection: Selection
    moving: frozenset[str]  # fighters that an effect is drawing instead
    parachutes: int
    bombs_landing: bool  # an effect is drawing their bursts

    def paint(self, painter: QPainter) -> None:
        p, geometry = theme.palette(), self.layout.geometry
        if geometry.clock:
            self._cells(painter)
        if self.view.target and not self.bombs_landing:
            bombsight.paint_bursts(painter, 1, geometry, self.view.target)
        rim, shadow = (
            p.muted if p.night else p.paper if self.view.target else None,
            geometry.bomber_scale * 34,
        )
        paint_scarred(
            painter,
            geometry.art,
            geometry.bomber_centre,
            geometry.bomber_scale,
            self.view.scars,
            shadow=shadow,
            rim=rim,
        )
        for index in range(self.parachutes):
            sprites.parachute(painter, geometry, index)
        if geometry.clock:
            self._leaders(painter)
            self._arrows(painter)
            self._pieces(painter)
            self._ties(painter)
            self._keys(painter)
            self._legend(painter)
        self._title(painter)
        self._phases(painter)
        self._banner(painter)

    def box(self, item: BoardItem) -> QRectF:
        return (self.layout.cards if item.kind == "gun" else self.layout.labels)[item.id]

    def _cells(self, painter: QPainter) -> None:
        p, geometry = theme.palette(), self.layout.geometry
        occupied = {fighter.position for fighter in self.view.fighters}
        covered = [
            *self.layout.labels.values(),
            *self.layout.cards.values(),
            *(s.box for s in self.layout.spots.values()),
        ]
        for position in POSITIONS:
            middle, size = geometry.middle(position), (56, 52) if position in VERTICALS else (36, 12)
            if position in occupied:
                draw.shape(painter, geometry.cell(position), mix(p.paper, p.accent, 0.17), p.accent, 1.5)
            elif not any(map(draw.around(middle, *size).intersects, covered)):
                self._name_cell(painter, position, middle)

    def _name_cell(self, painter: QPainter, position: str, middle: QPointF) -> None:
        p, words = theme.palette(), position.upper().split()
        face = (
            theme.fixed_font("head", 12, 0.6)
            if self.layout.geometry.compact
            else theme.fixed_font("head", 13, 1.2)
        )
        if position in VERTICALS:
            icons.paint(
                painter, "down" if position == DIVE else "up", middle - QPointF(0, 17), p.faded, p.paper
            )
            draw.text(painter, middle.x(), middle.y() + 3, words[0], face, p.faded, draw.CENTRE)
        draw.text(
            painter,
            middle.x(),
            middle.y() + 18 * (position in VERTICALS),
            words[1],
            face,
            p.faded,
            draw.CENTRE,
        )

    def _leaders(self, painter: QPainter) -> None:
        p, layout = theme.palette(), self.layout
        for gun in self.view.guns:
            ends, ready = [layout.muzzles[gun.id], layout.cards[gun.id].center()], bool(gun.laid or gun.shots)
            if not layout.geometry.folded or gun.id == self.selection.gun:
                draw.line(painter, ends, fade(p.ink, 0.7 if ready else 0.35), 1, None if ready else (2, 3))
            if ready:
                draw.disc(painter, ends[0], 3, p.paper, p.ink, 1.2)
        for name, spot in layout.spots.items():
            draw.line(painter, [spot.centre, layout.labels[name].center()], p.accent, 1.2)

    def _arrows(self, painter: QPainter) -> None:
        foremost = next((item.id for item in self.view.marked if item.kind == "gun"), self.selection.gun)
        for gun in self.view.guns:
            chosen = gun.id == foremost
            with draw.at(painter, opacity=1 if chosen or foremost is None else 0.25):
                for shot in (*gun.shots, *gun.laid) if chosen else gun.laid:
                    if shot.fighter in self.layout.spots:
                        gun_cards.arrow(painter, self.layout, gun.id, shot, tentative=shot not in gun.laid)

    def _pieces(self, painter: QPainter) -> None:
        view, layout, gun = self.view, self.layout, self.view.gun(self.selection.gun)
        for name, spot in layout.spots.items():
            if name not in self.moving:
                with draw.at(painter, opacity=0.45 if name in view.picked else 1):
                    sprites.fighter(painter, spot)
        for each in view.guns:
            gun_cards.card(painter, layout.geometry, each, layout.cards[each.id])
        for fighter in view.fighters:
            bearing = view.bearing_on(self.selection.gun, fighter.id)
            offered = bearing.shot_at(fighter.id) if bearing else None
            quiet = offered is None if gun else view.mode is Mode.PICK and not fighter.pickable
            gun_cards.label(painter, layout, view, fighter, offered, quiet)

    def _ties(self, painter: QPainter) -> None:
        """In a crowd a line is not enough to say whose label is whose, so both carry his number."""
        pairs = [(self.layout.spots[f.id], self.layout.labels[f.id]) for f in self.view.fighters]
        if all(placing.grown(spot.box, _ADJOINING).intersects(label) for spot, label in pairs):
            return
        for number, (spot, label) in enumerate(pairs, 1):
            gun_cards.tie(painter, draw.polar(spot.centre, -spot.radius * 0.45, spot.heading), number)
            gun_cards.tie(painter, label.topLeft() + QPointF(0, 1), number)

    def _keys(self, painter: QPainter) -> None:
        p, selection = theme.palette(), self.selection
        if selection.gun is not None:
            draw.box(painter, placing.grown(self.layout.cards[selection.gun], 4), None, p.accent, 3, radius=7)
        if selection.cursor is not None:
            draw.focus_ring(painter, placing.grown(self.box(selection.cursor), 4), p.ink)
        for item, number in choices(self.view, selection).items():
            if number <= 10:
                gun_cards.key_cap(painter, self.box(item), number % 10)
        for item in self.view.marked:
            draw.box(painter, placing.grown(self.box(item), 4), None, p.ink, 3, radius=7)

    def _title(self, painter: QPainter) -> None:
        p, geometry, view = theme.palette(), self.layout.geometry, self.view
        box, zoom, title = geometry.title, geometry.zoom, view.title.upper()
        faces = [geometry.font("head", px, 1) for px in (24, 20, 17)]
        face = next((face for face in faces if draw.width(title, face) <= box.width()), faces[-1])
        draw.text(painter, box.left(), box.top() + 15 * zoom, title, face, p.ink, room=box.width())
        small = geometry.font("body", 13)
        y, room = box.top() + 37 * zoom, box.width() * 0.85
        # Beside the clock there is room for only one line.
        for line in [view.subtitle] if geometry.clock else draw.wrapped(view.subtitle, small, room):
            draw.text(painter, box.left(), y, line, small, p.faded, room=room)
            y += 16 * zoom
        if view.coned:
            y += 5 * zoom
            icons.paint(painter, "warning", QPointF(box.left() + 7, y), p.accent, p.paper, 14)
            draw.text(painter, box.left() + 19, y, "CONED", geometry.font("head", 15, 1.2), p.accent)

    def _phases(self, painter: QPainter) -> None:
        p, geometry = theme.palette(), self.layout.geometry
        box = geometry.phases
        for index, phase in enumerate(self.view.phases):
            now, y = index == self.view.phase, box.top() + (10 + 18 * index) * geometry.zoom
            face, colour = geometry.font("bold" if now else "body", 13), p.ink if now else p.faded
            draw.text(painter, box.left() + 18, y, str(index + 1), face, colour, draw.CENTRE)
            draw.text(painter, box.left() + 28, y, phase, face, colour, room=box.width() - 16)
            if now:
                draw.arrow_head(painter, QPointF(box.left() + 9, y), 90, p.accent)

    def _legend(self, painter: QPainter) -> None:
        if not any(gun.laid or gun.shots for gun in self.view.guns):
            return
        p, geometry = theme.palette(), self.layout.geometry
        box, face, y = geometry.legend, geometry.font("body", 12), geometry.legend.top() + 11
        span = draw.text(
            painter, box.right(), y, f"roll needed ({self.view.hit_chart})", face, p.faded, draw.RIGHT
        )
        emblems.die(painter, box.right() - span - 22, y, 6, 16, p.ink)
        draw.text(
            painter,
            box.right(),
            box.bottom() - 11,
            "% is our chance; threat is his",
            face,
            p.faded,
            draw.RIGHT,
        )

    def _banner(self, painter: QPainter) -> None:
        p, geometry, words = theme.palette(), self.layout.geometry, self.view.banner.upper()
        if words and not geometry.clock:
            face, middle = (
                geometry.font("head", 24, 1.4),
                draw.polar(geometry.centre, geometry.radius * 0.8, 0),
            )
            span = min(draw.width(words, face), geometry.radius * 1.1)
            draw.box(painter, draw.around(middle, span + 36, 42 * geometry.zoom), p.ink)
            draw.text(painter, middle.x(), middle.y(), words, face, p.paper, draw.CENTRE, span)
