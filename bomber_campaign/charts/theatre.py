"""A campaign's tables, loaded and checked: everything the rules look up."""

from collections.abc import Mapping, Sequence
from typing import Final

from msgspec import Struct

from bomber_campaign.charts.assets.resolver import Assets
from bomber_campaign.charts.chart import Charts, Effect
from bomber_campaign.charts.schema.setting_rows import Campaign, Figures
from bomber_campaign.charts.schema.table_rows import (
    AircraftRow,
    FailureRow,
    FighterType,
    Gun,
    Part,
    Position,
    Rating,
    Section,
    Stage,
    Station,
    TargetRow,
    Terrain,
    ZoneRule,
)

Gunnery = Mapping[str, Mapping[str, Mapping[str, int]]]
"""M-1: the least roll that hits, by gun, position and fighter type."""


class Aircraft:
    """A type of bomber. Its mappings keep the tables' order; guns are in station order."""

    def __init__(
        self,
        row: AircraftRow,
        sections: Mapping[str, Section],
        stations: Mapping[str, Station],
        guns: Mapping[str, Gun],
        gunnery: Gunnery,
    ) -> None:
        self.id: Final = row.aircraft
        self.art: Final = row.art
        self.extinguishers: Final = row.extinguishers
        self.engine_charges: Final = row.engine_charges
        self.altitude: Final = row.altitude
        self.sections: Final = sections
        self.stations: Final = stations
        self.guns: Final = guns
        self.gunnery: Final = gunnery


class Zone(Struct, frozen=True):
    """One zone of a route. Zone 1, at home, has no terrain."""

    number: int
    terrains: tuple[Terrain, ...]
    wave_modifier: int
    latitude: float
    longitude: float
    rule: ZoneRule
    over: str
    """What is below, in words."""
    land: bool
    mountains: bool
    homeland: bool


class Target:
    """A target with its route. Two targets may share a `name`, but never an `id`."""

    def __init__(self, row: TargetRow, route: Sequence[Zone]) -> None:
        self.id: Final = row.target
        self.name: Final = row.route or row.target
        self.type: Final = row.type
        self.flak_modifier: Final = row.flak_modifier
        self.bomb_run_modifier: Final = row.bomb_run_modifier
        self.bomb_run_reason: Final = row.bomb_run_reason
        self.deep_raid: Final = row.deep_raid
        self.zones: Final = {zone.number: zone for zone in route}
        self.zone: Final = route[-1].number


class Failure(Struct, frozen=True):
    """A line of the failed-parts table, with its effects read."""

    row: FailureRow
    effects: tuple[Effect, ...]


class Theatre:
    """One campaign. `targets` holds those that its charts can give, in the charts' order."""

    def __init__(
        self,
        theatre_id: str,
        *,
        campaign: Campaign,
        figures: Figures,
        charts: Charts,
        stages: Sequence[Stage],
        targets: Mapping[str, Target],
        aircraft: Mapping[str, Aircraft],
        fighters: Mapping[str, FighterType],
        positions: Mapping[str, Position],
        parts: Mapping[str, Part],
        all_guns: frozenset[str],
        failures: Mapping[str, Failure],
        ratings: Sequence[Rating],
        assets: Assets,
    ) -> None:
        self.id: Final = theatre_id
        self.campaign: Final = campaign
        self.figures: Final = figures
        self.charts: Final = charts
        self.stages: Final = tuple(sorted(stages, key=lambda stage: stage.from_mission))
        self.targets: Final = targets
        self.aircraft: Final = aircraft
        self.fighters: Final = fighters
        self.positions: Final = positions
        self.parts: Final = parts
        self.all_guns: Final = all_guns
        """The parts that are guns in some aircraft, if not in the one being flown."""
        self.failures: Final = failures
        self.ratings: Final = tuple(sorted(ratings, key=lambda rating: rating.at_least))
        self.assets: Final = assets

    def stage(self, mission: int) -> Stage:
        return next(stage for stage in reversed(self.stages) if stage.from_mission <= mission)

    def rating(self, of: str, figure: float) -> str:
        """The word for so many missions survived, or for a bombing percentage; "" if it earns none."""
        earned = [each.rating for each in self.ratings if each.of == of and each.at_least <= figure]
        return earned[-1] if earned else ""
