"""Run a benchmark in two checkouts by turns, so that whatever else the machine does slows both alike."""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent.parent


def checkout(text):
    """For argparse: the root of another copy of the project."""
    root = Path(text).resolve()
    if not (root / "bomber_campaign").is_dir():
        raise ValueError(text)
    return root


class Runner:
    """A Python that imports the game from one checkout, and prints a line for each line that it is sent."""

    def __init__(self, root, *arguments):
        self._root = root
        self._process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=root,
            env=os.environ | {"PYTHONPATH": str(root)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def ask(self, *words):
        print(*words, file=self._process.stdin, flush=True)
        return self._process.stdout.readline() or sys.exit(f"the benchmark failed in {self._root}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.communicate()
