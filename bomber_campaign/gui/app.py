"""Starting the game."""

import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.window.main import TITLE, MainWindow
from bomber_campaign.gui.window.recovery import Recovery


def run(save: Path | None = None) -> int:
    """Open the window, at the tour `save` if one is given. Returns the exit status."""
    app = QApplication(sys.argv[:1])
    app.setApplicationName(TITLE)
    app.setDesktopFileName("bomber-campaign")
    theme.install(app)
    window = MainWindow(Settings())
    sys.excepthook = Recovery(window).catch
    window.show()
    if save:
        QTimer.singleShot(0, lambda: window.open_tour(save))
    return app.exec()
