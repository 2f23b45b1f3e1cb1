"""The Convention Game: speeds, altitude, and what any aircraft meets on its way."""

from collections.abc import Container

from bomber_campaign.referee.referee import Referee
from bomber_campaign.tabletop.battle_state import Battle, Craft, Pose
from bomber_campaign.tabletop.convention.damage import ELEVATOR, clouds, crash, meet_cloud
from bomber_campaign.tabletop.convention.tables import Tables
from bomber_campaign.tabletop.game import fly
from bomber_campaign.tabletop.hexes import Hex, step
from bomber_campaign.tabletop.orders import Option

Place = tuple[int, int, int]
"""A hex and a level."""

DIVES = {"dive": 1, "steep dive": 2}


def speed_of(tables: Tables, battle: Battle, craft: Craft, attitude: str) -> int:
    """Lost engines slow it in proportion. A single engine, once hit, gives one hex less each turn."""
    kind = tables.types[craft.type]
    full = kind.dive_speed if attitude in DIVES else kind.climb_speed if attitude == "climb" else kind.speed
    if kind.engines == 1:
        return max(1, full - _hexes_lost(battle, craft))
    working = kind.engines - craft.engines_lost
    return max(1, (2 * full * working + kind.engines) // (2 * kind.engines))


def _hexes_lost(battle: Battle, craft: Craft) -> int:
    return battle.turn - craft.engine_hit_on if craft.engines_lost else 0


def crash_the_powerless(tables: Tables, battle: Battle, referee: Referee) -> None:
    for craft in battle.flying():
        kind = tables.types[craft.type]
        if kind.engines == 1 and _hexes_lost(battle, craft) >= kind.speed:
            crash(tables, battle, craft, "its engine has stopped", referee)


def altitude_after(tables: Tables, craft: Craft, attitude: str) -> tuple[int, int] | None:
    """Its level and climb marks, or None if damage or an altitude limit forbids the attitude."""
    level, marks = craft.pose.level, craft.climb_marks
    if attitude == "level":
        return level, marks
    if ELEVATOR in craft.conditions:
        return None
    if attitude in DIVES:
        return (level - DIVES[attitude], 0) if level > DIVES[attitude] else None
    if level >= tables.settings.levels:
        return None
    return (level + 1, 0) if marks + 1 >= tables.types[craft.type].climbs else (level, marks + 1)


def places_taken(battle: Battle, *but: Craft) -> set[Place]:
    moving = {craft.id for craft in but}
    return {(each.pose.x, each.pose.y, each.pose.level) for each in battle.flying() if each.id not in moving}


def straight_path(start: Pose | Hex, heading: int, hexes: int) -> list[Hex]:
    return [step(start, heading, away) for away in range(1, hexes + 1)]


def on_to_free_hex(
    tables: Tables, path: list[Hex], heading: int, altitude: tuple[int, int], taken: Container[Place]
) -> Option:
    """A move that has no alternative: it goes on past a collision, and ends if it leaves the board."""
    level, marks = altitude
    while (*path[-1], level) in taken:
        path = [*path, step(path[-1], heading)]
    off = [number for number, place in enumerate(path) if not tables.board.holds(*place)]
    path = path[: off[0] + 1] if off else path
    return Option("straight on", Pose(*path[-1], heading, level), tuple(path), bool(off), climb_marks=marks)


def clouds_met(battle: Battle, craft: Craft, move: Option) -> list[str]:
    """Who made each cloud on a move. Altitude changes only at the end of it."""
    assert move.pose is not None
    passed = {(*place, craft.pose.level) for place in move.path} | {(*move.pose[:2], move.pose.level)}
    return [cloud.by for cloud in clouds(battle) if (*cloud.pose[:2], cloud.pose.level) in passed]


def fly_all(
    tables: Tables,
    battle: Battle,
    moves: list[tuple[Craft, Option]],
    referee: Referee,
    kind: str,
    **facts: str,
) -> None:
    """Make some moves as one entry in the log, and then roll for each cloud flown through."""
    met = [(craft, by) for craft, move in moves for by in clouds_met(battle, craft, move)]
    for craft, move in moves:
        fly(craft, move)
    referee.tell(kind, **facts)
    for craft, by in met:
        if craft.flying:
            meet_cloud(tables, battle, craft, by, referee)
