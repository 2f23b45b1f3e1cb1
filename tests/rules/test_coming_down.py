"""Rule 9: bailing out, landing, ditching, and the survivors."""

import pytest

from bomber_campaign.referee.questions import IllegalAnswer
from bomber_campaign.rules.flight.briefing import Experience

from .flying import (
    ALL_OXYGEN,
    BALL_JAMMED,
    CABLES,
    DOORS,
    ELECTRICS,
    EXPLOSION,
    GEAR,
    RADIO,
    STATIONS,
    VETERAN,
    disable,
    everyone,
    flak,
    fly,
    fuel_leak,
    graze,
    hit,
    kill,
)

NO_PILOTS = (kill("pilot"), kill("copilot"))
DRY = (fuel_leak(4), fuel_leak(tank=4), fuel_leak(wing="starboard"))


def down_after(turns, how):
    return [False] * (turns - 1) + [how]


@pytest.mark.parametrize(
    ("target", "leak", "ways", "ending"),
    [
        ("Paris", 2, ["land", "bail_out"], "crash_landed"),
        ("Kiel", 2, ["ditch", "bail_out"], "ditched"),
        ("Rotterdam", 3, ["land", "ditch", "bail_out"], "crash_landed"),
    ],
)
def test_forced_down_the_terrain_gives_the_choices_and_the_plain_policy_prefers_land(
    target, leak, ways, ending
):
    flown = fly(target=target, out={leak: hit(*DRY)})
    assert [question.choices for question in flown.questions("forced_down")] == [ways]
    assert (flown.flight.ending, flown.flight.aircraft_fate, flown.flight.result) == (
        ending,
        "lost",
        "defeat",
    )


def test_a_way_down_that_the_terrain_does_not_allow_is_refused():
    with pytest.raises(IllegalAnswer, match="'ditch' is not one of land, bail_out"):
        fly(out={2: hit(*DRY)}, forced_down=["ditch"])


def test_the_player_may_come_down_after_any_turn_without_forced_down_being_asked():
    flown = fly(come_down=down_after(7, "land"), forced_down=["bail_out"])
    assert (flown.places("G-9"), flown.asked("forced_down")) == ("3 home", "")


def test_in_a_controlled_bail_out_everyone_jumps_before_anyone_rolls_as_a_survivor():
    damage = hit(
        graze("navigator"), graze("navigator"), graze("tail"), disable("radio"), BALL_JAMMED, ELECTRICS
    )
    flown = fly(out={3: f"{damage}, G-6 1 2, G-6.accident 6 5, G-7.evade 6"})
    assert flown.order("3 out").endswith("BL-2" + " G-6 G-6.accident" * 2 + " G-6" * 6 + " G-7.evade" * 7)
    assert flown.modifiers("G-6") == [0, -1, 0, 0, 0, 0, 0, 0]
    assert flown.fates() == everyone("captured", but=["navigator"]) | everyone(
        "killed", ["bombardier", "radio", "ball"]
    )
    assert flown.flight.crew["navigator"].returned == "evaded"


def test_an_uncontrolled_bail_out_needs_an_unmodified_6():
    flown = fly("G-7 6 5", out={3: hit(graze("bombardier"), graze("bombardier"), EXPLOSION)})
    assert flown.fates() == everyone("killed") | {"bombardier": "captured"}


@pytest.mark.parametrize(
    "damage",
    [
        ["port BL-1 2"] * 5,
        ["starboard BL-1 11"] * 5,
        ["P-6 9, P-6.tailplane 5", "P-6 10, P-6.tailplane 6"] * 3,
    ],
)
def test_losing_a_wing_or_both_tailplanes_is_an_uncontrolled_bail_out(damage):
    assert fly(out={3: hit(*damage[:-1])}).flight.ending == "landed"
    assert len(fly(out={3: hit(*damage)}).rolls("G-7")) == 10


def test_over_two_terrains_the_player_chooses_and_the_plain_policy_takes_the_land():
    lost = {"target": "Rotterdam", "out": {4: flak(ELECTRICS)}}
    assert fly(**lost).fates() == everyone("captured")
    assert fly(**lost, terrain=["water"]).fates() == {}


@pytest.mark.parametrize(("roll", "fates"), [(3, {}), (4, everyone("captured"))])
def test_out_of_control_the_terrain_is_rolled_once_and_first(roll, fates):
    flown = fly(f"G-11.terrain {roll}", target="Rotterdam", out={4: flak(EXPLOSION)})
    assert "BL-1.fuel_fire G-11.terrain G-7 G-7" in flown.order("4 out")
    assert (flown.fates(), flown.asked("terrain")) == (fates, "")


def test_a_landing_between_two_countries_is_the_players_choice():
    down = {"theatre": "foggia", "target": "Steyr", "come_down": down_after(3, "land")}
    assert [question.choices for question in fly(**down).questions("terrain")] == [["Italy", "Yugoslavia"]]


