import pytest

from bomber_campaign.gui.records.export_dialog import ExportDialog
from bomber_campaign.gui.records.tour_grid.grid_view import GridFrame
from tests.gui.driver import click, press
from tests.gui.records.looking import click_row, words_on
from tests.records.history.flown import LADY
from tests.records.history.squadron_story import EVADER, IDLE, MOVER, squadron_story


@pytest.fixture
def screen(records_of):
    return records_of(squadron_story())


def test_the_board_leads_to_each_raid_and_each_bomber_s_log_sheet_and_replay(screen):
    page = screen.browser.squadron_page
    fourth, fifth = page.grid.view.columns[:2]
    assert [each.marks for each in fourth.squares.values()] == [["tick"], ["level"], ["cross", "killed"]]
    assert [bool(each.initials) for each in fifth.squares.values()] == [False, False, True]
    assert page.title.text() == "Raid 5: Amiens" and "The dice for =Second were typed in." in words_on(page)
    press(screen, "Up")
    assert page.title.text() == "Raid 4: Amiens" and "Third [b] · Defeat" in words_on(page)
    press(screen, "E")
    assert screen.findChild(ExportDialog).scope.currentText() == "Raid 4, Amiens: draw"
    press(screen, "Esc")
    click(page.grid, page.grid.square_rect(0, 1).center().toPoint())
    logs = screen.browser.logs_page
    assert logs.title.text() == "Raid 4 · Amiens · =Second"
    assert any("was posted to =Second" in line.text for line in logs.list.lines)
    press(screen, "P", "End")
    assert "Abandoned in the air: Third [b]." in screen.replay.others.text()
    press(screen, "B", "B")
    assert screen.bar.detail.text().startswith(LADY)
    press(screen, "Esc", "6")
    assert next(man.job for man in screen.browser.sheet_page.sheet.men if man.name == MOVER) == "Tail gunner"


def test_a_record_shows_the_crew_that_he_is_with(screen):
    press(screen, "1")
    roster, page = screen.browser.roster, screen.browser.record_page
    headings = [row.title for row in roster.rows if row.key is None]
    assert headings == ["Crew 1", "Crew 2", "Crew 3", "Spares", "Absent friends", "Earlier aircraft"]
    click_row(roster, EVADER)
    assert page.grid.view.title == "Crew 2, now in =Second · 3 flown before"
    assert page.grid.view.frames == [GridFrame(range(1, 22), range(1))]
    titles = [event.title for stop in page.timeline.subject.stops for event in stop.events]
    assert titles.index("Posted") < titles.index("Changed crew")
    click_row(roster, MOVER)
    roles = list(page.grid.view.rows)
    assert [roles[frame.rows[0]] for frame in page.grid.view.frames] == ["tail", "ball"]
    click_row(roster, IDLE)
    assert page.header.description.text().startswith("Spare radio operator") and not page.grid.view.frames
