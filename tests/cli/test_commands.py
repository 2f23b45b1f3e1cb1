import json
import os
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from bomber_campaign.cli.commands import commands
from bomber_campaign.paths import DOCS
from bomber_campaign.saves.saved_tour import SavedTour
from bomber_campaign.saves.tour_file import read_log
from tests.modding.files import FLAK, write_folder


def run(*words):
    return CliRunner().invoke(commands, [str(word) for word in words], catch_exceptions=False)


def fly(*words):
    result = run("fly", "--json", *words)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def script(tmp_path, text):
    (tmp_path / "script.toml").write_text(text, encoding="utf-8")
    return tmp_path / "script.toml"


def test_fly_prints_the_public_json_and_saves_nothing(tmp_path, home):
    dice = '"G-4"=[7]\n"B-1"=[3]\n"B-3"=[16]\n"O-1"=[7]\n"O-2"=[1]\n"O-6"=[3]\n"O-7"=[5]\n"G-9"=[7]'
    flown = fly("--target", "abbeville", "--script", script(tmp_path, f"[dice]\n{dice}"))
    assert {key: flown[key] for key in ("target", "result", "counts", "bomb_percent", "aircraft")} == {
        "target": "Abbeville",
        "result": "victory",
        "counts": True,
        "bomb_percent": 20,
        "aircraft": "serviceable",
    }
    assert (flown["crew"]["tail"], flown["ammunition"]["tail"]) == ({"fate": "fit", "kills": 0}, 23)
    assert flown["rolls"][:2] == [
        {"chart": "G-4", "zone": 1, "leg": "out", "natural": 7, "modifier": 0},
        {"chart": "B-1", "zone": 2, "leg": "out", "natural": 3, "modifier": -2},
    ]
    assert flown["rolls"][-1] == {"chart": "G-9", "zone": 1, "leg": "home", "natural": 7, "modifier": 0}
    assert not home.exists()


def test_the_same_seed_prints_the_same_log():
    first, again, other = (run("fly", "--seed", seed, "--mission", 12).stdout for seed in (1, 1, 2))
    assert first == again != other
    assert "DEBRIEFING" in first


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[dice", "script.toml"),
        ('[dice]\n"B-11" = [1]', "Did you mean B-1"),
        ('[dice]\n"B-1" = [7]', "cannot roll 7"),
        ('[dice]\n"B-3" = [17]', "cannot roll 17"),
        ('[dice]\n"B-1" = 3', "B-1 must be a list"),
        ("[answers]\nabrot = [true]", "Did you mean abort"),
        ('[answers]\nabort = ["yes"]', "abort"),
        ("[crew.tial]\nkills = 1", "Did you mean tail"),
        ("[crew.tail]\nkills = -1", "negative"),
        ("[dise]", "dise"),
        ('[rerolls]\n"B-1" = [0]', "counted from 1"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("rabbits_feet = " + "9" * 5000, "digits", id="long"),
        ('[dice]\n"B-3" = [16]\n"B-2" = [1]\n"B-1" = [6]\n[answers]\nabort = [false, true]', "20,000 rolls"),
    ],
)
def test_a_bad_script_stops_with_its_cause(tmp_path, text, cause):
    result = run("fly", "--target", "Bremen", "--seed", 1, "--script", script(tmp_path, text))
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["fly", "--theatre", "fogia"], 2, "Did you mean foggia"),
        (["fly", "--target", "Berlin"], 2, "no target"),
        (["fly", "--option", "jetpacks"], 2, "jetpacks"),
        (["fly", "--mission", "0"], 2, "--mission"),
        (["fly", "--policy", "worst"], 2, "worst"),
        (["flyy"], 2, "Did you mean fly"),
        (["fly", "--script", "missing.toml"], 1, "missing.toml"),
        (["fly", "--mod", "missing"], 1, "missing"),
        (["tour", "x" * 300 + ".tour"], 1, "cannot be written"),
        (["x" * 300], 2, "no command or file"),
    ],
)
def test_bad_usage_is_status_2_and_a_bad_file_is_status_1(words, status, cause):
    result = run(*words)
    assert result.exit_code == status
    assert cause in result.stderr


@pytest.mark.parametrize("words", [["check"], ["tour"], ["fly", "--script"], ["fly", "--mod"]])
def test_a_file_that_may_not_be_read_is_a_bad_file_and_not_bad_usage(tmp_path, monkeypatch, words):
    (tmp_path / "locked").write_text("?")
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    assert run(*words, tmp_path / "locked").exit_code == 1


@pytest.mark.parametrize("seed", range(8))
def test_the_manual_s_script_can_be_flown(tmp_path, seed):
    page = (DOCS / "command-line.md").read_text(encoding="utf-8")
    flown = fly("--seed", seed, "--script", script(tmp_path, page.split("```toml")[1].split("```")[0]))
    assert {roll["natural"] for roll in flown["rolls"] if roll["chart"] == "B-3"} <= {12}


