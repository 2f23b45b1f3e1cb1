"""What a shell does: a section's damage chart, its follow-ups and their effects."""

from msgspec import Struct

from bomber_campaign.charts.chart import Effect, Row
from bomber_campaign.charts.schema.table_rows import Section
from bomber_campaign.referee.log import Fact
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.crew import keep_controls_manned, wound
from bomber_campaign.rules.damage import engines
from bomber_campaign.rules.damage.fuel import leak_fuel
from bomber_campaign.rules.damage.parts import hit_part
from bomber_campaign.rules.flight.altitude import fight_oxygen_fire, hit_oxygen, lose_heat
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


def count_shell(flight: Flight, section: str) -> None:
    flight.shells[section] = flight.shells.get(section, 0) + 1


def resolve_shell(flight: Flight, referee: Referee, shell: Shell) -> None:
    apply_row(flight, referee, shell, referee.roll(shell.section.chart))


def apply_row(flight: Flight, referee: Referee, shell: Shell, row: Row) -> None:
    for effect in row.effects:
        if effect.verb == "none" or (effect.verb == "only" and not _holds(flight, shell, effect.words[0])):
            struck: dict[str, Fact] = {"tank": shell.tank, "engine": shell.engine}
            struck = {name: which for name, which in struck.items() if which}
            referee.tell(events.SUPERFICIAL, section=shell.section.section, **struck)
            break
        _apply(flight, referee, shell, effect)
    # Both pilots roll for their wounds before anyone is asked to take over.
    keep_controls_manned(flight, referee)


def _holds(flight: Flight, shell: Shell, condition: str) -> bool:
    return flight.bombs == "aboard" if condition == "bombs_aboard" else shell.section.wing == condition


def _apply(flight: Flight, referee: Referee, shell: Shell, effect: Effect) -> None:
    match effect.verb, *effect.words:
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
            raise Down(how, "fuel_fire" if shell.tank else "airframe" if how == "uncontrolled" else "systems")
        case ("explode",):
            raise Down("destroyed", "bombs")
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
            tanks = flight.aircraft.tanks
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
