import multiprocessing
from contextlib import closing

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QWidget

from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.charts.mods import Mod
from bomber_campaign.gui.kit.surfaces import Panel, Paper, column
from bomber_campaign.gui.mission.screen import MissionScreen
from bomber_campaign.gui.odds import comparison, loss_rate
from bomber_campaign.gui.odds.comparison import ComparisonView
from bomber_campaign.gui.odds.loss_rate import LossRate
from bomber_campaign.gui.odds.odds_panel import OddsPanel
from bomber_campaign.gui.odds.pool import Run, pool
from bomber_campaign.gui.settings import Settings
from bomber_campaign.saves.saved_tour import SavedTour
from tests.autopilot.cases import aloft, begin, catch_up, play_to
from tests.gui.driver import fly_until, hurry

PATIENCE = 60_000
QUIET = {"B-1": 1, "G-5": 1}
EMPTY_SKIES = Mod(
    "<b>Empty</b> & skies",
    {"waves.csv": b"chart,dice,min,max,result,effect\nB-1,1d6,1,6,None,count 0\nB-2,1d6,1,6,None,count 0\n"},
)
BROKEN = Mod("broken", {"waves.csv": b"chart,dice,min,max,result,effect\nB-1,1d6,1,6,None,cuont 0\n"})


@pytest.fixture
def show(qtbot):
    def shown(widget, surface=Paper):
        window = surface(column(widget))
        qtbot.addWidget(window)
        window.show()
        windows.append(window)
        return widget

    windows = []
    return shown


def idle(qtbot):
    qtbot.waitUntil(lambda: not pool().busy, timeout=PATIENCE)


def at_turns_end(zone=2):
    return play_to(begin(aloft(zone=zone), dice=QUIET), "turns_end")


def flights(study):
    return sum(odds.home.count for odds in study.odds)


def test_the_odds_sharpen_and_then_the_workers_rest(qtbot, show):
    panel = show(OddsPanel(), Panel)
    assert not panel.isVisible()
    panel.show_odds(play_to(begin(aloft(zone=2, outbound=False, failures=["landing_gear"])), "jump"))
    assert panel.isVisible()
    idle(qtbot)
    assert panel.study.sharp
    assert "All stay aboard (suggested): 9" in panel.accessibleDescription()
    assert "All jump: 0% to get home" in panel.tip_at(QPointF(50, 120))
    assert panel.accessibleDescription().endswith(("None brings more men back", "Too close to call"))
    assert 1 <= len(multiprocessing.active_children()) <= 2


class OneAtATime:
    """It wants nothing while a batch is out, and another on seeing that one, up to three."""

    sent = back = 0

    def next_batch(self):
        if self.sent > self.back or self.back == 3:
            return None
        self.sent += 1
        return int

    def absorb(self, _):
        self.back += 1


def test_a_study_that_wanted_no_more_is_asked_again_after_a_late_batch(qtbot, show, monkeypatch):
    monkeypatch.setattr(pool(), "size", 2)
    study = OneAtATime()
    run = Run(show(QWidget()))
    run.start(study)
    idle(qtbot)
    assert study.back == 3


def test_the_same_prompt_keeps_its_figures_and_a_new_one_drops_them(qtbot, show):
    panel, session = show(OddsPanel(), Panel), at_turns_end()
    panel.show_odds(session)
    first = panel.study
    qtbot.waitUntil(lambda: flights(first) > 0, timeout=PATIENCE)
    panel.show_odds(session)
    assert panel.study is first
    session.take(None)
    panel.show_odds(session)
    assert not panel.isVisible()
    idle(qtbot)
    assert not first.sharp
    panel.show_odds(catch_up(session))
    assert panel.isVisible()
    assert flights(panel.study) == 0


def test_the_mission_screen_gives_odds_until_the_player_turns_them_off(qtbot, tmp_path):
    settings = Settings()
    hurry(settings)
    with closing(SavedTour.create(tmp_path / "odds.tour", TourPlan("eighth", 1))) as tour:
        screen = MissionScreen(tour, settings)
        qtbot.addWidget(screen)
        screen.show()
        screen.resume()
        fly_until(screen, "take_off")
        panel = screen.side.odds
        qtbot.waitUntil(lambda: "Take off: " in panel.accessibleDescription(), timeout=PATIENCE)
        assert panel.isVisible()
        study, settings.odds = panel.study, False
        idle(qtbot)
        assert not panel.isVisible()
        assert not study.sharp
        screen.suspend()


def test_a_worker_that_dies_costs_one_forecast(qtbot, show):
    panel = show(OddsPanel(), Panel)
    panel.show_odds(at_turns_end())
    qtbot.waitUntil(lambda: flights(panel.study) > 0, timeout=PATIENCE)
    multiprocessing.active_children()[0].kill()
    idle(qtbot)
    assert "could not be flown" in panel.tip_at(QPointF())
    panel.show_odds(at_turns_end(zone=3))
    qtbot.waitUntil(lambda: flights(panel.study) > 0, timeout=PATIENCE)


def test_the_loss_rate_follows_the_mods(qtbot, show, monkeypatch):
    monkeypatch.setattr(loss_rate, "MISSIONS", 150)
    label, defeats = show(LossRate()), []
    for mods in ([], [EMPTY_SKIES]):
        label.measure("eighth", mods)
        idle(qtbot)
        defeats.append(label.survey.tallies[0].measures["defeat"].mean)
        assert f"{defeats[-1]:.0%}" in label.text()
    assert defeats[1] < defeats[0] / 2


def test_a_bad_mod_gives_its_problem_and_no_figure(qtbot, show):
    label = show(LossRate())
    label.measure("eighth", [BROKEN])
    idle(qtbot)
    assert label.text() == "Losses cannot be measured"
    assert "cuont" in label.accessibleDescription()


def test_a_mod_is_compared_with_stock(qtbot, show, monkeypatch):
    monkeypatch.setattr(comparison, "MISSIONS", 300)
    view = show(ComparisonView())
    assert not view.compare.isEnabled()
    view.set_mods([EMPTY_SKIES])
    qtbot.mouseClick(view.compare, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(view.compare.isEnabled, timeout=PATIENCE)
    assert view.progress.value() == view.progress.maximum() == 600
    assert [view.chart.change(name)[0] for name in ("victory", "defeat", "kills")] == ["+", "−", "−"]


def test_cancel_stops_a_comparison_and_keeps_what_it_has(qtbot, show):
    view = show(ComparisonView())
    view.set_mods([EMPTY_SKIES])
    qtbot.mouseClick(view.compare, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: view.progress.value() > 0, timeout=PATIENCE)
    qtbot.mouseClick(view.cancel, Qt.MouseButton.LeftButton)
    idle(qtbot)
    assert view.status.text().startswith("Cancelled")
    assert 0 < view.survey.flown < view.survey.wanted
    assert view.compare.isEnabled()


def test_a_hidden_comparison_waits_and_closing_leaves_no_worker(qtbot, show):
    view = show(ComparisonView())
    view.set_mods([EMPTY_SKIES])
    qtbot.mouseClick(view.compare, Qt.MouseButton.LeftButton)
    view.hide()
    idle(qtbot)
    paused = view.survey.flown
    view.show()
    qtbot.waitUntil(lambda: view.survey.flown > paused, timeout=PATIENCE)
    pool().close()
    assert not multiprocessing.active_children()
