"""Bomber Command. Essen is zone 6; zone 4 is partly the Netherlands."""

import pytest

from bomber_campaign.rules.flight.briefing import Experience
from tests.rules.flying import ALL_OXYGEN, CABLES, ELECTRICS, GEAR, boar, everyone, flak, fly, stop, windmill

CREW = ["bombardier", "pilot", "engineer", "navigator", "radio", "mid_upper", "tail"]
INTERCOM = "P-2 8, P-2.wireless 1"
RADIO = "P-2 8, P-2.wireless 2"
NO_PILOT = "P-2 5, BL-4 6"
NO_NAVIGATOR = "P-2 4, P-2.navigator 3, BL-4 4"
SEEN = "B-2 6, L.spotting 2"
UNSEEN = "B-2 6, L.spotting 3"
CONED = "L.searchlight 5"


def fly_by_night(dice="", **more):
    return fly(dice, theatre="lancaster", **more)


def test_seven_men_and_three_turrets():
    flight = fly_by_night().flight
    assert (list(flight.crew), flight.ammunition) == (CREW, {"nose": 15, "mid_upper": 16, "tail": 63})


def test_a_quiet_night_makes_these_rolls_and_no_others():
    flown = fly_by_night("G-3 11, G-3.ruhr 1", target="", options=("random_events",))
    assert flown.order("1 out") == "G-3 G-3.ruhr"
    assert flown.order("6 out") == "O-1 B-2 L.searchlight O-2 L.wild_boar O-6 O-7"
    assert flown.places("B-2") == "4 out, 5 out, 6 out, 6 home, 5 home, 4 home"
    assert (len(flown.all_rolls), flown.modifiers("O-6")) == (16, [1])


@pytest.mark.parametrize(
    ("roll", "out", "home"),
    [
        (2, [], []),
        (3, [10], []),
        (4, [6, 7, 8, 9, 10], []),
        (5, [5, 6, 7, 8, 9, 10], [10]),
        (6, range(4, 11), range(10, 3, -1)),
    ],
)
def test_the_roll_that_brings_a_tame_boar(roll, out, home):
    flown = fly_by_night(f"B-2 {roll}, L.spotting 6", target="Berlin")
    assert flown.when("tame_boar") == ", ".join([*(f"{z} out" for z in out), *(f"{z} home" for z in home)])


def test_poor_weather_at_the_target_takes_1_off_four_charts():
    flown = fly_by_night(out={6: "O-1 4, B-2 4, L.spotting 3"})
    assert [flown.modifiers(chart, "6 out") for chart in ("B-2", "L.spotting", "L.searchlight", "O-2")] == [
        [-1]
    ] * 4
    assert (flown.modifiers("L.wild_boar"), flown.modifiers("B-2", "6 home")) == ([0], [-1])
    assert flown.when("boar_seen") == "6 out"


def test_a_seen_tame_boar_makes_three_attacks_hit_or_miss_without_b6():
    flown = fly_by_night(out={4: f"{SEEN}, M-3 3 3 3"})
    assert flown.order("4 out") == "B-2 L.spotting" + " M-1 M-3" * 3
    assert flown.needs("4 out") == [{"tail": 5}] * 3


def test_a_surprise_is_the_first_of_the_three_and_hits_on_3_with_the_6_row():
    flown = fly_by_night("B-5.tame 4", out={4: f"{UNSEEN}, M-3 3 3 4, B-4 7 7"})
    assert flown.order("4 out") == "B-2 L.spotting M-3 B-4 B-5.tame B-5.tame M-1 M-3 M-1 M-3 B-4 B-5.tame"
    assert flown.asked("evade") == "4 out, 4 out"


def test_with_no_fit_man_in_the_tail_he_is_unseen_without_a_roll():
    assert fly_by_night(out={4: boar("P-6 5, BL-4 4"), 5: "B-2 6"}).order("5 out") == "B-2 M-3 M-3 M-3"


