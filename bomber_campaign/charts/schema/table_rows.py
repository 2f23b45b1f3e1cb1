"""The columns of every table that is not a dice chart. A field with a default may be left blank."""

from typing import Annotated, Literal

from msgspec import Struct

from bomber_campaign.charts.schema.columns import About

PRINTED_ENGINES = PRINTED_TANKS = 4
MOST_ENGINES = 6
PILOT, COPILOT, BOMBARDIER, NAVIGATOR, RADIO, ENGINEER = DUTIES = (
    "pilot",
    "copilot",
    "bombardier",
    "navigator",
    "radio",
    "engineer",
)
NO_DUTY = "none"
TANKS = {2: ("main",), 4: ("outboard", "inboard"), 6: ("outboard", "middle", "inboard")}
"""Those of one wing, by the number in the aircraft."""
VERTICAL_DIVE = "vertical dive"
VERTICAL_CLIMB = "vertical climb"
POSITIONS = (
    *(
        f"{hour} {height}"
        for hour in ("12", "1:30", "3", "6", "9", "10:30")
        for height in ("high", "level", "low")
    ),
    VERTICAL_DIVE,
    VERTICAL_CLIMB,
)
LOW_POSITIONS = POSITIONS[2:-2:3]

_Aircraft = Annotated[str, About("The aircraft that it belongs to.", refers="aircraft")]
_Name = Annotated[str, About("Its name as the player reads it.")]
Rescue = Literal["home", "captured", "lost"]


class Stage(Struct, frozen=True):
    """How missions are briefed, from some point of the tour on."""

    from_mission: Annotated[int, About("The first mission that this row is for.", 1, 999)]
    target_chart: Annotated[
        str,
        About(
            "The chart that gives a target where the calendar has none. Blank repeats its latest.",
            refers="chart",
        ),
    ] = ""
    squadron: Annotated[bool, About("Whether G-4.squadron is rolled.")] = False
    cover: Annotated[Literal["roll", "poor", "fair", "good"], About("Cover without a roll on G-5.")] = "roll"
    cover_to: Annotated[int, About("The furthest zone with cover, whatever zones.csv says.", 1, 30)] = 30


class CalendarRow(Struct, frozen=True):
    """A mission's date and target. If a mission has several rows, the `calendar_chart` chooses one."""

    mission: Annotated[int, About("Its number in the tour.", 1, 999)]
    year: Annotated[int, About("The year.", 1900, 2100)]
    month: Annotated[int, About("The month.", 1, 12)]
    day: Annotated[int, About("The day.", 1, 31)]
    target: Annotated[str, About("The target.", refers="target")]
    flew: Annotated[int | None, About("How many of the real unit's bombers flew it.", 1, 9999)] = None
    lost: Annotated[int | None, About("How many of them were lost.", 0, 9999)] = None
    claims: Annotated[int | None, About("How many fighters they claimed.", 0, 9999)] = None


class ZoneRule(Struct, frozen=True):
    """What holds in a zone on every route. The last row stands for all zones beyond it."""

    zone: Annotated[int, About("The zone, from 2.", 2, 30)]
    cover: Annotated[bool, About("Whether fighter cover reaches this far.")] = False
    cover_case: Annotated[str, About("The case of G-5 to roll, if it has several.", refers="case")] = ""
    deep_raid_cover: Annotated[int, About("Added to G-5 on a deep raid.")] = 0
    rescued: Annotated[Rescue, About("The fate of men who would be taken from the sea.")] = "home"
    night_out: Annotated[
        str, About("At night, the case of B-2 outbound; blank for no roll.", refers="case")
    ] = ""
    night_home: Annotated[str, About("The same, homeward.", refers="case")] = ""


class Terrain(Struct, frozen=True, cache_hash=True):
    """What lies below a zone, and what becomes of those who come down there."""

    terrain: Annotated[str, About("A country, or other ground.", defines="terrain")]
    kind: Annotated[Literal["land", "water", "mountains"], About("Mountains are crossed as the Alps are.")]
    evasion: Annotated[bool, About("Whether survivors there roll G-7.evade, or are all captured.")] = False
    homeland: Annotated[bool, About("Whether a deep raid's own squadron modifiers apply over it.")] = False
    friendly: Annotated[bool, About("Whether it has no light flak, and survivors are back at base.")] = False
    neutral: Annotated[bool, About("Whether survivors there are interned, which counts as captured.")] = False
    airfield: Annotated[bool, About("Whether an aircraft that lands there unwrecked flies again.")] = False


