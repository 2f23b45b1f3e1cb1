"""Tables as people keep them: in workbooks, with ranges in one cell, and spoiled by a spreadsheet."""

import datetime
import io
import subprocess
import sys
import zipfile

import pytest
from python_calamine import CalamineWorkbook

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import EXAMPLES, read_mod
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.modding.campaign_workbook import campaign_workbooks
from bomber_campaign.modding.checking import check_mods, warnings_of
from bomber_campaign.modding.editor import ModEditor
from bomber_campaign.modding.installed import find_mod
from bomber_campaign.modding.listing import list_file
from bomber_campaign.modding.opening import open_mod
from bomber_campaign.modding.sharing import export_zip
from bomber_campaign.paths import TABLES
from tests.charts.making import loaded, mod_of, plain, reports
from tests.modding.files import FLAK, write_folder, write_ods, write_xlsx, write_zip

RANGED = "chart,dice,roll,result,effect\n"
HEAVY = FLAK.replace("is none", "is heavy")


def flak_of(mod):
    return {row.word for row in load_theatre("eighth", [mod]).charts["O-2"][""].rows}


def told(folder):
    mod = open_mod(folder)
    return [str(each).removeprefix(f"{folder}/") for each in check_mods([mod]) or warnings_of([mod])]


def nose(*rolls):
    rows = (f'P-1,2d6,"{roll}",Row {number},none\n' for number, roll in enumerate(rolls))
    return {"P-1_nose.csv": RANGED + "".join(rows)}


def cell(text, more=""):
    return f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>'


