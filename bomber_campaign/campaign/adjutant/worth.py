"""What things on the ground are worth for one mission, in men, as `best` counts them in the air.

A raid's danger is worked out from the charts. The share of it that a modifier takes away is judgement.
"""

from collections import Counter
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from bomber_campaign.autopilot.best import danger, prices
from bomber_campaign.autopilot.best.harm import harm_to
from bomber_campaign.charts.house.airfield_rows import Effects
from bomber_campaign.charts.odds import chance, rows
from bomber_campaign.charts.schema.table_rows import Stage, TargetRow
from bomber_campaign.charts.theatre import Target, Theatre
from bomber_campaign.rules.forecast import if_part_fails

_OF_THE_FIGHTERS = {
    "M-1": 0.16,
    "M-2": 0.05,
    "M-3": -0.4,
    "M-4": 0.04,
    "B-1": -0.3,
    "B-2": -0.2,
    "L.spotting": -0.06,
}
_OF_THE_FLAK = {"O-2": -0.3, "L.searchlight": -0.15}
_OF_ALL = {
    "G-9": 0.012,
    "G-6": 0.01,
    "G-7": 0.05,
    "BL-1.feather": -0.005,
    "BL-1.runaway": -0.025,
    "BL-1.engine_fire": -0.02,
    "BL-3": -0.004,
    "BL-4": -0.12,
    "BL-4.recovery": -0.04,
    "G-7.evade": 0.02,
}
_OVER_WATER = {"G-10": 0.025, "G-8": 0.06}
_FAR_FROM_HOME = {"BL-1.fuel_leak": 0.012, "BL-1.oil_leak": 0.002}
_EACH_MANS = {"M-1": 0.2, "M-2": 0.2, "BL-3": 0.3, "BL-4": 0.12, "G-6": 0.1, "G-7": 0.1, "G-7.evade": 0.1}
"""The share of a chart's rolls that one man makes. He makes all of any other that he can call his own."""
_WHEN_IT_HOLDS = 0.4
_REALLY_LOST = 0.4
"""Of the harm summed over a route, since a bomber that is hurt turns back, and is lost only once."""
_ON_TARGET = 0.55
"""The chance of a run on target, for a bomber that is there to make it."""
_WAVES_IN_A_LOAD = 7.0
_DRY_GUNS = 0.12
_ARMOUR = 0.025
"""For each man in the section."""
_GUN, _FAULT, _NO_INTERCOM, _WEAKENED = 0.04, 0.03, 0.2, 0.1


class Prospect(NamedTuple):
    """A raid, for a sound bomber with an ordinary crew."""

    fighters: float
    flak: float
    waves: float
    good_cover: float
    """What would be saved if all the cover that is rolled for were good."""
    squadrons: tuple[tuple[str, float], ...]
    """The fighters' harm in each."""
    water: float
    """The share of the route."""
    zone: int
    arrives: float
    on_target: float

    @property
    def danger(self) -> float:
        return self.fighters + self.flak

    @property
    def victory(self) -> float:
        return self.arrives * self.on_target


@lru_cache(maxsize=1024)
def outlook(theatre: Theatre, stage: Stage, target: Target, intelligence: Effects) -> Prospect:
    target, figures = _as_reported(target, intelligence), theatre.figures
    harm = harm_to(theatre, theatre.kind(), True)
    turns = [(zone, outbound) for zone in range(2, target.zone + 1) for outbound in (True, False)]
    usual = danger.Posture(harm, False, False, 0, 0, stage.cover, stage.cover_to, "")

    def fighters(posture: danger.Posture) -> float:
        return sum(danger.of_turn(posture, target, zone, outbound, True) for zone, outbound in turns)

    waves = {"high": figures.high_squadron, "middle": figures.middle_squadron, "low": figures.low_squadron}
    drawn = rows(theatre, "G-4.squadron") if stage.squadron and theatre.campaign.has_formation else ()
    by_squadron = {row.word: fighters(replace(usual, waves=waves[row.word])) for row, _ in drawn}
    expected = sum(share * by_squadron[row.word] for row, share in drawn) or fighters(usual)
    flak, zones = danger.of_run_in(harm, target), [target.zones[zone] for zone, _ in turns]
    bombs = chance(theatre, "O-6", "on", target.bomb_run_modifier) / (chance(theatre, "O-6", "on") or 1)
    return Prospect(
        _REALLY_LOST * expected,
        _REALLY_LOST * flak,
        sum(danger.fights(theatre, 0, target, zone, outbound) for zone, outbound in turns),
        _REALLY_LOST * (fighters(usual) - fighters(replace(usual, cover="good"))) * (stage.cover == "roll"),
        tuple((name, _REALLY_LOST * each) for name, each in by_squadron.items()),
        fmean(any(terrain.kind == "water" for terrain in zone.terrains) for zone in zones),
        target.zone,
        max(0.1, 1 - (expected + flak) / harm.everything),
        _ON_TARGET * bombs,
    )


