import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.gui.charts.browser import ChartBrowser
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.mission.ship.ship_view import Health
from bomber_campaign.saves.saved_tour import SavedTour
from tests.gui.driver import breathe, click, click_tab, press
from tests.gui.records.looking import click_item, click_row, pick, type_in, words_on
from tests.records.history.flown import LADY, NAMES, edit, fly, force
from tests.records.play import act


def kinds(screen):
    return [line.kind for line in screen.browser.logs_page.list.lines if line.tone != "heading"]


def click_square(screen, column, row):
    grid = screen.browser.record_page.grid
    click(grid, grid.square_rect(column, row).center().toPoint())


def test_the_roster_opens_anyone_s_record_and_story(screen):
    browser = screen.browser
    assert [row.title for row in browser.roster.rows if row.key is None] == [
        "Roster",
        "Absent friends",
        "Earlier aircraft",
    ]
    click_row(browser.roster, "Kowalik")
    header = browser.record_page.header
    assert (header.title.text(), header.stamp.words) == ("S/Sgt Walt Kowalik", "Prisoner")
    assert [figure.value.text() for figure in header.figures[:3]] == ["3", "1", "0"]
    click_tab(browser.tabs, "story")
    assert "shot down a Me 109 from the top turret over Amiens" in words_on(browser)
    click_row(browser.roster, LADY)
    assert LADY in words_on(browser) and "a fuel tank on fire." in words_on(browser)


def test_the_grid_marks_each_station_s_mission(screen):
    columns = screen.browser.record_page.grid.view.columns
    assert [column.number for column in columns] == list(range(1, 26))
    marks = {role: square.marks for role, square in columns[0].squares.items() if square.marks}
    assert marks == {"bombardier": ["light_wound"], "navigator": ["killed"], "engineer": ["kill"]}
    assert [role for role, square in columns[1].squares.items() if square.initials] == ["navigator"]


def test_a_square_opens_its_log_by_mouse_or_keys(screen):
    click_square(screen, 10, 0)
    assert screen.browser.page == "record"
    click_square(screen, 2, 4)
    assert screen.browser.logs_page.title.text() == "Mission 3 · Amiens" and "captured" in kinds(screen)
    press(screen, "1")
    assert screen.browser.record_page.header.title.text() == "S/Sgt Walt Kowalik"
    screen.browser.record_page.grid.setFocus()
    press(screen, "Left", "Return")
    assert screen.browser.logs_page.title.text() == "Mission 2 · Amiens"


def test_a_log_is_filtered_and_shown_with_or_without_dice(screen):
    click_square(screen, 0, 0)
    logs = screen.browser.logs_page
    pick(logs.kind, "Wounds")
    assert kinds(screen) == ["light_wound", "killed"]
    pick(logs.man, "=1+1")
    assert kinds(screen) == ["killed"]
    click_item(logs.list, 1)
    assert screen.findChild(ChartBrowser).isVisible()
    screen.findChild(ChartBrowser).close()
    click(logs.dice)
    assert [line.roll for line in logs.list.lines] == [None, None]
    pick(logs.zone, "Zone 2")
    assert kinds(screen) == [] and "Nothing in this log" in logs.summary.text()


@pytest.mark.parametrize("words", ["B-17", '"', LADY, "[url]", "zoe"])
def test_a_search_finds_the_line_and_a_click_goes_to_it(records_of, story, words):
    edit(story, "airmen", 2, 'Zoë "B-17" Smith')
    screen = records_of(story)
    press(screen, "4")
    logs = screen.browser.logs_page
    type_in(logs.words, words)
    QTest.keyClick(logs.words, Qt.Key.Key_Return)
    assert logs.title.text() == f"Search: {words}"
    at, line = next(
        (at, line) for at, line in enumerate(logs.list.lines) if line.kind and line.tone != "heading"
    )
    click_item(logs.list, at)
    assert logs.title.text() == "Mission 1 · Amiens" and logs.list.lines[logs.list.currentRow()] == line


def test_the_search_box_is_reached_and_left_by_keys(screen):
    press(screen, "4", "Ctrl+F", "O", "E", "1", "Return")
    logs = screen.browser.logs_page
    assert logs.title.text().lower() == "search: oe1" and logs.summary.text() == "No line has those words."
    press(screen, "Esc")
    assert logs.title.text() == "Mission 4 · Amiens"
    press(screen, "3")
    assert screen.browser.glance_page.isVisible()