@pytest.mark.parametrize(("damage", "attacks"), [(2, 1), (4, 0)])
def test_a_tame_boar_can_be_driven_away_or_destroyed(damage, attacks):
    flown = fly_by_night(out={4: f"{SEEN}, M-1 5, M-2 {damage}"})
    assert (flown.modifiers("M-2"), len(flown.rolls("M-3")), len(flown.questions("evade"))) == (
        [1],
        attacks,
        attacks,
    )


def test_a_corkscrew_begins_after_the_first_burst_lasts_and_lets_the_mid_upper_fire():
    flown = fly_by_night(out={4: SEEN}, evade=[True, False])
    assert flown.needs("4 out") == [{"tail": 5}, *[{"mid_upper": 6, "tail": 6}] * 2]
    assert (flown.modifiers("M-3"), flown.asked("evade")) == ([-1] * 3, "4 out")


def test_a_corkscrew_may_begin_before_the_guns_in_a_later_attack():
    flown = fly_by_night(out={4: f"{SEEN}, M-1 1 1 6, M-2 1"}, evade=[False, False, True])
    assert flown.needs("4 out")[1:] == [{"tail": 5}, {"mid_upper": 6, "tail": 6}]
    assert (flown.modifiers("M-3"), flown.modifiers("M-2")) == ([0, 0, -2], [0])


def test_without_the_intercom_a_corkscrew_waits_for_the_second_attack():
    flown = fly_by_night(out={4: boar(INTERCOM), 5: SEEN}, evade=[False, False, True])
    assert flown.modifiers("M-3", "5 out") == [0, -1, -1]
    assert [needs["tail"] for needs in flown.needs("5 out")] == [5, 6, 6]


def test_the_mid_upper_can_spray_a_tame_boar_while_it_bears():
    laid = [{}, {"mid_upper": "spray 6 low"}]
    flown = fly_by_night(out={4: f"{SEEN}, M-5 2"}, options=("spray_fire",), evade=[True], guns=laid)
    assert (flown.spent(), len(flown.rolls("M-3"))) == ({"mid_upper": 3}, 1)


@pytest.mark.parametrize("damage", [[NO_PILOT], [CABLES, CABLES], [GEAR], [stop(1), stop(2)]])
def test_the_base_games_bars_on_evasive_action_hold(damage):
    assert not fly_by_night(home={5: boar(*damage), 4: SEEN}).asked("evade")


def test_pilot_quality_applies_to_both_boars():
    flown = fly_by_night("M-6 12", out={4: UNSEEN, 6: "L.wild_boar 6"}, options=("pilot_quality",))
    assert flown.order("4 out").startswith("B-2 L.spotting M-6 M-3 M-1")
    assert (flown.modifiers("M-3"), flown.modifiers("M-1")) == ([1, 1, 1, 0], [-1, -1, -2])


def test_an_unconed_wild_boar_attacks_once_at_minus_1_and_a_natural_6_still_hits():
    flown = fly_by_night(out={6: "L.wild_boar 6, M-1 6, M-2 1, M-3 6, B-4 7, B-5 2"})
    assert flown.order("6 out").endswith("O-2 L.wild_boar B-6 M-1 M-2 M-3 B-4 B-5 O-6 O-7")
    assert (flown.modifiers("M-1"), flown.modifiers("M-3")) == ([-1], [-2])


def test_coned_adds_1_to_the_flak_and_brings_a_wild_boar_who_stays_while_he_hits():
    flown = fly_by_night(out={6: f"{CONED}, M-3 6 1, B-4 7, B-5 2"}, guns=[{}] * 2)
    assert flown.order("6 out").endswith("O-2 O-3 O-3 O-3 B-6 M-3 B-4 B-5 B-6 M-3 O-6 O-7")
    assert flown.modifiers("O-2") == [1]


def test_evading_a_wild_boar_costs_1_on_the_run_once_and_evading_a_tame_boar_nothing():
    flown = fly_by_night("B-4 7, B-5 2", out={6: f"{CONED}, M-3 6 6 6"}, evade=[True])
    assert (flown.modifiers("O-6"), flown.modifiers("M-3")) == ([1 - 1], [-2] * 3)
    assert fly_by_night(out={6: SEEN}, evade=[True]).modifiers("O-6") == [1]


