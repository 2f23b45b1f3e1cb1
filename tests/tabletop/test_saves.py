"""A battle saves itself, resumes exactly, and a bad file is named and left alone."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bomber_campaign.saves.battles.battle_file import SavedBattle, delete_battle, list_battles
from bomber_campaign.saves.battles.battle_schema import BATTLE
from bomber_campaign.saves.battles.match import Match
from bomber_campaign.saves.savefile import BadSave
from bomber_campaign.tabletop.battle_state import Setup
from bomber_campaign.tabletop.games import load_game

from .table import mod_of
from .test_match import play_until, run

FIXTURES = Path(__file__).parents[1] / "fixtures" / "saves"


def saved_battle(game="box", side="bombers", mods=()):
    saved = SavedBattle.begin(Setup(game, side, seed=1), mods)
    run(saved.match).give(saved.match.game.suggest(saved.match.orders))
    saved.keep()
    saved.close()
    return saved.file.path


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


@pytest.mark.parametrize(("game", "turns"), [("box", 2), ("convention", 3), ("arcs", 6)])
def test_closing_and_resuming_again_and_again_changes_nothing(game, turns):
    setup = Setup(game, None, seed=2)
    saved, unbroken = SavedBattle.begin(setup), Match(load_game(setup))
    while unbroken.battle.turn <= turns:
        for _ in range(53):
            saved.match.step()
            unbroken.step()
        saved.keep()
        saved.close()
        saved = SavedBattle.open(saved.file.path)
        assert (saved.match.battle, saved.match.log) == (unbroken.battle, unbroken.log)
    saved.close()


def test_a_move_can_be_taken_back_after_resuming_and_that_is_saved_too():
    path = saved_battle()
    with closing(SavedBattle.open(path)) as saved:
        saved.match.undo()
        saved.keep()
    with closing(SavedBattle.open(path)) as saved:
        assert (saved.match.log, saved.match.battle) == ([], saved.match.game.deploy())


def test_the_save_holds_its_own_mods():
    path = saved_battle(mods=[mod_of("box", settings="setting,value\nturns,1")])
    with closing(SavedBattle.open(path)) as saved:
        assert play_until(saved.match, lambda match: False).battle.turn == 1
        saved.keep()
    [shelved], refused = list_battles()
    assert (shelved.verdict.winner, refused) == ("bombers", [])


@pytest.mark.parametrize("name", [f"battle-v1.{game}.battle" for game in ("box", "convention", "arcs")])
def test_every_released_format_opens_and_plays_on(name, tmp_path):
    with closing(SavedBattle.open(Path(shutil.copy(FIXTURES / name, tmp_path)))) as saved:
        match, before = saved.match, list(saved.match.log)
        assert before and match.battle.turn > 1 and not match.over
        play_until(match, lambda match: match.battle.turn > before[-1].turn + 1)
        saved.keep()
        assert match.log[: len(before)] == before and len(match.log) > len(before)


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("PRAGMA user_version = 99", "newer version"),
        ("PRAGMA application_id = 7", "not a Bomber Campaign battle"),
        ("DELETE FROM battle", "damaged"),
        ("DELETE FROM phases", "damaged"),
        ("DROP TABLE log", "damaged"),
        ("UPDATE battle SET setup = replace(setup, 'box', 'chess')", 'no battle "chess"'),
        ("UPDATE phases SET checkpoint = '{}'", "damaged"),
        ("UPDATE phases SET checkpoint = replace(checkpoint, 'Me 109', 'Me 999')", "damaged"),
        ("UPDATE phases SET tape = x'ff00'", "damaged"),
        ("UPDATE mod_files SET data = 'setting,value' || char(10) || 'turns,0'", "mods cannot be played"),
    ],
)
def test_a_bad_file_is_named_with_the_reason_and_left_untouched(statement, reason):
    path = saved_battle(mods=[mod_of("box", settings="setting,value\nturns,9")])
    tamper(path, statement)
    before = path.read_bytes()
    for _ in range(2):
        with pytest.raises(BadSave, match=reason) as refusal:
            SavedBattle.open(path)
    assert (refusal.value.path, path.read_bytes()) == (path, before)


def test_one_bad_file_hides_no_other():
    good = saved_battle()
    (BATTLE.folder / "cut.battle").write_bytes(good.read_bytes()[:3000])
    battles, refused = list_battles()
    assert ([each.path for each in battles], [bad.path.name for bad in refused]) == ([good], ["cut.battle"])


def test_a_phase_that_no_longer_fits_the_rules_starts_again():
    path = saved_battle()
    tamper(path, "UPDATE phases SET tape = replace(tape, '8,8 E', '9,8 E')")
    for restarted in (True, False):
        with closing(SavedBattle.open(path)) as saved:
            assert (saved.match.session.restarted, saved.match.log) == (restarted, [])
            saved.keep()


def test_a_battle_open_in_one_window_is_neither_opened_nor_deleted_by_another():
    path = saved_battle()
    with closing(SavedBattle.open(path)):
        for attempt in (SavedBattle.open, delete_battle):
            with pytest.raises(BadSave, match="already open"):
                attempt(path)
    delete_battle(path)
    assert not path.exists()


def test_with_nowhere_to_save_the_battle_goes_on_and_is_saved_once_it_can_be(home):
    home.mkdir()
    BATTLE.folder.write_text("a file in the folder's place")
    with closing(SavedBattle.begin(Setup("box", "bombers"))) as saved:
        saved.match.give(["N1", "", "8,8 E"])
        saved.keep()
        assert "cannot be written" in saved.file.trouble
        BATTLE.folder.unlink()
        assert saved.file.secure()
    with closing(SavedBattle.open(saved.file.path)) as again:
        assert (saved.file.trouble, len(again.match.log)) == ("", 1)
