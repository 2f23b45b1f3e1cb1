"""Starting the game, and hearing what the system asks of it."""

import gc
import signal
import socket
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QSocketNotifier, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QDialog

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.sound.speaker import speaker
from bomber_campaign.gui.window.main import TITLE, MainWindow
from bomber_campaign.gui.window.recovery import Recovery


class Application(QApplication):
    tour_wanted = Signal(Path)

    def __init__(self) -> None:
        super().__init__(sys.argv)
        self.setApplicationName(TITLE)
        self.setDesktopFileName("bomber-campaign")
        # macOS would tab only to text fields and lists.
        self.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
        theme.install(self)

    def event(self, event: QEvent) -> bool:
        """On macOS a file that is double-clicked comes as an event, and not as an argument."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.open_soon(Path(event.file()))
            return True
        return super().event(event)

    def open_soon(self, path: Path) -> None:
        """It waits for any question on the screen to be answered."""
        if isinstance(dialog := self.activeModalWidget(), QDialog):
            dialog.finished.connect(lambda: QTimer.singleShot(0, lambda: self.open_soon(path)))
        else:
            QTimer.singleShot(0, lambda: self.tour_wanted.emit(path))

    def quit_on_ctrl_c(self) -> None:
        """Python hears a signal only while it runs, so an idle window has to be woken, through a socket."""
        self._sockets = heard, rung = socket.socketpair()
        rung.setblocking(False)
        signal.set_wakeup_fd(rung.fileno())
        notifier = QSocketNotifier(heard.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(lambda: heard.recv(1))
        signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, self.quit))


def run(save: Path | None = None) -> int:
    """Open the window, at the tour `save` if one is given. Returns the exit status."""
    app = Application()
    window = MainWindow(Settings())
    speaker().follow(window.settings)
    sys.excepthook = Recovery(window).catch
    app.tour_wanted.connect(window.open_file)
    app.quit_on_ctrl_c()
    window.show()
    gc.freeze()
    gc.enable()
    if save:
        app.open_soon(save)
    return app.exec()
