"""The mission in hand: its session and its log, kept in step with the save."""

import msgspec
from sqlite_utils import Database

from bomber_campaign.narration.narrator import Narrator
from bomber_campaign.referee.session import Session, Turn
from bomber_campaign.referee.tape import Tape
from bomber_campaign.rules.state import Flight
from bomber_campaign.saves.rows import LogLine, MissionRow, insert, json_text, select, update
from bomber_campaign.saves.savefile import SaveFile
from bomber_campaign.saves.snapshot import route_of, take_snapshot


class Sortie:
    """Act on `session`, but reveal and rewind through this, and `save` after each of the player's actions."""

    def __init__(
        self,
        file: SaveFile,
        mission: MissionRow,
        session: Session[Flight],
        narrator: Narrator,
        may_rewind: bool,
    ) -> None:
        self.mission = mission
        self.session = session
        self.narrator = narrator
        self.may_rewind = may_rewind
        self._file = file
        self._log = read_log(file.db, mission.id)
        self._lines_saved = len(self._log)
        self._first_unsaved_turn = len(session.turns) - 1

    @property
    def log(self) -> list[LogLine]:
        """Every line shown so far. An undo, a rewind or a rabbit's foot shortens it."""
        self._follow_session()
        return self._log

    def reveal(self) -> LogLine | None:
        """The next line, or None when the session waits at a prompt or is over."""
        self._follow_session()
        frame = self.session.reveal()
        if frame is None:
            return None
        flight = self.session.game.decode(frame.state)
        self._log.append(self.narrator.tell(frame.entry, flight, frame.turn, frame.index))
        return self._log[-1]

    def rename(self, narrator: Narrator) -> None:
        """Take up corrected names, in the lines already shown too."""
        self.narrator = narrator
        self._log[:] = map(narrator.retell, self._log)

    def catch_up(self) -> None:
        while self.reveal():
            pass

    def rewind(self, line: int) -> None:
        """Go back to just after that line of the log. The mission's record counts each rewind."""
        if not self.may_rewind:
            raise ValueError("this tour was started without rewinds")
        kept = self.log[line]
        self.session.rewind(kept.turn, kept.step + 1)
        self.mission = msgspec.structs.replace(self.mission, rewinds=self.mission.rewinds + 1)

    def save(self) -> None:
        """One transaction. Afterwards, look at the file's `trouble`."""
        self._file.write(self.store)
        self._lines_saved = len(self._log)
        self._first_unsaved_turn = len(self.session.turns) - 1

    def store(self, db: Database) -> None:
        self._follow_session()
        flight, serial = self.session.state, self.mission.id
        db.execute("DELETE FROM entries WHERE mission_id = ? AND line >= ?", [serial, self._lines_saved])
        for line in range(self._lines_saved, len(self._log)):
            insert(db, "entries", self._log[line], mission_id=serial, line=line)
        store_turns(db, self.session.turns, self._first_unsaved_turn)
        self._store_snapshots(db, flight)
        update(db, "tour", 1, real_dice=self.session.real_dice)
        update(db, "missions", serial, rewinds=self.mission.rewinds)
        if flight.target_known:
            target = flight.target
            update(
                db, "missions", serial, target=target.name, target_type=target.type, route=route_of(flight)
            )

    def _store_snapshots(self, db: Database, now: Flight) -> None:
        """A turn's snapshot shows its end, which is the next turn's checkpoint."""
        first, serial = self._first_unsaved_turn, self.mission.id
        ends = [self.session.game.decode(turn.checkpoint) for turn in self.session.turns[first + 1 :]]
        db.execute("DELETE FROM snapshots WHERE mission_id = ? AND turn >= ?", [serial, first])
        for turn, flight in enumerate([*ends, now], first):
            snapshot = json_text(take_snapshot(flight))
            db.execute("INSERT INTO snapshots VALUES (?, ?, ?)", [serial, turn, snapshot])

    def _follow_session(self) -> None:
        turns = self.session.turns
        end = (len(turns) - 1, len(turns[-1].shown))
        while self._log and (self._log[-1].turn, self._log[-1].step) >= end:
            self._log.pop()
        self._lines_saved = min(self._lines_saved, len(self._log))
        self._first_unsaved_turn = min(self._first_unsaved_turn, end[0])


def read_log(db: Database, mission_id: int) -> list[LogLine]:
    return select(db, LogLine, "FROM entries WHERE mission_id = ? ORDER BY line", [mission_id])


def read_turns(db: Database) -> list[Turn]:
    rows = db.execute(
        "SELECT CAST(checkpoint AS BLOB), CAST(tape AS BLOB), CAST(shown AS BLOB) FROM turns ORDER BY turn"
    )
    decode = msgspec.json.decode
    return [
        Turn(checkpoint, decode(tape, type=Tape), decode(shown, type=list[str]))
        for checkpoint, tape, shown in rows
    ]


def store_turns(db: Database, turns: list[Turn], first: int = 0) -> None:
    db.execute("DELETE FROM turns WHERE turn >= ?", [first])
    for number, turn in enumerate(turns[first:], first):
        cells = [number, turn.checkpoint.decode(), json_text(turn.tape), json_text(turn.shown)]
        db.execute("INSERT INTO turns VALUES (?, ?, ?, ?)", cells)
