"""The sizes of the window's parts, which give way as it gets smaller. Text never does."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit.look import theme

PADDING = 20

SMALLEST = QSize(1080, 530)
"""What a title bar and a taskbar leave of 1366 by 768 at 125%."""
_USUAL = QSize(1440, 900)
_FRAME = QSize(8, 36)  # No system tells its size before the window is shown.
_BORDERS = QSize(12, 8)  # A dialog has them, and a window that fills the screen has not.
_ROOMY_WIDTH, _ROOMY_HEIGHT = 1360, 800
_NARROW_BELOW, _SHORT_BELOW = 1240, 690


@dataclass(frozen=True)
class Metrics:
    compact: bool
    short: bool  # so low that what can be spared is folded away
    narrow: bool
    top: int
    bottom: int
    ship: int
    log: int


def metrics(widget: QWidget) -> Metrics:
    """The sizes for the window that the widget is in. Larger text makes the bars taller."""
    width, height = widget.window().width(), widget.window().height()
    compact, short = width < _ROOMY_WIDTH or height < _ROOMY_HEIGHT, height < _SHORT_BELOW
    narrow = width < _NARROW_BELOW
    bars = (48, 54) if short else (56, 64) if compact else (68, 76)
    sides = (272, 256) if narrow else (328, 296) if compact else (344, 304)
    return Metrics(compact, short, narrow, *(size + theme.scaled(36) - 36 for size in (*bars, *sides)))


def size_for_first_start(window: QWidget) -> None:
    """A screen with no room for the usual size is filled, and the system then allows for its own frame."""
    room = window.screen().availableSize() - _FRAME
    window.resize(_USUAL.boundedTo(room))
    if window.size() != _USUAL:
        window.setWindowState(Qt.WindowState.WindowMaximized)


def room_over(dialog: QWidget) -> QSize:
    """A dialog that is no larger than the main window fits on the screen too."""
    window = dialog
    while (parent := window.parentWidget()) is not None:
        window = parent
    return window.size().expandedTo(SMALLEST) - _BORDERS


class _WindowWatch(QObject):
    """A window has one for all its widgets, since each of its events must pass through every filter."""

    resized = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self.resized.emit()
        return False


class MetricsWatch(QObject):
    """Emits `changed(Metrics)` when its widget is first shown, and whenever the sizes change after."""

    changed = Signal(object)

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._last: Metrics | None = None
        self._watch: _WindowWatch | None = None
        widget.installEventFilter(self)
        theme.changed.connect(self._check)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QShowEvent) and isinstance(watched, QWidget):
            # Only the window's: a widget refitted in its own resize goes on to be laid out at the stale size.
            window, directly = watched.window(), Qt.FindChildOption.FindDirectChildrenOnly
            watch = window.findChild(_WindowWatch, options=directly) or _WindowWatch(window)
            if watch is not self._watch:
                self._watch = watch
                watch.resized.connect(self._check)
            self._check()
        return False

    def _check(self) -> None:
        widget = self.parent()
        if isinstance(widget, QWidget) and (now := metrics(widget)) != self._last:
            self._last = now
            self.changed.emit(now)


def fold_away(owner: QWidget, part: QWidget, when: Callable[[Metrics], bool]) -> None:
    """Hide a part that can be spared, for as long as the window is too small for it."""
    MetricsWatch(owner).changed.connect(lambda sizes: part.setHidden(when(sizes)))
