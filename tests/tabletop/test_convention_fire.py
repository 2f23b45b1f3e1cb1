"""The Convention Game's fire and score, rule by rule."""

from fractions import Fraction

import pytest

from bomber_campaign.tabletop.battle_state import Battle, Burst, Score, Setup
from bomber_campaign.tabletop.convention.fighters import legal_moves
from bomber_campaign.tabletop.convention.fire import shots
from bomber_campaign.tabletop.convention.flying import speed_of
from bomber_campaign.tabletop.game import Game
from bomber_campaign.tabletop.games import load_game
from bomber_campaign.tabletop.orders import Orders, Unit, ends_of

from .table import Scripted, mod_of, play
from .test_convention_flying import GAME, bomber, craft


def aims(first, *others, **battle):
    found = shots(GAME.tables, Battle([first, *others], **battle), first)
    return [(shot.target, shot.range, shot.dice) for shot in found]


def attacker(name="f", kind="Me 109", column=13, row=10, **state):
    return craft(name, kind, column, row, "W", targets={"": "b"}, **state)


def fire(*aircraft, dice):
    battle = Battle(list(aircraft))
    play(GAME, battle, "Fire", dice=dice)
    return battle


def at_fighter(*dice):
    """The tail guns' pair earns a special hit on a fighter."""
    return fire(bomber(targets={"": "f"}), craft("f", "Me 109", 7, 10), dice=[(4, 4), *dice]).craft("f")


def test_d10s_reach_ten_hexes_and_d6s_six_with_levels_counted():
    assert aims(attacker(column=20), bomber()) == [("b", 10, "2d10")]
    assert aims(attacker(kind="FW 190", column=18, level=17), bomber()) == [("b", 10, "3d10")]
    assert aims(attacker(column=20, level=16), bomber()) == []
    assert aims(bomber(), attacker(column=16), attacker("g", column=17)) == [("f", 6, "1d6")]


def test_arcs_and_never_in_its_own_hex():
    assert aims(attacker(column=11, row=11), bomber()) == [("b", 2, "2d10")], "exactly 30° off"
    assert aims(attacker(column=10, row=11), bomber()) == []
    assert aims(bomber(), attacker(column=8, row=11), attacker("g", column=9, row=11)) == [
        ("f", 2, "2d6"),
        ("g", 1, "1d6"),
    ]
    assert aims(bomber(), attacker(column=10, level=16)) == []


def test_only_a_cloud_at_either_ends_level_blocks_sight():
    def through(level):
        return aims(
            attacker(level=16), bomber(), turn=2, bursts=[Burst(bomber(column=12, level=level).pose, 1)]
        )

    assert [bool(through(level)) for level in (14, 15, 16, 17)] == [True, False, False, True]
    assert len(aims(attacker(), bomber(), bomber("c", 12))) == 2


@pytest.mark.parametrize(("faces", "hits"), [((1, 2), 0), ((2, 2), 0), ((2, 3), 1), ((3, 10), 2)])
def test_a_die_hits_when_it_equals_or_beats_the_range(faces, hits):
    battle = fire(attacker(), bomber(), dice=[faces])
    assert (battle.craft("b").damage, battle.points("f")) == (hits, hits)


@pytest.mark.parametrize(("faces", "damage"), [((5, 5, 1), 2), ((5, 5, 9), 3), ((5, 5, 5), 2)])
def test_a_pair_or_triple_that_hits_is_one_special_instead(faces, damage):
    assert fire(attacker(kind="FW 190"), bomber(), dice=[faces, 2]).craft("b").damage == damage


@pytest.mark.parametrize(("roll", "hits"), [(1, 0), (15, 0), (2, 2), (3, 3), (4, 4), (11, 5), (5, 0)])
def test_specials_that_miss_or_hit_and_bombers_ignore_an_abort(roll, hits):
    target = fire(attacker(), bomber(), dice=[(5, 5), roll]).craft("b")
    assert (target.damage, target.conditions) == (hits, {})


