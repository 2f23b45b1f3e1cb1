"""The Convention Game: declaring targets, and firing formation by formation."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, zip_longest

from bomber_campaign.referee.referee import Referee
from bomber_campaign.tabletop.battle_state import BOMBERS, INTERCEPTORS, Battle, BattleShot, Craft, Pose
from bomber_campaign.tabletop.convention.damage import (
    ABORT,
    JAMMED,
    OUT_OF_CONTROL,
    clouds,
    fill_boxes,
    is_damaging,
    settle,
    suffer,
)
from bomber_campaign.tabletop.convention.tables import SPECIAL, ConventionGun, Tables
from bomber_campaign.tabletop.handfuls import roll_die, roll_faces
from bomber_campaign.tabletop.hexes import bearing, distance, in_arc, sight_is_clear
from bomber_campaign.tabletop.orders import Unit, lay_guns


def range_between(a: Pose, b: Pose) -> int:
    return distance(a, b) + abs(a.level - b.level)


def gun_bearing(guns: Sequence[ConventionGun], dq: int, dr: int, heading: int) -> ConventionGun | None:
    """The gun that bears on a hex, which is never the aircraft's own."""
    angle = bearing(dq, dr, heading)
    return next((gun for gun in guns if (dq or dr) and in_arc(angle, gun.arc_from, gun.arc_to)), None)


def chance_per_die(gun: ConventionGun, away: int) -> float:
    """A die hits when it equals or beats the range."""
    return max(0, gun.sides - away + 1) / gun.sides


def guns_are_silent(craft: Craft) -> bool:
    """A bomber's gunners fight on without their pilots."""
    lost = craft.role != "bomber" and (ABORT in craft.conditions or OUT_OF_CONTROL in craft.conditions)
    return lost or not craft.flying


class Sights:
    """What one aircraft could attack, from anywhere."""

    def __init__(self, tables: Tables, battle: Battle, craft: Craft) -> None:
        silent = guns_are_silent(craft) or JAMMED in craft.conditions
        self._enemies = [] if silent else battle.enemies_of(craft)
        self._guns, self._clouds = tables.guns[craft.type], clouds(battle)
        self._reach = max(gun.sides for gun in self._guns)

    def shots(self, pose: Pose) -> list[BattleShot]:
        return [shot for enemy in self._enemies if (shot := self._shot(pose, enemy))]

    def best_chance(self, poses: Sequence[Pose]) -> float:
        """Of a hit, from any of some positions in one hex. Enemies too far off to better it are skipped."""
        best = 0.0
        for hexes, number in sorted((distance(poses[0], e.pose), n) for n, e in enumerate(self._enemies)):
            if self._most(hexes) <= best:
                break
            enemy = self._enemies[number]
            for pose in poses:
                hopeful = self._most(hexes + abs(pose.level - enemy.pose.level)) > best
                if hopeful and (shot := self._shot(pose, enemy)):
                    best = max(best, shot.chance)
        return best

    @cached_property
    def _by_range(self) -> list[float]:
        return [max(_chance(gun, away) for gun in self._guns) for away in range(self._reach + 1)]

    def _most(self, away: int) -> float:
        return self._by_range[max(1, away)] if away <= self._reach else 0

    def _shot(self, pose: Pose, enemy: Craft) -> BattleShot | None:
        at = enemy.pose
        if (away := range_between(pose, at)) > self._reach:
            return None
        gun = gun_bearing(self._guns, at.x - pose.x, at.y - pose.y, pose.heading)
        if gun is None or away > gun.sides:
            return None
        blockers = {each.pose[:2] for each in self._clouds if each.pose.level in (pose.level, at.level)}
        if blockers and not sight_is_clear(pose, at, blockers):
            return None
        expected = gun.dice * chance_per_die(gun, away)
        return BattleShot("", enemy.id, away, f"{gun.dice}d{gun.sides}", _chance(gun, away), expected)


def _chance(gun: ConventionGun, away: int) -> float:
    return 1 - (1 - chance_per_die(gun, away)) ** gun.dice


def shots(tables: Tables, battle: Battle, craft: Craft, pose: Pose | None = None) -> list[BattleShot]:
    """Each enemy that it could attack from a position."""
    return Sights(tables, battle, craft).shots(pose or craft.pose)


def declare(tables: Tables, battle: Battle, referee: Referee) -> None:
    """All targets are declared before any fire: each flight's in turn, and then the bombers'."""
    fighters = battle.flying("interceptor")
    for flight in battle.formations(INTERCEPTORS):
        _declare(tables, battle, [craft for craft in fighters if craft.formation == flight], referee)
    _declare(tables, battle, battle.flying("bomber"), referee)


def _declare(tables: Tables, battle: Battle, firers: list[Craft], referee: Referee) -> None:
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


def _settle_target(tables: Tables, battle: Battle, target: Craft, referee: Referee) -> None:
    """Fighters sharing a bomber all fire at it, fallen or not, and all who hit it share the kill."""
    firers = [each for each in battle.flying() if each.targets.get("") == target.id]
    for firer in firers:
        firer.targets = {}
    firers = [firer for firer in firers if not guns_are_silent(firer)]
    joint, was_flying = target.role == "bomber", target.flying
    credited = []
    for firer in _firing_order(firers, referee) if joint else firers:
        if firer.flying and (joint or target.flying) and attack(tables, battle, firer, target, referee):
            credited.append(_flight_of(firer))
    if was_flying:
        settle(tables, battle, target, credited, referee)


def _firing_order(firers: list[Craft], referee: Referee) -> list[Craft]:
    """Highest d10 first, and ties are rolled again."""
    if len(firers) < 2:
        return firers
    by_roll: dict[int, list[Craft]] = {}
    for firer in firers:
        by_roll.setdefault(roll_die(referee, "First", 10), []).append(firer)
        referee.tell("turn_to_fire", who=firer.id)
    return [each for roll in sorted(by_roll, reverse=True) for each in _firing_order(by_roll[roll], referee)]


def _flight_of(craft: Craft) -> str:
    return "" if craft.role == "bomber" else craft.formation


def attack(tables: Tables, battle: Battle, firer: Craft, target: Craft, referee: Referee) -> bool:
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
    tables: Tables, battle: Battle, firer: Craft, target: Craft, gun: ConventionGun, referee: Referee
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
    tables: Tables,
    battle: Battle,
    firer: Craft,
    target: Craft,
    gun: ConventionGun,
    hits: int,
    referee: Referee,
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
