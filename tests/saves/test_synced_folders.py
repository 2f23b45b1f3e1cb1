"""Whatever another program does to an open save, no version of the game is lost and none is mixed."""

import os
import shutil
import sqlite3
import time
import zlib
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath
from random import Random

import pytest
from click.testing import CliRunner

from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.cli import tour as tour_command
from bomber_campaign.saves.battles.battle_file import SavedBattle
from bomber_campaign.saves.save_folder import free_path
from bomber_campaign.saves.saved_tour import SavedTour
from bomber_campaign.saves.savefile import BadSave, sqlite_address
from bomber_campaign.tabletop.battle_state import Setup
from tests.records.play import act


class Tours:
    open = SavedTour.open

    def begin(seed):
        return SavedTour.create(free_path("Lady"), TourPlan("eighth", seed))

    def play(tour, steps):
        mission = tour.brief()
        act(mission, steps)
        mission.save()
        if mission.session.over:
            tour.dismiss_debriefing()


class Battles:
    open = SavedBattle.open

    def begin(seed):
        return SavedBattle.begin(Setup("box", None, seed=seed))

    def play(saved, steps):
        for _ in range(steps):
            saved.match.step()
        saved.keep()


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def in_memory(game):
    return list(game.file.db.conn.iterdump())


def rename_over(path, data):
    arriving = path.with_name("arriving")
    arriving.write_bytes(data)
    arriving.replace(path)


def overwrite(path, data):
    """In place, and with the date that it had on the other computer."""
    path.write_bytes(data)
    os.utime(path, (1e9, 1e9 + zlib.crc32(data) % 10**6))


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nothing replace or delete an open save")
@pytest.mark.parametrize("kind", [Tours, Battles])
@pytest.mark.parametrize("seed", range(5))
def test_play_interleaved_with_replacing_overwriting_deleting_and_leaving_loses_nothing(kind, seed):
    random, game = Random(seed), kind.begin(seed)
    versions, theirs = [b"", b"half a download"], {}
    for _ in range(20):
        path, own = game.file.path, game.file.path.read_bytes()
        arrived = random.choice(versions)
        meddling = random.choice([None, "delete", "same", rename_over, overwrite])
        changed = callable(meddling) and arrived != own
        if meddling == "delete":
            path.unlink()
        elif meddling == "same":
            rename_over(path, own)
        elif meddling:
            meddling(path, arrived)
        if changed:
            theirs[path] = arrived

        if leaving := random.random() < 0.3:
            expected = in_memory(game)
            game.close()
        else:
            kind.play(game, random.randint(1, 4))
            assert game.file.secure()
            expected = in_memory(game)

        assert contents(game.file.path) == expected
        assert {each: each.read_bytes() for each in theirs} == theirs
        assert set(path.parent.iterdir()) == {game.file.path, *theirs}
        news = game.file.take_news()
        assert (path.name in news and game.file.path.name in news) if changed else not news
        if leaving:
            game = kind.open(game.file.path)
        kind.play(game, 1)
        versions.append(game.file.path.read_bytes())
    game.close()
    assert theirs


@pytest.mark.parametrize("kind", [Tours, Battles])
def test_a_file_changed_while_the_disk_was_failing_is_not_overwritten_by_trying_again(kind):
    with closing(kind.begin(1)) as game:
        path = game.file.path
        game.file.disk.execute("PRAGMA query_only = ON")
        kind.play(game, 2)
        assert game.file.trouble == "it cannot be written (the file or its folder is read-only)"
        rename_over(path, b"theirs")
        game.file.save_as(path)
        assert (path.read_bytes(), contents(game.file.path)) == (b"theirs", in_memory(game))


@pytest.mark.parametrize("kind", [Tours, Battles])
def test_an_open_save_is_refused_to_a_game_with_another_home(kind, tmp_path, monkeypatch):
    with closing(kind.begin(1)) as game:
        monkeypatch.setenv("BOMBER_CAMPAIGN_HOME", str(tmp_path / "another"))
        with pytest.raises(BadSave, match="already open"):
            kind.open(game.file.path)


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps no time of a file's last touch")
def test_a_change_is_noticed_though_it_keeps_the_size_the_date_and_the_header():
    with closing(Tours.begin(1)) as tour:
        path, before = tour.file.path, tour.file.path.stat()
        time.sleep(0.02)  # The system's clock for files ticks this coarsely.
        path.write_bytes(theirs := path.read_bytes().replace(b"eighth", b"EIGHTH"))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (path.read_bytes(), tour.file.path.name) == (theirs, "lady-1-played-here.tour")


def test_the_tour_command_keeps_both_versions_and_says_so(tmp_path, monkeypatch):
    path, ours = tmp_path / "a.tour", tmp_path / "a-played-here.tour"
    SavedTour.create(other := tmp_path / "b.tour", TourPlan("eighth", 2)).close()
    fly = tour_command.fly_next_mission
    monkeypatch.setattr(
        tour_command, "fly_next_mission", lambda *given: shutil.copy(other, path) and fly(*given)
    )
    result = CliRunner().invoke(tour_command.tour, [str(path), "--seed", "4", "--missions", "3"])
    assert result.exit_code == 1 and "Both versions are kept" in result.stderr and ours.name in result.stderr
    assert path.read_bytes() == other.read_bytes()
    with closing(SavedTour.open(ours)) as tour:
        assert (tour.info.seed, len(tour.missions)) == ("4", 1)


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\nas\games\a b.tour"), "file:////nas/games/a%20b.tour"),
        (PureWindowsPath(r"C:\Zoë\a.tour"), "file:///C:/Zo%C3%AB/a.tour"),
        (PurePosixPath("/why?/100%#.tour"), "file:///why%3F/100%25%23.tour"),
    ],
)
def test_sqlite_is_given_an_address_with_no_host(path, address):
    assert sqlite_address(path) == f"{address}?mode=rw"
