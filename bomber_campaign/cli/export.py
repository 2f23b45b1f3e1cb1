"""The `export` command: a report, a picture, or the roster and missions as data, from a saved tour."""

from pathlib import Path

import click
from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.campaign.raid import RaidRow
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.cli.commands import PATH
from bomber_campaign.english import listed
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.reports.exporting import (
    PICTURES,
    SUFFIXES,
    TABLES,
    CannotExport,
    Export,
    ExportSubject,
    export_bytes,
    write_export,
)
from bomber_campaign.records.reports.mission_report import Extras
from bomber_campaign.saves.savefile import BadSave, reading_a_copy
from bomber_campaign.saves.tour_file import read_mods
from bomber_campaign.saves.tour_schema import TOUR

_ONLY_ONE = "give only one of --mission, --man and --aircraft"


@click.command()
@click.argument("save", type=PATH)
@click.option("--format", "form", type=click.Choice(list(SUFFIXES)), required=True)
@click.option("--mission", type=click.IntRange(min=1), metavar="N", help="Only mission, or raid, N.")
@click.option("--man", type=int, metavar="ID", help="One man's history. The roster gives each man's id.")
@click.option("--aircraft", type=int, metavar="ID", help="One aircraft's history. The tour's first is 1.")
@click.option("--full", is_flag=True, help="Add the whole story of every mission.")
@click.option("--dice", is_flag=True, help="Add every roll. It needs --mission or --full.")
@click.option("--tally", is_flag=True, help="Add a tally of the fighters met.")
@click.option("--table", type=click.Choice(TABLES), help="Which table a CSV file holds. [default: roster]")
@click.option("--picture", type=click.Choice(PICTURES), help="Which picture a PNG file holds. [default: map]")
@click.option("--out", type=PATH, required=True, help="The file to write.")
def export(
    save: Path,
    form: str,
    table: str | None,
    picture: str | None,
    out: Path,
    full: bool,
    dice: bool,
    tally: bool,
    **which: int | None,
) -> None:
    """Write a report of the tour in SAVE, or of one of its missions, men or aircraft."""
    chosen = {name: number for name, number in which.items() if number is not None}
    if len(chosen) > 1 and "man" in chosen:
        raise click.UsageError(_ONLY_ONE)
    if table and form != "csv":
        raise click.UsageError("--table goes only with --format csv")
    if picture and form != "png":
        raise click.UsageError("--picture goes only with --format png")
    wanted = Export(form, None, table or TABLES[0], full, Extras(dice, tally), picture or PICTURES[0])
    if (dice or tally) and not wanted.is_report:
        raise click.UsageError(f"--dice and --tally go with a report, not with --format {form}")
    if dice and not (full or "mission" in chosen):
        raise click.UsageError("--dice needs --mission or --full")
    try:
        with reading_a_copy(TOUR, save) as db:
            book = Book(db, save)
            wanted = replace(wanted, subject=_chosen(book, chosen))
            content = (_png if form == "png" else export_bytes)(db, book, wanted)
        write_export(content, out)
    except (BadSave, BadTables, CannotExport) as error:
        raise click.ClickException(str(error)) from error


def _png(db: Database, book: Book, wanted: Export) -> bytes:
    try:
        from bomber_campaign.gui.records.png_export import as_png, picture_of
    except ImportError as error:
        raise CannotExport(f"a picture needs Qt, which cannot start ({error})") from error
    return as_png(picture_of(db, book, wanted, load_theatre(book.info.theatre, read_mods(db))))


def _chosen(book: Book, chosen: dict[str, int]) -> ExportSubject | None:
    """In a squadron, a raid and an aircraft together name her mission."""
    found = {what: _subject(book, what, number) for what, number in chosen.items()}
    if len(found) < 2:
        return next(iter(found.values()), None)
    if not isinstance(raid := found["mission"], RaidRow):
        raise click.UsageError(_ONLY_ONE)
    parts = {each.aircraft_id: each for each in book.parts_of(raid)}
    if chosen["aircraft"] not in parts:
        flew = listed([f"{her} ({book.aircraft_on(each).bomber.name})" for her, each in parts.items()])
        raise click.BadParameter(f"raid {raid.number} was flown by {flew}", param_hint="--aircraft")
    return parts[chosen["aircraft"]]


def _subject(book: Book, what: str, number: int) -> ExportSubject:
    found: ExportSubject | None
    if what == "mission":
        found = book.numbered(number)
        has = (
            f"its last is mission {book.missions[-1].number}" if book.missions else "none has been flown yet"
        )
        if number <= len(book.info.earlier):
            has = "it was flown before, on paper"
    elif what == "man":
        found = next((each for each in book.men if each.id == number), None)
        has = f"their ids run from {book.men[0].id} to {book.men[-1].id}, and --format csv lists them"
    else:
        found = next((each for each in book.aircraft if each.id == number), None)
        has = "it has " + listed([f"{each.id} ({each.bomber.name})" for each in book.aircraft])
    if found is None:
        raise click.BadParameter(f"this tour has no {what} {number}; {has}", param_hint=f"--{what}")
    return found
