"""The middle of the window, which holds one screen at a time."""

import ctypes
import gc
import sys
from collections.abc import Callable
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from bomber_campaign.gui.kit.access.tab_order import tab_on
from bomber_campaign.gui.kit.surfaces import Room

_SWEEP_AFTER_MS = 2000


def _give_back_memory() -> None:
    gc.collect()
    # Linux's allocator keeps the gaps that large pictures leave, until it is asked to give them back.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


@runtime_checkable
class Keeper(Protocol):
    """Whatever holds a game that might not be safe on disk."""

    def may_close(self) -> bool: ...

    def warn(self, then: Callable[[], object]) -> None:
        """Call `then` only if the player still wants to leave."""


@runtime_checkable
class Focused(Protocol):
    """A screen that says where the keyboard starts. With a focus proxy, Tab would skip controls."""

    def first_focus(self) -> QWidget: ...


class ScreenStack(Room):
    """A screen that is replaced is closed and deleted, unless it is kept."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.current: QWidget | None = None
        self.aside: QWidget | None = None
        self._kept: set[QWidget] = set()
        self._screens = QStackedLayout(self)
        # A deleted screen's pictures are held by cycles, which Python is in no hurry to collect.
        self._sweep = QTimer(self, singleShot=True, interval=_SWEEP_AFTER_MS)
        self._sweep.timeout.connect(_give_back_memory)

    def show_screen(self, screen: QWidget) -> None:
        self._put_away()
        self.current = screen
        self._screens.addWidget(screen)
        self._screens.setCurrentWidget(screen)
        screen.show()
        (screen.first_focus() if isinstance(screen, Focused) else screen.focusWidget() or screen).setFocus()
        self.changed.emit()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_on(self, forward) or super().focusNextPrevChild(forward)

    def clear(self) -> None:
        self._put_away()
        self.changed.emit()

    def set_aside(self, screen: QWidget | None) -> None:
        """Keep this screen to come back to, and no longer any other."""
        if self.aside is not screen:
            self.release(self.aside)
        self.aside = screen
        if screen:
            self.keep(screen)

    def keep(self, screen: QWidget) -> None:
        """Until it is released, it is only hidden when another is shown."""
        self._kept.add(screen)

    def release(self, screen: QWidget | None) -> None:
        if screen in self._kept:
            self._kept.remove(screen)
            if screen is not self.current:
                self._delete(screen)

    def rehearse(self, screen: QWidget) -> None:
        """Lay a screen out and draw it unseen, so that it comes up at once when it is shown."""
        screen.setParent(self)
        screen.resize(self.size())
        screen.show()
        screen.grab()
        screen.hide()

    def _put_away(self) -> None:
        screen, self.current = self.current, None
        if screen is None:
            return
        self._screens.removeWidget(screen)
        screen.hide()
        if screen not in self._kept:
            self._delete(screen)

    def _delete(self, screen: QWidget) -> None:
        screen.close()
        screen.deleteLater()
        if not self._sweep.isActive():
            self._sweep.start()
