"""Points on which the printed errata correct a natural reading, each flown by the command in its script."""

import json
from pathlib import Path

from click.testing import CliRunner

from bomber_campaign.cli.fly import fly


def flown(name, *more):
    script = Path(__file__).parent / "errata" / f"{name}.toml"
    flags = script.read_text(encoding="utf-8").partition("bomber-campaign fly")[2].partition("--script")[0]
    done = CliRunner().invoke(fly, [*flags.split(), "--script", str(script), *more], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return json.loads(done.output) if more else done.output


def rolls_on(chart, mission):
    return [roll for roll in mission["rolls"] if roll["chart"] == chart]


def test_oxygen_lost_in_the_last_turn_over_the_alps_brings_her_down_only_to_10000_ft_beyond():
    mission = flown("alps_oxygen", "--json")
    assert (mission["result"], [man["fate"] for man in mission["crew"].values()]) == ("victory", ["fit"] * 10)
    assert (5, "home") in [(roll["zone"], roll["leg"]) for roll in rolls_on("O-3", mission)]


def test_putting_out_a_windmilling_engines_fire_feathers_it():
    mission = flown("fire_feathers_propeller", "--json")
    assert [roll["zone"] for roll in rolls_on("B-1", mission)] == [2, 3, 4, 4, 3, 2]


def test_one_engine_reaches_no_second_zone_with_the_bombs_aboard():
    mission = flown("one_engine_doors_jammed", "--json")
    assert ([roll["zone"] for roll in rolls_on("G-10", mission)], rolls_on("G-9", mission)) == ([2], [])


def test_darkness_counts_against_spray_fire_at_a_wild_boar():
    mission = flown("wild_boar_spray_darkness", "--json")
    assert ([roll["modifier"] for roll in rolls_on("M-5", mission)], rolls_on("M-3", mission)) == ([-1], [])


def test_a_bomber_climbs_back_to_20000_ft():
    log = flown("text_altitude")
    assert "back to 20,000 ft" in log
    assert "25,000" not in log
