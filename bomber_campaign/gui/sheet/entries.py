"""What is written on a mission sheet. What was known at take-off is typed, and what happened is in pencil."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlite_utils import Database

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.english import capital, counted, long_date, lower_first
from bomber_campaign.gui.kit.short_names import short_gun_name
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.narration.turns_of_phrase import ENDINGS, aircraft_end, outcome
from bomber_campaign.records.history.archive import read_replay
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.reports.provenance import asides
from bomber_campaign.records.reports.telling.digest import digest
from bomber_campaign.rules import events
from bomber_campaign.saves.snapshot import ManShot, Snapshot

_WOUNDS = {"wounded": "light", "impaired": "two light", "disabled": "serious", "dead": "killed"}
_FATES = {"captured": "prisoner", "lost_at_sea": "lost", "invalided": "invalided", "killed": "killed"}
_GUN_FAULTS = ("knocked out", "overboard", "jammed")
_RUNS = {"on target": events.ON_TARGET, "off target": events.OFF_TARGET}
_FLAK = ("none", "light", "medium", "heavy")
_PLACES = ("base", "field", "sea")


@dataclass(frozen=True)
class LegEntry:
    words: str = ""
    waves: int = 0


@dataclass(frozen=True)
class ZoneEntry:
    over: str = ""
    at_sea: bool = False
    modifier: int | None = None
    out: LegEntry = LegEntry()
    home: LegEntry = LegEntry()


@dataclass(frozen=True)
class GunEntry:
    name: str
    full: int
    left: int | None = None
    fault: str = ""


@dataclass(frozen=True)
class ManEntry:
    job: str
    guns: tuple[GunEntry, ...]
    name: str = ""
    kills: int = 0
    harm: str = ""


@dataclass(frozen=True)
class SectionEntry:
    section: str
    name: str
    hits: int = 0
    damage: str = ""


@dataclass(frozen=True)
class Ringed:
    """Printed words, of which one may be ringed."""

    label: str
    words: tuple[str, ...]
    chosen: str = ""


@dataclass(frozen=True)
class MissionSheet:
    word: str
    unit: str
    art: str
    night: bool
    heading: Mapping[str, str]
    zones: tuple[ZoneEntry, ...]
    men: tuple[ManEntry, ...]
    sections: tuple[SectionEntry, ...]
    stopped: tuple[bool, ...]
    """For each engine."""
    extinguishers: int
    bombing: tuple[Ringed, ...]
    landing: tuple[Ringed, ...]
    has_target: bool = False
    stamp: str = ""
    engine_notes: str = ""
    fuel: str = ""
    extinguishers_used: int = 0
    percent: int | None = None
    result: str = ""
    remarks: str = ""
    log: tuple[LogLine, ...] = ()

    @property
    def title(self) -> str:
        return f"{capital(self.word)} sheet"

    def in_words(self) -> str:
        """For a screen reader."""
        filled = [f"{label}: {words}" for label, words in self.heading.items() if words]
        men = [", ".join(filter(None, (man.job, man.name, man.harm))) for man in self.men]
        damage = [f"{each.name}: {each.damage}" for each in self.sections if each.damage]
        return ". ".join(filter(None, [*filled, self.stamp, *men, *damage, self.engine_notes, self.remarks]))


def read_sheet(db: Database, book: Book, mission: MissionRow, theatre: Theatre) -> MissionSheet | None:
    """As far as the mission has been saved. None if nothing of it has been."""
    log = book.log_of(db, mission)
    if not (turns := read_replay(db, mission.id, log)):
        return None
    shot, bomber = turns[-1].snapshot, book.aircraft_on(mission).bomber
    crew = book.posted_on(mission)
    aircraft = theatre.aircraft.get(bomber.type)
    extinguishers = max(aircraft.extinguishers if aircraft else 0, shot.extinguishers)
    charts = {key: each.chart for key, each in aircraft.sections.items()} if aircraft else {}
    names = {key: book.terms.name("section", f"{bomber.type}/{key}") for key in [*charts, *shot.shells]}
    return MissionSheet(
        book.word,
        f"{book.info.unit} · {bomber.type}",
        bomber.art,
        book.info.night,
        _heading(bomber.name, mission, shot, log, book.info.night),
        tuple(_zones(mission, theatre, log, book.info.night)),
        tuple(_man(man, crew[man.role].name, crew[man.role].job, shot) for man in shot.men),
        tuple(_sections(names, shot, _where_hit(log, charts))),
        tuple(engine.state != "running" for engine in shot.engines),
        extinguishers,
        _bombing(log),
        _landing(shot, log),
        has_target=bool(mission.route),
        stamp=outcome(mission) if mission.result else "",
        engine_notes="; ".join(_engine_notes(shot, log)),
        fuel=_fuel(shot, log),
        extinguishers_used=extinguishers - shot.extinguishers,
        percent=next((int(line.facts["percent"]) for line in log if "percent" in line.facts), None),
        result=lower_first(aircraft_end(mission)) if mission.result else ENDINGS.get(shot.ending, ""),
        remarks=" ".join([digest(book, mission), *asides(book, mission)]) if mission.result else "",
        log=tuple(log),
    )


def blank(sheet: MissionSheet, theatre: Theatre) -> MissionSheet:
    """For the same type of aircraft, with room for the campaign's longest route."""
    return MissionSheet(
        sheet.word,
        sheet.unit,
        sheet.art,
        sheet.night,
        dict.fromkeys(sheet.heading, ""),
        (ZoneEntry(),) * max(target.zone for target in theatre.targets.values()),
        tuple(
            ManEntry(man.job, tuple(GunEntry(gun.name, gun.full) for gun in man.guns)) for man in sheet.men
        ),
        tuple(SectionEntry(each.section, each.name) for each in sheet.sections if each.section),
        (False,) * len(sheet.stopped),
        sheet.extinguishers,
        tuple(replace(each, chosen="") for each in sheet.bombing),
        tuple(replace(each, chosen="") for each in sheet.landing),
    )


