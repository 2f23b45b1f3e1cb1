"""The record of a raid, of each bomber's mission in it, and of each man's sortie."""

import datetime
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bomber_campaign.campaign.orders.field_order import FieldOrder
from bomber_campaign.charts.chart import Chart
from bomber_campaign.charts.dice import Faces
from bomber_campaign.referee.session import Thrower, Turn
from bomber_campaign.rules.options.lead_crew import leads_the_group
from bomber_campaign.rules.state import AircraftFate, Fate, Flight, Result

Positive = Annotated[int, Meta(ge=1, le=100_000)]


class Waypoint(Struct, frozen=True, omit_defaults=True):
    """A zone of a route that was flown, from zone 1."""

    latitude: float
    longitude: float
    over: str
    cover: bool
    mountains: bool = False


class RaidRow(Struct, frozen=True):
    """There is no `result` until its debriefing is dismissed."""

    id: int
    number: Positive
    date: datetime.date
    target: str | None = None
    target_type: str | None = None
    result: Result | None = None
    counts: bool | None = None
    orders: FieldOrder | None = None


class MissionRow(Struct, frozen=True):
    """One bomber's part in a raid. `id` counts take-offs."""

    id: int
    number: Positive
    date: datetime.date
    aircraft_id: int
    target: str | None = None
    target_type: str | None = None
    route: tuple[Waypoint, ...] | None = None
    rewinds: int = 0
    result: Result | None = None
    counts: bool | None = None
    bomb_percent: int | None = None
    aborted: str | None = None
    ending: str | None = None
    aircraft_fate: AircraftFate | None = None
    loss_cause: str | None = None
    raid_id: int = 1
    crew_id: int = 1
    typed_dice: bool = False
    led: bool = False
    """Whether she flew as lead bomber of the lead squadron."""

    def __post_init__(self) -> None:
        if self.date.year == datetime.MAXYEAR:
            raise ValueError("the calendar has no room for another mission")


class Sortie(Struct, frozen=True):
    """One man on one mission. It has no `fate` until the debriefing is dismissed."""

    mission_id: int
    airman_id: int
    role: str
    rank: str
    kills: int = 0
    wounds: int = 0
    frostbitten: bool = False
    returned: str = ""
    fate: Fate | None = None


def summed_up(raid: RaidRow, missions: Sequence[MissionRow]) -> RaidRow:
    """As far as its missions have got."""
    known = next((mission for mission in missions if mission.target), missions[0])
    raid = replace(raid, target=known.target, target_type=known.target_type)
    results = [str(mission.result) for mission in missions if mission.result]
    if len(results) < len(missions):
        return raid
    result = joint_result(victories_over_defeats(results))
    return replace(raid, result=result, counts=any(mission.counts for mission in missions))


def joint_result(lead: int) -> Result:
    """Of a squadron's raid or a group's, whose bombers have `lead` more victories than defeats."""
    return "victory" if lead > 0 else "defeat" if lead < 0 else "draw"


def victories_over_defeats(results: Sequence[str]) -> int:
    return results.count("victory") - results.count("defeat")


def with_outcome(mission: MissionRow, flight: Flight) -> MissionRow:
    shared = ("result", "counts", "bomb_percent", "aborted", "ending", "aircraft_fate", "loss_cause")
    return replace(mission, led=leads_the_group(flight), **{name: getattr(flight, name) for name in shared})


def with_target(mission: MissionRow, flight: Flight) -> MissionRow:
    if not flight.target_known:
        return mission
    mission = replace(mission, date=flight.date or mission.date)
    return replace(mission, target=flight.target.name, target_type=flight.target.type, route=route_of(flight))


def route_of(flight: Flight) -> tuple[Waypoint, ...]:
    zones = flight.target.zones.values()
    return tuple(
        Waypoint(zone.latitude, zone.longitude, zone.over, flight.is_covered(zone), zone.mountains)
        for zone in zones
    )


def forcing(dice: dict[str, list[int]], turns: list[Turn], otherwise: Thrower) -> Thrower:
    def throw(turn: int, chart: Chart, index: int, again: int) -> Faces:
        naturals = dice.get(chart.id, [])
        place = index + sum(earlier.shown.count(chart.id) for earlier in turns[:turn]) if naturals else 0
        if again or place >= len(naturals) or naturals[place] not in chart.dice.naturals:
            return otherwise(turn, chart, index, again)
        return chart.dice.faces(naturals[place])

    return throw
