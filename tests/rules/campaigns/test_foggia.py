"""The Fifteenth Air Force, and the Alps. Regensburg is zone 7, and the Alps are zone 6."""

import pytest

from bomber_campaign.charts.loader import load_theatre
from tests.rules.flying import (
    ALL_OXYGEN,
    ELECTRICS,
    TAIL_HEAT,
    TAIL_OXYGEN,
    disable,
    everyone,
    flak,
    fly,
    fuel_leak,
    hit,
    kill,
    oil_leak,
    stop,
    windmill,
)

POOR = {6: "O-1 3"}


def fly_foggia(dice="", **more):
    return fly(dice, theatre="foggia", **more)


def over_the_alps(*shells):
    return hit(*shells, wave="A.waves 6")


def test_the_tour_starts_in_a_b17f_and_replaces_it_with_a_b17g():
    campaign = load_theatre("foggia").campaign
    assert (campaign.aircraft, campaign.replacement_aircraft) == ("B-17F", "B-17G")
    assert fly_foggia(aircraft="B-17G", out={2: "B-1 5, B-3 41"}).needs("2 out")[0]["nose"] == 5


def test_the_first_mission_rolls_g3_and_cover_in_every_zone_but_no_squadron():
    flown = fly_foggia("G-3 42", mission=1, target="")
    assert (flown.order("1 out"), len(flown.rolls("G-5"))) == ("G-3 G-4", 11)
    assert fly_foggia(mission=6).order("1 out") == "G-4 G-4.squadron"


@pytest.mark.parametrize(
    ("roll", "good", "fair"), [(3, "", "23456"), (4, "", "234567"), (5, "2345", "67"), (6, "23456", "7")]
)
def test_cover_thins_with_distance(roll, good, fair):
    flown = fly_foggia(f"G-5 {roll}")
    for level, zones in (("good", good), ("fair", fair)):
        outbound = [place[0] for place in flown.when(f"cover_{level}").split(", ") if "out" in place]
        assert "".join(outbound) == zones


def test_good_weather_over_the_alps_is_rolled_once_and_brings_a_waves_unmodified():
    flown = fly_foggia("G-4.squadron 5")
    assert (flown.order("6 out"), flown.order("6 home")) == ("O-1 G-5 A.waves", "G-5 A.waves")
    assert (flown.modifiers("A.waves"), flown.asked("alps")) == ([0, 0], "")


def test_fighters_over_the_alps_attack_once_even_a_straggler():
    flown = fly_foggia(out={5: hit(windmill(1)), 6: "A.waves 6, B-3 41, M-3 6, B-4 7, B-5 2"})
    assert (len(flown.rolls("M-3", "6 out")), flown.rolls("B-6", "6 out")) == (2, [])


@pytest.mark.parametrize(
    ("roll", "positions"),
    [(21, []), (34, ["10:30 high"]), (15, ["12 high", "10:30 level", "9 level", "6 high"])],
)
def test_divers_and_climbers_are_left_out_over_the_alps(roll, positions):
    assert fly_foggia(out={6: f"A.waves 6, B-3 {roll}"}).rollers("M-3", "position") == positions


def test_the_extra_fighter_still_comes_when_all_the_others_are_left_out():
    flown = fly_foggia("G-4 2", out={6: "A.waves 6, B-3 21"})
    assert flown.rollers("M-3", "position") == ["12 high"]
    assert "6 out" not in flown.when("no_attackers")


@pytest.mark.parametrize(("weather", "asked"), [(2, ""), (3, "6 out")])
def test_a_weather_abort_counts_keeps_the_formation_and_re_enters_the_zone_it_left(weather, asked):
    flown = fly_foggia(out={6: f"O-1 {weather}"}, alps=[False])
    assert (flown.turns(), flown.asked("alps")) == ([2, 3, 4, 5, 5, 4, 3, 2], asked)
    assert (flown.order("6 out"), flown.order("5 home")) == ("O-1", "G-5 B-1")
    assert (flown.flight.counts, flown.flight.formation, flown.flight.result) == (True, "in", "draw")


def test_poor_weather_rolls_the_passage_once_a_crossing_however_slow_and_has_no_fighters():
    flown = fly_foggia("A.passage 9", out={2: hit(windmill(1)), **POOR})
    assert (flown.order("6 out"), flown.order("6 home")) == ("O-1 G-5 A.passage", "G-5 A.passage")
    assert (flown.asked("alps"), flown.turns().count(6)) == ("6 out", 4)


@pytest.mark.parametrize(("rolls", "leg"), [("10", "out"), ("2 12", "home")])
def test_flying_into_a_mountain_kills_everyone(rolls, leg):
    flown = fly_foggia(f"A.passage {rolls}", out=POOR)
    assert (flown.fates(), flown.all_rolls[-1][:3]) == (everyone("killed"), ("A.passage", 6, leg))


def test_the_alps_weather_is_not_the_targets_and_steyr_has_the_alps_in_zone_5():
    flown = fly_foggia(target="Steyr", out={5: "O-1 3"})
    assert (flown.places("A.passage"), flown.modifiers("B-2")) == ("5 out, 5 home", [1, 1])


