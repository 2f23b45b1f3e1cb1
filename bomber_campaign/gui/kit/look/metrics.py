"""The sizes of the window's parts, roomy at 1440 by 900 and compact at 1280 by 720."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit.look import theme

PADDING = 20

_ROOMY_WIDTH, _ROOMY_HEIGHT = 1360, 820


@dataclass(frozen=True)
class Metrics:
    compact: bool
    top: int
    bottom: int
    ship: int
    log: int


ROOMY = Metrics(compact=False, top=68, bottom=76, ship=344, log=304)
COMPACT = Metrics(compact=True, top=56, bottom=64, ship=328, log=296)


def metrics(widget: QWidget) -> Metrics:
    """The sizes for the window that the widget is in. Larger text makes the bars taller."""
    window = widget.window()
    base = ROOMY if window.width() >= _ROOMY_WIDTH and window.height() >= _ROOMY_HEIGHT else COMPACT
    extra = theme.scaled(36) - 36
    return Metrics(base.compact, base.top + extra, base.bottom + extra, base.ship + extra, base.log + extra)


class MetricsWatch(QObject):
    """Emits `changed(Metrics)` when its widget is first shown, and whenever the sizes change after."""

    changed = Signal(object)

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._last: Metrics | None = None
        widget.installEventFilter(self)
        theme.changed.connect(self._check)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and isinstance(watched, QWidget):
            watched.window().installEventFilter(self)
            self._check()
        # Only the window's: a widget refitted during its own resize goes on to be laid out at the stale size.
        elif event.type() == QEvent.Type.Resize and isinstance(watched, QWidget) and watched.isWindow():
            self._check()
        return False

    def _check(self) -> None:
        widget = self.parent()
        if isinstance(widget, QWidget) and (now := metrics(widget)) != self._last:
            self._last = now
            self.changed.emit(now)
