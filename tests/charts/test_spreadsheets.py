"""Files as spreadsheets really save them load like clean ones."""

import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import stock_tables
from bomber_campaign.charts.reading.cells import guard, spoiled, unguard
from bomber_campaign.charts.reading.csv_grid import read_grid

from .making import HEADER, edited, loaded, plain, reports, stock

FILES = [path for path in stock_tables().files if path.split("/")[0] in ("base", "lancaster")]


def written(rows, delimiter=",", end="\r\n", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=end, **options).writerows(rows)
    return text.getvalue()


def swapped(rows, pattern, replacement):
    return [[re.sub(f"^{pattern}$", replacement, cell) for cell in row] for row in rows]


HABITS = {
    "a byte-order mark": lambda rows: written(rows).encode("utf-8-sig"),
    "Excel's Unicode text": lambda rows: written(rows, "\t").encode("utf-16"),
    "German Excel": lambda rows: written(swapped(rows, r"(-?\d+)\.(\d+)", r"\1,\2"), ";").encode("cp1252"),
    "a sep line": lambda rows: "sep=;\n" + written(rows, ";"),
    "old Mac line ends": lambda rows: written(rows, end="\r"),
    "every cell quoted": lambda rows: written(rows, quoting=csv.QUOTE_ALL),
    "a title and blank rows": lambda rows: written([["My chart, v2"], [], rows[0], [""] * 4, *rows[1:], []]),
    "empty columns": lambda rows: written([["", *row, "", ""] for row in rows]),
    "notes": lambda rows: written([[*rows[0], "Notes"], *([*row, "why,\nand how"] for row in rows[1:])]),
    "notes with no heading": lambda rows: written([rows[0], *([*row, "#NAME?"] for row in rows[1:])]),
    "a row of notes": lambda rows: written([*rows, ["# checked against the booklet"]]),
    "a note alone": lambda rows: written([[*rows[0], "notes"], *rows[1:], [*[""] * len(rows[0]), "see"]]),
    "columns reversed": lambda rows: written([row[::-1] for row in rows]),
    "headings in words": lambda rows: written([[c.title().replace("_", " ") for c in rows[0]], *rows[1:]]),
    "stray spaces": lambda rows: written([[f" {cell}\xa0" for cell in row] for row in rows]),
    "3.0 for 3": lambda rows: written(swapped(rows, r"(-?\d+)", r"\1.0")),
    "a typographic minus": lambda rows: written(swapped(rows, r"-([\d.]+)", r"−\1")),
    "thousands": lambda rows: written(swapped(rows, r"(\d\d)000", r"\1,000")),
    "TRUE and FALSE": lambda rows: written(swapped(rows, "yes", "TRUE")),
    "each row in one cell": lambda rows: written([[line] for line in written(rows).splitlines()], ";"),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_changes_nothing(habit):
    files = {path: HABITS[habit](list(csv.reader(io.StringIO(stock(path))))) for path in FILES}
    assert plain(loaded(files, "lancaster")) == plain(load_theatre("lancaster"))


def test_letter_case_never_matters():
    files = {"BASE/p-1.CSV": HEADER.upper() + "p–1,2D6,2,12,Ouch,WOUND Navigator THEN Damage BOMBSIGHT"}
    row = loaded(files, "Eighth").charts["P-1"][""].row(7)
    assert [(effect.verb, *effect.words) for effect in row.effects] == [
        ("wound", "navigator"),
        ("damage", "bombsight"),
    ]


def test_new_ids_are_spelt_as_the_rules_will_look_them_up():
    parts = "part,name\nPort Tip,Port tip\nSTARBOARD_TIP,Starboard tip"
    theatre = loaded({"parts.csv": parts, "wing.csv": HEADER + "BL-1,1d6,1,6,Tip,damage_wing Tip"})
    assert theatre.charts["BL-1"][""].row(1).word == "tip"
    assert {"port_tip", "starboard_tip"} <= theatre.parts.keys()


def test_windows_1252_keeps_its_accents():
    files = {"flak.csv": (HEADER + "O-2,1d6,1,6,Zoë’s flak,is light").encode("cp1252")}
    assert loaded(files).charts["O-2"][""].row(1).result == "Zoë’s flak"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("cell", ["±", "°", "€", "…", "½×™£", "ÉÈÀ" * 40, "coding:cp1252 é", "\x1bß"])
def test_no_encoding_is_judged_by_how_its_text_looks(encoding, cell):
    assert read_grid(cell.encode(encoding), ()).rows == [[cell]]
    assert read_grid(f"name\n{cell}".encode(encoding), ()).rows == [["name"], [cell]]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        *((date, "into a date") for date in ("02-Mar", "Mar-02", "3/2/2026", "2026-03-02", "02. Mrz")),
        ("46083", "may have made it a date"),
        *((error, "for a formula") for error in ("#NAME?", "#DIV/0!", "#N/A", "Err:509")),
        ("1:30:00", "for a time"),
        ("2-3", "a range goes in two cells"),
        ("2.5", "not a whole number"),
        ("1_0", "not a number"),
    ],
)
def test_a_spoiled_number_is_named_for_what_it_is(cell, cause):
    (report,) = reports(edited("base/P-1_nose.csv", "P-1,2d6,3,3", f"P-1,2d6,{cell},3"))
    assert report.startswith("winter/base/P-1_nose.csv, row 3, column min: ") and cause in report


@pytest.mark.parametrize("cell", ["#NAME?", "02-Mar"])
def test_spoiled_words_never_reach_the_player(cell):
    (report,) = reports(edited("base/P-1_nose.csv", "Guns hit", cell))
    assert "row 3, column result: a spreadsheet" in report


@pytest.mark.parametrize("text", ["=1+1", "-2/W", "2-3", "02-Mar", "@home", "'=1", "1:30", "007"])
def test_an_apostrophe_keeps_text_as_text(text):
    assert guard(text) == f"'{text}"
    assert (
        loaded(edited("base/P-1_nose.csv", "Guns hit", guard(text))).charts["P-1"][""].row(3).result == text
    )


@given(st.text("'=-+@#/:.0123 NAME?Mar"))
def test_guarding_can_always_be_undone(text):
    assert unguard(guard(text)) == text and not spoiled(guard(text))


@pytest.mark.parametrize("text", ["-2", "1.5", "'Tis but a scratch", "1:30 high", "2d6", "G-1"])
def test_ordinary_cells_are_left_alone(text):
    assert guard(text) == unguard(text) == text
