"""Gun Arcs' cards, altitude and bombing, rule by rule."""

from collections import Counter

import pytest

from bomber_campaign.tabletop.arcs import cards
from bomber_campaign.tabletop.arcs.sequence import BOMBS, NEXT_TURN, THIS_TURN
from bomber_campaign.tabletop.arcs.weapons import bomb_card, points_for
from bomber_campaign.tabletop.battle_state import Battle, Craft, PlannedCard, Pose, Score, Setup
from bomber_campaign.tabletop.games import load_game

from .table import Scripted, mod_of, play, stock

BASIC, STANDARD, ADVANCED = (stock("arcs", level) for level in ("basic", "standard", "advanced"))
FAST, SLOW = PlannedCard("Straight", True), PlannedCard("Straight", False)
STALL, REVERSAL, CLIMB, DIVE = (
    PlannedCard("Stall", False),
    PlannedCard("Reversal", False),
    PlannedCard("Climb", False),
    PlannedCard("Dive", True),
)


def craft(name, kind, x=500, y=400, heading=0, level=2, **state):
    figures = STANDARD.tables.types[kind]
    pose = Pose(x, y, heading, level)
    return Craft(name, kind, figures.role, name, pose, figures.hits, **{"flown": [FAST]} | state)


def fighter(**state):
    return craft("f", "Bf 109G", **state)


def after(one, *plans, game=STANDARD):
    return cards.after_all(game.tables, one, plans)


def legal(one, *plans, game=STANDARD):
    return cards.legal_plans(game.tables, one, after(one, *plans, game=game))


def names(one, *plans, game=STANDARD):
    return {plan.card for plan in legal(one, *plans, game=game)}


@pytest.mark.parametrize(("kind", "arcs"), [("B-17F", 8), ("B-17G", 7)])
def test_the_b17s_figures(kind, arcs):
    each, guns = STANDARD.tables.types[kind], STANDARD.tables.guns[kind]
    assert (each.engines, each.hits, each.climb_rate, each.ceiling) == (4, 50, 9, 12)
    assert (each.crew, each.advanced_crew, each.pilots, each.deck) == (9, 10, 2, "XC")
    assert len({gun.number for gun in guns}) == arcs
    assert [gun.number for gun in guns if gun.advanced] == [arcs]
    assert sum(card.copies for card in STANDARD.tables.decks[kind].values()) == 11


def test_the_default_scenario():
    assert [(each.type, *each.pose) for each in ADVANCED.deploy().aircraft] == [
        ("B-17F", 190, 400, 0, 4),
        ("B-17G", 100, 520, 0, 4),
        ("Bf 109G", 1500, 300, 180, 4),
        ("Bf 109G", 1500, 200, 180, 4),
        ("FW 190A", 1500, 600, 180, 4),
        ("FW 190A", 1500, 700, 180, 4),
    ]
    assert {each.pose.level for each in STANDARD.deploy().aircraft} == {2}
    types = {each.type for each in stock("arcs", options=("escort", "bf109k")).deploy().aircraft}
    assert types == {"B-17F", "B-17G", "P-51D", "Bf 109K", "FW 190A"}


@pytest.mark.parametrize(
    ("kind", "plan", "pose"),
    [
        ("Bf 109G", FAST, (650, 400, 0)),
        ("Bf 109G", SLOW, (610, 400, 0)),
        ("Bf 109G", PlannedCard("Right 60°", True), (624, 472, 60)),
        ("Bf 109G", PlannedCard("Left 90°", False), (570, 330, 270)),
        ("Bf 109G", PlannedCard("Slip left", True), (635, 355, 0)),
        ("Bf 109G", REVERSAL, (570, 400, 180)),
        ("B-17F", FAST, (590, 400, 0)),
        ("B-17F", PlannedCard("Left 15°", False), (569, 391, 345)),
        ("B-17F", STALL, (545, 400, 0)),
    ],
)
def test_where_a_card_leads(kind, plan, pose):
    assert after(craft("x", kind), plan).pose[:3] == pose


def test_standard_plans_a_turn_ahead_and_basic_only_this_turn_at_high_speed():
    def asked(game, one):
        return [each.waiting[0].part for each in play(game, [one], "Plan").asked]

    assert asked(STANDARD, fighter()) == [THIS_TURN, NEXT_TURN]
    assert asked(STANDARD, fighter(plans=[FAST])) == [NEXT_TURN]
    assert asked(BASIC, fighter()) == [THIS_TURN]
    assert {FAST, SLOW} <= set(legal(fighter()))
    assert SLOW not in legal(fighter(), game=BASIC)


