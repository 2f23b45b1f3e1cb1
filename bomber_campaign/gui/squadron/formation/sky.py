"""The formation view: every bomber in her zone, with her plate."""

import math
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPixmap,
    QResizeEvent,
    QTransform,
)

from bomber_campaign.gui.kit.access.stand_ins import SpokenPart
from bomber_campaign.gui.kit.access.walked import Walked
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import WHITE
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.paint import art, draw, icons
from bomber_campaign.gui.kit.paint.painted import Layer
from bomber_campaign.gui.map import InsetMap
from bomber_campaign.gui.mission.ship.scars import paint_scarred
from bomber_campaign.gui.mission.ship.ship_view import Scars
from bomber_campaign.gui.squadron.formation.plates import BomberPlate, verb_of
from bomber_campaign.gui.squadron.formation.sky_layout import MARGIN, Band, Berth, SkyLayout, lay_out
from bomber_campaign.gui.squadron.formation.sky_view import SkyView, Whereabouts

_SMOKE = 1.3
"""A drawing's picture is this much larger than her span, to hold what she trails."""


class Sky(Walked):
    """A click on a plate takes her over or hands her back, and one on her drawing goes to her."""

    pointed = Signal(int)
    toggled = Signal(int)
    opened = Signal(int)

    def __init__(self) -> None:
        super().__init__("The formation")
        self.view, self.inset, self.pointed_at = SkyView(), InsetMap(self), 0
        self._layout: SkyLayout | None = None
        self._scene = Layer(opaque=True)
        self.setMouseTracking(True)
        self.inset.hide()

    def show_view(self, view: SkyView) -> None:
        if view != self.view:
            self.view = view
            self.setAccessibleDescription(f"{view.title}. {view.note}")
            self.restyle()

    def point_at(self, crew: int) -> None:
        """It sends no signal."""
        self.pointed_at = crew
        super().go_to(str(crew))

    def placed(self) -> SkyLayout:
        if self._layout is None:
            room = QSizeF((self.parentWidget() or self).size())
            self._layout = lay_out(self.view, room, metrics(self).short)
        return self._layout

    def restyle(self) -> None:
        self._layout = None
        if self.view.bombers:
            layout = self.placed()
            self.setMinimumHeight(math.floor(layout.height))
            self.inset.setVisible(layout.inset is not None and len(self.view.zones) > 1)
            if layout.inset:
                self.inset.setGeometry(layout.inset.toRect())
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def parts(self) -> list[SpokenPart]:
        plates = (
            {berth.bomber.crew: berth.plate for berth in self.placed().berths} if self.view.bombers else {}
        )
        return [
            SpokenPart(
                str(each.crew),
                each.in_words,
                plates[each.crew],
                f"{verb_of(each)}: key {each.key}",
                partial(self.toggled.emit, each.crew),
            )
            for each in self.view.bombers
        ]

    def go_to(self, part_id: str) -> None:
        self.pointed.emit(int(part_id))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        berth = self._berth_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if berth else Qt.CursorShape.ArrowCursor)
        if berth and berth.bomber.crew != self.pointed_at:
            self.pointed.emit(berth.bomber.crew)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        berth = self._berth_at(event.position())
        if (
            berth
            and event.button() == Qt.MouseButton.LeftButton
            and not berth.plate.contains(event.position())
        ):
            self.opened.emit(berth.bomber.crew)
        else:
            super().mousePressEvent(event)

    def paint(self, painter: QPainter) -> None:
        if not self.view.bombers:
            return
        layout = self.placed()
        self._scene.paint(painter, self, (self.view, layout.height), self._paint_scene)
        for berth in (each for each in layout.berths if each.bomber.crew == self.pointed_at):
            BomberPlate(painter, berth.bomber, berth.plate, layout.fold.tall).paint(pointed=True)

    def _berth_at(self, point: QPointF) -> Berth | None:
        berths = self.placed().berths if self.view.bombers else []
        return next(
            (each for each in berths if each.plate.contains(point) or each.drawing.contains(point)), None
        )

    def _paint_scene(self, painter: QPainter) -> None:
        layout = self.placed()
        for above, band in zip([None, *layout.bands], layout.bands, strict=False):
            _paint_ground(painter, band, above, self.height())
        for band in layout.bands:
            self._paint_labels(painter, band)
        for empty in layout.empty:
            self._paint_empty_place(painter, empty)
        if self.view.escort and layout.fold.span >= 85:
            self._paint_escort(painter, next(band for band in layout.bands if band.main))
        for berth in layout.berths if layout.fold.span else ():
            self._paint_bomber(painter, berth)
        for berth in layout.berths:
            BomberPlate(painter, berth.bomber, berth.plate, layout.fold.tall).paint(pointed=False)

    def _paint_labels(self, painter: QPainter, band: Band) -> None:
        p, view, label, tall = theme.palette(), self.view, band.label, self.placed().fold.tall
        two_lines, room = label.height() > theme.scaled(30), label.width()
        first, second = (
            label.top() + theme.scaled(15 if tall else 10),
            label.top() + theme.scaled(39 if tall else 29),
        )
        title, note = (view.title, view.note) if band.main else (f"Zone {band.zone.number}", band.zone.below)
        size = (24 if band.main else 20) if tall else 16
        draw.text(painter, label.left(), first, title, draw.caps_font(size), p.ink, room=room)
        if two_lines:
            draw.text(painter, label.left(), second, note, theme.font("body", 13), p.faded, room=room)
        if not band.main:
            return
        right = self.width() - MARGIN
        if two_lines:
            face = theme.font("map_italic", 15 if tall else 13)
            draw.text(painter, right, first, band.zone.below, face, p.friendly, draw.RIGHT, room)
        if view.ahead:
            y = second if two_lines else first
            taken = draw.text(
                painter, right, y, view.ahead, draw.caps_font(13), p.faded, draw.RIGHT, room - 20
            )
            icons.paint(painter, "up", QPointF(right - taken - 11, y), p.faded, p.sea, 13)

    def _paint_escort(self, painter: QPainter, band: Band) -> None:
        fold = self.placed().fold
        span, fighter = fold.span / 5 + 4, art.resolve(self.view.escort, art.FIGHTER)
        for edge, inwards in ((0, 1), (self.width(), -1)):
            for across, down in ((1.3, 1.1), (2.1, 0.6)):
                centre = QPointF(edge + inwards * across * span, band.label.bottom() + down * span)
                art.paint(painter, fighter, centre, art.fit(fighter, span, span), shadow=3)

    def _paint_empty_place(self, painter: QPainter, empty: Berth) -> None:
        p, bomber, layout = theme.palette(), empty.bomber, self.placed()
        _put(painter, _outline(bomber.art, round(empty.drawing.width()), *self._conditions()), empty.drawing)
        x, y, room = empty.plate.center().x(), empty.plate.center().y(), empty.plate.width()
        words = bomber.name if p.night else f"{bomber.name}’s place"
        draw.text(painter, x, y, words, theme.font("body", 12), p.faded, draw.CENTRE, room)
        now = next(berth.drawing for berth in layout.berths if berth.bomber is bomber)
        start = QPointF(x, empty.plate.bottom())
        behind = bomber.whereabouts is Whereabouts.APART and now.center().y() > start.y()
        if layout.fold.tall and behind and start.x() < now.left() - 30:
            end = QPointF(now.left() - 8, now.center().y())
            path = QPainterPath(start)
            path.quadTo(QPointF(start.x(), end.y()), end)
            draw.shape(painter, path, None, p.accent, 1.5, (5, 4))
            draw.arrow_head(painter, end + QPointF(4, 0), 90, p.accent)

    def _paint_bomber(self, painter: QPainter, berth: Berth) -> None:
        p, bomber, box = theme.palette(), berth.bomber, berth.drawing
        span = box.width()
        if bomber.whereabouts is Whereabouts.LOST:
            with draw.at(painter, opacity=0.45):
                art.paint(painter, bomber.art, box.center(), art.fit(bomber.art, span, span), 35)
            icons.paint(painter, "killed", box.center(), p.ink, p.paper, max(13, span / 3.4))
            return
        if bomber.whereabouts is Whereabouts.APART:
            draw.disc(painter, box.center(), span * 0.48, theme.fade(p.accent, 0.1), p.accent, 1.2, (4, 3))
            span *= 0.88
        elif bomber.aloft and not p.night:
            _paint_contrails(painter, berth)
        about = bomber.outbound != self.view.outbound
        _put(painter, _drawn(bomber.art, bomber.scars, round(span), about, *self._conditions()), box)

    def _conditions(self) -> tuple[float, object]:
        """What a kept picture depends on, besides what it shows."""
        return self.devicePixelRatioF(), theme.look()


