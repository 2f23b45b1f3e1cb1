"""The bomber as it was at some moment, for display. Unlike a Flight, this is a lasting format."""

from typing import Literal

from msgspec import Struct

from bomber_campaign.rules.combat.aiming import why_silent
from bomber_campaign.rules.crew import is_spent
from bomber_campaign.rules.flight.formation import slowed_by
from bomber_campaign.rules.moments.marks import holding
from bomber_campaign.rules.state import Flight, Man

Health = Literal["unhurt", "wounded", "impaired", "disabled", "dead"]


class ManShot(Struct, frozen=True, omit_defaults=True):
    role: str
    station: str | None
    health: Health = "unhurt"
    frostbitten: bool = False
    aboard: bool = True
    kills: int = 0
    fate: str | None = None
    left_from: str | None = None
    returned: str = ""
    spent: bool = False
    """With strain. His `health` tells only of his wounds."""


class StationShot(Struct, frozen=True, omit_defaults=True):
    station: str
    name: str
    cold: bool = False
    no_oxygen: bool = False
    trapped: bool = False


class GunShot(Struct, frozen=True, omit_defaults=True):
    gun: str
    name: str
    station: str
    bursts: int
    full: int
    silent: str = ""
    """Why it cannot fire, if it cannot."""


class PartShot(Struct, frozen=True):
    part: str
    name: str
    hits: int
    fails_at: int
    failed: bool


class EngineShot(Struct, frozen=True, omit_defaults=True):
    state: Literal["running", "feathered", "windmilling"] = "running"
    oil: int | None = None
    """Zones left, if it is leaking."""


class Snapshot(Struct, frozen=True, kw_only=True):
    """Give any new field a default, so that old snapshots still read."""

    version: int = 1
    zone: int
    outbound: bool
    altitude: int
    formation: str
    place: str
    squadron: str
    slow: bool
    cover: str
    weather: str
    bombs: str
    ending: str
    men: list[ManShot]
    stations: list[StationShot]
    guns: list[GunShot]
    parts: list[PartShot]
    engines: list[EngineShot]
    shells: dict[str, int]
    burst: bool
    leaking_tanks: list[str]
    fuel_turns: int | None
    extinguishers: int
    feet: int
    marks: list[str] = []
    """The names of the states that house rules have put her in, but for the weather."""


def take_snapshot(flight: Flight) -> Snapshot:
    return Snapshot(
        zone=flight.zone,
        outbound=flight.outbound,
        altitude=flight.altitude,
        formation=flight.formation,
        place=flight.place,
        squadron=flight.squadron,
        slow=bool(slowed_by(flight)),
        cover=flight.cover,
        weather=flight.weather,
        bombs=flight.bombs,
        ending=flight.ending,
        men=[_man(flight, man) for man in flight.crew.values()],
        stations=[
            StationShot(key, station.name, key in flight.cold, key in flight.no_oxygen, key in flight.trapped)
            for key, station in flight.aircraft.stations.items()
        ],
        guns=[
            GunShot(key, gun.name, gun.station, flight.ammunition[key], gun.bursts, why_silent(flight, gun))
            for key, gun in flight.aircraft.guns.items()
        ],
        parts=[_part(flight, key) for key in dict.fromkeys((*flight.hits, *flight.failed))],
        engines=[_engine(flight, number) for number in range(1, flight.engines.count + 1)],
        shells={section: count for section, count in flight.shells.items() if count},
        burst=flight.burst,
        leaking_tanks=list(flight.fuel.leaking),
        fuel_turns=flight.fuel.turns,
        extinguishers=flight.extinguishers,
        feet=flight.feet,
        marks=[
            each.name
            for each in holding(flight)
            if each.name and each.lasts == "mission" and each.sky == "clear"
        ],
    )


def _man(flight: Flight, man: Man) -> ManShot:
    state, spent = (health_of(flight, man), man.frostbitten, man.aboard), man.fit and is_spent(flight, man)
    return ManShot(man.role, man.station, *state, man.kills, man.fate, man.left_from, man.returned, spent)


def health_of(flight: Flight, man: Man) -> Health:
    if man.fate in ("killed", "died_of_wounds"):
        return "dead"
    if not man.fit:
        return "disabled"
    return "impaired" if man.impaired and not is_spent(flight, man) else "wounded" if man.wounds else "unhurt"


def _part(flight: Flight, key: str) -> PartShot:
    part = flight.theatre.parts[key]
    name = flight.aircraft.guns[key].name if key in flight.aircraft.guns else part.name
    return PartShot(key, name, flight.hits.get(key, 0), part.hits, key in flight.failed)


def _engine(flight: Flight, number: int) -> EngineShot:
    engines = flight.engines
    if number in engines.stopped:
        return EngineShot("windmilling" if number in engines.windmilling else "feathered")
    return EngineShot(oil=engines.oil.get(number))
