"""The Convention Game: the fighters' moves, and aircraft out of control."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from bomber_campaign.referee.referee import Referee
from bomber_campaign.tabletop.battle_state import INTERCEPTORS, Battle, Craft, Pose
from bomber_campaign.tabletop.convention import flying
from bomber_campaign.tabletop.convention.damage import ABORT, OUT_OF_CONTROL, RUDDER, clouds, crash
from bomber_campaign.tabletop.convention.routes import Handling, HexRoute, open_sky, search
from bomber_campaign.tabletop.convention.tables import SPIN, Tables
from bomber_campaign.tabletop.handfuls import roll_die
from bomber_campaign.tabletop.hexes import COMPASS, FACINGS, Hex, HexBoard, axial, span, step
from bomber_campaign.tabletop.orders import LEAVE, ManyOptions, Option, Options, Unit, describe, take_orders

ATTITUDES = ("level", "climb", "dive", "steep dive")


class Moves(ManyOptions):
    """A fighter's legal moves. There are thousands, so each is worked out only when it is asked for."""

    def __init__(self, tables: Tables, battle: Battle, craft: Craft) -> None:
        self._tables, self._craft, self._from = tables, craft, craft.pose
        self._taken = flying.places_taken(battle, craft)
        self._clouds = {each.pose[:2] for each in clouds(battle) if each.pose.level == craft.pose.level}
        after = {attitude: flying.altitude_after(tables, craft, attitude) for attitude in ATTITUDES}
        self.altitudes = {attitude: altitude for attitude, altitude in after.items() if altitude}
        self.handling = {attitude: _handling(tables, battle, craft, attitude) for attitude in self.altitudes}

    @staticmethod
    def key(attitude: str, place: Hex, heading: int) -> str:
        """`place` is counted from where the fighter is."""
        return f"{attitude},{place[0]},{place[1]},{COMPASS[heading]}"

    def __getitem__(self, key: str) -> Option:
        if key == LEAVE:
            move = self._way_off
        else:
            try:
                attitude, dq, dr, facing = key.split(",")
                place, heading = (int(dq), int(dr)), FACINGS[facing]
            except ValueError:
                raise KeyError(key) from None
            route = self._route(attitude, place, heading)
            move = self._option(attitude, route) if route else None
        if move is None:
            raise KeyError(key)
        return move

    def _positions(self) -> Iterator[tuple[str, Hex, int]]:
        for attitude, handling in self.handling.items():
            for place, ends in open_sky(handling).items():
                yield from ((attitude, place, heading) for heading in ends)

    def candidates(self) -> list[str]:
        return [*(self.key(*position) for position in self._positions()), LEAVE]

    def ends(self) -> dict[str, Pose]:
        found = {
            self.key(attitude, place, heading): Pose(*self._at(place), heading, self.altitudes[attitude][0])
            for attitude, place, heading in self._positions()
            if self._route(attitude, place, heading)
        }
        return found | ({LEAVE: self._way_off.pose} if self._way_off and self._way_off.pose else {})

    def __iter__(self) -> Iterator[str]:
        yield from (self.key(*position) for position in self._positions() if self._route(*position))
        if self._way_off:
            yield LEAVE

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def _at(self, place: Hex) -> Hex:
        return self._from.x + place[0], self._from.y + place[1]

    def _is_open(self, place: Hex) -> bool:
        return self._tables.board.holds(*self._at(place))

    @cached_property
    def _closed(self) -> dict[bool, frozenset[Hex]]:
        """The hexes that a route may not enter, by whether it shuns clouds."""
        fastest = max(handling.fastest for handling in self.handling.values())
        edge = _edge_within(self._tables.board, self._from.x, self._from.y, fastest)
        return {False: edge, True: edge | {(q - self._from.x, r - self._from.y) for q, r in self._clouds}}

    def _route(self, attitude: str, place: Hex, heading: int) -> HexRoute | None:
        """The usual route if it stays on the board and out of any cloud; otherwise the best way round."""
        handling = self.handling[attitude]
        route = open_sky(handling)[place][heading]
        if not self._is_open(place) or (*self._at(place), self.altitudes[attitude][0]) in self._taken:
            return None
        for shun in (True, False) if self._clouds else (False,):
            if self._closed[shun].isdisjoint(route.path):
                return route
            if detour := search(handling, self._closed[shun]).get(place, {}).get(heading):
                return detour
        return None

    def _option(self, attitude: str, route: HexRoute) -> Option:
        level, marks = self.altitudes[attitude]
        return Option(
            f"{attitude}, {describe(route.steps)}",
            Pose(*self._at(route.end), route.heading, level),
            tuple(map(self._at, route.path)),
            manner=attitude,
            climb_marks=marks,
            since_turning=route.since_turning,
        )

    @cached_property
    def _way_off(self) -> Option | None:
        for attitude, handling in self.handling.items():
            off = [ends for place, ends in open_sky(handling).items() if not self._is_open(place)]
            if routes := [route for ends in off for route in ends.values()]:
                route = min(routes, key=lambda route: route.manoeuvres)
                path = [self._at(place) for place in route.path]
                return flying.on_to_free_hex(self._tables, path, route.heading, self.altitudes[attitude], ())
        return None