@pytest.mark.parametrize(
    ("roll", "condition"),
    [
        (5, "aborting"),
        (6, "elevator"),
        (16, "elevator"),
        (7, "rudder"),
        (17, "rudder"),
        (9, "out of control"),
        (19, "out of control"),
    ],
)
def test_specials_that_last(roll, condition):
    fighter = at_fighter(roll)
    assert list(fighter.conditions) == [condition]
    assert bool(aims(fighter, bomber())) == (condition in ("elevator", "rudder"))


@pytest.mark.parametrize("roll", [8, 18])
def test_an_engine_hit_makes_a_straggler_and_the_last_engine_a_crash(roll):
    target = fire(attacker(), bomber(), dice=[(5, 5), roll]).craft("b")
    assert (target.engines_lost, list(target.conditions)) == (1, ["straggling"])
    assert fire(attacker(), bomber(engines_lost=3), dice=[(5, 5), roll]).points("f") == 10
    assert (at_fighter(roll).engines_lost, at_fighter(roll).state) == (1, "flying")


@pytest.mark.parametrize(("engines", "lost", "speed"), [(2, 1, 6), (3, 1, 8), (3, 2, 4)])
def test_twins_lose_a_half_and_trimotors_a_third(engines, lost, speed):
    header = "aircraft,role,art,speed,climb_speed,dive_speed,brake,climbs,hits,engines,pilots"
    mod = mod_of("convention", aircraft=f"{header}\nB-17,bomber,b17f,12,3,5,1,3,16,{engines},2")
    tables = load_game(Setup("convention"), [mod]).tables
    assert speed_of(tables, Battle([]), bomber(engines_lost=lost), "level") == speed


def test_a_b17_must_lose_both_pilots_and_its_gunners_fight_on():
    target = bomber()
    fire(attacker(), target, dice=[(5, 5), 9])
    assert target.conditions == {}
    fire(attacker("g"), target, dice=[(5, 5), 19])
    assert (list(target.conditions), target.doomed_by) == (["out of control"], "g")
    assert aims(target, attacker())


def test_an_explosion_destroys_and_leaves_a_cloud():
    battle = fire(attacker(), bomber(), dice=[(5, 5), 10])
    assert (battle.craft("b").state, battle.points("f")) == ("destroyed", 10)
    assert [cloud.pose for cloud in battle.bursts] == [bomber().pose]


def test_off_target_hits_the_nearest_other_aircraft_friend_or_foe_or_misses():
    friend, other = craft("g", "Me 109", 15, 10), bomber("c", 9)
    battle = fire(attacker(), bomber(), friend, other, dice=[(5, 5), 12])
    assert ([each.damage for each in battle.aircraft], battle.points("g")) == ([0, 0, 2, 0], -2)
    battle = fire(attacker(), bomber(), craft("g", "Me 109", 17, 10), bomber("c", 9), dice=[(5, 5), 12, 2])
    assert (battle.craft("c").damage, battle.points("f")) == (2, 2), "a tie is rolled for"
    assert fire(attacker(), bomber(), bomber("c", 2), dice=[(5, 5), 12]).scores == []


@pytest.mark.parametrize("roll", [13, 14])
def test_a_jam_stops_the_firer_for_the_next_turn_only(roll):
    battle, able = fire(attacker(), bomber(), dice=[(5, 5), roll]), []
    for _ in range(2):
        battle.expire_conditions()
        battle.turn += 1
        able.append(bool(shots(GAME.tables, battle, battle.craft("f"))))
    assert able == [False, True]


def test_on_target_keeps_the_damage_and_rolls_all_the_dice_again():
    assert fire(attacker(kind="FW 190"), bomber(), dice=[(5, 5, 6), 20, (7, 8, 1)]).craft("b").damage == 3


def test_all_targets_are_declared_first_one_each():
    battle = Battle([craft("f", "Me 109", 13, 10, "W"), bomber(), bomber("c", 9)])
    play(GAME, battle, "Declare targets", orders=[("f", "", "at c"), ("b", "", "hold"), ("c", "", "at f")])
    assert [each.targets for each in battle.aircraft] == [{"": "c"}, {}, {"": "f"}]


