"""From the start screen to the verdict, in the real window and without a mouse.

One campaign is flown whole, and the others are carried on from paper near their end.
Set WHOLE_TOURS to fly them all whole.
"""

import os

import pytest
from PySide6.QtTest import QTest

from bomber_campaign.gui.kit.look import theme
from tests.gui.driver import fly_mission, fly_until, press
from tests.gui.shell.game import AWKWARD, launch, showing, type_over, words_on

CAMPAIGNS = {"eighth": 25, "b17g": 25, "foggia": 25, "lancaster": 30, "liberator": 50, "benghazi": 25}


def begin_tour(window, campaign, on_paper):
    press(window, "N")
    cards = window.stage.current.chooser.cards
    press(window, *["Down"] * list(cards.cards).index(campaign), "Space")
    QTest.keyClicks(window.focusWidget(), AWKWARD)
    if on_paper:
        press(window, "Ctrl+K")
        type_over(window.stage.current.form.so_far.results["Draws"], str(on_paper))
    press(window, "Return")


def close_and_reopen(qtbot, window):
    screen = window.stage.current
    fly_until(screen, lambda: screen.controller.flight.zone > 1)
    sortie = window.play.tour.in_hand
    before = list(sortie.log), sortie.session.game.encode(sortie.session.state), screen.bar.prompt
    press(window, "Ctrl+Q")
    assert not window.isVisible()

    window = launch(qtbot)
    press(window, "Space")
    sortie = window.play.tour.in_hand
    assert (
        sortie.log,
        sortie.session.game.encode(sortie.session.state),
        window.stage.current.bar.prompt,
    ) == before
    return window


@pytest.mark.parametrize(("campaign", "length"), CAMPAIGNS.items())
def test_a_whole_tour(qtbot, monkeypatch, campaign, length):
    monkeypatch.setattr("bomber_campaign.gui.start.new_tour.fresh_seed", lambda: 17)
    window = launch(qtbot)
    on_paper = 0 if campaign == "eighth" or "WHOLE_TOURS" in os.environ else length - 2
    begin_tour(window, campaign, on_paper)
    assert (window.play.tour.info.theatre, window.play.tour.bomber.name) == (campaign, AWKWARD)
    window = close_and_reopen(qtbot, window)
    assert theme.palette().night == (campaign == "lancaster")

    # Waiting for the disk at each of some hundreds of saves would prove nothing here.
    window.play.tour.file.disk.execute("PRAGMA synchronous = OFF")
    stamps = []
    while showing(window) == "MissionScreen":
        # Painting is half the cost of a mission, so only some are painted.
        window.setUpdatesEnabled(len(stamps) % 20 == 0)
        fly_mission(window.stage.current)
        assert showing(window) == "DebriefingScreen"
        stamps.append(window.stage.current.report.stamp.words)
        press(window, "Space")

    window.setUpdatesEnabled(True)
    results = [stamp for stamp in stamps if stamp != "Not counted"]
    lead = results.count("victory") - results.count("defeat")
    assert on_paper + len(results) == length
    assert showing(window) == "TourEndScreen"
    assert window.stage.current.stamp.words == f"Tour {'won' if lead > 0 else 'lost' if lead else 'drawn'}"
    assert AWKWARD in words_on(window)
    press(window, "Space")
    assert f"{length} {'operations' if campaign == 'lancaster' else 'missions'} flown" in words_on(window)
