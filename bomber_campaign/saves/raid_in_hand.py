"""The raid in hand: each bomber's mission, who flies her, and saving them all together."""

from collections.abc import Callable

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

    @property
    def wanted(self) -> list[int]:
        """The crews for whom the player can act now: his own, or one that asks for the whole squadron."""
        raid = self.raid
        return raid.ready(by_hand=True) or [*filter(raid.is_for_all, raid.ready(by_hand=False))][:1]

    @property
    def next_autopilot(self) -> int | None:
        """The crew that `advance` would fly."""
        calls, raid = self.calls, self.raid
        free = (crew for crew in raid.ready(by_hand=False) if not (crew in calls or raid.is_for_all(crew)))
        return next(free, None)

    def let_be(self, crew: int) -> None:
        """Leave her to the autopilot. She will not call again in this turn."""
        self._let_be[crew] = len(self.raid.sessions[crew].turns) - 1

    def stop_for_trouble(self, calls: bool) -> None:
        self._tour.info = replace(self._tour.info, calls=calls)

    def hand_over(self, crew: int, by_hand: bool) -> None:
        """To the player, or back to the autopilot, at any moment. It lasts into later raids."""
        self._tour.crews[crew] = replace(self._tour.crews[crew], by_hand=by_hand)
        self.raid.by_hand = self.raid.by_hand - {crew} | ({crew} if by_hand else set())
        self.raid.sessions[crew].think_again()
        self.let_be(crew)

    def lend_all(self, lent: bool) -> None:
        """To the autopilot, or back to whoever has each. Unlike handing over, it is not saved."""
        self.raid.by_hand = {crew for crew in self.missions if self._tour.crews[crew].by_hand and not lent}
        self.raid.share_out_dice()

    def advance(self, crew: int) -> LogLine | None:
        """Let the autopilot show one line of hers, which is returned, or make one decision."""
        mission = self.missions[crew]
        if (line := mission.reveal()) is None and mission.session.prompt:
            respond(Best(), mission.session)
        return line

    def fly_out(self, policy: Policy, turn_flown: Callable[[], object]) -> None:
        """Let the policy fly every bomber to the end, whoever has her otherwise."""
        raid, turns = self.raid, self._turns_begun()
        self.lend_all(True)
        while not raid.over:
            for mission in (self.missions[crew] for crew in raid.ready(by_hand=False)):
                mission.catch_up()
                if mission.session.prompt:
                    respond(policy, mission.session)
            if raid.between_turns:
                raid.next_turn()
            if turns != (turns := self._turns_begun()):
                turn_flown()
        self.lend_all(False)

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
        rows, changes = self._shared_rows(), [mission.change() for mission in changed]

        def store(db: Database) -> None:
            store_rows(db, (row for row in rows if row not in self._rows))
            for change in changes:
                change(db)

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
        if not (session.frames and log[-1].serious) or self._let_be.get(crew) == log[-1].turn:
            return None
        flight = session.state
        has_a_choice = log[-1].kind == events.DOWN_FORCED or not flight.loss_cause
        return log[-1] if has_a_choice and not flight.ending else None

    def _narrator(self, crew: int) -> Narrator:
        tour = self._tour
        names = {bomber.id or 0: bomber.name for bomber in tour.aircraft}
        return Narrator(tour.crew_of(crew), tour.bomber_of(crew).name, self.raid.seed_of(crew), others=names)