def _as_reported(target: Target, intelligence: Effects) -> Target:
    """With the modifiers on its fighters, flak and bomb run as its own. That on B-2 stands for B-1's too."""
    more = Counter({each.words[0]: each.numbers[0] for each in intelligence if each.verb == "modify"})
    flak, aim = target.flak_modifier + more["O-2"], target.bomb_run_modifier + more["O-6"]
    row = TargetRow(target.id, target.type, target.name, flak, aim, deep_raid=target.deep_raid)
    zones = [replace(zone, wave_modifier=zone.wave_modifier + more["B-2"]) for zone in target.zones.values()]
    return Target(row, zones)


def of_a_point(raid: Prospect, chart: str) -> float:
    """Of +1 on that chart. One that it knows nothing of is worth nothing."""
    if chart == "O-6":
        return prices.VICTORY * raid.arrives / 6
    if chart == "G-5":
        return raid.good_cover / 3
    share = _OF_ALL.get(chart, 0) + raid.water * _OVER_WATER.get(chart, 0)
    share += _FAR_FROM_HOME.get(chart, 0) * (4 <= raid.zone <= 7 or 0.4 * (raid.zone > 7))
    return (
        raid.danger * share
        + raid.fighters * _OF_THE_FIGHTERS.get(chart, 0)
        + raid.flak * _OF_THE_FLAK.get(chart, 0)
    )


def of_effects(raid: Prospect, effects: Effects) -> float:
    worth, share = 0.0, 1.0
    for effect in effects:
        if effect.verb == "if":
            share *= _WHEN_IT_HOLDS
        elif effect.verb in ("modify", "own"):
            his = _EACH_MANS.get(effect.words[0], 1) if effect.verb == "own" else 1
            worth += share * his * effect.numbers[0] * of_a_point(raid, effect.words[0])
        elif effect.verb == "ammunition":
            worth += _of_running_dry(raid, 1) - _of_running_dry(raid, 1 + effect.numbers[0] / 100)
    return worth


def _of_running_dry(raid: Prospect, load: float) -> float:
    return raid.fighters * _DRY_GUNS * min(1.0, raid.waves / (_WAVES_IN_A_LOAD * max(load, 0.01) * 2)) ** 2


def of_armour(raid: Prospect, men: float) -> float:
    """`men` are those in the section, counting more for any who would be hard to replace."""
    return raid.danger * _ARMOUR * men / 2


def of_broken(raid: Prospect, theatre: Theatre, part: str) -> float:
    """What it costs to fly without it."""
    if part in theatre.all_guns:
        return raid.fighters * _GUN
    cost = raid.danger * _FAULT / 10
    for failure in if_part_fails(theatre, part, ())[""]:
        row, faults = failure.row, [each.words for each in failure.effects if each.verb != "none"]
        points = {"G-9": row.landing, "G-10": row.ditching, "O-6": row.bomb_run}
        cost -= sum(value * of_a_point(raid, chart) for chart, value in points.items())
        cost += sum(_of_fault(raid, *words) for words in faults)
    return cost


def _of_fault(raid: Prospect, fault: str = "", *more: str) -> float:
    grave = {"off_target": prices.VICTORY * raid.victory, "no_intercom": raid.fighters * _NO_INTERCOM}
    return grave.get(fault, raid.danger * _FAULT) if fault != "abort_cause" else 0


def of_weakened(raid: Prospect, hits: int, limit: int) -> float:
    """A part that has some of the hits at which it fails."""
    return raid.danger * _WEAKENED * (hits / limit) ** 2 / 2
