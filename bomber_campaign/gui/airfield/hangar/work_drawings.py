"""The night's work drawn twice: on the bomber, and along the clock."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.campaign.airfield.view import JobView
from bomber_campaign.gui.airfield.hangar.job_marks import MARK, LetteredJob, paint_mark
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import art, draw, placing
from bomber_campaign.gui.kit.paint.painted import Painted

_ROOM_FOR_A_MARK = QSizeF(MARK + 10, MARK + 10)
_LEAST_TO_DRAW = 90


class _WorkDrawing(Painted):
    pointed = Signal(str)
    """The id of the job under the pointer, or ""."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.jobs: Sequence[LetteredJob] = ()
        self._lit = ""
        self.setAccessibleName(name)
        self.setMouseTracking(True)

    def boxes(self) -> list[QRectF]:
        """One for each job."""
        raise NotImplementedError

    def light(self, job: str) -> None:
        if job != self._lit:
            self._lit = job
            self.update()

    def tip_at(self, point: QPointF) -> str:
        each = self._job_at(point)
        return tips.lines(each.in_words(), each.job.if_left) if each else ""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        each = self._job_at(event.position())
        self.pointed.emit(each.job.id if each else "")

    def _job_at(self, point: QPointF) -> LetteredJob | None:
        return next(
            (each for each, box in zip(self.jobs, self.boxes(), strict=True) if box.contains(point)), None
        )


class HoursBar(_WorkDrawing):
    def __init__(self) -> None:
        super().__init__("The hours until dawn")
        self._hours = 1
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_jobs(self, jobs: Sequence[LetteredJob], hours: int) -> None:
        self.jobs, self._hours = jobs, hours
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, theme.scaled(28))

    def boxes(self) -> list[QRectF]:
        boxes, left, hour = [], 0.0, self._hour()
        for _, job in self.jobs:
            boxes.append(QRectF(left, 5, max(1, job.hours * hour - 1.5), self.height() - 10))
            left += job.hours * hour
        return boxes

    def paint(self, painter: QPainter) -> None:
        inks, face, dawn = theme.inks(self), theme.font("head", 13), self._hours * self._hour()
        worked = theme.palette().brass if inks.ground == theme.palette().panel else inks.muted
        draw.box(painter, QRectF(0, 5, dawn, self.height() - 10), inks.raised, radius=2)
        for (letter, job), box in zip(self.jobs, self.boxes(), strict=True):
            fill = inks.text if job.id == self._lit else worked if job.done else None
            draw.box(painter, box, fill, None if job.done else inks.alert, radius=2)
            if draw.width(letter, face) < box.width():
                ink = inks.ground if fill else inks.alert
                draw.text(painter, box.center().x(), box.center().y(), letter, face, ink, draw.CENTRE)
        painter.fillRect(QRectF(round(dawn) - 1, 0, 2, self.height()), inks.text)

    def _hour(self) -> float:
        return (self.width() - 1) / max(1, self._hours, sum(job.hours for _, job in self.jobs))


class LetteredShip(_WorkDrawing):
    """What stays broken is tinted, and so is an engine that is being changed."""

    def __init__(self) -> None:
        super().__init__("The bomber in the hangar")
        self._art, self._places = art.BOMBER, dict[str, QRectF]()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_jobs(self, jobs: Sequence[LetteredJob], drawing: str) -> None:
        if (drawing, {job.id for _, job in jobs}) != (self._art, set(self._places)):
            self._places = {}
        self.jobs, self._art = jobs, drawing
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._places = {}

    def boxes(self) -> list[QRectF]:
        if not self._places:
            self._lay_out()
        return [self._places[job.id] for _, job in self.jobs]

    def paint(self, painter: QPainter) -> None:
        if self.height() < _LEAST_TO_DRAW:
            return
        inks, centre = theme.inks(self), QRectF(self.rect()).center()
        tinted = {_section(job) for _, job in self.jobs if job.engine or not job.done}
        rim = theme.mix(inks.ground, inks.muted, 0.45)
        art.paint(painter, self._art, centre, self._scale(), tinted=tinted, rim=rim)
        for (_, job), box in zip(self.jobs, self.boxes(), strict=True):
            if (spot := self._spot(job)) is not None:
                ink = inks.text if job.done else inks.alert
                draw.line(painter, [box.center(), spot], ink, 2.5 if job.id == self._lit else 1)
                draw.disc(painter, spot, 2.5, ink, inks.ground)
        for each, box in zip(self.jobs, self.boxes(), strict=True):
            paint_mark(painter, box.center(), each, inks, each.job.id == self._lit)

    def _scale(self) -> float:
        return art.fit(self._art, self.width() - 4, self.height() - 8)

    def _spot(self, job: JobView) -> QPointF | None:
        spot = art.spot(self._art, _section(job))
        onto = art.placement(self._art, QRectF(self.rect()).center(), self._scale())
        return None if spot is None else onto.map(spot)

    def _lay_out(self) -> None:
        area = QRectF(self.rect())
        onto = art.placement(self._art, area.center(), self._scale())
        taken = [placing.grown(onto.mapRect(box), 2) for box in art.outline(self._art)]
        for _, job in sorted(self.jobs, key=lambda each: each.letter):
            spot = self._spot(job) or area.bottomLeft()
            self._places[job.id] = placing.beside(draw.around(spot, 30, 30), _ROOM_FOR_A_MARK, area, taken)
            taken.append(self._places[job.id])


def _section(job: JobView) -> str:
    return f"engine_{job.engine}" if job.engine else job.section