def test_the_card_planned_earlier_is_the_one_flown():
    one = fighter(plans=[SLOW])
    play(STANDARD, [one], "Plan", "Move", orders=[("f", NEXT_TURN, "Left 60°, fast")])
    assert (one.pose.x, one.plans) == (610, [PlannedCard("Left 60°", True)])


def test_two_plans_are_separate_cards_and_steep_cards_cannot_follow_one_another():
    slip = PlannedCard("Slip left", True)
    assert "Slip left" not in names(fighter(), slip)
    assert "Slip left" in names(fighter(), slip, game=BASIC)
    assert not {"Left 90°", "Right 90°", "Stall"} & names(fighter(), PlannedCard("Left 90°", False))


def test_an_immelmann_is_fast_reversal_slow_and_gains_a_counter():
    assert [REVERSAL in legal(fighter(), card) for card in (FAST, SLOW, PlannedCard("Left 30°", True))] == [
        True,
        False,
        False,
    ]
    assert legal(fighter(), FAST, REVERSAL) == [SLOW]
    assert legal(fighter(), FAST, REVERSAL, game=BASIC) == [FAST]
    assert after(fighter(), FAST, REVERSAL, game=ADVANCED).counters == 1


def test_a_split_s_is_stall_reversal_fast_and_loses_a_counter():
    assert legal(fighter(), STALL, REVERSAL) == [FAST]
    assert after(fighter(climb_marks=2), STALL, REVERSAL, game=ADVANCED).counters == 1
    course = after(fighter(), STALL, REVERSAL, game=ADVANCED)
    assert (course.pose.level, course.counters) == (1, 2)


def test_only_advanced_has_climbs_which_set_low_speed_and_dives_which_set_high():
    assert not {"Climb", "Dive"} & names(fighter())
    assert {plan for plan in legal(fighter(), game=ADVANCED) if plan.card in ("Climb", "Dive")} == {
        CLIMB,
        DIVE,
    }


def test_counters_equal_to_the_climb_rate_make_a_level_and_a_dive_loses_one_and_them():
    def altitude(one, plan):
        course = after(one, plan, game=ADVANCED)
        return course.pose.level, course.counters

    assert altitude(craft("b", "B-17F", climb_marks=7), CLIMB) == (2, 8)
    assert altitude(craft("b", "B-17F", climb_marks=8), CLIMB) == (3, 0)
    assert altitude(fighter(climb_marks=2), DIVE) == (1, 0)
    assert "Dive" not in names(fighter(level=1), game=ADVANCED)
    assert "Climb" not in names(craft("b", "B-17F", level=12, climb_marks=8), game=ADVANCED)


def test_what_damage_forbids_a_fighter():
    assert not any("eft" in name for name in names(fighter(conditions={"rudder left": 9})))
    assert not any(plan.fast or plan == REVERSAL for plan in legal(fighter(engines_lost=1)))
    assert legal(fighter(engines_lost=1), STALL, REVERSAL) == [FAST], "a reversal begun is completed"
    assert not {"Stall", "Left 90°"} & names(fighter(casualties=["I"]))


def test_what_damage_forbids_a_bomber():
    def bomber(**state):
        return craft("b", "B-17G", **state)

    assert "Climb" not in names(bomber(engines_lost=1), game=ADVANCED)
    assert [FAST in legal(bomber(engines_lost=lost)) for lost in (1, 2)] == [True, False]
    assert legal(bomber(engines_lost=3, casualties=["I"])) == [STALL]
    assert SLOW in legal(bomber(engines_lost=3), STALL)
    assert names(bomber(casualties=["II"])) == {"Straight", "Left 15°", "Right 15°"}


def test_the_stand_decides_whether_it_is_on_the_table_and_leaving_loaded_costs_ten():
    stays, goes = (craft(str(x), "B-17F", x, plans=[FAST], loaded=True) for x in (1710, 1711))
    battle = Battle([stays, goes, craft("e", "B-17G", 1790, plans=[FAST]), fighter(x=1790, plans=[FAST])])
    play(STANDARD, battle, "Move")
    assert [each.state for each in battle.aircraft] == ["flying", "exited", "exited", "exited"]
    assert (battle.points("interceptors"), battle.points("bombers")) == (10, 0)


