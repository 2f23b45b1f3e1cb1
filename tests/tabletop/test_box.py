"""Box Formation, rule by rule."""

from functools import partial

import pytest

from bomber_campaign.tabletop.battle_state import Battle, Score
from bomber_campaign.tabletop.box.fire import shots
from bomber_campaign.tabletop.box.moves import hexes_filled, legal_moves
from bomber_campaign.tabletop.hexes import distance

from .table import Scripted, on_hex, play, stock, where

GAME = stock("box")
craft = partial(on_hex, "box")


def moves(first, *others):
    return legal_moves(GAME.tables, Battle([first, *others]), first)


def aims(first, *others):
    return [(shot.target, shot.dice) for shot in shots(GAME.tables, Battle([first, *others]), first)]


def test_the_forces_start_in_fours_at_least_eight_hexes_from_the_enemy():
    battle = stock("box", options=("thunderbolts",)).deploy()
    kinds = [each.type for each in battle.aircraft]
    assert {kind: kinds.count(kind) for kind in kinds} == {
        "B-17": 8, "P-51": 4, "P-47": 4, "Me 109": 4, "FW 190": 4, "Me 262": 4,
    }  # fmt: skip
    assert [where(each) for each in battle.aircraft[:4]] == [(5, 8), (3, 7), (3, 9), (2, 8)]
    assert min(distance(a.pose, b.pose) for a in battle.aircraft for b in battle.enemies_of(a)) >= 8
    assert {(each.role == "bomber", each.limit) for each in battle.aircraft} == {(True, 20), (False, 5)}


@pytest.mark.parametrize(
    ("option", "types"),
    [
        ("lancasters", {"Lancaster", "RAF Mustang", "Me 109", "FW 190", "Me 262"}),
        ("red_tails", {"B-17", "Red Tail P-51", "Me 109", "FW 190", "Me 262"}),
        ("zeros", {"B-17", "P-51", "Zero", "Me 262"}),
    ],
)
def test_substitutions(option, types):
    assert {each.type for each in stock("box", options=(option,)).deploy().aircraft} == types


def test_the_six_phases():
    assert [phase.title for phase in GAME.phases] == [
        f"{who} {act}" for who in ("Bombers", "Interceptors", "Escorts") for act in ("move", "fire")
    ]


def test_a_bomber_flies_one_to_three_hexes_with_one_sideslip_and_never_turns():
    ahead = {"6,8 E", "7,8 E", "8,8 E"}
    assert set(moves(craft("b", "B-17", 5, 8))) == ahead | {f"{c},{r} E" for c in (5, 6, 7) for r in (7, 9)}


@pytest.mark.parametrize(("lost", "furthest"), [(0, 8), (1, 7), (2, 6)])
def test_each_lost_engine_takes_one_off_the_speed(lost, furthest):
    assert max(where(m)[0] for m in moves(craft("b", "B-17", 5, 8, engines_lost=lost)).values()) == furthest


def test_a_bomber_fills_two_hexes_and_neither_may_end_on_another_aircraft():
    bomber = craft("b", "B-17", 5, 8)
    assert len(set(hexes_filled(bomber))) == 2
    assert {key for key in moves(bomber, craft("f", "Me 109", 6, 8)) if ",8" in key} == {"8,8 E"}
    assert not {"4,8 E", "5,8 E"} & set(moves(craft("f", "P-51", 2, 8), bomber))


@pytest.mark.parametrize(("kind", "speed"), [("P-51", 5), ("P-47", 5), ("Me 109", 5), ("Me 262", 9)])
def test_a_fighter_flies_from_one_hex_up_to_its_speed_through_others(kind, speed):
    found = moves(craft("f", kind, 10, 10), craft("x", "FW 190", 12, 10))
    assert [c for c in range(30) if f"{c},10 E" in found] == [11, *range(13, 11 + speed)]


def test_a_fighter_turns_once_by_sixty_degrees_at_any_point_and_slips_once():
    found = moves(craft("f", "Me 109", 10, 10))
    assert found["15,10 SE"].label == "ahead 5, turn right"
    assert found["12,15 SE"].label == "turn right, ahead 5"
    assert {"14,9 E", "14,11 E"} <= set(found)
    assert "14,8 E" not in found
    assert all(move.pose.heading in (0, 60, 300) for move in found.values() if "Immelmann" not in move.label)


@pytest.mark.parametrize(("kind", "run", "speed"), [("Me 109", 3, 5), ("Me 262", 6, 9)])
def test_an_immelmann_reverses_at_the_end_of_its_run_with_spare_movement_either_side(kind, run, speed):
    found = moves(craft("f", kind, 10, 10))
    assert found[f"{10 + run},10 W"].label == "Immelmann"
    columns = [c for c in range(30) if f"{c},10 W" in found]
    assert columns == list(range(10 + run - (speed - run), 11 + speed))


def test_no_aircraft_may_lie_on_an_immelmann_run():
    found = moves(craft("f", "Me 109", 10, 10), craft("x", "Me 109", 13, 10))
    assert not [c for c in range(30) if f"{c},10 W" in found]


def test_a_bomber_with_nowhere_to_go_flies_on_to_the_first_free_position():
    around = [craft(str(n), "Me 109", *at) for n, at in enumerate([(6, 8), (5, 7), (5, 9)])]
    assert list(moves(craft("b", "B-17", 5, 8, engines_lost=2), *around)) == ["8,8 E"]


