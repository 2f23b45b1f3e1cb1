"""The command line. Exit status: 0; 1 for bad data or a bad file; 2 for bad usage."""

import multiprocessing

from .commands import commands


def main() -> None:
    multiprocessing.freeze_support()
    commands(prog_name="bomber-campaign")
