"""The `check` command: report every mistake in the tables."""

from pathlib import Path

import click

from bomber_campaign.charts.mods import Mod, read_mod
from bomber_campaign.charts.problems import BadTables, Problem
from bomber_campaign.cli.commands import PATH
from bomber_campaign.english import counted
from bomber_campaign.modding.checking import check_mods


@click.command()
@click.argument("folders", nargs=-1, type=PATH, metavar="[MOD_FOLDER]...")
def check(folders: tuple[Path, ...]) -> None:
    """Check the stock tables, with any mods (folders or zips) laid over them in order."""
    mods: list[Mod] = []
    problems: list[Problem] = []
    for folder in folders:
        try:
            mods.append(read_mod(folder))
        except BadTables as bad:
            problems += bad.problems
    problems += check_mods(mods)
    for problem in problems:
        click.echo(str(problem))
    if problems:
        raise click.ClickException(f"{counted(len(problems), 'problem')} to put right")
    click.echo("No problems found.")
