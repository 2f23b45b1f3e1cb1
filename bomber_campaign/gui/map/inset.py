"""The small map in the corner of the combat board."""

from functools import partial

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from bomber_campaign.geography.framing import MapFrame
from bomber_campaign.gui.kit.look.theme import palette, scaled
from bomber_campaign.gui.kit.paint import icons
from bomber_campaign.gui.kit.paint.draw import pen
from bomber_campaign.gui.map.flight_plan import Plan, Progress, describe
from bomber_campaign.gui.map.ink import ribbon
from bomber_campaign.gui.map.ink.canvas import Canvas
from bomber_campaign.gui.map.ink.land_and_sea import LandAndSea
from bomber_campaign.gui.map.ink.zones import Zones
from bomber_campaign.gui.map.map_widget import MapWidget

_COUNTER = 13


class InsetMap(MapWidget):
    """Takes what `MapView` takes, and shows the banner as its caption."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._plan: Plan | None = None
        self._progress = Progress()
        self._frame: MapFrame | None = None
        self._ground: QPixmap | None = None
        self._whole: QPixmap | None = None
        self.setAccessibleName("Position on the route")

    def sizeHint(self) -> QSize:
        return QSize(scaled(176), scaled(104))

    def show_mission(self, plan: Plan, progress: Progress) -> None:
        if (plan, progress) == (self._plan, self._progress):
            return
        if plan != self._plan:
            self.forget()
        self._plan, self._progress, self._whole = plan, progress, None
        self.setAccessibleDescription(describe(plan, progress))
        self.update()

    def forget(self) -> None:
        self._frame = self._ground = self._whole = None

    def draw(self, canvas: Canvas) -> None:
        if self._plan is not None:
            # The board beneath is painted at every frame of its motion, and this with it.
            self._whole = self._whole or self.picture(partial(self._paint_whole, plan=self._plan))
            canvas.painter.drawPixmap(0, 0, self._whole)

    def _paint_whole(self, canvas: Canvas, plan: Plan) -> None:
        p, progress = palette(), self._progress
        frame = self._frame = self._frame or MapFrame([plan.route], self.above_caption(), margin=_COUNTER + 2)
        track = frame.track(plan.route)

        def paint_ground(canvas: Canvas) -> None:
            LandAndSea(frame).paint(canvas, detailed=False)
            Zones(track, None).paint_arcs(canvas, strength=0.2)

        if self._ground is None:
            self._ground = self.picture(paint_ground)
        canvas.painter.drawPixmap(0, 0, self._ground)
        ribbon.route(canvas, track, progress, progress.zone, 3)
        canvas.disc(track.stops[0], 3.5, p.accent)
        canvas.disc(track.stops[-1], 3.5, p.paper, pen(p.accent, 1.6))
        for zone, down in progress.others:
            mark, ink = ("killed", p.ink) if down else ("warning", p.accent)
            canvas.disc(track.at(zone), _COUNTER - 4, p.paper, pen(ink, 1))
            icons.paint(canvas.painter, mark, QPointF(*track.at(zone)), ink, p.paper, _COUNTER)
        heading = track.heading(progress.zone) + 180 * progress.homeward
        ribbon.bomber(
            canvas, plan.bomber, track.at(progress.zone), _COUNTER, heading, down=progress.came_down
        )
        self.paint_caption(canvas, progress.banner or f"Zone {progress.zone} · {plan.route.target}")
        self.paint_edge(canvas)
