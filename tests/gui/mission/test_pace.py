"""The paces, and what the screen shows as the lines come."""

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from bomber_campaign.campaign.tour import Practice
from bomber_campaign.gui.mission import controller
from bomber_campaign.gui.mission.board.board_view import Scene
from bomber_campaign.gui.mission.controller import State
from bomber_campaign.gui.mission.ship.ship_view import Health
from bomber_campaign.saves.saved_tour import SavedTour
from tests.gui.driver import click, click_line, fly_until, press, wait_for, waiting_at
from tests.gui.mission.scenes import BALL_GUNNER_KILLED, SCENES
from tests.gui.mission.scenes import Scene as Staged

SLOW = 3000


def lines(screen):
    return screen.side.log.lines


def rolls(screen):
    return sum(line.roll is not None for line in lines(screen))


def step_to(screen, kind):
    """Roll by roll, until such a line is in the log."""
    for _ in range(200):
        if any(line.kind == kind for line in lines(screen)):
            return
        press(screen, "Space")
    raise AssertionError(f"no {kind} line came")


@pytest.fixture
def unguarded(monkeypatch):
    monkeypatch.setattr(controller, "SETTLING_MS", 0)


def test_lines_play_by_themselves_up_to_the_next_decision(at, settings):
    screen = at("take_off")
    settings.line_delay_ms = 1
    shown = []
    screen.controller.line_shown.connect(lambda line: shown.append((line, lines(screen)[-1])))
    before = len(lines(screen))
    press(screen, "Space")
    wait_for(lambda: waiting_at(screen) == "turns_end")
    assert shown == [(line, line) for line in lines(screen)[before:]]
    assert screen.stage.map.isVisible()


def test_space_skips_ahead_and_extra_presses_answer_nothing(at, settings):
    screen = at("take_off")
    settings.line_delay_ms = SLOW
    press(screen, "Space")
    assert (lines(screen)[-1].kind, screen.bar.primary.label) == ("take_off", "Skip ahead")
    for _ in range(4):
        QTest.keyClick(screen, Qt.Key.Key_Space)
    assert (waiting_at(screen), screen.controller.flight.zone) == ("turns_end", 2)
    wait_for(lambda: screen.controller.settled)
    press(screen, "Space")
    assert screen.controller.flight.zone == 3


@pytest.mark.parametrize("key", [Qt.Key.Key_Space, Qt.Key.Key_Return])
def test_a_key_held_down_acts_once(at, key):
    screen = at("take_off")
    screen.bar.primary.setFocus()
    QTest.keyPress(screen.bar.primary, key)
    for _ in range(5):
        for kind in (QEvent.Type.KeyRelease, QEvent.Type.KeyPress):
            QApplication.sendEvent(
                screen.bar.primary, QKeyEvent(kind, key, Qt.KeyboardModifier.NoModifier, "", True)
            )
    QTest.keyRelease(screen.bar.primary, key)
    assert (waiting_at(screen), screen.controller.flight.zone) == ("turns_end", 2)


def test_the_speed_is_adjusted_and_play_is_paused_by_keys(at, settings):
    screen = at("take_off")
    settings.line_delay_ms = 1500
    press(screen, "]")
    assert settings.line_delay_ms == 1000
    press(screen, "[", "[", "Space", "P")
    assert (settings.line_delay_ms, screen.controller.state) == (2200, State.PAUSED)


def test_roll_by_roll_shows_one_roll_for_each_press(at):
    screen = at("take_off")
    press(screen, "Ctrl+1")
    before = rolls(screen)
    for count in (1, 2):
        press(screen, "Space")
        assert rolls(screen) == before + count
    press(screen, "Ctrl+2")
    wait_for(lambda: waiting_at(screen) == "turns_end")


def test_nothing_is_shown_before_its_line(show, settings, unguarded):
    settings.pace, settings.line_delay_ms = "roll_by_roll", SLOW
    screen = show(Staged("guns", BALL_GUNNER_KILLED).tour())
    board, ball = screen.stage.board, screen.ship.crew.lines[6]
    step_to(screen, "waves")
    assert screen.stage.map.isVisible() and not board.view.fighters
    step_to(screen, "wave")
    assert board.isVisible() and screen.stage.inset.isVisible()
    assert [fighter.position for fighter in board.view.fighters] == ["6 high"]
    step_to(screen, "shells")
    assert not board.view.scars.holes
    step_to(screen, "shell_strikes")
    assert board.view.scars.holes == (("waist", 1),)
    step_to(screen, "man_hit")
    assert ball.man.health is Health.FIT
    press(screen, "Space")
    assert (lines(screen)[-1].kind, ball.man.health) == ("killed", Health.KILLED)


