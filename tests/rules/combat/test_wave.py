"""Rule 4: who attacks, the cover, the fighters' fire and evasive action."""

import pytest

from bomber_campaign.referee.questions import IllegalAnswer
from tests.rules.flying import (
    ALL_OXYGEN,
    CABLES,
    ELECTRICS,
    GEAR,
    burst,
    disable,
    fly,
    hit,
    stop,
    wave,
    windmill,
)

STRAGGLING = {2: hit(ALL_OXYGEN)}


def attackers(flown, zone):
    fired = [
        e.facts
        for z, leg, e in flown.entries
        if (z, leg) == (zone, "out") and e.roll and e.roll.chart == "M-3"
    ]
    return [f"{facts['fighter']} {facts['position']}" for facts in fired]


@pytest.mark.parametrize(
    ("place", "extra"), [(2, ["Me109 12 high"]), (3, []), (11, []), (12, ["Me109 6 high"])]
)
def test_the_lead_and_tail_bombers_draw_an_extra_fighter_who_rolls_last(place, extra):
    flown = fly(f"G-4 {place}", out={3: wave(32)})
    assert attackers(flown, 3) == ["FW190 10:30 high", "FW190 3 level", *extra]


def test_a_straggler_draws_his_extra_fighter_at_12_level_instead():
    flown = fly("G-4 12", out={**STRAGGLING, 3: wave(51)})
    assert attackers(flown, 3)[:3] == ["FW190 10:30 high", "Me109 12 level", "FW190 12 high"]


@pytest.mark.parametrize("roll", [16, 26, 36, 46, 56, 66])
def test_no_attackers_ends_the_wave_extra_fighter_and_all_but_a_straggler_rolls_again(roll):
    assert fly("G-4 2", out={3: wave(roll)}).order("3 out") == "G-5 B-1 B-3"
    assert len(fly(out={**STRAGGLING, 3: wave(f"{roll} 16 51")}).rolls("B-3", "3 out")) == 3


def test_cover_drives_off_the_first_listed_unless_the_player_chooses():
    dice = {3: f"G-5 6, {wave(24)}, M-4 3"}
    assert attackers(fly(out=dice), 3) == ["Me109 9 high", "Me109 9 level"]
    chosen = fly(out=dice, drive_off=[["9 high", "3 high"]])
    assert attackers(chosen, 3) == ["Me109 12 high", "Me109 9 level"]


def test_there_is_no_choice_when_all_are_driven_off():
    flown = fly(out={3: f"G-5 6, {wave(32)}, M-4 3"})
    assert (flown.asked("drive_off"), attackers(flown, 3)) == ("", [])


def test_a_vertical_diver_cannot_be_driven_off():
    assert attackers(fly("G-4 2", out={3: f"G-5 6, {wave(61)}, M-4 6"}), 3) == ["Me109 vertical dive"]
    with pytest.raises(IllegalAnswer, match="vertical dive"):
        fly(out={3: f"G-5 6, {wave(65)}, M-4 1"}, drive_off=[["vertical dive"]])


def test_against_a_diver_alone_cover_does_nothing_in_the_whole_wave():
    flown = fly(out={3: f"G-5 6, {wave(61)}, M-3 6, B-4 7, B-5 2"})
    assert not flown.rolls("M-4", "3 out")
    assert attackers(flown, 3) == ["Me109 vertical dive", "Me109 12 high"]


def test_a_diver_can_be_driven_off_once_he_has_come_round():
    flown = fly("G-4 2", out={3: f"G-5 6, {wave(61)}, M-4 3, M-3 6, B-4 7, B-5 2"})
    assert flown.order("3 out").endswith("M-3 B-4 B-5 B-6")


def test_no_gun_bears_on_the_divers_of_15_and_65_until_they_come_round():
    flown = fly(out={3: f"{wave(65)}, M-3 1 1 1 1 6, B-4 7, B-5 2"})
    first, second = flown.questions("guns", "3 out")
    assert "vertical dive" not in [shot.answer for shots in first.shots.values() for shot in shots]
    assert list(second.shots) == ["nose", "top", "tail"]


def test_an_attack_is_rolled_chart_by_chart():
    dice = f"{wave(32)}, M-1 6 1 6, M-2 1 1, M-3 6 6, B-4 7 7, B-5 8 8, B-5.wing 1, BL-1 4, BL-1.flap 6"
    flown = fly(
        out={3: dice}, guns=[{"tail": "10:30 high", "top": "3 level", "port_cheek": "10:30 high"}, {}]
    )
    assert flown.order("3 out").split()[4:] == [
        *("M-1", "M-1", "M-2", "M-3", "M-3", "B-4", "B-4", "B-5", "B-5.wing", "B-5", "BL-1", "BL-1.flap"),
        *("M-1", "M-2", "B-6", "M-3"),
    ]
    assert flown.rollers("M-1", "gun") == ["port_cheek", "top", "tail"]


def test_a_fighter_that_hits_attacks_again_up_to_three_times_and_rolls_no_b6_after_the_last():
    flown = fly(out={3: f"{wave(41)}, M-3 6 6 6, B-4 7 7 7, B-5 2 2 2"}, guns=[{}] * 3)
    assert flown.order("3 out").endswith("M-4 M-3 B-4 B-5 B-6 M-3 B-4 B-5 B-6 M-3 B-4 B-5")


