"""Typed dice, undo, rewinds, and coming back to a saved mission."""

import pytest
from PySide6.QtTest import QTest

from bomber_campaign.campaign.tour import Practice
from bomber_campaign.charts.dice import dice_named
from bomber_campaign.gui.mission.decisions.roll_dice import read_faces
from bomber_campaign.saves.saved_tour import SavedTour
from tests.gui.driver import click, click_line, dialog_over, fly_until, press, waiting_at


def texts(screen):
    return [line.text for line in screen.side.log.lines]


def type_roll(screen, typed):
    QTest.keyClicks(screen.focusWidget(), typed)
    press(screen, "Return")


@pytest.mark.parametrize(
    ("dice", "typed", "faces"),
    [("1d6", " 4", (4,)), ("2d6", "35", (3, 5)), ("d66", "6, 1", (6, 1)), ("1d20", "17", (17,))],
)
def test_dice_are_read_with_or_without_spaces(dice, typed, faces):
    assert read_faces(typed, dice_named(dice)) == faces


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "2 dice"),
        ("7", "not their total"),
        ("1 2 3", "2 dice"),
        ("70", "not 7"),
        ("-1", "only"),
        ("²3", "only"),
    ],
)
def test_bad_dice_are_refused_with_the_reason(typed, reason):
    with pytest.raises(ValueError, match=reason):
        read_faces(typed, dice_named("2d6"))


def test_typed_dice_are_used_and_can_be_switched_at_any_time(at):
    screen = at("take_off")
    press(screen, "Ctrl+D", "Space")
    assert screen.bar.headline.text().startswith("Roll 1 die on G-5")
    shown = texts(screen)
    for bad, reason in (("7", "1 to 6"), ("x", "only the numbers"), ("3 4", "one number")):
        type_roll(screen, bad)
        assert reason in screen.stage.tray.problem.text()
    press(screen, "Esc")
    assert (texts(screen), waiting_at(screen)) == (shown, "dice")
    type_roll(screen, "6")
    assert screen.controller.flight.cover == "good"
    assert "−2 over water" in screen.bar.detail.text()
    press(screen, "Ctrl+D")
    assert waiting_at(screen) == "turns_end"


def test_a_roll_for_a_gun_names_and_marks_the_gunner_and_the_fighter(at):
    screen = at("guns")
    press(screen, "C", "5", "1", "0", "4", "Ctrl+D", "Space")
    for role, gun, words, fighter in (
        ("engineer", "top", "top turret, at the Fw 190 at 12 high", "1"),
        ("tail", "tail", "tail turret, at the Fw 190 at 6 high", "4"),
    ):
        assert screen.bar.headline.text() == f"{screen.tour.crew[role].surname}, {words}"
        assert "M-1" in screen.bar.detail.text()
        assert [item.id for item in screen.stage.board.view.marked] == [gun, fighter]
        type_roll(screen, "1")


def test_a_mistyped_roll_is_corrected_in_ironman_until_the_next_is_entered(show, saved_tour):
    screen = show(saved_tour())
    press(screen, "Ctrl+D", "Space")
    before = texts(screen)
    type_roll(screen, "1")
    screen.close()

    screen = show(saved_tour())
    click(screen.bar.button("correct"))
    assert texts(screen) == before and not screen.controller.session.can_correct
    type_roll(screen, "6")
    assert screen.side.log.lines[len(before)].roll.faces == (6,)
    after = texts(screen)
    type_roll(screen, "11")
    assert texts(screen) != after
    press(screen, "Ctrl+Z", "Ctrl+Z")
    assert texts(screen) == after and screen.tour.missions[-1].rewinds == 0


def test_the_games_own_dice_cannot_be_corrected(at):
    screen = at("take_off")
    press(screen, "Ctrl+D", "Space")
    type_roll(screen, "1")
    press(screen, "Ctrl+D", "Ctrl+D")
    assert not screen.controller.session.can_correct