@pytest.mark.parametrize(
    ("target", "turns", "evading"),
    [("Paris", 2, True), ("Antwerp", 2, True), ("Hamm", 4, False), ("Hamm", 6, False)],
)
def test_men_can_evade_only_in_france_and_belgium_and_never_the_disabled(target, turns, evading):
    flown = fly(
        "G-7.evade 6", target=target, out={2: hit(disable("tail"))}, come_down=down_after(turns, "land")
    )
    assert flown.fates() == ({"tail": "captured"} if evading else everyone("captured"))
    assert len(flown.rolls("G-7.evade")) == (9 if evading else 0)


def test_in_the_water_any_wound_costs_1():
    flown = fly("G-8 5", out={2: hit(graze("tail"), ELECTRICS)})
    assert (flown.fates(), flown.flight.crew["pilot"].returned) == ({"tail": "lost_at_sea"}, "rescued")


@pytest.mark.parametrize("how", ["ditch", "bail_out"])
@pytest.mark.parametrize(("zone", "fates"), [(5, {}), (6, everyone("captured"))])
def test_the_rescued_come_home_from_zones_2_to_5_only(how, zone, fates):
    assert fly(target="Kiel", come_down=down_after(zone - 1, how)).fates() == fates


@pytest.mark.parametrize("failure", [RADIO, disable("radio"), kill("radio")])
def test_the_radio_is_missed_only_out_of_formation(failure):
    for damage, modifier in (([failure], 0), ([failure, ALL_OXYGEN], -6)):
        flying = {"target": "Kiel", "out": {2: hit(*damage)}}
        assert fly(**flying, come_down=down_after(2, "ditch")).modifiers("G-10") == [modifier]
        jumped = fly(**flying, come_down=down_after(2, "bail_out"))
        assert (bool(jumped.rolls("G-8")), jumped.flight.crew["tail"].fate) == (
            (False, "lost_at_sea") if modifier else (True, "fit")
        )


def test_the_radio_counts_as_failed_with_another_man_at_it():
    moves = [{"moves": {"radio": "tail", "tail": "radio"}}]
    flown = fly(target="Kiel", out={2: hit(ALL_OXYGEN)}, lull=moves, come_down=down_after(2, "ditch"))
    assert flown.modifiers("G-10") == [-6]


def tailplane(roll):
    return f"P-6 9, P-6.tailplane {roll}"


FLAPS = [f"{wing} BL-1 4, BL-1.flap 1" for wing in ("port", "starboard")]
AILERONS = [f"{wing} BL-1 5, BL-1.aileron 1" for wing in ("port", "starboard")]


@pytest.mark.parametrize(
    ("damage", "on_land", "in_water"),
    [
        (["P-3 4"], 0, -2),
        (["P-2 11"], 0, 0),
        (["P-2 11"] * 3, -1, -1),
        ([CABLES], 0, 0),
        ([CABLES, "P-2 12", "P-5 12", "P-3 12"], -1, -1),
        ([FLAPS[0]] * 2, 0, 0),
        (FLAPS, -1, -1),
        (["P-2 9, BL-2 6"], -1, -1),
        ([*FLAPS, "P-2 9, BL-2 6"], -1, -1),
        ([AILERONS[1]], 0, 0),
        ([*AILERONS, "P-2 9, BL-2 7"], -1, -1),
        ([*AILERONS, *FLAPS], -2, -2),
        ([tailplane(3)], 0, 0),
        ([tailplane(3), tailplane(4)], -1, -1),
        (["P-2 9, BL-2 8"], -1, -1),
        (["P-6 7"] * 2, 0, 0),
        (["P-6 7"] * 3, -1, -1),
        (["P-2 9, BL-2 9"], -1, -1),
        ([tailplane(5)] * 2, 0, 0),
        ([tailplane(6)] * 3, -1, -1),
        (["P-6 3, P-6.gear 1"], -1, 0),
        (["port BL-1 12, BL-1.gear 1", "starboard BL-1 12, BL-1.gear 1"], -1, 0),
        ([GEAR, "port BL-1 12, BL-1.gear 4"], -3, 0),
        (NO_PILOTS, -11, -11),
    ],
)
def test_what_damage_costs_a_landing_and_a_ditching(damage, on_land, in_water):
    assert fly(out={2: hit(*damage)}).modifiers("G-9") == [on_land]
    assert fly(out={2: hit(*damage)}, come_down=["ditch"]).modifiers("G-10") == [in_water]


@pytest.mark.parametrize(
    ("veterans", "damage", "modifier"),
    [
        (["pilot", "copilot"], "P-6 6", 1),
        (["copilot"], graze("copilot"), 1),
        (["pilot"], "P-2 3, BL-4 1 1", 1),
        (["copilot"], disable("copilot"), 0),
        (["copilot"], kill("pilot"), 1),
        (["engineer"], "P-2 3, BL-4 6 6", -11),
    ],
)
def test_a_veteran_pilot_adds_1_once(veterans, damage, modifier):
    assert fly(out={2: hit(damage)}, crew=dict.fromkeys(veterans, VETERAN)).modifiers("G-9") == [modifier]


