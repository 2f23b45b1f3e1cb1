"""Modifiers, chances and names, as the mission screen puts them."""

from collections.abc import Callable, Iterable

from bomber_campaign.charts.chart import Chart, Row
from bomber_campaign.english import signed
from bomber_campaign.referee.log import Modifier


def reasons(modifiers: Iterable[Modifier]) -> str:
    """Such as "−1 flaps out, +1 veteran pilot"."""
    return ", ".join(f"{signed(each.value)} {each.words}" for each in modifiers if each.value)


def prose(*sentences: str) -> str:
    return " ".join(each for each in sentences if each)


def chance(chart: Chart, holds: Callable[[Row], bool], modifier: int = 0, sure: bool = False) -> float:
    return sum(share for row, share in chart.odds(modifier, sure) if holds(row))


def chance_of(chart: Chart, result: str, modifier: int = 0, sure: bool = False) -> float:
    return chance(chart, lambda row: row.word == result, modifier, sure)


def short_gun_name(name: str) -> str:
    """One that fits a card on the board."""
    name = name.replace("Starboard", "Stbd")
    return name.removesuffix(" gun").removesuffix(" turret") if len(name) > 12 else name
