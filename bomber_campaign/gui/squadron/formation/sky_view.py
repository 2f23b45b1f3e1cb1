"""What the formation view shows, and how it is read from the raid."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from msgspec.structs import replace

from bomber_campaign.campaign.tour import Tour
from bomber_campaign.english import capital, counted, country, listed, number_word, plural, spelled
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.mission.map_pictures import escort_of
from bomber_campaign.gui.mission.ship.ship_pictures import fires, scars_of
from bomber_campaign.gui.mission.ship.ship_view import Scars
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.rules import events
from bomber_campaign.rules.state import Flight
from bomber_campaign.saves.raid_in_hand import RaidInHand
from bomber_campaign.saves.snapshot import Snapshot, take_snapshot

KEYS = "1234567890-="
"""Of the bombers, from lead to tail."""

_ENDINGS = {
    "crash_landed": "Crash-landed",
    "ditched": "Ditched",
    "bailed_out": "Abandoned",
    "destroyed": "Blown up",
}

Sign = tuple[str, str]
"""An icon and its words."""


class Whereabouts(Enum):
    TOGETHER = auto()
    APART = auto()
    LOST = auto()


@dataclass(frozen=True)
class BomberView:
    crew: int
    key: str
    name: str
    art: str
    scars: Scars
    zone: int
    outbound: bool
    aloft: bool
    whereabouts: Whereabouts
    state: str
    """Her place, or what has become of her, in a word or two."""
    engines: tuple[str, ...]
    """Each is running, stopped or burning."""
    signs: tuple[Sign, ...]
    """The gravest first. With none, `note` says that all is well."""
    note: str
    parachutes: int
    casualties: Counter[str]
    men: int
    by_hand: bool
    calling: bool

    @property
    def in_words(self) -> str:
        who = "You fly her" if self.by_hand else "Calling" if self.calling else "Autopilot"
        how = listed([words for _, words in self.signs]) or self.note
        return tips.lines(f"{self.name}: {self.state.lower()}, in zone {self.zone}", how, who)


@dataclass(frozen=True)
class ZoneView:
    number: int
    over: str
    sea: bool

    @property
    def below(self) -> str:
        return f"Over {country(self.over)}" if self.number > 1 else self.over


@dataclass(frozen=True)
class SkyView:
    """`zone` and `outbound` are those of the bombers that are together."""

    bombers: tuple[BomberView, ...] = ()
    zones: tuple[ZoneView, ...] = ()
    zone: int = 1
    outbound: bool = True
    title: str = ""
    note: str = ""
    ahead: str = ""
    escort: str = ""

    def of(self, whereabouts: Whereabouts) -> list[BomberView]:
        return [bomber for bomber in self.bombers if bomber.whereabouts is whereabouts]

    @property
    def casualties(self) -> str:
        total = sum((bomber.casualties for bomber in self.bombers), Counter[str]())
        told = (f"{total[how]} {how}" for how in ("killed", "wounded", "jumped", "missing") if total[how])
        return ", ".join(told) or "Nobody is hurt"


def main_body(flights: Sequence[Flight]) -> Flight:
    """One of the most that are in the same place, and in formation if any are. Of those, the furthest on."""

    def standing(flight: Flight) -> tuple[bool, bool, int, int]:
        company = sum(_is_with(other, flight) for other in flights)
        return flight.aircraft_fate != "lost", flight.formation == "in", company, _progress(flight)

    return max(flights, key=standing)


def _progress(flight: Flight) -> int:
    return flight.zones_entered + flight.target_known + bool(flight.cover)


def _is_with(flight: Flight, other: Flight) -> bool:
    if flight.aircraft_fate == "lost" or (flight.zone, flight.outbound) != (other.zone, other.outbound):
        return False
    return flight.formation != "out" or flight.zone == 1


def picture_sky(tour: Tour, raid: RaidInHand) -> tuple[SkyView, Flight]:
    """With the flight that stands for the squadron."""
    flights, calls = raid.raid.flights, raid.calls
    level = _level(raid, flights)
    main = main_body(list(level.values()))
    bombers = tuple(
        _bomber(tour, crew, key, level[crew], raid.missions[crew].log, main, crew in calls)
        for key, crew in zip(KEYS, flights, strict=False)
    )
    zones = tuple(
        ZoneView(number, zone.over, any(each.kind == "water" for each in zone.terrains))
        for number, zone in main.target.zones.items()
        if main.target_known or number == 1
    )
    together = sum(bomber.whereabouts is Whereabouts.TOGETHER for bomber in bombers)
    escort = escort_of(main) if main.cover not in ("", "none") and not main.ending else ""
    view = SkyView(bombers, zones, main.zone, main.outbound, *_captions(main, together, zones[0]), escort)
    return view, main


def _level(raid: RaidInHand, flights: dict[int, Flight]) -> dict[int, Flight]:
    """They fly a turn one after another, but are shown entering its zone and turning for home together."""
    level = dict(flights)
    sessions = raid.raid.sessions
    flying = {crew: each.start for crew, each in sessions.items() if each.time == raid.raid.time}
    for crew, start in flying.items():
        if _keeps_pace(start) and _keeps_pace(flights[crew]):
            mates = [
                flights[other]
                for other, its in flying.items()
                if (its.zone, its.outbound) == (start.zone, start.outbound)
                and _keeps_pace(its)
                and _keeps_pace(flights[other])
            ]
            zone = max(mates, key=lambda each: each.zones_entered).zone
            level[crew] = replace(flights[crew], zone=zone, outbound=any(each.outbound for each in mates))
    return level


def _keeps_pace(flight: Flight) -> bool:
    if flight.formation == "none":
        return not (flight.turns_left or flight.aborted or flight.loss_cause or flight.lost_here)
    return flight.formation == "in" and flight.aircraft_fate != "lost"


def _captions(main: Flight, together: int, home: ZoneView) -> tuple[str, str, str]:
    count = capital(spelled(together))
    if main.zone == 1:
        return ("At base", f"{count} ready", "") if main.outbound else ("Home", f"{count} back at base", "")
    title = f"Zone {main.zone} · {'outbound' if main.outbound else 'homeward'}"
    note = f"{count} in the stream" if main.formation == "none" else f"{count} in formation"
    note += f", {main.cover} cover" * (main.cover not in ("", "none"))
    goal, zones = (
        (main.target.name, main.target.zone - main.zone) if main.outbound else (home.over, main.zone - 1)
    )
    return title, note, f"{goal}, {counted(zones, 'zone')}" if zones else f"{goal} below"


def _bomber(
    tour: Tour, crew: int, key: str, flight: Flight, log: Sequence[LogLine], main: Flight, calling: bool
) -> BomberView:
    bomber, shot = tour.bomber_of(crew), take_snapshot(flight)
    lost = flight.aircraft_fate == "lost"
    burning = frozenset[str]() if flight.ending else fires(log)
    together = Whereabouts.TOGETHER if _is_with(flight, main) else Whereabouts.APART
    parachutes = sum(events.traits(line.kind).deed == "parachute" for line in log) if lost else 0
    seen = f"{capital(number_word(parachutes))} {plural(parachutes, 'parachute')} seen"
    casualties = _casualties(shot, lost and flight.zone > 1)
    return BomberView(
        *(crew, key, bomber.name, bomber.art),
        scars=scars_of(shot, flight.theatre, bomber.type, burning),
        zone=flight.zone,
        outbound=flight.outbound,
        aloft=flight.phase != "briefing" and not flight.ending,
        whereabouts=Whereabouts.LOST if lost else together,
        state=_state(flight, main),
        engines=tuple(
            "burning" if f"engine_{n}" in burning else "running" if each.state == "running" else "stopped"
            for n, each in enumerate(shot.engines, 1)
        ),
        signs=() if lost else _signs(shot, burning, casualties),
        note=(seen if parachutes else _ENDINGS.get(flight.ending, "Lost"))
        if lost
        else f"All {number_word(len(shot.men))} fit",
        parachutes=parachutes,
        casualties=casualties,
        men=len(shot.men),
        by_hand=tour.crews[crew].by_hand,
        calling=calling,
    )


def _casualties(shot: Snapshot, missing: bool) -> Counter[str]:
    """Nobody in the air knows what has become of a lost bomber's men."""
    if missing:
        return Counter(missing=len(shot.men))
    words = {"dead": "killed", "unhurt": ""}
    hows = (
        words.get(man.health, "wounded") if man.aboard or man.health == "dead" else "jumped"
        for man in shot.men
    )
    return Counter(filter(None, hows))


