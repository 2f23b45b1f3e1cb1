"""Everything there is to know about a mission in progress. It is plain data, so it can be checkpointed."""

import datetime
from typing import Literal

from msgspec import Struct

from bomber_campaign.charts.chart import Condition
from bomber_campaign.charts.schema.setting_rows import Figures
from bomber_campaign.charts.schema.table_rows import PRINTED_ENGINES, Stage, Terrain
from bomber_campaign.charts.theatre import Aircraft, Target, Theatre, Zone
from bomber_campaign.referee.log import Modifier

Fate = Literal["fit", "killed", "died_of_wounds", "lost_at_sea", "captured", "invalided", "tour_complete"]
AircraftFate = Literal["serviceable", "beyond_repair", "lost"]
Result = Literal["victory", "draw", "defeat"]
Phase = Literal["briefing", "flying", "debriefing", "over"]
Return = Literal["", "landed", "parachuted", "evaded", "rescued"]


class Man(Struct):
    role: str
    """The station that he took off in."""
    station: str | None
    """Where he is now: None once he is dead, laid aside or out of the aircraft."""
    missions: int = 0
    earlier_kills: int = 0
    led: tuple[tuple[str, str], ...] = ()
    """The target and its type, for each mission that he has flown in the lead bomber of the lead squadron."""
    kills: int = 0
    wounds: int = 0
    impaired: bool = False
    fit: bool = True
    """Neither disabled nor dead."""
    frostbitten: bool = False
    busy: bool = False
    """He fires nothing until this wave is over."""
    ace_for_a_day: bool = False
    aboard: bool = True
    """Alive and in the aircraft."""
    returned: Return = ""
    fate: Fate | None = None
    left_from: str | None = None
    """The station that he was at when he died or jumped."""


class Fighter(Struct):
    number: int
    """Tells him from the others of his wave."""
    type: str
    position: str
    reachable: bool = True
    quality: str = ""
    light_hits: int = 0
    """FCA results against him."""
    heavy_hits: int = 0
    """FBOA results against him."""
    breaking_off: bool = False
    destroyed: bool = False
    scored: bool = False
    """Whether he hit in this attack."""


class Shot(Struct, frozen=True, cache_hash=True):
    """One thing that a gun can be laid on."""

    gun: str
    answer: str
    """How the `guns` question names it, such as "12 high#2" or "spray 3 level"."""
    fighters: tuple[int, ...]
    kind: Literal["aimed", "passing", "spray"]
    needs: int = 0
    modifiers: tuple[Modifier, ...] = ()
    hampered: str = ""
    """Why the gunner needs more than M-1 says, if he does."""


class Wave(Struct):
    fighters: list[Fighter]
    """Those still in the fight, in the order in which they roll."""
    most_attacks: int
    kind: Literal["day", "tame_boar", "wild_boar"] = "day"
    number: int = 1
    of: int = 1
    roll: int = 0
    """On B-3."""
    changed_by: str = ""
    """The option that has made it another sort of wave. Only one may."""
    attack: int = 0
    step: Literal["approach", "guns", "fighters", "damage"] = "approach"
    evading: bool = False
    evaded: bool = False
    """Whether the bomber has taken evasive action at any time in this wave."""
    shots: list[Shot] = []
    later_cover: int = 0
    darkness: tuple[Modifier, ...] = ()
    """Modifiers on both sides' aim."""
    silent_guns: tuple[str, ...] = ()
    fixed_needs: dict[str, int] | None = None
    """If given, the only guns that can fire, and the roll that each needs instead of M-1's."""

    @property
    def next_number(self) -> int:
        return max((fighter.number for fighter in self.fighters), default=0) + 1


class Engines(Struct):
    """Engines are numbered from the port outer."""

    stopped: list[int] = []
    windmilling: list[int] = []
    oil: dict[int, int] = {}
    """The zones left to each leaking engine."""
    charges_used: dict[int, int] = {}
    stalled: int | None = None
    """The engine that a random event stopped, and may restart."""
    laden: bool = False
    """The bombs were kept in spite of a stopped engine."""
    reach: int | None = None
    """The zones that one engine can still reach."""
    count: int = PRINTED_ENGINES

    @property
    def running(self) -> int:
        return self.count - len(self.stopped)

    @property
    def limping(self) -> bool:
        """The printed "one engine running": a third of them or fewer, which a twin never has."""
        return 0 < 3 * self.running <= self.count

    @property
    def crippled(self) -> bool:
        """With half its engines stopped a bomber can keep neither its height, its pace nor its bombs."""
        return 2 * len(self.stopped) >= self.count


class Fuel(Struct):
    leaking: list[str] = []
    turns: int | None = None
    leaked_this_turn: bool = False


class Given(Struct, frozen=True):
    """A result that the bomber does not roll for."""

    word: str
    by: str


class Mark(Struct, frozen=True):
    """See moments/marks.py."""

    name: str
    zone: int = 0
    """The one that it holds in; 0 for all."""
    number: int = 0


class Lasting(Struct, frozen=True):
    """A modifier that the flight carries: from the effect `modify`, or handed to it before take-off."""

    chart: str
    modifier: Modifier
    when: tuple[Condition, ...] = ()
    lasts: str = "mission"