def test_the_sides_fire_alternately_by_formation_germany_first():
    second = craft("g", "Me 109", 13, 14, "W", targets={"": "c"})
    bombers = [bomber(targets={"": "f"}), bomber("c", 10, 14, formation="Low", targets={"": "g"})]
    referee = play(GAME, [*bombers, attacker(), second], "Fire", dice=[(1, 2), 1, (1, 2), 1])
    assert referee.told("attack") == ["f", "b", "g", "c"]


def test_damage_applies_at_once_so_the_fallen_do_not_fire():
    battle = fire(attacker(), bomber(damage=15, targets={"": "f"}), dice=[(4, 5)])
    assert battle.points("f") == 1 + 10, "only the box actually filled scores"


def test_fighters_sharing_a_target_fire_highest_first_even_once_it_has_fallen_and_share_the_kill():
    battle = Battle([*(attacker(name, column=13 + n) for n, name in enumerate("fghi")), bomber(damage=15)])
    order = [2, 7, 7, 1, 3, 9]
    referee = play(GAME, battle, "Fire", dice=[*order, (9, 1), (8, 1), (7, 1), (1, 2)])
    assert referee.told("attack") == ["h", "g", "f", "i"]
    third = Fraction(10, 3)
    assert [battle.points(flight) for flight in "hgfi"] == [1 + third, third, third, 0]


def test_they_fire_too_at_a_target_that_stray_fire_has_felled_which_is_scored_once():
    first = craft("e", "Me 109", 10, 11, "W", targets={"": "c"})
    aircraft = [first, attacker(), attacker("g", column=14), bomber(damage=15), bomber("c", 6, 11)]
    battle = Battle(aircraft)
    referee = play(GAME, battle, "Fire", dice=[(5, 5), 12, 9, 2, (9, 1), (8, 8), 13])
    assert (referee.told("attack"), referee.told("destroyed")) == (["e", "f", "g"], ["b"])
    assert (battle.points("e"), battle.points(), "jammed" in battle.craft("g").conditions) == (11, 11, True)


def test_the_best_chance_in_each_hex_is_that_of_the_best_shot_from_it():
    fighter = craft("f", "FW 190", 17, 10, "W", engines_lost=1, engine_hit_on=-3)
    battle = Battle([fighter, bomber(), bomber("c", 12, 13, level=17)], turn=2)
    battle.bursts = [Burst(craft("x", "Me 109", 12, 10).pose, 1)]
    moves, places = legal_moves(GAME.tables, battle, fighter), {}
    assert ends_of(moves) == {key: move.pose for key, move in moves.items()}
    for key, pose in ends_of(moves).items():
        places.setdefault(pose[:2], {})[key] = pose
    asked = Orders("move", battle, [Unit("f")], lambda unit: moves), Unit("f"), list(places.values())
    assert GAME.best_chances(*asked) == Game.best_chances(GAME, *asked)
    assert len(set(GAME.best_chances(*asked))) > 5


def test_each_aircraft_has_a_card_of_its_flight_data():
    card = GAME.data_card(Battle([]), bomber(engines_lost=2))
    assert [(each.value, each.lost) for each in card[:3]] == [
        ("2 / 2 / 3", True),
        ("2d6", False),
        ("1d6", False),
    ]
    assert [each.label for each in card[1:3]] == ["Guns astern", "Guns all round"]


def test_hits_suffered_and_a_fighter_lost_count_against_its_flight():
    battle = fire(bomber(targets={"": "f"}), craft("f", "Me 109", 7, 10, damage=3), dice=[(4, 5)])
    assert (battle.craft("f").state, battle.points("f")) == ("destroyed", -2 - 5)


def test_the_flights_win_or_lose_together():
    needed = GAME.tables.settings.points_to_win
    short = [Score("1", "", needed - 1), Score("2", "", 1, 2)]
    assert GAME.verdict(Battle([], scores=short)).winner == "bombers"
    assert GAME.verdict(Battle([], scores=[*short, Score("3", "", 1, 2)])).winner == "interceptors"


@pytest.mark.parametrize(("turn", "over"), [(29, False), (30, True)])
def test_play_stops_after_turn_thirty(turn, over):
    battle = Battle([bomber(), craft("f", "Me 109", 40, 8)], turn=turn, phase=4)
    GAME.play_turn(battle, Scripted(GAME))
    assert battle.over == over
