"""The command line. Exit status: 0; 1 for bad data or a bad file; 2 for bad usage."""

import io
import multiprocessing
import sys

from .commands import commands


def main() -> None:
    multiprocessing.freeze_support()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has the log's dashes and accents.
    commands(prog_name="bomber-campaign")
