"""The `collate` command: verify the returns to a field order, and write the group's report."""

from functools import partial
from pathlib import Path

import click

from bomber_campaign.campaign.orders.field_order import BadOrder
from bomber_campaign.campaign.orders.fitting import fit, theatre_for
from bomber_campaign.campaign.orders.order_file import open_order
from bomber_campaign.campaign.post.verifying import Verifier
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.cli.commands import PATH
from bomber_campaign.cli.rule_flags import mod_option
from bomber_campaign.english import counted, listed
from bomber_campaign.files import real_path
from bomber_campaign.modding.opening import open_mod
from bomber_campaign.records.group.bulletin import FORMATS
from bomber_campaign.records.group.collation import Collation
from bomber_campaign.records.group.group_report import group_bulletin
from bomber_campaign.records.group.raid_folder import fit_to_installed, rules_of
from bomber_campaign.records.reports.exporting import CannotExport, write_export


@click.command()
@click.argument("order", type=PATH)
@click.argument("returns", metavar="RETURN...", type=PATH, nargs=-1, required=True)
@click.option("--format", "form", type=click.Choice(FORMATS), required=True)
@mod_option
@click.option("--out", type=PATH, required=True, help="The file to write.")
def collate(order: Path, returns: tuple[Path, ...], form: str, mods: tuple[Path, ...], out: Path) -> None:
    """Fly each RETURN to the field ORDER again, and write the group's report."""
    if real_path(out) in map(real_path, (order, *returns)):
        raise click.ClickException(
            f"{out}: it is the order or one of the returns, and will not be overwritten"
        )
    try:
        collation = Collation(_rules(order, mods))
        for path in returns:
            collation.add_file(path)
        write_export(group_bulletin(collation).content(form), out)
    except (BadOrder, BadTables, CannotExport) as error:
        raise click.ClickException(str(error)) from error
    # Not on the standard output, which may be the report itself.
    click.echo(_roll_call(collation), err=True)


def _rules(path: Path, folders: tuple[Path, ...]) -> Verifier:
    """Without --mod, any mods that the order names are the player's installed ones."""
    if not (mods := tuple(map(open_mod, folders))):
        return rules_of(open_order(path, fit_to_installed))
    order = open_order(path, partial(fit, mods=mods))
    return Verifier(order, theatre_for(order, mods), mods)


def _roll_call(collation: Collation) -> str:
    lines = [f"{each.file}: {each.reason or f'{each.name} is verified.'}" for each in collation.received]
    missing = f" Missing: {listed(collation.missing)}." * bool(collation.missing)
    tally = f"{len(collation.verified)} of {counted(len(collation.received), 'return')} verified.{missing}"
    return "\n".join([*lines, tally])
