"""Gun Arcs: which manoeuvre cards may be planned, and where they lead."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bomber_campaign.tabletop.arcs.measuring import Point, from_stand
from bomber_campaign.tabletop.arcs.tables import CREW, Manoeuvre, Tables
from bomber_campaign.tabletop.battle_state import Craft, PlannedCard, Pose

_SIGNS = {"left": -1, "right": 1, "": 0}


class Course(NamedTuple):
    """Where an aircraft is, with its climb counters and the last two cards that took it there."""

    pose: Pose
    counters: int
    cards: tuple[PlannedCard, ...]


def course_of(craft: Craft) -> Course:
    return Course(craft.pose, craft.climb_marks, tuple(craft.flown))


def card_of_kind(tables: Tables, craft: Craft, kind: str) -> Manoeuvre:
    return next(card for card in tables.decks[craft.type].values() if card.kind == kind)


def length_of(card: Manoeuvre, fast: bool) -> int:
    return card.high if fast or not card.low else card.low


def point_along(tables: Tables, pose: Pose, card: Manoeuvre, fast: bool, part: float = 1) -> Point:
    length, sign = length_of(card, fast) * part, _SIGNS[card.side]
    if card.kind == "turn":
        turn = math.radians(card.degrees) * part
        return from_stand(pose, length * math.sin(turn) / turn, sign * length * (1 - math.cos(turn)) / turn)
    if card.kind == "slip":
        rules = tables.settings
        return from_stand(pose, length * rules.slip_forward, sign * length * rules.slip_sideways)
    return from_stand(pose, length)


def path_of(tables: Tables, craft: Craft, pose: Pose, plan: PlannedCard) -> tuple[tuple[int, int], ...]:
    card = tables.decks[craft.type][plan.card]
    points = (point_along(tables, pose, card, plan.fast, part / 4) for part in range(1, 5))
    return tuple((round(x), round(y)) for x, y in points)


def after(tables: Tables, craft: Craft, course: Course, plan: PlannedCard) -> Course:
    """The course once a card is flown. Stands are placed to the nearest millimetre."""
    card = tables.decks[craft.type][plan.card]
    x, y = point_along(tables, course.pose, card, plan.fast)
    turn = 180 if card.kind == "reversal" else _SIGNS[card.side] * card.degrees * (card.kind == "turn")
    level, counters = _altitude_after(tables, craft, course, card)
    pose = Pose(round(x), round(y), (course.pose.heading + turn) % 360, level)
    return Course(pose, counters, (course.cards[-1], plan))


def after_all(tables: Tables, craft: Craft, plans: Iterable[PlannedCard]) -> Course:
    course = course_of(craft)
    for plan in plans:
        course = after(tables, craft, course, plan)
    return course


def _altitude_after(tables: Tables, craft: Craft, course: Course, card: Manoeuvre) -> tuple[int, int]:
    """An Immelmann gains a climb counter and a split-S loses one."""
    level, counters = course.pose.level, course.counters
    if not tables.advanced or card.kind not in ("climb", "dive", "reversal"):
        return level, counters
    if card.kind == "dive":
        return level - 1, 0
    split_s = card.kind == "reversal" and tables.decks[craft.type][course.cards[-1].card].kind == "stall"
    levels, counters = divmod(counters + (-1 if split_s else 1), tables.types[craft.type].climb_rate)
    return level + levels, counters


def legal_plans(tables: Tables, craft: Craft, course: Course) -> list[PlannedCard]:
    """What may be planned to follow a course."""
    deck = tables.decks[craft.type]
    last, straight = deck[course.cards[-1].card], card_of_kind(tables, craft, "straight")
    if last.kind == "reversal":
        # An Immelmann ends slow and a split-S fast, whatever damage has come since it began.
        return [
            PlannedCard(straight.card, tables.level == "basic" or deck[course.cards[-2].card].kind == "stall")
        ]
    if craft.role == "bomber" and craft.engines_lost >= 3 and last.kind != "stall":
        return [PlannedCard(card_of_kind(tables, craft, "stall").card, False)]
    return [
        PlannedCard(card.card, fast)
        for card in deck.values()
        if _may_follow(tables, craft, course, card) and not _is_barred(tables, craft, card)
        for fast in _speeds(tables, craft, card)
    ]


def _may_follow(tables: Tables, craft: Craft, course: Course, card: Manoeuvre) -> bool:
    last = tables.decks[craft.type][course.cards[-1].card]
    on_the_table = card is last and card.copies == 1 and tables.level != "basic"
    if (
        on_the_table
        or (card.steep and last.steep)
        or (card.kind in ("climb", "dive") and not tables.advanced)
    ):
        return False
    if (
        card.kind == "reversal"
        and last.kind != "stall"
        and not (last.kind == "straight" and course.cards[-1].fast)
    ):
        return False
    level, _ = _altitude_after(tables, craft, course, card)
    return level == course.pose.level or 1 <= level <= tables.types[craft.type].ceiling


def _is_barred(tables: Tables, craft: Craft, card: Manoeuvre) -> bool:
    """By damage."""
    if card.side and f"rudder {card.side}" in craft.conditions:
        return True
    if card.steep and pilots_out(tables, craft):
        return True
    return bool(craft.engines_lost) and card.kind == ("climb" if craft.role == "bomber" else "reversal")


def pilots_out(tables: Tables, craft: Craft) -> int:
    return sum(man in craft.casualties for man in CREW[: tables.types[craft.type].pilots])


def _speeds(tables: Tables, craft: Craft, card: Manoeuvre) -> Sequence[bool]:
    """A dive sets high speed, and any other card with one length sets low."""
    speeds = (card.kind == "dive",) if not card.low else (True,) if tables.level == "basic" else (True, False)
    slowed = craft.engines_lost >= (2 if craft.role == "bomber" else 1)
    return [fast for fast in speeds if not (fast and slowed)]


def on_table(tables: Tables, pose: Pose) -> bool:
    """The stand decides."""
    return 0 <= pose.x <= tables.settings.length and 0 <= pose.y <= tables.settings.width
