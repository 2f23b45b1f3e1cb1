"""Gun Arcs' guns, crew and damage, rule by rule."""

import math

import pytest

from bomber_campaign.tabletop.arcs import weapons
from bomber_campaign.tabletop.arcs.damage import draw, remove_the_fallen
from bomber_campaign.tabletop.arcs.sequence import shots_now
from bomber_campaign.tabletop.battle_state import Battle, Setup
from bomber_campaign.tabletop.games import load_game

from .table import Scripted, mod_of, play, stock
from .test_arcs_flying import ADVANCED, BASIC, FAST, STANDARD, craft, fighter


def bomber(model="F", **state):
    return craft("b", f"B-17{model}", **state)


def off(bearing, away=170, **state):
    """A fighter at a bearing from a bomber's stand."""
    angle = math.radians(bearing)
    return fighter(x=round(500 + away * math.cos(angle)), y=round(400 + away * math.sin(angle)), **state)


def bearing_on(first, *others, game=STANDARD):
    return {shot.gun: shot.dice for shot in shots_now(game.tables, Battle([first, *others]), first)}


def manned(one, game=STANDARD):
    return {gun.gun for gun in weapons.manned(game.tables, one)}


def counter(verb, bag="C"):
    return next(row.low for row in STANDARD.charts[bag][""].rows if row.effects[-1].verb == verb)


def suffer(one, *dice, game=STANDARD):
    battle, referee = Battle([one]), Scripted(game, dice)
    while referee.dice:
        draw(game.tables, battle, one, "C", referee)
    remove_the_fallen(game.tables, battle, referee)
    return battle


@pytest.mark.parametrize(
    ("model", "bearing", "bears"),
    [
        ("F", 0, {"Nose", "Cheeks"}),
        ("F", 45, {"Cheeks", "Right waist"}),
        ("F", 90, {"Right waist"}),
        ("F", 180, {"Tail", "Radio room"}),
        ("F", 270, {"Left waist"}),
        ("G", 0, {"Chin turret", "Cheek gun"}),
        ("G", 180, {"Tail", "Radio room"}),
    ],
)
def test_each_gun_has_its_arc_and_the_dorsal_turret_has_them_all(model, bearing, bears):
    assert set(bearing_on(bomber(model), off(bearing))) == bears | {"Dorsal turret"}


@pytest.mark.parametrize(("x", "tail"), [(316, "B"), (315, "A"), (216, "A"), (215, None)])
def test_range_is_from_the_guns_own_dot_to_the_nearest_part_of_the_base(x, tail):
    assert bearing_on(bomber(), fighter(x=x)).get("Tail") == tail


def test_any_part_of_the_base_within_the_arc_will_do():
    assert bearing_on(fighter(), craft("b", "B-17F", 600, 529)) == {"Guns": "C"}
    assert bearing_on(fighter(), craft("b", "B-17F", 600, 530)) == {}


@pytest.mark.parametrize(
    ("kind", "short", "long"),
    [
        ("Bf 109G", "C B", "C"),
        ("Bf 109K", "D B", "C A"),
        ("FW 190A", "C C A", "C A"),
        ("P-51D", "B B B", "B A"),
    ],
)
def test_the_fighters_firepower(kind, short, long):
    enemy = "FW 190A" if kind == "P-51D" else "P-51D"
    found = [bearing_on(craft("f", kind), craft("e", enemy, x))["Guns"] for x in (620, 700)]
    assert found == [short, long]


def test_overlapping_aircraft_cannot_shoot_each_other_at_equal_altitude():
    assert bearing_on(bomber(), fighter(x=560)) == bearing_on(fighter(x=440), bomber()) == {}
    assert bearing_on(fighter(x=440, level=3), bomber(), game=ADVANCED) == {"Guns": "C"}


def test_one_level_apart_is_short_range_with_long_firepower_and_further_is_nothing():
    found = [
        bearing_on(fighter(x=x, level=level), bomber(), game=ADVANCED)
        for x, level in ((350, 3), (340, 3), (350, 4))
    ]
    assert found == [{"Guns": "C"}, {}, {}]


def test_every_arc_takes_one_target_and_overlapping_arcs_may_share_it():
    battle = Battle([bomber(), off(0)])
    referee = play(STANDARD, battle, "Aim", "Fire", dice=[1, 1, 1])
    assert referee.told("burst", "gun") == ["Nose", "Cheeks", "Dorsal turret"]


