"""Carrying on after an unexpected error."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal

from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.window.main import MainWindow
from bomber_campaign.saves.savefile import BadSave


class Recovery(QObject):
    """Its `catch` is for `sys.excepthook`, which is all that hears of an exception in a slot."""

    _caught = Signal(object, str)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._busy = False
        self._last = ""
        # The error may come from the middle of painting, where no dialog can be opened.
        self._caught.connect(self._report, Qt.ConnectionType.QueuedConnection)

    def catch(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        from bomber_campaign.gui.window.crash import report_of

        if isinstance(error, KeyboardInterrupt):
            self._window.close()
            return
        sys.__excepthook__(kind, error, trace)
        play, where = self._window.play, "".join(traceback.format_tb(trace))
        # A screen that fails whenever it is painted must not keep the player from leaving it.
        if not self._busy and (play or where != self._last):
            self._busy, self._last = True, where
            self._caught.emit(error, report_of(error, play.tour if play else None))

    def _report(self, error: BaseException, report: str) -> None:
        from bomber_campaign.gui.window.crash import CrashDialog

        play = self._window.play
        dialog = CrashDialog(self._window, error, report, in_tour=play is not None)
        dialog.finished.connect(self._go_on)
        dialog.open()
        if play:
            play.abandon_screen()

    def _go_on(self, accepted: int) -> None:
        window, self._busy = self._window, False
        try:
            if window.play:
                window.play.tour.reload()
        except BadSave as bad:
            dialogs.tell(window, "The tour cannot go on", f"{bad}.", window.show_start)
            return
        if window.play and accepted:
            window.play.carry_on()
        elif window.stage.current is None:
            window.show_start()
