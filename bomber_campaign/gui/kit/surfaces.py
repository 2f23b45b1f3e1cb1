"""What widgets lie on, and short ways to lay them out."""

from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from bomber_campaign.gui.kit.look.metrics import Metrics, MetricsWatch
from bomber_campaign.gui.kit.look.theme import OfPaper, palette

STRETCH = None

Item = QWidget | QLayout | int | None
"""A widget, a layout, a gap in pixels, or STRETCH."""


class _Surface(QFrame):
    """Qt paints nothing beneath one that is known to be opaque, and they lie four deep."""

    def __init__(self, surface: Literal["room", "panel", "paper"], layout: QLayout | None) -> None:
        super().__init__()
        self._surface = surface
        self.setProperty("surface", surface)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        if layout is not None:
            self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), getattr(palette(), self._surface))


class Room(_Surface):
    """The darkest surface: bars and backdrops."""

    def __init__(self, layout: QLayout | None = None) -> None:
        super().__init__("room", layout)


class Panel(_Surface):
    """A dark surface. Given a `side`, it keeps the width of the ship's panel or the log's."""

    def __init__(self, layout: QLayout | None = None, side: Literal["ship", "log"] | None = None) -> None:
        super().__init__("panel", layout)
        self._side = side
        if side is not None:
            MetricsWatch(self).changed.connect(self._fit)

    def _fit(self, sizes: Metrics) -> None:
        self.setFixedWidth(sizes.ship if self._side == "ship" else sizes.log)


class Paper(_Surface, OfPaper):
    """The lit surface. Everything inside it is drawn in ink, so do not put a `Panel` on it."""

    def __init__(self, layout: QLayout | None = None) -> None:
        super().__init__("paper", layout)


class Rule(QFrame):
    """A hairline across a column."""

    def __init__(self, weight: int = 1, *, faint: bool = False) -> None:
        super().__init__()
        self.setProperty("rule", "faint" if faint else True)
        self.setFixedHeight(weight)


class Scroll(QScrollArea):
    """Scrolls a layout up and down, over whatever surface it lies on."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        content = QWidget()
        content.setObjectName("scrolled")
        content.setLayout(layout)
        self.setWidget(content)
        self.setAccessibleName("Page")
        self.setAccessibleDescription("F5 gives the screen as text")
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def pass_focus_on(self) -> "Scroll":
        """For content that has controls of its own: Tab goes to them, and scrolls to keep them in view."""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleDescription("")
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow)
        return self

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        """Qt follows Tab, but not an arrow key among radio buttons. A click must not move what it is on."""
        within = old and new and self.isAncestorOf(old) and self.isAncestorOf(new)
        if new and within and not QApplication.mouseButtons():
            self.ensureWidgetVisible(new)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, spacing, margin)
    return layout


def row(*items: Item, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, items, spacing, margin)
    return layout


def _fill(layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margin: int) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
