import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.settings import Settings
from tests.gui.driver import breathe, click, dialog_over, press
from tests.gui.shell.game import launch, saved_tour, showing, words_on


def change_preferences(window):
    press(window, "Ctrl+,")
    dialog = dialog_over(window)
    click(dialog.paces["roll_by_roll"], QPoint(10, 12))
    click(dialog.switches["odds"], QPoint(10, 12))
    dialog.delay.setFocus()
    press(window, "Right", "Right")
    return dialog


def test_preferences_are_kept_for_the_next_start(window):
    change_preferences(window)
    press(window, "Return")
    settings = Settings()
    assert (settings.pace, settings.odds, settings.line_delay_ms) == ("roll_by_roll", False, 100)


@pytest.mark.parametrize("way_out", ["cancel", "escape", "close"])
def test_leaving_the_preferences_changes_nothing(window, way_out):
    before, dialog = dict(window.settings.values), change_preferences(window)
    ways = {"cancel": lambda: click(dialog.cancel_button), "escape": lambda: press(window, "Esc")}
    ways.get(way_out, dialog.close)()
    assert dialog_over(window) is None and window.settings.values == before


def test_text_size_and_the_window_are_remembered(qtbot, window):
    press(window, "Ctrl+=", "F11")
    window.close()
    theme.set_text_scale(1)
    assert launch(qtbot).isFullScreen() and theme.text_scale() == 1.15


@pytest.mark.parametrize(
    "text",
    [
        b"",
        b"\xff\xfe{",
        b"[1, 2]",
        b"[" * 100_000,
        b'{"pace": "warp", "line_delay_ms": -5, "text_scale": 1e99, "hints_seen": 7, "motion": "no"}',
        b'{"geometry": "not a place \\u00e9", "last_tour": "\\u0000"}',
        b'{"last_tour": "' + b"x" * 5000 + b'"}',
    ],
    ids=range(7),
)
def test_hand_edited_settings_never_stop_the_game(qtbot, home, text):
    home.mkdir()
    (home / "settings.json").write_bytes(text)
    settings = Settings()
    assert (settings.pace, settings.line_delay_ms, settings.text_scale, settings.motion) == (
        "what_matters",
        700,
        1,
        True,
    )
    assert showing(launch(qtbot)) == "StartScreen"


def test_about_says_that_it_is_unofficial(window):
    window.menus.items["about"].trigger()
    assert "unofficial fan work" in words_on(dialog_over(window))
    press(window, "Esc")
    assert dialog_over(window) is None


def test_the_menus_follow_the_screen_and_share_no_key(window):
    def keys():
        menus = window.menuBar().findChildren(QMenu)
        return [key.toString() for menu in menus for action in menu.actions() for key in action.shortcuts()]

    window.open_tour(saved_tour())
    assert "Ctrl+D" in keys() and len(keys()) == len(set(keys()))
    press(window, "Ctrl+W")
    assert "Ctrl+D" not in keys() and not window.menus.items["records"].isEnabled()


def test_the_mission_fits_the_smallest_window_at_the_largest_text(window):
    window.open_tour(saved_tour())
    press(window, "Ctrl+=", "Ctrl+=")
    window.resize(100, 100)
    for _ in range(3):  # Each round of events lays out one more level.
        breathe()
    needed = window.stage.current.minimumSizeHint()
    assert (
        window.size().toTuple() == (1080, 530)
        and window.stage.size().expandedTo(needed) == window.stage.size()
    )


def test_the_game_starts_at_a_tour_and_closes_cleanly():
    script = """
import sys
from pathlib import Path
from bomber_campaign.gui import app

assert "bomber_campaign.gui.mission.screen" not in sys.modules
open_tour = app.MainWindow.open_tour

def open_and_close(window, path):
    open_tour(window, path)
    print(window.windowTitle().split()[0], window.windowIcon().isNull())
    window.close()

app.MainWindow.open_tour = open_and_close
sys.exit(app.run(Path(sys.argv[1])))
"""
    done = subprocess.run(
        [sys.executable, "-c", script, saved_tour("Zoe")], capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stdout) == (0, "Zoe False\n"), done.stderr
