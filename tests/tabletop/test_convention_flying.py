"""The Convention Game's movement, rule by rule."""

import pytest

from bomber_campaign.tabletop.battle_state import FOR_GOOD, Battle, Burst
from bomber_campaign.tabletop.convention.fighters import legal_moves
from bomber_campaign.tabletop.convention.flying import speed_of
from bomber_campaign.tabletop.hexes import distance

from .table import on_hex, play, stock, where

GAME = stock("convention")


def craft(name, kind, column, row, facing="E", level=15, has=(), **state):
    conditions = dict.fromkeys(has, FOR_GOOD)
    return on_hex("convention", name, kind, column, row, facing, level, conditions=conditions, **state)


def bomber(name="b", column=10, row=10, **state):
    return craft(name, "B-17", column, row, **{"formation": "Box"} | state)


def moves(first, *others):
    return legal_moves(GAME.tables, Battle([first, *others]), first)


def labels(first):
    return {move.label for move in moves(first).values()}


def test_sixteen_bombers_in_boxes_at_four_levels_and_six_flights_twenty_hexes_off():
    battle = GAME.deploy()
    bombers, fighters = battle.flying("bomber"), battle.flying("interceptor")
    assert (len(bombers), len(fighters), len(battle.formations("interceptors"))) == (16, 12, 6)
    assert sorted(level for _, level in {(b.formation, b.pose.level) for b in bombers}) == [14, 15, 16, 17]
    assert min(distance(a.pose, b.pose) for a in bombers for b in fighters) >= 20
    assert (GAME.tables.board.columns, GAME.tables.settings.levels) == (70, 24)


def test_the_order_of_a_turn():
    titles = ["Bombers move", "Fighters move", "Out of control", "Declare targets", "Fire"]
    assert [phase.title for phase in GAME.phases] == titles


@pytest.mark.parametrize(
    ("dice", "place", "level", "marks"),
    [
        ([1], (15, 10), 14, 0),
        ([2], (13, 10), 15, 1),
        ([3, 5], (13, 9), 15, 0),
        ([3, 6], (13, 11), 15, 0),
        ([4], (13, 10), 15, 0),
        *(([roll], (14, 10), 15, 0) for roll in range(5, 11)),
    ],
)
def test_a_box_drifts_by_one_d10(dice, place, level, marks):
    box = [bomber(), bomber("c", 8, 12)]
    play(GAME, box, "Bombers move", dice=dice)
    assert (where(box[0]), box[0].pose.level, box[0].climb_marks) == (place, level, marks)
    assert (where(box[1]), box[1].pose.level) == ((place[0] - 2, place[1] + 2), level)


def test_the_third_climb_gains_a_level_and_a_dive_clears_the_marks():
    one, levels = bomber(), []
    for roll in (2, 2, 2, 2, 1):
        play(GAME, [one], "Bombers move", dice=[roll])
        levels.append((one.pose.level, one.climb_marks))
    assert levels == [(15, 1), (15, 2), (16, 0), (16, 1), (15, 0)]


def test_a_box_flies_straight_rather_than_collide_or_cross_a_side_edge():
    one, edge = bomber(), bomber(row=0)
    play(GAME, [one, craft("f", "Me 109", 15, 10, level=14)], "Bombers move", dice=[1])
    play(GAME, [edge], "Bombers move", dice=[3, 1])
    assert (where(one), one.pose.level, where(edge)) == ((14, 10), 15, (14, 0))


def test_with_no_alternative_it_goes_on_to_the_next_free_hex():
    one = bomber()
    play(GAME, [one, craft("f", "Me 109", 14, 10)], "Bombers move", dice=[5])
    assert where(one) == (15, 10)


def test_the_easternmost_move_first():
    rear, lead = bomber("r", 6, formation="Rear"), bomber("l", 10, formation="Lead")
    play(GAME, [rear, lead], "Bombers move", dice=[5, 5])
    assert (where(rear), where(lead)) == ((10, 10), (14, 10))


