"""Stock and mod side by side: a pair of bars, with error bars, for each measure."""

import math

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.autopilot.measure import Measure
from bomber_campaign.autopilot.study.simulation import Tally
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import fade, mix
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.odds.gauge import paint_gauge

STOCK = "Stock"

_SHARES = {"victory": "Victories", "draw": "Draws", "defeat": "Defeats"}
_COUNTS = {"crew_lost": "Men lost", "kills": "Kills"}
_LEGEND, _LEAST_ROW, _MOST_ROW, _NAMES, _VALUES, _CHANGE = 28, 36, 64, 80, 56, 116


class ComparisonChart(Painted):
    def __init__(self) -> None:
        super().__init__()
        self._stock = STOCK
        self._tallies = (Tally(), Tally())
        self.setAccessibleName("Stock and mod compared")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_tallies(self, stock_name: str, stock: Tally, modded: Tally) -> None:
        self._stock, self._tallies = stock_name, (stock, modded)
        rows = (f"{words}: {self.change(name)}" for name, words in (_SHARES | _COUNTS).items())
        self.setAccessibleDescription("\n".join(rows) if modded.missions else "")
        self.update()

    def change(self, name: str) -> str:
        """What the mod does to a measure, unless chance alone could explain it."""
        stock, modded = self._pair(name)
        if not (stock.count and modded.count):
            return ""
        change, margin = modded.mean - stock.mean, math.hypot(stock.margin, modded.margin)
        if abs(change) <= margin:
            return "No clear change"
        words = (
            f"{change * 100:+.1f} ±{margin * 100:.1f} points"
            if name in _SHARES
            else f"{change:+.2f} ±{margin:.2f}"
        )
        return words.replace("-", "−")

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.scaled(360), theme.scaled(_LEGEND + _LEAST_ROW * len(_SHARES | _COUNTS)))

    def paint(self, painter: QPainter) -> None:
        self._paint_legend(painter)
        rows, top = _SHARES | _COUNTS, theme.scaled(_LEGEND)
        pitch = min((self.height() - top) // len(rows), theme.scaled(_MOST_ROW))
        for place, (name, words) in enumerate(rows.items()):
            self._paint_row(painter, QRectF(0, top + place * pitch, self.width(), pitch), name, words)

    def _paint_legend(self, painter: QPainter) -> None:
        inks, x, y = theme.inks(self), float(theme.scaled(_NAMES)), theme.scaled(_LEGEND) / 2 - 2
        room = (self.width() - x - theme.scaled(_CHANGE)) / 2 - 24
        draw.text(painter, 0, y, "A mission", draw.caps_font(12), inks.muted)
        for name, colour in zip((self._stock, "With the mod"), self._colours(), strict=True):
            draw.box(painter, QRectF(x, y - 6, 12, 12), colour, radius=2)
            x += 34 + draw.text(painter, x + 18, y, name, theme.font("body", 13), inks.text, room=room)
        draw.text(painter, self.width(), y, "Change", draw.caps_font(12), inks.muted, draw.RIGHT)

    def _paint_row(self, painter: QPainter, row: QRectF, name: str, words: str) -> None:
        inks, middle, change = theme.inks(self), row.center().y(), self.change(name)
        painter.fillRect(QRectF(0, row.top(), row.width(), 1), fade(inks.line, 0.6))
        draw.text(painter, 0, middle, words, theme.font("bold", 14), inks.text)
        clear = change[:1] in ("+", "−")
        face, ink = (theme.font("bold", 14), inks.text) if clear else (theme.font("body", 13), inks.muted)
        draw.text(painter, row.right(), middle, change, face, ink, draw.RIGHT)
        left, height = theme.scaled(_NAMES), round(row.height() * 0.33)
        width = row.width() - theme.scaled(_NAMES + _VALUES + _CHANGE)
        for top, measure, colour in zip(
            (middle - height - 1, middle + 1), self._pair(name), self._colours(), strict=True
        ):
            track = QRectF(left, top, width, height)
            draw.box(painter, track, fade(inks.raised, 0.7), radius=2)
            paint_gauge(painter, track, measure, self._full_scale(name), colour, inks.text)
            value = "–" if not measure.count else f"{measure.mean:{'.1%' if name in _SHARES else '.2f'}}"
            draw.text(
                painter, track.right() + 8, track.center().y(), value, theme.font("body", 13), inks.text
            )

    def _pair(self, name: str) -> tuple[Measure, Measure]:
        return self._tallies[0].measures[name], self._tallies[1].measures[name]

    def _full_scale(self, name: str) -> float:
        """The three results share one scale, so that their bars can be compared. It moves in round steps."""
        step, names = (0.1, list(_SHARES)) if name in _SHARES else (1.0, [name])
        most = max(
            measure.mean + min(measure.margin, measure.mean) for each in names for measure in self._pair(each)
        )
        return step * max(1, math.ceil(most / step))

    def _colours(self) -> tuple[QColor, QColor]:
        inks = theme.inks(self)
        return mix(inks.ground, inks.muted, 0.5), mix(inks.ground, inks.alert, 0.75)
