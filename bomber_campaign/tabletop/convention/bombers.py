"""The Convention Game: the boxes' orders, and stragglers."""

from msgspec import structs

from bomber_campaign.referee.referee import Referee
from bomber_campaign.tabletop.battle_state import BOMBERS, FOR_GOOD, Battle, Craft
from bomber_campaign.tabletop.convention import flying
from bomber_campaign.tabletop.convention.damage import ELEVATOR, OUT_OF_CONTROL, RUDDER, STRAGGLER
from bomber_campaign.tabletop.convention.tables import ORDER, SLIP, Tables
from bomber_campaign.tabletop.hexes import Hex, centre, step
from bomber_campaign.tabletop.orders import Option, Options, Unit, take_orders

ROLL = "roll"
ORDERS = {
    "level": "straight ahead",
    "dive": "dive",
    "climb": "climb",
    "port": "sideslip to port",
    "starboard": "sideslip to starboard",
    "brake": "brake",
}
_SLIPS = {"port": -60, "starboard": 60}
_NEEDS = {"dive": ELEVATOR, "climb": ELEVATOR, "port": RUDDER, "starboard": RUDDER}


def move_bombers(tables: Tables, battle: Battle, referee: Referee) -> None:
    """Each box gets an order or rolls for one. Then the easternmost move first."""
    boxes = {box[0].id: box for box in _boxes(battle)}

    def options(unit: Unit) -> Options:
        return {ROLL: Option("Roll the d10")} | {
            order: _preview(tables, battle, boxes[unit.craft], order) for order in ORDERS
        }

    for unit, order, _ in take_orders(referee, "steer", battle, lambda: list(map(Unit, boxes)), options):
        boxes[unit.craft][0].order = order
        referee.tell("ordered", who=unit.craft)
    alone = [[craft] for craft in _under_control(battle) if STRAGGLER in craft.conditions]
    for group in sorted([*boxes.values(), *alone], key=lambda group: -_easting(group[0])):
        if STRAGGLER in group[0].conditions:
            _fly_alone(tables, battle, group[0], referee)
        else:
            _fly_box(tables, battle, group, referee)


def _under_control(battle: Battle) -> list[Craft]:
    return [craft for craft in battle.flying("bomber") if OUT_OF_CONTROL not in craft.conditions]


def _easting(craft: Craft) -> float:
    return centre(craft.pose.x, craft.pose.y)[0]


def _boxes(battle: Battle) -> list[list[Craft]]:
    """Those still in each box, the easternmost first."""
    keeping = [craft for craft in _under_control(battle) if STRAGGLER not in craft.conditions]
    keeping.sort(key=_easting, reverse=True)
    boxes = ([craft for craft in keeping if craft.formation == name] for name in battle.formations(BOMBERS))
    return [box for box in boxes if box]


def _fly_box(tables: Tables, battle: Battle, box: list[Craft], referee: Referee) -> None:
    name, order = box[0].formation, box[0].order
    if order == ROLL:
        order = referee.roll(ORDER).verb
    if order == "slip":
        referee.tell("slips", box=name)
        order = referee.roll(SLIP).verb
    able = [craft for craft in box if _NEEDS.get(order) not in craft.conditions]
    if not _can_obey(tables, battle, able, order):
        referee.tell("disobeys", box=name, how=ORDERS[order])
        order, able = "level", box
    if able:
        moves = _moves(tables, battle, able, order)
        flying.fly_all(tables, battle, moves, referee, "box", box=name, how=ORDERS[order])
    for craft in box:
        if craft not in able:
            craft.conditions[STRAGGLER] = FOR_GOOD
            referee.tell("straggles", who=craft.id)
            _fly_alone(tables, battle, craft, referee)
        elif craft.state == "exited":
            referee.tell("escaped", who=craft.id)


def _fly_alone(tables: Tables, battle: Battle, craft: Craft, referee: Referee) -> None:
    moves = _moves(tables, battle, [craft], "level")
    kind = "escaped" if moves[0][1].leaves else "moved"
    flying.fly_all(tables, battle, moves, referee, kind, who=craft.id, how="straight and level")


def _attitude(order: str) -> str:
    return order if order in ("climb", "dive") else "level"


def _path(tables: Tables, battle: Battle, craft: Craft, order: str) -> list[Hex]:
    """A slip is made on the first hex."""
    brake = tables.types[craft.type].brake if order == "brake" else 0
    speed = max(1, flying.speed_of(tables, battle, craft, _attitude(order)) - brake)
    first = step(craft.pose, craft.pose.heading + _SLIPS.get(order, 0))
    return [first, *flying.straight_path(first, craft.pose.heading, speed - 1)]


def _can_obey(tables: Tables, battle: Battle, box: list[Craft], order: str) -> bool:
    """Not if it would collide, cross a side edge or pass an altitude limit."""
    taken = flying.places_taken(battle, *box)
    for craft in box if order != "level" else ():
        altitude = flying.altitude_after(tables, craft, _attitude(order))
        q, r = _path(tables, battle, craft, order)[-1]
        if altitude is None or (q, r, altitude[0]) in taken or not 0 <= r < tables.board.rows:
            return False
    return True


def _moves(tables: Tables, battle: Battle, box: list[Craft], order: str) -> list[tuple[Craft, Option]]:
    taken, moves = flying.places_taken(battle, *box), []
    for craft in box:
        altitude = flying.altitude_after(tables, craft, _attitude(order))
        assert altitude is not None
        path = _path(tables, battle, craft, order)
        move = flying.on_to_free_hex(tables, path, craft.pose.heading, altitude, taken)
        if not move.leaves:
            taken.add((*move.path[-1], altitude[0]))
        moves.append((craft, move))
    return moves


def _preview(tables: Tables, battle: Battle, box: list[Craft], order: str) -> Option:
    """An order, with where it would take the box's leader if nothing were in the way."""
    leader = box[0]
    possible = flying.altitude_after(tables, leader, _attitude(order)) is not None
    move = _moves(tables, battle, [leader], order if possible else "level")[0][1]
    return structs.replace(move, label=ORDERS[order].capitalize())