@pytest.mark.parametrize(
    ("options", "guns"), [((), ["mid_upper"]), (("front_turret",), ["nose", "mid_upper"])]
)
def test_the_front_turret_is_silent_against_a_wild_boar_without_its_option(options, guns):
    assert fly_by_night(out={6: CONED}, options=options).rollers("M-1", "gun") == guns


def test_there_is_no_radio_room_to_strike():
    flown = fly_by_night(
        out={
            6: "O-2 4, O-3 2, O-4 7, O-5 4 5, P-6 6, L.wild_boar 6, M-3 6, B-4 7, B-5 5 12"
            ", P-1 7, P-2 7, P-3 7, P-5 7, P-6 6"
        }
    )
    assert "O-5 O-5 P-6" in flown.order("6 out")
    assert "B-5 B-5 P-1 P-2 P-3 P-5 P-6 O-6" in flown.order("6 out")


def test_at_low_level_searchlights_come_before_each_dose_of_light_flak():
    flown = fly_by_night(out={4: boar(ALL_OXYGEN), 5: CONED, 6: CONED})
    assert flown.order("5 out") == "L.searchlight O-3 O-3 O-3 B-2"
    assert flown.order("6 out").startswith("O-1 L.searchlight O-3 O-3 O-3 B-2 L.searchlight O-2 L.wild_boar")
    assert (flown.order("5 home"), flown.modifiers("O-2")) == ("L.searchlight O-3 O-3 B-2", [0])


def test_a_turn_with_no_night_fighter_is_a_lull_over_the_target_too():
    assert (
        fly_by_night(out={4: SEEN})
        .asked("lull")
        .startswith("2 out, 3 out, 5 out, 6 out, 6 home, 6 home, 5 home")
    )
    assert fly_by_night(out={6: CONED}).asked("lull").count("6 home") == 1


def test_the_bombs_may_be_jettisoned_after_any_turn_and_that_is_no_cause_to_abort():
    flown = fly_by_night(drop_bombs=[True], abort=[False, True])
    assert (flown.when("jettison"), flown.turns(), flown.flight.counts) == ("2 out", [2, 3, 2], False)


def test_jettisoning_for_a_stopped_engine_aborts_and_counts():
    flown = fly_by_night(out={4: boar(stop(1))})
    assert (flown.turns(), flown.flight.counts, flown.asked("abort")) == (
        [2, 3, 4, 3, 2],
        True,
        "2 out, 3 out",
    )


def test_keeping_the_bombs_it_is_slow_and_dropping_them_later_still_aborts():
    kept = {"out": {4: boar(stop(1))}, "jettison": [False]}
    assert fly_by_night(**kept).turns() == [2, 3, 4, 5, 5, 6, 6, 6, 5, 4, 3, 2]
    assert not fly_by_night(**kept, drop_bombs=[False] * 6 + [True]).rolls("O-2")


def test_the_engineer_takes_over_lands_at_minus_11_and_need_not_abort():
    flown = fly_by_night(out={4: boar(NO_PILOT, NO_NAVIGATOR, ALL_OXYGEN)})
    assert (flown.flight.at_controls, flown.modifiers("G-9"), flown.flight.aborted) == ("engineer", [-11], "")


@pytest.mark.parametrize("damage", ["P-2 4, P-2.navigator 1", NO_NAVIGATOR])
def test_failed_navigation_always_costs_two_turns_in_odd_zones(damage):
    assert fly_by_night(out={4: boar(damage)}).turns() == [2, 3, 4, 5, 5, 6, 6, 5, 5, 4, 3, 3, 2]


def test_a_slow_lancaster_rolls_b2_each_turn():
    assert fly_by_night(out={6: flak(windmill(1))}).places("B-2").count("home") == 6


def test_a_failed_radio_costs_a_ditching_6_but_does_not_doom_parachutists():
    assert fly_by_night(out={4: boar(RADIO)}, come_down=[False, False, "ditch"]).modifiers("G-10") == [-6]
    assert fly_by_night(out={4: boar(RADIO, ELECTRICS)}, terrain=["water"]).fates() == {}


