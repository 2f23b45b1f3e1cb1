"""Words for a screen reader to say at once. Nothing is done while none is listening."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QDeadlineTimer, QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

_GATHERING_MS = 60
"""A reader breaks off when the focus moves, so the words wait until it has."""
_STALE_MS = 5000
"""The game does not talk over another program, nor save up what it would have said."""


def listening() -> bool:
    """Ask before putting together words that only a screen reader needs."""
    return QAccessible.isActive()


def announce(*sentences: str, topic: str = "", source: QWidget | None = None) -> None:
    """All that is announced in one moment is said as one, and once. Of a `topic`, only the latest is kept.

    The words are dropped if their `source` is then out of sight, as a screen that is got ready ahead is.
    """
    if listening() and (words := spoken(*sentences)):
        _announcer().add(topic or words, sentences, source)


def spoken(*sentences: str) -> str:
    """The lines run together, each with a stop, so that a voice pauses between them."""
    lines = (line.strip() for sentence in sentences for line in sentence.splitlines())
    return " ".join(line if line[-1] in ".!?…:”" else f"{line}." for line in lines if line)


class _Announcer(QObject):
    def __init__(self) -> None:
        super().__init__(QApplication.instance())
        self._waiting: dict[str, tuple[Sequence[str], QWidget | None]] = {}
        self._stale = QDeadlineTimer()
        self._timer = QTimer(self, singleShot=True, interval=_GATHERING_MS)
        self._timer.timeout.connect(self._speak)

    def add(self, topic: str, sentences: Sequence[str], source: QWidget | None) -> None:
        self._waiting.pop(topic, None)
        self._waiting[topic] = sentences, source
        if not self._timer.isActive():
            self._stale.setRemainingTime(_STALE_MS)
            self._timer.start()

    def _speak(self) -> None:
        window = QApplication.activeWindow()
        if not (window and window.isVisible()) and not self._stale.hasExpired():
            self._timer.start()  # A dialog has closed, and the window is not yet in front again.
            return
        said: list[str] = []
        for sentences, source in self._waiting.values():
            if source is None or (isValid(source) and source.isVisible()):
                said += [sentence for sentence in sentences if sentence not in said]
        self._waiting = {}
        if said and window:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(window, spoken(*said)))


_announcer = cache(_Announcer)
