"""Whom it is suggested to rest, why, and what that does to the odds."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.autopilot.study.outlook import TakeOffOdds
from bomber_campaign.campaign.airfield.view import GroundAnswer, Matter
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.airfield.tiles import PaintedButton, snug_text
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.paint import draw

_ODDS = "Tomorrow’s odds"


def what_changes(before: TakeOffOdds, after: TakeOffOdds) -> tuple[str, str, str]:
    """The figure that moves most, if any moves by more than its margin."""
    figures = [
        (abs(new.mean - old.mean) / new.margin, what, f"{old.mean:{form}}", f"{new.mean:{form}}")
        for what, form, old, new in (
            ("Gets home", ".0%", before.home, after.home),
            ("Men back", ".1f", before.men_back, after.men_back),
            ("Target hit", ".0%", before.on_target, after.on_target),
        )
    ]
    margins, what, was, now = max(figures)
    return (what, f"{was}  →  ", now) if margins > 1 and was != now else (_ODDS, "", "much the same")


class RestStrip(PaintedButton):
    """Of several suggestions it shows one, and goes on to the next when pressed."""

    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self._planner, self._turn = planner, 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._show_next)

    @property
    def matters(self) -> list[Matter]:
        return [each for each in self._planner.view.rests if each.crew == self._planner.crew_id]

    @property
    def matter(self) -> Matter | None:
        return self.matters[self._turn % len(self.matters)] if self.matters else None

    @property
    def other(self) -> GroundAnswer | None:
        """What could be done instead."""
        alternatives = self.matter.alternatives if self.matter else ()
        return next((each for each in alternatives if not each.chosen), None)

    def refresh(self) -> None:
        label, title, reason = self._words()
        what, before, after = self._odds()
        self.describe(f"{label}: {title}", reason, f"{what}: {before}{after}" * self._planner.has_odds)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(200, theme.scaled(38 if metrics(self).short else 54))

    def paint(self, painter: QPainter) -> None:
        p, inks, rect = theme.palette(), theme.inks(self), QRectF(self.rect())
        draw.box(painter, rect, theme.mix(p.paper, p.sea, 0.8), inks.focus if self.hasFocus() else None, 2)
        painter.fillRect(QRectF(0, 0, 4, rect.height()), p.friendly)
        upper, lower, right = rect.height() * 0.3, rect.height() * 0.71, rect.right() - 12
        if self._planner.has_odds:
            (what, before, after), bold = self._odds(), theme.font("bold", 16)
            span = draw.text(painter, right, upper, what, draw.caps_font(13), inks.muted, draw.RIGHT)
            figure = draw.text(painter, right, lower, after, bold, p.friendly, draw.RIGHT)
            figure += draw.text(painter, right - figure, lower, before, bold, inks.muted, draw.RIGHT)
            right -= max(span, figure) + 12
        label, title, reason = self._words()
        left = 26 + draw.text(painter, 16, upper, label, draw.caps_font(13), p.friendly)
        snug_text(painter, left, upper, title, theme.font("bold", 14), inks.text, right - left)
        snug_text(painter, 16, lower, reason, theme.font("body", 13), inks.muted, right - 16)

    def _words(self) -> tuple[str, str, str]:
        if (matter := self.matter) is None:
            return (
                "As planned",
                "No rest is suggested.",
                "Select a man to see his gifts, or to stand him down.",
            )
        count = len(self.matters)
        label = "Suggested" + f" · {self._turn % count + 1} of {count} ›" * (count > 1)
        return label, matter.title, matter.text

    def _odds(self) -> tuple[str, str, str]:
        """Which figure it is; that without the suggestion; and that with it."""
        planned, other = self._planner.outlook(None), self.other
        if other is None:
            return "Gets home", "", f"{planned.home.mean:.0%}" if planned else "…"
        flown = self._planner.outlook(other.wish)
        return what_changes(flown, planned) if flown and planned else (_ODDS, "", "…")

    def _show_next(self) -> None:
        self._turn += 1
        self._planner.changed.emit()
