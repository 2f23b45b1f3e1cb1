"""What a shell does: a section's damage chart, its follow-ups and their effects."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.charts.chart import Effect, Row
from bomber_campaign.charts.schema.contracts import WING_TIP
from bomber_campaign.charts.schema.table_rows import Section
from bomber_campaign.referee.log import Fact
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.crew import keep_controls_manned, wound
from bomber_campaign.rules.damage import engines
from bomber_campaign.rules.damage.fuel import leak_fuel
from bomber_campaign.rules.damage.parts import hit_part
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.flight.altitude import fight_oxygen_fire, hit_oxygen, lose_heat
from bomber_campaign.rules.moments.answering import Concerning, holds
from bomber_campaign.rules.state import Down, Flight

FLAK = "flak"


class Shell(Struct):
    """A shell in a section, and what its follow-up rolls have settled so far."""

    section: Section
    cause: str
    """The type of fighter that fired it, or FLAK."""
    position: str = ""
    engine: int = 0
    tank: str = ""
    rule: str = ""
    """The name of the house rule whose effects these are, if they are no shell's."""
    wave: int = 0
    skips: bool = False
    for_all: bool = False
    """Whether a whole squadron has the same dice for its rolls."""

    @property
    def concerning(self) -> Concerning:
        return Concerning(section=self.section.section, engine=self.engine, wave=self.wave)


HouseEffect = Callable[[Flight, Referee, Shell, Effect, Row], bool | None]
"""It returns False to end its row."""

HOUSE_EFFECTS: dict[str, HouseEffect] = {}
"""Filled by moments/house_effects.py, whose effects are built on the shells' own."""

_SILENT = {
    "if",
    "ask",
    "modify",
    "mark",
    "unmark",
    "may_abort",
    "must_abort",
    "engine_no",
    "cover",
    "weather",
    "skip",
    "no_bombs",
    "cover_to",
    "because",
    "move_on",
}
"""These tell nothing, so a row's sentence waits until they have changed the state."""


def count_shell(flight: Flight, section: str) -> None:
    flight.shells[section] = flight.shells.get(section, 0) + 1


def resolve_shell(flight: Flight, referee: Referee, shell: Shell) -> None:
    if "shell" not in flight.theatre.house.moments or happen(flight, referee, "shell", shell):
        apply_row(flight, referee, shell, referee.roll(shell.section.chart))


def happen(flight: Flight, referee: Referee, moment: str, scene: Shell) -> bool:
    """The rows of moments.csv. Returns whether the printed step that follows is to be taken."""
    skipped = False
    for happening in flight.theatre.house.moments[moment]:
        if holds(flight, happening.when, scene.concerning):
            own = replace(scene, rule=happening.row.result, cause=scene.cause or happening.row.result)
            own.for_all = happening.for_all
            _apply_effects(flight, referee, own, happening.row, happening.row.sentence)
            skipped |= own.skips
    return not skipped


def apply_row(flight: Flight, referee: Referee, shell: Shell, row: Row) -> None:
    """A row with no sentence of its own has its result told, unless a shell's effects will speak for it."""
    untold = row.sentence or (row.result if shell.rule or row.verb in _SILENT else "")
    _apply_effects(flight, referee, shell, row, untold if referee.watched else "")


def _apply_effects(flight: Flight, referee: Referee, shell: Shell, row: Row, untold: str) -> None:
    for effect in row.effects:
        if effect.verb == "none" or (effect.verb == "only" and not _holds(flight, shell, effect.words[0])):
            if referee.watched and not (untold or shell.rule):
                referee.tell(events.SUPERFICIAL, section=shell.section.section, **_struck(shell))
            break
        if untold and effect.verb not in _SILENT:
            referee.tell(events.HAPPENINGS[row.tone], sentence=untold, **_struck(shell))
            untold = ""
        if effect.verb not in HOUSE_EFFECTS:
            _apply(flight, referee, shell, effect)
        elif HOUSE_EFFECTS[effect.verb](flight, referee, shell, effect, row) is False:
            referee.flush()
            untold = ""
            break
    if untold:
        referee.tell(events.HAPPENINGS[row.tone], sentence=untold, **_struck(shell))
    # Both pilots roll for their wounds before anyone is asked to take over.
    keep_controls_manned(flight, referee)


def _struck(shell: Shell) -> dict[str, Fact]:
    struck: dict[str, Fact] = {"tank": shell.tank, "engine": shell.engine}
    return {name: which for name, which in struck.items() if which}


def _holds(flight: Flight, shell: Shell, condition: str) -> bool:
    return flight.bombs == "aboard" if condition == "bombs_aboard" else shell.section.wing == condition


def _apply(flight: Flight, referee: Referee, shell: Shell, effect: Effect) -> None:
    match effect.verb, *effect.words:
        case "roll", chart if shell.for_all:
            apply_row(flight, referee, shell, referee.roll_for_all(given.here(flight, chart), chart))
        case "roll", chart:
            apply_row(flight, referee, shell, referee.roll(chart))
        case "wound", station:
            _wound_whoever_is_at(flight, referee, shell, station)
        case "damage", part:
            hit_part(flight, referee, part, shell.position)
        case "damage_wing", part:
            hit_part(flight, referee, f"{shell.section.wing}_{part}", shell.position)
        case "heat_out", station:
            lose_heat(flight, referee, station)
        case "oxygen_hit", station:
            hit_oxygen(flight, referee, station)
        case ("oxygen_fire",):
            fight_oxygen_fire(flight, referee, shell.section.section)
        case "bail_out", how:
            printed = "fuel_fire" if shell.tank else "airframe" if how == "uncontrolled" else "systems"
            raise Down(how, shell.rule or printed)
        case ("explode",):
            raise Down("destroyed", shell.rule or "bombs")
        case _:
            _apply_in_wing(flight, referee, shell, effect)


def _apply_in_wing(flight: Flight, referee: Referee, shell: Shell, effect: Effect) -> None:
    match effect.verb:
        case "engine":
            shell.engine = flight.aircraft.engines_of(shell.section.wing)[: effect.numbers[0]][-1]
            referee.tell(events.ENGINE_HIT, engine=shell.engine)
        case "stop_engine":
            engines.stop_engine(flight, referee, shell.engine)
        case "runaway":
            engines.run_away(flight, referee, shell.engine)
        case "engine_fire":
            engines.fight_engine_fire(flight, referee, shell.engine)
        case "oil_leak":
            engines.leak_oil(flight, referee, shell.engine)
        case "tank":
            tanks = (WING_TIP, *flight.aircraft.tanks)
            shell.tank = f"{shell.section.wing} {effect.words[0] if effect.words[0] in tanks else tanks[-1]}"
            referee.tell(events.TANK_HIT, tank=shell.tank)
        case "fuel_leak":
            leak_fuel(flight, referee, shell.tank)


def _wound_whoever_is_at(flight: Flight, referee: Referee, shell: Shell, station: str) -> None:
    if man := flight.man_at(station):
        referee.tell(events.MAN_HIT, man=man.role)
        wound(flight, referee, man, shell.cause)
    elif station in flight.aircraft.stations:
        referee.tell(events.EMPTY_STATION_HIT, station=station)
