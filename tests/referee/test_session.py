"""Stepping, pausing, real dice, undo, rewind and rolling again."""

import msgspec
import pytest

from bomber_campaign.referee.questions import Choice, DiceWanted, IllegalAnswer
from bomber_campaign.referee.session import Session, Turn, seeded

from .toy import Toy, begin, loaded_dice, reveal_all


def at_the_question():
    session = begin()
    reveal_all(session)
    return session


def at_the_turns_end():
    session = at_the_question()
    session.answer("high")
    reveal_all(session)
    return session


def reopen(session, game=None, dice=loaded_dice):
    turns = msgspec.json.decode(msgspec.json.encode(session.turns), type=list[Turn])
    return Session(game or Toy(), turns, dice, session.real_dice)


def test_entries_come_one_at_a_time_and_the_state_never_runs_ahead_of_them():
    session = begin()
    assert (session.state, session.prompt) == ([], None)
    session.reveal()
    assert session.reveal().entry.roll.faces == (1,)
    assert (session.state, session.prompt, session.offered) == (["begins", "A1"], None, [])
    assert (reveal_all(session), session.prompt.name) == ("B2 C3", "bet")


def test_play_goes_on_through_the_turns_to_the_end():
    session = at_the_turns_end()
    session.take(Choice("wave", True))
    assert reveal_all(session) == "waves ends begins A2 C4"
    session.answer("low")
    reveal_all(session)
    session.take(None)
    assert (session.over, reveal_all(session), session.over) == (False, "ends", True)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda session: session.answer("middle"),
        lambda session: session.take(None),
        lambda session: session.take(Choice("wave", True)),
        lambda session: session.take(Choice("whistle", "yes")),
        lambda session: session.give_dice((1,)),
        lambda session: session.undo(),
        lambda session: session.reroll(session.frames[0]),
    ],
)
def test_what_is_not_legal_is_refused_and_changes_nothing(attempt):
    session = at_the_question()
    before = msgspec.json.encode(session.turns)
    with pytest.raises(IllegalAnswer):
        attempt(session)
    assert (msgspec.json.encode(session.turns), session.prompt.name) == (before, "bet")


def test_a_quiet_offer_stays_open_until_the_next_roll():
    session = at_the_question()
    assert [question.name for question in session.offered] == ["whistle"]
    session.take(Choice("whistle", True))
    assert (reveal_all(session), session.prompt.name) == ("whistles", "bet")
    assert [question.name for question in at_the_turns_end().offered] == ["wave"]


def test_real_dice_are_asked_for_roll_by_roll_and_survive_reopening():
    session = begin(real_dice=True)
    assert (reveal_all(session), session.prompt.chart.id) == ("begins", "A")
    with pytest.raises(IllegalAnswer, match="1d6 cannot roll 7"):
        session.give_dice((7,))
    session.give_dice((6,))
    session = reopen(session)
    assert (reveal_all(session), type(session.prompt)) == ("A6", DiceWanted)
    session.use_real_dice(False)
    assert reveal_all(session) == "C3"


def test_taking_up_real_dice_keeps_the_rolls_already_seen():
    session = begin()
    session.reveal(), session.reveal()
    session.use_real_dice(True)
    assert (session.state, session.prompt.chart.id) == (["begins", "A1"], "B")


def test_a_choice_can_be_undone_until_a_roll_is_seen():
    session = at_the_question()
    session.answer("high")
    session.reveal()
    session.undo()
    session.answer("low")
    assert (reveal_all(session), session.can_undo) == ("low C4", False)


def test_undo_reaches_back_into_the_last_turn():
    session = at_the_turns_end()
    session.take(None)
    session.reveal(), session.reveal()
    assert len(session.turns) == 2
    session.undo()
    assert (len(session.turns), session.prompt.moment, session.state[-1]) == (1, "end", "C4")


def test_rewinding_forgets_later_answers_and_dice():
    session = begin(real_dice=True)
    for face in (2, 5):
        reveal_all(session)
        session.give_dice((face,))
    reveal_all(session)
    session.answer("high")
    session.rewind(0, 2)
    assert (session.state, session.prompt.chart.id, session.restarted) == (["begins", "A2"], "C", False)


def test_rewinding_to_an_earlier_turn_asks_its_question_again():
    session = at_the_turns_end()
    session.take(None)
    reveal_all(session)
    session.rewind(0, 4)
    assert (len(session.turns), session.prompt.name) == (1, "bet")


def test_only_one_roll_is_rolled_again_and_later_dice_are_reused_where_still_needed():
    session = begin(real_dice=True)
    for face in (1, 5, 6):
        reveal_all(session)
        session.give_dice((face,))
    reveal_all(session)
    session.reroll(session.frames[1])
    session.give_dice((4,))
    assert (reveal_all(session), session.prompt.name) == ("A4 C6", "bet")
    assert [frame.entry.roll.rerolled for frame in session.frames[1:]] == [True, False]


def test_a_roll_made_again_is_new_each_time_and_survives_reopening():
    session = at_the_question()
    for expected in ("A2 C3", "A3 B2 C3"):
        session.reroll(session.frames[1])
        session = reopen(session)
        assert reveal_all(session) == expected


def test_a_roll_before_the_last_decision_cannot_be_rolled_again_nor_a_reroll_undone():
    session = at_the_turns_end()
    with pytest.raises(IllegalAnswer, match="since the last decision"):
        session.reroll(session.frames[1])
    session.reroll(session.frames[-1])
    assert (session.can_undo, reveal_all(session)) == (False, "C5")


def test_dice_already_seen_outlast_a_change_of_seed():
    session = reopen(at_the_question(), dice=lambda *_: (6,))
    assert (session.state, session.restarted) == (["begins", "A1", "B2", "C3"], False)


@pytest.mark.parametrize("changed", [Toy(first="C"), Toy(question="wager")])
def test_a_turn_that_the_rules_no_longer_fit_starts_again_and_only_that_turn(changed):
    session = at_the_turns_end()
    session.take(None)
    reveal_all(session)
    session.answer("low")
    session = reopen(session, changed)
    assert (session.restarted, len(session.turns), session.frames) == (True, 2, [])
    assert session.state == ["begins", "A1", "B2", "C3", "high", "C4", "ends"]


def test_seeded_dice_depend_on_the_seed_the_turn_and_the_roll_alone():
    chart = Toy().charts["A"][""]

    def rolls(seed, turn, again=0):
        return [seeded(seed)(turn, chart, index, again) for index in range(20)]

    assert rolls("1", 0) == rolls("1", 0)
    assert rolls("1", 0) not in (rolls("2", 0), rolls("1", 1), rolls("1", 0, again=1))
