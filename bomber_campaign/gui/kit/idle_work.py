"""Slow work that is done ahead of need, between the player's inputs."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

IdleTask = Callable[[], object]

_BREATH_MS = 5


class IdleWork(QObject):
    """Does them in order, and lets keys and painting in after each. No timer runs once they are done."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._left: deque[IdleTask] = deque()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._do_next)

    def start(self, *tasks: IdleTask, after_ms: int = _BREATH_MS) -> None:
        """Any that were still waiting are dropped."""
        self._left = deque(tasks)
        self._timer.start(after_ms)

    def drop(self) -> None:
        self._left.clear()
        self._timer.stop()

    def _do_next(self) -> None:
        self._left.popleft()()
        if self._left:
            self._timer.start(_BREATH_MS)