def test_a_replay_steps_through_the_turns(screen):
    click_square(screen, 0, 0)
    press(screen, "P")
    replay = screen.replay

    def navigator():
        return replay.ship.crew.lines[1].man

    assert replay.isVisible() and (navigator().name, navigator().health) == (NAMES["navigator"], Health.FIT)
    while not any(line.kind == "killed" for line in replay.log.lines):
        press(screen, "Space")
    assert navigator().health == Health.KILLED and "zone 3 of 3" in replay.map.accessibleDescription()
    press(screen, "Left")
    assert navigator().health == Health.FIT
    press(screen, "Esc")
    assert screen.browser.logs_page.isVisible()


def test_the_tour_page_and_the_roll_of_honour(screen):
    press(screen, "3")
    page = screen.browser.glance_page
    assert [figure.value.text() for figure in page.figures.values()] == ["2", "1", "1"]
    assert "Victories lead by 1." in words_on(page) and "Flown without rewinds." in words_on(page)
    press(screen, "5")
    roll = screen.browser.honour_page
    assert [row.title for row in roll.rows if row.key is None] == [
        "They gave their lives · 1",
        "Prisoners of war · 9",
    ]
    click_row(roll, "=1+1")
    assert "for giving his life" in words_on(screen.browser.story_page)


def test_the_ways_out(screen, story, qtbot):
    assert screen.bar.primary.label == "Brief mission 5"
    for key, signal in (("Space", screen.mission_wanted), ("O", screen.tours_wanted)):
        with qtbot.waitSignal(signal, timeout=1):
            press(screen, key)
    force(story)
    act(story.brief(), 2)
    screen.refresh()
    press(screen, "4")
    assert screen.bar.primary.label == "Back to the mission" and "under way" in words_on(screen.browser)


def test_space_does_not_add_a_mission_to_a_finished_tour(records_of, story, qtbot):
    story.file.write(lambda db: db.execute("UPDATE tour SET length = 4"))
    screen = records_of(story)
    assert screen.bar.headline.text() == "Four flown. The tour was won."
    with qtbot.assertNotEmitted(screen.mission_wanted), qtbot.waitSignal(screen.tours_wanted, timeout=1):
        press(screen, "Space")


@pytest.mark.parametrize("scale", theme.TEXT_SCALES[::2])
@pytest.mark.parametrize("flown", [False, True])
def test_every_page_fits_the_smallest_window(records_of, story, flown, scale):
    theme.set_text_scale(scale)
    edit(story, "airmen", 1, "W" * 60, notes="W" * 300)
    screen = records_of(story if flown else SavedTour.create(None, TourPlan("lancaster", 1)))
    for key in "12345":
        press(screen, key)
        screen.grab()
        assert screen.minimumSizeHint().width() <= 1280 and screen.minimumSizeHint().height() <= 720
        for area in (each for each in screen.findChildren(QScrollArea) if each.isVisible()):
            assert area.widget().width() <= area.viewport().width()


def test_a_long_tour_scrolls_to_the_man_s_missions(records_of, story):
    story.file.write(lambda db: db.execute("UPDATE tour SET length = 60"))
    story.refresh()
    fly(story)
    screen = records_of(story)
    grid = screen.browser.record_page.grid
    assert len(grid.view.columns) == 60 and grid.scroller.isVisible()
    grid.setFocus()
    press(screen, *["Right"] * 40)
    assert grid.rect().contains(grid.square_rect(44, 0).toRect())
    click_row(screen.browser.roster, "Kowalik")
    assert grid.square_rect(0, 0).left() > 100 and grid.square_rect(0, 0).width() >= 27


def test_a_damaged_log_is_reported_and_the_rest_still_opens(screen, story):
    story.file.write(
        lambda db: db.execute("UPDATE entries SET facts = '{' WHERE mission_id = 4 AND line = 0")
    )
    press(screen, "4")
    assert screen.bar.headline.text() == "These records cannot be read."
    click_item(screen.browser.missions, 1)
    breathe()
    assert "kill" in kinds(screen)


def test_a_replay_opens_after_the_tables_have_changed(records_of, story):
    """The Lancaster's tables have neither this aircraft, nor this target, nor most of its parts."""
    story.theatre = load_theatre("lancaster")
    screen = records_of(story)
    click_square(screen, 2, 0)
    press(screen, "P", "End")
    assert screen.replay.log.lines[-1].kind == "result_defeat"
    assert screen.replay.ship.crew.lines[4].man.note == "captured"
