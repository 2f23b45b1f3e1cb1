"""A squadron in the real window."""

from collections import defaultdict

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest

from bomber_campaign.autopilot.policy import POLICIES
from bomber_campaign.campaign.tour import Practice
from bomber_campaign.gui.mission.controller import State
from bomber_campaign.referee.questions import Choice, DiceWanted
from bomber_campaign.saves import save_folder
from bomber_campaign.saves.saved_tour import SavedTour
from tests.gui.driver import breathe, click, dialog_over, fly_mission, fly_until, press, wait_for, waiting_at
from tests.gui.shell.game import AWKWARD, launch, showing, type_over, words_on
from tests.squadron.raids import logs, squadron, told


@pytest.fixture
def window(qtbot):
    window = launch(qtbot)
    window.settings.pace = "what_matters"
    window.setUpdatesEnabled(False)
    return window


def begin(window, *seed, **plan):
    """As far as the take-off."""
    window.drop_tour()
    window._begin(squadron(*seed, **plan))
    fly_until(window.stage.current, "take_off")
    return window.stage.current


def settle(screen):
    """Until play has stopped, and the autopilot has done all that it can."""
    controller = screen.controller
    wait_for(lambda: controller.state is not State.PLAYING, 60_000)
    wait_for(lambda: controller.state is State.PAUSED or not controller._slices.isActive())


def flown_by_hand(screen):
    return [bomber.crew for bomber in screen.overview.sky.view.bombers if bomber.by_hand]


def plate_of(screen, crew):
    return next(berth for berth in screen.overview.sky.placed().berths if berth.bomber.crew == crew)


def test_a_squadron_is_chosen_named_and_ordered_by_keys(window):
    press(window, "N")
    screen = window.stage.current
    assert "bomb_on_leader" not in screen.chooser.options.of_those_offered(["bomb_on_leader"])
    screen.squadron.box.setFocus()
    press(window, "Space")
    assert screen.chooser.options.of_those_offered(["bomb_on_leader"]) == ("bomb_on_leader",)
    click(screen.bar.primary)
    press(window, "Return")
    QTest.keyClicks(window.focusWidget(), AWKWARD)
    press(window, "Tab")
    QTest.keyClicks(window.focusWidget(), "Mine")
    press(window, "Ctrl+Down", "Return")
    tour = window.play.tour
    assert (tour.info.name, tour.formation, tour.bomber.name) == (AWKWARD, [2, 1, 3, 4, 5, 6], "Mine")

    screen = window.stage.current
    fly_until(screen, "take_off")
    target = screen.controller.flight.target
    assert screen.controller.flight.place == "middle"
    press(window, "N")
    type_over(dialog_over(window).form.fields[1], "Renamed")
    press(window, "Ctrl+Up", "Return")
    fly_until(screen, "take_off")
    assert (screen.controller.flight.place, screen.controller.flight.target) == ("lead", target)
    press(window, "Ctrl+W")
    assert "Raid 1 of 25 · 6 bombers" in words_on(window)
    press(window, "Space")
    assert (window.play.tour.formation[0], window.play.tour.bomber.name) == (1, "Renamed")


def test_flying_one_of_six_takes_at_most_three_inputs_more_than_the_same_mission_alone(window):
    screen = begin(window, 4, bombers=6, flown=6)
    among_others = fly_mission(screen)
    assert showing(window) == "RaidDebriefing"
    hers, dice = window.play.tour.brief_raid().missions[1].log, defaultdict(list, {"G-4": [2]})
    for roll in (line.roll for line in hers if line.roll):
        dice[roll.chart].append(roll.natural)
    window.drop_tour()
    window._begin(SavedTour.for_practice(Practice("eighth", number=7, dice=dice), 1))
    alone = fly_mission(window.stage.current)
    own = [line.kind for line in hers if not line.kind.startswith("neighbour")]
    assert [line.kind for line in window.play.tour.in_hand.log] == own
    assert among_others <= alone + 3


