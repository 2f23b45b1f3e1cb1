"""From a snapshot of the bomber to what the ship's panel shows."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from bomber_campaign.campaign.portraits import Portrait, after_harm
from bomber_campaign.campaign.roster import Airman, Bomber
from bomber_campaign.charts.theatre import Failure, Theatre
from bomber_campaign.english import capital, counted, signed
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.short_names import short_gun_name, short_job, short_part_name
from bomber_campaign.gui.mission.ship.ship_view import (
    Callout,
    CrewRow,
    GunLoad,
    Health,
    Scars,
    SectionTip,
    ShipView,
)
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.rules import events, forecast
from bomber_campaign.rules.flight.briefing import Experience
from bomber_campaign.saves.snapshot import GunShot, ManShot, PartShot, Snapshot, StationShot

_HEALTH = {
    "unhurt": (Health.FIT, "", ""),
    "wounded": (Health.LIGHT, "light wound", "Lightly wounded: no ace's bonus. Another wound will slow him."),
    "impaired": (Health.LIGHT, "two wounds", "Impaired: worse at the guns, the bombsight and bailing out."),
    "disabled": (Health.SERIOUS, "badly wounded", "Disabled: he can do nothing, not even bail out."),
    "dead": (Health.KILLED, "killed", ""),
}
_SPENT = "spent", "Spent with strain: worse at the guns, the bombsight and bailing out."
_RETURNS = {"evaded": "evaded", "rescued": "picked up", "parachuted": "down safely"}
SILENCES = {
    "overboard": "It was thrown out to save weight",
    "knocked out": "It will not fire again on this flight",
    "jammed": "It cannot fire until it is cleared",
    "empty": "It can be refilled in a lull, if another gun can lend to it",
    "no power": "It cannot be turned",
    "unmanned": "It needs a fit man at its station",
    "gunner busy": "Its gunner has other work just now",
}


def picture_ship(
    shot: Snapshot,
    theatre: Theatre,
    bomber: Bomber,
    crew: Mapping[str, Airman],
    experience: Mapping[str, Experience] | None = None,
    faces: Mapping[int | None, Portrait] | None = None,
    log: Sequence[LogLine] = (),
) -> ShipView:
    """`crew` and `experience` are by role, `faces` by id. Only the `log` tells of fires."""
    theatre = theatre.flying(bomber.type) if bomber.type in theatre.types else theatre
    rows = _Rows(shot, theatre, crew, experience or {}, faces or {})
    burning = fires(log)
    notes = (
        *(Callout(each, "On fire", each.replace("_", " "), icon="fire") for each in sorted(burning)),
        *callouts(shot, theatre, bomber.type),
    )
    running = sum(engine.state == "running" for engine in shot.engines)
    fuel = "" if shot.fuel_turns is None else f"fuel for {counted(shot.fuel_turns, 'turn')}"
    return ShipView(
        bomber.art,
        scars_of(shot, theatre, bomber.type, burning),
        notes,
        rows.all(),
        holes(shot, notes),
        note=f"{counted(running, 'engine')} turning · {fuel or counted(shot.extinguishers, 'extinguisher')}",
        heading=f"The {theatre.air_force.ship}",
    )


class _Rows:
    def __init__(
        self,
        shot: Snapshot,
        theatre: Theatre,
        crew: Mapping[str, Airman],
        past: Mapping[str, Experience],
        faces: Mapping[int | None, Portrait],
    ) -> None:
        self._faces = faces
        self._shot, self._figures, self._crew, self._past = shot, theatre.figures, crew, past

    def all(self) -> tuple[CrewRow, ...]:
        """A man at no station keeps the row that he left, or his own, or failing that any that is free."""
        shown = {man.station: man for man in self._shot.men if man.station}
        away = [man for man in self._shot.men if not man.station]
        shown |= {man.left_from: man for man in away if man.left_from and man.left_from not in shown}
        shown |= {man.role: man for man in away if man.role not in shown and man not in shown.values()}
        free = [each.station for each in self._shot.stations if each.station not in shown]
        shown |= dict(zip(free, [man for man in away if man not in shown.values()], strict=False))
        return tuple(
            self._row(number, station, shown[station.station])
            if station.station in shown
            else self._unmanned(number, station)
            for number, station in enumerate(self._shot.stations, 1)
        )

    def _unmanned(self, number: int, station: StationShot) -> CrewRow:
        """An aircraft may have more stations than men."""
        guns = tuple(_load(gun) for gun in self._shot.guns if gun.station == station.station)
        role, tip = short_job(station.name), "She has more stations than men."
        return CrewRow(station.station, number, "", role, Health.VACANT, "", guns, tip=tip, extra=True)

    def _row(self, number: int, station: StationShot, man: ManShot) -> CrewRow:
        airman, past = self._crew[man.role], self._past.get(man.role, Experience())
        health, note, cost = _HEALTH[man.health]
        troubles = [(note, cost), *[_SPENT] * man.spent, *self._troubles(station, man)]
        if not man.aboard and man.health != "dead":
            health, troubles = Health.VACANT, [("bailed out", "")]
        if man.returned in _RETURNS and man.health != "dead":
            troubles = [(_RETURNS[man.returned], ""), (note, cost)]
        if man.fate not in (None, "fit", "killed"):
            troubles = [(str(man.fate).replace("_", " "), "")]
        distinctions = forecast.distinctions(self._figures, past.missions, past.kills + man.kills)
        record = f"{airman.rank}, of {airman.town}: {counted(past.kills + man.kills, 'kill')}"
        belongs = station.station in (man.station, man.left_from, man.role)
        role = station.name if belongs else f"Was {airman.job.lower()}"
        return CrewRow(
            station.station,
            number,
            airman.name,
            short_job(role),
            health,
            ", ".join(note for note, _ in troubles if note),
            tuple(_load(gun) for gun in self._shot.guns if gun.station == station.station),
            ("kill",) * ("ace" in distinctions) + ("frostbite",) * man.frostbitten,
            tips.lines(", ".join((record, *distinctions)), *(cost for _, cost in troubles)),
            after_harm(self._faces[airman.id], man.health, man.fate) if airman.id in self._faces else None,
        )

    def _troubles(self, station: StationShot, man: ManShot) -> list[tuple[str, str]]:
        if not man.station:
            return [("laid aside", "He is at no station.")] * man.aboard
        needs = self._figures.hampered_needs
        possible = (
            (station.trapped, "trapped", "He cannot fire, move or bail out."),
            (man.frostbitten, "frostbite", f"Frostbitten: he needs a {needs} to hit."),
            (station.no_oxygen, "no oxygen", "He must move to a station with oxygen, or we must go low."),
            (station.cold, "no heat", "Unless we go low he will risk frostbite."),
            (man.station != man.role, "", f"He took off as {self._crew[man.role].job.lower()}."),
        )
        return [(note, cost) for holds, note, cost in possible if holds]


def _load(gun: GunShot) -> GunLoad:
    fault = {"knocked out": "out", "overboard": "gone", "jammed": "jammed", "no power": "stuck"}.get(
        gun.silent, ""
    )
    return GunLoad(short_gun_name(gun.name), gun.bursts, gun.full, fault, SILENCES.get(gun.silent, ""))


_EFFECTS = {
    "off_target": "bombs will miss",
    "abort_cause": "cause to turn back",
    "bombs_stuck": "cannot drop bombs",
    "no_navigation": "slow when alone",
    "no_intercom": "gunners hampered",
    "no_radio": "no distress call",
    "no_evasion": "cannot evade",
    "no_gear": "belly landing",
    "no_feathering": "a runaway is fatal",
    "no_engine_extinguishers": "a fire is fatal",
    "no_oxygen": "must fly low",
    "heat_out": "heat lost",
    "trap": "gunner trapped",
    "starve": "guns will run dry",
    "bail_out": "she breaks up",
}


def fires(log: Sequence[LogLine]) -> frozenset[str]:
    """The sections that are alight. A fire is put out or ends the flight, so there is never a second."""
    struck = burning = ""
    for line in log:
        if line.kind == events.TANK_HIT:
            struck = _wing_of(str(line.facts["tank"]))
        elif line.kind == events.SHELL_STRIKES:
            struck = str(line.facts["section"])
        elif line.kind == events.ENGINE_FIRE:
            burning = f"engine_{line.facts['engine']}"
        elif line.kind == events.OXYGEN_FIRE:
            burning = str(line.facts["section"])
        elif line.kind in (events.FIRE_OUT, events.ENGINE_FIRE_OUT, events.BLAZE_OUT):
            burning = ""
        elif line.facts.get("cause") == "fuel_fire":
            burning = struck
    return frozenset({burning} - {""})


def scars_of(shot: Snapshot, theatre: Theatre, aircraft: str, burning: frozenset[str]) -> Scars:
    engines = {f"engine_{number}": engine for number, engine in enumerate(shot.engines, 1)}
    stopped = frozenset(name for name, engine in engines.items() if engine.state != "running")
    homes = _homes(theatre, aircraft)
    broken = (part for part in shot.parts if part.failed and part.part not in theatre.all_guns)
    failed = [(_home(part, homes), part) for part in broken]
    # A wing fails as a whole only with something that took many hits, such as its root.
    whole = {section for section, part in failed if part.part in homes or part.fails_at > 1}
    return Scars(
        tuple(shot.shells.items()),
        stopped | (whole - {""}),
        frozenset(section for section, _ in failed if section) - whole,
        stopped,
        frozenset(name for name, engine in engines.items() if engine.state == "windmilling"),
        frozenset(name for name, engine in engines.items() if engine.oil is not None),
        frozenset(map(_wing_of, shot.leaking_tanks)),
        burning,
    )


def _wing_of(tank: str) -> str:
    return "starboard_wing" if tank.startswith("starboard") else "port_wing"


def callouts(shot: Snapshot, theatre: Theatre, aircraft: str) -> tuple[Callout, ...]:
    """The gravest first. Mere holes cost nothing, and get none."""
    failed = {part.part for part in shot.parts if part.failed}
    parts = sorted(shot.parts, key=lambda part: not part.failed)
    homes = _homes(theatre, aircraft)
    return (*_airframe(shot), *(_part(part, failed, theatre, _home(part, homes)) for part in parts))


def holes(shot: Snapshot, notes: tuple[Callout, ...]) -> tuple[SectionTip, ...]:
    """Tooltips for the holed sections that have no call-out."""
    return tuple(
        SectionTip(key, f"{capital(key.replace('_', ' '))}: {counted(count, 'shell hit')}")
        for key, count in shot.shells.items()
        if all(note.section != key for note in notes)
    )


def _airframe(shot: Snapshot) -> Iterator[Callout]:
    yield from (Callout("", name, "") for name in shot.marks)
    if shot.fuel_turns is not None and not shot.leaking_tanks:
        yield Callout("", "Short of fuel", f"{counted(shot.fuel_turns, 'turn')} left")
    elif shot.fuel_turns is not None:
        wing = _wing_of(shot.leaking_tanks[0])
        tip = f"Leaking: {', '.join(shot.leaking_tanks)}. When the fuel is gone she must come down."
        yield Callout(wing, "Fuel leak", f"{counted(shot.fuel_turns, 'turn')} left", tip)
    if shot.burst:
        yield Callout("", "Flak burst", "beyond repair", "She is slow, cannot evade, and will land badly.")
    for number, engine in enumerate(shot.engines, 1):
        where = f"engine_{number}"
        if engine.state != "running":
            laden = "is slow" if shot.formation == "none" else "cannot keep formation"
            tip = f"She {laden} while she has the bombs. With half her engines stopped she must turn back."
            drag = "The propeller's drag makes her slow." * (engine.state == "windmilling")
            yield Callout(where, f"E{number}: stopped", engine.state, tips.lines(drag, tip))
        elif engine.oil is not None:
            left = f"{counted(engine.oil, 'zone')} left" if engine.oil > 0 else "stops this turn"
            yield Callout(where, f"E{number}: oil leak", left, "When the oil is gone the engine stops.")


def _part(part: PartShot, failed: set[str], theatre: Theatre, section: str) -> Callout:
    failures = forecast.if_part_fails(theatre, part.part, failed)
    costs = _costs(failures.pop("")) + ["cannot fire"] * (part.part in theatre.all_guns)
    threats = [
        f"If the {theatre.parts[other].name.lower()} goes too: {', '.join(_costs(following))}."
        for other, following in failures.items()
    ]
    name, cost = (
        short_part_name(part.name),
        ", ".join(dict.fromkeys(costs)),
    )
    if part.failed:
        tip = tips.lines(f"{capital(cost)}." if cost else "By itself this costs nothing.", *threats)
        return Callout(section, name, f"out: {costs[0]}" if costs else "out", tip, brief="out")
    tip = tips.lines(f"It fails at {part.fails_at} hits" + (f": {cost}." if cost else "."), *threats)
    return Callout(section, name, f"hits {part.hits} of {part.fails_at}", tip)


def _costs(failures: list[Failure]) -> list[str]:
    costs = []
    for failure in failures:
        row = failure.row
        rolls = (("landing", row.landing), ("ditching", row.ditching), ("bomb run", row.bomb_run))
        named = (effect.words[0] if effect.verb == "fault" else effect.verb for effect in failure.effects)
        costs += [f"{roll} {signed(value)}" for roll, value in rolls if value]
        costs += [_EFFECTS[name] for name in named if name in _EFFECTS]
    return costs


def _home(part: PartShot, homes: dict[str, str]) -> str:
    """Both wings share a chart, which leaves the side unsaid."""
    side = part.part.partition("_")[0]
    return homes.get(part.part) or (f"{side}_wing" if side in ("port", "starboard") else "")


@cache
def _homes(theatre: Theatre, aircraft: str) -> dict[str, str]:
    """The section of the fuselage that each part is in, going by the damage charts that name it."""
    sections = theatre.aircraft[aircraft].sections.values() if aircraft in theatre.aircraft else ()
    return {
        word: section.section
        for section in reversed([each for each in sections if each.wing == "no"])
        for chart_id, cases in theatre.charts.items()
        if chart_id.partition(".")[0] == section.chart
        for chart in cases.values()
        for row in chart.rows
        for effect in row.effects
        for word in effect.words
        if effect.verb == "damage"
    }
