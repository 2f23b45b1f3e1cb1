import os
import re
import subprocess
import sys
import zlib

import pytest
from click.testing import CliRunner

from bomber_campaign.cli.commands import commands
from bomber_campaign.saves.battles.battle_schema import BATTLE
from bomber_campaign.saves.saved_tour import SavedTour
from bomber_campaign.saves.savefile import BadSave, SaveFile
from tests.records.history.flown import fly, force, story_file
from tests.records.play import act

# Runs the command in a process of its own, and fails if that loaded Qt's widgets.
ALONE = """
import sys
from bomber_campaign.cli.commands import commands
for form in ("html", "md", "bbcode", "csv", "json", "pdf"):
    assert "PySide6" not in sys.modules
    out = f"{sys.argv[2]}.{form}"
    commands(["export", sys.argv[1], "--format", form, "--out", out], standalone_mode=False)
assert "PySide6.QtWidgets" not in sys.modules
"""


def export(save, out, *more, form="md"):
    return CliRunner().invoke(commands, ["export", str(save), "--format", form, "--out", str(out), *more])


def pages_of(pdf):
    """What each page draws. The file's own date and identifier are not among it."""
    streams = map(zlib.decompress, re.findall(rb"stream\n(x\x9c.*?)endstream", pdf.read_bytes(), re.DOTALL))
    return [stream for stream in streams if b" Tj\n" in stream]


@pytest.fixture
def save(tmp_path):
    return story_file(tmp_path / "story.tour")


def test_every_format_is_the_same_each_time_with_no_display_and_no_widgets(save, tmp_path):
    bare = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
    for run in "12":
        command = [sys.executable, "-c", ALONE, save, tmp_path / run]
        subprocess.run(command, env=bare | {"PYTHONHASHSEED": run}, check=True)
    for form in ("html", "md", "bbcode", "csv", "json"):
        assert (tmp_path / f"1.{form}").read_bytes() == (tmp_path / f"2.{form}").read_bytes()
    assert pages_of(tmp_path / "1.pdf") == pages_of(tmp_path / "2.pdf") != []


def test_a_tour_open_in_mid_mission_can_be_exported_and_is_not_changed(story, tmp_path):
    force(story)
    act(story.brief(), 3)
    before = story.file.path.read_bytes()
    assert export(story.file.path, tmp_path / "now.md", "--mission", "5").exit_code == 0
    assert "still under way" in (tmp_path / "now.md").read_text(encoding="utf-8")
    assert story.file.path.read_bytes() == before


def test_a_tour_whose_mods_no_longer_load_exports_as_before(story, tmp_path):
    path = story.file.path
    export(path, tmp_path / "before.md", "--mission", "1")
    mod = "INSERT INTO mods VALUES (1, 'bad'); INSERT INTO mod_files VALUES (1, 'B-1_waves.csv', 'a,b')"
    story.file.disk.executescript(mod)
    story.close()
    with pytest.raises(BadSave, match="tables cannot be loaded"):
        SavedTour.open(path)
    export(path, tmp_path / "after.md", "--mission", "1")
    assert (tmp_path / "after.md").read_bytes() == (tmp_path / "before.md").read_bytes()