def test_changing_places_keeps_the_plan_that_was_made_at_the_airfield(window):
    tour = squadron(options=("airfield",))
    tour.brief_raid().fly_out(POLICIES["plain"](), lambda: None)
    tour.dismiss_debriefing()
    tour.brief_raid()
    window._begin(tour)
    screen = window.stage.current
    fly_until(screen, "take_off")
    settle(screen)
    before = screen.controller.raid.raid.flights
    press(window, "N", "Ctrl+Down", "Return")
    fly_until(screen, "take_off")
    settle(screen)
    after = screen.controller.raid.raid.flights
    assert list(after) == [2, 1, 3]
    assert all(replace(after[n], place=was.place, given=was.given) == was for n, was in before.items())


def test_any_of_twelve_is_taken_over_or_handed_back_in_one_key_or_click(window):
    screen = begin(window, bombers=12)
    press(window, "Q", "=", "0", "1")
    assert flown_by_hand(screen) == [10, 12]
    click(screen.overview.sky, plate_of(screen, 11).plate.center().toPoint())
    assert flown_by_hand(screen) == [10, 11, 12]
    screen.overview.sky.setFocus()
    press(window, "Home", "Down", "Return")
    assert flown_by_hand(screen) == [2, 10, 11, 12]
    assert screen.overview.ship.heading.text() == window.play.tour.bomber_of(2).name
    press(window, "H")
    assert not flown_by_hand(screen) and screen.bar.button("all").label == "Take all over"
    assert not screen.controller.raid.raid.taken_off
    click(screen.overview.sky, plate_of(screen, 5).drawing.center().toPoint())
    assert screen.top.masthead.name == window.play.tour.bomber_of(5).name and screen.ship.isVisible()
    press(window, "Y", "Q")
    assert flown_by_hand(screen) == [5]


def test_with_none_flown_one_key_flies_the_raid_as_the_command_line_would(window):
    screen = begin(window, flown=6)
    press(window, "Y", "Space", "Ctrl+Z")
    assert fly_until(screen, "over") == 0 and screen.overview.isVisible()
    unseen = squadron(flown=6).brief_raid()
    unseen.fly_out(POLICIES["best"](), lambda: None)
    assert logs(screen.controller.raid) == logs(unseen)
    news = [each.line for each in screen.overview.log.rows]
    assert sum(line.kind == "target" for line in news) == 1
    assert all(line in news for log in logs(unseen).values() for line in log if line.kind == "kill")


def test_the_player_flies_each_of_his_in_turn_and_nothing_is_shown_or_saved_ahead(window):
    screen = begin(window)
    press(window, "Q", "3", "Q")
    raid, asked = screen.controller.raid, set()
    while waiting_at(screen) != "over":
        asked.add(window.play.tour.watched)
        turn = len(screen.controller.session.turns) - 1
        saved = window.play.tour.file.db.execute("SELECT MAX(turn) FROM entries").fetchone()[0]
        assert max(saved, *(log[-1].turn for log in logs(raid).values() if log)) <= turn
        press(window, "Space")
        settle(screen)
        wait_for(lambda: screen.controller.settled)
    assert asked == {1, 3}


def test_when_his_bomber_is_gone_the_rest_fly_on_and_she_is_replaced(window):
    window.settings.pace = "decisions"
    screen = begin(window)
    fly_until(screen, "turns_end")
    screen.controller.take(Choice("come_down", "bail_out"))
    name = window.play.tour.bomber.name
    assert screen.bar.prompt.headline == f"{name} is gone."
    press(window, "Space")
    assert fly_until(screen, "over") == 0 and plate_of(screen, 1).bomber.state == "Lost"
    assert screen.bar.prompt.detail == f"Lost: {name}."
    fly_mission(screen)
    debriefing = window.stage.current
    assert debriefing.report.list.rows[0].gone
    press(window, "1")
    type_over(debriefing.hers.aircraft.field, "The Next One")
    press(window, "Return", "Space")
    assert debriefing.hers is None and "A new B-17F: The Next One" in words_on(window)
    press(window, "Space")
    assert window.play.tour.bomber.name == "The Next One" and window.play.tour.crews[1].by_hand


