"""The mods that ship, and the pages that describe modding."""

import re
from random import Random

import pytest

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.autopilot.policy import fly_quickly
from bomber_campaign.charts.house.choosing import options_for
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import stock_tables
from bomber_campaign.charts.reading.campaign_folders import theatre_ids
from bomber_campaign.modding import reference
from bomber_campaign.modding.checking import check_mods
from bomber_campaign.modding.installed import find_mod, installed_mods
from bomber_campaign.paths import DOCS
from bomber_campaign.rules.flight.briefing import new_flight
from tests.charts.mutants import fly_at_random


def test_the_examples_are_sound_alone_and_together():
    examples = [each.mod for each in installed_mods()]
    assert [check_mods(mods) for mods in (*([mod] for mod in examples), examples)] == [[]] * 5


def test_the_b17e_has_no_cheek_guns_and_no_cover():
    theatre = load_theatre("eighth", [find_mod("b17e-unescorted").mod])
    flight = fly_at_random(theatre, 1, optional=0)
    assert flight.aircraft.id == "B-17E"
    assert set(flight.ammunition) == {"nose", "top", "radio", "ball", "port_waist", "starboard_waist", "tail"}
    assert not any(zone.rule.cover for target in theatre.targets.values() for zone in target.zones.values())


def test_the_first_raids_has_its_own_base_and_five_targets():
    theatre = load_theatre("polebrook", [find_mod("first-raids").mod])
    assert theatre.campaign.base_latitude != load_theatre("eighth").campaign.base_latitude
    assert (
        len({fly_at_random(theatre, seed, optional=0).target.name for seed in range(30)})
        == len(theatre.targets)
        == 5
    )


@pytest.mark.parametrize("theatre_id", ["eighth", "b17g", "foggia", "lancaster", "liberator", "benghazi"])
def test_historical_odds_loses_about_one_in_twenty_and_keeps_the_damage(theatre_id):
    """The band is 4 to 6 per cent, widened by two standard errors of so short a run."""
    theatre, dice, missions = load_theatre(theatre_id, [find_mod("historical-odds").mod]), Random(1), 1200
    numbers = (serial % theatre.campaign.tour_length + 1 for serial in range(missions))
    flights = [fly_quickly(new_flight(theatre, number), Plain(), dice) for number in numbers]
    assert 0.028 < sum(flight.aircraft_fate == "lost" for flight in flights) / missions < 0.072
    assert sum(sum(flight.shells.values()) for flight in flights) / missions > 9


def test_the_reference_is_fresh():
    assert reference.PAGE.read_text("utf-8") == reference.reference(), (
        "python -m bomber_campaign.modding.reference"
    )


def test_the_reference_names_every_stock_file_that_is_not_a_dice_chart():
    page = reference.reference()
    for path, data in stock_tables().files.items():
        if not data.startswith((b"chart,", b"aircraft,chart,")):
            assert f"### {path if path.startswith('tabletop') else path.rpartition('/')[2]}" in page


def test_the_tutorial_builds_the_example_campaign():
    blocks = re.findall(
        r"`first-raids/(\S+)`:\n\n```csv\n(.*?)```", (DOCS / "modding.md").read_text("utf-8"), re.S
    )
    example = find_mod("first-raids").mod.files
    assert dict(blocks) == {path: data.decode().replace("\r\n", "\n") for path, data in example.items()}


@pytest.mark.parametrize("theatre_id", theatre_ids())
def test_the_manuals_table_has_every_option_as_the_tables_give_it(theatre_id):
    page = (DOCS / "options.md").read_text("utf-8")
    for row in options_for(load_theatre(theatre_id)):
        assert f"| {row.name} `{row.option}` | {row.meaning} | {row.credit} |" in page, (
            "python benchmarks/options.py"
        )
