"""A player who presses whatever comes to hand."""

from random import Random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from bomber_campaign.campaign.tour import Practice
from bomber_campaign.gui.mission import controller
from bomber_campaign.saves.saved_tour import SavedTour
from tests.gui.driver import click, dialog_over, press

KEYS = [
    *["Space"] * 24,
    *["Return", "Esc", "1", "2", "3", "4", "5", "6"] * 2,
    *"BCEFGHJKLMPSU790[]",
    *("Tab", "Up", "Down", "Left", "Right", "Backspace"),
    *("Ctrl+1", "Ctrl+2", "Ctrl+2", "Ctrl+3", "Ctrl+Z", "Ctrl+R", "Ctrl+D"),
]
OPTIONS = ("random_events", "spray_fire", "pilot_quality")


def fumble(screen, random):
    board = screen.stage.board
    if board.isVisible() and not dialog_over(screen) and random.random() < 0.15:
        click(board, QPoint(random.randrange(board.width()), random.randrange(board.height())))
    else:
        press(screen, random.choice(KEYS))
    while popup := QApplication.activePopupWidget():
        popup.close()


@pytest.mark.parametrize("theatre", ["foggia", "lancaster"])
def test_the_screen_keeps_in_step_with_the_game(show, monkeypatch, theatre):
    monkeypatch.setattr(controller, "SETTLING_MS", 0)
    screen, random = (
        show(SavedTour.for_practice(Practice(theatre, options=OPTIONS, number=12), 2)),
        Random(theatre),
    )
    for _ in range(150):
        fumble(screen, random)
        assert screen.side.log.lines == screen.tour.in_hand.log
        assert screen.bar.primary.isVisible()
    assert screen.controller.flight.phase != "briefing"
