"""The B-24's own procedures. Its guns and damage charts are tested with the other aircraft's."""

from functools import partial

import pytest

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.charts import odds
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.referee.log import added
from bomber_campaign.referee.questions import Question
from bomber_campaign.rules import forecast
from bomber_campaign.rules.combat.aiming import guns_question
from bomber_campaign.rules.crew import seat
from bomber_campaign.rules.damage.parts import hit_part
from bomber_campaign.rules.state import Fighter, Wave
from tests.rules import flying
from tests.rules.flying import (
    ELECTRICS,
    GEAR,
    NAVIGATION,
    VETERAN,
    burst,
    everyone,
    fuel_leak,
    hit,
    stop,
    wave,
)

fly = partial(flying.fly, aircraft="B-24D")
B24 = load_theatre("eighth", aircraft="B-24D")
INTERCOM = "P-2 3"
PORT_RUDDER, STARBOARD_RUDDER = "P-6 7, P-6.rudder 1", "P-6 7, P-6.rudder 4"
NOSE_WHEEL, RUDDER_CONTROLS = "P-1 2, P-1.sight 4", "P-2 9, BL-2 9"


def test_g0_picks_a_model():
    picked = [B24.charts["G-0"][""].row(roll).word[-1] for roll in range(2, 13)]
    assert "".join(picked) == "JELJDJLLLLL"


@pytest.mark.parametrize(
    ("weather", "pilot", "modifier"), [(7, {}, -1), (3, {}, -2), (2, {}, -3), (7, {"pilot": VETERAN}, 0)]
)
def test_the_take_off_has_only_weight_weather_and_a_veteran(weather, pilot, modifier):
    flown = fly(out={1: f"O-1 {weather}"}, crew=pilot)
    assert flown.modifiers("G-9") == [modifier, 1 if pilot else 0]


@pytest.mark.parametrize(
    ("dice", "result", "counts", "ending"),
    [
        ("G-9 3", "victory", True, "landed"),
        ("G-9 2", "draw", False, "landed"),
        ("O-1 3, G-9 2, G-9.bombs 1", "defeat", True, "landed"),
        ("O-1 3, G-9 2, G-9.bombs 6", "defeat", True, "destroyed"),
        ("O-1 2, G-9 2, G-9.bombs 1, BL-4" + " 1" * 9, "defeat", True, "crash_landed"),
    ],
)
def test_the_take_offs_results(dice, result, counts, ending):
    flown = fly(out={1: dice})
    assert (flown.flight.result, flown.flight.counts, flown.flight.ending) == (result, counts, ending)
    assert bool(flown.turns()) == (result == "victory")


def test_the_run_has_plus_1_but_a_natural_1_is_always_off():
    assert fly("O-6 2").flight.on_target
    veteran = fly("O-6 1", crew={"bombardier": VETERAN})
    assert (veteran.modifiers("O-6"), veteran.flight.on_target) == ([2], False)
    assert odds.chance(B24, "O-6", "on", 2) == pytest.approx(5 / 6)


def test_a_shell_for_the_radio_room_is_superficial_and_a_walk_has_five():
    assert not fly(out={2: "B-1 5, B-3 11, M-3 6, B-4 12, B-5 4 4 4 4 4 4 4"}).flight.shells
    walk = fly("P-1 7, P-2 7, P-3 7, P-5 7, P-6 8", out={2: "B-1 5, B-3 11, M-3 6, B-4 12, B-5 11"})
    assert list(walk.flight.shells.values()) == [1] * 5
    assert not fly(out={5: burst("P-4")}, target="Rennes").flight.burst


def test_one_man_has_both_waist_guns_and_crosses_with_the_intercom_out():
    beam = "B-1 5, B-3 11, M-3 6, B-4 12, B-5 2 2 2 2 2 2 2, B-6 {}"
    nine = next(roll for roll in range(2, 13) if B24.charts["B-6"][""].row(roll).word.startswith("9"))
    flown = fly(out={2: hit(INTERCOM), 3: beam.format(nine)}, home={2: hit("P-5 6, BL-4 1")})
    assert flown.told("crosses", "gun") == ["port_waist"]
    assert flown.spent()["port_waist"] == 1 and flown.flight.crew["starboard_waist"].wounds == 1


def test_he_fires_only_one_of_them():
    flown = fly("B-1 5, B-3 11")
    flight = flown.flight
    wave = flying_wave("3 level", "9 level")
    with pytest.raises(ValueError, match="only one gun"):
        guns_question(flight, wave).check({"port_waist": "9 level", "starboard_waist": "3 level"})


def flying_wave(*positions):
    return Wave([Fighter(number, "Me109", at) for number, at in enumerate(positions, 1)], 3)


def test_the_radio_operator_helps_at_the_waist_until_the_zone_is_left():
    flown = fly(out={2: wave(11)}, move=[{"moves": {"radio": "port_waist"}}])
    assert (flown.when("man_moves"), flown.when("goes_back")) == ("2 out", "3 out")
    flight = flown.flight
    seat(flight, [(flight.crew["radio"], "port_waist")])
    assert [shot.hampered for shot in guns_question(flight, flying_wave("9 low")).shots["port_waist"]] == [""]


