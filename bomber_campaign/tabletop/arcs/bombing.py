"""Gun Arcs: where a load of bombs lands, and what it scores."""

import math

from bomber_campaign.tabletop.arcs.cards import Course, card_of_kind, length_of, on_table
from bomber_campaign.tabletop.arcs.measuring import from_stand, overlap, rectangle, seen_from
from bomber_campaign.tabletop.arcs.tables import Tables, TargetCard
from bomber_campaign.tabletop.battle_state import Craft, Pose

ALTITUDE_WITHOUT_ALTITUDE = 2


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