def test_a_gunner_serving_several_guns_fires_only_one():
    rows = (
        "aircraft,gun,crewman,short,long,arc_from,arc_to\nB-17F,Port,III,A,A,0,360\nB-17F,Top,III,A,A,0,360"
    )
    game, one = load_game(Setup("arcs"), [mod_of("arcs", guns=rows)]), bomber()
    play(game, [one, off(0)], "Aim")
    assert len(one.targets) == 1


@pytest.mark.parametrize(
    ("model", "man", "gun"),
    [
        *((model, *each) for model in "FG" for each in (("V", "Dorsal turret"), ("VI", "Radio room"))),
        *((model, *each) for model in "FG" for each in (("IX", "Tail"), ("X", "Ventral turret"))),
        *((model, *each) for model in "FG" for each in (("VII", "Left waist"), ("VIII", "Right waist"))),
        ("F", "III", "Nose"),
        ("F", "IV", "Cheeks"),
    ],
)
def test_a_casualty_silences_his_gun(model, man, gun):
    assert manned(bomber(model), ADVANCED) - manned(bomber(model, casualties=[man]), ADVANCED) == {gun}
    card = ADVANCED.data_card(Battle([]), bomber(model, casualties=[man]))
    assert [each.label for each in card if each.lost] == [f"{gun} ({man})"]


@pytest.mark.parametrize(
    ("model", "men", "pair", "both"),
    [
        ("F", ["III", "IV"], "Nose", ["Nose", "Cheeks"]),
        ("F", ["VII", "VIII"], "Waist", ["Left waist", "Right waist"]),
        ("G", ["VIII", "VII"], "Waist", ["Right waist", "Left waist"]),
    ],
)
def test_the_survivor_of_a_pair_shifts_between_both_guns_and_losing_him_silences_both(model, men, pair, both):
    one = bomber(model, casualties=men[:1], plans=[FAST, FAST], fired=both)
    for gun in both:
        play(STANDARD, [one], "Plan", orders=[("b", f"{pair} gunner", gun)])
        assert manned(one) & set(both) == {gun}
    one.casualties = men
    assert not manned(one) & set(both)


def test_the_gs_nose_fires_twice_then_only_the_chin_turret_then_not_at_all():
    def nose(*out):
        found = bearing_on(bomber("G", casualties=list(out)), off(0, 150))
        return [found[gun] for gun in ("Chin turret", "Cheek gun") if gun in found]

    assert [nose(), nose("III"), nose("IV"), nose("III", "IV")] == [["B", "A"], ["B"], ["B"], []]
    one, other = bomber("G"), craft("g", "FW 190A", 660, 460)
    play(
        STANDARD,
        [one, off(0), other],
        "Aim",
        orders=[("b", "Chin turret", "at f"), ("b", "Cheek gun", "at g")],
    )
    assert (one.targets["Chin turret"], one.targets["Cheek gun"]) == ("f", "g")


def test_under_advanced_rules_the_gs_lone_nose_gunner_changes_only_if_he_did_not_fire():
    idle, busy = (bomber("G", casualties=["IV"], plans=[FAST, FAST], fired=f) for f in ([], ["Chin turret"]))
    play(ADVANCED, [idle], "Plan", orders=[("b", "Nose gunner", "Cheek gun")])
    assert manned(idle, ADVANCED) & {"Chin turret", "Cheek gun"} == {"Cheek gun"}
    assert play(ADVANCED, [busy], "Plan").asked == []


@pytest.mark.parametrize(
    ("level", "ahead", "astern"),
    [
        (1, {"Chin turret", "Cheek gun", "Ventral turret"}, {"Tail", "Ventral turret"}),
        (2, {"Chin turret", "Cheek gun", "Dorsal turret"}, {"Tail", "Dorsal turret", "Radio room"}),
        (3, {"Cheek gun", "Dorsal turret"}, {"Tail", "Dorsal turret", "Radio room"}),
    ],
)
def test_the_turrets_reach_under_advanced_rules(level, ahead, astern):
    found = [set(bearing_on(bomber("G"), off(at, 110, level=level), game=ADVANCED)) for at in (0, 180)]
    assert found == [ahead, astern]