def _paint_ground(painter: QPainter, band: Band, above: Band | None, foot: float) -> None:
    """Each band is painted to the foot of the view, and the next covers it from its own edge."""
    p, rect = theme.palette(), band.rect
    ground = p.sea if band.zone.sea else p.paper if band.zone.number % 2 else theme.mix(p.paper, p.ink, 0.05)
    if above is None:
        painter.fillRect(QRectF(0, 0, rect.width(), foot), ground)
        return
    coast = above.zone.sea != band.zone.sea
    edge = [
        QPointF(x, rect.top() + _wander(x, rect.width(), coast)) for x in range(-6, int(rect.width()) + 12, 6)
    ]
    draw.shape(painter, draw.polygon([*edge, QPointF(rect.right(), foot), QPointF(0, foot)]), ground)
    for wave in (1, 2, 3) if coast else ():
        out = QPointF(0, wave * (4 if band.zone.sea else -4))
        draw.line(painter, [each + out for each in edge], theme.fade(p.friendly, 0.45 - 0.11 * wave), 0.8)
    draw.line(painter, edge, theme.fade(p.ink, 0.8 if coast else 0.3))


def _wander(x: float, width: float, coast: bool) -> float:
    if coast:
        return 4 * math.sin(x / 90) + 2 * math.sin(x / 23) + math.sin(x / 7)
    return 4 - 32 * (x / width - 0.5) ** 2


