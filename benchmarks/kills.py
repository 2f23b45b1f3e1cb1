"""Kill `tour` at random moments, and prove that nothing but the action in hand is ever lost. Needs fork."""

import contextlib
import io
import multiprocessing
import os
import sqlite3
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import click

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.reading.campaign_folders import theatre_ids
from bomber_campaign.cli.tour import tour

HISTORY = (
    "tour",
    "crews",
    "aircraft",
    "airmen",
    "raids",
    "missions",
    "sorties",
    "entries",
    "snapshots",
    "turns",
)

Contents = dict[str, list[tuple[object, ...]]]


def fly(save: Path, arguments: list[str]) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        tour.main([str(save), *arguments], standalone_mode=False)


def contents(save: Path) -> Contents:
    with contextlib.closing(sqlite3.connect(save)) as db:
        if db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            sys.exit("A kill damaged the file.")
        if db.execute("PRAGMA foreign_key_check").fetchall():
            sys.exit("A kill left a row without its parent.")
        return {table: db.execute(f"SELECT * FROM {table} ORDER BY 1, 2").fetchall() for table in HISTORY}


def fly_through_kills(save: Path, arguments: list[str], whole: Contents, span: float, random: Random) -> int:
    """Returns how many kills landed before the tour was done."""
    kills, lines = 0, 0
    while True:
        child = multiprocessing.get_context("fork").Process(target=fly, args=(save, arguments))
        child.start()
        child.join(random.uniform(0, span))
        child.kill()
        child.join()
        if child.exitcode == 0:
            return kills
        if child.exitcode != -9:
            sys.exit("The tour could not be continued after a kill.")
        kills += 1
        # Every other time, the game itself is the first to meet the half-written transaction.
        if kills % 2 and save.exists():
            log = contents(save)["entries"]
            if len(log) < lines or log != whole["entries"][: len(log)]:
                sys.exit("A kill lost or changed lines that had been saved.")
            lines = len(log)


@click.command()
@click.option("--kills", default=200, show_default=True)
@click.option("--missions", default=25, show_default=True)
@click.option("--bombers", default=1, show_default=True)
def main(kills: int, missions: int, bombers: int) -> None:
    random, done, tours = Random(1), 0, 0
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BOMBER_CAMPAIGN_HOME"] = scratch
        while done < kills:
            theatre = load_theatre(theatre_ids()[tours % len(theatre_ids())])
            tours += 1
            arguments = ["--theatre", theatre.id, "--seed", str(tours), "--missions", str(missions)]
            arguments += ["--bombers", str(bombers)]
            unbroken, broken = Path(scratch, f"{tours}.tour"), Path(scratch, f"{tours}-killed.tour")
            started = time.perf_counter()
            fly(unbroken, arguments)
            span = 2 * (time.perf_counter() - started) / missions
            done += fly_through_kills(broken, arguments, contents(unbroken), span, random)
            if contents(broken) != contents(unbroken):
                sys.exit("The killed tour ended differently from the unbroken one.")
    click.echo(
        f"{done} kills in {tours} tours: every file sound, and every tour ended as the unbroken one did."
    )


if __name__ == "__main__":
    main()