def test_the_guns_can_be_laid_again_until_the_first_die_is_typed(at):
    screen = at("guns")
    press(screen, "Ctrl+D", "Space")
    assert waiting_at(screen) == "dice"
    press(screen, "Ctrl+Z")
    assert waiting_at(screen) == "guns" and screen.stage.board.hasFocus()


@pytest.mark.parametrize("theatre", ["eighth", "b17g", "foggia", "lancaster"])
def test_every_campaign_takes_typed_dice(show, theatre):
    screen = show(SavedTour.for_practice(Practice(theatre), 1))
    press(screen, "Ctrl+D")
    fly_until(screen, "dice")
    count = screen.controller.session.prompt.chart.dice.count
    type_roll(screen, "2" * count)
    assert [line.roll.faces for line in screen.side.log.lines if line.roll][-1] == (2,) * count


def test_real_dice_are_still_wanted_after_a_restart(show, saved_tour):
    screen = show(saved_tour())
    press(screen, "Ctrl+D", "Space")
    asked = screen.bar.headline.text()
    screen.close()
    screen = show(saved_tour())
    assert (waiting_at(screen), screen.bar.headline.text()) == ("dice", asked)


def test_a_killed_game_comes_back_at_the_same_line_with_the_same_dice_to_come(show, saved_tour, settings):
    screen = show(saved_tour(rewinds_allowed=True))
    fly_until(screen, "guns")
    settings.pace = "roll_by_roll"
    press(screen, "Space")
    seen, board = texts(screen), screen.stage.board.view
    screen.controller.in_hand.catch_up()
    to_come = [line.text for line in screen.controller.in_hand.log]
    screen.close()

    screen = show(saved_tour())
    assert (texts(screen), screen.stage.board.view) == (seen, board)
    press(screen, "K")
    assert texts(screen) == to_come != seen


def test_undo_takes_back_a_choice_across_a_restart_but_never_a_roll(show, saved_tour):
    screen = show(saved_tour())
    press(screen, "Space")
    fly_until(screen, "turns_end")
    before = texts(screen)
    assert not screen.commands.undo.isEnabled()
    press(screen, "T", "Return")
    screen.close()

    screen = show(saved_tour())
    assert not screen.controller.flight.outbound
    press(screen, "Ctrl+Z")
    screen.close()
    screen = show(saved_tour())
    assert screen.controller.flight.outbound and texts(screen) == before


def test_a_rewind_from_the_log_works_across_a_restart_and_is_recorded(show, saved_tour):
    screen = show(saved_tour(rewinds_allowed=True))
    fly_until(screen, lambda: screen.controller.flight.zone == 3)
    flown = texts(screen)
    screen.close()

    screen = show(saved_tour())
    take_off = [line.kind for line in screen.side.log.lines].index("take_off")
    click_line(screen, take_off)
    for back_out in (lambda d: click(d.cancel_button), lambda d: press(d, "Esc"), lambda d: d.close()):
        click(screen.side.rewind)
        back_out(dialog_over(screen))
        assert texts(screen) == flown
    press(screen, "Ctrl+R", "Return")
    screen.close()

    screen = show(saved_tour())
    assert texts(screen) == flown[: take_off + 1]
    assert screen.tour.missions[-1].rewinds == 1


def test_an_ironman_tour_cannot_rewind(show, saved_tour):
    screen = show(saved_tour())
    click_line(screen, 0)
    press(screen, "Ctrl+R")
    assert not screen.side.rewind.isVisible() and dialog_over(screen) is None


def test_the_player_is_told_when_the_turn_had_to_begin_again(show, saved_tour):
    screen = show(saved_tour())
    screen.tour.file.write(lambda db: db.execute("""UPDATE turns SET shown = '["no such chart"]'"""))
    screen.close()
    screen = show(saved_tour())
    assert screen.side.hint.isVisible() and "begun again" in screen.side.hint.words.text()
