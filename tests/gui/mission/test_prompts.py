"""Every kind of prompt, and backing out of every dialog."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from bomber_campaign.autopilot.policy import POLICIES
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.referee.questions import Question
from tests.gui.driver import (
    breathe,
    click,
    click_fighter,
    click_gun,
    dialog_over,
    fly_until,
    press,
    wait_for,
    waiting_at,
)
from tests.gui.mission.scenes import EVENTS, RADIO_ROOM, SCENES, Scene, engines_stopped, shelled


def moment(screen):
    session = screen.controller.session
    return session.game.encode(session.state), len(screen.side.log.lines), waiting_at(screen)


def kinds(screen):
    return [line.kind for line in screen.side.log.lines]


def card_words(screen):
    return [(card.title.text(), card.detail.text()) for card in screen.stage.tray.group.cards.values()]


@pytest.mark.parametrize("name", [name for name in SCENES if name != "over"])
def test_escape_and_closing_change_nothing_and_space_takes_the_suggestion(at, show, name):
    screen = at(name)
    before, session = moment(screen), screen.controller.session
    press(screen, "Esc")
    assert moment(screen) == before
    screen.suspend()
    screen.close()
    screen.tour.reload()

    screen = show(screen.tour)
    assert moment(screen) == before
    assert screen.bar.headline.text() and screen.bar.detail.text()
    session, prompt = screen.controller.session, screen.controller.session.prompt
    turn, best = session.turns[-1], POLICIES["best"]()
    suggested = best.answer(session.state, prompt) if isinstance(prompt, Question) else None
    press(screen, "Space")
    assert moment(screen) != before
    if suggested is not None:
        assert [kept.answer for kept in turn.tape.answers if kept.name == prompt.name][-1] == suggested


@pytest.mark.parametrize(
    ("scene", "key"),
    [
        ("turns_end", "M"),
        ("turns_end", "T"),
        ("turns_end", "D"),
        ("jump", "J"),
        ("last_chance", "F"),
        ("night", "J"),
    ],
)
def test_cancel_escape_and_closing_a_dialog_change_nothing(at, scene, key):
    screen = at(scene)
    before = moment(screen)
    for back_out in (lambda d: click(d.cancel_button), lambda d: press(d, "Esc"), lambda d: d.close()):
        press(screen, key)
        buttons = dialog_over(screen).findChildren(KeyButton)
        assert all(each.width() >= each.sizeHint().width() for each in buttons if each.isVisible())
        back_out(dialog_over(screen))
        breathe()
        assert dialog_over(screen) is None
        assert moment(screen) == before
    press(screen, key)
    screen.suspend()
    screen.close()
    assert moment(screen) == before


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ("take_off", ["No damage"]),
        ("laden", ["E1: stopped", "cannot keep formation"]),
        ("descend", ["Tail gunner, no heat", "frostbite"]),
        ("before_target", ["Bombsight: out", "Bombs will miss"]),
    ],
)
def test_a_key_opens_the_damage_report(at, scene, words):
    screen = at(scene)
    before = moment(screen)
    press(screen, "I")
    assert all(each in dialog_over(screen).page.toPlainText() for each in words)
    press(screen, "Esc")
    assert dialog_over(screen) is None and moment(screen) == before


def laid(screen):
    return {
        gun.id: [(shot.fighter, shot.note) for shot in gun.laid]
        for gun in screen.stage.board.view.guns
        if gun.laid
    }


def test_a_gun_is_laid_by_clicking_it_and_then_a_fighter(at):
    screen = at("guns")
    suggested = laid(screen)
    click(screen.bar.button("clear"))
    assert screen.bar.primary.label == "Hold all fire"
    click_gun(screen, "port_waist")
    click_fighter(screen, 3)  # at 3 o'clock, on the other side
    assert laid(screen) == {}
    click_fighter(screen, 5)
    assert laid(screen) == {"port_waist": [("5", "")]}
    press(screen, "B")
    assert laid(screen) == suggested

    press(screen, "C", "5", "1", "Space")
    assert screen.controller.flight.ammunition["top"] == 15
    assert screen.controller.flight.ammunition["tail"] == 23


def test_switching_to_real_dice_keeps_the_guns_as_laid(at):
    screen = at("guns")
    press(screen, "C", "5", "1", "Ctrl+D")
    assert laid(screen) == {"top": [("1", "")]} and screen.commands.real_dice.isChecked()


def test_spray_fire_spends_three_bursts_and_a_gun_can_hold_fire(at):
    screen = at("guns")
    press(screen, "C", "S", "0", "4", "S", "5", "1", "6", "4")
    assert laid(screen) == {"top": [("1", "")], "radio": [("4", "")], "tail": [("4", "spray")]}
    press(screen, "5", "H")
    board = screen.stage.board
    click(board, board.placed().cards["radio"].center().toPoint(), Qt.MouseButton.RightButton)
    assert list(laid(screen)) == ["tail"]
    press(screen, "Space")
    spray = next(line for line in screen.side.log.lines if line.kind.startswith("spray"))
    assert (spray.facts["gun"], screen.controller.flight.ammunition["tail"]) == ("tail", 20)


def test_the_navigator_fires_only_one_of_his_guns(show):
    from_both_sides = SCENES["guns"].with_dice({"B-3": [14]})  # 12 high, 10:30 high and 1:30 high among them
    screen = show(from_both_sides.reached())
    press(screen, "C")
    for gun in screen.stage.board.view.guns[1:3]:
        click_gun(screen, gun.id)
        click_fighter(screen, gun.shots[0].fighter)
        assert list(laid(screen)) == [gun.id]
    for gun in screen.stage.board.view.guns[1:3]:
        press(screen, "2", gun.shots[0].fighter)
        assert list(laid(screen)) == [gun.id]


def test_each_fighter_shows_his_threat(at):
    # M-3: from 12 o'clock he hits on 5 or 6, from 3 or 9 on 4 or more, and from 6 o'clock on 3 or more.
    notes = {each.position.split()[0]: each.note for each in at("guns").stage.board.view.fighters}
    assert (notes["12"], notes["3"], notes["6"]) == ("threat 33%", "threat 50%", "threat 67%")


def test_the_player_chooses_whom_the_escort_drives_off(at):
    screen = at("drive_off")
    for fighter in screen.stage.board.view.picked:
        click_fighter(screen, fighter)
    assert not screen.bar.primary.isEnabled()
    press(screen, "1", "2", "Space")
    gone = [line.facts["position"] for line in screen.side.log.lines if line.kind == "driven_off"]
    assert gone == ["12 high", "1:30 high"]


def test_a_lancaster_corkscrews_or_holds_steady(at):
    screen = at("evade")
    assert {screen.bar.button(name).label for name in ("yes", "no")} == {"Corkscrew", "Hold steady"}
    assert "operation" in screen.top.masthead.progress.label.lower()
    click(screen.bar.button("no"))
    assert "evades" not in kinds(screen)
    fly_until(screen, "evade")
    click(screen.bar.button("yes"))
    assert screen.stage.board.view.subtitle == "Corkscrewing"


def test_a_card_is_chosen_by_click_number_or_arrow(at):
    screen = at("jettison")
    click(screen.stage.tray.group.cards["1"])
    assert screen.bar.primary.label == "Keep the bombs"
    press(screen, "1")
    assert screen.bar.primary.label == "Jettison"
    press(screen, "Right", "Space")
    assert (screen.controller.flight.bombs, screen.controller.flight.formation) == ("aboard", "out")


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ("alps", "17% to hit a mountain"),  # 10 to 12 on two dice
        ("descend", "frostbite: 50%"),  # BL-5
        ("repair", "33% that it fires again, 17% that it breaks"),  # M-5.repair
        ("forced_down", "42% that all are picked up (−4 no engines)"),  # G-10 needs 4, so 8 or more
        ("terrain", "In Netherlands all are captured"),
        ("mountains", "We turn back"),
        ("volunteer", "60"),
    ],
)
def test_cards_say_what_follows(at, scene, words):
    assert any(words in detail for _, detail in card_words(at(scene)))


def test_turning_back_says_whether_it_counts(at):
    screen = at("turns_end")
    assert "will not count" in screen.bar.button("abort").accessibleDescription()
    press(screen, "T", "Return")
    assert not screen.controller.flight.counts
    press(screen, "U")
    assert screen.controller.flight.outbound
    assert "It counts" in at("before_target").bar.detail.text()


def test_coming_down_by_choice_shows_the_parachutes(at):
    screen = at("turns_end")
    press(screen, "D")
    click(dialog_over(screen).ways.cards["bail_out"])
    click(dialog_over(screen).accept_button)
    assert screen.controller.flight.ending == "bailed_out"
    assert screen.stage.board.isVisible()
    assert screen.stage.board.view.parachutes == kinds(screen).count("parachute_opens") > 0


def test_chosen_men_jump_before_the_landing(at):
    screen = at("jump")
    press(screen, "J")
    box = dialog_over(screen).boxes["tail"]
    click(box, box.rect().adjusted(10, 10, 0, 0).topLeft())
    click(dialog_over(screen).accept_button)
    crew = screen.controller.flight.crew
    assert (crew["tail"].returned, crew["pilot"].returned) == ("parachuted", "landed")


def drag(stations, *rows):
    start, end = (stations.visualItemRect(stations.rows[row]).center() for row in rows)
    QTest.mousePress(stations.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(stations.viewport(), end)
    QTest.mouseRelease(stations.viewport(), Qt.MouseButton.LeftButton, pos=end)


def test_a_move_says_what_it_costs_and_a_pilot_stays_in_his_seat(at):
    screen = at("turns_end")
    press(screen, "M")
    dialog = dialog_over(screen)
    drag(dialog.stations, 0, 5)
    drag(dialog.stations, 7, 8)
    costs = [row.text(2) for row in dialog.stations.rows]
    assert costs[0] == "No radio, shoots worse: not his own gun"
    assert costs[5] == "Bombs will miss, shoots worse: not his own gun"
    assert costs[7:] == ["", "", ""]  # The waist gunners are at home on either side.
    drag(dialog.stations, 9, 2)
    assert "cannot go to the pilot’s station" in dialog.problem.text()
    assert dialog.stations.rows[9].text(1) == screen.tour.crew["tail"].name


def test_a_barred_action_stays_in_view_with_its_reason(show):
    no_intercom = shelled(RADIO_ROOM) | {"P-4": [3], "B-1": [6, 5], "B-3": [11, 11]}
    screen = show(Scene("turns_end", no_intercom).reached())
    assert (screen.bar.button("lull").label, screen.bar.button("lull").isEnabled()) == (
        "Move crew: no lull",
        False,
    )
    screen = show(Scene("guns", no_intercom, zone=3).reached())
    move = screen.bar.button("move")
    assert (move.label, move.isVisible(), move.isEnabled()) == ("Move crew: intercom out", True, False)


def test_after_a_swap_each_man_who_jumps_keeps_his_station_and_shows_his_fate(show, settings):
    screen = show(
        Scene("turns_end", {"G-6": [6] * 10, "G-7.evade": [6] * 10}, target="Paris", zone=3).reached()
    )
    press(screen, "M", "End", "1", "Return")
    settings.pace = "roll_by_roll"
    press(screen, "D")
    click(dialog_over(screen).ways.cards["bail_out"])
    click(dialog_over(screen).accept_button)
    while waiting_at(screen) != "over":
        rows = [line.man for line in screen.ship.crew.lines]
        assert len({row.role for row in rows}) == 10 and rows[0].name == screen.tour.crew["tail"].name
        wait_for(lambda: screen.controller.settled)
        press(screen, "Space")
    assert {line.man.trouble for line in screen.ship.crew.lines} == {"evaded"}


@pytest.mark.parametrize("how", ["drag", ("End", "9"), ("End", "Shift+Up")])
def test_sending_a_man_to_a_manned_station_swaps_the_two(at, how):
    screen = at("turns_end")
    press(screen, "M")
    if how == "drag":
        drag(dialog_over(screen).stations, 9, 8)
    else:
        press(screen, *how)
    click(dialog_over(screen).accept_button)
    seats = screen.controller.flight.seats
    assert (seats["tail"], seats["starboard_waist"]) == ("starboard_waist", "tail")
    assert screen.ship.crew.lines[-1].man.name == screen.tour.crew["starboard_waist"].name


def test_ammunition_is_passed_as_filled_in_and_too_much_is_refused(at):
    screen = at("empty_gun")
    press(screen, "M")
    dialog = dialog_over(screen)
    assert sum(box.value() for box in dialog.bursts.values()) == 2
    dialog.bursts["nose", "radio"].setFocus()
    press(screen, "Up")
    click(dialog.accept_button)
    assert "cannot hold" in dialog.problem.text()
    click(dialog.reset)
    dialog.bursts["nose", "radio"].setFocus()
    press(screen, "Up")
    click(dialog.accept_button)
    ammunition = screen.controller.flight.ammunition
    assert (ammunition["nose"], ammunition["radio"]) == (13, 2)


def test_a_rabbits_foot_is_spent_on_the_chosen_roll(at):
    screen = at("last_chance")
    press(screen, "F", "End", "Up", "Return")
    assert [line.roll.chart for line in screen.side.log.lines if line.roll and line.roll.rerolled] == [
        "BL-1.tank"
    ]
    assert screen.controller.flight.feet == 0


def test_a_foot_is_suggested_after_a_bad_roll_and_can_be_kept(show):
    with_a_foot = {"B-1": [6, 5], "B-3": [66, 11], "B-7": [7]}
    screen = show(Scene("guns", engines_stopped(2) | with_a_foot, options=EVENTS).reached())
    press(screen, "C", "Space")
    assert screen.bar.primary.label == "Roll it again"
    before = moment(screen)
    press(screen, "G")
    assert moment(screen) == before and screen.bar.primary.label != "Roll it again"
    assert screen.controller.flight.feet == 1


def test_the_end_waits_for_the_player_to_ask_for_the_debriefing(at, qtbot):
    screen = at("over")
    with qtbot.waitSignal(screen.finished):
        press(screen, "Space")


@pytest.mark.parametrize(
    ("scene", "reason"),
    [("jettison", "Jettison: "), ("repair", "Try: "), ("volunteer", "Stand down: "), ("take_off", "")],
)
def test_a_suggestion_shows_its_reason(at, scene, reason):
    label = at(scene).side.reason
    assert label.isVisible() == bool(reason) and label.text().startswith(reason)
