import json
import re

import pytest
from click.testing import CliRunner

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import read_mod
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.cli.commands import commands
from bomber_campaign.paths import DOCS
from tests.charts.making import mod_of

INCIDENT = "incident,title,man,story,first,first_effect,first_told,second,second_effect,second_told\n"


def test_every_mistake_in_a_mod_s_airfield_tables_is_named_by_row_and_column():
    files = {
        "figures": "setting,value\ntired_at,12\nspare_trades,cook\n",
        "gifts": "gift,name,trades,short,meaning,effect\nluck,luck,guner,+1,+1,modify B-3 1\n",
        "repairs": "part,hours\nwheel,2\n",
        "incidents": f"{INCIDENT}rain,Rain,any,{{mann}},A,favours -1,A,B,favours -1 then hurt other,B\n",
    }
    mod = mod_of({f"options/airfield/airfield_{name}.csv": text for name, text in files.items()})
    with pytest.raises(BadTables) as bad:
        load_theatre("eighth", [mod]).under(("airfield",))
    found = [(each.place.file.rpartition("_")[2], each.place.row, each.column) for each in bad.value.problems]
    assert sorted(found) == [
        ("figures.csv", 2, "value"),
        ("figures.csv", 3, "value"),
        ("gifts.csv", 2, "effect"),
        ("gifts.csv", 2, "trades"),
        ("incidents.csv", 2, "second_effect"),
        ("incidents.csv", 2, "second_effect"),
        ("incidents.csv", 2, "story"),
        ("repairs.csv", 2, "part"),
    ]


def simulate(*words):
    return CliRunner().invoke(commands, ["simulate", "--seed", "1", "--jobs", "1", *words])


def test_simulate_flies_whole_tours_alike_for_one_seed():
    words = ("--tours", "1", "--theatre", "lancaster", "--option", "airfield", "--json", "--ground")
    first, again, best = (json.loads(simulate(*words, how).output) for how in ("first", "first", "best"))
    assert first == again != best
    assert first["tours"] == sum(first["verdicts"].values()) == 1 and first["missions"] >= 30
    assert all(first[name].keys() == {"mean", "error"} for name in ("victory", "crew_lost"))
    assert not any(each["taken"] for each in first["choices"] if each["kind"] == "favour")


@pytest.mark.parametrize(
    "words",
    [
        "",
        "--tours 1 --missions 1",
        "--missions 1 --bombers 2",
        "--missions 1 --ground best",
        "--tours 1 --mission 2",
    ],
)
def test_flags_for_tours_and_for_missions_do_not_mix(words):
    assert simulate(*words.split()).exit_code == 2


@pytest.mark.parametrize("wrapper", ["", "options", "glasses"])
def test_the_manuals_gift_is_a_whole_mod_by_itself(tmp_path, wrapper):
    page = (DOCS / "modding.md").read_text(encoding="utf-8")
    rows = re.search(r"```csv\n(gift,.*?)```", page, re.DOTALL)[1]
    (folder := tmp_path / wrapper / "options" / "airfield").mkdir(parents=True)
    (folder / "airfield_gifts.csv").write_text(rows, encoding="utf-8")
    assert list(read_mod(tmp_path).files) == ["options/airfield/airfield_gifts.csv"]
    assert CliRunner().invoke(commands, ["check", "--strict", str(tmp_path)]).exit_code == 0
