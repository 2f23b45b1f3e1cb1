"""The bomber from above, with its damage and its crew's stations."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QResizeEvent, QTransform
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import art, draw, emblems, placing
from bomber_campaign.gui.kit.paint.painted import Layer, Painted
from bomber_campaign.gui.mission.ship import callouts
from bomber_campaign.gui.mission.ship.scars import paint_scarred
from bomber_campaign.gui.mission.ship.ship_view import CrewRow, Health, ShipView

_TOKEN = 8.5
_SMALL = 0.18
"""Below this scale the labels would hide her, so only men who are hurt are marked."""


@dataclass(frozen=True)
class ShipLayout:
    centre: QPointF
    scale: float
    onto: QTransform
    placed: list[callouts.Placed]
    tokens: list[tuple[CrewRow, QPointF]]


def _as_drawn(view: ShipView) -> ShipView:
    """Less what only the crew list and the tooltips show, which changes with every burst."""
    tokens = tuple(CrewRow(man.station, man.number, "", "", man.health) for man in view.crew)
    return replace(view, crew=tokens, note="")


class ShipDrawing(Painted):
    """Works at any size, on a panel or on paper."""

    def __init__(self, view: ShipView | None = None) -> None:
        super().__init__()
        self._layout: ShipLayout | None = None
        self._picture, self.view = Layer(), ShipView()
        self.setAccessibleName("The aircraft")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.show_view(view or ShipView())

    def show_view(self, view: ShipView) -> None:
        old, self.view = self.view, view
        if _as_drawn(view) != _as_drawn(old):
            self.setAccessibleDescription(tips.lines(*map(callouts.describe, view.callouts)))
            self._forget_layout()

    def sizeHint(self) -> QSize:
        return QSize(344, 280)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 100)

    def restyle(self) -> None:
        self._forget_layout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._forget_layout()

    def placed(self) -> ShipLayout:
        if self._layout is None:
            self._layout = self._lay_out()
        return self._layout

    def paint(self, painter: QPainter) -> None:
        self._picture.paint(painter, self, _as_drawn(self.view), self._render)

    def _render(self, painter: QPainter) -> None:
        inks, layout, view = theme.inks(self), self.placed(), self.view
        rim = theme.mix(inks.ground, inks.muted, 0.45)
        paint_scarred(painter, view.art, layout.centre, layout.scale, view.scars, rim=rim)
        callouts.paint_leaders(painter, layout.placed, inks)
        self._paint_engine_numbers(painter, layout)
        for item in layout.placed:
            callouts.paint_words(painter, item, inks)
        for man, centre in layout.tokens:
            emblems.token(painter, centre, man.number, man.health, inks, _TOKEN)

    def tip_at(self, point: QPointF) -> str:
        layout = self.placed()
        for man, centre in layout.tokens:
            if draw.distance(point, centre) <= _TOKEN:
                return next(now.description for now in self.view.crew if now.station == man.station)
        for item in layout.placed:
            if item.box.contains(point):
                return callouts.describe(item.callout)
        for name in (*art.SECTIONS, *(name for name, _ in self.view.scars.holes)):
            box = art.section(self.view.art, name)
            if box is not None and layout.onto.mapRect(box).contains(point):
                return self._section_tip(name)
        return ""

    def _section_tip(self, name: str) -> str:
        given = [part.tip for part in self.view.parts if part.section == name]
        called = [callouts.describe(callout) for callout in self.view.callouts if callout.section == name]
        return tips.lines(*(given or called)) or name.replace("_", " ").capitalize()

    def _paint_engine_numbers(self, painter: QPainter, layout: ShipLayout) -> None:
        if layout.scale < _SMALL:
            return
        p, face = theme.palette(), theme.fixed_font("head", 12)
        for number, name in enumerate(art.ENGINES, 1):
            if (box := art.section(self.view.art, name)) is not None:
                tag = draw.around(layout.onto.map(QPointF(box.center().x(), box.top() + 52)), 17, 14)
                draw.box(painter, tag, p.room, radius=3)
                colour = p.alert if name in self.view.scars.stopped | self.view.scars.smoking else p.muted
                draw.text(
                    painter, tag.center().x(), tag.center().y(), f"E{number}", face, colour, draw.CENTRE
                )

    def _forget_layout(self) -> None:
        self._layout = None
        self.update()

    def _lay_out(self) -> ShipLayout:
        area, view = QRectF(self.rect()), self.view
        scale = art.fit(view.art, area.width() - 20, area.height() - 4)
        onto = art.placement(view.art, area.center(), scale)
        posts = [(man, spot) for man in view.crew if (spot := art.station(view.art, man.station)) is not None]
        if scale < _SMALL:
            posts = [(man, spot) for man, spot in posts if man.health is not Health.FIT]
        centres = placing.spread([onto.map(spot) for _, spot in posts], 2 * _TOKEN + 0.5, top=_TOKEN + 1)
        tokens = [(man, centre) for (man, _), centre in zip(posts, centres, strict=True)]
        return ShipLayout(area.center(), scale, onto, callouts.lay_out(view, area, onto), tokens)