class TargetRow(Struct, frozen=True):
    """A target. A target chart names it with the effect `target`."""

    target: Annotated[str, About("Its name in the target charts.", defines="target")]
    type: Annotated[str, About("What is to be bombed.")]
    route: Annotated[str, About("Its route and place name, if they differ from its own.", refers="route")] = (
        ""
    )
    flak_modifier: Annotated[int, About("Added to O-2.")] = 0
    bomb_run_modifier: Annotated[int, About("Added to O-6.")] = 0
    bomb_run_reason: Annotated[str, About("The log's reason for that modifier.")] = "the target"
    deep_raid: Annotated[bool, About("Whether the rules for deep raids apply.")] = False


class RouteRow(Struct, frozen=True):
    """G-11: one zone of a route, from zone 2 to the target zone."""

    target: Annotated[str, About("The target that the route leads to.", defines="route")]
    zone: Annotated[int, About("The zone.", 2, 30)]
    over: Annotated[str, About("The terrain below.", refers="terrain")]
    latitude: Annotated[float | None, About("Degrees north. Only the last zone needs it.", -85, 85)] = None
    longitude: Annotated[float | None, About("Degrees east; the same.", -180, 180)] = None
    or_over: Annotated[str, About("A second terrain, if the zone has two.", refers="terrain")] = ""
    wave_modifier: Annotated[int, About("Added to B-1 and B-2.")] = 0
    rescued: Annotated[Rescue | None, About("As in zones.csv, if it differs on this route.")] = None


class AircraftRow(Struct, frozen=True):
    """A type of bomber."""

    aircraft: Annotated[str, About("Its name.", defines="aircraft")]
    art: Annotated[str, About("A stock drawing or an SVG in the mod; blank for a plain outline.")] = ""
    based_on: Annotated[
        str, About("An aircraft whose sections, stations, guns and M-1 it starts from.", refers="aircraft")
    ] = ""
    extinguishers: Annotated[int, About("Hand extinguishers aboard.", 0, 99)] = 0
    engine_charges: Annotated[int, About("Extinguisher charges in each engine.", 0, 9)] = 0
    altitude: Annotated[int, About("The height it bombs from, in feet, for show.", 1, 99_999)] = 25_000
    engines: Annotated[int, About("Its engines; 0 for as many as based_on has, or 4.", 0, MOST_ENGINES)] = 0
    tanks: Annotated[int, About("Its fuel tanks: 2, 4 or 6; 0 for as many as based_on has, or 4.", 0, 6)] = 0
    optional: Annotated[
        bool, About("A type for any day campaign. A later row without this starts the type afresh.")
    ] = False
    traits: Annotated[str, About("Words that an option's `offered` can ask for. They are inherited.")] = ""


class Section(Struct, frozen=True):
    """A part of the airframe that a shell can strike. List the fuselage nose first, then the wings."""

    aircraft: _Aircraft
    section: Annotated[str, About("Its id.", defines="section")]
    name: _Name
    chart: Annotated[str, About("Its damage chart.", refers="chart")]
    burst: Annotated[
        Literal["wrecks", "fatal", "bombs"],
        About("A burst inside gives every row of its chart, ends the flight, or sets off any bombs."),
    ]
    wing: Annotated[Literal["no", "port", "starboard"], About("Which wing it is, if any.")] = "no"


class Station(Struct, frozen=True):
    """A man's place. The rows' order is the order in which men roll."""

    aircraft: _Aircraft
    station: Annotated[str, About("Its id.", defines="station")]
    name: _Name
    section: Annotated[str, About("The section that it is in.", refers="section")]
    rank: Annotated[str, About("The rank of a new man there.")]
    at_home_in: Annotated[str, About("Another station that counts as its man's own.", refers="station")] = ""
    duties: Annotated[
        str, About(f"Any of {', '.join(DUTIES)}; or {NO_DUTY}. Blank is the one named like the station.")
    ] = ""
    worked_from: Annotated[
        str, About("If it has no man of its own, the station whose man crosses to it.", refers="station")
    ] = ""
    helps_at: Annotated[
        str, About("A gun station that its man may take until the zone is left.", refers="station")
    ] = ""
    after: Annotated[str, About("The station that it follows, if not the last.", refers="station")] = ""
    removed: Annotated[bool, About("Whether this row takes the station out, with its guns.")] = False

    @property
    def duty_words(self) -> list[str]:
        return self.duties.casefold().replace(",", " ").replace(";", " ").split()

    @property
    def holds(self) -> tuple[str, ...]:
        """The duties of the man who takes off here."""
        named = self.duty_words or [self.station]
        return tuple(duty for duty in DUTIES if duty in named and not self.worked_from)