@pytest.mark.parametrize(
    ("level", "plan", "ahead"),
    [(2, FAST, 180), (2, SLOW, 160), (2, STALL, 135), (3, FAST, 270), (4, SLOW, 230), (4, STALL, 180)],
)
def test_bombs_fly_a_straight_of_the_same_speed_and_twice_from_altitude_3_or_4(level, plan, ahead):
    one = craft("b", "B-17F", level=level)
    course = after(one, plan, game=ADVANCED)
    assert bomb_card(ADVANCED.tables, one, course).x - course.pose.x == ahead


def test_no_bombs_fall_from_altitude_1():
    one = craft("b", "B-17F", level=1)
    assert bomb_card(ADVANCED.tables, one, after(one, FAST)) is None


@pytest.mark.parametrize(
    ("east", "south", "points"),
    [(0, 0, 24), (31, 19, 24), (32, 0, 12), (0, 20, 12), (73, 0, 12), (75, 0, 6), (0, 71, 6), (105, 0, 0)],
)
def test_the_industrial_complex_scores_full_half_a_quarter_or_nothing(east, south, points):
    assert points_for(STANDARD.tables, Pose(1400 + east, 460 + south, 0)) == points


def test_fractions_of_a_load_round_down_and_an_ordinary_target_scores_full_or_half():
    odd = mod_of("arcs", settings="setting,value\nbomb_points,7")
    tables = load_game(Setup("arcs"), [odd]).tables
    assert [points_for(tables, Pose(1400 + east, 460, 0)) for east in (0, 50, 90)] == [7, 3, 1]
    plain = mod_of("arcs", targets="target,x,y,length,width,dot\nBridge,900,400,68,44,6")
    tables = load_game(Setup("arcs"), [plain]).tables
    assert [points_for(tables, Pose(900 + east, 400, 0)) for east in (0, 67, 69)] == [24, 12, 0]


def test_the_drop_is_declared_as_planning_ends_and_falls_after_the_move_once():
    battle = Battle([craft("b", "B-17F", 1130, 460, plans=[FAST], loaded=True)])
    orders = [("b", NEXT_TURN, "Straight, fast"), ("b", BOMBS, "drop")]
    play(STANDARD, battle, "Plan", orders=orders)
    assert battle.scores == []
    asked = play(STANDARD, battle, "Move", "Plan").asked
    assert (battle.points("bombers"), [each.waiting[0].part for each in asked]) == (24, [NEXT_TURN])


@pytest.mark.parametrize(("ours", "winner"), [(19, "interceptors"), (20, None), (21, "bombers")])
def test_the_higher_score_wins(ours, winner):
    scores = [Score("bombers", "", ours), Score("interceptors", "", 20)]
    assert STANDARD.verdict(Battle([], scores=scores)).winner == winner


@pytest.mark.parametrize(
    ("aircraft", "turn", "over"),
    [
        ([craft("b", "B-17F"), fighter(x=1500)], 29, False),
        ([craft("b", "B-17F"), fighter(x=1500)], 30, True),
        ([craft("b", "B-17F", loaded=True)], 5, False),
        ([craft("b", "B-17F")], 5, True),
        ([fighter()], 5, True),
    ],
)
def test_when_play_stops(aircraft, turn, over):
    battle = Battle(aircraft, turn, phase=3)
    STANDARD.play_turn(battle, Scripted(STANDARD))
    assert battle.over == over


@pytest.mark.parametrize(
    ("bag", "ordinary", "specials"),
    [
        ("A", {0: 18, 1: 11, 2: 5}, [(1, 2), (1, 1), (2, 1), (2, 1), (2, 1), (0, 0)]),
        ("B", {0: 14, 2: 9, 3: 6, 4: 4}, [(2, 2), (2, 1), (3, 1), (3, 1), (3, 1), (0, 1)]),
        ("C", {0: 12, 3: 7, 5: 7, 7: 4}, [(3, 2), (4, 1), (5, 2), (5, 2), (5, 2), (0, 1)]),
        ("D", {0: 12, 5: 6, 8: 7, 11: 4}, [(5, 2), (6, 1), (8, 2), (8, 2), (8, 2), (0, 2)]),
    ],
)
def test_what_each_bag_holds(bag, ordinary, specials):
    held = Counter((row.effects[-1].verb, row.number) for row in STANDARD.charts[bag][""].outcomes)
    kinds = zip(("rudder", "smoke", "engine", "crew", "fire", "explosion"), specials, strict=True)
    expected = {("damage", value): copies for value, copies in ordinary.items()}
    assert held == expected | {(kind, value): copies for kind, (value, copies) in kinds if copies}
