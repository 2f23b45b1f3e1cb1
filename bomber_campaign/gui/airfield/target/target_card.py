"""A target to choose: its odds, and what it is worth."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.autopilot.measure import Measure
from bomber_campaign.campaign.airfield.view import OfferedTarget
from bomber_campaign.gui.airfield.alternatives import AlternativeTile, explained
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.airfield.tiles import snug_text
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.paint import draw, icons

_PAD, _INDENT = 13, 22
_FAVOUR = "favour"


def paint_favour(
    painter: QPainter, centre: QPointF, fill: QColor, ground: QColor, spent: bool = False
) -> None:
    if spent:
        draw.disc(painter, centre, 7, None, fill, 1, (2, 2))
    else:
        draw.disc(painter, centre, 8, fill)
        icons.paint(painter, "kill", centre, ground, fill, 10)


class TargetTile(AlternativeTile):
    """With less height it leaves out the bars, and then its last lines."""

    target: OfferedTarget

    def __init__(self, planner: Planner, place: int, may_shrink: bool) -> None:
        super().__init__(planner)
        self._place, self._may_shrink = place, may_shrink
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_target(self, target: OfferedTarget) -> None:
        self.target = target
        self.show_alternative(target.alternative)
        odds = [f"{figure} {words}{margin}" for figure, words, margin, _ in self._figures() if margin]
        self.describe(
            target.target.name, explained(target.alternative), *odds, *(line for _, line in self._notes())
        )

    def sizeHint(self) -> QSize:
        return QSize(200, self._whole_height())

    def minimumSizeHint(self) -> QSize:
        shrinks = self._may_shrink and (metrics(self).compact or not self.isChecked())
        return QSize(120, theme.scaled(62) if shrinks else self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def paint(self, painter: QPainter) -> None:
        inks, room, face = theme.inks(self), self.width() - 2 * _PAD, theme.font("body", 13)
        whole, meaning = self.height() >= self._whole_height() - 2, self.alternative.meaning
        # One line short of room, it keeps its bars and leaves out its last note.
        cramped = self.height() < self._height_for(len(self._notes())) - 2
        tight = cramped or (self._may_shrink and metrics(self).short)
        whole = whole and not tight
        pitch, y = theme.scaled(17 if tight else 18), theme.scaled(15 if tight else 21) + 0.0
        self.paint_frame(painter)
        self._paint_title(painter, y)
        y += 2 if tight else 5
        for line in self._lines(meaning, 0) if whole else [meaning]:
            y += pitch
            snug_text(painter, _PAD, y, line, face, inks.muted, room + 6)
        if self.planner.has_odds:
            y += self._paint_odds(painter, y, tight)
        notes = self._note_lines() if whole else self._notes()
        for mark, line in notes[: max(0, int((self.height() - y - 9) // pitch))]:
            y += pitch
            centre, ink = QPointF(_PAD + 7, y), inks.alert if mark == "warning" else inks.heading
            if mark == _FAVOUR:
                paint_favour(painter, centre, ink, inks.ground)
            elif mark:
                icons.paint(painter, mark, centre, ink, inks.ground, 14)
            snug_text(painter, _PAD + _INDENT, y, line, face, inks.text, room - _INDENT + 6)

    def _lines(self, words: str, indent: int) -> list[str]:
        return draw.wrapped(words, theme.font("body", 13), self.width() - 2 * _PAD - indent + 6)

    def _whole_height(self) -> int:
        return self._height_for(len(self._lines(self.alternative.meaning, 0)) + len(self._note_lines()))

    def _height_for(self, lines: int) -> int:
        return theme.scaled(42 + 60 * self.planner.has_odds + 18 * lines)

    def _note_lines(self) -> list[tuple[str, str]]:
        wrapped = ((mark, self._lines(words, _INDENT)) for mark, words in self._notes())
        return [("" if place else mark, line) for mark, lines in wrapped for place, line in enumerate(lines)]

    def _notes(self) -> list[tuple[str, str]]:
        target = self.target
        notes = (
            ("warning", target.warning),
            ("info", target.intelligence),
            ("target", target.damage),
            (_FAVOUR, target.reward),
        )
        suggested = "tick", "Suggested" * (self.alternative.suggested and self._is_narrow())
        return [note for note in (suggested, *notes) if note[1]]

    def _is_narrow(self) -> bool:
        return self.width() < theme.scaled(215)

    def _figures(self) -> list[tuple[str, str, str, float]]:
        """Each with its words, its margin, and how much of its bar it fills."""
        outlook, men = self.planner.outlook(self.alternative.wish), len(self.planner.crew.stations)
        if outlook is None:
            return [
                ("…" if not self.alternative.barred else "–", words, "", 0)
                for words in ("gets home", "men back", "target hit")
            ]

        def share(measure: Measure, words: str) -> tuple[str, str, str, float]:
            return (
                f"{measure.mean:.0%}",
                words,
                f" (±{measure.margin:.0%}, in {measure.count:,} flights)",
                measure.mean,
            )

        back = outlook.men_back
        men_back = f"{back.mean:.1f}", "men back", f" (±{back.margin:.1f})", back.mean / men
        return [share(outlook.home, "gets home"), men_back, share(outlook.on_target, "target hit")]

    def _paint_title(self, painter: QPainter, y: float) -> None:
        inks, chosen, right = theme.inks(self), self.isChecked(), self.width() - _PAD + 0.0
        draw.disc(painter, QPointF(_PAD + 9, y), 9, inks.heading if chosen else None, inks.heading, 1.2)
        ink = inks.ground if chosen else inks.heading
        draw.text(painter, _PAD + 9, y, str(self._place + 1), theme.fixed_font("head", 14), ink, draw.CENTRE)
        if self.alternative.suggested and not self._is_narrow():
            right -= (
                draw.text(painter, right, y, "Suggested", draw.caps_font(12), inks.heading, draw.RIGHT) + 6
            )
        name, room = self.target.target.name, right - _PAD - 26
        size = next((px for px in (20, 17) if draw.width(name, draw.caps_font(px)) <= room), 14)
        ink = inks.muted if self.alternative.barred else inks.text
        draw.text(painter, _PAD + 26, y, name, draw.caps_font(size), ink, room=room)

    def _paint_odds(self, painter: QPainter, top: float, tight: bool) -> float:
        """Returns the height that it took."""
        inks, pitch, small = theme.inks(self), (self.width() - 2 * _PAD + 10) / 3, theme.font("body", 12)
        for place, (figure, words, _, full) in enumerate(self._figures()):
            x, y = _PAD + place * pitch, top + theme.scaled(18 if tight else 24)
            span = draw.text(painter, x, y, figure, theme.font("bold", 14 if tight else 18), inks.text)
            if tight:
                snug_text(painter, x + span + 3, y, words.split()[-1], small, inks.muted, pitch - span - 4)
                continue
            draw.text(
                painter,
                x,
                y + theme.scaled(19),
                words.split()[-1] if self._is_narrow() else words,
                small,
                inks.muted,
                room=pitch - 4,
            )
            bar = QRectF(x, y + theme.scaled(30), pitch - 10, 4)
            draw.box(
                painter,
                bar,
                theme.mix(
                    inks.ground, theme.palette().room, 0.3 if inks.field != theme.palette().room else 1
                ),
                radius=2,
            )
            draw.box(painter, QRectF(x, bar.top(), bar.width() * full, 4), inks.heading, radius=2)
        return theme.scaled(18 if tight else 59)
