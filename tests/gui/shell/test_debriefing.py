import pytest

from bomber_campaign.autopilot.policy import POLICIES
from bomber_campaign.campaign.tour import Practice
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.gui.debriefing.outcome import bombing_of, outcome_of
from bomber_campaign.rules.flight.briefing import new_flight
from bomber_campaign.rules.state import Man
from bomber_campaign.saves.saved_tour import fly_next_mission
from tests.gui.driver import click, dialog_over, press
from tests.gui.shell.game import (
    AWKWARD,
    fly_to_debriefing,
    launch,
    new_tour,
    reached_by_tab,
    showing,
    type_over,
    words_on,
)

# Heavy flak hits, and bursts in the bomb bay with the bombs aboard (O-4's 2, O-5's 2).
BLOWN_UP = {"B-1": [1] * 9, "B-2": [1] * 9, "O-2": [6], "O-3": [2], "O-4": [2], "O-5": [2]}


@pytest.fixture
def lost(qtbot):
    """The window, opened on the debriefing of a tour whose first bomber was lost with all ten men."""
    tour = new_tour(AWKWARD, rewinds_allowed=True)
    tour.practice = Practice("eighth", target="Lille", dice=BLOWN_UP)
    assert fly_to_debriefing(tour).ending == "destroyed"
    tour.close()
    window = launch(qtbot)
    press(window, "Space")
    return window


def test_it_stays_across_a_restart_and_takes_the_names_typed(qtbot, lost):
    lost.close()
    window = launch(qtbot)
    press(window, "Space")
    screen = window.stage.current
    assert screen.report.stamp.words == "defeat" and words_on(screen.report).count("Killed") == 10
    assert AWKWARD in screen.bar.headline.text() and "Purple Heart" in words_on(screen.aircraft)
    suggested = screen.report.fields["pilot"].text()
    type_over(screen.report.fields["tail"], "<i>Al</i> O'Neil")
    type_over(screen.aircraft.field, "Lady & Co II")
    press(window, "Return", "Space")
    tour = window.play.tour
    assert (showing(window), tour.next_number, tour.bomber.name) == ("MissionScreen", 2, "Lady & Co II")
    assert (tour.crew["tail"].name, tour.crew["pilot"].name) == ("<i>Al</i> O'Neil", suggested)


def test_names_typed_for_replacements_outlast_the_window(qtbot, lost):
    type_over(lost.stage.current.report.fields["tail"], "Al Ostrow")
    type_over(lost.stage.current.aircraft.field, "Second Wind")
    lost.close()
    window = launch(qtbot)
    press(window, "Space")
    screen = window.stage.current
    assert (screen.report.fields["tail"].text(), screen.aircraft.field.text()) == ("Al Ostrow", "Second Wind")
    press(window, "Space")
    assert (window.play.tour.crew["tail"].name, window.play.tour.bomber.name) == ("Al Ostrow", "Second Wind")


def test_a_loss_is_traced_and_each_roll_opens_its_chart(lost):
    log = lost.stage.current.log
    assert [line.roll.chart for line in log.list.lines if line.roll] == ["O-3", "O-4", "O-5"]
    click(log.list.viewport(), log.list.visualItemRect(log.list.item(0)).center())
    assert dialog_over(lost).chart.text() == "Chart O-3"
    press(lost, "Esc", "L")
    assert log.list.lines == lost.play.tour.in_hand.log


def test_a_rewind_goes_back_into_the_mission_and_is_recorded(lost):
    press(lost, "R", "Return", "Home", "R", "Esc")
    assert showing(lost) == "DebriefingScreen"
    press(lost, "R", "Return")
    sortie = lost.play.tour.in_hand
    assert (showing(lost), sortie.log[-1].roll.chart, sortie.mission.rewinds) == ("MissionScreen", "O-3", 1)


