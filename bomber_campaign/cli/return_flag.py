"""`--return`, which `fly` and `tour` share."""

from pathlib import Path

import click

from bomber_campaign.campaign.post.mission_return import Return, write_return
from bomber_campaign.cli.commands import PATH
from bomber_campaign.files import real_path

return_option = click.option(
    "--return", "return_file", type=PATH, metavar="FILE", help="Write a return for the order's organiser."
)


def check_return_file(path: Path | None, order_file: Path | None, *others: Path | None) -> None:
    """Before anything is flown. `others` are the command's own files."""
    if path is None:
        return
    if order_file is None:
        raise click.UsageError("--return answers a field order, so it needs --order.")
    if real_path(path) in [real_path(other) for other in (order_file, *others) if other]:
        raise click.BadParameter(f"{path} is in use, and will not be overwritten", param_hint="--return")
    if path.is_dir() or not real_path(path).parent.is_dir():
        why = "it is a folder" if path.is_dir() else "its folder does not exist"
        raise click.ClickException(f"{path}: it cannot be written ({why})")


def save_return(sent: Return, path: Path, advice: str = "") -> None:
    # Late, since the reports are slow to import and most missions have no return.
    from bomber_campaign.records.reports.exporting import CannotExport, write_export

    try:
        write_export(write_return(sent), path)
    except CannotExport as error:
        raise click.ClickException(f"{error}{advice}") from error
