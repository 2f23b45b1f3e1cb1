"""Everything that the records show of one tour."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.campaign.portraits import Portrait, bearing_of
from bomber_campaign.campaign.raid import MissionRow, RaidRow, summed_up
from bomber_campaign.campaign.roster import DEATHS, Airman
from bomber_campaign.english import counted
from bomber_campaign.geography.projection import LatLon
from bomber_campaign.geography.route import Route
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.records.history.aircraft import AircraftRecord, Damage, read_aircraft_records
from bomber_campaign.records.history.between_raids import DiaryEntry, GroundDiary
from bomber_campaign.records.history.service import Service, ServiceRecord, job_at, read_service_records
from bomber_campaign.records.history.unseen import Unseen
from bomber_campaign.rules.state import Flight
from bomber_campaign.saves.savefile import BadSave, damage_reported
from bomber_campaign.saves.tour_file import (
    read_crews,
    read_gallery,
    read_info,
    read_log,
    read_missions,
    read_raids,
    read_standing,
    read_terms,
)

LOSSES = (*DEATHS, "captured", "invalided")


_SEATS = """SELECT mission_id, airman_id, CAST(role AS TEXT), CAST(rank AS TEXT) FROM sorties
    ORDER BY mission_id, rowid"""


class Book:
    """A mission adds to the records once its debriefing is dismissed; until then it has only its log."""

    def __init__(self, db: Database, path: Path | None = None) -> None:
        """Raises BadSave."""
        with damage_reported(path):
            self.info = read_info(db, path)
            self.standing = read_standing(db, self.info)
            self.crews = read_crews(db)
            missions = read_missions(db)
            self.unseen = Unseen(db, self.crews, missions)
            self.missions = [self.unseen.as_shown(each) for each in missions]
            self.gallery = read_gallery(db, self.info)
            self.terms, self.word = read_terms(db), self.info.mission_word
            self.is_squadron = len(self.crews) > 1
            self.raid_word = "raid" if self.is_squadron else self.word
            """What the tour is counted in."""
            self.men = read_service_records(db, self.missions, self.terms, self.raid_word)
            self.aircraft = read_aircraft_records(db, self.missions, self.terms, self.raid_word)
            self.ground = GroundDiary(db)
            self._index(read_raids(db), db.execute(_SEATS).fetchall(), path)
        self.flown = [mission for mission in self.missions if mission.result]
        self.raids_flown = [raid for raid in self.raids if raid.result]

    def _index(self, raids: list[RaidRow], seats: list[tuple[int, int, str, str]], path: Path | None) -> None:
        """So that nothing has to look through the whole tour."""
        self._men = {each.id: each for each in self.men}
        self._aircraft = {each.id: each for each in self.aircraft}
        self._damage = {each.mission.id: each for record in self.aircraft for each in record.service}
        self._service = {(each.mission.id, man.id): each for man in self.men for each in man.service}
        self._latest = {
            each.bomber.crew_id: each for each in sorted(self.aircraft, key=lambda her: her.serving)
        }
        self._parts: dict[int, list[MissionRow]] = defaultdict(list)
        for mission in self.missions:
            self._parts[mission.raid_id].append(mission)
        whole = (
            self.men
            and self.crews
            and all(crew.id in self._latest for crew in self.crews)
            and all(each.aircraft_id in self._aircraft for each in self.missions)
            and all(airman in self._men for _, airman, _, _ in seats)
            and self._parts.keys() == {raid.id for raid in raids}
        )
        if not whole:
            raise BadSave(path, "it is damaged (its crew or an aircraft is missing)")
        self.raids = [raid if raid.result else summed_up(raid, self._parts[raid.id]) for raid in raids]
        self._raids = {raid.id: raid for raid in self.raids}
        self._seats: dict[int, list[tuple[int, str, str]]] = defaultdict(list)
        for mission_id, airman, role, rank in seats:
            self._seats[mission_id].append((airman, role, rank))
        roles = dict.fromkeys([*(role for _, _, role, _ in seats), *(each.man.role for each in self.men)])
        self._station_order = {role: place for place, role in enumerate(roles)}

    @property
    def crew(self) -> list[ServiceRecord]:
        """Those who have a station now, crew by crew."""
        return [record for crew in self.crews for record in self.crew_of(crew.id)]

    def crew_of(self, crew: int | None) -> list[ServiceRecord]:
        """The spares, for None. A man who is away comes after the one who has his station meanwhile."""
        return self._in_station_order(each for each in self.men if each.serving and each.man.crew_id == crew)

    @property
    def spares(self) -> list[ServiceRecord]:
        return self.crew_of(None)

    @property
    def originals(self) -> list[ServiceRecord]:
        """Those who flew the first raid, or are about to."""
        if not self.raids:
            return [record for record in self.crew if record.man.on_duty]
        return [record for mission in self.parts_of(self.raids[0]) for record in self.men_on(mission)]

    @property
    def absent(self) -> list[ServiceRecord]:
        """In the order in which they left."""
        gone = self._in_station_order(record for record in self.men if not record.serving)
        return sorted(gone, key=lambda record: record.service[-1].mission.id if record.service else 0)

    @property
    def kills(self) -> int:
        return self.earlier_kills + sum(service.kills for service in self._service.values())

    @property
    def earlier_kills(self) -> int:
        """Scored on paper, by the men who were brought in with the tour."""
        return sum(each.man.earlier_kills for each in self.originals) if self.info.earlier else 0

    @property
    def mean_bombing(self) -> float | None:
        return mean_bombing(self.flown)

    @property
    def bombing_rating(self) -> str:
        return "" if self.mean_bombing is None else self.terms.rating("bombing", self.mean_bombing)

    @property
    def rewinds(self) -> str:
        """Whether the tour was rewound, as a sentence."""
        rewound = [each.rewinds for each in self.missions if each.rewinds]
        if rewound:
            return f"Rewound {counted(sum(rewound), 'time')}, in {counted(len(rewound), self.word)}."
        return "Never rewound, though it may be." if self.info.rewinds_allowed else "Flown without rewinds."

    def portrait(self, record: ServiceRecord) -> Portrait:
        return self.gallery.portrait(record.man, bearing_of(record.missions, self.info.length))

    def faces_on(self, mission: MissionRow) -> dict[int | None, Portrait]:
        """By id, as the men were at take-off."""
        return {
            man.id: self.gallery.portrait(man, bearing_of(self.past_of(man, mission)[0], self.info.length))
            for man in self.posted_on(mission).values()
        }

    def past_of(self, man: Airman, mission: MissionRow) -> tuple[int, int]:
        """The missions and the kills that he took off with."""
        before = [each for each in self.man(man.id or 0).service if each.mission.id < mission.id]
        return (
            man.earlier_missions + sum(bool(each.mission.counts) for each in before),
            man.earlier_kills + sum(each.kills for each in before),
        )

    def tally(self, result: str) -> int:
        return self.standing.results.count(result)

    def man(self, airman_id: int) -> ServiceRecord:
        return self._men[airman_id]

    def posted_on(self, mission: MissionRow) -> dict[str, Airman]:
        """By role, each with the job and the rank that he had that day."""
        kind, men = self.aircraft_on(mission).bomber.type, {}
        for airman, role, rank in self._seats[mission.id]:
            man = self._men[airman].man
            men[role] = replace(
                man, role=role, job=job_at(man, role, kind, self.terms), rank=rank, fate="fit"
            )
        return men

    def crew_on(self, mission: MissionRow) -> list[tuple[ServiceRecord, Service]]:
        """Empty for a mission that is under way."""
        served = ((record, self._service.get((mission.id, record.id))) for record in self.men_on(mission))
        return [(record, service) for record, service in served if service]

    def men_on(self, mission: MissionRow) -> list[ServiceRecord]:
        return [self._men[airman] for airman, _, _ in self._seats[mission.id]]

    def lost_on(self, mission: MissionRow) -> int:
        return sum(service.fate in LOSSES for _, service in self.crew_on(mission))

    def kills_on(self, mission: MissionRow) -> int:
        return sum(service.kills for _, service in self.crew_on(mission))

    def aircraft_on(self, mission: MissionRow) -> AircraftRecord:
        return self._aircraft[mission.aircraft_id]

    def names_of(self, missions: Iterable[MissionRow]) -> list[str]:
        """Of the bombers that flew them."""
        return [self.aircraft_on(each).bomber.name for each in missions]

    def damage_on(self, mission: MissionRow) -> Damage | None:
        return self._damage.get(mission.id)

    def aircraft_of(self, crew: int) -> AircraftRecord:
        """The one that it has now."""
        return self._latest[crew]

    def raid_of(self, mission: MissionRow) -> RaidRow:
        return self._raids[mission.raid_id]

    def parts_of(self, raid: RaidRow) -> list[MissionRow]:
        """Each bomber's mission, from lead to tail."""
        return self._parts[raid.id]

    def ground_after(self, mission: MissionRow) -> list[DiaryEntry]:
        """In a squadron, only what concerned her and her men."""
        if not self.is_squadron:
            return self.ground.after(mission.raid_id)
        return self.ground.of_crew(mission, [record.id for record in self.men_on(mission)])

    def when(self, event: DiaryEntry) -> str:
        """Such as "After raid 7"."""
        if raid := self._raids.get(event.after_raid or 0):
            return f"After {self.raid_word} {raid.number}"
        return f"Before {self.raid_word} {len(self.info.earlier) + 1}"

    def log_of(self, db: Database, mission: MissionRow) -> list[LogLine]:
        """As far as play has shown it."""
        return [line for line in read_log(db, mission.id) if not self.unseen.hides(mission.id, line)]

    def numbered(self, number: int) -> RaidRow | MissionRow | None:
        """A squadron's raid, or a lone bomber's mission. If it was flown again to count, the last."""
        flown: Sequence[RaidRow | MissionRow] = self.raids if self.is_squadron else self.missions
        return next((each for each in reversed(flown) if each.number == number), None)

    def route_of(self, raid: RaidRow) -> Route | None:
        route = next(filter(None, map(route_flown, self.parts_of(raid))), None)
        return route and dataclasses.replace(route, result=raid.result)

    def routes(self) -> list[Route]:
        return [route for raid in self.raids_flown if raid.counts and (route := self.route_of(raid))]

    def _in_station_order(self, men: Iterable[ServiceRecord]) -> list[ServiceRecord]:
        return sorted(men, key=lambda record: (self._station_order[record.man.role], record.man.away > 0))


def mean_bombing(missions: Iterable[MissionRow | Flight]) -> float | None:
    """Over the missions on which bombs were dropped at the target."""
    drops = [each.bomb_percent for each in missions if each.bomb_percent is not None]
    return sum(drops) / len(drops) if drops else None


def route_flown(mission: MissionRow) -> Route | None:
    """None until the target is known."""
    if not mission.route or len(mission.route) < 2:
        return None
    base, *points = (LatLon(zone.latitude, zone.longitude) for zone in mission.route)
    return Route(base, tuple(points), mission.target or "", mission.target_type or "", mission.result)
