"""The command line. Exit status: 0; 1 for bad data or a bad file; 2 for bad usage."""

import io
import multiprocessing
import sys

from bomber_campaign.cli.commands import commands
from bomber_campaign.files import cause_of


def main() -> None:
    multiprocessing.freeze_support()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has the log's dashes and accents.
    try:
        commands(prog_name="bomber-campaign")
    except OSError as error:
        # A command reports its own files' faults, so this is most likely its output meeting a full disk.
        # Python would try to write that output again as it exits, and so fail again.
        sys.stdout = None
        sys.exit(f"Error: {error.filename or 'the output cannot be written'}: {cause_of(error)}")