def test_the_player_may_pick_the_order_instead():
    one = bomber()
    play(GAME, [one], "Bombers move", orders=[("b", "", "dive")])
    assert one.pose.level == 14


@pytest.mark.parametrize(("damage", "dice"), [("elevator", [1]), ("rudder", [3, 1])])
def test_a_bomber_too_damaged_to_obey_straggles_straight_and_level(damage, dice):
    hurt = bomber("h", 8, 14, has=[damage])
    play(GAME, [bomber(), hurt], "Bombers move", dice=dice)
    play(GAME, [hurt], "Bombers move")
    assert (where(hurt), hurt.pose.level) == ((16, 14), 15)


def test_a_bomber_escapes_past_column_69():
    box = [bomber("a", 66), bomber("b", 65, 12)]
    play(GAME, box, "Bombers move", dice=[5])
    assert [each.state for each in box] == ["exited", "flying"]


@pytest.mark.parametrize(
    ("kind", "attitude", "fastest", "level"),
    [
        ("Me 109", "level", 9, 15),
        ("Me 109", "climb", 6, 16),
        ("Me 109", "dive", 11, 14),
        ("FW 190", "climb", 6, 15),
        ("FW 190", "steep dive", 12, 13),
    ],
)
def test_a_fighter_flies_its_attitudes_speed_less_up_to_its_brake(kind, attitude, fastest, level):
    straight = [m for m in moves(craft("f", kind, 20, 15)).values() if m.label.startswith(attitude)]
    straight = [move for move in straight if move.label.count(",") == 1]
    assert sorted(len(move.path) for move in straight) == list(range(fastest - 3, fastest + 1))
    assert {move.pose.level for move in straight} == {level}


@pytest.mark.parametrize(("kind", "run"), [("Me 109", 2), ("FW 190", 3)])
def test_every_manoeuvre_needs_its_straight_run_which_carries_across_turns(kind, run):
    for move in moves(craft("f", kind, 30, 15, since_turning=1)).values():
        straight = 1
        for step in move.label.split(", ")[1:]:
            assert step.startswith("ahead") or straight >= run, move.label
            straight = straight + int(step[6:]) if step.startswith("ahead") else 0
        assert move.since_turning == min(run, straight)


def test_a_half_loop_reverses_for_three_hexes_and_needs_a_climb_or_dive():
    found = labels(craft("f", "Me 109", 30, 15))
    assert "climb, half loop, ahead 3" in found
    assert "climb, half loop, ahead 4" not in found
    assert not any(label.startswith("level") and "loop" in label for label in found)


def test_altitude_stays_within_1_and_24():
    assert {m.pose.level for m in moves(craft("f", "Me 109", 30, 15, level=24)).values()} == {22, 23, 24}
    assert {m.pose.level for m in moves(craft("f", "Me 109", 30, 15, level=2)).values()} == {1, 2, 3}


def test_a_collision_is_the_same_hex_and_level():
    found = moves(craft("f", "Me 109", 20, 15), bomber(column=28, row=15)).values()
    assert {move.pose.level for move in found if where(move) == (28, 15)} == {13, 14}


def test_no_route_strays_off_the_board_unless_it_leaves():
    found = moves(craft("f", "Me 109", 20, 1, "NE"))
    assert found["leave"].leaves
    assert all(GAME.tables.board.holds(*at) for key, m in found.items() if key != "leave" for at in m.path)


def test_elevator_and_rudder_hits():
    assert {label.split(",")[0] for label in labels(craft("f", "Me 109", 30, 15, has=["elevator"]))} == {
        "level"
    }
    assert {label.count(",") for label in labels(craft("f", "Me 109", 30, 15, has=["rudder"]))} == {1}


