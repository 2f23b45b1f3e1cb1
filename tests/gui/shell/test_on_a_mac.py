"""What macOS does differently, as far as a style hint or a sent event can show it elsewhere."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QTranslator
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from bomber_campaign.gui.kit.buttons import KeyButton, key_names
from bomber_campaign.gui.kit.paint import draw
from tests.gui.driver import wait_for
from tests.gui.shell.game import launch, saved_tour

DOUBLE_CLICK = """
import sys
from PySide6.QtCore import Qt
from PySide6.QtGui import QFileOpenEvent
from bomber_campaign.gui import app
from bomber_campaign.gui.kit import dialogs
from tests.gui.driver import breathe, wait_for
from tests.gui.shell.game import reached_by_tab

def dress_as_a_mac(self, name):
    self.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)

def play(self):
    window = next(each for each in self.topLevelWidgets() if isinstance(each, app.MainWindow))
    wait_for(window.isActiveWindow)
    print("New tour" in {each.accessibleName() for each in reached_by_tab(window)})
    dialogs.tell(window, "A question", "It must be answered first.")
    self.sendEvent(self, QFileOpenEvent(sys.argv[1]))
    breathe()
    print(window.windowTitle() == app.TITLE)
    self.activeModalWidget().accept()
    wait_for(lambda: window.play)
    print(window.play.tour.info.name)
    window.close()

app.Application.setApplicationName, app.Application.exec = dress_as_a_mac, play
app.run()
"""


def test_tab_reaches_the_buttons_and_a_double_clicked_tour_opens():
    command = [sys.executable, "-c", DOUBLE_CLICK, saved_tour("Sent For")]
    assert subprocess.check_output(command, text=True).splitlines() == ["True", "True", "Sent For"]


class OtherNames(QTranslator):
    """Qt asks a translator for the system's names of keys, where a Mac has its signs."""

    def translate(self, context, words, *_):
        return {"Ctrl": "Cmd", "Alt": "Opt"}.get(words, words)

    def isEmpty(self):
        return False


@pytest.mark.skipif(sys.platform == "darwin", reason="there the names are Qt's own")
def test_keys_are_painted_as_the_system_names_them(qapp, qtbot, monkeypatch):
    names, painted = OtherNames(), []
    monkeypatch.setattr(draw, "text", lambda painter, x, y, words, *_: painted.append(words))
    qapp.installTranslator(names)
    try:
        button = KeyButton("Undo", "Ctrl+Z")
        sentence = key_names("Alt+Left goes back, and Ctrl+Shift+S saves.")
    finally:
        qapp.removeTranslator(names)
    qtbot.addWidget(button)
    button.grab()
    assert painted == ["Undo", "Cmd+Z"]
    assert sentence == "Opt+Left goes back, and Cmd+Shift+S saves."


def test_every_action_on_an_f_key_has_another_that_works(qtbot):
    window = launch(qtbot)
    window.open_tour(saved_tour())
    for action in window.menus.items.values():
        keys = [key.toString() for key in action.shortcuts()]
        others = [key for key in keys if not key.removeprefix("F").isdigit()]
        if others != keys:
            heard = []
            action.triggered.disconnect()
            action.triggered.connect(lambda *_, heard=heard: heard.append(True))
            action.setEnabled(True)
            QTest.keySequence(window, QKeySequence(others[0]))
            wait_for(lambda heard=heard: heard)
    assert window.menus.items["manual"].shortcuts()[1:]
