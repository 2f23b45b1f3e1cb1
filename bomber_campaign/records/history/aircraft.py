"""Each aircraft's record: her missions, her damage and her end."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.campaign.roster import Bomber
from bomber_campaign.english import counted
from bomber_campaign.narration.terms import Terms
from bomber_campaign.narration.turns_of_phrase import AIRCRAFT_FATES, aircraft_end, fate_on
from bomber_campaign.records.history.service import Remarks, read_remarks
from bomber_campaign.saves.snapshot import Snapshot
from bomber_campaign.saves.tour_file import read_bombers

_LAST_SNAPSHOTS = """SELECT mission_id, CAST(data AS BLOB) FROM snapshots WHERE (mission_id, turn) IN
    (SELECT mission_id, MAX(turn) FROM snapshots GROUP BY mission_id)"""
_ALARMS = "SELECT mission_id, kind FROM entries WHERE tone = 'grave' GROUP BY 1, 2 ORDER BY MIN(id)"


class Damage(Struct, frozen=True):
    """What one mission did to her."""

    mission: MissionRow
    end: Snapshot
    alarms: tuple[str, ...]
    """The kinds of grave entry in its log, in order."""

    @property
    def shells(self) -> dict[str, int]:
        """By section."""
        return self.end.shells

    @property
    def lost(self) -> list[str]:
        """The names of the engines and parts that failed."""
        engines = enumerate(self.end.engines, 1)
        stopped = [f"no. {number} engine" for number, engine in engines if engine.state != "running"]
        return stopped + [part.name.lower() for part in self.end.parts if part.failed]

    @property
    def kills(self) -> int:
        return sum(man.kills for man in self.end.men)

    @property
    def hits(self) -> int:
        return sum(self.shells.values())

    @property
    def sentence(self) -> str:
        hits = counted(self.hits, "hit") if self.hits else "No hits"
        return f"{hits}; out of action: {', '.join(self.lost)}" if self.lost else hits


class AircraftRecord(Struct, frozen=True):
    id: int
    bomber: Bomber
    remarks: Remarks
    service: tuple[Damage, ...]
    missions: int
    """Those that counted, and any that she flew before she joined."""
    rating: str
    word: str
    """What the tour is counted in."""

    @property
    def hits(self) -> int:
        return sum(each.hits for each in self.service)

    @property
    def kills(self) -> int:
        return self.bomber.earlier_kills + sum(each.kills for each in self.service)

    @property
    def shells(self) -> Counter[str]:
        return sum((Counter(each.shells) for each in self.service), Counter[str]())

    @property
    def serving(self) -> bool:
        return self.bomber.fate == "serviceable"

    @property
    def fate(self) -> str:
        if self.serving and self.bomber.crew_id is None:
            return "Spare"
        last = None if self.serving or not self.service else self.service[-1].mission
        return fate_on(AIRCRAFT_FATES[self.bomber.fate], last, self.word)

    @property
    def end(self) -> str:
        return self.fate if self.serving or not self.service else aircraft_end(self.service[-1].mission)


def read_aircraft_records(
    db: Database, missions: Sequence[MissionRow], terms: Terms, word: str
) -> list[AircraftRecord]:
    ends = {
        mission: msgspec.json.decode(data, type=Snapshot) for mission, data in db.execute(_LAST_SNAPSHOTS)
    }
    service, alarms = defaultdict(list), defaultdict(list)
    for mission_id, kind in db.execute(_ALARMS):
        alarms[mission_id].append(kind)
    for mission in missions:
        if mission.result and mission.id in ends:
            service[mission.aircraft_id].append(Damage(mission, ends[mission.id], tuple(alarms[mission.id])))
    remarks = read_remarks(db, "aircraft")
    return [
        _record(bomber, remarks[bomber.id], service[bomber.id or 0], terms, word)
        for bomber in read_bombers(db)
    ]


def _record(
    bomber: Bomber, remarks: Remarks, service: list[Damage], terms: Terms, word: str
) -> AircraftRecord:
    fates = [each.mission.aircraft_fate for each in service if each.mission.counts]
    rating = terms.rating("missions", bomber.earlier_missions + fates.count("serviceable"))
    return AircraftRecord(
        remarks.id, bomber, remarks, tuple(service), bomber.earlier_missions + len(fates), rating, word
    )