def test_the_tail_neither_lends_nor_borrows():
    assert fly_by_night(ammunition={"tail": 0, "nose": 0}).questions("lull")[0].donors() == {
        "nose": ["mid_upper"]
    }
    assert fly_by_night(ammunition={"nose": 0}).questions("lull")[0].donors() == {"nose": ["mid_upper"]}


def box(side):
    return f"P-5 4, P-5.ammo_box {1 if side == 'port' else 4}"


def track(side):
    return f"P-5 10, P-5.ammo_track {5 if side == 'port' else 6}"


@pytest.mark.parametrize(
    ("damage", "weights"),
    [
        ([box("port"), box("starboard")], [1] * 6),
        ([box("port")] * 2, [1, 1, 1, 1, 0, 0]),
        ([track("starboard")], [1, 1, 0, 0, 0, 0]),
        ([track("port"), box("port"), box("port")], [1, 1, 0, 0, 0, 0]),
        ([track("port"), box("starboard"), box("starboard")], [1, 1, 0, 0]),
    ],
)
def test_a_starved_pair_of_tail_guns_runs_dry(damage, weights):
    """The Tame Boar that does the damage is left alone; each later one is fired on once, and shot down."""
    dice = {4: boar(*damage), **dict.fromkeys(range(5, 11), SEEN)}
    flown = fly_by_night("M-1 6, M-2 6", target="Berlin", out=dice, guns=[{}, {}])
    assert flown.modifiers("M-2") == weights


@pytest.mark.parametrize(
    ("damage", "landing"),
    [
        (["P-6 3, P-6.gear 4"], -1),
        (["P-6 7, P-6.rudder 1"] * 3 + ["P-6 7, P-6.rudder 4"], 0),
        (["P-6 7, P-6.rudder 1", "P-6 7, P-6.rudder 4"] * 2, -1),
        (["P-6 9, P-6.tailplane 1", "P-6 9, P-6.tailplane 2"], -1),
        (["P-6 9, P-6.tailplane 1", "P-6 9, P-6.tailplane 2", "P-2 9, BL-2 9"], -1),
    ],
)
def test_the_lancasters_rudders_and_autopilot(damage, landing):
    flown = fly_by_night(out={4: boar(*damage)})
    assert (flown.modifiers("G-9"), flown.modifiers("O-6")) == ([landing], [1])


def test_the_rafts_are_in_the_starboard_wing():
    assert fly_by_night(out={4: boar("port BL-1 6", "P-3 4")}).flight.failed == []
    assert fly_by_night(out={4: boar("starboard BL-1 6")}).flight.failed == ["rafts"]


def test_the_windscreen_chills_the_pilot_and_the_engineer():
    assert list(fly_by_night(out={4: boar("P-2 11", "P-2 11")}).flight.cold) == ["pilot", "engineer"]


def test_a_burst_in_the_waist_reaches_the_bomb_bay():
    follow_ups = "P-3 3, P-3.bombs 5"
    flown = fly_by_night(out={6: f"O-2 4, O-3 2, O-4 2, O-5 9, {follow_ups}"})
    assert flown.fates() == everyone("killed", CREW)


@pytest.mark.parametrize(
    ("mission", "flown_before", "more", "asked", "fate"),
    [
        (25, 24, {}, "", "fit"),
        (30, 29, {}, "1 home", "tour_complete"),
        (30, 29, {"volunteer": [True]}, "1 home", "fit"),
        (30, 29, {"abort": [True]}, "", "fit"),
        (30, 29, {"options": ("second_tour",)}, "", "fit"),
        (60, 59, {"options": ("second_tour",)}, "", "tour_complete"),
    ],
)
def test_a_tour_is_30_or_60(mission, flown_before, more, asked, fate):
    flown = fly_by_night(mission=mission, crew={"tail": Experience(flown_before)}, **more)
    assert (flown.asked("volunteer"), flown.flight.crew["tail"].fate) == (asked, fate)
