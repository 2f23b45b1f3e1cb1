"""What the autopilot has flown of a squadron's raid, but play has yet to show."""

from collections.abc import Sequence

from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.campaign.roster import Crew
from bomber_campaign.narration.lines import LogLine


class Unseen:
    """Bombers on autopilot fly each turn ahead of the player, and share its weather, cover and flak.

    So their logs stop short of the turn that the raid is in.
    """

    def __init__(self, db: Database, crews: Sequence[Crew], missions: Sequence[MissionRow]) -> None:
        aloft = [each for each in missions if not each.result] if len(crews) > 1 else []
        autopilots = {crew.id for crew in crews if not crew.by_hand}
        self._missions = {each.id for each in aloft if each.crew_id in autopilots}
        latest = "SELECT CAST(MAX(turn) AS INTEGER) FROM entries WHERE mission_id >= ?"
        self._turn = (db.execute(latest, [aloft[0].id]).fetchone()[0] or 0) if aloft else 0

    def hides(self, mission_id: int, line: LogLine) -> bool:
        return mission_id in self._missions and line.turn >= self._turn

    def as_shown(self, mission: MissionRow) -> MissionRow:
        """The target is named in the first turn."""
        unbriefed = mission.id in self._missions and not self._turn
        return replace(mission, target=None, target_type=None, route=None) if unbriefed else mission
