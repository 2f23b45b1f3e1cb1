"""Everything that the records show of one tour."""

from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.campaign.portraits import Portrait, bearing_of
from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.campaign.roster import DEATHS
from bomber_campaign.english import counted
from bomber_campaign.geography.projection import LatLon
from bomber_campaign.geography.route import Route
from bomber_campaign.records.history.aircraft import AircraftRecord, read_aircraft_records
from bomber_campaign.records.history.service import Service, ServiceRecord, read_service_records
from bomber_campaign.saves.savefile import BadSave, damage_reported
from bomber_campaign.saves.tour_file import (
    read_gallery,
    read_info,
    read_missions,
    read_raids,
    read_standing,
    read_terms,
)

LOSSES = (*DEATHS, "captured", "invalided")


class Book:
    """A mission adds to the records once its debriefing is dismissed; until then it has only its log."""

    def __init__(self, db: Database, path: Path | None = None) -> None:
        """Raises BadSave."""
        with damage_reported(path):
            self.info = read_info(db, path)
            self.standing = read_standing(db, self.info)
            self.raids = read_raids(db)
            self.missions = read_missions(db)
            self.gallery = read_gallery(db, self.info)
            self.terms, self.word = read_terms(db), self.info.mission_word
            self.men = read_service_records(db, self.missions, self.terms, self.word)
            self.aircraft = read_aircraft_records(db, self.missions, self.terms, self.word)
        known = {each.id for each in self.aircraft}
        if not (self.men and known and all(each.aircraft_id in known for each in self.missions)):
            raise BadSave(path, "it is damaged (its crew or an aircraft is missing)")
        self.flown = [mission for mission in self.missions if mission.result]
        self.jobs = {record.man.role: record.man.job for record in self.men}
        """By role, in station order."""
        self._crews: dict[int, list[tuple[ServiceRecord, Service]]] = defaultdict(list)
        for record in self._in_station_order(self.men):
            for service in record.service:
                self._crews[service.mission.id].append((record, service))

    @property
    def crew(self) -> list[ServiceRecord]:
        """Those who are serving now."""
        return self._in_station_order([record for record in self.men if record.serving])

    @property
    def originals(self) -> list[ServiceRecord]:
        return self.men[: len(self.jobs)]

    @property
    def absent(self) -> list[ServiceRecord]:
        """In the order in which they left."""
        gone = self._in_station_order([record for record in self.men if not record.serving])
        return sorted(gone, key=lambda record: record.service[-1].mission.id if record.service else 0)

    @property
    def kills(self) -> int:
        return sum(record.kills for record in self.men)

    @property
    def mean_bombing(self) -> float | None:
        """Over the missions on which bombs were dropped at the target."""
        drops = [each.bomb_percent for each in self.flown if each.bomb_percent is not None]
        return sum(drops) / len(drops) if drops else None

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
        faces: dict[int | None, Portrait] = {}
        for record in self.men_on(mission):
            before = sum(bool(each.mission.counts) for each in record.service if each.mission.id < mission.id)
            then = record.on(mission.id) or record.man
            man = replace(record.man, fate="fit", rank=then.rank)
            faces[record.id] = self.gallery.portrait(man, bearing_of(before, self.info.length))
        return faces

    def tally(self, result: str) -> int:
        return self.standing.results.count(result)

    def crew_on(self, mission: MissionRow) -> list[tuple[ServiceRecord, Service]]:
        """Empty for a mission that is under way."""
        return self._crews.get(mission.id, [])

    def men_on(self, mission: MissionRow) -> list[ServiceRecord]:
        return [record for record, _ in self.crew_on(mission)] if mission.result else self.crew

    def lost_on(self, mission: MissionRow) -> int:
        return sum(service.fate in LOSSES for _, service in self.crew_on(mission))

    def kills_on(self, mission: MissionRow) -> int:
        return sum(service.kills for _, service in self.crew_on(mission))

    def aircraft_on(self, mission: MissionRow) -> AircraftRecord:
        return next(record for record in self.aircraft if record.id == mission.aircraft_id)

    def numbered(self, number: int) -> MissionRow | None:
        """A mission that did not count is flown again under the same number; this gives the last."""
        return next((mission for mission in reversed(self.missions) if mission.number == number), None)

    def routes(self) -> list[Route]:
        return [route for mission in self.flown if mission.counts and (route := route_flown(mission))]

    def _in_station_order(self, men: list[ServiceRecord]) -> list[ServiceRecord]:
        roles = list(self.jobs)
        return sorted(men, key=lambda record: roles.index(record.man.role))


def route_flown(mission: MissionRow) -> Route | None:
    """None until the target is known."""
    if not mission.route or len(mission.route) < 2:
        return None
    base, *points = (LatLon(zone.latitude, zone.longitude) for zone in mission.route)
    return Route(base, tuple(points), mission.target or "", mission.target_type or "", mission.result)