def _heading(
    name: str, mission: MissionRow, shot: Snapshot, log: Sequence[LogLine], night: bool
) -> dict[str, str]:
    place = _told(events.PLACES, log)
    heading = {
        "Aircraft": name,
        "No.": str(mission.number),
        "Date": long_date(mission.date),
        "Target": f"{mission.target}, {mission.target_type}" if mission.target else "",
    }
    return (
        heading if night else heading | {"Place": ", ".join(filter(None, (place, place and shot.squadron)))}
    )


def _zones(mission: MissionRow, theatre: Theatre, log: Sequence[LogLine], night: bool) -> Iterator[ZoneEntry]:
    """The modifiers are left out if a mod has since taken the route away."""
    route, targets = mission.route or (), theatre.targets.values()
    target = next((each for each in targets if (each.name, each.zone) == (mission.target, len(route))), None)
    if not route:
        yield from (ZoneEntry(),) * max(each.zone for each in targets)
    for number, waypoint in enumerate(route, 1):
        zone = target.zones.get(number) if target and number > 1 else None
        out, home = (
            _leg([line for line in log if (line.zone, line.leg) == (number, leg)], number, night)
            for leg in ("out", "home")
        )
        over = capital(waypoint.over) if number < len(route) else f"{mission.target}, {waypoint.over}"
        yield ZoneEntry(over, bool(zone and not zone.land), zone.wave_modifier if zone else None, out, home)


def _leg(lines: Sequence[LogLine], zone: int, night: bool) -> LegEntry:
    kinds = {line.kind for line in lines}
    if zone == 1:
        return LegEntry("took off" if events.TAKE_OFF in kinds else "back" if events.HOME in kinds else "")
    waves = sum(events.traits(line.kind).fire == "attack" for line in lines)
    if kinds & set(events.DOWNS.values()):
        return LegEntry("down", waves)
    if not any(events.traits(kind).chapter in ("route", "target") for kind in kinds):
        return LegEntry("turned" if lines else "", waves)
    if night:
        return LegEntry("coned" if events.CONED in kinds else "found" if waves else "quiet", waves)
    return LegEntry(_told(events.COVERS, lines) or "none", waves)


def _man(man: ManShot, name: str, job: str, shot: Snapshot) -> ManEntry:
    """His guns are those of the station that he took off in."""
    guns = tuple(
        GunEntry(short_gun_name(gun.name), gun.full, gun.bursts, gun.silent * (gun.silent in _GUN_FAULTS))
        for gun in shot.guns
        if gun.station == man.role
    )
    fate = "died" if man.fate == "died_of_wounds" else _FATES.get(man.fate or "", "")
    harm = (
        [fate]
        if man.health == "dead" and fate
        else ["spent" * man.spent, _WOUNDS.get(man.health), "frostbite" * man.frostbitten, fate]
    )
    return ManEntry(job, guns, name, man.kills, ", ".join(filter(None, harm)))


