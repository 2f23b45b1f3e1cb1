"""The card that gives the odds of each option at a hard choice."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.autopilot.measure import Measure
from bomber_campaign.autopilot.onward import Alternative
from bomber_campaign.autopilot.study.hard_choices import SHARP, ChoiceStudy, FlownOdds
from bomber_campaign.autopilot.study.simulation import Trial
from bomber_campaign.charts.mods import Mod
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.access.stand_ins import SpokenPart
from bomber_campaign.gui.kit.access.walked import Walked
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import fade
from bomber_campaign.gui.kit.look.metrics import PADDING, MetricsWatch
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.odds.gauge import paint_gauge
from bomber_campaign.gui.odds.pool import Run, pool
from bomber_campaign.referee.session import Session
from bomber_campaign.rules.state import Flight

_CAPTIONS = ("Gets home", "Men back", "Target hit")
_HEAD, _ROW, _TIGHT_ROW, _FOOT, _GROUNDS, _GAP = 54, 54, 43, 4, 20, 12
_MOST_OF_THE_WINDOW, _LEAST_ROWS = 0.33, 5
_METHOD = (
    "The autopilot flies on from this very moment, again and again, with dice of its own. "
    "The true figure is within the margin nineteen times in twenty. Men back are those fit to fly again; "
    "men alive count prisoners and invalids too."
)


class OddsPanel(Walked):
    """Shows itself when there are odds to give."""

    def __init__(self) -> None:
        super().__init__("The odds", only_by_ear=True)
        self.study: ChoiceStudy | None = None
        self._trouble = ""
        self._run = Run(self)
        self._run.advanced.connect(self._refresh)
        self._run.failed.connect(self._fail)
        MetricsWatch(self).changed.connect(self.restyle)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.hide()

    def warm_up(self, theatre_id: str, mods: Sequence[Mod] = ()) -> None:
        pool().warm_up(Trial(theatre=theatre_id, mods=tuple(mods), policy="best"))

    def show_odds(self, session: Session[Flight], mods: Sequence[Mod] = ()) -> None:
        """Call this whenever the session may have moved on."""
        study = ChoiceStudy(session, tuple(mods)) if session.prompt else None
        if study is None or not study.options:
            self.clear()
        elif self.study is None or study.situation != self.study.situation:
            self.study, self._trouble = study, ""
            self._run.start(study)
            self._refresh()

    def clear(self) -> None:
        self.study = None
        self._run.stop()
        self._refresh()

    def sizeHint(self) -> QSize:
        rows = len(self._rows())
        return QSize(260, theme.scaled(_HEAD + _GROUNDS * (rows > 1)) + rows * self._pitch() + _FOOT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paint(self, painter: QPainter) -> None:
        inks, right = theme.inks(self), self.width() - PADDING
        painter.fillRect(self.rect(), inks.field)
        painter.fillRect(0, 0, self.width(), 1, inks.line)
        top = theme.scaled(20)
        taken = draw.text(painter, PADDING, top, "The odds", draw.caps_font(14), inks.heading)
        room = right - PADDING - taken - _GAP
        draw.text(painter, right, top, self._status(), theme.font("body", 13), inks.muted, draw.RIGHT, room)
        for place, caption in enumerate(_CAPTIONS):
            left, width = self._column(place)
            draw.text(
                painter, left, theme.scaled(43), caption, draw.caps_font(12), inks.muted, room=width + _GAP
            )
        for place, (option, odds) in enumerate(self._rows()):
            self._paint_row(painter, theme.scaled(_HEAD) + place * self._pitch(), option, odds)
        y, face = self.height() - _FOOT - theme.scaled(_GROUNDS) / 2, theme.font("body", 13)
        draw.text(painter, PADDING, y, self._grounds(), face, inks.heading, room=right - PADDING)

    def parts(self) -> list[SpokenPart]:
        top, pitch, width = theme.scaled(_HEAD), self._pitch(), self.width()
        rows = [
            SpokenPart(
                str(n), self._in_words(*row) or self._status(), QRectF(0, top + n * pitch, width, pitch)
            )
            for n, row in enumerate(self._rows())
        ]
        foot = QRectF(0, top + len(rows) * pitch, width, theme.scaled(_GROUNDS))
        return rows + [SpokenPart("grounds", self._grounds(), foot)] * bool(self._grounds())

    def tip_at(self, point: QPointF) -> str:
        rows, place = self._rows(), int((point.y() - theme.scaled(_HEAD)) // self._pitch())
        return tips.lines(
            self._trouble, self._in_words(*rows[place]) if 0 <= place < len(rows) else "", _METHOD
        )

    def _paint_row(self, painter: QPainter, top: int, option: Alternative, odds: FlownOdds) -> None:
        inks, right, y = theme.inks(self), self.width() - PADDING, top + theme.scaled(13)
        painter.fillRect(PADDING, top, right - PADDING, 1, fade(inks.line, 0.55))
        room: float = right - PADDING
        room -= draw.text(painter, PADDING, y, option.label, theme.font("bold", 14), inks.heading, room=room)
        note, ink = (option.note, inks.alert) if option.note else (self._mark(option), inks.heading)
        draw.text(painter, right, y, note, theme.font("body", 13), ink, draw.RIGHT, room - _GAP)
        for place, (measure, full) in enumerate(_measures(odds)):
            self._paint_figure(painter, place, top, measure, full)

    def _paint_figure(self, painter: QPainter, place: int, top: int, measure: Measure, full: int) -> None:
        inks, (left, width), y = theme.inks(self), self._column(place), top + theme.scaled(31)
        value, margin = _figures(measure, full)
        taken = draw.text(painter, left, y, value, theme.font("bold", 17), inks.text)
        draw.text(painter, left + taken + 4, y + 1, margin, theme.font("body", 12), inks.muted)
        if self._pitch() == theme.scaled(_ROW):
            track = QRectF(left, top + theme.scaled(43), width, 4)
            draw.box(painter, track, inks.raised, radius=2)
            paint_gauge(painter, track, measure, full, fade(inks.heading, 0.8), inks.text)

    def _pitch(self) -> int:
        """With many options in a small window the gauges go, so that the log keeps some room."""
        roomy = theme.scaled(_HEAD + _ROW * len(self._rows())) <= _MOST_OF_THE_WINDOW * self.window().height()
        return theme.scaled(_ROW if roomy else _TIGHT_ROW)

    def _column(self, place: int) -> tuple[float, float]:
        pitch = (self.width() - 2 * PADDING + _GAP) / len(_CAPTIONS)
        return PADDING + place * pitch, pitch - _GAP

    def _rows(self) -> list[tuple[Alternative, FlownOdds]]:
        """Of more than there is room for, as a mod's question may have, the suggestion and the first."""
        if not (study := self.study):
            return []
        room = max(_LEAST_ROWS, int(_MOST_OF_THE_WINDOW * self.window().height() / theme.scaled(_TIGHT_ROW)))
        shown = sorted(range(len(study.options)), key=lambda place: place != study.suggested)[:room]
        return [(study.options[place], study.odds[place]) for place in sorted(shown)]

    def _mark(self, option: Alternative) -> str:
        options = self.study.options if self.study else []
        return "suggested" if self.study and options[1:] and option is options[self.study.suggested] else ""

    def _grounds(self) -> str:
        return self.study.grounds() if self.study else ""

    def _status(self) -> str:
        flights = sum(odds.home.count for _, odds in self._rows())
        if self._trouble or not flights:
            return "Not available" if self._trouble else "Flying ahead…"
        return (
            f"From {flights:,} flights" if self.study and self.study.sharp else f"{flights:,} flights so far…"
        )

    def _in_words(self, option: Alternative, odds: FlownOdds) -> str:
        if not odds.home.count:
            return ""
        home, men, hit = (" ".join(_figures(*pair)).strip() for pair in _measures(odds))
        note = option.note or self._mark(option)
        return (
            f"{option.label}{f' ({note})' * bool(note)}: {home} to get home, {men} of {odds.crew} men back, "
            f"{odds.alive.mean:.1f} alive, {hit} to hit the target."
        )

    def _fail(self, trouble: str) -> None:
        self._trouble = trouble
        self._refresh()

    def _refresh(self) -> None:
        rows = (self._in_words(*row) for row in self._rows())
        self.setAccessibleDescription(tips.lines(*rows, self._grounds()))
        self.setVisible(self.study is not None and pool().is_open)
        self.restyle()


def _measures(odds: FlownOdds) -> list[tuple[Measure, int]]:
    """Each with the most that it could be."""
    return [(odds.home, 1), (odds.men, odds.crew), (odds.hit, 1)]


def _figures(measure: Measure, full: int) -> tuple[str, str]:
    """A chance, or a number of men, and its margin. That goes once enough flights have all agreed."""
    if not measure.count:
        return "–", ""
    value = f"{measure.mean:.0%}" if full == 1 else f"{measure.mean:.1f}"
    if measure.margin <= SHARP and not measure.error:
        return value, ""
    return (
        value,
        f"±{max(1, round(measure.margin * 100))}" if full == 1 else f"±{max(0.1, measure.margin):.1f}",
    )
