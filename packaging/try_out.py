"""Use an installed or built game as a player would: fly, simulate, export, and open a tour in the window."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_PATIENCE = 240


def try_out(command_line: Path, game: Path) -> None:
    """The window opens offscreen, unless QT_QPA_PLATFORM names a platform."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        settings = {"QT_QPA_PLATFORM": "offscreen", **os.environ}
        settings |= {"BOMBER_CAMPAIGN_HOME": scratch, "PYTHONPATH": ""}

        def run(words: str) -> bytes:
            command = [command_line, *words.split()]
            return subprocess.check_output(command, cwd=folder, env=settings, timeout=_PATIENCE)

        if len(json.loads(run("fly --theatre lancaster --json"))["crew"]) != 7:
            sys.exit("The Lancaster did not fly with seven men.")
        if json.loads(run("simulate --missions 400 --jobs 2 --json"))["missions"] != 400:
            sys.exit("The workers did not fly every mission.")
        run("tour a.tour --seed 5 --missions 2")
        run("export a.tour --format pdf --out a.pdf")
        if b"Barlow" not in (folder / "a.pdf").read_bytes():
            sys.exit("The report is not set in the game's own type.")
        with subprocess.Popen([game, "a.tour"], cwd=folder, env=settings) as window:
            try:
                _watch(window, folder)
                if sys.platform != "win32":
                    window.send_signal(signal.SIGINT)
                    if window.wait(_PATIENCE):
                        sys.exit("The window did not close cleanly.")
            finally:
                window.kill()


def _watch(window: subprocess.Popen[bytes], home: Path) -> None:
    """The game notes a tour in its settings as it opens it, and logs any error that it lives through."""
    settings, errors, deadline = home / "settings.json", home / "errors.log", time.monotonic() + _PATIENCE
    while not (opened := settings.exists() and b"a.tour" in settings.read_bytes()):
        if errors.exists() or window.poll() is not None or time.monotonic() > deadline:
            break
        time.sleep(0.2)
    time.sleep(2)
    if errors.exists():
        sys.exit(errors.read_text(encoding="utf-8"))
    if not opened or window.poll() is not None:
        sys.exit("The window did not open the tour and stay open.")
