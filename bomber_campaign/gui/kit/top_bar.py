"""The bar along the top: the aircraft's name, the tour so far, the facts of the moment, and the tabs."""

import math
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Signal
from PySide6.QtGui import QKeySequence, QPainter, QShortcut, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QTabBar

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.buttons import key_names
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import Metrics, MetricsWatch, metrics
from bomber_campaign.gui.kit.paint import art, draw, icons, stamps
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


class Tabs(QTabBar):
    """A click or a key only asks for a tab, since a screen may refuse: `set_current` turns to it."""

    chosen = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__(expanding=False, usesScrollButtons=False)
        self.ids: list[str] = []
        self._current = 0
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.currentChanged.connect(self._ask)
        self.tabBarClicked.connect(self._clicked)
        theme.changed.connect(self._restyle)
        self._restyle()

    def add(self, tab_id: str, label: str, key: str = "") -> None:
        with QSignalBlocker(self):
            place = self.addTab(tips.literal(label))
        self.ids.append(tab_id)
        if key:
            self.setTabToolTip(place, key_names(f"Key: {key}"))
            QShortcut(QKeySequence(key), self, partial(self._ask, place), autoRepeat=False)

    def set_current(self, tab_id: str) -> None:
        self._current = self.ids.index(tab_id)
        with QSignalBlocker(self):
            self.setCurrentIndex(self._current)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A stray scroll must not change the screen."""

    def _clicked(self, place: int) -> None:
        if place == self._current:
            self._ask(place)

    def _ask(self, place: int) -> None:
        self.set_current(self.ids[self._current])
        self.chosen.emit(self.ids[place])

    def _restyle(self) -> None:
        self.setFont(draw.caps_font(14))


class TopBar(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.masthead = Masthead()
        self.tabs = Tabs("Screens")
        self.setLayout(row(STRETCH, self.tabs, 12, spacing=0))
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

    def paint(self, painter: QPainter) -> None:
        p, middle, step = theme.palette(), self.height() / 2, theme.scaled(11)
        painter.fillRect(self.rect(), p.room)
        badge = QRectF(16, middle - 20, 40, 40)
        stamps.paint(painter, badge, "icon", partial(art.paint_icon, box=badge))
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
        box = QRectF(left - 8, round(middle) - 4, 220, 30)
        look = ("bombs", progress.flown, progress.total, self._bomb_grid(progress), middle % 1, p)
        stamps.paint(painter, box, look, partial(self._paint_bombs, progress=progress))

    def _paint_bombs(self, painter: QPainter, progress: TourProgress) -> None:
        p, left, middle = theme.palette(), metrics(self).ship, self.height() / 2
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
        room = (self.tabs.x() if self.tabs.ids else self.width()) - left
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
