"""The strategic map."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEasingCurve, QSize, QVariantAnimation
from PySide6.QtGui import QHideEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from bomber_campaign.gui.kit.idle_work import IdleTask
from bomber_campaign.gui.kit.look.theme import palette
from bomber_campaign.gui.map.flight_plan import Plan, Progress, describe
from bomber_campaign.gui.map.ink import ribbon
from bomber_campaign.gui.map.ink.canvas import Canvas
from bomber_campaign.gui.map.map_widget import MapWidget
from bomber_campaign.gui.map.notes import Notes
from bomber_campaign.gui.map.plotting_chart import MapPlot

_GLIDE_MS = 450
_RIBBON = 8


class MapView(MapWidget):
    """Drawn in three layers: the ground once a mission, the lettering once a step, the bomber every frame."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.animated = True
        self._plan: Plan | None = None
        self._progress = Progress()
        self._chart: MapPlot | None = None
        self._ground: QPixmap | None = None
        self._lettered: QPixmap | None = None
        self._glide = QVariantAnimation(self)
        self._glide.setDuration(_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._glide.valueChanged.connect(self._glided)
        self._glide_from = (1.0, 0.0)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Strategic map")

    def sizeHint(self) -> QSize:
        return QSize(656, 600)

    def minimumSizeHint(self) -> QSize:
        return QSize(320, 200)

    def show_mission(self, plan: Plan, progress: Progress) -> None:
        """Cheap to call at every step: only what has changed is drawn again."""
        progress = replace(progress, zone=max(1, min(len(plan.route.stops), progress.zone)))
        if (plan, progress) == (self._plan, self._progress):
            return
        if plan != self._plan:
            self._glide.stop()
            self.forget()
        elif _pose(progress) != _pose(self._progress):
            self._set_off()
        self._plan, self._progress, self._lettered = plan, progress, None
        self.setAccessibleName(f"Strategic map of the route to {plan.route.target}")
        self.setAccessibleDescription(describe(plan, progress))
        self.update()

    def first_drawings(self) -> list[IdleTask]:
        """The slow stages of drawing a new plan. Any not done beforehand are done when it is painted."""
        stages = (self._charted, self._ground_picture, self._lettered_picture)
        return [partial(self._prepare, stage) for stage in stages]

    def is_gliding(self) -> bool:
        return self._glide.state() == QVariantAnimation.State.Running

    def forget(self) -> None:
        self._chart = self._ground = self._lettered = None

    def hideEvent(self, event: QHideEvent) -> None:
        self._glide.stop()

    def draw(self, canvas: Canvas) -> None:
        if self._plan is None:
            canvas.box(self.box(), palette().paper)
            return
        canvas.painter.drawPixmap(0, 0, self._lettered_picture(self._plan))
        self._paint_flight(canvas, self._charted(self._plan))

    def _prepare(self, stage: Callable[[Plan], object]) -> None:
        self.forget_if_stale()
        if self._plan and self.has_room():
            stage(self._plan)

    def _charted(self, plan: Plan) -> MapPlot:
        self._chart = self._chart or MapPlot(plan, self.box())
        return self._chart

    def _ground_picture(self, plan: Plan) -> QPixmap:
        if self._ground is None:
            self._ground = self.picture(self._charted(plan).paint_ground)
        return self._ground

    def _lettered_picture(self, plan: Plan) -> QPixmap:
        if self._lettered is None:
            letter = partial(self._letter, chart=self._charted(plan))
            self._lettered = self.picture(letter, over=self._ground_picture(plan))
        return self._lettered

    def _letter(self, canvas: Canvas, chart: MapPlot) -> None:
        chart.zones.lit = self._progress.zone
        with canvas.clipped(chart.frame.area):
            chart.zones.paint_light(canvas)
            for label in Notes(chart, self._progress).labels:
                label.paint(canvas)

    def _paint_flight(self, canvas: Canvas, chart: MapPlot) -> None:
        track, progress = chart.track, self._progress
        position, turn = self._pose_now()
        ribbon.route(canvas, track, progress, position, _RIBBON)
        reached = progress.furthest(track.zones) if progress.homeward else position
        for zone, stop in enumerate(track.stops, start=1):
            if zone != position:
                ribbon.stop(canvas, stop, zone, flown=zone <= reached)
        heading = track.heading(position) + turn
        ribbon.bomber(
            canvas, chart.plan.bomber, track.at(position), chart.counter, heading, down=progress.came_down
        )

    def _set_off(self) -> None:
        self._glide_from = self._pose_now()
        self._glide.stop()
        if self.animated and self.isVisible():
            self._glide.setStartValue(0.0)
            self._glide.setEndValue(1.0)
            self._glide.start()

    def _pose_now(self) -> tuple[float, float]:
        zone, turn = _pose(self._progress)
        left = 1 - float(self._glide.currentValue()) if self.is_gliding() else 0
        return zone + (self._glide_from[0] - zone) * left, turn + (self._glide_from[1] - turn) * left

    def _glided(self) -> None:
        self.update()


def _pose(progress: Progress) -> tuple[float, float]:
    """The bomber's place along the route, and how far it is turned from the outbound heading."""
    return progress.zone, 180 * progress.homeward
