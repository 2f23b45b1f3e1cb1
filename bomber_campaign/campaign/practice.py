"""A single mission that is never saved, with any rolls forced."""

from msgspec import Struct

from bomber_campaign.charts.chart import Chart
from bomber_campaign.charts.dice import Faces
from bomber_campaign.charts.mods import Mod
from bomber_campaign.referee.session import Thrower, Turn


class Practice(Struct, frozen=True):
    theatre: str
    mods: tuple[Mod, ...] = ()
    options: tuple[str, ...] = ()
    target: str = ""
    """Blank to roll for it."""
    number: int = 1
    dice: dict[str, list[int]] = {}
    """Natural rolls by chart id, taken in order. Once a list runs out, that chart rolls freely."""


def forcing(dice: dict[str, list[int]], turns: list[Turn], otherwise: Thrower) -> Thrower:
    def throw(turn: int, chart: Chart, index: int, again: int) -> Faces:
        naturals = dice.get(chart.id, [])
        place = index + sum(earlier.shown.count(chart.id) for earlier in turns[:turn]) if naturals else 0
        if again or place >= len(naturals) or naturals[place] not in chart.dice.naturals:
            return otherwise(turn, chart, index, again)
        return chart.dice.faces(naturals[place])

    return throw
