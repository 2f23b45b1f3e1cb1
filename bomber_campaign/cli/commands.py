"""The group of commands. Each is imported only when it is run, so that the game starts quickly."""

import gc
import importlib
import os
import signal
import sys
from pathlib import Path

import click

from bomber_campaign.charts.problems import no_such
from bomber_campaign.files import is_there

# Each is a module of this package that holds a click command of the same name.
COMMANDS = ("fly", "simulate", "tour", "export", "collate", "check", "battle")

PATH = click.Path(path_type=Path, readable=False)
"""Unchecked, since click would call a file that cannot be read bad usage, and it is a bad file."""

_NO_DISPLAY = "there is no display to open the game on. To fly a mission here, run: bomber-campaign fly"


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f".{cmd_name}", __package__), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Anything but a command is a save to open, if it looks like a file at all."""
        if args[0] in COMMANDS:
            return super().resolve_command(ctx, args)
        if not (is_there(Path(args[0])) or Path(args[0]).suffix or os.sep in args[0]):
            raise click.UsageError(no_such("command or file", args[0], COMMANDS), ctx)
        return "", _play, args


@click.group(cls=_Commands, invoke_without_command=True, subcommand_metavar="[SAVE | COMMAND [ARGS]...]")
@click.version_option(package_name="bomber-campaign")
@click.pass_context
def commands(ctx: click.Context) -> None:
    """Bomber Campaign. With no command, opens the game, at the tour SAVE if one is given."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(_play)
    elif ctx.invoked_subcommand in COMMANDS and signal.getsignal(signal.SIGINT) is signal.SIG_DFL:
        signal.signal(signal.SIGINT, _interrupt)
        ctx.call_on_close(lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))


def _interrupt(*_: object) -> None:
    """The first Ctrl+C lets a command tidy up, and a second ends it at once."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    raise KeyboardInterrupt


@click.command()
@click.argument("save", required=False, type=PATH)
def _play(save: Path | None = None) -> None:
    if not _has_display():
        raise click.ClickException(_NO_DISPLAY)
    gc.disable()  # Until the window is up. Starting makes little garbage, and looking for it is slow.
    try:
        from bomber_campaign.gui.app import run
    except ImportError as error:
        raise click.ClickException(
            f"Qt cannot start: {error}. The README lists the libraries it needs."
        ) from error
    sys.exit(run(save))


def _has_display() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))
    platform = os.environ.get("QT_QPA_PLATFORM", "xcb")
    return named or sys.platform in ("win32", "darwin") or not platform.startswith(("xcb", "wayland"))
