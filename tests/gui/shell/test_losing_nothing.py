import shutil
import sys
import tomllib

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit

from bomber_campaign import paths
from bomber_campaign.gui.window.recovery import Recovery
from bomber_campaign.saves import save_folder
from bomber_campaign.saves.mission_in_hand import MissionInHand
from bomber_campaign.saves.tour_schema import TOUR
from tests.gui.driver import breathe, click, dialog_over, press
from tests.gui.shell.game import launch, saved_tour, showing, type_over, words_on


@pytest.fixture
def unsaved(window, home):
    """A new tour that could not be written, since a file lies where its folder should be."""
    paths.tours_folder().write_text("in the way")
    press(window, "N", "Space", "Return")
    return window


def save_to(window, path):
    type_over(dialog_over(window).findChild(QLineEdit, "fileNameEdit"), str(path))
    press(window, "Return")


def test_a_tour_that_cannot_be_written_plays_on_and_is_saved_elsewhere(qtbot, unsaved, tmp_path):
    assert "kept in memory" in words_on(dialog_over(unsaved))
    press(unsaved, "Esc", "Space")
    log = list(unsaved.play.tour.in_hand.log)
    assert dialog_over(unsaved) is None and unsaved.menus.unsaved.isVisible()
    press(unsaved, "Ctrl+Shift+S", "Return")
    save_to(unsaved, tmp_path / "safe.tour")
    assert not unsaved.menus.unsaved.isVisible()
    assert unsaved.close()

    window = launch(qtbot)
    press(window, "Space")
    assert (window.play.tour.file.path, window.play.tour.in_hand.log) == (tmp_path / "safe.tour", log)


def test_the_warning_is_seen_where_the_menu_bar_is_not_in_the_window(unsaved):
    unsaved.menuBar().hide()
    press(unsaved, "Esc")
    assert "Not saved: the tour is kept in memory" in words_on(unsaved)


def test_closing_unsaved_warns_until_the_player_gives_it_up(unsaved):
    press(unsaved, "Esc", "Ctrl+Q")
    assert "will be lost" in words_on(dialog_over(unsaved))
    press(unsaved, "Esc", "Ctrl+W", "Return", "Esc")
    assert showing(unsaved) == "MissionScreen" and not unsaved.close()
    click(dialog_over(unsaved).other_button)
    assert not unsaved.isVisible()


def test_trying_again_works_once_the_disk_does(unsaved):
    click(dialog_over(unsaved).other_button)
    assert "cannot be written" in words_on(dialog_over(unsaved))
    paths.tours_folder().unlink()
    click(dialog_over(unsaved).other_button)
    assert dialog_over(unsaved) is None and save_folder.saves_in(TOUR) == [unsaved.play.tour.file.path]


def test_a_disk_that_fails_in_flight_is_told_once_and_tried_again_on_closing(qtbot, window):
    window.open_tour(saved_tour())
    window.play.tour.file.disk.execute("PRAGMA query_only = ON")
    press(window, "Space")
    assert "read-only" in words_on(dialog_over(window))
    press(window, "Esc", "Space")
    log = list(window.play.tour.in_hand.log)
    assert dialog_over(window) is None and window.close()
    window = launch(qtbot)
    press(window, "Space")
    assert window.play.tour.in_hand.log == log


@pytest.mark.parametrize("key", ["Space", "Ctrl+W", "Ctrl+Q"])
def test_a_tour_replaced_while_it_is_open_is_kept_beside_the_other_and_the_player_told(qtbot, window, key):
    path, other = saved_tour(), saved_tour("Other", seed=2)
    theirs = other.read_bytes()
    window.open_tour(path)
    play = window.play
    shutil.move(other, path)
    press(window, key)
    log, ours = list(play.tour.in_hand.log), play.tour.file.path
    told = words_on(dialog_over(window))
    assert "Both versions are kept" in told and path.name in told and ours.name in told
    press(window, "Return")
    assert dialog_over(window) is None and window.isVisible() == (key != "Ctrl+Q")
    assert window.close() and path.read_bytes() == theirs

    window = launch(qtbot)
    press(window, "Space")
    assert (window.play.tour.file.path, window.play.tour.in_hand.log) == (ours, log)


@pytest.mark.parametrize("key", ["Ctrl+W", "Ctrl+Q"])
def test_a_tour_deleted_while_it_is_open_is_written_again_on_leaving(qtbot, window, key):
    window.open_tour(path := saved_tour())
    press(window, "Space")
    log = list(window.play.tour.in_hand.log)
    path.unlink()
    press(window, key)
    assert window.play is None and dialog_over(window) is None and window.close()
    window = launch(qtbot)
    press(window, "Space")
    assert (window.play.tour.file.path, window.play.tour.in_hand.log) == (path, log)


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize(("key", "then"), [("Return", "MissionScreen"), ("Esc", "StartScreen")])
def test_an_error_is_logged_with_a_script_and_the_tour_goes_on(window, home, monkeypatch, key, then):
    def fail(sortie):
        raise RuntimeError("<b>gremlins</b>")

    monkeypatch.setattr(sys, "excepthook", Recovery(window).catch)
    window.open_tour(saved_tour())
    log = list(window.play.tour.in_hand.log)
    with monkeypatch.context() as broken:
        broken.setattr(MissionInHand, "reveal", fail)
        press(window, "Space")
        breathe()
    dialog = dialog_over(window)
    assert "RuntimeError: <b>gremlins</b>" in words_on(dialog)
    click(dialog.copy_button)
    report = QGuiApplication.clipboard().text()
    assert "bomber-campaign fly --theatre eighth" in report and report in (home / "errors.log").read_text()
    assert tomllib.loads(report)["dice"]["G-1"] == [line.roll.natural for line in log if line.roll][:1]
    press(window, key)
    assert showing(window) == then
    if then == "StartScreen":
        press(window, "Space")
    assert window.play.tour.in_hand.log == log
