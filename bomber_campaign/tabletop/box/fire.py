"""Box Formation: who may fire at whom, hits and criticals."""

from collections.abc import Iterable

from bomber_campaign.referee.referee import Referee
from bomber_campaign.tabletop.battle_state import INTERCEPTORS, Battle, BattleShot, Craft, Pose, Role, Score
from bomber_campaign.tabletop.box.moves import hexes_filled, occupants
from bomber_campaign.tabletop.box.tables import CRITICAL, Tables
from bomber_campaign.tabletop.handfuls import roll_faces
from bomber_campaign.tabletop.hexes import Hex, distance, sight_is_clear, step
from bomber_campaign.tabletop.orders import Option, Unit, take_orders

REACH = 4


def shots(tables: Tables, battle: Battle, craft: Craft, pose: Pose | None = None) -> list[BattleShot]:
    """Every attack it would make from a position."""
    pose, taken = pose or craft.pose, occupants(battle, craft)
    if craft.role == "bomber":
        aimed = bomber_targets(tables, craft, pose, taken)
    else:
        ahead = fighter_target(craft, pose, taken)
        aimed = [ahead] if ahead else []
    dice, miss = tables.types[craft.type].dice, (tables.settings.hit_on - 1) / 6
    return [
        BattleShot("", target.id, away, f"{dice[away]}d6", 1 - miss ** dice[away], dice[away] * (1 - miss))
        for target, away in aimed
        if dice[away]
    ]


def fighter_target(craft: Craft, pose: Pose, taken: dict[Hex, Craft]) -> tuple[Craft, int] | None:
    """The nearest enemy straight off the nose and its range, unless a friend is in between."""
    for away in range(1, REACH + 1):
        if other := taken.get(step(pose, pose.heading, away)):
            return None if other.side == craft.side else (other, away)
    return None


def bomber_targets(
    tables: Tables, craft: Craft, pose: Pose, taken: dict[Hex, Craft]
) -> list[tuple[Craft, int]]:
    """Each enemy in range of the nose or the tail, by a line that no friend blocks."""
    friends = {place for place, other in taken.items() if other.role != "interceptor"}
    dice, found = tables.types[craft.type].dice, []
    for place, enemy in taken.items():
        if enemy.role == "interceptor":
            lines = [(distance(gun, place), gun) for gun in hexes_filled(craft, pose)]
            near = [(away, gun) for away, gun in lines if away <= REACH and dice[away]]
            if clear := [away for away, gun in near if sight_is_clear(gun, place, friends)]:
                found.append((enemy, min(clear)))
    return found


def kill_could_open_a_shot(tables: Tables, battle: Battle, firers: Iterable[Craft]) -> bool:
    """Whether fighters share a target, and one of them has another enemy in line beyond it."""
    fighters = [craft for craft in firers if craft.role != "bomber"]
    aims = [(craft, shot.target) for craft in fighters for shot in shots(tables, battle, craft)]
    for craft, target in aims:
        beyond = {place: other for place, other in occupants(battle, craft).items() if other.id != target}
        next_in_line = fighter_target(craft, craft.pose, beyond)
        shared = sum(aim == target for _, aim in aims) > 1
        if shared and next_in_line and tables.types[craft.type].dice[next_in_line[1]]:
            return True
    return False


def fire(role: Role, tables: Tables, battle: Battle, referee: Referee) -> None:
    """The owner chooses the order, and damage applies at once."""

    def units() -> list[Unit]:
        return [Unit(craft.id) for craft in battle.flying(role) if shots(tables, battle, craft)]

    def options(unit: Unit) -> dict[str, Option]:
        return {"fire": Option("Fire", shots=shots(tables, battle, battle.craft(unit.craft)))}

    for unit, _, option in take_orders(referee, "fire", battle, units, options):
        for shot in option.shots:
            attack(tables, battle, battle.craft(unit.craft), shot, referee)


def attack(tables: Tables, battle: Battle, firer: Craft, shot: BattleShot, referee: Referee) -> None:
    rules, target = tables.settings, battle.craft(shot.target)
    faces = roll_faces(referee, "Fire", tables.types[firer.type].dice[shot.range], 6)
    hits = sum(face >= rules.hit_on for face in faces)
    target.damage = min(target.limit, target.damage + hits)
    referee.tell("attack", who=firer.id, target=target.id, range=shot.range, needs=rules.hit_on, hits=hits)
    for _ in range(sum(face >= rules.critical_on for face in faces) if target.role == "bomber" else 0):
        if not _is_lost(tables, target):
            _roll_critical(target, referee)
    if _is_lost(tables, target):
        target.state = "destroyed"
        if target.role == "bomber":
            battle.scores.append(Score(INTERCEPTORS, "Bombers destroyed", 1))
        referee.tell("destroyed", who=target.id)


def _roll_critical(target: Craft, referee: Referee) -> None:
    lost = sum(effect.verb == "engine" for effect in referee.roll(CRITICAL).effects)
    target.engines_lost += lost
    referee.tell("engine" if lost else "no_critical", who=target.id, lost=target.engines_lost)


def _is_lost(tables: Tables, craft: Craft) -> bool:
    return craft.damage >= craft.limit or craft.engines_lost >= tables.settings.fatal_engines
