import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from sqlite_utils import Migrations

from bomber_campaign import paths
from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.saves import save_folder
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from bomber_campaign.saves.savefile import BadSave, SaveFile, SaveKind, reading
from tests.records.play import list_tours

from .play import act, fly_out


@pytest.fixture
def save():
    path = save_folder.free_path("Sound")
    with closing(SavedTour.create(path, TourPlan("eighth", seed=4))) as tour:
        fly_next_mission(tour, Plain())
        act(tour.brief(), 3)
    return path


def edit(path, *statements):
    with closing(sqlite3.connect(path)) as db, db:
        for statement in statements:
            db.execute(statement)


def foreign(path):
    path.unlink()
    edit(path, "CREATE TABLE tour (id)")


SPOILERS = {
    "empty": (lambda path: path.write_bytes(b""), "it is empty"),
    "text": (lambda path: path.write_text("Dear diary"), "not a Bomber Campaign tour"),
    "foreign": (foreign, "not a Bomber Campaign tour"),
    "truncated": (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
    "newer": (lambda path: edit(path, "PRAGMA user_version = 99"), "newer version"),
    "no tour row": (lambda path: edit(path, "DELETE FROM tour"), "damaged"),
    "no table": (lambda path: edit(path, "DROP TABLE aircraft"), "damaged"),
    "no format": (lambda path: edit(path, "DELETE FROM _sqlite_migrations"), "damaged"),
    "bad length": (lambda path: edit(path, "UPDATE tour SET length = 'long'"), "damaged"),
    "bad options": (lambda path: edit(path, "UPDATE tour SET options = '{'"), "damaged"),
}


@pytest.mark.parametrize("name", SPOILERS)
def test_a_bad_file_is_named_with_its_reason_and_left_untouched(save, name):
    spoil, reason = SPOILERS[name]
    good = SavedTour.create(save_folder.free_path("Good"), TourPlan("eighth", seed=1))
    spoil(save)
    before = save.read_bytes()

    tours, refused = list_tours()
    with pytest.raises(BadSave, match=reason):
        SavedTour.open(save)

    assert [each.path for each in tours] == [good.file.path]
    assert [(bad.path, reason in bad.reason) for bad in refused] == [(save, True)]
    assert save.read_bytes() == before
    good.close()


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM turns",
        "DELETE FROM missions",
        "UPDATE sorties SET role = 'cook'",
        "UPDATE missions SET date = '9999-12-31'",
        "UPDATE turns SET checkpoint = '{}'",
        "UPDATE turns SET tape = 'x'",
        "UPDATE turns SET checkpoint = json_set(checkpoint, '$.target', 'Atlantis')",
        "UPDATE turns SET checkpoint = json_set(checkpoint, '$.zone', 40)",
        "UPDATE airmen SET fate = 'killed' WHERE role = 'tail'",
        "UPDATE aircraft SET type = 'Zeppelin'",
        "UPDATE tour SET theatre = 'moon'",
        "UPDATE missions SET date = 'Tuesday'",
        "UPDATE entries SET roll = '[1]'",
    ],
)
def test_a_hand_edited_file_is_refused_and_not_left_locked(save, statement):
    edit(save, statement)
    for _ in range(2):
        with pytest.raises(BadSave, match=r"damaged|cannot be loaded"):
            SavedTour.open(save)


def test_scribbled_bytes_give_a_reason_or_a_tour_and_never_a_crash(save):
    sound, random, refused = save.read_bytes(), Random(1), 0
    for _ in range(60):
        at = random.randrange(len(sound) - 64)
        save.write_bytes(sound[:at] + random.randbytes(64) + sound[at + 64 :])
        assert sum(map(len, list_tours())) == 1
        try:
            SavedTour.open(save).close()
        except BadSave:
            refused += 1
    assert refused


def test_a_tour_open_in_one_window_is_refused_to_a_second_but_still_listed(save):
    with closing(SavedTour.open(save)):
        with pytest.raises(BadSave, match="already open in another window"):
            SavedTour.open(save)
        assert [each.path for each in list_tours()[0]] == [save]
    SavedTour.open(save).close()


def test_a_new_tour_never_overwrites_a_file(save):
    before = save.read_bytes()
    with pytest.raises(BadSave, match="already a file"):
        SavedTour.create(save, TourPlan("eighth", seed=1))
    assert save.read_bytes() == before