def test_a_fighter_that_misses_leaves_unless_the_bomber_straggles():
    assert len(attackers(fly(out={3: wave(41)}), 3)) == 1
    assert len(attackers(fly(out={**STRAGGLING, 3: wave(41)}), 3)) == 6


def test_a_fighter_breaking_off_leaves_even_a_straggler_that_he_hit():
    dice = f"{wave(41)}, M-1 6, M-2 3, M-3 6, B-4 7, B-5 2"
    assert len(attackers(fly(out={**STRAGGLING, 3: dice}), 3)) == 4


def test_falling_out_of_formation_waits_for_the_end_of_the_wave():
    flown = fly(out={3: f"{hit(windmill(1), wave='B-1 6')}, B-3 51"})
    assert attackers(flown, 3)[:4] == ["Me109 6 high", "Me109 12 high", "FW190 10:30 high", "Me109 12 level"]


@pytest.mark.parametrize(
    ("roll", "shells", "count"), [(41, 2, 3), (51, 7, 1), (51, 3, 3), (51, 2, 4), (31, 7, 2), (31, 12, 6)]
)
def test_an_fw190_fires_half_as_many_again_and_an_me110_one_more(roll, shells, count):
    flown = fly("B-5 2", out={3: f"{wave(roll)}, M-3 6, B-4 {shells}"})
    assert (len(flown.rolls("B-5")), flown.modifiers("B-4")) == (count, [0])


def test_a_walking_hit_replaces_all_of_that_fighters_shells_but_no_others():
    dice = f"{wave(42)}, M-3 6 6, B-4 7 12, B-5 6 6 12"
    flown = fly("BL-1 7, P-1 7, P-2 7, P-3 7, P-4 7, P-5 7, P-6 8", out={3: dice})
    assert "B-5 B-5 B-5 BL-1 P-1 P-2 P-3 P-4 P-5 P-6 M-1" in flown.order("3 out")
    assert flown.flight.shells["nose"] == 1


@pytest.mark.parametrize(("roll", "wing"), [(32, "starboard_wing"), (12, "port_wing")])
def test_the_near_wing_is_starboard_from_3_and_port_from_9(roll, wing):
    flown = fly("BL-1 7", out={3: f"{wave(roll)}, M-3 1 6, B-4 7, B-5 3"})
    assert flown.flight.shells == {wing: 1}


def test_damage_stops_when_the_aircraft_is_lost():
    flown = fly(out={3: f"{wave(11)}, M-3 6, B-4 7, B-5 10 7, {ELECTRICS}"})
    assert "B-5 B-5 P-2 BL-2 G-6" in flown.order("3 out")


@pytest.mark.parametrize(
    ("damage", "modifier"), [("1", -1), ("3", -2), ("1 1", -2), ("1 3", -3), ("1 1 1", -3)]
)
def test_damage_spoils_a_fighters_aim(damage, modifier):
    hits = " 6" * len(damage.split())
    flown = fly(out={3: f"{wave(11)}, M-1{hits}, M-2 {damage}"})
    assert flown.modifiers("M-3") == [modifier]


def test_a_natural_6_hits_however_damaged_the_fighter():
    assert fly(out={3: f"{wave(41)}, M-1 6, M-2 3, M-3 6, B-4 7, B-5 2"}).modifiers("M-3") == [-2]


def test_two_stopped_engines_help_the_fighters_from_the_next_attack():
    assert fly(home={2: hit(stop(1), stop(2))}).modifiers("M-3") == [0, 1]


def test_evasive_action_is_chosen_attack_by_attack_and_hampers_both_sides():
    flown = fly(out={**STRAGGLING, 3: f"{wave(11)}, B-6 2 2 2 2"}, evade=[True, False])
    assert flown.modifiers("M-3", "3 out") == [-1, -1, 0, 0, 0, 0]
    assert [needs["tail"] for needs in flown.needs("3 out")] == [6, 4, 4]
    assert flown.asked("evade").startswith("3 out, 3 out, 3 out, 5 out")


@pytest.mark.parametrize(
    ("damage", "open_to_him"),
    [
        ([stop(1)], True),
        ([stop(1), stop(2)], False),
        ([CABLES], True),
        ([CABLES, CABLES], False),
        (["P-2 9, BL-2 6", "P-2 9, BL-2 7"], True),
        (["P-2 9, BL-2 6", "P-2 9, BL-2 7", "P-6 3, P-6.gear 1"], False),
        ([GEAR], False),
        ([disable("pilot")], True),
        ([disable("pilot"), disable("copilot")], False),
    ],
)
def test_what_bars_evasive_action(damage, open_to_him):
    flown = fly(home={4: hit(ALL_OXYGEN, *damage), 3: wave(41)})
    assert flown.asked("evade") == ("3 home, 3 home, 3 home" if open_to_him else "")


def test_a_burst_inside_bars_evasive_action():
    flown = fly(out={5: f"{burst('P-4')}, P-4.oxygen 1"})
    assert flown.rolls("M-3", "5 home")
    assert not flown.asked("evade")