def row(cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


@pytest.mark.parametrize(
    ("rolls", "rows_by_roll"),
    [
        (("2-3", "4-12"), "00111111111"),
        (("2, 12", "3 – 6", "7", "8 to 11"), "01111233330"),
        (("3 or less", "4;5", "6 or 7", "'8-9", "10+"), "00112233444"),
        (("≤2", "3-10", "11 or more"), "01111111122"),
        (("-3 to 6", "7-14"), "00000111111"),
    ],
)
def test_a_roll_is_written_as_the_card_prints_it(rolls, rows_by_roll):
    chart = loaded(nose(*rolls)).charts["P-1"][""]
    assert "".join(chart.row(roll).result[-1] for roll in range(2, 13)) == rows_by_roll


@pytest.mark.parametrize(
    ("rolls", "cause"),
    [
        (("2-3", "5-12"), "row 2, column roll: gap: P-1 has no row for 4"),
        (("2-7", "7-12"), "row 3, column roll: overlap: row 2 of P-1 already covers 7"),
        (("3-2", "4-12"), 'row 2, column roll: "3-2" runs backwards'),
        (("", "2-12"), "row 2, column roll: this cell must be filled in"),
        (("2.12", "3-11"), "may have taken a list for a number"),
        (("two", "3-12"), '"two" is not a roll'),
    ],
)
def test_a_wrong_roll_is_reported_once_in_its_own_column(rolls, cause):
    (report,) = reports(nose(*rolls))
    assert cause in report


def test_a_column_called_roll_beside_min_and_max_is_only_a_note():
    text = "chart,dice,min,max,roll,result,effect\nO-2,1d6,1,6,any,No flak,is none\n"
    assert flak_of(mod_of({"a.csv": text})) == {"none"}


def test_the_workshop_gives_a_list_of_rolls_its_odds_and_compares_it_with_print():
    rows = list_file(mod_of(nose("2, 12", "3-11")), "P-1_nose.csv", "eighth").rows
    assert [each.odds.ways for each in rows[:2]] == [2, 34]
    assert not any("min" in each.was for each in rows)


DATES = (
    "3-Feb|02. Mrz|3 févr.|03.lut|03.фев|3-Şub|2月3日|2월 3일|03-Thg2|3 de febrero"
    "|3.2.|2/3|03.02.2026|2026. 02. 03.|3-ก.พ.|Φεβ-03|03-maalis|46056"
)


@pytest.mark.parametrize("date", DATES.split("|"))
def test_a_range_that_became_a_date_is_called_one_in_any_language(date):
    (report,) = reports(nose(date, "4-12"))
    assert "row 2, column roll: a spreadsheet" in report and "into a date" in report


def test_a_date_in_a_workbook_is_called_one_at_its_sheet_and_row(tmp_path):
    rows = [[], RANGED.strip().split(","), ["P-1", "2d6", datetime.date(2026, 2, 3), "Hit", "none"]]
    write_xlsx(tmp_path / "base/mine.xlsx", {"nose": [*rows, ["P-1", "2d6", "4-12", "Miss", "none"]]})
    (report,) = told(tmp_path)
    assert report.startswith("base/mine.xlsx, sheet nose, row 3, column roll: a spreadsheet turned this cell")


def test_each_sheet_is_read_as_the_file_of_its_name_from_a_folder_or_a_zip(tmp_path):
    sheets = {"mod": "setting,value\ntitle,Calm", "flak": FLAK, "Parts.csv": "part,name,hits\nrudder,Fin,2"}
    book = write_xlsx(tmp_path / "calm/Tables.XLSX", sheets | {"Sheet4": ""})
    for source in (book.parent, write_zip(tmp_path / "calm.zip", {"calm/t.xlsx": book.read_bytes()})):
        mod = open_mod(source)
        assert flak_of(mod) == {"none"} and load_theatre("eighth", [mod]).parts["rudder"].hits == 2
        assert told(source) == []


def test_a_workbook_named_for_a_table_may_leave_its_sheet_unnamed(tmp_path):
    write_xlsx(tmp_path / "parts.xlsx", {"Sheet1": "part,name,hits\nrudder,Fin,2"})
    assert load_theatre("eighth", [open_mod(tmp_path)]).parts["rudder"].hits == 2


def test_an_ods_sheet_may_end_in_a_million_empty_rows_as_libreoffice_writes_it(tmp_path):
    empty = '<table:table-cell table:style-name="a" table:number-columns-repeated="16000"/>'
    rows = "".join(row("".join(map(cell, line.split(","))) + empty) for line in FLAK.splitlines())
    write_ods(tmp_path / "a.ods", rows + row(empty, 1_048_000))
    assert flak_of(open_mod(tmp_path)) == {"none"}


@pytest.mark.parametrize(
    ("book", "sheets", "warning"),
    [
        ("flak.xlsx", {"Sheet1": HEAVY}, "since flak.csv is read instead"),
        ("master.xlsx", {"flak": HEAVY}, "since flak.csv is read instead"),
        ("master.xlsx", {"draft": HEAVY}, "workbooks are not read, for this: O-2 is also in"),
        ("old/master.xlsx", {"draft": HEAVY}, "workbooks are not read"),
        ("ideas.xlsx", {"to do": "Jets,soon"}, "it is no dice chart"),
    ],
)
def test_a_workbook_beside_sound_csv_files_neither_refuses_nor_outranks_them(tmp_path, book, sheets, warning):
    write_xlsx(write_folder(tmp_path, {"flak.csv": FLAK}) / book, sheets)
    assert flak_of(open_mod(tmp_path)) == {"none"}
    assert [warning in each for each in told(tmp_path)] == [True]


def sheet_xml(tmp_path, cells, strings=""):
    with zipfile.ZipFile(write_xlsx(tmp_path / "sound.xlsx", {"flak": FLAK})) as sound:
        parts = {name: sound.read(name) for name in sound.namelist()}
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
    return parts | {"xl/sharedStrings.xml": strings or parts["xl/sharedStrings.xml"]}


def oversized(folder):
    """Small files that would each take gigabytes, with the limit that must be named."""
    corners = '<row><c r="A1"><v>1</v></c></row><row><c r="{}"><v>1</v></c></row>'.format
    echoes = ("<row>" + '<c t="s"><v>0</v></c>' * 10 + "</row>") * 500
    workbooks = {
        "sparse": (sheet_xml(folder, corners("XFD1048576")), "at most 5,000 rows"),
        "wide": (sheet_xml(folder, corners("GR5000")), "at most 500,000 cells"),
        "echo": (sheet_xml(folder, echoes, f"<sst><si><t>{'x' * 10**6}</t></si></sst>"), "MB of text"),
        "count": (sheet_xml(folder, "", '<sst uniqueCount="4000000000"/>'), "MB of text"),
        "packed": (sheet_xml(folder, " " * 11_000_000), "unpack to at most 10 MB"),
        "entity": (sheet_xml(folder, "", '<!DOCTYPE a [<!ENTITY b "c">]><sst/>'), "cannot be read"),
    }
    for name, (parts, cause) in workbooks.items():
        yield write_zip(folder / name / "a.xlsx", parts).parent, cause
    sheets = {
        "rows": (row(cell("x"), 10**9), "MB of text"),
        "columns": (row(cell("x", 'table:number-columns-repeated="16000"')), "200 columns"),
        "far": (row(cell("x")) + row("<table:table-cell/>", 10**9) + row(cell("x")), "at most 5,000 rows"),
        "spaces": (row(cell('<text:s text:c="2000000000"/>')), "MB of text"),
    }
    for name, (rows, cause) in sheets.items():
        yield write_ods(folder / name / "a.ods", rows).parent, cause


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a limit on a process's memory")
def test_workbooks_past_a_limit_are_refused_under_a_cap_on_memory(tmp_path):
    cases = dict(oversized(tmp_path))
    capped = (
        "import resource as r; r.setrlimit(r.RLIMIT_AS, (2**29, 2**29)); from bomber_campaign.cli import main"
    )
    command = [sys.executable, "-c", f"{capped}; main()", "check", *cases]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    for (folder, cause), line in zip(cases.items(), result.stdout.splitlines(), strict=True):
        assert line.startswith(str(folder)) and cause in line


def test_a_workbook_cut_short_is_refused_by_name(tmp_path):
    book = write_xlsx(tmp_path / "a.xlsx", {"flak": FLAK})
    book.write_bytes(book.read_bytes()[:900])
    with pytest.raises(BadTables, match=r"a\.xlsx: it cannot be read as a workbook"):
        open_mod(tmp_path)


@pytest.mark.parametrize(("campaign", "example"), [("lancaster", ""), ("polebrook", "first-raids")])
def test_a_campaign_written_as_a_workbook_is_all_text_and_is_the_same_campaign(home, campaign, example):
    mods = [read_mod(TABLES / EXAMPLES / example)] if example else []
    ((path, data),) = campaign_workbooks(campaign, mods).items()
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    cells = [
        cell for name in book.sheet_names for row in book.get_sheet_by_name(name).to_python() for cell in row
    ]
    assert {type(cell) for cell in cells} == {str} and "2-3" in cells
    written = find_mod(ModEditor().workbook_mod(campaign, mods, "Mine"))
    assert (written.path / path).exists() and told(written.path) == []
    assert plain(load_theatre(campaign, [written.mod])) == plain(load_theatre(campaign, mods))


def test_a_mod_with_a_workbook_and_a_drawing_is_shared_and_copied_whole(home, tmp_path):
    folder = write_folder(home / "mods/calm", {"b17f.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>'})
    book = write_xlsx(folder / "base/t.xlsx", {"flak": FLAK})
    export_zip(find_mod("calm"), tmp_path / "calm.zip")
    assert zipfile.ZipFile(tmp_path / "calm.zip").read("calm/base/t.xlsx") == book.read_bytes()
    copy = find_mod(ModEditor().copy_mod(open_mod(tmp_path / "calm.zip")))
    assert sorted(copy.mod.files) == ["b17f.svg", "base/flak.csv", "mod.csv"] and flak_of(copy.mod) == {
        "none"
    }