def test_a_tour_that_cannot_be_created_says_why(tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(BadSave, match="cannot be written"):
        SavedTour.create(tmp_path / "file" / "a.tour", TourPlan("eighth", seed=1))


@pytest.mark.parametrize(
    ("pragma", "words"), [("max_page_count = 1", "disk is full"), ("query_only = ON", "read-only")]
)
@pytest.mark.parametrize("same_place", [False, True])
def test_when_the_disk_fails_the_game_goes_on_in_memory_until_it_is_saved(
    save, tmp_path, pragma, words, same_place
):
    tour = SavedTour.open(save)
    tour.file.disk.execute(f"PRAGMA {pragma}")
    for _ in range(3):
        fly_out(tour.brief())
        tour.dismiss_debriefing()
    assert words in tour.file.trouble

    place = save if same_place else tmp_path / "elsewhere" / "rescued.tour"
    tour.file.save_as(place)
    assert not tour.file.trouble
    fly_next_mission(tour, Plain())
    tour.close()

    with closing(SavedTour.open(place)) as reopened:
        assert reopened.missions == tour.missions
        assert len(reopened.missions) == 5


_DELETING = pytest.param(
    Path.unlink, marks=pytest.mark.skipif(os.name == "nt", reason="Windows lets nothing delete an open save")
)


@pytest.mark.parametrize("harm", [_DELETING, lambda path: path.write_bytes(b"?" * 50_000)])
def test_the_game_is_saved_whole_when_its_file_can_no_longer_even_be_read(save, harm):
    with closing(SavedTour.open(save)) as tour:
        harm(save)
        fly_next_mission(tour, Plain())
        assert not tour.file.trouble
    with closing(SavedTour.open(tour.file.path)) as reopened:
        assert [mission.number for mission in reopened.missions if mission.result] == [1, 2]


def test_a_change_that_would_never_reach_the_file_is_refused(save):
    with closing(SavedTour.open(save)) as tour, pytest.raises(sqlite3.OperationalError, match="readonly"):
        tour.file.db.execute("UPDATE tour SET name = 'Lost'")


def test_a_new_file_is_on_the_disk_before_it_takes_its_name(tmp_path, monkeypatch):
    path, named_when_flushed = tmp_path / "new.tour", []
    monkeypatch.setattr(os, "fsync", lambda descriptor: named_when_flushed.append(path.exists()))
    SavedTour.create(path, TourPlan("eighth", seed=1)).close()
    assert named_when_flushed[0] is False


def kind_with(*steps):
    migrations = Migrations("notes")
    for number, statement in enumerate(steps):
        migrations(name=f"format_{number + 1}")(lambda db, statement=statement: db.execute(statement))
    return SaveKind("notebook", b"BCnb", migrations)


FIRST = "CREATE TABLE notes (text)"


@pytest.fixture
def old_file(tmp_path):
    path = tmp_path / "old.notes"
    SaveFile.create(
        kind_with(FIRST), path, lambda db: db.execute("INSERT INTO notes VALUES ('kept')")
    ).close()
    return path


def test_a_file_is_backed_up_before_it_is_migrated(old_file):
    newer = kind_with(FIRST, "ALTER TABLE notes ADD COLUMN day DEFAULT 1")
    with closing(SaveFile.open(newer, old_file)) as file:
        assert file.db.execute("SELECT * FROM notes").fetchall() == [("kept", 1)]
    with reading(kind_with(FIRST), old_file.with_name("old.notes.format-1.bak")) as backup:
        assert backup.execute("SELECT * FROM notes").fetchall() == [("kept",)]
    with pytest.raises(BadSave, match="newer version"):
        SaveFile.open(kind_with(FIRST), old_file)


def test_looking_into_an_old_file_does_not_migrate_it(old_file):
    before = old_file.read_bytes()
    with reading(kind_with(FIRST, "ALTER TABLE notes ADD COLUMN day DEFAULT 1"), old_file) as db:
        assert db.execute("SELECT day FROM notes").fetchall() == [(1,)]
    assert old_file.read_bytes() == before


def test_a_migration_that_fails_changes_nothing(old_file):
    with pytest.raises(BadSave):
        SaveFile.open(kind_with(FIRST, "DELETE FROM notes", "NOT SQL"), old_file)
    with reading(kind_with(FIRST), old_file) as db:
        assert db.execute("SELECT * FROM notes").fetchall() == [("kept",)]


@pytest.mark.parametrize("name", ["<b>Lady</b> & Co", "../../up", "CON", "", "Zoë"])
def test_any_name_gives_a_free_file_in_the_tours_folder(name):
    first = save_folder.free_path(name)
    SavedTour.create(first, TourPlan("eighth", seed=1)).close()
    assert first.parent == paths.tours_folder()
    assert save_folder.free_path(name) != first


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the kills are made on forked processes")
def test_a_killed_tour_ends_as_an_unbroken_one_does():
    script = Path(__file__).parents[2] / "benchmarks" / "kills.py"
    run = subprocess.run(
        [sys.executable, script, "--kills=20", "--missions=6"], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