def test_the_board_follows_a_night_run_in(show, settings, unguarded):
    dice = {"L.searchlight": [6], "O-2": [5], "O-6": [6]}
    screen = show(Staged("turns_end", dice, "lancaster", "Berlin", zone=9).reached())
    settings.pace, settings.line_delay_ms = "roll_by_roll", SLOW
    board = screen.stage.board
    step_to(screen, "coned")
    assert board.isVisible() and board.view.coned
    step_to(screen, "flak_miss")
    assert board.view.scene is Scene.FLAK
    step_to(screen, "on_target")
    assert (board.view.scene, board.view.banner, board.view.coned) == (Scene.BOMB_RUN, "On target", False)


@pytest.mark.parametrize("motion", [True, False])
def test_motion_can_be_turned_off_and_no_timer_runs_when_idle(at, settings, motion):
    screen = at("guns")
    settings.line_delay_ms, settings.motion = SLOW, motion
    press(screen, "Space")
    assert screen.stage.board.effects.is_playing() == motion
    press(screen, "Space")
    wait_for(lambda: not any(timer.isActive() for timer in screen.findChildren(QTimer)))
    assert waiting_at(screen)


def test_by_default_a_calm_mission_stops_only_to_take_off_and_to_start_the_run(show, settings, unguarded):
    settings.pace = "what_matters"
    screen = show(Staged("over", {"B-1": [6], "B-3": [11]}).tour())
    press(screen, "Space")
    assert "aimed_miss" in [line.kind for line in lines(screen)]
    assert screen.bar.primary.label == "Start the run" and screen.stage.board.view.scene is Scene.BOMB_RUN
    assert not any(line.roll.chart == "O-2" for line in lines(screen) if line.roll)
    press(screen, "Space")
    assert waiting_at(screen) == "over"


@pytest.mark.parametrize("name", ["guns", "drive_off", "jettison", "evade", "alps", "last_chance"])
def test_a_choice_that_could_matter_still_stops_play(show, settings, unguarded, name):
    settings.pace = "what_matters"
    screen = show(SCENES[name].tour())
    assert fly_until(screen, name) < 6


def test_quiet_zones_can_be_paused_for_orders(at, settings, unguarded):
    screen = at("take_off")
    settings.pace, settings.line_delay_ms = "what_matters", SLOW
    press(screen, "Space", "P")
    assert screen.controller.state is State.PAUSED
    press(screen, "O", "T", "Return")
    assert (screen.controller.flight.zone, screen.controller.flight.outbound) == (2, False)


@pytest.mark.parametrize("theatre", ["eighth", "lancaster"])
def test_pace_never_changes_a_roll(show, settings, unguarded, theatre):
    logs = []
    for pace in ("decisions", "what_matters", "autopilot"):
        settings.pace = pace
        screen = show(SavedTour.for_practice(Practice(theatre, options=("random_events",), number=8), 4))
        fly_until(screen, "over")
        logs.append([(line.kind, line.roll) for line in lines(screen)])
        screen.close()
    assert logs[0] == logs[1] == logs[2] and sum(bool(roll) for _, roll in logs[0]) > 20


def test_the_autopilot_flies_a_calm_mission_to_its_end(show):
    screen = show(SCENES["jump"].tour())
    press(screen, "Ctrl+3")
    assert waiting_at(screen) == "take_off"
    assert fly_until(screen, "over") == 1


def test_the_autopilot_hands_over_when_something_serious_happens(show, settings):
    settings.pace = "autopilot"
    screen = show(SCENES["jettison"].tour())
    press(screen, "Space")
    wait_for(lambda: waiting_at(screen))
    assert screen.controller.flight.engines.stopped == [1]
    assert screen.side.hint.isVisible() and "Number 1" in screen.side.hint.words.text()


def test_the_player_takes_over_from_the_autopilot(at, settings):
    screen = at("turns_end")
    settings.line_delay_ms = SLOW
    press(screen, "A")
    menu = QApplication.activePopupWidget()
    click(menu, menu.actionGeometry(screen.commands.paces["autopilot"]).center())
    assert screen.bar.primary.label == "Take over"
    press(screen, "Space", "Space")
    assert (settings.pace, waiting_at(screen), screen.controller.flight.zone) == ("decisions", "turns_end", 3)


def test_reading_a_chart_pauses_play(at, settings):
    screen = at("take_off")
    settings.line_delay_ms = SLOW
    press(screen, "Space")
    click_line(screen, 2)
    assert screen.charts.isVisible() and screen.controller.state is State.PAUSED
