"""Gun Arcs: which guns are manned and what each can bear on, and where bombs land and what they score."""

import math
from collections.abc import Iterable, Sequence

from bomber_campaign.tabletop.arcs.cards import Course, card_of_kind, length_of, on_table
from bomber_campaign.tabletop.arcs.measuring import (
    Outline,
    from_stand,
    overlap,
    range_in_arc,
    rectangle,
    seen_from,
)
from bomber_campaign.tabletop.arcs.tables import ArcsGun, Tables, TargetCard
from bomber_campaign.tabletop.battle_state import BattleShot, Craft, Pose

ALTITUDE_WITHOUT_ALTITUDE = 2
_REACHES = {"any": (-1, 0, 1), "lower": (-1,), "not lower": (0, 1), "not higher": (-1, 0)}


def guns_of(tables: Tables, craft: Craft) -> list[ArcsGun]:
    return [gun for gun in tables.guns[craft.type] if tables.advanced or not gun.advanced]


def lone_gunners(tables: Tables, craft: Craft) -> dict[str, list[ArcsGun]]:
    """The guns of each pair that has only one man left."""
    pairs: dict[str, list[ArcsGun]] = {}
    for gun in guns_of(tables, craft):
        pairs.setdefault(gun.pair, []).append(gun)
    return {
        pair: guns
        for pair, guns in pairs.items()
        if pair and sum(gun.crewman in craft.casualties for gun in guns) == 1 and len(guns) > 1
    }


def survivors_gun(tables: Tables, craft: Craft, pair: Sequence[ArcsGun]) -> ArcsGun:
    """He is at his own gun until he moves, except that short of Advanced rules a chin turret comes first."""
    if pair[0].survivor == "first" and not tables.advanced:
        return pair[0]
    own = next(gun for gun in pair if gun.crewman not in craft.casualties)
    return next((gun for gun in pair if gun.gun == craft.manning.get(gun.pair)), own)


def may_change_guns(tables: Tables, craft: Craft, pair: Sequence[ArcsGun]) -> bool:
    if pair[0].survivor == "shifts":
        return True
    return tables.advanced and survivors_gun(tables, craft, pair).gun not in craft.fired


def manned(tables: Tables, craft: Craft) -> list[ArcsGun]:
    served = {pair: survivors_gun(tables, craft, guns) for pair, guns in lone_gunners(tables, craft).items()}
    return [
        gun
        for gun in guns_of(tables, craft)
        if (served[gun.pair] is gun if gun.pair in served else gun.crewman not in craft.casualties)
    ]


def base_of(tables: Tables, craft: Craft, pose: Pose) -> Outline:
    kind = tables.types[craft.type]
    return rectangle(pose, kind.length, kind.width)


def reaches(tables: Tables, gun: ArcsGun, above: int) -> bool:
    """Whether a gun can be trained on a target so many levels above it."""
    return above in _REACHES[gun.reaches] if tables.advanced else True


def counters_at(tables: Tables, gun: ArcsGun, away: float, above: int) -> str:
    """One level apart, a gun has only short range, and its long-range firepower there."""
    if away <= tables.settings.short_range:
        return gun.long if above else gun.short
    return gun.long if away <= tables.settings.ruler and not above else ""


def shots(
    tables: Tables, craft: Craft, pose: Pose, enemies: Iterable[tuple[Craft, Pose]]
) -> list[BattleShot]:
    """What each manned gun could fire at, with the aircraft in these positions."""
    found, own = [], base_of(tables, craft, pose)
    dots = [(gun, from_stand(pose, gun.dot)) for gun in manned(tables, craft)]
    for enemy, at in enemies:
        base, above = base_of(tables, enemy, at), at.level - pose.level
        apart, corner = math.dist(pose[:2], at[:2]), math.dist(base[0], base[2]) / 2
        if not above and apart <= corner + math.dist(own[0], own[2]) and overlap(own, base):
            continue
        for gun, dot in dots:
            in_reach = math.dist(dot, at[:2]) <= tables.settings.ruler + corner + 1
            if (
                in_reach
                and reaches(tables, gun, above)
                and not _behind_the_tail(tables, craft, pose, gun, at)
            ):
                away = range_in_arc(dot, pose.heading + gun.arc_from, pose.heading + gun.arc_to, base)
                if counters := counters_at(tables, gun, away, above).upper():
                    found.append(
                        BattleShot(gun.gun, enemy.id, math.ceil(away), counters, *odds(tables, counters))
                    )
    return found


def _behind_the_tail(tables: Tables, craft: Craft, pose: Pose, gun: ArcsGun, target: Pose) -> bool:
    """Whether the line from the gun's dot to the target's centre crosses the tail's black section."""
    if not (tables.blind_spot and gun.blind_spot) or target.level > pose.level:
        return False
    ahead, right = seen_from(pose, (target.x, target.y))
    tail = -tables.types[craft.type].length / 2
    if not ahead < tail < gun.dot:
        return False
    return round(abs(right * (gun.dot - tail) / (gun.dot - ahead)), 6) <= tables.settings.blind_spot / 2


def odds(tables: Tables, counters: str) -> tuple[float, float]:
    """The chance that some counters do any harm, and the damage they do on average."""
    harmless, expected = 1.0, 0.0
    for bag in counters.upper().split():
        drawn = tables.charts[bag][""].outcomes
        harmless *= sum(row.verb == "damage" and not row.number and len(row.effects) == 1 for row in drawn)
        harmless /= len(drawn)
        expected += sum(sum(effect.numbers) for row in drawn for effect in row.effects) / len(drawn)
    return 1 - harmless, expected


def bomb_card(tables: Tables, craft: Craft, course: Course) -> Pose | None:
    """Where bombs dropped at the end of a course land. None can be dropped from altitude 1."""
    pose, (card, fast) = course.pose, course.cards[-1]
    if pose.level < 2 or not on_table(tables, pose):
        return None
    stalled = tables.decks[craft.type][card].kind == "stall"
    flight = length_of(card_of_kind(tables, craft, "stall" if stalled else "straight"), fast)
    x, y = from_stand(pose, tables.settings.bomb_lead + math.ceil(pose.level / 2) * flight)
    return Pose(round(x), round(y), pose.heading)


def near_a_target(tables: Tables, bomb: Pose) -> bool:
    """Bombs may be dropped only within a ruler of a target, so that dumping them is no way out."""
    return any(math.dist(bomb[:2], (each.x, each.y)) <= tables.settings.ruler for each in tables.targets)


def points_for(tables: Tables, bomb: Pose) -> int:
    return max((_points_on(tables, bomb, target) for target in tables.targets), default=0)


def _points_on(tables: Tables, bomb: Pose, target: TargetCard) -> int:
    rules, centre = tables.settings, Pose(target.x, target.y, 0)
    ahead, right = seen_from(bomb, (target.x, target.y))
    spare = min(rules.bomb_length / 2 - abs(ahead), rules.bomb_width / 2 - abs(right))
    if round(spare, 6) >= target.dot / 2:
        return rules.bomb_points
    card = rectangle(bomb, rules.bomb_length, rules.bomb_width)
    if not overlap(card, rectangle(centre, target.length, target.width)):
        return 0
    has_inner = target.inner_length and target.inner_width
    if has_inner and not overlap(card, rectangle(centre, target.inner_length, target.inner_width)):
        return rules.bomb_points // 4
    return rules.bomb_points // 2