def _sections(names: Mapping[str, str], shot: Snapshot, homes: Mapping[str, str]) -> Iterator[SectionEntry]:
    """The last is for damage that the log puts in no one section."""
    notes = defaultdict(list, {key: [counted(hits, "hit")] for key, hits in shot.shells.items()})
    for part in shot.parts:
        state = "out" if part.failed else f"{part.hits} of {part.fails_at}"
        notes[homes.get(part.part, "")].append(f"{lower_first(part.name)} {state}")
    notes[""] += ["strained by a flak burst"] * shot.burst
    for key, name in {**names, **({"": "Also"} if notes[""] else {})}.items():
        yield SectionEntry(key, name, shot.shells.get(key, 0), "; ".join(notes[key]))


def _where_hit(log: Sequence[LogLine], charts: Mapping[str, str]) -> dict[str, str]:
    """Each damaged part's section. An attack's shells are all placed, and then rolled for in that order."""
    homes, waiting, placing, section, turn = {}, list[str](), list[str](), "", 0
    for line in log:
        if line.turn != turn:
            waiting, placing, section, turn = [], [], "", line.turn
        if line.kind == events.SHELL_STRIKES:
            placing.append(str(line.facts.get("section")))
        elif line.kind == events.WALKING_HIT:
            placing = str(line.facts.get("sections")).split()  # It replaces that fighter's other shells.
        elif line.kind == events.BURST_INSIDE:
            section = str(line.facts.get("section"))
        elif line.kind not in (events.GLANCING_SHELL, events.ROLL_AGAIN):
            waiting, placing = waiting + placing, []
        owners = [key for key, chart in charts.items() if line.roll and chart == line.roll.chart]
        if due := [key for key in waiting if key in owners]:
            waiting.remove(section := due[0])
        elif owners:
            section = owners[0] if len(owners) == 1 else ""  # The wings share a chart.
        elif line.facts.keys() >= {"man", "gun"}:
            section = ""  # What breaks in a gunner's hands is no work of the last shell.
        if line.kind in (events.PART_HIT, events.PART_FAILS, events.GUN_OUT):
            homes[str(line.facts.get("part") or line.facts.get("gun"))] = section if section in charts else ""
    return homes


def _engine_notes(shot: Snapshot, log: Sequence[LogLine]) -> Iterator[str]:
    for number, engine in enumerate(shot.engines, 1):
        zones = [line.zone for line in log if line.facts.get("engine") == number and line.tone != "plain"]
        burning = _last_of(log, "engine", number) in (events.ENGINE_FIRE, events.ENGINE_BURNS)
        if _last_of(log, "engine", number) == events.RUNAWAY_WILD or burning:
            yield f"no. {number} {'on fire' if burning else 'ran away'}"
        elif engine.state != "running":
            yield f"no. {number} {engine.state}" + (f" in zone {zones[-1]}" if zones else "")
        elif engine.oil is not None:
            yield f"no. {number} losing oil"


def _last_of(log: Sequence[LogLine], fact: str, value: object) -> str:
    return next((line.kind for line in reversed(log) if line.facts.get(fact) == value), "")


def _fuel(shot: Snapshot, log: Sequence[LogLine]) -> str:
    if any(line.facts.get("cause") == "fuel_fire" for line in log):
        return "on fire"
    return f"{', '.join(shot.leaking_tanks)} leaking" if shot.leaking_tanks else ""


def _bombing(log: Sequence[LogLine]) -> tuple[Ringed, ...]:
    flak = next((str(line.facts["weight"]) for line in log if line.kind == events.TARGET_FLAK), "")
    return (
        Ringed("Weather", tuple(events.TARGET_WEATHERS), _told(events.TARGET_WEATHERS, log)),
        Ringed("Flak", _FLAK, flak or _told({"none": events.NO_FLAK}, log)),
        Ringed("The run", tuple(_RUNS), _told(_RUNS, log) or _told({"off target": events.RUN_SPOILED}, log)),
    )


def _landing(shot: Snapshot, log: Sequence[LogLine]) -> tuple[Ringed, ...]:
    on_land = "base" if shot.zone == 1 else "field"
    where = {"landed": on_land, "crash_landed": on_land, "ditched": "sea"}.get(shot.ending, "")
    return (
        Ringed("Weather", tuple(events.BASE_WEATHERS), _told(events.BASE_WEATHERS, log)),
        Ringed("Where", _PLACES, where),
    )


def _told(kinds: Mapping[str, str], log: Sequence[LogLine]) -> str:
    """The word whose kind of entry comes first in the log."""
    words = {kind: word for word, kind in kinds.items()}
    return next((words[line.kind] for line in log if line.kind in words), "")
