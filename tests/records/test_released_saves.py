"""A save of each released format, made in mid-play, must always open. Never make a released one again."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.records.history.book import Book
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from bomber_campaign.saves.tour_file import read_airmen, read_log

SAVES = Path(__file__).parents[1] / "fixtures" / "saves"
MANUAL = Path(__file__).parents[2] / "docs" / "save-format.md"
THEATRES = ["eighth", "b17g", "foggia", "lancaster"]


def as_saved(path, query):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        return db.execute(query).fetchall()


def documented_queries():
    """The first five came with format 1."""
    return re.findall(r"```sql\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)


def opened(name, tmp_path):
    return closing(SavedTour.open(Path(shutil.copy(SAVES / name, tmp_path))))


@pytest.mark.parametrize("theatre", THEATRES)
def test_a_format_1_tour_opens_whole_and_plays_on(tmp_path, theatre):
    original = SAVES / f"tour-v1.{theatre}.tour"
    with opened(original.name, tmp_path) as tour:
        db = tour.file.db
        assert (tour.info.theatre, tour.standing.counted) == (theatre, 2)
        assert [(man.name, man.fate) for man in read_airmen(db)] == as_saved(
            original, "SELECT name, fate FROM airmen ORDER BY id"
        )
        assert [(each.target, each.result) for each in tour.missions] == as_saved(
            original, "SELECT target, result FROM missions ORDER BY id"
        )
        assert [(line.text,) for each in tour.missions for line in read_log(db, each.id)] == as_saved(
            original, "SELECT text FROM entries ORDER BY mission_id, line"
        )
        assert [(mod.name,) for mod in tour.mods] == as_saved(original, "SELECT name FROM mods")

        session = tour.in_hand.session
        assert not session.restarted
        assert (session.prompt.name, session.state.wave.attack > 1) == ("guns", True)
        assert fly_next_mission(tour, Plain()).number == 3


@pytest.mark.parametrize("theatre", THEATRES)
def test_migrating_keeps_a_back_up_every_old_cell_and_every_documented_answer(tmp_path, theatre):
    original = SAVES / f"tour-v1.{theatre}.tour"
    path = Path(shutil.copy(original, tmp_path))
    SavedTour.open(path).close()
    back_up = path.with_name(f"{path.name}.format-1.bak")
    assert [as_saved(each, "PRAGMA user_version") for each in (back_up, path)] == [[(1,)], [(2,)]]

    queries = documented_queries()[:5]
    for (table,) in as_saved(original, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name > '_z'"):
        columns = as_saved(original, f"SELECT name FROM pragma_table_info('{table}')")
        queries.append(f"SELECT {', '.join(name for (name,) in columns)} FROM {table}")
    assert len(queries) == 18
    for query in queries:
        assert as_saved(path, query) == as_saved(back_up, query) == as_saved(original, query), query
    shared = "number, date, target, result, counts"
    assert as_saved(path, f"SELECT id, {shared} FROM raids") == as_saved(
        path, f"SELECT raid_id, {shared} FROM missions"
    )


def test_a_format_2_squadron_resumes_in_mid_raid_and_plays_on(tmp_path):
    original = SAVES / "tour-v2.squadron.tour"
    with opened(original.name, tmp_path) as tour:
        assert (len(tour.crews), tour.info.earlier, tour.standing.counted) == (
            3,
            ("victory", "victory", "defeat"),
            4,
        )
        assert (tour.raids[-1].orders.group, tour.raids[-1].target) == ("Kestrel Group", "Hamm")
        missions = tour.raid_in_hand.missions.values()
        assert not any(each.session.restarted for each in missions)
        session = tour.in_hand.session
        assert (session.prompt.name, session.state.wave.attack > 1) == ("guns", True)

        assert fly_next_mission(tour, Plain()).number == 5
        for each in tour.missions:
            saved = as_saved(original, f"SELECT text FROM entries WHERE mission_id = {each.id} ORDER BY line")
            assert saved and [(line.text,) for line in read_log(tour.file.db, each.id)][: len(saved)] == saved
        assert [len(Book(tour.file.db).parts_of(raid)) for raid in tour.raids if raid.result] == [3, 3]


def test_a_format_2_tour_resumes_on_the_airfield_and_flies_to_the_target_picked(tmp_path):
    original = SAVES / "tour-v2.airfield.tour"
    with opened(original.name, tmp_path) as tour:
        history = tour.file.db.execute("SELECT text FROM ground_events ORDER BY id").fetchall()
        assert history and history == as_saved(original, "SELECT text FROM ground_events ORDER BY id")
        [picked] = [each.alternative for each in tour.ground.view.targets if each.alternative.chosen]
        assert not picked.suggested and tour.ground.can_undo
        assert fly_next_mission(tour, Plain()).target == tour.theatre.targets[picked.wish.answer].name
        assert len(Book(tour.file.db).raids_flown) == 5


def test_every_documented_query_finds_something_in_a_format_2_tour():
    for query in documented_queries():
        assert as_saved(SAVES / "tour-v2.airfield.tour", query), query