def test_a_bomber_leaves_only_by_the_far_end_and_a_fighter_anywhere():
    assert not any(move.leaves or where(move)[1] < 0 for move in moves(craft("b", "B-17", 5, 0)).values())
    assert "leave" not in moves(craft("b", "B-17", 26, 8))
    assert "leave" in moves(craft("f", "Me 109", 10, 0))
    bomber = craft("b", "B-17", 27, 8)
    assert play(GAME, [bomber], "Bombers move").told("escaped") == ["b"]
    assert bomber.state == "exited"


@pytest.mark.parametrize("kind", ["Me 109", "Me 262"])
def test_a_fighters_dice_fall_with_range(kind):
    dice = [aims(craft("f", kind, 10, 8, "W"), craft("b", "B-17", 10 - away, 8)) for away in range(1, 6)]
    assert dice == [[("b", "4d6")], [("b", "3d6")], [("b", "2d6")], [("b", "1d6")], []]


def test_a_fighter_fires_only_at_the_nearest_enemy_off_its_nose_and_not_through_a_friend():
    fighter, bomber = craft("f", "Me 109", 5, 8), craft("b", "B-17", 9, 8)
    assert aims(fighter, bomber) == [("b", "2d6")], "the tail hex is a target"
    assert aims(fighter, bomber, craft("p", "P-51", 7, 8)) == [("p", "3d6")]
    assert aims(fighter, bomber, craft("x", "FW 190", 7, 8)) == []
    assert aims(fighter, craft("b", "B-17", 7, 9)) == []


def test_a_bomber_attacks_each_enemy_within_two_of_nose_or_tail():
    enemies = [
        craft(name, "Me 109", c, 8) for name, c in (("a", 12), ("b", 7), ("c", 13), ("d", 6), ("e", 11))
    ]
    assert aims(craft("x", "B-17", 10, 8), *enemies) == [("a", "2d6"), ("b", "2d6"), ("e", "2d6")]


@pytest.mark.parametrize(
    ("enemy", "friend"), [((12, 8), craft("p", "P-51", 11, 8)), ((11, 10), craft("q", "B-17", 10, 9))]
)
def test_a_friend_or_another_bomber_blocks_a_bombers_sight(enemy, friend):
    bomber, fighter = craft("x", "B-17", 10, 8), craft("a", "Me 109", *enemy)
    assert aims(bomber, fighter) == [("a", "2d6")]
    assert aims(bomber, fighter, friend) == []


def test_four_to_six_hits_and_five_hits_destroy_a_fighter_for_no_score():
    battle = Battle([craft("p", "P-51", 5, 8), craft("f", "Me 109", 6, 8)])
    play(GAME, battle, "Escorts fire", dice=[(3, 4, 5, 6)])
    assert (battle.craft("f").damage, battle.craft("f").state) == (3, "flying")
    play(GAME, battle, "Escorts fire", dice=[(1, 2, 6, 6)])
    assert (battle.craft("f").state, battle.scores) == ("destroyed", [])


def test_each_six_against_a_bomber_earns_a_critical_roll():
    fighter, bomber = craft("f", "Me 109", 9, 8, "W"), craft("b", "B-17", 8, 8)
    play(GAME, [fighter, bomber], "Interceptors fire", dice=[(6, 6, 6, 5), 3, 4, 6])
    assert (bomber.damage, bomber.engines_lost, bomber.state) == (4, 2, "flying")


@pytest.mark.parametrize(
    ("state", "dice"), [({"engines_lost": 2}, [(6, 1, 1, 1), 5]), ({"damage": 19}, [(4, 1, 1, 1)])]
)
def test_the_third_engine_or_the_twentieth_hit_destroys_a_bomber(state, dice):
    battle = Battle([craft("f", "Me 109", 9, 8, "W"), craft("b", "B-17", 8, 8, **state)])
    play(GAME, battle, "Interceptors fire", dice=dice)
    assert (battle.craft("b").state, battle.points("interceptors")) == ("destroyed", 1)


def test_a_bombers_sixes_earn_nothing_more():
    fighter = craft("f", "Me 109", 9, 8)
    play(GAME, [fighter, craft("b", "B-17", 8, 8)], "Bombers fire", dice=[(6, 6)])
    assert fighter.damage == 2


def test_the_owner_chooses_the_order_and_damage_applies_at_once():
    both = [craft("1", "P-51", 5, 8), craft("2", "P-51", 7, 8, "W"), craft("f", "Me 109", 6, 8, damage=4)]
    referee = play(GAME, both, "Escorts fire", dice=[(4, 1, 1, 1)], orders=[("2", "", "fire")])
    assert referee.told("attack") == ["2"]


@pytest.mark.parametrize(("kills", "winner"), [(2, "bombers"), (3, None), (4, "interceptors")])
def test_victory(kills, winner):
    assert GAME.verdict(Battle([], scores=[Score("interceptors", "", 1)] * kills)).winner == winner


@pytest.mark.parametrize(("turn", "over"), [(19, False), (20, True)])
def test_time_expires_after_turn_twenty(turn, over):
    battle = Battle([craft("b", "B-17", 5, 8), craft("f", "Me 109", 20, 8)], turn=turn, phase=5)
    GAME.play_turn(battle, Scripted(GAME))
    assert battle.over == over


def test_the_odds_shown_are_the_rules():
    fighter = craft("f", "Me 109", 10, 8, "W")
    [shot] = GAME.prospects(Battle([fighter, craft("b", "B-17", 8, 8)]), fighter)
    assert (shot.chance, shot.expected) == (7 / 8, 1.5)
