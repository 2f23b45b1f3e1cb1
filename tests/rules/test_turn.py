"""Rules 2 and 3: the briefing, and the steps of a turn."""

import pytest

from .flying import ALL_OXYGEN, NAVIGATION, disable, flak, fly, hit, stop, wave, windmill


@pytest.mark.parametrize(
    ("mission", "briefing", "target"),
    [
        (1, "G-1 G-4", "Lille"),
        (5, "G-1 G-4", "Lille"),
        (6, "G-2 G-4 G-4.squadron", "Rouen"),
        (10, "G-2 G-4 G-4.squadron", "Rouen"),
        (11, "G-3 G-4 G-4.squadron", "Kiel"),
        (26, "G-3 G-4 G-4.squadron", "Kiel"),
    ],
)
def test_the_briefing_follows_the_missions_number(mission, briefing, target):
    flown = fly("G-1 6, G-2 6, G-3 66", mission=mission, target="")
    assert (flown.order("1 out"), flown.flight.target.name) == (briefing, target)


def test_a_quiet_mission_makes_these_rolls_and_no_others():
    flown = fly()
    assert [flown.order(f"{zone} out") for zone in range(1, 6)] == [
        "G-4 G-4.squadron",
        *["G-5 B-1"] * 3,
        "O-1 B-2 B-3 O-2 O-6 O-7",
    ]
    assert [flown.order(f"{zone} home") for zone in range(5, 0, -1)] == [
        "B-2 B-3",
        *["G-5 B-1"] * 3,
        "O-1 G-9",
    ]


def test_cover_is_good_without_a_roll_on_the_first_five_missions_and_ends_after_zone_4():
    flown = fly("B-1 5, B-3 41", mission=5)
    assert not flown.rolls("G-5")
    assert flown.places("M-4") == flown.when("driven_off") == "2 out, 3 out, 4 out, 4 home, 3 home, 2 home"


def test_turning_round_rolls_neither_weather_nor_cover_again():
    flown = fly(target="Antwerp")
    assert flown.order("4 out").startswith("O-1 G-5 B-2")
    assert flown.order("4 home") == "B-2 B-3"


@pytest.mark.parametrize(("weather", "search", "aim"), [(2, -1, -2), (3, -1, -1), (7, 0, 0)])
def test_target_weather_lasts_for_both_turns_there_and_no_longer(weather, search, aim):
    flown = fly("B-1 5, B-3 41", target="Antwerp", out={4: f"O-1 {weather}"})
    assert flown.modifiers("B-2") == [search, search]
    assert flown.modifiers("M-4") == [0, 0, search, search, 0, 0]
    assert flown.modifiers("B-1") == [-2, -1, -1, -2]
    assert (flown.modifiers("O-2"), flown.modifiers("O-6"), flown.modifiers("G-9")) == ([search], [aim], [0])


@pytest.mark.parametrize(("roll", "modifier"), [(1, 0), (3, -1), (5, 1)])
def test_the_squadron_counts_only_in_formation(roll, modifier):
    flown = fly(f"G-4.squadron {roll}", home={4: hit(windmill(1))})
    assert flown.modifiers("B-1", "2 out") == [modifier - 2]
    assert flown.modifiers("B-2") == [modifier, modifier]
    assert flown.modifiers("B-1", "3 home") == [0, 0]


def test_each_wave_is_fought():
    assert len(fly(out={5: "B-2 6"}).rolls("B-3", "5 out")) == 3


def test_a_slow_bomber_takes_two_turns_from_the_next_zone_on():
    flown = fly(out={3: hit(windmill(1))})
    assert flown.turns() == [2, 3, 4, 4, 5, 5, 5, 5, 4, 4, 3, 3, 2, 2]
    assert flown.places("G-5") == "2 out, 3 out, 4 out, 4 home, 3 home, 2 home"
    assert flown.places("O-1", "O-2", "G-9") == "5 out, 5 out, 1 home, 1 home"


def test_flak_waits_for_the_last_outbound_turn_in_the_target_zone():
    charts = [roll.chart for roll in fly(out={3: hit(windmill(1))}).rolls(at="5 out")]
    assert [chart for chart in charts if chart in ("B-2", "O-2")] == ["B-2", "B-2", "O-2"]


def test_slowness_begins_on_turning_round():
    assert fly(out={5: flak(windmill(1))}).turns() == [2, 3, 4, 5, 5, 5, 4, 4, 3, 3, 2, 2]


def test_slowness_ends_on_turning_round():
    assert fly(out={3: hit(stop(1))}, jettison=[False]).turns() == [2, 3, 4, 4, 5, 5, 5, 4, 3, 2]


def test_a_straggler_is_not_slow_for_that_alone():
    assert fly(out={2: hit(ALL_OXYGEN)}).turns() == [2, 3, 4, 5, 5, 4, 3, 2]


def test_light_flak_is_two_rolls_over_land_on_the_first_turn_of_each_leg():
    flown = fly(out={2: hit(ALL_OXYGEN, windmill(1))})
    assert flown.places("O-3").split(", ")[::2] == ["3 out", "4 out", "5 out", "5 home", "4 home", "3 home"]
    assert flown.order("3 out") == "G-5 O-3 O-3 B-1 B-1"


def test_light_flak_is_on_the_light_column_and_does_not_spoil_the_run():
    flown = fly(out={2: hit(ALL_OXYGEN), 3: "O-3 3 12, O-4 7, O-5 5, P-6 6"})
    assert flown.order("3 out") == "G-5 O-3 O-3 O-4 O-5 P-6 B-1"
    assert flown.modifiers("O-6") == [0]


def test_a_zone_that_is_partly_land_has_light_flak():
    assert fly(target="Rotterdam", out={2: hit(ALL_OXYGEN)}).places("O-3") == "4 out, 4 out, 4 home, 4 home"


def test_failed_navigation_costs_nothing_in_formation():
    assert fly(out={2: hit(NAVIGATION)}).turns() == [2, 3, 4, 5, 5, 4, 3, 2]


def test_failed_navigation_costs_a_straggler_two_turns_in_odd_zones_entered_afterwards():
    flown = fly(out={2: hit(ALL_OXYGEN), 3: hit(NAVIGATION)})
    assert flown.turns() == [2, 3, 4, 5, 5, 5, 5, 4, 3, 3, 2]


def test_navigation_that_fails_over_the_target_costs_nothing_there():
    assert fly(out={2: hit(ALL_OXYGEN), 5: flak(NAVIGATION)}).turns() == [2, 3, 4, 5, 5, 4, 3, 3, 2]


def test_a_disabled_navigator_is_failed_navigation_and_a_slow_bomber_never_takes_three_turns():
    lost = fly(out={2: hit(ALL_OXYGEN)}, home={4: hit(disable("navigator"))})
    assert lost.turns()[-4:] == [4, 3, 3, 2]
    slow_too = fly(home={4: hit(windmill(1), disable("navigator"))})
    assert slow_too.turns()[-5:] == [4, 3, 3, 2, 2]


def test_a_lull_is_a_turn_with_no_wave_or_a_wave_that_never_attacked():
    flown = fly(out={2: wave(41), 3: wave(16), 4: f"G-5 6, {wave(41)}"}, home={5: "B-3 41", 3: wave(41)})
    assert flown.asked("lull") == "3 out, 4 out, 5 out, 4 home, 2 home"


def test_a_lull_comes_between_waves_too():
    assert len(fly(out={3: "B-1 6, B-3 16 41"}).questions("lull", "3 out")) == 1
    assert not fly(out={3: "B-1 6, B-3 41 41"}).questions("lull", "3 out")