def test_a_bomber_in_trouble_calls_and_waits_to_be_taken_over_or_let_be(window):
    screen = begin(window, bombers=4, flown=11)
    press(window, "Q", "H", "Alt+T")
    wait_for(lambda: window.play.tour.info.calls)
    controller = screen.controller
    fly_until(screen, lambda: controller.call)
    first = controller.call
    assert first[1].serious and controller.raid.missions[first[0]].log[-1] is first[1]
    assert first[1].text in screen.bar.prompt.headline and screen.overview.sky.pointed_at == first[0]
    fly_until(screen, lambda: controller.call not in (None, first))
    crew = controller.call[0]
    assert not flown_by_hand(screen)
    press(window, str(crew))
    settle(screen)
    assert window.play.tour.crews[crew].by_hand and window.play.tour.watched == crew


def test_a_rewind_takes_the_others_back_and_an_undo_is_not_barred_by_them(window):
    window.settings.pace = "decisions"
    screen = begin(window, flown=6, rewinds_allowed=True)
    controller, raid = screen.controller, screen.controller.raid
    fly_until(screen, "turns_end")
    settle(screen)
    first_turn, line = logs(raid), len(controller.in_hand.log) - 1
    controller.take(Choice("abort", True))
    settle(screen)
    press(window, "Ctrl+Z")
    assert logs(raid) == first_turn
    fly_until(screen, lambda: controller.flight.zone == 3 and controller.prompt)
    settle(screen)
    assert all(log[-1].turn == 2 for log in logs(raid).values())
    controller.rewind(line)
    assert logs(raid) == first_turn
    controller.rewind(1)
    assert not raid.raid.taken_off


def test_the_player_types_what_all_share_and_none_of_the_autopilots_own_dice(window):
    window.drop_tour()
    tour = squadron()
    tour.brief().session.use_real_dice(True)
    window._begin(tour)
    screen, typed = window.stage.current, []
    while "B-2" not in typed:
        settle(screen)
        if isinstance(prompt := screen.controller.prompt, DiceWanted):
            assert tour.watched == 1
            typed.append(prompt.chart.id)
            press(window, *"1" * len(prompt.chart.dice.throws[0]), "Return")
        else:
            wait_for(lambda: screen.controller.settled)
            press(window, "Space")
    raid = screen.controller.raid
    assert all(log[-1].turn == 0 for crew, log in logs(raid).items() if crew != 1)
    screen.controller.hand_over(1, by_hand=False)
    fly_until(screen, "over")
    assert typed[0] == "G-1" and {told(raid, crew, "target")[0].roll.faces for crew in (1, 2, 3)} == {(1,)}
    assert [mission.mission.typed_dice for mission in raid.missions.values()] == [True, False, False]
    weather = [
        next(line.roll for line in log if line.roll and line.roll.chart == "O-1")
        for log in logs(raid).values()
    ]
    assert [roll.faces for roll in weather] == [(1, 1)] * 3


def test_a_squadrons_tour_to_its_verdict_with_a_break_in_mid_raid(window):
    path = save_folder.free_path("Kestrel")
    screen = begin(window, flown=23, path=path)
    fly_until(screen, lambda: screen.controller.flight.zone == 3)
    settle(screen)
    press(window, "Q")
    before = logs(screen.controller.raid), screen.overview.sky.view, screen.bar.prompt
    press(window, "Ctrl+W", "Space", "Q")
    screen = window.stage.current
    assert (logs(screen.controller.raid), screen.overview.sky.view, screen.bar.prompt) == before
    window.play.tour.file.disk.execute("PRAGMA synchronous = OFF")
    press(window, "F")
    stamps = []
    while showing(window) == "SquadronScreen":
        fly_mission(window.stage.current)
        stamps.append(window.stage.current.report.stamp.words)
        press(window, "Space")
    breathe()
    lead = stamps.count("victory") - stamps.count("defeat")
    assert len(stamps) - stamps.count("Not counted") == 2 and window.play.tour.crews[1].by_hand
    assert window.stage.current.stamp.words == f"Tour {'won' if lead > 0 else 'lost' if lead else 'drawn'}"
