"""Rule 6: flak, bursts inside the aircraft, and the bomb run."""

import pytest

from bomber_campaign.rules.flight.briefing import Experience

from .flying import (
    ALL_OXYGEN,
    CABLES,
    DOORS,
    INTERCOM,
    VETERAN,
    burst,
    disable,
    everyone,
    flak,
    fly,
    graze,
    hit,
    kill,
    stop,
)

AUTOPILOT = "P-2 9, BL-2 2"
BOMB_CONTROLS = "P-1 10, P-1.equipment 4"


def test_flak_is_all_the_o3_rolls_then_all_the_o4_then_each_shell_in_turn():
    flown = fly(out={5: "O-2 6, O-3 7 4 9, O-4 7 6, O-5 5 4 10, P-6 6, P-4 7, P-1 7"})
    assert flown.order("5 out").endswith("O-2 O-3 O-3 O-3 O-4 O-4 O-5 P-6 O-5 P-4 O-5 P-1 O-6 O-7")


def test_the_targets_defences_add_to_o2():
    flown = fly(target="Brest")
    assert (flown.modifiers("O-2"), len(flown.rolls("O-3"))) == ([1], 3)


@pytest.mark.parametrize(
    ("section", "dead"),
    [("P-2", ["pilot", "copilot", "engineer"]), ("P-6", ["tail"]), ("port", []), ("starboard", [])],
)
def test_a_burst_in_the_cockpit_tail_or_a_wing_is_an_uncontrolled_bail_out(section, dead):
    flown = fly(out={5: burst(section)})
    assert flown.fates() == everyone("captured") | everyone("killed", dead)
    assert len(flown.rolls("G-7")) == 10 - len(dead)


def test_a_burst_in_a_loaded_bomb_bay_kills_everyone():
    flown = fly(out={5: burst("P-3")})
    assert (flown.fates(), flown.all_rolls[-1].chart) == (everyone("killed"), "O-5")


def test_a_burst_in_an_empty_bomb_bay_applies_each_row_of_its_chart():
    flown = fly(out={2: hit(stop(1)), 5: f"{burst('P-3')}, P-3.doors 6 1"})
    assert flown.order("5 out").endswith("O-5 P-3.doors P-3.doors")
    assert flown.flight.failed == ["bomb_release", "rafts", "bomb_doors"]
    assert flown.flight.hits["control_cables"] == 1


def test_a_burst_in_the_nose_kills_both_men_and_rolls_only_the_follow_ups():
    flown = fly(out={5: f"{burst('P-1')}, P-1.gun 1, P-1.equipment 1, P-1.heat 5, P-1.oxygen 5"})
    assert flown.order("5 out").endswith("O-5 P-1.gun P-1.equipment P-1.heat P-1.oxygen O-7")
    assert flown.fates() == {"bombardier": "killed", "navigator": "killed"}


def test_after_a_burst_the_bomber_is_a_slow_straggler_that_lands_at_minus_4_and_is_beyond_repair():
    flown = fly(out={5: f"{burst('P-5')}, P-5.oxygen 1, P-5.gun 1, P-5.ball 4, P-5.heat 1"})
    assert flown.fates() == everyone("killed", ["ball", "port_waist", "starboard_waist"])
    assert (flown.turns()[4:], flown.when("leaves_formation")) == ([5, 5, 4, 4, 3, 3, 2, 2], "5 out")
    assert (flown.modifiers("G-9"), flown.flight.aircraft_fate) == ([-4], "beyond_repair")
    assert (flown.flight.on_target, flown.flight.result) == (True, "defeat")


@pytest.mark.parametrize(
    ("damage", "crew", "modifier"),
    [
        (["P-6 6"], VETERAN, 1),
        (["P-6 6"], Experience(missions=9), 0),
        ([graze("bombardier")], VETERAN, 1),
        ([graze("bombardier")] * 2, VETERAN, -1),
        ([BOMB_CONTROLS], None, -3),
        (["P-3 2"], None, -3),
        ([BOMB_CONTROLS, "P-3 2"], None, -3),
        ([AUTOPILOT], None, -2),
        ([AUTOPILOT, "P-6 3, P-6.gear 4", "P-3 2"], None, -5),
        ([INTERCOM, CABLES], None, 0),
    ],
)
def test_what_modifies_the_bomb_run(damage, crew, modifier):
    assert fly(out={2: hit(*damage)}, crew=crew and {"bombardier": crew}).modifiers("O-6") == [modifier]


def test_target_flak_that_hits_costs_1_however_often():
    assert fly("O-2 4, O-3 7, O-4 7, O-5 5, P-6 6").modifiers("O-6") == [-1]
    assert fly("O-2 6").modifiers("O-6") == [0]


@pytest.mark.parametrize(
    "damage",
    [["P-1 2"], [CABLES, "P-4 12"], [AUTOPILOT, INTERCOM], [disable("bombardier")], [kill("bombardier")]],
)
def test_what_puts_the_run_off_target_without_a_roll(damage):
    flown = fly("O-7 2", out={2: hit(*damage)})
    assert (flown.rolls("O-6"), flown.flight.bomb_percent, flown.flight.result) == ([], 10, "draw")


def test_the_bombardier_must_be_at_his_own_station():
    flown = fly(lull=[{"moves": {"navigator": "bombardier", "bombardier": "navigator"}}])
    assert (flown.rolls("O-6"), flown.flight.on_target) == ([], False)


def test_a_direct_hit_adds_two_dice_to_88():
    assert fly("O-7 12, O-7.direct 9").flight.bomb_percent == 97
    assert fly("O-6 2, O-7 12").flight.bomb_percent == 10


def test_with_the_doors_jammed_there_is_no_drop_and_neither_roll():
    flown = fly(out={5: flak(DOORS)})
    assert (flown.places("O-6", "O-7"), flown.flight.bomb_percent, flown.flight.bombs) == ("", None, "aboard")


@pytest.mark.parametrize(
    ("damage", "dropped"), [([ALL_OXYGEN], "3 out"), ([ALL_OXYGEN, DOORS], ""), (["P-6 6"], "")]
)
def test_a_straggler_may_jettison_and_still_fly_the_route(damage, dropped):
    flown = fly(out={2: hit(*damage)}, drop_bombs=[True])
    assert (flown.when("jettison"), flown.places("O-2")) == (dropped, "5 out")


def test_a_bomber_with_an_engine_stopped_may_jettison_between_waves_in_formation():
    flown = fly(out={5: hit(stop(1), wave="B-2 4")}, drop_bombs=[True])
    kinds = [entry.kind for zone, leg, entry in flown.entries if (zone, leg) == (5, "out")]
    assert kinds.index("jettison") < kinds.index("no_attackers")
    assert (flown.flight.formation, flown.rolls("O-7")) == ("in", [])