def test_an_aborting_fighter_leaves_as_quickly_as_it_can():
    near, far = craft("f", "Me 109", 30, 3, has=["aborting"]), craft("g", "Me 109", 30, 15, has=["aborting"])
    assert list(moves(near)) == ["leave"]
    battle = Battle([far])
    play(GAME, battle, "Fighters move", "Fighters move")
    assert (far.state, battle.scores) == ("exited", [])


def test_flights_move_in_order():
    asked = play(GAME, GAME.deploy(), "Fighters move").asked
    assert [[unit.craft for unit in each.waiting] for each in asked[:3]] == [
        ["1a", "1b"],
        ["1b"],
        ["2a", "2b"],
    ]


@pytest.mark.parametrize(("lost", "speeds"), [(1, [3, 2, 4]), (2, [2, 2, 3]), (3, [1, 1, 1])])
def test_four_engines_lose_a_quarter_each_rounded_halves_up(lost, speeds):
    one = bomber(engines_lost=lost)
    assert [speed_of(GAME.tables, Battle([]), one, each) for each in ("level", "climb", "dive")] == speeds


def test_a_single_engine_loses_one_more_each_turn_and_crashes_at_zero():
    fighter = craft("f", "Me 109", 30, 15, engines_lost=1, engine_hit_on=3)
    assert [speed_of(GAME.tables, Battle([], turn), fighter, "level") for turn in (4, 5, 11)] == [8, 7, 1]
    battle = Battle([fighter], turn=12)
    play(GAME, battle, "Fighters move")
    assert (fighter.state, battle.points("f")) == ("destroyed", -5)


@pytest.mark.parametrize(
    ("dice", "place", "heading", "level"),
    [
        ([1, 1], (41, 14), 0, 14),
        ([1, 2], (41, 14), 0, 14),
        ([4, 3], (21, 14), 180, 15),
        ([4, 4], (21, 14), 180, 15),
        ([2, 5], (33, 20), 60, 16),
        ([6, 6], (33, 8), 300, 16),
    ],
)
def test_out_of_control_one_die_turns_it_and_another_gives_its_attitude(dice, place, heading, level):
    fighter = craft("f", "Me 109", 30, 14, has=["out of control"])
    play(GAME, [fighter], "Fighters move", "Out of control", dice=dice)
    assert (where(fighter), fighter.pose.heading, fighter.pose.level) == (place, heading, level)


@pytest.mark.parametrize(
    ("state", "dice"),
    [
        ({"has": ["out of control", "elevator"]}, [1, 1]),
        ({"has": ["out of control", "rudder"]}, [2, 3]),
        ({"has": ["out of control"], "level": 1}, [1, 1]),
        ({"has": ["out of control"], "column": 68}, [1, 3]),
    ],
)
def test_it_crashes_if_it_cannot_comply_to_the_credit_of_whoever_caused_it(state, dice):
    battle = Battle([bomber(doomed_by="Flight 2", **state)])
    play(GAME, battle, "Bombers move", "Out of control", dice=dice)
    assert (battle.aircraft[0].state, battle.points("Flight 2")) == ("destroyed", 10)


@pytest.mark.parametrize(
    ("turn", "level", "dice", "damage"),
    [(2, 15, [3], 3), (3, 15, [], 0), (2, 14, [], 0), *((2, 15, [miss], 0) for miss in (12, 13, 14, 20))],
)
def test_a_cloud_gives_a_critical_at_its_level_on_the_following_turn_only(turn, level, dice, damage):
    one, cloud = bomber(), Burst(bomber(column=12, level=level).pose, 1)
    play(GAME, Battle([one], turn, bursts=[cloud]), "Bombers move", dice=[5, *dice])
    assert (one.damage, one.conditions) == (damage, {})


def test_a_fighters_route_goes_round_a_cloud_when_it_can():
    fighter = craft("f", "Me 109", 20, 14)
    battle = Battle([fighter], 2, bursts=[Burst(bomber(column=22, row=14).pose, 1)])
    move = legal_moves(GAME.tables, battle, fighter)["level,8,0,E"]
    assert battle.bursts[0].pose[:2] not in move.path
