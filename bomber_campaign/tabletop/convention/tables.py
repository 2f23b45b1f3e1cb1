"""The Convention Game's figures, set-up and charts."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Struct

from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.chart import Charts
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.reading.table_kinds import Table
from bomber_campaign.charts.schema.columns import About
from bomber_campaign.charts.schema.effects import Number, Verb, Verbs
from bomber_campaign.tabletop import loading
from bomber_campaign.tabletop.hexes import HexBoard

ORDER, SLIP, SPECIAL, SPIN = "Order", "Slip", "Special", "Spin"

_ATTITUDES = {"level": Verb("Fly level."), "climb": Verb("Climb."), "dive": Verb("Dive.")}
_VERBS: dict[str, Verbs] = {
    ORDER: _ATTITUDES | {"slip": Verb("Roll on Slip."), "brake": Verb("Fly level, braking.")},
    SLIP: {"port": Verb("Slip to port."), "starboard": Verb("Slip to starboard.")},
    SPIN: _ATTITUDES,
    SPECIAL: {
        "none": Verb("A miss."),
        "hits": Verb("Fill hit boxes.", (Number(1, 99),)),
        "abort": Verb("A fighter must leave the board."),
        "elevator": Verb("No more climbing or diving."),
        "rudder": Verb("No more turns, slips or half loops."),
        "engine": Verb("An engine is lost."),
        "cockpit": Verb("A pilot is lost."),
        "explode": Verb("The aircraft explodes."),
        "stray": Verb("Hits on the nearest other aircraft.", (Number(1, 99),)),
        "jam": Verb("The firer cannot shoot next turn."),
        "again": Verb("Roll the attack again."),
    },
}


class Type(loading.AircraftType, frozen=True, kw_only=True):
    speed: Annotated[int, About("Hexes a move, level.", 1, 15)]
    climb_speed: Annotated[int, About("Hexes a move, climbing.", 1, 15)]
    dive_speed: Annotated[int, About("Hexes a move, diving.", 1, 15)]
    brake: Annotated[int, About("The most it may take off its speed.", 0, 15)]
    climbs: Annotated[int, About("Climbs that gain a level.", 1, 9)]
    engines: Annotated[int, About("Engines fitted.", 1, 8)]
    pilots: Annotated[int, About("Cockpit hits that put it out of control.", 1, 4)]
    run: Annotated[int, About("Straight hexes before a turn, slip or half loop.", 1, 15)] = 1


class ConventionGun(Struct, frozen=True):
    """An aircraft fires with the first of its rows whose arc holds the target."""

    aircraft: Annotated[str, About("The type.", refers="aircraft")]
    dice: Annotated[int, About("The fire factor.", 1, 8)]
    sides: Annotated[int, About("The dice's sides, and so the guns' reach.", 2, 20)]
    arc_from: Annotated[int, About("Degrees clockwise from the nose.", -360, 360)]
    arc_to: Annotated[int, About("Degrees clockwise from the nose.", -360, 360)]


class ConventionSettings(Struct, frozen=True):
    columns: Annotated[int, About("The board's length.", 5, 200)]
    rows: Annotated[int, About("The board's width.", 3, 100)]
    levels: Annotated[int, About("The highest altitude.", 1, 99)]
    turns: Annotated[int, About("The last turn.", 1, 200)]
    half_loop: Annotated[int, About("The hexes of movement that a half loop costs.", 1, 15)]
    hit_points: Annotated[int, About("For each hit on a bomber.", 0, 99)]
    kill_points: Annotated[int, About("For a bomber destroyed.", 0, 99)]
    hit_penalty: Annotated[int, About("For each hit suffered.", 0, 99)]
    loss_penalty: Annotated[int, About("For a fighter lost.", 0, 99)]
    points_to_win: Annotated[int, About("The flights' total that wins.", -999, 9999)]


class Tables(Struct, frozen=True):
    settings: ConventionSettings
    board: HexBoard
    types: Mapping[str, Type]
    guns: Mapping[str, tuple[ConventionGun, ...]]
    forces: loading.Forces
    charts: Charts


TABLES = loading.files_of(
    ConventionSettings, Type, loading.HexStart, Table("guns", ConventionGun, ("aircraft",), grouped=True)
)


def load(mods: Sequence[Mod]) -> Tables:
    reading = loading.lay_tables("convention", TABLES, mods)
    types = {each.aircraft: each for each in reading.records(Type)}
    guns = {
        name: tuple(gun for gun in reading.records(ConventionGun) if gun.aircraft == name) for name in types
    }
    forces = loading.read_forces(reading, types, loading.HexStart)
    charts = loading.read_charts(reading, _VERBS)
    settings = loading.read_settings(reading, ConventionSettings)
    board = HexBoard(settings.columns, settings.rows)
    tables = Tables(settings, board, types, guns, forces, charts)
    loading.check_hex_starts(reading, forces, board, bomber_hexes=1, levels=True)
    _check(reading, tables)
    reading.problems.raise_any()
    return tables


def _check(reading: Reading, tables: Tables) -> None:
    for kind in tables.types.values():
        if kind.role == "escort":
            reading.report(kind, "role", "the Convention Game has no escorts")
        if not tables.guns[kind.aircraft]:
            reading.report(kind, "aircraft", f"{kind.aircraft} has no row in guns.csv")
    for start in tables.forces.starts:
        if start.level > tables.settings.levels:
            reading.report(start, "level", f"the highest level is {tables.settings.levels}")
    for chart in tables.charts.get(SPECIAL, {}).values():
        again = sum(effect.verb == "again" for row in chart.outcomes for effect in row.effects)
        if 5 * again > len(chart.outcomes):
            cause = 'more than one roll in five says "again", so an attack might never end'
            reading.problems.add(chart.rows[0].place, "effect", cause)
