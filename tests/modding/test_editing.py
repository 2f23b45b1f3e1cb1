"""The workshop's edits, and what it says of each row."""

import pytest

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import stock_tables
from bomber_campaign.modding.editor import ChangedMeanwhile, ModEditor
from bomber_campaign.modding.installed import find_mod
from bomber_campaign.modding.listing import list_file, printed_files
from tests.charts.making import HEADER, edited, mod_of

NOSE = "base/P-1_nose.csv"


def test_odds_are_exact():
    rows = list_file(stock_tables(), NOSE, "eighth").rows
    assert [(row.odds.ways, row.odds.throws) for row in rows[:9]] == [
        (ways, 36) for ways in (1, 2, 3, 4, 5, 15, 3, 2, 1)
    ]


def test_every_stock_file_copied_for_a_german_excel_is_as_printed():
    editor = ModEditor(decimal_comma=True)
    name = editor.new_mod("base/routes.csv", "Routes")
    files = {path: editor._stock_copy(path) for path in stock_tables().files}
    copy = mod_of(files)
    assert find_mod(name).mod.files["base/routes.csv"].startswith(b"\xef\xbb\xbftarget;zone;")
    assert b";50,88;1,12\r\n" in files["base/routes.csv"]
    for path in files:
        assert {row.standing for row in list_file(copy, path, "eighth").rows} <= {"same", "unused"}, path


def test_changed_new_and_dropped_rows_are_told_apart():
    swaps = ("7,9,Superficial damage,none", "7,8,Superficial damage,NONE\nP-1,2d6,9,9,Boom,explode")
    mod = mod_of(edited(NOSE, *swaps, "P-1.gun,1d6,3,4,Port cheek gun knocked out,damage port_cheek\n", ""))
    changed, new, dropped = (row for row in list_file(mod, NOSE, "eighth").rows if row.standing != "same")
    assert (changed.was, changed.odds.ways, changed.odds_were.ways) == ({"max": "9"}, 11, 15)
    assert (new.standing, new.number, new.cells[4]) == ("new", 8, "Boom")
    assert (dropped.standing, dropped.cells[4]) == ("dropped", "Port cheek gun knocked out")


def test_a_row_that_the_campaign_replaces_is_marked():
    mod = mod_of({"a.csv": HEADER + "O-1,1d6,1,6,Fine,is good"})
    assert list_file(mod, "a.csv", "lancaster").rows[0].standing == "unused"
    assert "base/O-1_weather.csv" not in printed_files("lancaster", [])


@pytest.mark.parametrize("text", ["=1+1", "2-3", "<b>Lady</b> & Co", 'O\'Neil; "Zoë", too'])
def test_a_modders_text_stays_text(text):
    editor = ModEditor()
    name = editor.new_mod(NOSE, "P-1 nose")
    editor.set_cell(find_mod(name), NOSE, 2, 4, text)
    mod = find_mod(name).mod
    assert load_theatre("eighth", [mod]).charts["P-1"][""].row(2).result == text
    assert b",=" not in mod.files[NOSE] and b",2-3" not in mod.files[NOSE]


def test_an_edit_keeps_titles_and_notes_and_does_not_hide_a_spoiled_cell():
    editor = ModEditor()
    mod = find_mod(editor.new_mod(NOSE, "P-1 nose"))
    mod.file(NOSE).write_text(f"My nose\n{HEADER}P-1,2d6,2,12,#NAME?,none,a note\n")
    editor.set_cell(find_mod(mod.name), NOSE, 3, 5, "explode")
    assert mod.file(NOSE).read_text("utf-8-sig") == f"My nose\n{HEADER}P-1,2d6,2,12,#NAME?,explode,a note\n"


def test_a_spreadsheets_save_is_never_overwritten():
    editor = ModEditor()
    mod = find_mod(editor.new_mod(NOSE, "P-1 nose"))
    mod.file(NOSE).write_text("newer")
    with pytest.raises(ChangedMeanwhile):
        editor.delete_row(mod, NOSE, 2)
    assert mod.file(NOSE).read_text() == "newer"


def test_a_second_mod_of_one_chart_gets_its_own_name():
    assert [ModEditor().new_mod(NOSE, "P-1 nose") for _ in range(2)] == ["my-p-1-nose", "my-p-1-nose-2"]
