"""The call-outs round the ship's drawing: what is wrong, and what it costs."""

from collections.abc import Iterator
from functools import cache

from bomber_campaign.charts.theatre import Failure, Theatre
from bomber_campaign.english import capital, counted, signed
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.mission.ship.ship_view import Callout, Part
from bomber_campaign.rules import forecast
from bomber_campaign.saves.snapshot import PartShot, Snapshot

_UNCROWDED = 6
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


def damaged_sections(shot: Snapshot) -> frozenset[str]:
    engines = enumerate(shot.engines, 1)
    hurt = [f"engine_{n}" for n, engine in engines if engine.state != "running" or engine.oil is not None]
    return frozenset((*shot.shells, *hurt))


def callouts(shot: Snapshot, theatre: Theatre, aircraft: str) -> tuple[Callout, ...]:
    """The gravest first. Mere holes are noted only while there is room, in a section with nothing worse."""
    failed = {part.part for part in shot.parts if part.failed}
    parts = sorted(shot.parts, key=lambda part: not part.failed)
    homes = _homes(theatre, aircraft)
    notes = [*_airframe(shot), *(_part(part, failed, theatre, _home(part, homes)) for part in parts)]
    sections = theatre.aircraft[aircraft].sections if aircraft in theatre.aircraft else {}
    holes = [
        Callout(key, sections[key].name, counted(count, "shell hit"), "Holes alone cost nothing.", "flak")
        for key, count in shot.shells.items()
        if key in sections and all(note.section != key for note in notes)
    ]
    return (*notes, *holes[: max(0, _UNCROWDED - len(notes))])


def holes(shot: Snapshot, notes: tuple[Callout, ...]) -> tuple[Part, ...]:
    """Tooltips for the holed sections that have no call-out."""
    return tuple(
        Part(key, f"{capital(key.replace('_', ' '))}: {counted(count, 'shell hit')}")
        for key, count in shot.shells.items()
        if all(note.section != key for note in notes)
    )


def _airframe(shot: Snapshot) -> Iterator[Callout]:
    if shot.fuel_turns is not None:
        wing = "starboard_wing" if shot.leaking_tanks[0].startswith("starboard") else "port_wing"
        tip = f"Leaking: {', '.join(shot.leaking_tanks)}. When the fuel is gone she must come down."
        yield Callout(wing, "Fuel leak", f"{counted(shot.fuel_turns, 'turn')} left", tip)
    if shot.burst:
        yield Callout("", "Flak burst", "beyond repair", "She is slow, cannot evade, and will land badly.")
    for number, engine in enumerate(shot.engines, 1):
        where = f"engine_{number}"
        if engine.state != "running":
            laden = "is slow" if shot.formation == "none" else "cannot keep formation"
            tip = f"With one engine stopped she {laden} while she has the bombs. With two she must turn back."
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
        part.name.replace("Starboard", "Stbd").removesuffix(" equipment"),
        ", ".join(dict.fromkeys(costs)),
    )
    if part.failed:
        tip = tips.lines(f"{capital(cost)}." if cost else "By itself this costs nothing.", *threats)
        return Callout(section, name, f"out: {costs[0]}" if costs else "out", tip)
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
