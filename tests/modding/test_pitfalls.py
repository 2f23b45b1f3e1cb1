"""Small mods that each make a mistake that modders make."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import read_mod
from bomber_campaign.cli.commands import commands
from bomber_campaign.paths import TABLES
from tests.charts.making import mod_of, stock
from tests.charts.mutants import fly_at_random

MODS = Path(__file__).parents[1] / "fixtures" / "mods"


@pytest.mark.parametrize(
    ("mod", "status", "said"),
    [
        ("two-engines-ignored", 0, ["rows of P-5 do nothing, since the B-25C has no man at port_waist"]),
        ("columns-ignored", 0, ["column from_mission: this column is not read"]),
        (
            "art-and-section-ignored",
            0,
            ["drawing is never used", 'strikes the section "aft_bay"', "no marker"],
        ),
        ("pacific", 0, ["No problems found."]),
        ("ranges-in-one-cell", 0, ["No problems found."]),
        ("blames-a-stock-file", 0, ["No problems found"]),
        ("suggests-the-typo", 1, ['M-3_fighter_fire.csv, row 2, column case: nothing rolls a case "frnt"']),
    ],
)
def test_what_check_says(mod, status, said):
    result = CliRunner().invoke(commands, ["check", str(MODS / mod)])
    assert result.exit_code == status and all(each in result.output for each in said), result.output


@pytest.mark.parametrize(
    ("mod", "status"), [(MODS / "columns-ignored", 1), (TABLES / "examples" / "mitchells", 0)]
)
def test_a_warning_fails_only_a_strict_check(mod, status):
    assert CliRunner().invoke(commands, ["check", "--strict", str(mod)]).exit_code == status


def test_our_guns_meet_a_mods_new_column_as_they_do_an_me109():
    theatre = load_theatre("benghazi", [read_mod(MODS / "blames-a-stock-file")])
    needs = theatre.kind().gunnery["tail"]["6 high"]
    assert needs["Me262"] == needs["Me109"]


@pytest.mark.parametrize("campaign", ["liberator", "benghazi"])
def test_a_mods_own_campaign_keeps_an_id_that_one_of_ours_now_has(campaign, tmp_path):
    shutil.copytree(TABLES / "examples" / "first-raids" / "polebrook", tmp_path / campaign)
    theatre = load_theatre(campaign, [read_mod(tmp_path)])
    assert (fly_at_random(theatre, 1, optional=0).aircraft.id, len(theatre.targets)) == ("B-17F", 5)


def test_a_copy_of_our_campaigns_file_still_lies_over_it():
    own = stock("liberator/campaign.csv").replace("tour_length,50", "tour_length,30")
    theatre = load_theatre("liberator", [mod_of({"liberator/campaign.csv": own})])
    assert (theatre.campaign.tour_length, len(theatre.calendar)) == (30, 50)
