"""Whole missions, the log, the ship's panel and the hints."""

import pytest
from msgspec import structs
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView

from bomber_campaign.campaign.honours import Career
from bomber_campaign.campaign.tour import Practice
from bomber_campaign.charts.mods import Mod
from bomber_campaign.gui.charts.browser import ChartBrowser
from bomber_campaign.gui.mission.ship.ship_view import Health
from bomber_campaign.saves.saved_tour import SavedTour
from tests.gui.driver import click, click_line, fly_mission, press
from tests.gui.mission.scenes import NOSE, PORT_WING, SCENES, TAIL, Scene, shelled

EVERY_OPTION = ("random_events", "spray_fire", "pilot_quality")


@pytest.mark.parametrize(
    ("theatre", "by_mouse"), [("eighth", False), ("b17g", True), ("foggia", False), ("lancaster", False)]
)
def test_a_mission_is_flown_by_one_key_or_one_button(show, qtbot, theatre, by_mouse):
    screen = show(SavedTour.for_practice(Practice(theatre, options=EVERY_OPTION, number=7), 5))
    with qtbot.waitSignal(screen.finished):
        fly_mission(screen, by_mouse)
    assert screen.side.log.lines[-1].kind.startswith("result_")
    assert screen.side.log.lines == screen.tour.in_hand.log


def test_a_roll_opens_its_chart_by_click_or_by_keys(at, monkeypatch):
    opened = []
    monkeypatch.setattr(ChartBrowser, "show_roll", lambda _, roll: opened.append(roll.chart))
    screen = at("turns_end")
    click_line(screen, 0)
    click_line(screen, 2)
    press(screen, "L", "End", "Up", "Return", "W")
    assert opened == ["G-4", "G-5", "B-1"]


def test_escape_comes_back_from_the_log_to_the_guns(at):
    screen = at("guns")
    press(screen, "L")
    assert screen.side.log.hasFocus()
    press(screen, "Esc", "5")
    assert screen.stage.board.chosen_gun() == "top"


def test_a_line_reads_out_its_chart_dice_and_modifiers(at):
    log = at("turns_end").side.log
    words = log.item(log.count() - 1).text()
    assert all(part in words for part in ("B-1", "rolled 1", "−2 over water", "−1 middle squadron"))


def test_damage_is_named_with_its_cost(show):
    dice = {"P-1": [2], "P-6": [7, 4], "BL-1": [12], "BL-1.gear": [4]}
    screen = show(Scene("turns_end", shelled(NOSE, TAIL, TAIL, PORT_WING) | dice).reached())
    notes = {note.title: note for note in screen.ship.drawing.view.callouts}
    assert (notes["Bombsight"].section, notes["Bombsight"].detail) == ("nose", "out: bombs will miss")
    assert notes["Rudder"].detail == "hits 1 of 3" and "landing −1" in notes["Rudder"].tip.lower()
    assert "will not fire again" in screen.ship.crew.lines[-1].accessibleDescription()
    assert screen.side.bomb_run.text() == "Bomb run: off target (bombsight out)"
    # At -3, two dice are safe on 4 or more and crash on 2.
    assert screen.side.landing.text() == "Landing at base: 92% safe, 3% a crash (−3 landing gear out)"


def test_the_bomb_runs_chance_follows_a_mods_second_roll(show):
    chart = b"""chart,dice,min,max,result,effect
O-6,1d6,1,2,Off target,is off
O-6,1d6,3,6,A fair run,roll O-6.second
O-6.second,1d6,1,1,Off target,is off
O-6.second,1d6,2,6,On target,is on
"""
    screen = show(Scene("turns_end", mods=(Mod("twice", {"O-6_bomb_run.csv": chart}),)).reached())
    assert screen.side.bomb_run.text() == "Bomb run: 56% on target"  # 4/6 of 5/6


def test_the_bomb_run_is_on_target_on_three_or_more(at):
    assert at("turns_end").side.bomb_run.text() == "Bomb run: 67% on target"


def test_a_lancaster_with_a_stopped_engine_is_not_told_of_a_formation(at):
    screen = at("night")
    flight = screen.controller.flight
    flight.engines.stopped.append(1)
    screen.controller.changed.emit()
    tip = screen.ship.drawing.view.callouts[0].tip
    assert "She is slow" in tip and "formation" not in tip


def test_a_man_is_shown_as_a_veteran_from_his_eleventh_mission_and_an_ace_at_five_kills(show):
    tour = SCENES["take_off"].reached()
    for role, missions, kills in (("pilot", 10, 4), ("copilot", 9, 5)):
        tour.careers[tour.crew[role].id] = Career(missions=missions, kills=kills)
    pilot, copilot = (line.man for line in show(tour).ship.crew.lines[2:4])
    assert (pilot.tip.split(": ")[1], pilot.icons) == ("4 kills, veteran", ())
    assert (copilot.tip.split(": ")[1], copilot.icons) == ("5 kills, ace", ("kill",))


def test_every_man_keeps_one_row_when_another_takes_the_controls(at):
    screen = at("take_controls")
    press(screen, "7", "Space")
    rows, crew = [line.man for line in screen.ship.crew.lines], screen.tour.crew
    assert sorted(row.name for row in rows) == sorted(man.name for man in crew.values())
    assert (rows[2].name, rows[3].health) == (crew["tail"].name, Health.KILLED)


def test_a_hint_is_shown_once_and_all_can_be_turned_off(at, settings):
    screen = at("take_off")
    hint = screen.side.hint
    assert hint.isVisible() and "Space" in hint.words.text()
    press(screen, "Space")
    assert hint.isVisible() and settings.hints_seen == ("take_off",)
    press(screen, "Space")
    assert not hint.isVisible()
    screen.close()
    click(at("guns").side.hint.off)
    assert not settings.hints and not at("jump").side.hint.isVisible()


@pytest.mark.parametrize("scene", ["guns", "jettison"])
def test_tab_reaches_every_control_and_each_has_a_name(at, scene):
    screen = at(scene)
    reached = set()
    for _ in range(20):
        press(screen, "Tab")
        reached.add(screen.focusWidget())
    controls = [*screen.findChildren(QAbstractButton), *screen.findChildren(QAbstractItemView)]
    cards = list(screen.stage.tray.group.cards.values()) if screen.stage.tray else []
    live = [each for each in controls if each.isVisible() and each.isEnabled() and each not in cards]
    assert reached >= set(live)
    assert all(each.accessibleName() for each in (*reached, *cards))


def test_a_name_with_markup_stays_text(at):
    screen = at("take_off")
    pilot = screen.tour.crew["pilot"]
    screen.tour.men[pilot.id] = structs.replace(pilot, name="Zoë <b>O'Neil</b>&Co")
    press(screen, "Space")
    assert "&lt;b&gt;O'Neil&lt;/b&gt;&amp;Co" in screen.ship.crew.lines[2].toolTip()


def test_a_suspended_screen_takes_no_commands(at, settings, qtbot):
    screen = at("turns_end")
    with qtbot.waitSignal(screen.records_wanted):
        press(screen, "R")
    screen.suspend()
    press(screen, "Ctrl+3")
    assert settings.pace == "decisions"
