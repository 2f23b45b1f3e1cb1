"""What a mission's log says of its bomb run, and where that puts the bombs. It never touches the dice."""

import math
from collections.abc import Sequence
from statistics import NormalDist

from msgspec import Struct

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.charts.dice import Chance
from bomber_campaign.geography.projection import Point
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.rules import events

# Places are in the target drawings' units, from the aiming point, with the bomber flying up the page.
SIGHT_RADIUS = 480
RING_RADIUS = 135
"""The 1,000 feet within which O-7 counts a bomb."""
PHOTOGRAPHED = (370, 277)
"""Half the width and height of the photograph, whose corners are within the sight."""
BURSTS = 20
"""So each stands for 5 per cent."""
LANDINGS = (events.BOMB_PERCENT, events.BOMBS_WASTED)

_CLEAR = 20
"""No burst is so near the ring or the photograph's edge as to leave doubt which side it is on."""
_WEATHERS = {kind: weather for weather, kind in events.TARGET_WEATHERS.items()}
_AIMS = {events.ON_TARGET: True, events.OFF_TARGET: False, events.RUN_SPOILED: False}


class Strike(Struct, frozen=True):
    target_type: str
    seed: str
    night: bool = False
    weather: str = "good"
    on_target: bool = False
    percent: int | None = None
    """None until the bombs have landed."""


def strike_of(mission: MissionRow, log: Sequence[LogLine], night: bool) -> Strike:
    """As far as the log has got."""
    weather, on_target, percent = "good", False, None
    for line in log:
        weather, on_target = _WEATHERS.get(line.kind, weather), _AIMS.get(line.kind, on_target)
        if line.kind in LANDINGS:
            percent = int(line.facts.get("percent", 0))
            break
    seed = f"{mission.target} {mission.date} {mission.id}"
    return Strike(mission.target_type or "", seed, night, weather, on_target, percent)


def bursts(strike: Strike) -> list[Point]:
    """In the order that they land. The share of them inside the ring is the strike's percentage."""
    if strike.percent is None:
        return []
    scatter, inside = Chance(f"bombs {strike.seed}"), round(BURSTS * strike.percent / 100)
    # The pattern is to one side, since the bomber herself hides what falls short.
    bearing = scatter.choice((-1, 1)) * scatter.uniform(60, 95)
    error = RING_RADIUS * (1.15 * (1 - strike.percent / 100) if strike.on_target else 1.9)
    middle = polar(error, bearing)
    places = [_burst(scatter, middle, index < inside) for index in range(BURSTS)]
    return sorted(places, key=lambda place: -place[1])


def _burst(scatter: Chance, middle: Point, inside: bool) -> Point:
    while True:
        x, y = spread(scatter, middle[0], 62), spread(scatter, middle[1], 80)
        beyond = math.hypot(x, y) - RING_RADIUS
        in_view = abs(x) < PHOTOGRAPHED[0] - _CLEAR and abs(y) < PHOTOGRAPHED[1] - 4 * _CLEAR
        if in_view and (-beyond if inside else beyond) > _CLEAR:
            return x, y


def spread(scatter: Chance, middle: float, deviation: float) -> float:
    return NormalDist(middle, deviation).inv_cdf(scatter.uniform(0.001, 0.999))


def polar(distance: float, bearing: float) -> Point:
    return distance * math.sin(math.radians(bearing)), -distance * math.cos(math.radians(bearing))
