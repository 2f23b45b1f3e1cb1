"""The Convention Game: declaring targets, and firing formation by formation."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest

from ...referee.referee import Referee
from ..dice import roll_die, roll_faces
from ..hexes import bearing, distance, in_arc, sight_is_clear
from ..model import BOMBERS, INTERCEPTORS, Aircraft, Battle, Pose, Shot
from ..orders import Unit, lay_guns
from .damage import ABORT, JAMMED, OUT_OF_CONTROL, clouds, fill_boxes, is_damaging, settle, suffer
from .tables import SPECIAL, Gun, Tables


def range_between(a: Pose, b: Pose) -> int:
    return distance(a, b) + abs(a.level - b.level)


def gun_bearing(guns: Sequence[Gun], dq: int, dr: int, heading: int) -> Gun | None:
    """The gun that bears on a hex, which is never the aircraft's own."""
    angle = bearing(dq, dr, heading)
    return next((gun for gun in guns if (dq or dr) and in_arc(angle, gun.arc_from, gun.arc_to)), None)


def chance_per_die(gun: Gun, away: int) -> float:
    """A die hits when it equals or beats the range."""
    return max(0, gun.sides - away + 1) / gun.sides


def guns_are_silent(craft: Aircraft) -> bool:
    """A bomber's gunners fight on without their pilots."""
    lost = craft.role != "bomber" and (ABORT in craft.conditions or OUT_OF_CONTROL in craft.conditions)
    return lost or not craft.flying


def shots(tables: Tables, battle: Battle, craft: Aircraft, pose: Pose | None = None) -> list[Shot]:
    """Each enemy that it could attack from a position."""
    if guns_are_silent(craft) or JAMMED in craft.conditions:
        return []
    pose, found, guns = pose or craft.pose, [], tables.guns[craft.type]
    reach, smoke = max(gun.sides for gun in guns), clouds(battle)
    for enemy in battle.enemies_of(craft):
        if (away := range_between(pose, enemy.pose)) > reach:
            continue
        gun = gun_bearing(guns, enemy.pose.x - pose.x, enemy.pose.y - pose.y, pose.heading)
        blockers = {each.pose[:2] for each in smoke if each.pose.level in (pose.level, enemy.pose.level)}
        if gun and away <= gun.sides and not (blockers and not sight_is_clear(pose, enemy.pose, blockers)):
            each = chance_per_die(gun, away)
            dice = f"{gun.dice}d{gun.sides}"
            found.append(Shot("", enemy.id, away, dice, 1 - (1 - each) ** gun.dice, each * gun.dice))
    return found


def declare(tables: Tables, battle: Battle, referee: Referee) -> None:
    """All targets are declared before any fire: each flight's in turn, and then the bombers'."""
    fighters = battle.flying("interceptor")
    for flight in battle.formations(INTERCEPTORS):
        _declare(tables, battle, [craft for craft in fighters if craft.formation == flight], referee)
    _declare(tables, battle, battle.flying("bomber"), referee)


def _declare(tables: Tables, battle: Battle, firers: list[Aircraft], referee: Referee) -> None:
    able = {Unit(craft.id): found for craft in firers if (found := shots(tables, battle, craft))}
    lay_guns(referee, battle, lambda: list(able), able)


def fire(tables: Tables, battle: Battle, referee: Referee) -> None:
    """The sides take turns, a formation at a time, Germany first."""
    firing = {craft.formation for craft in battle.flying() if craft.targets}
    sides = [[name for name in battle.formations(side) if name in firing] for side in (INTERCEPTORS, BOMBERS)]
    for formation in chain.from_iterable(zip_longest(*sides)):
        for craft in battle.aircraft:
            if craft.formation == formation and craft.targets and not guns_are_silent(craft):
                _settle_target(tables, battle, battle.craft(craft.targets[""]), referee)
    for craft in battle.aircraft:
        craft.targets = {}


