"""How lucky the dice were: the rolls that stood, against what fair dice give."""

import math
from statistics import NormalDist, fmean, pvariance

from msgspec import Struct
from sqlite_utils import Database

from bomber_campaign.charts.dice import dice_named

HIGH, LOW = 1, -1

# Only charts whose results run from bad to good can show luck. With each, the way that favours the crew.
_GROUPS = {
    "Our gunnery": {"M-1": HIGH, "M-2": HIGH},
    "Their gunnery": {"M-3": LOW},
    "Meeting the enemy": {
        "B-1": LOW,
        "B-2": LOW,
        "O-2": LOW,
        "M-4": HIGH,
        "L.spotting": LOW,
        "L.searchlight": LOW,
        "L.wild_boar": LOW,
    },
    "Bomb runs": {"O-6": HIGH},
    "Wounds and escapes": {
        "BL-4": LOW,
        "BL-4.recovery": LOW,
        "BL-3": LOW,
        "BL-5": HIGH,
        "BL-5.recovery": HIGH,
        "G-6": HIGH,
        "G-7": HIGH,
        "G-7.evade": HIGH,
        "G-8": HIGH,
        "G-9": HIGH,
        "G-10": HIGH,
    },
}
_ROLLS = """SELECT json_extract(roll, '$.chart'), json_extract(roll, '$.dice'), COUNT(*),
    TOTAL(CAST(json_extract(roll, '$.natural') AS INTEGER))
    FROM entries WHERE roll IS NOT NULL GROUP BY 1, 2"""
_WORDS = ((95, "charmed"), (70, "lucky"), (31, "about fair"), (6, "unlucky"), (0, "cursed"))


class Luck(Struct, frozen=True):
    what: str
    rolls: int
    pips: float
    """How far the rolls, added up, fell on the crew's side of the average."""
    variance: float

    @property
    def percentile(self) -> int:
        """How many sets of fair dice in a hundred would have done worse."""
        share = NormalDist().cdf(self.pips / math.sqrt(self.variance)) if self.rolls else 0.5
        return min(99, max(1, round(100 * share)))

    @property
    def word(self) -> str:
        return next(word for least, word in _WORDS if self.percentile >= least)


def read_luck(db: Database) -> tuple[Luck, list[Luck]]:
    """Over all, and for each group of charts that has been rolled on."""
    rolls = db.execute(_ROLLS).fetchall()
    groups = [
        _sum(what, [_luck(charts[chart], *figures) for chart, *figures in rolls if chart in charts])
        for what, charts in _GROUPS.items()
    ]
    return _sum("All the dice", groups), [group for group in groups if group.rolls]


def _luck(way: int, dice: object, count: int, total: float) -> Luck:
    try:
        outcomes = dice_named(str(dice)).outcomes
    except ValueError:
        return Luck("", 0, 0, 0)  # Dice that this release does not know cannot be judged.
    return Luck("", count, way * (total - count * fmean(outcomes)), count * pvariance(outcomes))


def _sum(what: str, parts: list[Luck]) -> Luck:
    rolls = sum(part.rolls for part in parts)
    return Luck(what, rolls, sum(part.pips for part in parts), sum(part.variance for part in parts))
