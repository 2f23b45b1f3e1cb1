"""Box Formation's computer player: damage dealt, less damage taken, less distance from the quarry."""

from collections import Counter
from collections.abc import Callable

from bomber_campaign.tabletop.battle_state import Battle, Craft, Pose
from bomber_campaign.tabletop.box.fire import REACH, bomber_targets, fighter_target
from bomber_campaign.tabletop.box.moves import hexes_filled, occupants, speed_of
from bomber_campaign.tabletop.box.tables import Tables
from bomber_campaign.tabletop.hexes import Hex, distance, step
from bomber_campaign.tabletop.orders import LEAVE, Options

_PROGRESS = 1.0
"""What a hex nearer home is worth to a bomber, in dice rolled at the enemy."""
_CAUTION = 0.7
_ESCORT = 1.5
"""How much an escort is worth shooting at, against a bomber. Left alone, escorts do the most harm."""
_CHASE = 0.12
_OFF_COURSE = 0.25


def best_move(tables: Tables, battle: Battle, craft: Craft, moves: Options) -> str:
    if craft.role == "bomber" and LEAVE in moves:
        return LEAVE
    worth = (_bomber_worth if craft.role == "bomber" else _fighter_worth)(tables, battle, craft)
    poses = {key: move.pose for key, move in moves.items() if move.pose and not move.leaves}
    return max(poses, key=lambda key: worth(poses[key]), default=LEAVE)


def _bomber_worth(tables: Tables, battle: Battle, craft: Craft) -> Callable[[Pose], float]:
    """A bomber holds its course, and leaves it only for a good deal of shooting."""
    taken, dice = occupants(battle, craft), tables.types[craft.type].dice

    def worth(pose: Pose) -> float:
        aimed = bomber_targets(tables, craft, pose, taken)
        firing = sum(dice[away] * _appeal(enemy) for enemy, away in aimed)
        return _PROGRESS * (pose.x + pose.y / 2) - 0.1 * abs(pose.y - craft.pose.y) + firing / 2

    return worth


def _fighter_worth(tables: Tables, battle: Battle, craft: Craft) -> Callable[[Pose], float]:
    taken, dice = occupants(battle, craft), tables.types[craft.type].dice
    danger = _gunners_reach(tables, battle) if craft.role == "interceptor" else Counter()
    caution = _CAUTION * (1 + craft.damage / craft.limit)
    goal, course = _quarry(battle, craft)

    def worth(pose: Pose) -> float:
        aimed = fighter_target(craft, pose, taken)
        firing = dice[aimed[1]] * _appeal(aimed[0]) if aimed else 0
        away = distance(pose, goal)
        heading = abs((pose.heading - course + 180) % 360 - 180) / 60
        closing = distance(step(pose, pose.heading), goal) - away
        astray = _OFF_COURSE * (heading if away <= REACH else closing)
        return firing - caution * danger[pose.x, pose.y] - _CHASE * away - astray

    return worth


def _appeal(target: Craft) -> float:
    """Damaged aircraft come first."""
    hurt = target.damage / target.limit + target.engines_lost / 3
    return (_ESCORT if target.role == "escort" else 1) * (1 + hurt / 2)


def _quarry(battle: Battle, craft: Craft) -> tuple[Hex, int]:
    """Where the best enemy to chase will be, and which way it is flying."""
    hunted = battle.flying("bomber" if craft.role == "interceptor" else "interceptor")
    quarry = min(hunted, key=lambda enemy: distance(craft.pose, enemy.pose) - 6 * _appeal(enemy))
    return step(quarry.pose, quarry.pose.heading, -1), quarry.pose.heading


def _gunners_reach(tables: Tables, battle: Battle) -> Counter[Hex]:
    """The dice that each hex will face once the bombers have flown straight on."""
    danger: Counter[Hex] = Counter()
    for bomber in battle.flying("bomber"):
        dice = tables.types[bomber.type].dice
        q, r = step(bomber.pose, bomber.pose.heading, speed_of(tables, bomber))
        guns = hexes_filled(bomber, Pose(q, r, bomber.pose.heading))
        reach = max(away for away, count in enumerate(dice) if count or not away)
        near = range(-reach - 1, reach + 1)
        for place in ((q + dq, r + dr) for dq in near for dr in near):
            if (away := min(distance(gun, place) for gun in guns)) <= reach:
                danger[place] += dice[away]
    return danger