def _settle_target(tables: Tables, battle: Battle, target: Aircraft, referee: Referee) -> None:
    """Fighters sharing a bomber all fire at it, fallen or not, and all who hit it share the kill."""
    firers = [each for each in battle.flying() if each.targets.get("") == target.id]
    for firer in firers:
        firer.targets = {}
    if not target.flying:
        return
    firers = [firer for firer in firers if not guns_are_silent(firer)]
    joint = target.role == "bomber"
    credited = []
    for firer in _firing_order(firers, referee) if joint else firers:
        if firer.flying and (joint or target.flying) and attack(tables, battle, firer, target, referee):
            credited.append(_flight_of(firer))
    settle(tables, battle, target, credited, referee)


def _firing_order(firers: list[Aircraft], referee: Referee) -> list[Aircraft]:
    """Highest d10 first, and ties are rolled again."""
    if len(firers) < 2:
        return firers
    by_roll: dict[int, list[Aircraft]] = {}
    for firer in firers:
        by_roll.setdefault(roll_die(referee, "First", 10), []).append(firer)
        referee.tell("turn_to_fire", who=firer.id)
    return [each for roll in sorted(by_roll, reverse=True) for each in _firing_order(by_roll[roll], referee)]


def _flight_of(craft: Aircraft) -> str:
    return "" if craft.role == "bomber" else craft.formation


def attack(tables: Tables, battle: Battle, firer: Aircraft, target: Aircraft, referee: Referee) -> bool:
    """Whether the firer hit. Matching dice that hit earn a special hit instead of ordinary ones."""
    (q, r, heading, _), away = firer.pose, range_between(firer.pose, target.pose)
    gun = gun_bearing(tables.guns[firer.type], target.pose.x - q, target.pose.y - r, heading)
    assert gun is not None
    hit, bursts = False, 1
    while bursts:
        bursts -= 1
        sets = Counter(face for face in roll_faces(referee, "Fire", gun.dice, gun.sides) if face >= away)
        hits = sum(count == 1 for count in sets.values())
        specials = len(sets) - hits
        fill_boxes(tables, battle, target, hits, _flight_of(firer))
        facts = {"range": away, "needs": away, "hits": hits, "specials": specials}
        referee.tell("attack", who=firer.id, target=target.id, **facts)
        for _ in range(specials):
            damaging, again = _special_hit(tables, battle, firer, target, gun, referee)
            hit, bursts = hit or damaging, bursts + again
        hit = hit or hits > 0
    return hit


def _special_hit(
    tables: Tables, battle: Battle, firer: Aircraft, target: Aircraft, gun: Gun, referee: Referee
) -> tuple[bool, int]:
    """Whether it did damage, and how many more times the attack is to be rolled."""
    row = referee.roll(SPECIAL)
    verbs = [effect.verb for effect in row.effects]
    for effect in row.effects:
        suffer(tables, battle, target, effect, _flight_of(firer))
    if "jam" in verbs:
        firer.conditions[JAMMED] = battle.turn + 1
    ignored = verbs == ["abort"] and target.role == "bomber"
    what = "Abort, which a bomber ignores" if ignored else row.result
    referee.tell("special", who=firer.id if verbs == ["jam"] else target.id, what=what)
    for effect in row.effects:
        if effect.verb == "stray":
            _stray(tables, battle, firer, target, gun, effect.numbers[0], referee)
    return any(is_damaging(effect, target) for effect in row.effects), verbs.count("again")


def _stray(
    tables: Tables, battle: Battle, firer: Aircraft, target: Aircraft, gun: Gun, hits: int, referee: Referee
) -> None:
    """The nearest other aircraft in range of the firer, friend or foe, in any direction."""
    others = [craft for craft in battle.flying() if craft is not firer and craft is not target]
    least = min((range_between(firer.pose, craft.pose) for craft in others), default=gun.sides + 1)
    if least > gun.sides:
        referee.tell("stray_missed")
        return
    nearest = [craft for craft in others if range_between(firer.pose, craft.pose) == least]
    victim = nearest[roll_die(referee, "Tie", len(nearest)) - 1]
    fill_boxes(tables, battle, victim, hits, _flight_of(firer))
    referee.tell("stray", who=firer.id, target=victim.id, hits=hits)
    settle(tables, battle, victim, [_flight_of(firer)], referee)
