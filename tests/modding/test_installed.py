"""Folders and zips in the mods folder, their limits, their order, and the check command."""

import zipfile

import pytest
from click.testing import CliRunner

from bomber_campaign.charts.mods import read_mod
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.cli.check import check
from bomber_campaign.cli.fly import fly
from bomber_campaign.modding.installed import changed_version, find_mod, installed_mods, save_order
from bomber_campaign.modding.sharing import export_zip, install_zip

from .files import FLAK, write_folder, write_zip

EXAMPLES = ["b17e-unescorted", "first-raids", "historical-odds", "mitchells"]


def refusal(path):
    with pytest.raises(BadTables) as caught:
        read_mod(path)
    return str(caught.value)


def test_examples_then_folders_and_zips_are_listed_until_the_player_orders_them(home):
    write_folder(home / "mods/calm", {"a.csv": FLAK, "mod.csv": "setting,value\ntitle,<b>Calm</b> & Co"})
    write_zip(home / "mods/Amber.zip", {"a.csv": FLAK})
    assert [each.name for each in installed_mods()] == [*EXAMPLES, "Amber", "calm"]
    assert find_mod("CALM").title == "<b>Calm</b> & Co"
    save_order(["calm", "gone", "Amber"])
    assert [each.name for each in installed_mods()] == ["calm", "Amber", *EXAMPLES]


def test_a_broken_mod_is_listed_with_its_problems_and_harms_no_other(home):
    write_folder(home / "mods/gap", {"a.csv": FLAK.replace("1,6", "1,5")})
    write_folder(home / "mods", {"torn.zip": "not a zip"})
    assert [each.name for each in installed_mods() if not each.mod] == ["gap", "torn"]
    assert "has no row for 6" in str(find_mod("gap").problems[0])


def test_a_mod_may_add_to_an_earlier_mods_campaign(home):
    write_folder(home / "mods/calm", {"polebrook/a.csv": FLAK})
    assert find_mod("calm").mod and find_mod("calm").needs == "first-raids"


def test_a_tour_is_offered_only_a_sound_change(home):
    folder = write_folder(home / "mods/calm", {"a.csv": FLAK})
    own = find_mod("calm").mod
    assert changed_version(own) is None
    write_folder(folder, {"a.csv": FLAK.replace("No flak", "Quiet")})
    assert b"Quiet" in changed_version(own).files["a.csv"]
    write_folder(folder, {"a.csv": "broken"})
    assert changed_version(own) is None


@pytest.mark.parametrize(
    ("inside", "read_as"),
    [
        ("a.csv", "a.csv"),
        ("calm/a.csv", "a.csv"),
        ("calm-v2/foggia/a.csv", "foggia/a.csv"),
        ("foggia/a.csv", "foggia/a.csv"),
        ("foggia\\a.csv", "foggia/a.csv"),
        ("tabletop/box/a.csv", "tabletop/box/a.csv"),
        ("options/airfield/a.csv", "options/airfield/a.csv"),
        ("calm/options/airfield/a.csv", "options/airfield/a.csv"),
        ("options/foggia/a.csv", "foggia/a.csv"),
        ("ruhr/campaign.csv", "ruhr/campaign.csv"),
    ],
)
def test_a_zip_may_hold_the_folder_or_its_contents(tmp_path, inside, read_as):
    files = {inside: FLAK, "__MACOSX/._a.csv": "junk", "run_me.py": "raise SystemExit"}
    assert list(read_mod(write_zip(tmp_path / "calm.zip", files)).files) == [read_as]


def test_lock_files_and_other_papers_are_ignored(tmp_path):
    others = {"~$a.csv": "x", ".~lock.a.csv#": "x", ".git/b.csv": "x", "readme.txt": "x", "a.xlsx": "x"}
    assert list(read_mod(write_folder(tmp_path / "calm", {"a.csv": FLAK, **others})).files) == ["a.csv"]


@pytest.mark.parametrize(
    ("file", "cure"), [("P-1_nose.xls", "only .csv, .xlsx"), ("guns.ods", "save it again")]
)
def test_a_table_saved_only_in_a_form_that_cannot_be_read_is_a_mistake(tmp_path, file, cure):
    assert cure in refusal(write_folder(tmp_path / "calm", {"a.csv": FLAK, file: "x"}))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.csv": " " * 2_000_001}, "at most 2 MB"),
        ({f"{n}.csv": " " * 1_900_000 for n in range(11)}, "at most 20 MB, unpacked"),
        ({f"{n}.csv": "" for n in range(1001)}, "at most 1,000 files"),
        ({"../a.csv": FLAK}, "points outside the zip"),
        ({"/a.csv": FLAK}, "points outside the zip"),
    ],
)
def test_a_zip_past_a_limit_is_not_installed(tmp_path, home, files, cause):
    with pytest.raises(BadTables, match=cause):
        install_zip(write_zip(tmp_path / "post/big.zip", files))
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["big.zip"]


def test_a_zip_that_cannot_be_unpacked_by_parts_is_refused(tmp_path):
    assert "ordinary zip" in refusal(write_zip(tmp_path / "a.zip", {"a.csv": FLAK}, zipfile.ZIP_BZIP2))


def test_an_exported_zip_installs_as_the_same_mod(tmp_path, home):
    files = {"campaign.csv": "setting,value\ntour_length,5", "README.md": "Hello"}
    write_folder(home / "mods/short", files)
    export_zip(find_mod("short"), tmp_path / "brief.zip")
    assert "brief/README.md" in zipfile.ZipFile(tmp_path / "brief.zip").namelist()
    install_zip(tmp_path / "brief.zip")
    assert find_mod("brief").mod.files["campaign.csv"] == find_mod("short").mod.files["campaign.csv"]


def test_check_passes_the_stock_tables_and_the_folder_that_it_is_run_in(tmp_path, monkeypatch):
    monkeypatch.chdir(write_folder(tmp_path / "calm", {"a.csv": FLAK}))
    for arguments in ([], ["."]):
        result = CliRunner().invoke(check, arguments)
        assert (result.exit_code, result.output) == (0, "No problems found.\n")


def test_check_reports_every_mods_problems_together(tmp_path):
    gap = write_zip(tmp_path / "gap.zip", {"gap/base/a.csv": FLAK.replace("1,6", "1,5")})
    result = CliRunner().invoke(check, [str(tmp_path / "absent"), str(gap)])
    assert result.exit_code == 1
    assert "absent: there is no such folder or zip" in result.output
    assert "gap.zip/gap/base/a.csv, row 2, column max: gap: O-2 has no row for 6" in result.output


def test_a_mod_that_is_broken_in_another_campaign_is_not_flown(tmp_path):
    folder = write_folder(tmp_path / "half", {"a.csv": FLAK, "foggia/a.csv": FLAK.replace("1,6", "1,5")})
    result = CliRunner().invoke(fly, ["--mod", str(folder)])
    assert result.exit_code == 1 and "foggia/a.csv, row 2" in result.output