def test_a_mission_goes_by_its_number_in_the_tour_not_its_sortie(story, tmp_path):
    fly(story, target="Lille")
    story.file.write(lambda db: db.execute("UPDATE missions SET counts = 0 WHERE id = 5"))
    story.file.write(lambda db: db.execute("UPDATE raids SET counts = 0 WHERE id = 5"))
    story.refresh()
    fly(story, target="Rouen")
    fly(story, target="Meaulte")
    for number, target in (("5", "Rouen"), ("6", "Meaulte")):
        export(story.file.path, tmp_path / "out.md", "--mission", number)
        assert (tmp_path / "out.md").read_text(encoding="utf-8").startswith(f"# Mission {number}: {target}")


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (("--mission", "5"), "no mission 5; its last is mission 4"),
        (("--mission", "0"), "--mission"),
        (("--table", "missions"), "only with --format csv"),
    ],
)
def test_bad_usage_names_its_cause(save, tmp_path, more, cause):
    result = export(save, tmp_path / "out.md", *more)
    assert (result.exit_code, cause in result.output, (tmp_path / "out.md").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        ("story.tour", "a saved tour"),
        ("other.tour", "a saved tour"),
        ("other.battle", "a saved battle"),
        (".", "a folder"),
        ("nowhere/out.md", "folder does not exist"),
        ("story.tour/out.md", "cannot be written"),
    ],
)
def test_a_bad_place_to_write_names_its_cause_and_harms_nothing(save, tmp_path, out, cause):
    other = story_file(tmp_path / "other.tour")
    SaveFile.create(BATTLE, tmp_path / "other.battle", lambda db: None).close()
    before = save.read_bytes(), other.read_bytes()
    result = export(save, tmp_path / out)
    assert (result.exit_code, cause in result.output) == (1, True)
    assert (save.read_bytes(), other.read_bytes()) == before


def test_a_file_that_is_no_tour_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    result = export(tmp_path / "notes.txt", tmp_path / "out.md")
    assert (result.exit_code, "not a Bomber Campaign tour" in result.output) == (1, True)


def test_a_csv_file_is_marked_for_a_spreadsheet_and_holds_the_table_asked_for(save, tmp_path):
    export(save, tmp_path / "out.csv", "--table", "missions", form="csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfnumber,date,target")


@pytest.mark.parametrize(
    ("flags", "holds"),
    [
        (["--full"], ["Record of a tour", "## Mission 3: Amiens", "The way out"]),
        (["--man", "5"], ["Service record", "Kowalik", "His story"]),
        (["--aircraft", "1", "--full"], ["Aircraft record", "Her story", "## Mission 1: Amiens"]),
        (["--mission", "1", "--dice", "--tally"], ["The dice", "O-6", "The fighters"]),
    ],
)
def test_a_report_has_what_its_flags_ask_for(save, tmp_path, flags, holds):
    assert export(save, tmp_path / "out.md", *flags).exit_code == 0
    assert all(words in (tmp_path / "out.md").read_text(encoding="utf-8") for words in holds)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--man", "999"], "this tour has no man 999"),
        (["--aircraft", "9"], "this tour has no aircraft 9"),
        (["--man", "1", "--mission", "1"], "only one of"),
        (["--dice"], "--dice needs"),
        (["--picture", "map"], "--picture goes only with --format png"),
    ],
)
def test_flags_that_cannot_be_met_are_refused(save, tmp_path, flags, cause):
    result = export(save, tmp_path / "out.md", *flags)
    assert result.exit_code == 2 and cause in result.output and not (tmp_path / "out.md").exists()


def test_a_mission_s_page_holds_its_strike_photograph_if_it_bombed(save, tmp_path):
    for number, photographs in ((1, 1), (3, 0)):
        export(save, tmp_path / "out.html", "--mission", str(number), form="html")
        assert (tmp_path / "out.html").read_text(encoding="utf-8").count("Strike photograph.") == photographs


def test_pictures_need_no_display_and_say_nothing(save, tmp_path):
    script = """
import sys
from bomber_campaign.cli.commands import commands
for picture in ("map", "grid", "sheet", "strike"):
    flags = ["--format", "png", "--picture", picture, "--out", f"{sys.argv[2]}/{picture}.png"]
    commands(["export", sys.argv[1], *flags], standalone_mode=False)
"""
    bare = {
        name: value
        for name, value in os.environ.items()
        if "DISPLAY" not in name and name != "QT_QPA_PLATFORM"
    }
    done = subprocess.run(
        [sys.executable, "-c", script, save, tmp_path], env=bare, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    pictures = {path.read_bytes() for path in tmp_path.glob("*.png")}
    assert len(pictures) == 4 and all(each.startswith(b"\x89PNG") and len(each) > 20_000 for each in pictures)