def _paint_contrails(painter: QPainter, berth: Berth) -> None:
    bomber, box = berth.bomber, berth.drawing
    onto = art.placement(bomber.art, box.center(), art.fit(bomber.art, box.width(), box.height()))
    for name, state in zip(art.ENGINES, bomber.engines, strict=False):
        if state == "running" and (engine := art.section(bomber.art, name)):
            start, wide = onto.map(QPointF(engine.center().x(), engine.bottom())), box.width() / 40
            end = QPointF(start.x(), box.bottom() + 4)
            fading = QLinearGradient(start, end)
            fading.setStops(
                [(0, theme.fade(WHITE, 0)), (0.6, theme.fade(WHITE, 0.6)), (1, theme.fade(WHITE, 0.3))]
            )
            painter.fillPath(draw.polygon([start, end + QPointF(wide, 0), end - QPointF(wide, 0)]), fading)


def _blank(span: int, ratio: float) -> tuple[QPixmap, QPointF]:
    side = math.ceil(span * _SMOKE)
    picture = QPixmap(round(side * ratio), round(side * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    return picture, QPointF(side / 2, side / 2)


@lru_cache(maxsize=16)
def _drawn(drawing: str, scars: Scars, span: int, about: bool, ratio: float, look: object) -> QPixmap:
    """One that is `about` flies the other way from the rest."""
    (picture, centre), p = _blank(span, ratio), theme.palette()
    with draw.painting(picture) as painter:
        rim = theme.fade(p.ink, 0.45) if p.night else None
        paint_scarred(
            painter, drawing, centre, art.fit(drawing, span, span * 0.76), scars, shadow=span / 30, rim=rim
        )
    return picture.transformed(QTransform().rotate(180)) if about else picture


@lru_cache(maxsize=4)
def _outline(drawing: str, span: int, ratio: float, look: object) -> QPixmap:
    (picture, centre), scale = _blank(span, ratio), art.fit(drawing, span, span * 0.76)
    with draw.painting(picture) as painter:
        art.paint(painter, drawing, centre, scale, rim=theme.palette().faded)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
        art.paint(painter, drawing, centre, scale)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(picture.rect(), theme.fade(theme.palette().faded, 0.6))
    return picture


def _put(painter: QPainter, picture: QPixmap, box: QRectF) -> None:
    half = picture.deviceIndependentSize() / 2
    painter.drawPixmap((box.center() - QPointF(half.width(), half.height())).toPoint(), picture)
