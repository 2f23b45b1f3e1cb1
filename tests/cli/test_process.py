"""The program as a process: its streams, and Ctrl+C."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

PROGRAM = [sys.executable, "-m", "bomber_campaign"]
only_linux = pytest.mark.skipif(sys.platform != "linux", reason="it watches processes through /proc")


def test_piped_output_is_utf_8_whatever_the_code_page():
    narrow = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    command = [*PROGRAM, "fly", "--seed", "1", "--target", "Abbeville"]
    printed = subprocess.check_output(command, env=os.environ | narrow).decode("utf-8")
    assert "−" in printed


@pytest.mark.parametrize(
    "words", ["simulate --missions 200 --jobs 2 --json", "battle --game box --games 1 --json"]
)
def test_a_command_needs_no_stderr(words):
    code = "import sys; sys.stderr = None; from bomber_campaign.cli import main; main()"
    printed = subprocess.check_output([sys.executable, "-c", code, *words.split(), "--seed", "4"])
    assert json.loads(printed)["seed"] == 4


def started(*words):
    """As a terminal would start it, even if the tests themselves run in the background."""
    return subprocess.Popen(
        [*PROGRAM, *map(str, words)],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def interrupted(process, moment):
    """What it says when Ctrl+C comes at that moment. The pipe closes only once its workers are gone too."""
    with process:
        try:
            deadline = time.monotonic() + 60
            while not moment(Path(f"/proc/{process.pid}")):
                assert time.monotonic() < deadline and process.poll() is None
                time.sleep(0.005)
            os.killpg(process.pid, signal.SIGINT)
            return process.communicate(timeout=60)[1].strip()
        finally:
            process.kill()


def importing(process):
    return "msgspec" in (process / "maps").read_text()


def with_workers(process, doing=lambda worker: True):
    children = (process / "task" / process.name / "children").read_text().split()
    return len(children) == 3 and doing(Path("/proc", children[-1]))  # One is Python's own helper.


@only_linux
@pytest.mark.parametrize("moment", [importing, with_workers, lambda each: with_workers(each, importing)])
def test_ctrl_c_ends_simulate_without_a_traceback(moment):
    process = started("simulate", "--missions", 10**7, "--jobs", 2, "--policy", "best")
    assert interrupted(process, moment) in ("", "Aborted!")
    assert process.returncode in (1, -signal.SIGINT)


@only_linux
def test_ctrl_c_closes_an_idle_window(home):
    def idle(process):
        before = (process / "stat").read_text().split()[13]
        time.sleep(0.3)
        state = (process / "stat").read_text().split()
        return "offscreen" in (process / "maps").read_text() and (state[2], state[13]) == ("S", before)

    process = started()
    assert "Traceback" not in interrupted(process, idle)
    assert process.returncode == 0
    assert json.loads((home / "settings.json").read_text())["geometry"]