@pytest.mark.parametrize(("aircraft", "hampered"), [("B-24D", True), ("B-24J", False), ("B-24L", True)])
def test_top_and_ball_gunners_are_at_home_in_each_others_places_only_on_the_j(aircraft, hampered):
    flight = fly(aircraft=aircraft).flight
    seat(flight, [(flight.crew["engineer"], "ball"), (flight.crew["ball"], "engineer")])
    assert bool(guns_question(flight, flying_wave("6 high")).shots["top"][0].hampered) == hampered


def test_the_stinger_takes_no_passing_shots_and_needs_5_or_6_without_the_intercom():
    flight = fly(out={2: hit(INTERCOM)}, aircraft="B-24L").flight
    shots = guns_question(flight, flying_wave("6 level", "3 low")).shots["tail"]
    assert [shot.needs for shot in shots] == [5, 6]
    assert "tail" not in guns_question(fly(aircraft="B-24L").flight, flying_wave("12 high")).shots


@pytest.mark.parametrize(("position", "spared"), [("6 low", True), ("12 low", True), ("12 level", False)])
def test_no_shell_from_below_knocks_out_the_nose_turret(position, spared):
    flown = fly(aircraft="B-24J")
    hit_part(flown.flight, flown, "nose", position)
    assert ("nose" not in flown.flight.failed) == spared


@pytest.mark.parametrize(
    ("damage", "landing", "ditching", "belly"),
    [
        (["P-6 3, P-6.gear 4"], -2, -2, False),
        (["P-2 9, BL-2 2"], -2, -2, False),
        ([NOSE_WHEEL], -4, 0, False),
        ([GEAR], -4, 0, True),
        ([GEAR, NOSE_WHEEL], -4, 0, True),
        ([PORT_RUDDER] * 2 + [STARBOARD_RUDDER], 0, 0, False),
        ([PORT_RUDDER, STARBOARD_RUDDER] * 2, -2, -2, False),
        ([RUDDER_CONTROLS], -1, -1, False),
        ([PORT_RUDDER, STARBOARD_RUDDER] * 2 + [RUDDER_CONTROLS], -2, -2, False),
        (["P-6 9, P-6.tailplane 5"] * 3, -3, -3, False),
        (["P-6 9, P-6.tailplane 5"] * 3 + [STARBOARD_RUDDER] * 2 + ["P-6 9, P-6.tailplane 4"], -6, -6, False),
        (["P-2 11"] * 2, -1, -1, False),
    ],
)
def test_failed_parts(damage, landing, ditching, belly):
    flown = fly(home={2: hit(*damage)})
    assert (flown.modifiers("G-9", "1 home"), bool(flown.rolls("G-9.belly"))) == ([landing], belly)
    assert added(forecast.ditching(flown.flight).modifiers) == ditching - 2


def test_the_autopilot_spoils_the_run_and_the_windscreen_chills_all_four():
    assert not fly(out={2: hit("P-2 9, BL-2 2")}).rolls("O-6")
    assert set(fly(home={2: hit("P-2 11", "P-2 11")}).flight.cold) == {
        "pilot",
        "copilot",
        "engineer",
        "radio",
    }


def test_a_wing_root_fails_at_three_hits():
    assert fly(out={2: hit(*["port BL-1 2"] * 2)}).flight.ending == "landed"
    assert fly(out={2: hit(*["port BL-1 2"] * 3)}).rolls("G-7")


def test_oil_may_seal_and_fuel_lasts_longer():
    assert fly(out={2: hit(flying.oil_leak(1, 3))}).flight.engines.stopped == []
    left = [
        fly(home={2: hit(f"{fuel_leak()}, BL-1.fuel_leak {n}")}).told("fuel_leak", "count") for n in (1, 2, 4)
    ]
    assert left == [[4], [5], [6]]
    leaks = fly(home={2: hit(fuel_leak(6), fuel_leak(tank=4), fuel_leak(wing="starboard"))})
    assert leaks.told("fuel_leak", "count") == [6, 3, 1]


def test_without_navigation_a_straggler_spends_two_turns_in_every_zone():
    assert fly(out={2: hit(NAVIGATION)}).turns() == fly().turns()
    alone = fly(out={4: hit(NAVIGATION)}, abort=[False, False, True])
    assert alone.turns() == [2, 3, 4, 3, 3, 2, 2]


def test_only_a_2_kills_a_jumper():
    assert "killed" not in fly("G-6 3", home={2: hit(ELECTRICS)}).fates().values()
    flown = fly("G-6 2", home={2: hit(ELECTRICS)})
    assert flown.fates() == everyone("killed", flown.flight.crew)


@pytest.mark.parametrize(("zone", "how"), [(2, "ditch"), (3, "land")])
def test_with_no_engine_running_coming_down_kills_everyone_with_no_roll(zone, how):
    flown = fly(home={zone: hit(*map(stop, (1, 2, 3, 4)))}, forced_down=[how])
    assert flown.fates() == everyone("killed", flown.flight.crew)
    assert not flown.rolls("G-10") and flown.places("G-9") == "1 out"
    assert forecast.ditching(flown.flight).share == forecast.safe_landing(flown.flight, False).share == 0


def test_best_bails_out_rather_than_land_with_no_engine():
    flight = fly().flight
    flight.zone, flight.engines.stopped = 3, [1, 2, 3, 4]
    flight.crew["tail"].fit = False
    assert Best().answer(flight, Question("forced_down", ("land", "bail_out"))) == "bail_out"
