"""One bomber's mission in the raid in hand: her session and her log, kept in step with the save."""

from collections import defaultdict
from collections.abc import Callable

from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.campaign.raid import MissionRow, with_outcome, with_target
from bomber_campaign.narration.deeds import KINDS, Deed, DeedRow, describe
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.narration.narrator import Narrator
from bomber_campaign.narration.terms import Terms
from bomber_campaign.referee.session import Session
from bomber_campaign.rules.state import Flight
from bomber_campaign.saves.rows import TurnTable, inserting, json_text, put
from bomber_campaign.saves.savefile import Change
from bomber_campaign.saves.snapshot import take_snapshot


class MissionInHand:
    """Act on `session`, but reveal and rewind through this, and `save` after each of the player's actions."""

    def __init__(
        self,
        mission: MissionRow,
        session: Session[Flight],
        narrator: Narrator,
        log: list[LogLine],
        turns: TurnTable,
        *,
        may_rewind: bool,
        save: Callable[[], None],
    ) -> None:
        self.mission = mission
        self.session = session
        self.narrator = narrator
        self.may_rewind = may_rewind
        self.save = save
        """Saves the whole raid in one transaction. Afterwards, look at the file's `trouble`."""
        self._turns = turns
        self._log = log
        self._lines_saved = len(self._log)
        self._first_unsaved_turn = len(session.turns) - 1
        self._changes_saved = 0

    @property
    def log(self) -> list[LogLine]:
        """Every line shown so far. An undo, a rewind or a rabbit's foot shortens it."""
        self._follow_session()
        return self._log

    def reveal(self) -> LogLine | None:
        """The next line, or None at a prompt, at the end, or while she must wait for other bombers."""
        self._follow_session()
        frame = self.session.reveal()
        if frame is None:
            return None
        if frame.index == self.session.turns[-1].tape.typed:
            self.mission = replace(self.mission, typed_dice=True)
        flight = self.session.game.decode(frame.state)
        self._log.append(self.narrator.tell(frame.entry, flight, frame.turn, frame.index, self._log))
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
        self.mission = replace(self.mission, rewinds=self.mission.rewinds + 1)

    @property
    def unsaved(self) -> bool:
        return self.session.changes != self._changes_saved

    def change(self) -> Change:
        """What is unsaved. Call `stored` once it is in both memory and the file."""
        self._follow_session()
        serial, first_line, first_turn = self.mission.id, self._lines_saved, self._first_unsaved_turn
        lines = enumerate(self._log[first_line:], first_line)
        insert_lines = inserting("entries", [(each, {"mission_id": serial, "line": n}) for n, each in lines])
        snapshots = self._snapshots(first_turn)

        def store(db: Database) -> None:
            db.execute("DELETE FROM entries WHERE mission_id = ? AND line >= ?", [serial, first_line])
            insert_lines(db)
            self._turns.store(db, self.session.turns, first_turn)
            db.execute("DELETE FROM snapshots WHERE mission_id = ? AND turn >= ?", [serial, first_turn])
            for turn, snapshot in enumerate(snapshots, first_turn):
                db.execute("INSERT INTO snapshots VALUES (?, ?, ?)", [serial, turn, snapshot])
            put(db, "missions", self.mission)

        return store

    def stored(self) -> None:
        self._lines_saved, self._changes_saved = len(self._log), self.session.changes
        self._first_unsaved_turn = len(self.session.turns) - 1

    def deeds(self, terms: Terms) -> dict[int, list[Deed]]:
        """Each man's, by his id."""
        flight, deeds = self.session.state, defaultdict(list)
        mission = with_outcome(with_target(self.mission, flight), flight)
        for line in self.log:
            if line.airman_id and line.kind in KINDS:
                row = DeedRow(mission.id, line.airman_id, line.zone, line.kind, line.facts)
                deeds[line.airman_id].append(describe(row, mission, flight.aircraft.id, terms))
        return deeds

    def _snapshots(self, first: int) -> list[str]:
        """A turn's snapshot shows its end, which is the next turn's checkpoint."""
        ends = [self.session.game.decode(turn.checkpoint) for turn in self.session.turns[first + 1 :]]
        return [json_text(take_snapshot(flight)) for flight in (*ends, self.session.state)]

    def _follow_session(self) -> None:
        turns = self.session.turns
        end = (len(turns) - 1, len(turns[-1].shown))
        while self._log and (self._log[-1].turn, self._log[-1].step) >= end:
            self._log.pop()
        self._lines_saved = min(self._lines_saved, len(self._log))
        self._first_unsaved_turn = min(self._first_unsaved_turn, end[0])
