"""Playing a step at a time: orders, taking them back, and what each side may read."""

import pytest

from bomber_campaign.referee.questions import IllegalAnswer
from bomber_campaign.saves.battles.match import Match
from bomber_campaign.tabletop.battle_state import Pose, Setup
from bomber_campaign.tabletop.games import load_game
from bomber_campaign.tabletop.hexes import axial
from bomber_campaign.tabletop.orders import Orders, Unit


def begin(game, side, **setup):
    return run(Match(load_game(Setup(game, side, seed=1, **setup))))


def run(match):
    while match.running:
        match.step()
    return match


def suggest_all(match):
    match.entrust(craft.id for craft in match.battle.aircraft)
    return run(match)


def play_until(match, stop):
    while not (match.over or stop(match)):
        match.go_on()
        run(match) if match.orders is None else suggest_all(match)
    return match


@pytest.mark.parametrize(
    "answer", [None, ["N1", ""], ["N1", "", 3], ["Y1", "", "8,8 E"], ["N1", "", "9,8 E"], ["N9", "", "8,8 E"]]
)
def test_an_illegal_order_is_refused_and_changes_nothing(answer):
    match = begin("box", "bombers")
    with pytest.raises(IllegalAnswer):
        match.give(answer)
    assert (match.battle, match.log) == (match.game.deploy(), [])


@pytest.mark.parametrize("key", ["", "level", "level,x,0,W", "level,-99,0,W", "up,-9,0,W", "level,-9,0,Q"])
def test_nor_does_a_made_up_hex_move_get_through(key):
    with pytest.raises(IllegalAnswer):
        begin("convention", "interceptors").give(["1a", "", key])


def test_a_move_can_be_taken_back_with_its_line_of_the_log():
    match = begin("box", "bombers")
    match.give(["S2", "", "4,13 E"])
    assert [line.text for line in match.log] == ["B-17 S2: ahead 1."]
    assert match.undo() == "S2"
    assert (match.battle, match.log, match.can_undo) == (match.game.deploy(), [], False)


def test_play_waits_after_the_last_move_and_it_can_be_taken_back_past_the_computers():
    match = suggest_all(begin("box", "bombers"))
    assert match.held and len(match.log) == 8
    match.go_on()
    assert [unit.craft for unit in run(match).orders.waiting] == ["R1", "R2", "R3", "R4"]
    match.undo()
    assert (len(match.log), len(match.orders.waiting), match.battle.phase) == (7, 1, 0)


def test_nothing_can_be_taken_back_once_dice_are_rolled():
    match = play_until(begin("box", "interceptors"), lambda m: m.orders and m.orders.task == "fire")
    assert match.can_undo
    match.give(match.game.suggest(match.orders))
    with pytest.raises(IllegalAnswer):
        match.undo()


def test_nor_once_the_hidden_cards_are_turned_up():
    match = suggest_all(begin("arcs", "bombers"))
    assert match.held and match.can_undo
    match.go_on()
    assert run(match).battle.turn == 2 and not match.can_undo


def test_one_squadron_can_be_left_to_the_computer():
    match = begin("box", "interceptors")
    match.entrust(["Y1", "Y2", "Y3", "Y4"])
    assert {unit.craft[0] for unit in run(match).orders.waiting} == {"W", "J"}


def test_the_flights_that_the_player_does_not_fly_are_rivals():
    match = suggest_all(begin("convention", "interceptors", flights=2))
    assert [line.who for line in match.log if line.kind == "moved"] == ["1a", "1b", "2a", "2b"]
    match.go_on()
    assert run(match).battle.turn == 2


def test_the_enemys_counters_are_secret_until_the_battle_is_over():
    match = play_until(begin("arcs", "bombers", level="basic"), lambda m: m.battle.turn == 9)
    theirs = [line for line in match.log if line.kind == "counter" and line.who[0] != "A"]
    assert theirs and not any(map(match.may_read, theirs))
    assert not any(craft.damage for craft in match.battle.flying("interceptor"))
    assert all(map(play_until(match, lambda m: False).may_read, theirs))


@pytest.mark.parametrize(("game", "turns"), [("box", 3), ("convention", 3), ("arcs", 6)])
def test_every_roll_is_in_the_log_with_its_reading(game, turns):
    match = play_until(begin(game, "bombers"), lambda match: match.battle.turn > turns)
    rolls = sum(bool(chart) for turn in match.session.turns for chart in turn.shown)
    assert rolls == sum(bool(line.faces and line.text and line.reading) for line in match.log) > 0


def test_bombers_fire_unasked_but_not_while_a_move_can_be_taken_back():
    match = begin("box", "bombers")

    def fired():
        return any(line.phase == "Bombers fire" for line in match.log)

    while not fired():
        while match.orders:
            assert match.orders.task == "move" or match.battle.phase == 5
            match.give(match.game.suggest(match.orders))
        assert not fired() and match.held == match.can_undo
        match.go_on()
        run(match)


@pytest.mark.parametrize(("beyond", "asked"), [(13, True), (15, False)])
def test_who_fires_first_is_asked_only_if_a_kill_could_open_a_shot(beyond, asked):
    """Two fighters face R1 from either side. R2 is on Y1's line too, within four hexes or not."""
    game = load_game(Setup("box", "interceptors"))
    battle = game.deploy()
    for name, place, heading in (
        ("Y1", (10, 10), 0), ("R1", (11, 10), 0), ("R2", (beyond, 10), 0), ("Y2", (11, 11), 240),
    ):  # fmt: skip
        battle.craft(name).pose = Pose(*axial(*place), heading, 0)
    assert [game.prospects(battle, battle.craft(name))[0].target for name in ("Y1", "Y2")] == ["R1", "R1"]
    orders = Orders("fire", battle, [Unit("Y1"), Unit("Y2")], lambda unit: {"fire": None})
    assert game.foregone(orders) == (None if asked else Unit("Y1"))


def test_the_card_that_must_follow_an_immelmann_is_not_asked_for_nor_taken_back():
    match, name = begin("arcs", "interceptors"), "Y1"

    def plan(card):
        unit = next(unit for unit in match.orders.waiting if unit.craft == name)
        options = match.orders.options(unit)
        match.give([name, unit.part, next(key for key in options if key.lower().startswith(card))])

    plan("straight, fast")
    plan("reversal")
    play_until(suggest_all(match), lambda match: match.battle.turn == 2 and match.orders)
    assert match.orders.task == "plan" and name not in {unit.craft for unit in match.orders.waiting}
    assert not match.battle.craft(name).plans[-1].fast and not match.can_undo
