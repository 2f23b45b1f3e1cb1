"""The command line. Exit status: 0; 1 for bad data or a bad file; 2 for bad usage."""

import io
import os
import signal
import sys


def main() -> None:
    # Until a command has begun there is nothing to tidy, so Ctrl+C just ends the process. The imports wait
    # for this, since Ctrl+C in the middle of one would print a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    _set_up_streams()

    from bomber_campaign.cli.commands import commands
    from bomber_campaign.files import cause_of

    try:
        commands(prog_name="bomber-campaign")
    except OSError as error:
        # A command reports its own files' faults, so this is most likely its output meeting a full disk.
        # Python would try to write that output again as it exits, and so fail again.
        sys.stdout = None
        sys.exit(f"Error: {error.filename or 'the output cannot be written'}: {cause_of(error)}")


def _set_up_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # A Windows program without a console has neither.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8", errors="replace"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe a code page with no minus sign. Some terminals lack it too.
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if chosen else "utf-8", errors="replace")
