"""What the airfield is made of: painted buttons, kept from one plan to the next so that the focus stays."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QLayout, QSizePolicy, QWidget

from bomber_campaign.campaign.airfield.wishes import Wish
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.buttons import ENTER_KEYS
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.surfaces import column, row

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)

ARROWS = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}


class PaintedButton(QAbstractButton):
    """Override `paint`. Enter presses it, and an arrow key goes to the nearest tile that way."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._showing: object = None
        theme.changed.connect(self.updateGeometry)

    def shows_already(self, *things: object) -> bool:
        """Most choices leave most tiles as they were, and painting them is the slower half of a choice."""
        was, self._showing = self._showing, things
        return was == things

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paint_ground(self, painter: QPainter) -> None:
        """For one that has no frame until it is pointed at."""
        inks = theme.inks(self)
        fill, edge = inks.raised if self.underMouse() else None, inks.focus if self.hasFocus() else None
        draw.box(painter, QRectF(self.rect()), fill, edge, 2)

    def describe(self, name: str, *details: str) -> None:
        self.setAccessibleName(name)
        self.setAccessibleDescription(tips.lines(*details) or " ")  # Else Qt gives the tooltip's markup.
        self.setToolTip(tips.plain(tips.lines(name, *details)))
        self.update()

    def nextCheckState(self) -> None:
        """The plan says what is ticked."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with draw.painting(self) as painter:
            self.paint(painter)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        elif way := ARROWS.get(Qt.Key(event.key())):
            self._nearest(way).setFocus()
        else:
            event.ignore()

    def _nearest(self, way: QPoint) -> "PaintedButton":
        def cost(other: PaintedButton) -> int:
            apart = other.mapToGlobal(other.rect().center()) - self.mapToGlobal(self.rect().center())
            along = QPoint.dotProduct(apart, way)
            return along + 3 * (apart - way * along).manhattanLength() if along > 8 else 0

        others = (
            each for each in self.window().findChildren(PaintedButton) if each.isVisible() and cost(each)
        )
        return min(others, key=cost, default=self)


class Rack(Generic[W]):
    """Widgets of one kind. `make` is given the new one's place, and puts it in its layout."""

    def __init__(self, make: Callable[[int], W]) -> None:
        self._make, self._made = make, list[W]()
        self.shown: list[W] = []

    def deal(self, things: Sequence[T]) -> Iterator[tuple[W, T]]:
        """One for each thing, which is shown once the caller has filled it in. The rest are hidden."""
        while len(self._made) < len(things):
            self._made.append(self._make(len(self._made)))
            self._made[-1].hide()
        self.shown = self._made[: len(things)]
        for widget in self._made[len(things) :]:
            widget.hide()
        for widget, thing in zip(self.shown, things, strict=True):
            yield widget, thing
            widget.show()


class Sheet(QWidget):
    """One of the screen's three columns. It is refreshed only while it is up."""

    def __init__(self, planner: Planner, name: str) -> None:
        super().__init__()
        self.planner, self.lines = planner, column()
        self.setLayout(self.lines)
        self.setAccessibleName(name)

    def refresh(self) -> None:
        raise NotImplementedError

    def refresh_odds(self) -> None:
        pass

    def studied(self) -> list[Wish | None]:
        """The wishes that it shows odds for. None is the plan as it stands."""
        return []


class Page(Sheet):
    """The open tab. Its title gives way in a small window."""

    def __init__(self, planner: Planner, title: str) -> None:
        super().__init__(planner, title)
        self._head, self._note = QWidget(), Label(style="note", wrap=True)
        self._note.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._head.setLayout(head := row(Label(title, "title"), self._note, spacing=20))
        head.setStretch(1, 1)
        self.lines.addWidget(self._head)

    def show_note(self, note: str) -> None:
        sizes = metrics(self)
        self._note.setText(note)
        self._head.setHidden(sizes.short or (sizes.compact and self.planner.tour.is_squadron))
        self.lines.setSpacing(4 if sizes.short else 10)


class Summary(Sheet):
    """A closed tab, at the side."""

    def __init__(self, planner: Planner, title: str) -> None:
        super().__init__(planner, title)
        self._verdict = Label(style="note")
        self.lines.setContentsMargins(12, 12, 12, 8)
        self._verdict.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._verdict.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.head = row(8, Label(title, "heading"), 8, self._verdict, 8, spacing=0)
        self.head.setStretchFactor(self._verdict, 1)
        self.lines.addLayout(self.head)

    def show_verdict(self, verdict: str, alarming: bool = False) -> None:
        self._verdict.setText(verdict)
        self._verdict.set_tone("alert" if alarming else "muted")
        self.lines.setSpacing(4 if metrics(self).short else 8)


def snug_text(
    painter: QPainter,
    x: float,
    y: float,
    words: str,
    face: QFont,
    ink: QColor,
    room: float,
    align: float = draw.LEFT,
) -> float:
    """As `draw.text`, but words that are too long are condensed before they are cut short."""
    if draw.width(words, face) > room:
        face = theme.fixed_font("head", face.pixelSize())
    return draw.text(painter, x, y, words, face, ink, align, room)


def added(layout: QLayout, widget: W) -> W:
    layout.addWidget(widget)
    return widget
