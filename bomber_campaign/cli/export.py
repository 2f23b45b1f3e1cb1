"""The `export` command: a report, or the roster and missions as data, from a saved tour."""

from pathlib import Path

import click

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.cli.commands import PATH
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.reports.exporting import (
    SUFFIXES,
    TABLES,
    CannotExport,
    Export,
    export_bytes,
    write_export,
)
from bomber_campaign.saves.savefile import BadSave, reading_a_copy
from bomber_campaign.saves.tour_schema import TOUR


@click.command()
@click.argument("save", type=PATH)
@click.option("--format", "form", type=click.Choice(list(SUFFIXES)), required=True)
@click.option("--mission", type=click.IntRange(min=1), metavar="N", help="Only the tour's mission N.")
@click.option("--table", type=click.Choice(TABLES), help="Which table a CSV file holds. [default: roster]")
@click.option("--out", type=PATH, required=True, help="The file to write.")
def export(save: Path, form: str, mission: int | None, table: str | None, out: Path) -> None:
    """Write a report of the tour in SAVE, or of one of its missions."""
    if table and form != "csv":
        raise click.UsageError("--table goes only with --format csv")
    try:
        with reading_a_copy(TOUR, save) as db:
            book = Book(db, save)
            content = export_bytes(db, book, Export(form, _numbered(book, mission), table or TABLES[0]))
        write_export(content, out)
    except (BadSave, CannotExport) as error:
        raise click.ClickException(str(error)) from error


def _numbered(book: Book, number: int | None) -> MissionRow | None:
    if number is None:
        return None
    if found := book.numbered(number):
        return found
    has = f"its last is mission {book.missions[-1].number}" if book.missions else "none has been flown yet"
    raise click.BadParameter(f"this tour has no mission {number}; {has}", param_hint="--mission")
