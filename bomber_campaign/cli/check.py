"""The `check` command: report every mistake in the tables."""

from pathlib import Path

import click

from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables, Problem
from bomber_campaign.cli.commands import PATH
from bomber_campaign.english import counted
from bomber_campaign.modding.checking import check_mods, warnings_of
from bomber_campaign.modding.opening import open_mod


@click.command()
@click.argument("folders", nargs=-1, type=PATH, metavar="[MOD_FOLDER]...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def check(folders: tuple[Path, ...], strict: bool) -> None:
    """Check the stock tables, with any mods (folders or zips) laid over them in order."""
    mods: list[Mod] = []
    problems: list[Problem] = []
    for folder in folders:
        try:
            mods.append(open_mod(folder))
        except BadTables as bad:
            problems += bad.problems
    problems += check_mods(mods)
    for problem in problems:
        click.echo(str(problem))
    if problems:
        raise click.ClickException(f"{counted(len(problems), 'problem')} to put right")
    warnings = warnings_of(mods)
    for warning in warnings:
        click.echo(f"warning: {warning}")
    if warnings and strict:
        raise click.ClickException(f"{counted(len(warnings), 'warning')} to put right")
    click.echo(
        f"No problems found, but {counted(len(warnings), 'warning')}." if warnings else "No problems found."
    )