@pytest.mark.parametrize("zone", [3, 5])
def test_low_or_about_to_be_for_oxygen_the_bomber_must_abort_short_of_the_alps(zone):
    flown = fly_foggia(out={zone: hit(ALL_OXYGEN)})
    assert (flown.turns(), flown.places("O-1"), flown.flight.counts) == (
        [2, 3, 4, 5, 4, 3, 2],
        "1 home",
        True,
    )


@pytest.mark.parametrize("damage", [[ALL_OXYGEN], [stop(1), stop(2)]])
def test_homeward_it_must_come_down_in_the_zone_it_is_in(damage):
    flown = fly_foggia(out={7: f"O-1 3, {flak(*damage)}"})
    assert (flown.asked("forced_down"), flown.modifiers("G-9", "7 home")) == ("7 home", [-3 - 1])


def test_low_for_cold_it_may_climb_over_the_alps_and_go_down_again_beyond():
    flown = fly_foggia(out={2: hit(TAIL_HEAT)}, descend=[True, True, False, True, False, True])
    assert flown.places("BL-5") == "6 out, 6 home"
    assert (flown.when("descends"), flown.flight.formation) == ("4 out, 7 out, 5 home", "out")


def test_refusing_to_climb_counts_as_being_unable():
    assert fly_foggia(out={2: hit(TAIL_HEAT)}, descend=[True]).turns() == [2, 3, 4, 5, 4, 3, 2]
    assert fly_foggia(out={5: hit(TAIL_HEAT)}, descend=[True]).asked("forced_down") == "7 home"


def test_over_the_alps_a_cold_man_rolls_with_no_choice():
    flown = fly_foggia(out={4: hit(TAIL_HEAT)})
    assert (flown.places("BL-5")[:5], flown.asked("descend")[:5]) == ("6 out", "7 out")


def test_lack_of_oxygen_dooms_her_only_if_the_next_turn_too_is_over_the_alps():
    quick = fly_foggia(home={6: over_the_alps(ALL_OXYGEN)})
    assert (quick.when("descends"), quick.fates()) == ("5 home", {})
    slow = fly_foggia(home={7: hit(windmill(1), wave="B-2 1"), 6: over_the_alps(ALL_OXYGEN)})
    assert (slow.turns()[-2:], slow.places("A.waves")) == ([6, 6], "6 out, 6 home")
    assert slow.fates() == everyone("captured") | {"pilot": "killed"}


def test_forced_low_over_the_alps_all_but_the_man_at_the_controls_bail_out():
    flown = fly_foggia("A.survival 5 6", out={6: over_the_alps(stop(1), stop(2), "P-6 6")})
    assert flown.order("6 out").endswith("P-6" + " G-6" * 9 + " A.survival" * 9)
    assert flown.fates() == everyone("captured") | {"pilot": "killed", "bombardier": "killed"}


def test_the_copilot_stays_if_he_is_flying_and_oil_can_force_it_low_at_the_turns_end():
    flown = fly_foggia(home={7: hit(kill("pilot"), stop(1), oil_leak(2, 1), wave="B-2 1")})
    assert flown.told("stays_at_controls", "man") == ["copilot"]
    assert flown.order("6 home").startswith("G-5 A.waves G-6")


def test_a_man_who_can_move_to_oxygen_does_not_force_it_low():
    flown = fly_foggia(out={6: over_the_alps(kill("radio"), TAIL_OXYGEN, TAIL_OXYGEN)})
    assert flown.flight.result == "victory"


def test_forced_down_in_the_alps_the_plain_policy_bails_out_and_a_landing_kills_everyone():
    dry = {2: hit(fuel_leak(4))}
    assert fly_foggia(out=dry).fates() == everyone("captured")
    landed = fly_foggia(out=dry, forced_down=["land"])
    assert (landed.fates(), landed.rolls("G-9")) == (everyone("killed"), [])


def test_an_ordinary_bail_out_over_the_alps_takes_the_pilot_too():
    assert len(fly_foggia(out={6: over_the_alps(ELECTRICS)}).rolls("A.survival")) == 10


def test_survivors_can_evade_in_four_countries_only():
    targets = load_theatre("foggia").targets.values()
    ground = {t.terrain: t for target in targets for zone in target.zones.values() for t in zone.terrains}
    assert {name for name, t in ground.items() if t.evasion} == {"France", "Italy", "Yugoslavia", "Greece"}
    assert {name for name, t in ground.items() if t.kind == "land" and not t.evasion} == {
        *("Germany", "Austria", "Hungary", "Bulgaria", "Rumania", "Albania")
    }


def test_italy_beyond_zone_1_is_enemy_ground():
    flown = fly_foggia("G-7.evade 6", out={5: hit(disable("tail"))}, come_down=[False] * 3 + ["land"])
    assert (flown.fates(), flown.flight.crew["pilot"].returned) == ({"tail": "captured"}, "evaded")
