"""Exact chances. Every chance of a chart that is shown or weighed anywhere comes from `one_roll`."""

from collections import defaultdict
from functools import lru_cache

from bomber_campaign.charts.chart import Chart, Row
from bomber_campaign.charts.dice import Dice
from bomber_campaign.charts.theatre import Theatre

_NEGLIGIBLE = 1e-6


def one_roll(chart: Chart, modifier: int = 0, sure: bool = False) -> dict[Row, float]:
    """Each row's chance, in the chart's order. For the chance of a result, use `rows` or `chance`."""
    landed = chart.outcomes_with(modifier, sure)
    return {row: landed.count(row) / len(landed) for row in chart.rows}


def of_span(dice: Dice, low: int, high: int) -> float:
    """The chance of a row that is still being edited, and so has no chart round it."""
    row = Row(low, high, "", ())
    others = Row(min(low, dice.naturals[0]) - 1, low - 1, "", ()), Row(high + 1, dice.highest, "", ())
    return one_roll(Chart("", "", dice, (row, *others)))[row]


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
            for row, share in one_roll(theatre.charts[name][column], modifier, sure).items():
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