def _state(flight: Flight, main: Flight) -> str:
    if flight.aircraft_fate != "serviceable":
        return "Lost" if flight.aircraft_fate == "lost" else "Written off"
    if flight.ending:
        return "Home" if flight.zone == 1 else "Landed away"
    if flight.loss_cause:
        return "Going down"
    if flight.aborted:
        return "Turned back"
    if flight.formation == "out":
        return "Straggling"
    return capital(flight.place) or ("" if _is_with(flight, main) else "Apart")


def _signs(shot: Snapshot, burning: frozenset[str], casualties: Counter[str]) -> tuple[Sign, ...]:
    stopped = [number for number, each in enumerate(shot.engines, 1) if each.state != "running"]
    out = f"{len(stopped)} engines out" if stopped[1:] else f"No. {stopped[0]} out" if stopped else ""
    signs = (
        ("fire", "On fire" * bool(burning)),
        ("warning", "Fuel leak" * bool(shot.leaking_tanks and not shot.ending)),
        ("killed", f"{casualties['killed']} killed" * bool(casualties["killed"])),
        ("warning", out),
        ("light_wound", f"{casualties['wounded']} wounded" * bool(casualties["wounded"])),
        ("parachute", f"{casualties['jumped']} jumped" * bool(casualties["jumped"])),
        ("warning", "Oil leak" * any(each.oil is not None for each in shot.engines)),
    )
    return tuple(sign for sign in signs if sign[1])
