"""A campaign's tables, loaded and checked: everything the rules look up."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from typing import Final

from msgspec import Struct

from bomber_campaign.charts.assembly.dated_targets import Calendar, DatedTarget
from bomber_campaign.charts.assets.air_force import AirForce
from bomber_campaign.charts.assets.resolver import Assets
from bomber_campaign.charts.chart import Charts, Effect
from bomber_campaign.charts.house.house_rules import HouseRules
from bomber_campaign.charts.schema.asset_rows import PhraseRow
from bomber_campaign.charts.schema.setting_rows import Campaign, Figures
from bomber_campaign.charts.schema.table_rows import (
    COPILOT,
    DUTIES,
    PILOT,
    TANKS,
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
from bomber_campaign.geography.route import PlaceName

MOUNTAINS = "the mountains"
"""What they are called where no one range is meant."""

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
        self.engines: Final = row.engines
        self.tanks: Final = TANKS[row.tanks]
        """Those of one wing."""
        self.crew: Final = {key: each for key, each in stations.items() if not each.worked_from}
        """The stations that have a man at take-off. A man's role is the id of his."""
        self.numbers: Final = {key: number for number, key in enumerate(stations, 1)}
        """As the screens show them. A station that has no man of its own has one too."""
        self.helpers: Final = tuple(key for key, each in self.crew.items() if each.helps_at)
        self._holders = {d: tuple(key for key, s in stations.items() if d in s.holds) for d in DUTIES}
        self.pilots: Final = tuple(dict.fromkeys(self._holders[PILOT] + self._holders[COPILOT]))
        """In the order in which they take the controls."""

    def holders(self, duty: str) -> tuple[str, ...]:
        """The roles that share a duty; none if it is absent."""
        return self._holders[duty]

    def engines_of(self, wing: str) -> range:
        """A middle engine belongs to both wings."""
        on_each = (self.engines + 1) // 2
        first = self.engines - on_each + 1 if wing == "starboard" else 1
        return range(first, first + on_each)


class Zone(Struct, frozen=True, cache_hash=True):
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
    """Whether any of it is the enemy's."""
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
        self._ranges = [zone for zone in route if zone.mountains]

    def mountains_near(self, zone: int) -> str:
        """The name of the nearest range on the route, as it stands in a sentence."""
        ranges = sorted((abs(each.number - zone), -each.number, each.over) for each in self._ranges)
        return ranges[0][-1] if ranges else MOUNTAINS


class Failure(Struct, frozen=True):
    """A line of the failed-parts table, with its effects read."""

    row: FailureRow
    effects: tuple[Effect, ...]

    @property
    def parts(self) -> list[str]:
        return [part for part in (self.row.part, self.row.and_part, self.row.or_part) if part]


class Theatre:
    """One campaign, for one aircraft and set of options. `targets` are those that its charts give."""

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
        terrains: Mapping[str, Terrain],
        all_guns: frozenset[str],
        failures: Mapping[str, Failure],
        ratings: Sequence[Rating],
        types: Sequence[str],
        house: HouseRules,
        ticked: tuple[str, ...],
        modded: bool,
        refit: Callable[[str, tuple[str, ...]], "Theatre"],
        assets: Assets,
        air_force: AirForce,
        calendar: Calendar,
        phrases: tuple[PhraseRow, ...],
        lettering: tuple[PlaceName, ...],
    ) -> None:
        self.id: Final = theatre_id
        self.campaign: Final = campaign
        self.figures: Final = figures
        self.charts: Final = charts
        self.stages: Final = tuple(sorted(stages, key=lambda stage: stage.from_mission))
        self._stage_starts = [stage.from_mission for stage in self.stages]
        self.targets: Final = targets
        self.aircraft: Final = aircraft
        self.fighters: Final = fighters
        self.positions: Final = positions
        self.parts: Final = parts
        self.terrains: Final = terrains
        self.all_guns: Final = all_guns
        """The parts that are guns in some aircraft, if not in the one being flown."""
        self.failures: Final = failures
        self.failures_by_part: Final = {
            part: [each for each in failures.values() if part in each.parts]
            for failure in failures.values()
            for part in failure.parts
        }
        """Those that a part's loss goes toward, if any."""
        self.ratings: Final = tuple(sorted(ratings, key=lambda rating: rating.at_least))
        self.assets: Final = assets
        self.air_force: Final = air_force
        self.calendar: Final = calendar
        self.phrases: Final = phrases
        self.lettering: Final = lettering
        self.types: Final = tuple(types)
        """The types of aircraft that may fly it."""
        self.house: Final = house
        self.ticked: Final = ticked
        self.modded: Final = modded
        self._refit = refit

    def flying(self, aircraft: str) -> "Theatre":
        """The campaign with that type as its own, and so with that type's charts. Raises BadTables."""
        return self if aircraft in ("", self.campaign.aircraft) else self._refit(aircraft, self.ticked)

    def under(self, options: Sequence[str]) -> "Theatre":
        """The campaign with just those options ticked, and so with their tables. Raises BadTables."""
        ticked = tuple(options)
        return self if ticked == self.ticked else self._refit(self.campaign.aircraft, ticked)

    def kind(self, aircraft: str = "") -> Aircraft:
        theatre = self.flying(aircraft)
        return theatre.aircraft[theatre.campaign.aircraft]

    def stage(self, mission: int) -> Stage:
        return self.stages[bisect_right(self._stage_starts, mission) - 1]

    def dated(self, mission: int) -> Sequence[DatedTarget]:
        """What the calendar offers for a mission; nothing if its target is rolled on a chart."""
        if mission in self.calendar or self.stage(mission).target_chart:
            return self.calendar.get(mission, ())
        return self.calendar[max(each for each in self.calendar if each < mission)]

    def rating(self, of: str, figure: float) -> str:
        """The word for so many missions survived, or for a bombing percentage; "" if it earns none."""
        earned = [each.rating for each in self.ratings if each.of == of and each.at_least <= figure]
        return earned[-1] if earned else ""