def test_a_pilot_is_no_veteran_on_his_tenth_mission_nor_any_help_impaired_or_once_he_has_jumped():
    assert fly(mission=25, crew={"pilot": Experience(missions=9)}).modifiers("G-9") == [0]
    assert fly(out={2: hit(*[graze("pilot")] * 2)}, crew={"pilot": VETERAN}).modifiers("G-9") == [0]
    jumped = {"crew": {"copilot": VETERAN}, "jump": [["copilot"]]}
    assert fly(**jumped).modifiers("G-9") == fly(**jumped, come_down=["ditch"]).modifiers("G-10") == [0]


@pytest.mark.parametrize(("weather", "modifier"), [(11, -1), (12, -2)])
def test_weather_counts_at_base_and_in_the_target_zone_only(weather, modifier):
    dice = f"O-1 {weather}"
    assert fly(dice).modifiers("G-9") == [modifier]
    assert fly(dice, come_down=down_after(5, "land")).modifiers("G-9") == [modifier - 3]
    assert fly(dice, come_down=down_after(6, "land")).modifiers("G-9") == [-3]
    assert fly(dice, target="Rotterdam", come_down=down_after(3, "ditch")).modifiers("G-10") == [modifier]


@pytest.mark.parametrize(
    ("roll", "aircraft", "wounds"),
    [
        (12, "serviceable", []),
        (11, "beyond_repair", []),
        (10, "lost", [0] * 8),
        (9, "lost", [1] * 8),
        (8, "lost", []),
    ],
)
def test_landing_at_minus_11(roll, aircraft, wounds):
    flown = fly(f"G-9 {roll}, BL-4 1", out={2: hit(*NO_PILOTS)})
    assert (flown.flight.aircraft_fate, flown.modifiers("BL-4", "1 home")) == (aircraft, wounds)
    assert flown.fates() == everyone("killed", STATIONS if roll == 8 else ["pilot", "copilot"])


@pytest.mark.parametrize(
    ("dice", "rolled", "aircraft"),
    [
        ("G-9 4, G-9.belly 3", "G-9 G-9.belly", "serviceable"),
        ("G-9 4, G-9.belly 4", "G-9 G-9.belly", "beyond_repair"),
        ("G-9 3, G-9.bombs 5", "G-9 G-9.bombs", "beyond_repair"),
        ("G-9 2, G-9.bombs 6", "G-9 G-9.bombs", "lost"),
    ],
)
def test_a_belly_landing_with_the_bombs_aboard(dice, rolled, aircraft):
    flown = fly(dice, out={2: hit(GEAR, DOORS)})
    assert (flown.order("1 home"), flown.flight.aircraft_fate) == (f"O-1 {rolled}", aircraft)
    assert flown.fates() == (everyone("killed") if aircraft == "lost" else {})


def test_a_belly_landing_away_from_base_needs_no_inspection():
    assert not fly(out={2: hit(GEAR)}, come_down=down_after(2, "land")).rolls("G-9.belly")


@pytest.mark.parametrize(
    ("roll", "bombs", "fate"), [(3, 0, "lost_at_sea"), (2, 5, "lost_at_sea"), (2, 6, "killed")]
)
def test_a_ditching_at_0_or_less_risks_the_bombs(roll, bombs, fate):
    risk = f", G-9.bombs {bombs}" if bombs else ""
    assert fly(out={2: f"{hit('P-3 4')}, G-10 {roll}{risk}"}, come_down=["ditch"]).fates() == everyone(fate)


def test_a_trapped_ball_gunner_is_killed_only_by_landing_without_the_gear():
    assert fly(out={2: hit(BALL_JAMMED)}).fates() == {}
    assert fly(out={2: hit(BALL_JAMMED, GEAR)}).fates() == {"ball": "killed"}
    assert fly(out={2: hit(BALL_JAMMED, GEAR)}, come_down=["ditch"]).fates() == {}


def test_fit_men_may_jump_before_a_landing():
    flown = fly(
        "G-9 2", out={2: hit(*NO_PILOTS, disable("radio"), BALL_JAMMED)}, jump=[["tail", "navigator"]]
    )
    assert flown.questions("jump")[0].choices == ["bombardier", "navigator", "engineer", *STATIONS[7:]]
    assert flown.rollers("G-6") == ["navigator", "tail"]
    assert flown.fates() == everyone("killed", but=["navigator", "tail"])


def test_if_the_man_at_the_controls_jumps_the_aircraft_is_lost_with_those_left():
    flown = fly(jump=[["pilot"]])
    assert (flown.fates(), flown.rolls("G-9")) == (everyone("killed", but=["pilot"]), [])
    assert flown.flight.result == "defeat"


def test_men_who_jump_away_from_base_roll_as_survivors_after_the_ditching():
    flown = fly("G-8 4", come_down=["ditch"], jump=[["tail"]])
    assert (flown.order("2 out"), flown.fates()) == ("G-5 B-1 G-6 G-10 G-8", {"tail": "lost_at_sea"})
