"""Box Formation: where an aircraft may fly."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import astuple

from bomber_campaign.referee.referee import Referee
from bomber_campaign.tabletop.battle_state import Battle, Craft, Pose, Role
from bomber_campaign.tabletop.box.tables import Tables
from bomber_campaign.tabletop.game import fly
from bomber_campaign.tabletop.hexes import COMPASS, Hex, offset, step
from bomber_campaign.tabletop.orders import LEAVE, Option, Unit, describe, take_orders

_SIDES = (("left", -60), ("right", 60))


class _Route(Struct, frozen=True, gc=False):
    """A move from the origin. No aircraft may lie on `run`, the hexes of its Immelmann."""

    path: tuple[Hex, ...]
    heading: int
    steps: tuple[str, ...] = ()
    run: tuple[Hex, ...] = ()


def hexes_filled(craft: Craft, pose: Pose | None = None) -> tuple[Hex, ...]:
    """A bomber's tail fills the hex behind its nose."""
    pose = pose or craft.pose
    nose = (pose.x, pose.y)
    return (nose, step(pose, pose.heading, -1)) if craft.role == "bomber" else (nose,)


def occupants(battle: Battle, but: Craft) -> dict[Hex, Craft]:
    return {place: craft for craft in battle.flying() if craft is not but for place in hexes_filled(craft)}


def speed_of(tables: Tables, craft: Craft) -> int:
    return max(1, tables.types[craft.type].speed - craft.engines_lost)


def legal_moves(tables: Tables, battle: Battle, craft: Craft) -> dict[str, Option]:
    """Each free position that it can reach, by the plainest route, and one way off the board."""
    taken, bomber = occupants(battle, craft), craft.role == "bomber"
    q, r, heading, level = craft.pose
    holds, moves = tables.board.holds, {}
    run = 0 if bomber else tables.types[craft.type].immelmann
    speed = speed_of(tables, craft)
    inland = all(holds(*step(craft.pose, way, speed + 1)) for way in COMPASS)
    for routes in _routes(heading, speed, run, turns=not bomber):
        for route, label in routes:
            if route.run and any((q + dq, r + dr) in taken for dq, dr in route.run):
                continue
            path = tuple([(q + dq, r + dr) for dq, dr in route.path])
            pose = Pose(*path[-1], route.heading, level)
            if inland or all(holds(*place) for place in path):
                if not any(place in taken for place in hexes_filled(craft, pose)):
                    moves[_key(pose)] = Option(label, pose, path)
                break
            if LEAVE not in moves and _may_leave(tables, craft, path):
                moves[LEAVE] = Option(label, pose, path, leaves=True)
    return moves or _straight_on(tables, craft, taken)


def _may_leave(tables: Tables, craft: Craft, path: tuple[Hex, ...]) -> bool:
    """A move ends as it leaves the board, which a bomber may do only by the far end."""
    on_board = all(tables.board.holds(*place) for place in path[:-1])
    return on_board and (craft.role != "bomber" or tables.board.past_far_end(*path[-1]))


def _straight_on(tables: Tables, craft: Craft, taken: dict[Hex, Craft]) -> dict[str, Option]:
    pose, path = craft.pose, list[Hex]()
    while not path or any(place in taken for place in hexes_filled(craft, pose)):
        path.append(step(pose, pose.heading))
        pose = Pose(*path[-1], pose.heading, pose.level)
        if not tables.board.holds(pose.x, pose.y):
            return {LEAVE: Option("straight on", pose, tuple(path), leaves=True)}
    return {_key(pose): Option("straight on to the first free hex", pose, tuple(path))}


@cache
def _key(pose: Pose) -> str:
    column, row = offset(pose.x, pose.y)
    return f"{column},{row} {COMPASS[pose.heading]}"


@cache
def _routes(heading: int, speed: int, run: int, turns: bool) -> list[list[tuple[_Route, str]]]:
    """For each position within a move of the origin, the routes to it, plainest first."""
    every = sorted(
        (route for route in _extend(_Route((), heading), speed, run, turns, True) if route.path),
        key=lambda route: (sum(each != "ahead" for each in route.steps), len(route.path)),
    )
    found: dict[tuple[Hex, int], list[tuple[_Route, str]]] = {}
    for route in every:
        found.setdefault((route.path[-1], route.heading), []).append((route, describe(route.steps)))
    return list(found.values())


def _extend(route: _Route, left: int, run: int, turn: bool, slip: bool) -> Iterator[_Route]:
    """A move allows one turn, which is free, one sideslip and one Immelmann, in any order."""
    yield route
    path, heading, steps, ran = astuple(route)
    here = path[-1] if path else (0, 0)
    if left:
        ahead = _Route((*path, step(here, heading)), heading, (*steps, "ahead"), ran)
        yield from _extend(ahead, left - 1, run, turn, slip)
    for side, angle in _SIDES:
        if turn:
            turned = _Route(path, (heading + angle) % 360, (*steps, f"turn {side}"), ran)
            yield from _extend(turned, left, run, False, slip)
        if slip and left:
            slipped = _Route((*path, step(here, heading + angle)), heading, (*steps, f"slip {side}"), ran)
            yield from _extend(slipped, left - 1, run, turn, False)
    if 0 < run <= left:
        ran = tuple(step(here, heading, hexes) for hexes in range(1, run + 1))
        reversed_ = _Route((*path, *ran), (heading + 180) % 360, (*steps, "Immelmann"), ran)
        yield from _extend(reversed_, left - run, 0, turn, slip)


def move(role: Role, tables: Tables, battle: Battle, referee: Referee) -> None:
    """The owner chooses the order. The easternmost is offered first, to make room for those behind."""
    units = [Unit(craft.id) for craft in battle.flying(role)]
    if role == "bomber":
        units.sort(key=lambda unit: -offset(*battle.craft(unit.craft).pose[:2])[0])

    def options(unit: Unit) -> dict[str, Option]:
        return legal_moves(tables, battle, battle.craft(unit.craft))

    for unit, _, option in take_orders(referee, "move", battle, lambda: units, options):
        fly(battle.craft(unit.craft), option)
        left = "escaped" if role == "bomber" else "left"
        referee.tell(left if option.leaves else "moved", who=unit.craft, how=option.label)