class Flight(Struct, kw_only=True):
    theatre: Theatre
    aircraft: Aircraft
    options: tuple[str, ...]
    number: int
    tour_length: int
    date: datetime.date | None = None
    """None if nobody has set one; `day` always has an answer."""
    target: Target
    """A stand-in until `target_known`."""
    target_known: bool = False
    given: dict[str, Given] = {}
    """See flight/given.py."""
    briefed_as: int = 0
    """The place in a tour whose rules apply, if not `number`."""
    phase: Phase = "briefing"
    feet: int = 0
    """Rabbit's feet held."""
    speciality: str = ""
    """The type of target that the crew has made its own."""
    fresh_from_paper: bool = False
    """The first flown here, of a tour that was begun on paper."""
    formation_experience: float | None = None
    """In missions, if the bomber is one of a squadron."""

    crew: dict[str, Man]
    seats: dict[str, str]
    """The role of the man at each manned station."""
    at_controls: str = "pilot"

    zone: int = 1
    outbound: bool = True
    zones_entered: int = 0
    turns_here: int = 0
    """Turns begun in this zone on this leg."""
    turns_left: int = 0
    lost_here: bool = False
    """Failed navigation is costing time in this zone."""
    formation: Literal["in", "out", "none"] = "none"
    place: str = ""
    squadron: str = ""
    rejoin_at: int | None = None
    low: bool = False
    forced_low: bool = False
    climbed_back: bool = False
    cover: str = ""
    cover_to: int = 0
    """The escorts' furthest zone, if a house rule has set it."""
    weather: str = ""
    """The weather in this zone, where it matters."""
    alps_weather: str = ""
    coned: bool = False
    flak: str = ""
    """The flak now being flown through."""
    wave: Wave | None = None
    lull: bool = False
    events: list[str] = []
    marks: list[Mark] = []
    modifiers: list[Lasting] = []

    ammunition: dict[str, int]
    jammed: dict[str, str] = {}
    """Each jammed gun's cause: "spray" or "cold"."""
    feeds: dict[str, dict[str, int]] = {}
    """The firings left to each starved side of a gun."""
    lightened: bool = False
    extinguishers: int
    shells: dict[str, int] = {}
    """Shells taken, by section."""
    hits: dict[str, int] = {}
    """Hits taken, by part."""
    failed: list[str] = []
    failures: list[str] = []
    faults: list[str] = []
    trapped: list[str] = []
    cold: dict[str, int] = {}
    """For each station without heat, `zones_entered` when it failed."""
    oxygen_hits: dict[str, int] = {}
    no_oxygen: list[str] = []
    burst: bool = False
    engines: Engines
    fuel: Fuel

    bombs: Literal["aboard", "dropped", "jettisoned", "none"] = "aboard"
    run_modifiers: list[Modifier] = []
    """What the approach to the target has added to O-6."""
    on_target: bool = False
    bomb_percent: int | None = None
    recalled: str = ""
    """An event that obliges the bomber to abort."""
    excused: str = ""
    """One that would make an abort count."""
    aborted: str = ""
    """Why it turned back, if it did."""
    counts: bool = True
    aircraft_fate: AircraftFate = "serviceable"
    ending: str = ""
    """How the flight ended: landed, crash_landed, ditched, bailed_out or destroyed."""
    loss_cause: str = ""
    refuge: str = ""
    """The terrain off the route that she has made for."""
    came_down_on: str = ""
    """The terrain, once it is settled: a zone may have two."""
    result: Result | None = None

    @property
    def figures(self) -> Figures:
        return self.theatre.figures

    @property
    def stage(self) -> Stage:
        return self.theatre.stage(self.briefed_as or self.number)

    def is_covered(self, zone: Zone) -> bool:
        """Whether the escorts reach that far."""
        return zone.rule.cover and zone.number <= (self.cover_to or self.stage.cover_to)

    @property
    def day(self) -> datetime.date:
        """Without a date, a tour's missions are spread evenly over the campaign's months."""
        if self.date:
            return self.date
        if dated := self.theatre.dated(self.briefed_as or self.number):
            return dated[0].date
        campaign = self.theatre.campaign
        first = datetime.date(campaign.first_year, campaign.first_month, 1)
        days = (datetime.date(campaign.last_year, campaign.last_month, 28) - first).days
        flown = min(self.briefed_as or self.number, 2 * campaign.tour_length) - 1
        return first + datetime.timedelta(days * flown // max(1, campaign.tour_length - 1))

    @property
    def here(self) -> Zone:
        return self.target.zones[self.zone]

    @property
    def below(self) -> tuple[Terrain, ...]:
        """What she could come down on."""
        return (self.theatre.terrains[self.refuge],) if self.refuge else self.here.terrains

    @property
    def altitude(self) -> int:
        """In feet, for show."""
        if self.low:
            return self.figures.low_altitude
        usual = self.aircraft.altitude
        return min(usual, self.figures.regained_altitude) if self.climbed_back else usual

    @property
    def over_target(self) -> bool:
        return self.zone == self.target.zone

    @property
    def alone(self) -> bool:
        """Out of formation by day, and always by night."""
        return self.formation != "in"

    @property
    def has_pilot(self) -> bool:
        """Whether the man at the controls is trained to fly."""
        return self.at_controls in self.aircraft.pilots

    def man_at(self, station: str) -> Man | None:
        role = self.seats.get(station)
        return self.crew[role] if role else None


class Down(Exception):
    """The flight ends here, perhaps from deep inside a follow-up roll."""

    def __init__(self, how: str, cause: str) -> None:
        self.how = how
        """controlled, uncontrolled, destroyed, forced, mountains, or the player's land, ditch or bail_out."""
        self.cause = cause
