"""A battle's save file, and the player's folder of them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, json
from sqlite_utils import Database

from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.narration.battle_lines import BattleLine
from bomber_campaign.saves.battles.battle_schema import BATTLE
from bomber_campaign.saves.battles.match import Match
from bomber_campaign.saves.rows import TurnTable, json_text
from bomber_campaign.saves.save_folder import free_path, read_saves
from bomber_campaign.saves.savefile import BadSave, SaveFile, damage_reported
from bomber_campaign.saves.tour_file import read_mods, store_mods
from bomber_campaign.tabletop.battle_state import Setup, Verdict
from bomber_campaign.tabletop.games import load_game

_PHASES = TurnTable("phases", "id")


class BattleSummary(Struct, frozen=True):
    """What the list of saved battles shows of one."""

    path: Path
    modified: float
    setup: Setup
    turn: int
    verdict: Verdict | None


class SavedBattle:
    """A match and its file. Call `keep` after each action."""

    def __init__(self, file: SaveFile, match: Match, kept: bool) -> None:
        self.file = file
        self.match = match
        self._phases = _phases_of(match) if kept else []
        self._log = list(match.log) if kept else []

    @classmethod
    def begin(cls, setup: Setup, mods: Sequence[Mod] = ()) -> "SavedBattle":
        """If no file can be made, the battle goes on in memory, and `file.trouble` says why."""
        match = Match(load_game(setup, mods))

        def fill(db: Database) -> None:
            db.execute("INSERT INTO battle VALUES (1, ?, 1, NULL)", [json_text(setup)])
            store_mods(db, mods)

        saved = cls(SaveFile.create(BATTLE, None, fill), match, kept=False)
        saved.keep()
        saved.file.settle_at(free_path(setup.game, BATTLE))
        return saved

    @classmethod
    def open(cls, path: Path) -> "SavedBattle":
        """Raises BadSave, leaving the file as it was, unless the battle can be played on."""
        file = SaveFile.open(BATTLE, path)
        try:
            with damage_reported(path):
                match = _read_match(file.db, path)
                return cls(file, match, kept=not match.session.restarted)
        except BadSave:
            file.close()
            raise

    def keep(self) -> None:
        """Write whatever has changed, in one transaction."""
        match, phases, log = self.match, _phases_of(self.match), list(self.match.log)
        if (phases, log) == (self._phases, self._log):
            return
        battle = match.session.state
        verdict = json_text(match.game.verdict(battle)) if match.over else None
        first_phase, first_line = _first_change(self._phases, phases), _first_change(self._log, log)

        def change(db: Database) -> None:
            db.execute("UPDATE battle SET turn = ?, verdict = ?", [battle.turn, verdict])
            _PHASES.store(db, match.session.turns, first_phase)
            db.execute("DELETE FROM log WHERE id >= ?", [first_line])
            for number, line in enumerate(log[first_line:], first_line):
                db.execute("INSERT INTO log VALUES (?, ?, ?)", [number, line.text, json_text(line)])

        self.file.write(change)
        self._phases, self._log = phases, log

    def close(self) -> None:
        self.file.close()


def list_battles() -> tuple[list[BattleSummary], list[BadSave]]:
    return read_saves(
        BATTLE, lambda db, path: BattleSummary(path, path.stat().st_mtime, *_read_heading(db, path))
    )


def delete_battle(path: Path) -> None:
    """Raises BadSave if the file is not a battle, is open in another window, or cannot be removed."""
    SaveFile.open(BATTLE, path).close()
    try:
        path.unlink()
    except OSError as error:
        raise BadSave(path, f"it cannot be deleted ({error.strerror})") from error


def _phases_of(match: Match) -> list[tuple[bytes, bytes]]:
    """A turn is changed in place, so it is encoded to be compared later."""
    return [(turn.checkpoint, json.encode((turn.tape, turn.shown))) for turn in match.session.turns]


def _first_change(old: Sequence[object], new: Sequence[object]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(old), len(new)))


def _texts(db: Database, table: str, *columns: str) -> list[Any]:
    """Cells as text, whatever has been put in them."""
    cast = ", ".join(f"COALESCE(CAST({column} AS TEXT), 'null')" for column in columns)
    return db.execute(f"SELECT {cast} FROM {table} ORDER BY id").fetchall()


def _read_heading(db: Database, path: Path) -> tuple[Setup, int, Verdict | None]:
    for setup, turn, verdict in _texts(db, "battle", "setup", "turn", "verdict"):
        return (
            json.decode(setup, type=Setup),
            json.decode(turn, type=int),
            json.decode(verdict, type=Verdict | None),
        )
    raise BadSave(path, "it is damaged (its set-up is missing)")


def _read_match(db: Database, path: Path) -> Match:
    turns = _PHASES.read(db)
    log = [json.decode(entry, type=BattleLine) for (entry,) in _texts(db, "log", "entry")]
    if not turns:
        raise BadSave(path, "it is damaged (it has no aircraft)")
    try:
        game = load_game(_read_heading(db, path)[0], read_mods(db))
        game.check(game.decode(turns[-1].checkpoint))
        return Match(game, turns, log)
    except BadTables as bad:
        raise BadSave(path, f"its mods cannot be played ({bad.problems[0]})") from bad
    except (ValueError, LookupError, TypeError) as error:
        raise BadSave(path, f"it is damaged ({error})") from error
