import json
import statistics
import subprocess
import sys

import pytest
from click.testing import CliRunner

from bomber_campaign.autopilot.measure import Measure
from bomber_campaign.autopilot.study.simulation import Trial, fly_batch, simulate
from bomber_campaign.cli.commands import commands


def run(*words):
    return CliRunner().invoke(commands, ["simulate", *map(str, words)], catch_exceptions=False)


def test_a_measure_gives_the_mean_and_its_standard_error():
    values, measure = [0, 0, 1, 3, 10, 2], Measure()
    for value in values:
        measure.note(value)
    assert measure.mean == statistics.mean(values)
    assert measure.error == pytest.approx(statistics.stdev(values) / 6**0.5)


def test_flights_that_all_end_alike_still_leave_a_margin():
    assert Measure(count=30, total=30, squares=30).margin == pytest.approx(0.1)


def test_the_answer_is_the_same_whatever_the_jobs():
    words = ("--missions", 450, "--seed", 5, "--mission", 1)
    assert run(*words, "--jobs", 1).stdout == run(*words, "--jobs", 2).stdout


def test_the_answer_is_the_same_however_the_missions_are_batched():
    trial = Trial(theatre="foggia", policy="best", seed=3)
    pieces = fly_batch(trial, range(23, 60))
    pieces.absorb(fly_batch(trial, range(23)))
    assert pieces == simulate(trial, 60)
    assert pieces != simulate(Trial(theatre="foggia", policy="best", seed=4), 60)


def test_json_is_all_that_goes_to_standard_output():
    summary = json.loads(run("--missions", 50, "--json").stdout)
    assert summary["missions"] == 50
    assert sum(summary[name]["mean"] for name in ("victory", "draw", "defeat")) == pytest.approx(1)
    assert all(summary[name]["error"] > 0 for name in ("victory", "kills", "crew_lost"))


def test_mission_numbers_cycle_through_the_tour_unless_one_is_fixed():
    # Bremen is on G-3, which is first rolled on mission 11.
    assert "Bremen" in simulate(Trial(theatre="eighth"), 150).by_target.missions
    assert "Bremen" not in simulate(Trial(theatre="eighth", mission=10), 150).by_target.missions
    assert dict(simulate(Trial(theatre="eighth", target="kiel"), 5).by_target.missions) == {"Kiel": 5}


def test_every_loss_is_put_down_to_one_target_and_one_cause():
    tally = simulate(Trial(theatre="lancaster"), 200)
    for losses in (tally.by_target, tally.by_cause):
        assert losses.missions.total() == 200
        assert losses.men.total() == tally.measures["crew_lost"].total
        assert losses.aircraft.total() == tally.measures["defeat"].total
    assert "" not in tally.by_cause.missions


def test_the_readable_report_has_both_tables():
    report = run("--missions", 100, "--target", "Kiel", "--seed", 1).stdout
    assert all(words in report for words in ("Standard error", "Losses by target", "Kiel", "Fuel fire"))


def test_one_mission_is_enough():
    assert json.loads(run("--missions", 1, "--json").stdout)["kills"]["error"] == 0


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ([], 2, "--missions"),
        (["--missions", 0], 2, "--missions"),
        (["--missions", 5, "--jobs", 0], 2, "--jobs"),
        (["--missions", 5, "--target", "Bremn"], 2, "Bremen"),
        (["--missions", 5, "--mod", "nowhere"], 1, "no such folder"),
    ],
)
def test_bad_input_is_refused_with_its_cause(words, status, cause):
    result = run(*words)
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr


def test_what_a_worker_imports_has_no_qt():
    study = "bomber_campaign.autopilot.study"
    modules = f"bomber_campaign.cli, {study}.hard_choices, {study}.simulation"
    code = f"import sys, {modules}; print('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
