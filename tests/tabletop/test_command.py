import json

import pytest
from click.testing import CliRunner

from bomber_campaign.cli.commands import commands


def battle(*arguments):
    return CliRunner().invoke(commands, ["battle", *map(str, arguments)])


def mod_folder(tmp_path, settings):
    (tmp_path / "tabletop" / "box").mkdir(parents=True)
    (tmp_path / "tabletop" / "box" / "settings.csv").write_text(f"setting,value\n{settings}")
    return tmp_path


def test_json_counts_every_game_and_a_seed_repeats_it():
    first, again = (
        battle("--game", "arcs", "--level", "basic", "--games", 2, "--seed", 4, "--json") for _ in "12"
    )
    result = json.loads(first.output)
    assert list(result["wins"]) == ["bombers", "interceptors"]
    assert sum(result["wins"].values()) + result["draws"] == 2
    assert first.output == again.output


def test_a_mod_changes_the_result(tmp_path):
    output = battle("--game", "box", "--games", 3, "--mod", mod_folder(tmp_path, "turns,1")).output
    assert output.splitlines()[1].split() == ["Bombers", "3", "100%", "of", "decided", "games"]


def test_a_bad_mod_ends_with_its_cause_and_status_1(tmp_path):
    result = battle("--game", "box", "--games", 1, "--mod", mod_folder(tmp_path, "turns,many"))
    assert result.exit_code == 1 and 'settings.csv, row 2, column value: "many"' in result.output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--game chess --games 1", "'box', 'convention', 'arcs'"),
        ("--game box --games 0", "--games"),
        ("--game box --games 1 --level basic", "only one level"),
        ("--game box --games 1 --option zero", "thunderbolts, red_tails, lancasters, zeros"),
        ("--game convention --games 1 --option zeros", "this battle has none"),
    ],
)
def test_bad_usage_ends_with_its_cause_and_status_2(arguments, cause):
    result = battle(*arguments.split())
    assert result.exit_code == 2 and cause in result.output
