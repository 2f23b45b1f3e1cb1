"""The screens that need no open tour. Each is imported only when wanted, so that the game starts quickly."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.start.screen import StartScreen

if TYPE_CHECKING:
    from bomber_campaign.gui.window.main import MainWindow


def _start(window: "MainWindow") -> QWidget:
    screen = StartScreen(window.settings)
    screen.wanted.connect(window.go)
    screen.battle_wanted.connect(window.open_battle)
    screen.tour_wanted.connect(window.open_tour)
    return screen


def _new_tour(window: "MainWindow") -> QWidget:
    from bomber_campaign.gui.start.new_tour import NewTourScreen

    screen = NewTourScreen()
    screen.planned.connect(window.begin_tour)
    screen.left.connect(window.show_start)
    return screen


def _practice(window: "MainWindow") -> QWidget:
    from bomber_campaign.gui.start.practice_screen import PracticeScreen

    screen = PracticeScreen()
    screen.practice_wanted.connect(window.begin_practice)
    screen.left.connect(window.show_start)
    return screen


def _hall(window: "MainWindow") -> QWidget:
    from bomber_campaign.gui.records.hall_of_fame import HallOfFame

    screen = HallOfFame(window.stage)
    screen.left.connect(window.show_start)
    return screen


def _workshop(window: "MainWindow") -> QWidget:
    from bomber_campaign.gui.workshop.screen import WorkshopScreen

    screen = WorkshopScreen(window.stage)
    screen.practice_wanted.connect(window.begin_practice)
    screen.left.connect(window.show_start)
    return screen


def battle(window: "MainWindow", game_id: str) -> QWidget:
    from bomber_campaign.gui.tabletop.screen import BattlesScreen

    screen = BattlesScreen(window.stage)
    screen.left.connect(window.show_start)
    screen.open_game(game_id)
    return screen


SCREENS: dict[str, Callable[["MainWindow"], QWidget]] = {
    "start": _start,
    "new_tour": _new_tour,
    "practice": _practice,
    "hall": _hall,
    "workshop": _workshop,
}
