"""The `check` command: report every mistake in the tables."""

from pathlib import Path

import click

from ..charts import loader
from ..charts.mods import read_mod
from .rules import bad_data_reported


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(path_type=Path), metavar="[MOD_FOLDER]...")
def check(folders: tuple[Path, ...]) -> None:
    """Check the stock tables, with any mods laid over them in order."""
    with bad_data_reported():
        problems = loader.check([read_mod(folder) for folder in folders])
    for problem in problems:
        click.echo(str(problem))
    if problems:
        raise click.ClickException(f"{len(problems)} to put right")
    click.echo("No problems found.")
