"""Rule 7: heat, oxygen and oxygen fires."""

import pytest

from .flying import (
    ALL_OXYGEN,
    BALL_JAMMED,
    TAIL_HEAT,
    TAIL_OXYGEN,
    disable,
    flak,
    fly,
    graze,
    hit,
    kill,
    windmill,
)

NO_TAIL_OXYGEN = (TAIL_OXYGEN, TAIL_OXYGEN)
FIRES = {
    "nose": "P-1 12, P-1.oxygen 6",
    "cockpit": "P-2 10, P-2.oxygen 6",
    "radio": "P-4 11, P-4.oxygen 6",
    "waist": "P-5 2, P-5.oxygen 6",
    "tail": "P-6 11, P-6.oxygen 6",
}


def test_a_cold_man_has_the_rest_of_this_zone_and_the_next_and_then_rolls_on_entering_each():
    flown = fly(out={2: hit(TAIL_HEAT)})
    assert flown.places("BL-5") == flown.asked("descend") == "4 out, 5 out, 4 home, 3 home, 2 home"
    assert flown.order("5 out").startswith("O-1 BL-5 B-2")


def test_a_second_turn_in_a_zone_rolls_no_frostbite():
    assert fly(home={4: hit(TAIL_HEAT, windmill(1))}).places("BL-5") == "2 home"


def test_each_station_keeps_its_own_clock():
    flown = fly(home={5: hit(TAIL_HEAT, wave="B-2 1"), 4: hit("P-4 2", TAIL_HEAT)})
    assert flown.rollers("BL-5") == ["tail", "radio", "tail"]


def test_a_frostbitten_man_rolls_no_more():
    flown = fly("BL-5 3", out={2: hit(TAIL_HEAT)})
    assert (flown.places("BL-5"), flown.rollers("BL-5.recovery")) == ("4 out", ["tail"])


def test_the_cold_belongs_to_the_station():
    assert not fly(out={2: hit(TAIL_HEAT, kill("tail"))}).asked("descend")
    flown = fly(out={2: hit(TAIL_HEAT)}, lull=[{"moves": {"radio": "tail", "tail": "radio"}}])
    assert set(flown.rollers("BL-5")) == {"radio"}


def test_going_down_spares_the_cold_men_and_climbing_again_never_rejoins_the_formation():
    flown = fly(out={2: hit(TAIL_HEAT)}, descend=[True, True, False])
    assert (flown.when("descends"), flown.when("climbs")) == ("4 out", "4 home")
    assert (flown.places("BL-5"), flown.flight.formation) == ("4 home, 3 home, 2 home", "out")
    assert flown.places("O-3") == "4 out, 4 out, 5 out, 5 out, 5 home, 5 home"


def test_a_forced_descent_asks_nothing_and_when_it_ends_the_cold_men_roll_at_once():
    flown = fly(out={2: hit("P-4 2", *NO_TAIL_OXYGEN), 5: flak(kill("tail"))})
    assert flown.asked("descend").startswith("5 home")
    assert flown.places("BL-5").startswith("5 home")


def test_two_windscreen_hits_put_out_both_pilots_heat():
    assert not fly(out={2: hit("P-2 11")}).rolls("BL-5")
    assert fly(home={4: hit("P-2 11", "P-2 11")}).rollers("BL-5") == ["pilot", "copilot"]


def test_oxygen_fails_at_the_second_hit_and_forces_the_bomber_low_next_turn():
    assert not fly(out={2: hit(TAIL_OXYGEN)}).when("descends")
    flown = fly(out={2: hit(*NO_TAIL_OXYGEN)})
    assert (flown.when("descends"), flown.when("leaves_formation"), flown.asked("descend")) == (
        "3 out",
        "3 out",
        "",
    )


@pytest.mark.parametrize("state", [graze, disable])
def test_a_man_without_oxygen_goes_to_the_first_empty_station_that_has_it(state):
    flown = fly(out={2: hit(kill("port_waist"), kill("radio"), state("tail"), *NO_TAIL_OXYGEN)})
    assert (flown.flight.crew["tail"].station, flown.flight.formation) == ("radio", "in")


@pytest.mark.parametrize(
    "damage",
    [
        [kill("copilot"), *NO_TAIL_OXYGEN],
        [kill("ball"), BALL_JAMMED, *NO_TAIL_OXYGEN],
        [kill("tail"), BALL_JAMMED, *["P-5 2, P-5.oxygen 5"] * 2],
        [kill("tail"), *["P-2 10, P-2.oxygen 3"] * 2],
        [kill("tail"), *["P-1 12, P-1.oxygen 5"] * 2],
        [kill("tail"), ALL_OXYGEN],
    ],
)
def test_nobody_moves_to_oxygen_unless_all_can(damage):
    flown = fly(out={2: hit(*damage)})
    assert (flown.when("moves_to_oxygen"), flown.when("descends")) == ("", "3 out")


def test_a_bomber_whose_reason_for_being_low_is_gone_may_climb():
    damage = {2: hit(*NO_TAIL_OXYGEN), 3: hit(kill("tail"))}
    assert (fly(out=damage).when("climbs"), fly(out=damage).flight.formation) == ("4 out", "out")
    assert fly(out=damage, descend=[True]).flight.low


@pytest.mark.parametrize(
    ("fire", "damage", "fighter"),
    [
        ("nose", [], "bombardier"),
        ("nose", [disable("bombardier"), kill("navigator")], "copilot"),
        ("cockpit", [], "copilot"),
        ("cockpit", [graze("pilot")], "copilot"),
        ("cockpit", [graze("pilot")] * 2, "engineer"),
        ("cockpit", [graze("copilot")] * 2, "engineer"),
        ("cockpit", [kill("pilot")], "engineer"),
        ("cockpit", [kill("pilot"), kill("copilot")], "bombardier"),
        ("radio", [kill("radio")], "ball"),
        ("waist", [BALL_JAMMED], "port_waist"),
        ("tail", [kill("tail"), kill("ball"), kill("port_waist"), kill("starboard_waist")], "radio"),
    ],
)
def test_who_fights_an_oxygen_fire(fire, damage, fighter):
    assert fly(home={2: hit(*damage, f"{FIRES[fire]}, BL-3 4")}).rollers("BL-3") == [fighter]


def test_a_fire_takes_the_sections_oxygen_and_its_fighter_from_his_gun_for_the_wave():
    dice = {3: f"{hit(FIRES['nose'], wave='B-1 6')}, BL-3 1, B-3 41"}
    flown = fly(out=dice)
    assert flown.flight.no_oxygen == ["bombardier", "navigator"]
    assert ["nose" in needs for needs in flown.needs("3 out")] == [False, False, True]
    assert "nose" in fly(out=dice, fight_fire=["navigator"]).needs("3 out")[1]


@pytest.mark.parametrize(
    ("tries", "saved"),
    [(["5 6 4"], True), (["5 5 5"], False), (["5 5 1", "5 1"], True), (["5 5 1", "5 5"], False)],
)
def test_a_fire_gets_three_tries_of_the_five_extinguishers(tries, saved):
    flown = fly(home={3: hit(*(f"{FIRES['tail']}, BL-3 {rolls}" for rolls in tries))})
    assert len(flown.rolls("G-6")) == (0 if saved else 10)


def test_a_fire_with_no_extinguisher_left_is_a_controlled_bail_out_without_a_roll():
    fires = [f"{FIRES['tail']}, BL-3 5 5 1", f"{FIRES['radio']}, BL-3 5 1", FIRES["nose"]]
    assert "P-1.oxygen G-6" in fly(home={3: hit(*fires)}).order("3 home")
