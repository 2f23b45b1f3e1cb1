"""The service record of each man who ever joined the crew."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from sqlite_utils import Database

from bomber_campaign.campaign.honours import Honour
from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.campaign.roster import DEATHS, Airman, Bomber
from bomber_campaign.english import counted, listed
from bomber_campaign.narration.deeds import Deed
from bomber_campaign.narration.terms import Terms
from bomber_campaign.narration.turns_of_phrase import FATES, fate_on, ranked
from bomber_campaign.rules.state import Fate
from bomber_campaign.saves.rows import select
from bomber_campaign.saves.tour_file import read_airmen, read_bombers, read_service


class Remarks(Struct, frozen=True):
    """What the player has added to a record."""

    id: int
    notes: str


class Service(Struct, frozen=True):
    """One man's part in one mission that has been debriefed."""

    mission: MissionRow
    role: str
    job: str
    rank: str
    kills: int
    fate: Fate
    deeds: tuple[Deed, ...]
    honours: tuple[Honour, ...]

    def did(self, *kinds: str) -> list[Deed]:
        return [deed for deed in self.deeds if deed.kind in kinds]


class ServiceRecord(Struct, frozen=True):
    id: int
    man: Airman
    remarks: Remarks
    service: tuple[Service, ...]
    missions: int
    """Those that counted, and any that he flew before he joined."""
    rating: str
    is_ace: bool
    word: str
    """What the tour is counted in."""

    @property
    def title(self) -> str:
        return ranked(self.man)

    @property
    def deeds(self) -> list[Deed]:
        return [deed for each in self.service for deed in each.deeds]

    @property
    def kills(self) -> int:
        return self.man.earlier_kills + sum(each.kills for each in self.service)

    @property
    def wounds(self) -> int:
        return sum(deed.is_wound for deed in self.deeds)

    @property
    def evasions(self) -> int:
        return sum(deed.kind == "evaded" for deed in self.deeds)

    @property
    def medals(self) -> list[Honour]:
        return [honour for each in self.service for honour in each.honours if honour.kind == "medal"]

    @property
    def medal_names(self) -> dict[str, str]:
        """By abbreviation, as each was first awarded, without a bar or cluster."""
        names: dict[str, str] = {}
        for medal in self.medals:
            names.setdefault(medal.short, medal.name)
        return names

    @property
    def ribbons(self) -> str:
        """Such as "DFC, AM ×3"."""
        held = Counter(medal.short for medal in self.medals)
        return ", ".join(short if count == 1 else f"{short} ×{count}" for short, count in held.items())

    @property
    def serving(self) -> bool:
        return self.man.fate == "fit"

    @property
    def away(self) -> str:
        """Such as "Away for 2 raids", if he is in hospital, on the run or resting."""
        return f"Away for {counted(self.man.away, self.word)}" if self.serving and self.man.away else ""

    @property
    def dead(self) -> bool:
        return self.man.fate in DEATHS

    @property
    def fate(self) -> str:
        if self.away or (self.serving and self.man.crew_id is None):
            return self.away or "Spare"
        last = None if self.serving or not self.service else self.service[-1].mission
        return fate_on(FATES[self.man.fate], last, self.word)

    @property
    def end(self) -> str:
        """How his service ended, as a sentence without its full stop."""
        return next(
            (deed.sentence for deed in reversed(self.deeds) if deed.sort == "fate"), FATES[self.man.fate]
        )

    def before(self, service: Service) -> Service | None:
        """His mission before that one."""
        return next((each for each in reversed(self.service) if each.mission.id < service.mission.id), None)

    def on(self, mission_id: int) -> Service | None:
        return next((each for each in self.service if each.mission.id == mission_id), None)


def flown_before(his: Airman | Bomber, word: str) -> str:
    """Such as "7 missions and 2 kills". Empty if he, or she, came new."""
    figures = (his.earlier_missions, word), (his.earlier_kills, "kill")
    return listed([counted(number, thing) for number, thing in figures if number])


def job_at(man: Airman, role: str, aircraft_type: str, terms: Terms) -> str:
    return man.job if role == man.role else terms.name("station", f"{aircraft_type}/{role}")


def read_remarks(db: Database, table: Literal["airmen", "aircraft"]) -> dict[int | None, Remarks]:
    return {each.id: each for each in select(db, Remarks, f"FROM {table}")}


def read_honours(db: Database, mission_id: int) -> list[Honour]:
    return select(db, Honour, "FROM honours WHERE mission_id = ? ORDER BY id", [mission_id])


def read_service_records(
    db: Database, missions: Sequence[MissionRow], terms: Terms, word: str
) -> list[ServiceRecord]:
    """Everyone's, in the order they joined."""
    service, remarks = defaultdict(list), read_remarks(db, "airmen")
    men = {man.id or 0: man for man in read_airmen(db)}
    types = {bomber.id: bomber.type for bomber in read_bombers(db)}
    for mission, sortie, deeds, honours in read_service(db, missions, terms):
        if man := men.get(sortie.airman_id):
            job = job_at(man, sortie.role, types.get(mission.aircraft_id, ""), terms)
            his = sortie.rank, sortie.kills, sortie.fate or "fit", tuple(deeds), tuple(honours)
            service[sortie.airman_id].append(Service(mission, sortie.role, job, *his))
    return [_record(man, remarks[his], service[his], terms, word) for his, man in men.items()]


def _record(man: Airman, remarks: Remarks, service: list[Service], terms: Terms, word: str) -> ServiceRecord:
    fates = [each.fate for each in service if each.mission.counts]
    rating = terms.rating("missions", man.earlier_missions + sum(fate not in DEATHS for fate in fates))
    ace = terms.makes_an_ace(man.earlier_kills) or any(
        deed.sort == "ace" for each in service for deed in each.deeds
    )
    missions = man.earlier_missions + len(fates)
    return ServiceRecord(remarks.id, man, remarks, tuple(service), missions, rating, ace, word)
