import shutil
import sqlite3
from contextlib import closing

import pytest
from PySide6.QtTest import QTest

from bomber_campaign import paths
from bomber_campaign.gui.start.tour_list import lines_about
from bomber_campaign.saves import save_folder
from bomber_campaign.saves.saved_tour import SavedTour
from tests.gui.driver import click, dialog_over, press
from tests.gui.shell.game import AWKWARD, launch, reached_by_tab, saved_tour, showing, words_on


def test_with_no_tours_the_big_button_starts_one(window):
    assert "None yet" in words_on(window)
    press(window, "Space")
    assert showing(window) == "NewTourScreen"
    press(window, "Esc")
    assert showing(window) == "StartScreen"


def test_one_click_continues_the_tour_that_was_last_open(qtbot):
    first = saved_tour(AWKWARD)
    window = launch(qtbot)
    window.open_tour(first)
    window.close()
    saved_tour("Newer")

    window = launch(qtbot)
    assert window.stage.current.bar.headline.text() == AWKWARD
    click(window.stage.current.bar.primary)
    assert (showing(window), window.play.tour.file.path) == ("MissionScreen", first)
    assert window.windowTitle().startswith(AWKWARD)


def test_of_two_hundred_tours_only_those_in_view_are_read(qtbot, monkeypatch):
    path, read, look_at = saved_tour(), [], save_folder.look_at
    for number in range(199):
        shutil.copy(path, path.with_stem(f"copy-{number}"))
    monkeypatch.setattr(save_folder, "look_at", lambda path: read.append(path) or look_at(path))
    window = launch(qtbot)
    assert len(window.stage.current.tours.paths) == 200
    assert 0 < len(read) < 12
    last = window.stage.current.tours.paths[-1]
    press(window, "End", "Return")
    assert window.play.tour.file.path == last


def truncate(path):
    path.write_bytes(path.read_bytes()[:5000])


def run_sql(statement):
    def edit(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.execute(statement)

    return edit


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (truncate, "damaged"),
        (run_sql("UPDATE tour SET length = 'many'"), "damaged"),
        (run_sql("PRAGMA user_version = 99"), "newer version"),
        (lambda path: path.write_text("Dear mother"), "not a Bomber Campaign tour"),
    ],
)
def test_a_bad_file_is_named_with_the_reason_and_left_alone(qtbot, spoil, reason):
    saved_tour("Sound")
    bad = saved_tour("Bad")
    spoil(bad)
    before, window = bad.read_bytes(), launch(qtbot)
    assert window.stage.current.bar.headline.text() == "Sound"
    tours = window.stage.current.tours
    click(tours.viewport(), tours.visualRect(tours.model().index(tours.paths.index(bad))).center())
    name, _, why = lines_about(tours.chosen())
    assert name == bad.name and reason in why
    press(window, "Y")
    assert reason in words_on(dialog_over(window))
    press(window, "Esc")
    assert (showing(window), bad.read_bytes()) == ("StartScreen", before)


def test_a_tour_that_is_open_elsewhere_is_refused_politely(qtbot):
    elsewhere, window = SavedTour.open(saved_tour()), launch(qtbot)
    press(window, "Space")
    assert "already open in another window" in words_on(dialog_over(window))
    press(window, "Return")
    elsewhere.close()
    press(window, "Space")
    assert showing(window) == "MissionScreen"


def test_rename_duplicate_delete_and_undo(qtbot):
    saved_tour()
    window = launch(qtbot)
    start = window.stage.current
    press(window, "R")
    QTest.keyClicks(dialog_over(window).field, AWKWARD)
    press(window, "Return")
    assert start.bar.headline.text() == AWKWARD
    press(window, "D")
    assert len(start.tours.paths) == 2
    press(window, "Del", "Del")
    assert start.tours.paths == [] and "None yet" in words_on(window)
    press(window, "Ctrl+Z")
    assert len(start.tours.paths) == 1
    click(start.deleted)
    press(window, "Return")
    assert len(list(paths.tours_folder().glob("*.tour"))) == 2


@pytest.mark.parametrize(
    ("key", "screen"),
    [
        ("P", "PracticeScreen"),
        ("H", "HallOfFame"),
        ("W", "WorkshopScreen"),
        ("1", "BattlesScreen"),
        ("3", "BattlesScreen"),
    ],
)
def test_each_entry_leads_to_its_screen_and_back(window, key, screen):
    press(window, key)
    assert showing(window) == screen
    press(window, "Esc")
    assert showing(window) == "StartScreen"


def test_tab_reaches_every_entry(qtbot):
    saved_tour()
    window = launch(qtbot)
    start = window.stage.current
    assert window.focusWidget() is start.tours
    assert {*start.entries.values(), *start.battles.values(), start.bar.primary} <= reached_by_tab(window)
