"""A mod that passes the check cannot crash a screen. Set MUTANTS for a longer hunt."""

import os
from itertools import count, islice
from random import Random

import pytest

from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import read_mod
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.paths import TABLES
from bomber_campaign.saves import save_folder
from bomber_campaign.saves.saved_tour import SavedTour
from tests.charts.making import mod_of
from tests.charts.mutants import mutant
from tests.charts.oddities import ODDITIES
from tests.gui.driver import fly_mission, press
from tests.gui.every_screen import close_dialogs
from tests.gui.shell.game import launch, showing

MUTANTS = int(os.environ.get("MUTANTS", "1"))


def lawful_mutants(campaign):
    for seed in count():
        try:
            load_theatre(campaign, [mod := mutant(Random(f"screens/{seed}"), campaign)])
        except BadTables:
            continue
        yield mod


def see_every_screen(window, campaign, mod):
    tour = SavedTour.create(save_folder.free_path("odd"), TourPlan(campaign, 5, mods=(mod,)))
    tour.close()
    window.open_tour(tour.file.path)
    fly_mission(window.stage.current)
    assert showing(window) == "DebriefingScreen"
    for key in ("Space", "F2", "Esc", "F3", "2", "3", "5", "4", "Ctrl+P"):
        press(window, key)
        window.grab()
        close_dialogs(window)
    assert window.play.tour.missions[0].result
    window.drop_tour()


@pytest.mark.parametrize("campaign", ["eighth", "lancaster"])
def test_a_mutant(qtbot, campaign):
    window = launch(qtbot)
    for mod in islice(lawful_mutants(campaign), MUTANTS):
        see_every_screen(window, campaign, mod)


@pytest.mark.parametrize("oddity", ODDITIES)
def test_an_odd_but_lawful_mod(qtbot, oddity):
    see_every_screen(launch(qtbot), "odd", mod_of(ODDITIES[oddity]))


def test_the_mitchells(qtbot):
    see_every_screen(launch(qtbot), "new_guinea", read_mod(TABLES / "examples" / "mitchells"))