class Gun(Struct, frozen=True):
    """A gun or turret. It is also a part, so `damage` can knock it out."""

    aircraft: _Aircraft
    gun: Annotated[str, About("Its id.", defines="gun")]
    name: _Name
    station: Annotated[str, About("Who fires it.", refers="station")]
    bursts: Annotated[int, About("Its full load. 0 takes the gun out of this aircraft.", 0, 999)]
    ammunition: Annotated[
        Literal["single", "twin", "own"],
        About("Twin guns borrow only from twins; own neither lends nor borrows."),
    ] = "single"
    damage_modifier: Annotated[int, About("Added to M-2.")] = 0
    passing_shot: Annotated[bool, About("Whether it may take passing shots.")] = False
    without_intercom: Annotated[int, About("The roll it needs with the intercom out, if easier.", 0, 6)] = 0
    safe_from: Annotated[str, About("A position whose shells cannot knock it out.", refers="position")] = ""
    safe_from_low: Annotated[bool, About("Whether no shell from a low position can.")] = False
    no_bonus: Annotated[bool, About("Whether nothing is ever added to its M-1.")] = False
    calibre: Annotated[Literal["light", "heavy", "cannon"], About("Only for its sound.")] = "heavy"


class FighterType(Struct, frozen=True):
    """A type of enemy fighter."""

    fighter: Annotated[str, About("Its id, in one word.", defines="fighter")]
    name: _Name
    art: Annotated[str, About("A stock drawing or an SVG in the mod.")]
    gunnery_column: Annotated[str, About("The column of M-1 used against it, if not its own id.")] = ""
    damage_modifier: Annotated[int, About("Added to M-2 against it.")] = 0
    attack_modifier: Annotated[int, About("Added to its M-3.")] = 0
    shell_multiplier: Annotated[float, About("Multiplies its shells on B-4, rounding down.", 0, 5)] = 1.0
    extra_shells: Annotated[int, About("Added to its shells.", 0, 9)] = 0
    to_hit_modifier: Annotated[int, About("Added to M-1 against it.")] = 0
    rockets: Annotated[int, About("Rolls on O-3's light column before its first attack.", 0, 9)] = 0
    appears: Annotated[str, About("Conditions on its coming in a wave, such as `date>=1944-07`.")] = ""
    otherwise: Annotated[
        str, About("Who comes in its place when they do not hold; blank for nobody.", refers="fighter")
    ] = ""


class Position(Struct, frozen=True):
    """Where a fighter attacks from."""

    position: Annotated[
        str, About("A clock hour and height, or a vertical dive or climb.", refers="position")
    ]
    attack_case: Annotated[str, About("Its case of M-3 and B-4.", refers="case")]
    strike_case: Annotated[str, About("Its case of B-5.", refers="case")]
    near_wing: Annotated[str, About("The section that `near_wing` means from here.", refers="section")] = ""
    passing_shot: Annotated[bool, About("Whether a fighter here can be given a passing shot.")] = False
    spray: Annotated[bool, About("Whether it can be sprayed.")] = False


class Part(Struct, frozen=True):
    """Something that the effect `damage` can hit."""

    part: Annotated[str, About("Its id.", defines="part")]
    name: _Name
    hits: Annotated[int, About("The hits at which it fails.", 1, 99)] = 1


class FailureRow(Struct, frozen=True):
    """What failed parts cost. Each row applies once; different rows add up."""

    failure: Annotated[str, About("Its id.", defines="failure")]
    name: Annotated[str, About("The reason that the log gives for its modifiers.")]
    part: Annotated[str, About("The part that must have failed.", refers="part")]
    and_part: Annotated[str, About("A second part that must have failed too.", refers="part")] = ""
    or_part: Annotated[str, About("A part whose failure is enough by itself.", refers="part")] = ""
    landing: Annotated[int, About("Added to G-9.")] = 0
    ditching: Annotated[int, About("Added to G-10.")] = 0
    bomb_run: Annotated[int, About("Added to O-6.")] = 0
    effect: Annotated[str, About("What else it does.")] = "none"


class Rating(Struct, frozen=True):
    """The word for a number of missions survived, or for a bombing percentage."""

    of: Annotated[Literal["missions", "bombing"], About("What is rated.")]
    at_least: Annotated[int, About("The least figure that earns it.", 0, 999)]
    rating: Annotated[str, About("The word.")]


class WaveRow(Struct, frozen=True):
    """B-3: one fighter of a wave, or a roll that brings none."""

    roll: Annotated[int, About("The d66 roll.", 11, 66)]
    fighter: Annotated[str, About("Its type.", refers="fighter")] = ""
    position: Annotated[str, About("Where it attacks from.", refers="position")] = ""
    special: Annotated[
        Literal["none", "no gun can fire", "no attackers", "random event"],
        About("A bar on firing at this fighter, or what the roll means instead of fighters."),
    ] = "none"


class GunneryRow(Struct, frozen=True):
    """M-1: a position that a gun bears on. A column for each fighter holds the least roll that hits."""

    aircraft: _Aircraft
    gun: Annotated[str, About("The gun.", refers="gun")]
    position: Annotated[str, About("The position.", refers="position")]
