"""What the window keeps or makes ahead of need must never be seen out of date."""

import pytest

from bomber_campaign.gui.debriefing.screen import DebriefingScreen
from bomber_campaign.gui.map import MapView
from tests.gui.driver import click_line, fly_mission, fly_until, press, wait_for, waiting_at
from tests.gui.shell.game import saved_tour, showing, words_on


@pytest.fixture
def flying(window):
    window.open_tour(saved_tour(rewinds_allowed=True))
    return window.stage.current


def fly_until_the_debriefing_is_ready(window, screen):
    fly_until(screen, "over")
    wait_for(lambda: any(each.log.list.lines for each in window.findChildren(DebriefingScreen)))
    assert window.stage.current is screen and "Debriefing ·" not in words_on(window)


def test_a_debriefing_made_ahead_comes_up_by_its_key(window, flying):
    fly_until_the_debriefing_is_ready(window, flying)
    press(window, "Space")
    assert showing(window) == "DebriefingScreen" and "Debriefing · mission 1" in words_on(window)
    assert window.stage.current.size() == window.stage.size()
    press(window, "Space")
    assert "Briefing · mission 2" in words_on(window) and not window.findChildren(DebriefingScreen)


def test_a_rewind_throws_away_the_debriefing_made_ahead(window, flying):
    fly_until_the_debriefing_is_ready(window, flying)
    click_line(flying, flying.side.log.count() - 4)
    press(window, "Esc", "Ctrl+R", "Return")
    assert window.play.tour.in_hand.mission.rewinds == 1 and not window.findChildren(DebriefingScreen)


def test_the_next_mission_shows_nothing_of_the_last(window, flying):
    fly_mission(flying)
    window.settings.line_delay_ms = 3000
    press(window, "Space")
    screen, sortie = window.stage.current, window.play.tour.in_hand
    assert screen.side.log.lines == sortie.log and not sortie.session.state.target_known
    route = screen.stage.briefing.findChild(MapView)
    assert "The target is…" in words_on(window) and not route.isVisible()

    press(window, "Space")
    wait_for(route.isVisible)
    assert waiting_at(screen) == "take_off" and sortie.session.state.target.name in route.accessibleName()
