"""The crew at the side of the screen, a line a man."""

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.campaign.airfield.view import ManView
from bomber_campaign.english import counted
from bomber_campaign.gui.airfield.men.man_marks import about, name_within, paint_strain
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.airfield.tiles import PaintedButton, Rack, Summary, added, snug_text
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.paint.faces import paint_face
from bomber_campaign.gui.kit.short_names import abbreviated, short_job
from bomber_campaign.gui.kit.surfaces import column, row


class ManLine(PaintedButton):
    man: ManView

    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self._planner, self._job = planner, ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMaximumHeight(64)

    def show_man(self, man: ManView, job: str) -> None:
        if self.shows_already(man, job):
            return
        self.man, self._job = man, abbreviated(short_job(job))
        self.describe(f"{job}: {man.airman.name}", *about(man))

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 20)

    def paint(self, painter: QPainter) -> None:
        inks, man, rect = theme.inks(self), self.man, QRectF(self.rect())
        self.paint_ground(painter)
        side, y, right = min(48, rect.height() - 4), rect.center().y(), rect.right() - 8
        paint_face(painter, QRectF(8, y - side / 2, side, side), man.portrait, self)
        left, pips, bold = (
            side + 17,
            right - min(theme.scaled(124), (right - side) * 0.52),
            theme.font("bold", 14),
        )
        apart = theme.scaled(9) * (rect.height() >= theme.scaled(38))
        room = (right if apart else pips - 6) - left
        snug_text(painter, left, y - apart, name_within(man, bold, room), bold, inks.text, room)
        if apart:
            snug_text(
                painter, left, y + apart, self._job, theme.font("body", 13), inks.muted, pips - left - 4
            )
        paint_strain(painter, pips, right, y + apart, man, self._planner.view, inks)


class MenSummary(Summary):
    man_wanted = Signal(object)

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner, "The men")
        self._crew, self._others = column(spacing=0), Label(style="note", wrap=True)
        self.men = Rack(self._make)
        self.lines.addLayout(self._crew, 1)
        self.lines.addLayout(row(8, self._others, 8, spacing=0))

    def refresh(self) -> None:
        view, crew = self.planner.view, self.planner.crew
        for line, (station, man) in self.men.deal(list(crew.stations.items())):
            line.show_man(man, crew.aircraft.crew[station].name)
        worn = sum(bool(man.nerve_costs) or man.hurt for man in crew.stations.values())
        self.show_verdict(f"{worn} below par" if worn else "All fit", bool(worn))
        others = (
            f"{len(view.resting)} resting",
            counted(len(view.spares), "spare"),
            f"{len(view.hospital)} in hospital",
        )
        self._others.setText(" · ".join(others))
        self._others.setHidden(metrics(self).short)

    def _make(self, place: int) -> ManLine:
        line = added(self._crew, ManLine(self.planner))
        line.clicked.connect(lambda: self.man_wanted.emit(line.man))
        return line