def test_the_report_and_the_records_leave_the_debriefing_waiting(lost):
    press(lost, "E")
    assert type(dialog_over(lost)).__name__ == "ExportDialog"
    press(lost, "Esc")
    type_over(lost.stage.current.report.fields["tail"], "Al Kept")
    press(lost, "F3")
    assert showing(lost) == "RecordsScreen"
    press(lost, "F4")
    assert showing(lost) == "DebriefingScreen" and lost.play.tour.missions[-1].result is None
    assert lost.stage.current.report.fields["tail"].text() == "Al Kept"


def test_a_key_meant_for_the_mission_does_not_skip_it(lost, monkeypatch):
    monkeypatch.setattr("bomber_campaign.gui.window.open_tour.SETTLING_MS", 60_000)
    lost.settings.line_delay_ms = 700
    press(lost, "F4", "Space")
    assert showing(lost) == "DebriefingScreen"


def test_an_ironman_tour_has_no_rewind_and_can_fly_on_past_its_verdict(qtbot):
    tour = new_tour()
    tour.file.write(lambda db: db.execute("UPDATE tour SET length = 2"))
    tour.refresh()
    fly_next_mission(tour, POLICIES["plain"]())
    fly_to_debriefing(tour)
    tour.close()
    window = launch(qtbot)
    press(window, "Space")
    assert "rewind" not in [action.id for action in window.stage.current.bar.prompt.secondary]
    press(window, "Space")
    verdict = window.stage.current.stamp.words
    press(window, "Ctrl+W", "Space")
    assert showing(window) == "TourEndScreen"
    press(window, "F")
    assert (showing(window), window.play.tour.next_number) == ("MissionScreen", 3)
    window.menus.items["verdict"].trigger()
    assert window.stage.current.stamp.words == verdict


@pytest.mark.parametrize(
    ("man", "words"),
    [
        ({"fate": "fit"}, ("Home safe", "")),
        ({"fate": "fit", "wounds": 1}, ("Home safe", "Wounded; fit again")),
        ({"fate": "fit", "returned": "evaded"}, ("Evaded capture", "Back on duty")),
        (
            {"fate": "invalided", "returned": "rescued", "frostbitten": True},
            ("Invalided home", "Rescued at sea. Frostbitten"),
        ),
        ({"fate": "captured"}, ("Prisoner of war", "")),
        ({"fate": "died_of_wounds", "wounds": 3}, ("Died of wounds", "")),
    ],
)
def test_each_fate_says_how_he_got_back(man, words):
    outcome = outcome_of(Man("tail", "tail", **man))
    assert (outcome.words, outcome.detail) == words


@pytest.mark.parametrize(
    ("percent", "rating"), [(4, "poor"), (5, "fair"), (15, "good"), (29, "good"), (30, "excellent")]
)
def test_bombing_is_rated(percent, rating):
    flight = new_flight(load_theatre("eighth", ()))
    flight.bomb_percent, flight.on_target = percent, True
    assert bombing_of(flight) == f"On target, {percent}% within 1,000 ft: {rating}."


def test_tab_reaches_every_new_name_and_the_log(lost):
    screen = lost.stage.current
    assert {*screen.report.fields.values(), screen.aircraft.field, screen.log.list} <= reached_by_tab(lost)


def test_the_records_have_the_mission_that_is_being_debriefed(lost):
    press(lost, "F3")
    screen = lost.stage.current
    book = screen.browser.book
    assert [each.result for each in book.flown] == ["defeat"] and len(book.absent) == 10
    assert book.man(screen.browser.who.id).dead
    press(lost, "N")
    type_over(dialog_over(lost).name, "Al Ostrow")
    click(dialog_over(lost).accept_button)
    assert screen.browser.book.man(screen.browser.who.id).man.name == "Al Ostrow"
    press(lost, "Space")
    assert showing(lost) == "DebriefingScreen" and "Al Ostrow" in words_on(lost.stage.current.report)
