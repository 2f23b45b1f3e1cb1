"""The bar along the top: the aircraft's name, the tour so far, the facts of the moment, and the tabs."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.buttons import KeyButton, key_names
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import Metrics, MetricsWatch, metrics
from bomber_campaign.gui.kit.paint import art, draw, icons
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.kit.surfaces import STRETCH, row

_NAME_LEFT = 68
_BOMBS_IN_A_ROW = 30
_LEAST_GAP, _MOST_GAP = 20, 56
_WIDEST_FACT = 170


@dataclass(frozen=True)
class Fact:
    label: str
    value: str
    tip: str = ""
    alert: bool = False


@dataclass(frozen=True)
class TourProgress:
    label: str  # "Mission 14 of 25"
    flown: int  # drawn as solid bombs; the next is outlined
    total: int


@dataclass(frozen=True)
class Masthead:
    name: str = ""
    subtitle: str = ""
    progress: TourProgress | None = None
    facts: tuple[Fact, ...] = ()  # the last are dropped first when the bar is narrow


class _Tab(KeyButton):
    def sizeHint(self) -> QSize:
        return QSize(round(draw.width(self.label, draw.caps_font(14))) + 16, theme.scaled(34))

    def paintEvent(self, event: QPaintEvent) -> None:
        p, rect = theme.palette(), QRectF(self.rect())
        colour = p.text if self.isChecked() or self.underMouse() else p.muted
        with draw.painting(self) as painter, draw.at(painter, opacity=1 if self.isEnabled() else 0.45):
            span = draw.text(painter, 8, rect.center().y(), self.label, draw.caps_font(14), colour)
            if self.isChecked():
                painter.fillRect(QRectF(8, rect.height() - 6, span, 2), p.brass)
            if self.hasFocus():
                draw.focus_ring(painter, rect, p.brass)

    def nextCheckState(self) -> None:
        """Only `TopBar.set_current` moves the underline, since a screen may refuse to open."""


class TopBar(Painted):
    tab_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.masthead = Masthead()
        self.tabs: dict[str, KeyButton] = {}
        self._row = row(STRETCH, spacing=0)
        self._row.setContentsMargins(0, 0, 12, 0)
        self.setLayout(self._row)
        MetricsWatch(self).changed.connect(self._fit)
        self._fit(metrics(self))

    def show_masthead(self, masthead: Masthead) -> None:
        if masthead == self.masthead:
            return
        self.masthead = masthead
        self.setAccessibleName(masthead.name)
        progress = masthead.progress.label if masthead.progress else ""
        self.setAccessibleDescription(
            tips.lines(masthead.subtitle, progress, *map(_in_words, masthead.facts))
        )
        self.update()

    def add_tab(self, tab_id: str, label: str, key: str = "") -> KeyButton:
        """The first tab added is the current one."""
        tab = _Tab(label, key, tip=f"{label} ({key_names(key)})" if key else "")
        tab.setObjectName(tab_id)
        tab.setCheckable(True)
        tab.setChecked(not self.tabs)
        tab.clicked.connect(self._tab_clicked)
        self.tabs[tab_id] = tab
        self._row.addWidget(tab, alignment=Qt.AlignmentFlag.AlignVCenter)
        return tab

    def set_current(self, tab_id: str) -> None:
        for name, tab in self.tabs.items():
            tab.setChecked(name == tab_id)

    def paint(self, painter: QPainter) -> None:
        p, middle, step = theme.palette(), self.height() / 2, theme.scaled(11)
        painter.fillRect(self.rect(), p.room)
        art.paint_icon(painter, QRectF(16, middle - 20, 40, 40))
        room = metrics(self).ship - _NAME_LEFT - 12
        name, subtitle = self.masthead.name, self.masthead.subtitle
        size = next((px for px in (24, 21) if draw.width(name, draw.caps_font(px)) <= room), 18)
        y = middle - step + 2 if subtitle else middle
        draw.text(painter, _NAME_LEFT, y, name, draw.caps_font(size), p.text, room=room)
        draw.text(
            painter, _NAME_LEFT, middle + step + 3, subtitle, theme.font("body", 13), p.muted, room=room
        )
        if self.masthead.progress is not None:
            self._paint_progress(painter, self.masthead.progress)
        for fact, cell in self._cells():
            self._paint_fact(painter, fact, cell)

    def tip_at(self, point: QPointF) -> str:
        for fact, cell in self._cells():
            if cell.contains(point):
                return tips.lines(_in_words(fact), fact.tip)
        return tips.lines(self.accessibleName(), self.accessibleDescription())

    def _tab_clicked(self) -> None:
        self.tab_chosen.emit(self.sender().objectName())

    def _fit(self, sizes: Metrics) -> None:
        self.setFixedHeight(sizes.top)

    def _bomb_grid(self, progress: TourProgress) -> tuple[int, float]:
        """How many bombs to a row, and their spacing."""
        rows = 1 if progress.total <= _BOMBS_IN_A_ROW else 2
        across = max(1, math.ceil(progress.total / rows))
        return across, min(6.6 if metrics(self).compact else 7.6, 200 / across)

    def _paint_progress(self, painter: QPainter, progress: TourProgress) -> None:
        p, left, middle = theme.palette(), metrics(self).ship, self.height() / 2
        draw.text(painter, left, middle - theme.scaled(12), progress.label, draw.caps_font(), p.text)
        across, pitch = self._bomb_grid(progress)
        size, top = (15, middle + 10) if across == progress.total else (11, middle + 5)
        for index in range(progress.total):
            centre = QPointF(left + 3 + index % across * pitch, top + index // across * (size + 1))
            if index < progress.flown:
                icons.paint(painter, "bomb", centre, p.brass, p.room, size)
            elif index == progress.flown:
                icons.paint(painter, "bomb_outline", centre, p.text, p.room, size)
            else:
                draw.disc(painter, centre, 1.3, p.muted)

    def _paint_fact(self, painter: QPainter, fact: Fact, cell: QRectF) -> None:
        p, middle, span = theme.palette(), self.height() / 2, _fact_width(fact)
        painter.fillRect(QRectF(round(cell.left()), middle - 17, 1, 36), p.raised)
        x = cell.center().x() - span / 2
        draw.text(painter, x, middle - theme.scaled(12), fact.label, draw.caps_font(), p.muted, room=span)
        colour = p.alert if fact.alert else p.text
        draw.text(
            painter, x, middle + theme.scaled(10), fact.value, theme.font("bold", 16), colour, room=span
        )

    def _cells(self) -> list[tuple[Fact, QRectF]]:
        left: float = metrics(self).ship
        if (progress := self.masthead.progress) is not None:
            across, pitch = self._bomb_grid(progress)
            left += max(across * pitch, draw.width(progress.label, draw.caps_font())) + 14
        room = min((tab.x() for tab in self.tabs.values() if tab.isVisible()), default=self.width()) - left
        facts = list(self.masthead.facts)
        while facts and sum(_fact_width(fact) + _LEAST_GAP for fact in facts) > room:
            facts.pop()
        gap = min(_MOST_GAP, (room - sum(map(_fact_width, facts))) / max(1, len(facts)))
        cells = []
        for fact in facts:
            cells.append((fact, QRectF(left, 0, _fact_width(fact) + gap, self.height())))
            left += _fact_width(fact) + gap
        return cells


def _fact_width(fact: Fact) -> float:
    widest = max(draw.width(fact.value, theme.font("bold", 16)), draw.width(fact.label, draw.caps_font()))
    return min(widest, theme.scaled(_WIDEST_FACT))


def _in_words(fact: Fact) -> str:
    return f"{fact.label}: {fact.value}"