def test_a_script_saved_as_utf_16_says_how_to_save_it(tmp_path):
    (tmp_path / "script.toml").write_text("[dice]", encoding="utf-16")
    result = run("fly", "--script", tmp_path / "script.toml")
    assert (result.exit_code, "save it as UTF-8" in result.stderr) == (1, True)


def history(path):
    with closing(SavedTour.open(path)) as tour:
        return tour.missions, [read_log(tour.file.db, mission.id) for mission in tour.missions]


def test_tour_flies_to_a_total_and_continues_as_if_unbroken(tmp_path):
    whole, parts = tmp_path / "whole.tour", tmp_path / "parts.tour"
    rules = ("--theatre", "foggia", "--seed", 3, "--option", "random_events")
    assert run("tour", whole, *rules, "--missions", 4).exit_code == 0
    assert run("tour", parts, *rules, "--missions", 2).exit_code == 0
    assert run("tour", parts, "--missions", 4).exit_code == 0
    assert run("tour", parts, *rules, "--missions", 1).exit_code == 0
    assert history(whole) == history(parts)
    assert len(history(whole)[0]) == 4


@pytest.mark.parametrize("rules", [("--theatre", "b17g"), ("--seed", 2), ("--option", "spray_fire")])
def test_rules_that_conflict_with_a_saved_tour_are_bad_usage(tmp_path, rules):
    save = tmp_path / "a.tour"
    run("tour", save, "--seed", 1, "--missions", 1)
    before = save.read_bytes()
    assert run("tour", save, *rules).exit_code == 2
    assert save.read_bytes() == before


def test_damage_that_shows_only_in_flight_is_reported_as_damage(tmp_path):
    save = tmp_path / "a.tour"
    run("tour", save, "--seed", 1, "--missions", 0)
    with closing(sqlite3.connect(save)) as db, db:
        db.execute("UPDATE terms SET name = x'ff'")
    result = run("tour", save)
    assert (result.exit_code, "it is damaged" in result.stderr) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and a limit on the size of files")
def test_a_disk_that_fills_stops_tour_with_its_cause_and_nothing_is_lost(tmp_path):
    whole, cramped = tmp_path / "whole.tour", tmp_path / "cramped.tour"
    run("tour", whole, "--seed", 1, "--missions", 3)
    command = f"{shlex.quote(sys.executable)} -m bomber_campaign"
    for line, cause in (
        (f"ulimit -f 120; {command} tour {shlex.quote(str(cramped))} --seed 1", "cramped.tour: it cannot be"),
        (f"{command} fly > /dev/full", "the output cannot be written"),
    ):
        result = subprocess.run(["bash", "-c", line], capture_output=True, text=True)
        assert (result.returncode, len(result.stderr.splitlines()), cause in result.stderr) == (1, 1, True)
    assert run("tour", cramped, "--missions", 3).exit_code == 0
    assert history(cramped) == history(whole)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_loop_of_links_is_a_bad_file(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    result = run("tour", tmp_path / "loop")
    assert (result.exit_code, "cannot be read" in result.stderr) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
@pytest.mark.parametrize("name", [b"Zo\x89/flak.csv", b"winter/Zo\x89.csv"])
def test_a_mod_whose_names_a_save_could_not_hold_is_refused(tmp_path, name):
    file = write_folder(tmp_path, {os.fsdecode(name): FLAK}) / os.fsdecode(name)
    result = run("tour", tmp_path / "a.tour", "--mod", file.parent)
    assert (result.exit_code, "rename it" in result.stderr) == (1, True)


def test_tour_leaves_a_foreign_file_alone(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear Mum")
    result = run("tour", tmp_path / "letter.txt")
    assert (result.exit_code, (tmp_path / "letter.txt").read_text()) == (1, "Dear Mum")
    assert "letter.txt: it is not a Bomber Campaign tour" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_game_says_so_and_points_to_fly(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    result = run()
    assert result.exit_code == 1
    assert "no display" in result.stderr
    assert "bomber-campaign fly" in result.stderr


def test_no_command_imports_qt():
    code = (
        "import sys; from bomber_campaign.cli.commands import commands;"
        "commands(['--help'], standalone_mode=False); commands(['fly'], standalone_mode=False);"
        "sys.exit('PySide6' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-X", "utf8", "-c", code], capture_output=True).returncode == 0


def test_the_log_prints_on_a_terminal_that_lacks_its_typography():
    ascii_only = os.environ | {"PYTHONIOENCODING": "cp437"}
    command = [sys.executable, "-m", "bomber_campaign", "fly", "--seed", "1"]
    assert subprocess.run(command, capture_output=True, env=ascii_only).returncode == 0
