"""A script for each way that a mission can end, flown by the command in its heading."""

import json
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

from bomber_campaign.cli.fly import fly

FOLDER = Path(__file__).parent
ALL_FIT = {"fit": 10}

ENDINGS = {  # result, aircraft, bomb_percent, fates
    "sample_mission": ("victory", "serviceable", 20, ALL_FIT),
    "victory": ("victory", "serviceable", 40, ALL_FIT),
    "draw": ("draw", "serviceable", 0, ALL_FIT),
    "tour_complete": ("victory", "serviceable", 40, {"fit": 9, "tour_complete": 1}),
    "abort_with_cause": ("draw", "serviceable", None, ALL_FIT),
    "abort_without_cause": ("draw", "serviceable", None, ALL_FIT),
    "invalided_and_died_of_wounds": (
        "draw",
        "serviceable",
        0,
        {"fit": 8, "invalided": 1, "died_of_wounds": 1},
    ),
    "beyond_repair": ("defeat", "beyond_repair", 40, ALL_FIT),
    "wrecked_at_base": ("defeat", "lost", 40, {"fit": 8, "killed": 2}),
    "killed_landing": ("defeat", "lost", 40, {"killed": 10}),
    "abandoned_over_base": ("defeat", "lost", 40, {"fit": 8, "killed": 2}),
    "bombs_explode_on_landing": ("defeat", "lost", None, {"killed": 10}),
    "blown_up": ("defeat", "lost", None, {"killed": 10}),
    "controlled_bail_out": ("defeat", "lost", None, {"fit": 1, "captured": 9}),
    "uncontrolled_bail_out": ("defeat", "lost", None, {"captured": 1, "killed": 9}),
    "bail_out_over_the_sea": ("defeat", "lost", None, {"fit": 1, "lost_at_sea": 9}),
    "forced_landing": ("defeat", "lost", 40, {"captured": 10}),
    "ditching": ("defeat", "lost", 40, ALL_FIT),
    "lost_ditching": ("defeat", "lost", 40, {"lost_at_sea": 10}),
    "ice_over_the_alps": ("draw", "serviceable", None, ALL_FIT),
    "into_a_mountain": ("defeat", "lost", None, {"killed": 10}),
    "down_in_the_alps": ("defeat", "lost", None, {"captured": 1, "killed": 9}),
}


@pytest.mark.parametrize("script", sorted(FOLDER.glob("*.toml")), ids=lambda path: path.stem)
def test_an_ending(script):
    text = script.read_text(encoding="utf-8")
    flags = text.partition("bomber-campaign fly")[2].partition("--script")[0].split()
    flown = json.loads(CliRunner().invoke(fly, [*flags, "--script", str(script), "--json"]).output)
    fates = Counter(man["fate"] for man in flown["crew"].values())
    assert (flown["result"], flown["aircraft"], flown["bomb_percent"], fates) == ENDINGS[script.stem]
    assert flown["counts"] == (script.stem != "abort_without_cause")
    assert {roll["chart"] for roll in flown["rolls"]} <= set(tomllib.loads(text)["dice"]), (
        "a roll was left to chance"
    )