@lru_cache(maxsize=256)
def _edge_within(board: HexBoard, q: int, r: int, reach: int) -> frozenset[Hex]:
    """The ring of hexes just off the board, counted from a hex, as far as they are within reach of it."""
    sides = [(column, row) for column in range(-1, board.columns + 1) for row in (-1, board.rows)]
    ends = [(column, row) for column in (-1, board.columns) for row in range(board.rows)]
    ring = (axial(*place) for place in sides + ends)
    return frozenset((x - q, y - r) for x, y in ring if span(x - q, y - r) <= reach)


def _handling(tables: Tables, battle: Battle, craft: Craft, attitude: str) -> Handling:
    kind, speed = tables.types[craft.type], flying.speed_of(tables, battle, craft, attitude)
    run = 0 if RUDDER in craft.conditions else kind.run
    loop = 0 if attitude == "level" else tables.settings.half_loop
    return Handling(
        craft.pose.heading, max(1, speed - kind.brake), speed, run, min(run, craft.since_turning), loop
    )


def legal_moves(tables: Tables, battle: Battle, craft: Craft) -> Options:
    moves = Moves(tables, battle, craft)
    if not moves:
        pose, taken = craft.pose, flying.places_taken(battle, craft)
        path = flying.straight_path(pose, pose.heading, flying.speed_of(tables, battle, craft, "level"))
        return {"on": flying.on_to_free_hex(tables, path, pose.heading, moves.altitudes["level"], taken)}
    return _quickest_off(tables, moves) if ABORT in craft.conditions else moves


def _quickest_off(tables: Tables, moves: Moves) -> Options:
    """A fighter that aborts leaves at once if it can, and otherwise ends up facing the nearest edge."""
    if LEAVE in moves:
        return {LEAVE: moves[LEAVE]}
    every = dict(moves)
    to_go = {key: _hexes_to_edge(tables, move.pose) for key, move in every.items() if move.pose}
    least = min(to_go.values())
    return {key: every[key] for key, hexes in to_go.items() if hexes == least}


def _hexes_to_edge(tables: Tables, pose: Pose) -> int:
    hexes = 1
    while tables.board.holds(*step(pose, pose.heading, hexes)):
        hexes += 1
    return hexes


def move_fighters(tables: Tables, battle: Battle, referee: Referee) -> None:
    """Flight by flight, in order."""
    flying.crash_the_powerless(tables, battle, referee)
    for flight in battle.formations(INTERCEPTORS):
        _move_flight(tables, battle, flight, referee)


def _move_flight(tables: Tables, battle: Battle, flight: str, referee: Referee) -> None:
    def units() -> list[Unit]:
        members = [craft for craft in battle.flying("interceptor") if craft.formation == flight]
        return [Unit(craft.id) for craft in members if OUT_OF_CONTROL not in craft.conditions]

    def options(unit: Unit) -> Options:
        return legal_moves(tables, battle, battle.craft(unit.craft))

    for unit, _, move in take_orders(referee, "move", battle, units, options):
        craft = battle.craft(unit.craft)
        craft.since_turning = move.since_turning
        kind = "left" if move.leaves else "moved"
        flying.fly_all(tables, battle, [(craft, move)], referee, kind, who=craft.id, how=move.label)


def move_out_of_control(tables: Tables, battle: Battle, referee: Referee) -> None:
    for craft in battle.flying():
        if OUT_OF_CONTROL in craft.conditions:
            _spin(tables, battle, craft, referee)


def _spin(tables: Tables, battle: Battle, craft: Craft, referee: Referee) -> None:
    """One d6 turns it and another gives its attitude. It crashes if it cannot comply."""
    turn = 60 * (roll_die(referee, "Dial", 6) - 1)
    referee.tell("spins", who=craft.id, degrees=turn)
    attitude = referee.roll(SPIN).verb
    altitude = flying.altitude_after(tables, craft, attitude)
    if altitude is None or (turn and RUDDER in craft.conditions):
        crash(tables, battle, craft, "it cannot turn" if altitude else f"it cannot {attitude}", referee)
        return
    heading = (craft.pose.heading + turn) % 360
    path = flying.straight_path(craft.pose, heading, flying.speed_of(tables, battle, craft, attitude))
    move = flying.on_to_free_hex(tables, path, heading, altitude, flying.places_taken(battle, craft))
    flying.fly_all(tables, battle, [(craft, move)], referee, "careers", who=craft.id, how=attitude)
    if move.leaves:
        crash(tables, battle, craft, "it has left the board out of control", referee)
