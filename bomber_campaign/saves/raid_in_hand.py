"""The raid in hand: each bomber's mission, who flies her, and saving them all together."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.policy import Policy, respond
from bomber_campaign.campaign.lockstep import Raid
from bomber_campaign.campaign.raid import with_target
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.narration.narrator import Narrator
from bomber_campaign.rules import events
from bomber_campaign.saves.mission_in_hand import MissionInHand
from bomber_campaign.saves.rows import TurnTable
from bomber_campaign.saves.savefile import SaveFile
from bomber_campaign.saves.tour_file import read_log, store_rows


def turn_tables(tour: Tour) -> dict[int, TurnTable]:
    """Where each crew's turns of the raid in hand are kept."""
    crews = tour.last_missions
    return {crew: TurnTable("turns", "turn", len(crews), which) for which, crew in enumerate(crews)}


class RaidInHand:
    """The player acts on the `missions` that he flies, and `advance` flies the rest. Then `save`."""

    def __init__(self, tour: Tour, file: SaveFile) -> None:
        self._tour, self._file = tour, file
        tables = turn_tables(tour)
        self.raid = Raid(tour, {crew: table.read(file.db) for crew, table in tables.items()})
        self.missions = {
            crew: MissionInHand(
                mission,
                self.raid.sessions[crew],
                self._narrator(crew),
                read_log(file.db, mission.id),
                tables[crew],
                may_rewind=tour.info.rewinds_allowed,
                save=self.save,
                make_way=partial(self._make_way, crew),
            )
            for crew, mission in tour.last_missions.items()
        }
        """By crew, from lead to tail."""
        self._let_be: dict[int, int] = {}
        """The last turn in which the player told each crew to fly on by itself."""
        self._rows = self._shared_rows()

    @property
    def calls(self) -> dict[int, LogLine]:
        """Each crew on autopilot that has stopped for the player, with the line that says why."""
        if not self._tour.info.calls:
            return {}
        autopilots = (crew for crew in self.missions if crew not in self.raid.by_hand)
        return {crew: line for crew in autopilots if (line := self._trouble(crew))}

    def let_be(self) -> None:
        """Leave those who have called to the autopilot. They will not call again in this turn."""
        self._let_be |= {crew: line.turn for crew, line in self.calls.items()}

    def stop_for_trouble(self, calls: bool) -> None:
        self._tour.info = replace(self._tour.info, calls=calls)

    def hand_over(self, crew: int, by_hand: bool) -> None:
        """To the player, or back to the autopilot, at any moment. It lasts into later raids."""
        self._tour.crews[crew] = replace(self._tour.crews[crew], by_hand=by_hand)
        self.raid.by_hand = self.raid.by_hand - {crew} | ({crew} if by_hand else set())
        self.raid.sessions[crew].think_again()
        self._let_be[crew] = len(self.raid.sessions[crew].turns) - 1

    def advance(self, but: int | None = None) -> int | None:
        """Show one line, or make one decision, of a bomber on autopilot. It never begins a turn.

        Returns her crew, or None if the autopilot has nothing that it can do.
        """
        calls = self.calls
        crew = next(
            (each for each in self.raid.ready(by_hand=False) if each != but and each not in calls), None
        )
        if crew is not None and not self.missions[crew].reveal_now() and self.missions[crew].session.prompt:
            respond(Best(), self.missions[crew].session)
        return crew

    def fly_out(self, policy: Policy, turn_flown: Callable[[], object]) -> None:
        """Let the policy fly every bomber to the end, whoever has her otherwise."""
        raid, by_hand, turns = self.raid, self.raid.by_hand, self._turns_begun()
        raid.by_hand = set()
        raid.share_out_dice()
        while not raid.over:
            for mission in (self.missions[crew] for crew in raid.ready(by_hand=False)):
                while mission.reveal_now():
                    pass
                if mission.session.prompt:
                    respond(policy, mission.session)
            if raid.between_turns:
                raid.next_turn()
            if turns != (turns := self._turns_begun()):
                turn_flown()
        raid.by_hand = by_hand

    def rename(self) -> None:
        """Take up corrected names, in the lines already shown too."""
        for crew, mission in self.missions.items():
            mission.rename(self._narrator(crew))

    def save(self) -> None:
        """One transaction. Afterwards, look at the file's `trouble`."""
        changed = [mission for mission in self.missions.values() if mission.unsaved]
        for mission in changed:
            mission.mission = with_target(mission.mission, mission.session.state)
            self._tour.record(mission.mission)
        self._tour.info = replace(self._tour.info, real_dice=self.raid.real_dice)
        rows = self._shared_rows()

        def store(db: Database) -> None:
            store_rows(db, (row for row in rows if row not in self._rows))
            for mission in changed:
                mission.store(db)

        self._file.write(store)
        self._rows = rows
        for mission in changed:
            mission.stored()

    def _shared_rows(self) -> list[Struct]:
        return [self._tour.info, self._tour.raids[-1], *self._tour.crews.values()]

    def _turns_begun(self) -> int:
        return sum(len(session.turns) for session in self.raid.sessions.values())

    def _trouble(self, crew: int) -> LogLine | None:
        """Her last line, if it is serious and she can still be helped."""
        session, log = self.raid.sessions[crew], self.missions[crew].log
        if not (session.frames and (log[-1].tone == "grave" or events.traits(log[-1].kind).serious)):
            return None
        return log[-1] if self._let_be.get(crew) != log[-1].turn and not session.state.ending else None

    def _make_way(self, crew: int) -> bool:
        """Do one thing that stands between her and her next line. Returns whether there was any."""
        if not self.raid.holds(crew):
            return False
        if self.raid.between_turns and not self.calls:
            self.raid.next_turn()
            return True
        return self.advance(but=crew) is not None

    def _narrator(self, crew: int) -> Narrator:
        tour = self._tour
        names = {bomber.id or 0: bomber.name for bomber in tour.aircraft}
        return Narrator(tour.crew_of(crew), tour.bomber_of(crew).name, self.raid.seed_of(crew), others=names)
