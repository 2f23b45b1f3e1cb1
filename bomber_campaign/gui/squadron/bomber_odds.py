"""The odds of the bomber that is pointed at."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.autopilot.measure import Measure
from bomber_campaign.autopilot.study.on_autopilot import AutopilotStudy
from bomber_campaign.charts.mods import Mod
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import PADDING, MetricsWatch, metrics
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.odds.gauge import paint_gauge
from bomber_campaign.gui.odds.pool import Run
from bomber_campaign.referee.session import Session
from bomber_campaign.rules.state import Flight

_GAP = 12
_IN_DANGER = 0.7


class BomberOdds(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.study: AutopilotStudy | None = None
        self._why_none = ""
        self._run = Run(self)
        self._run.advanced.connect(self._refresh)
        self._run.failed.connect(self.show_none)
        MetricsWatch(self).changed.connect(self.restyle)
        self.setAccessibleName("Her odds")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_odds(self, session: Session[Flight], mods: Sequence[Mod]) -> None:
        study = AutopilotStudy(session, mods)
        if self.study is None or study.situation != self.study.situation:
            self.study, self._why_none = study, ""
            self._run.start(study)
            self._refresh()

    def show_none(self, why: str) -> None:
        self.study, self._why_none = None, why
        self._run.stop()
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(200, theme.scaled(28 if metrics(self).short else 106))

    def tip_at(self, point: QPointF) -> str:
        flights = (
            f"From {self.study.odds.home.count:,} flights onward by the autopilot." if self.study else ""
        )
        return tips.lines(self.accessibleDescription(), flights)

    def paint(self, painter: QPainter) -> None:
        inks, right, small = theme.inks(self), self.width() - PADDING, theme.font("body", 13)
        painter.fillRect(0, 0, self.width(), 1, inks.line)
        if metrics(self).short:
            figures = " · ".join(f"{value} {name}" for name, value, *_ in self._figures()[:2])
            words = f"Her odds: {self._why_none or figures}"
            draw.text(painter, PADDING, self.height() / 2, words, small, inks.heading, room=right - PADDING)
            return
        y, note = theme.scaled(22), self._why_none or "as the autopilot flies her"
        taken = draw.text(painter, PADDING, y, "Her odds", draw.caps_font(14), inks.heading)
        draw.text(painter, right, y, note, small, inks.muted, draw.RIGHT, right - PADDING - taken - _GAP)
        pitch = (right - PADDING + _GAP) / 3
        for place, (name, value, measure, full) in enumerate(self._figures()):
            left, grave = PADDING + place * pitch, not place and measure.count and measure.mean < _IN_DANGER
            ink = inks.alert if grave else inks.text
            draw.text(painter, left, theme.scaled(52), value, theme.font("bold", 18), ink)
            draw.text(painter, left, theme.scaled(73), name, small, inks.muted, room=pitch)
            track = QRectF(left, theme.scaled(86), pitch - _GAP, 4)
            draw.box(painter, track, inks.raised, radius=2)
            paint_gauge(painter, track, measure, full, theme.fade(inks.heading, 0.8), inks.text)

    def _figures(self) -> list[tuple[str, str, Measure, int]]:
        """Each one's name and value, and its measure with the most that it could be."""
        odds = self.study.odds if self.study else None
        home, men, hit = (odds.home, odds.men, odds.hit) if odds else (Measure(), Measure(), Measure())
        rows = (("gets home", home, ".0%"), ("men back", men, ".1f"), ("target hit", hit, ".0%"))
        return [
            (
                name,
                format(each.mean, form) if each.count else "–",
                each,
                odds.crew if odds and each is men else 1,
            )
            for name, each, form in rows
        ]

    def _refresh(self) -> None:
        figures = ", ".join(f"{value} {name}" for name, value, *_ in self._figures())
        self.setAccessibleDescription(self._why_none or figures)
        self.update()
