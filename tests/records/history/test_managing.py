import os
import re
import sqlite3
from contextlib import closing

import pytest

from bomber_campaign import paths
from bomber_campaign.records.history.hall import read_hall
from bomber_campaign.saves import managing
from bomber_campaign.saves.save_folder import look_at
from bomber_campaign.saves.saved_tour import SavedTour
from bomber_campaign.saves.savefile import BadSave
from tests.records.history.flown import LADY, story_file
from tests.records.play import list_tours


@pytest.fixture
def path():
    return story_file(paths.tours_folder() / "lady-1.tour")


def names():
    return sorted(tour.info.name for tour in list_tours()[0])


def test_rename_and_duplicate(path):
    managing.rename_tour(path, "O'Neil's =1+1")
    copy = managing.duplicate_tour(path)
    assert names() == ["O'Neil's =1+1", "O'Neil's =1+1 (copy)"]
    assert look_at(copy).standing == look_at(path).standing


def test_an_open_tour_can_be_backed_up_but_not_renamed_deleted_or_overwritten(path, tmp_path):
    with closing(SavedTour.open(path)):
        managing.back_up_tour(path, tmp_path / "kept.tour")
        for action in (
            lambda: managing.rename_tour(path, "New"),
            lambda: managing.delete_tour(path),
            lambda: managing.back_up_tour(tmp_path / "kept.tour", path),
        ):
            with pytest.raises(BadSave, match="already open"):
                action()
    assert look_at(tmp_path / "kept.tour").standing.counted == 4 and names() == [LADY]


def test_a_back_up_cannot_go_over_the_tour_itself(path):
    with pytest.raises(BadSave, match="itself"):
        managing.back_up_tour(path, path.parent / ".." / "tours" / path.name)


def test_a_file_that_was_sent_is_copied_in_and_left_as_it_was(tmp_path):
    sent = story_file(tmp_path / "sent.dat")
    before = sent.read_bytes()
    own = managing.take_in_tour(sent)
    assert managing.take_in_tour(own) == own
    assert (names(), own.suffix, sent.read_bytes()) == ([LADY], ".tour", before)


@pytest.mark.parametrize("keep", [0, 50, 9000])
def test_a_bad_file_that_was_sent_is_refused(tmp_path, keep):
    sent = story_file(tmp_path / "sent.tour")
    sent.write_bytes(sent.read_bytes()[:keep])
    with pytest.raises(BadSave):
        managing.take_in_tour(sent)
    assert list_tours() == ([], [])


def test_a_deleted_tour_comes_back_without_displacing_a_new_one(path):
    before = path.read_bytes()
    managing.delete_tour(path)
    assert names() == []
    managing.rename_tour(story_file(path), "Newer")
    (deleted,) = managing.deleted_tours()
    assert deleted.name == LADY and deleted.detail.endswith("4 of 25 missions")
    assert managing.restore_tour(deleted.path).read_bytes() == before
    assert names() == [LADY, "Newer"] and managing.deleted_tours() == []


def test_two_files_of_one_name_can_be_deleted_and_one_erased(path):
    first = managing.delete_tour(path)
    path.write_text("not a tour")
    managing.erase_tour(managing.delete_tour(path))
    assert [each.path for each in managing.deleted_tours()] == [first]


def test_deleted_tours_are_listed_in_the_order_of_deleting_whatever_their_dates(path):
    files = [story_file(path.with_name(name)) for name in ("b.tour", "7~c.tour", "a.tour")]
    for file, played in zip(files, (2e9, 1e9, 1.5e9), strict=True):
        os.utime(file, (played, played))
        managing.delete_tour(file)
    assert [managing.restore_tour(each.path) for each in managing.deleted_tours()] == files[::-1]
    assert files[0].stat().st_mtime == 2e9


def test_a_tour_that_another_program_holds_is_not_deleted_and_not_doubled(path, monkeypatch):
    def as_on_windows(real):
        def call(file, *others, **named):
            if os.fspath(file) == os.fspath(path):
                raise PermissionError(13, "The file is in use")
            return real(file, *others, **named)

        return call

    for name in ("rename", "unlink"):
        monkeypatch.setattr(os, name, as_on_windows(getattr(os, name)))
    with pytest.raises(BadSave, match="in use"):
        managing.delete_tour(path)
    assert (names(), managing.deleted_tours()) == ([LADY], [])


def test_what_a_system_leaves_in_the_folder_is_not_listed_but_a_tour_of_any_name_is(path):
    for litter in ("desktop.ini", "Thumbs.db", ".DS_Store"):
        path.with_name(litter).write_text("[.ShellClassInfo]")
    path.rename(path.with_name("no suffix"))
    assert (names(), list_tours()[1]) == ([LADY], [])


def test_the_hall_of_fame_lists_a_duplicated_man_once_and_passes_over_bad_files(path):
    managing.duplicate_tour(path)
    (path.parent / "bad.tour").write_text("rubbish")
    hall = read_hall()
    firsts = {board.title: (board.places[0].name, board.places[0].figure) for board in hall.boards}
    assert firsts == {
        "Top gunners": ("S/Sgt Walt Kowalik", 1),
        "Longest serving": ("2nd Lt Zoë O'Neil", 4),
        "Most decorated": ("2nd Lt Zoë O'Neil", 2),
        "Best tours": (LADY, 2),
        "Hardiest aircraft": (LADY, 3),
        "Best bombing": ("Amiens", 40),
    }
    assert (len(hall.boards[0].places), hall.tours, len(hall.refused)) == (1, 2, 1)


def test_the_documented_schema_and_queries_are_true(path):
    page = (paths.DOCS / "save-format.md").read_text(encoding="utf-8")
    queries = re.findall(r"```sql\n(.*?)```", page, re.DOTALL)
    with closing(sqlite3.connect(path)) as db:
        assert len(queries) >= 4 and all(db.execute(query).fetchall() for query in queries[:5])
        assert db.execute(queries[0]).fetchone()[1:] == ("Walt Kowalik", 3, 1)
        for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            row = next(line for line in page.splitlines() if re.match(rf"\|[^|]*`{table}`", line))
            columns = [column for _, column, *_ in db.execute(f"PRAGMA table_info({table})")]
            assert table.startswith("_") or all(f"`{column}`" in row for column in columns), table
