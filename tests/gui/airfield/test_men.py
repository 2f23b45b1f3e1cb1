"""Moving men on the airfield, by mouse and by keys, with the option and under the printed rules."""

from PySide6.QtTest import QTest

from bomber_campaign.autopilot.measure import Measure
from bomber_campaign.autopilot.study.outlook import TakeOffOdds
from bomber_campaign.gui.airfield.men.rest_strip import what_changes
from tests.gui.airfield.gaps import begin, drag, open_gap, station, who
from tests.gui.driver import breathe, click, dialog_over, press
from tests.gui.shell.game import showing, words_on


def a_spare_and_his_station(screen):
    card = next(card for card in screen.columns.men.bench.cards.shown if card.man.may_take)
    return card, card.man.may_take[0][1]


def test_a_spare_who_is_dragged_to_a_station_flies_there_and_its_own_man_rests(window):
    screen = begin(window, "airfield")
    card, post = a_spare_and_his_station(screen)
    spare, own = card.man.airman.name, who(screen, post)

    drag(card, station(screen, post))
    assert who(screen, post) == spare
    assert f"Resting: {own}" in [card.accessibleName() for card in screen.columns.men.bench.cards.shown]
    press(screen, "Z")
    assert who(screen, post) == own

    click(card := a_spare_and_his_station(screen)[0])
    post = window.focusWidget().station
    press(screen, "Enter")
    assert who(screen, post) == spare


def test_a_gunner_cannot_be_dragged_into_the_pilots_seat_and_the_bar_says_why(window):
    screen = begin(window, "airfield")
    pilot, gunner, summary = who(screen, "pilot"), station(screen, "tail"), screen.bar.prompt.headline

    drag(gunner, station(screen, "pilot"))
    assert who(screen, "pilot") == pilot
    assert "pilot" in screen.bar.prompt.headline and screen.bar.prompt.detail == summary
    assert not screen.bar.button("undo").isEnabled()

    click(gunner)
    assert station(screen, "pilot").part == "shut" and station(screen, "ball").part == "open"
    press(screen, "Esc")
    assert station(screen, "pilot").part == ""


def test_the_pilots_change_seats_by_keys_alone(window):
    press(begin(window), "C")
    breathe()
    screen = window.stage.current
    pilot, copilot = who(screen, "pilot"), who(screen, "copilot")

    press(screen, "Down", "Right", "Right", "Enter", "Enter")
    assert (who(screen, "pilot"), who(screen, "copilot")) == (copilot, pilot)


def test_a_suggested_rest_can_be_overruled(window):
    screen = open_gap(window, "rest")
    while screen.columns.tab != "men":
        press(screen, "N")
    tired = screen.planner.men[screen.columns.men.strip.matter.men[0]].airman
    assert who(screen, tired.role) != tired.name

    press(screen, "F")
    assert who(screen, tired.role) == tired.name


def test_a_rest_shows_the_figure_that_it_changes_or_says_that_none_does():
    def odds(home, hit):
        return TakeOffOdds(Measure(1000, home, home), Measure(1000, 9000, 85000), Measure(1000, hit, hit))

    assert what_changes(odds(960, 650), odds(962, 770)) == ("Target hit", "65%  →  ", "77%")
    assert what_changes(odds(960, 770), odds(966, 775))[1:] == ("", "much the same")


def test_under_the_printed_rules_the_crew_is_one_key_from_the_briefing(window):
    begin(window)
    assert showing(window) == "MissionScreen"
    tour = window.play.tour
    before, target = {post: man.name for post, man in tour.crew.items()}, tour.brief().session.state.target.id

    press(window, "C")
    breathe()
    screen = window.stage.current
    assert not screen.columns.tabs.isVisible()
    drag(station(screen, "tail"), station(screen, "ball"))
    drag(station(screen, "navigator"), screen.columns.men.bench)
    press(screen, "R", "Space")
    assert window.stage.current is screen
    press(screen, "Space")

    assert showing(window) == "MissionScreen"
    assert (tour.crew["ball"].name, tour.crew["tail"].name) == (before["tail"], before["ball"])
    assert tour.crew["navigator"].name not in before.values()
    assert tour.brief().session.state.target.id == target and len(tour.raids) == 1

    item = next(each for each in window.menus.mission.actions() if each.text() == "Crew and orders…")
    item.trigger()
    press(window, "O")
    QTest.keyClicks(dialog_over(window).form.target, "A")
    press(window, "Return")
    assert "Abbeville" in words_on(window)
    press(window, "Space")
    assert tour.brief().session.state.target.name == "Abbeville"


def test_a_man_is_posted_to_another_bomber_and_one_space_takes_all_six_crews(window):
    screen = begin(window, "airfield", bombers=6)
    chips, mine = screen.columns.picker.chips.shown, who(screen, "tail")
    click(chips[3])
    theirs = who(screen, "ball")
    click(chips[0])

    drag(station(screen, "tail"), chips[3], station(screen, "ball"))
    assert chips[3].isChecked() and who(screen, "ball") == mine
    click(station(screen, "pilot"))
    pilot = who(screen, "pilot")
    press(screen, "P", "B")
    click(station(screen, "copilot"))
    press(screen, "Space")

    tour = window.play.tour
    assert showing(window) == "SquadronScreen"
    assert "crew" not in [action.id for action in window.stage.current.bar.prompt.secondary]
    assert (tour.crew_of(4)["ball"].name, tour.crew_of(1)["tail"].name) == (mine, theirs)
    assert tour.crew_of(5)["copilot"].name == pilot
