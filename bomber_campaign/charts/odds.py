"""Exact chances, read from the loaded charts."""

from collections import defaultdict
from functools import lru_cache

from bomber_campaign.charts.chart import Row
from bomber_campaign.charts.theatre import Theatre

_NEGLIGIBLE = 1e-6


@lru_cache(maxsize=8192)
def rows(
    theatre: Theatre, chart_id: str, modifier: int = 0, case: str = "", sure: bool = False
) -> tuple[tuple[Row, float], ...]:
    """Where a roll can come to rest, through any rows that only say to roll another chart."""
    resting: defaultdict[Row, float] = defaultdict(float)
    rolling = {(chart_id, case): 1.0}
    while rolling:
        again: defaultdict[tuple[str, str], float] = defaultdict(float)
        for (name, column), reached in rolling.items():
            for row, share in theatre.charts[name][column].odds(modifier, sure):
                if row.instead:
                    again[row.instead, column if column in theatre.charts[row.instead] else ""] += (
                        reached * share
                    )
                elif share:
                    resting[row] += reached * share
        rolling = {key: reached for key, reached in again.items() if reached > _NEGLIGIBLE}
        modifier, sure = 0, False
    return tuple(resting.items())


@lru_cache(maxsize=8192)
def chance(
    theatre: Theatre, chart_id: str, word: str, modifier: int = 0, case: str = "", sure: bool = False
) -> float:
    return sum(share for row, share in rows(theatre, chart_id, modifier, case, sure) if row.word == word)


def mean(theatre: Theatre, chart_id: str, modifier: int = 0, case: str = "") -> float:
    """Of a chart that gives a count."""
    return sum(row.number * share for row, share in rows(theatre, chart_id, modifier, case))