def test_the_optional_blind_spot_blocks_level_targets_behind_the_tail():
    blind, high = stock("arcs", options=("blind_spot",)), stock("arcs", "advanced", ("blind_spot",))
    both = {"Tail", "Dorsal turret", "Radio room"}
    assert set(bearing_on(bomber(), fighter(x=370, y=424), game=blind)) == {"Tail"}
    assert set(bearing_on(bomber(), fighter(x=370, y=425), game=blind)) == {"Tail", "Dorsal turret"}
    assert set(bearing_on(bomber(), fighter(x=370, y=430), game=blind)) == both
    assert set(bearing_on(bomber(), off(180, 110), game=high)) == {"Tail"}
    assert set(bearing_on(bomber(), off(180, 110, level=3), game=high)) == both


def test_fire_is_simultaneous_and_the_counters_are_secret():
    one, other = craft("p", "P-51D", damage=18), fighter(x=700, heading=180, damage=16)
    battle = Battle([one, other])
    referee = play(STANDARD, battle, "Aim", "Fire", dice=[15, 1, 13])
    assert [each.state for each in battle.aircraft] == ["destroyed", "destroyed"]
    assert (battle.points("bombers"), battle.points("interceptors")) == (10, 5)
    assert referee.told("counter", "secret_to") == ["interceptors", "interceptors", "bombers"]


def test_each_side_sees_only_the_others_smoke_and_fire():
    hurt = fighter(damage=9, engines_lost=1, plans=[FAST], conditions={"smoke": 5, "rudder left": 3})
    seen = STANDARD.seen_by(Battle([hurt]), "bombers").craft("f")
    assert (seen.damage, seen.engines_lost, seen.plans, seen.conditions) == (0, 0, [], {"smoke": 5})
    assert STANDARD.seen_by(Battle([hurt]), "interceptors").craft("f") == hurt


def test_a_b17_falls_at_fifty_for_twenty_points():
    assert suffer(bomber(damage=46), 13).scores == []
    assert suffer(bomber(damage=47), 13).points("interceptors") == 20


def test_basic_play_uses_the_numbers_and_explosions_only():
    one = fighter()
    suffer(one, counter("engine"), counter("fire"), counter("crew"), game=BASIC)
    assert (one.damage, one.engines_lost, one.conditions, one.casualties) == (15, 0, {}, [])
    assert suffer(fighter(), counter("explosion"), game=BASIC).craft("f").state == "destroyed"
    assert suffer(bomber(), counter("explosion"), game=BASIC).craft("b").damage == 15


@pytest.mark.parametrize(
    ("one", "verb", "hits"), [(fighter, "engine", 2), (fighter, "crew", 2), (bomber, "engine", 4)]
)
def test_the_hits_that_destroy(one, verb, hits):
    states = [suffer(one(), *[counter(verb)] * n).aircraft[0].state for n in (hits - 1, hits)]
    assert states == ["flying", "destroyed"]


def test_a_random_crewman_is_hit_a_repeat_does_nothing_and_both_pilots_are_fatal():
    crew = counter("crew")
    assert suffer(bomber(), crew, 9, crew, 9, crew, 1).craft("b").casualties == ["IX", "I"]
    assert suffer(bomber(), crew, 10, game=ADVANCED).craft("b").casualties == ["X"]
    assert suffer(bomber(), crew, 1, crew, 2).craft("b").state == "destroyed"


def test_rudder_and_smoke_last_their_turns_and_a_second_smoke_starts_a_fire():
    assert suffer(bomber(), counter("rudder")).craft("b").conditions == {"rudder left": 1 + 2}
    assert suffer(bomber(), counter("smoke")).craft("b").conditions == {"smoke": 1 + 6}
    assert "fire" in suffer(bomber(), counter("smoke"), counter("smoke")).craft("b").conditions


def test_a_fire_draws_the_number_of_one_a_in_each_of_the_next_six_turns():
    battle = suffer(bomber(), counter("fire"))
    for turn in range(2, 10):
        battle.expire_conditions()
        battle.turn = turn
        play(STANDARD, battle, "Fire", dice=[counter("engine", "A")] * (turn <= 7))
    assert (battle.craft("b").damage, battle.craft("b").engines_lost) == (5 + 6 * 2, 0)


def test_the_odds_of_a_counter():
    assert weapons.odds(STANDARD.tables, "A") == pytest.approx((22 / 40, 30 / 40))
