"""Gun Arcs' figures, cards, guns, set-up and bags of damage counters."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Struct

from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.chart import Charts
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import no_such
from bomber_campaign.charts.reading.table_kinds import Table
from bomber_campaign.charts.schema.columns import About
from bomber_campaign.charts.schema.effects import Number, Verb
from bomber_campaign.tabletop import loading
from bomber_campaign.tabletop.battle_state import Level, Pose

BAGS = ("A", "B", "C", "D")
CREW = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")

_COUNTER = {
    "damage": Verb("Add to the damage.", (Number(0, 99),)),
    "rudder": Verb("No turns to that side for a while.", (("left", "right"),)),
    "smoke": Verb("It smokes, or catches fire if it is smoking."),
    "fire": Verb("It catches fire."),
    "engine": Verb("An engine is damaged."),
    "crew": Verb("A crewman is hit."),
    "explosion": Verb("A fighter is destroyed; a bomber takes heavy damage."),
}


class Type(loading.AircraftType, frozen=True, kw_only=True):
    deck: Annotated[str, About("Its manoeuvre cards.", refers="deck")]
    climb_rate: Annotated[int, About("Climb counters that make a level.", 1, 20)]
    ceiling: Annotated[int, About("Its maximum altitude.", 1, 99)]
    length: Annotated[int, About("Its base, in millimetres.", 10, 300)]
    width: Annotated[int, About("Its base, in millimetres.", 10, 300)]
    engines: Annotated[int, About("A bomber's engines.", 1, 8)] = 1
    crew: Annotated[int, About("A bomber's crewmen.", 1, 12)] = 1
    advanced_crew: Annotated[int, About("A bomber's crewmen under Advanced rules.", 1, 12)] = 1
    pilots: Annotated[int, About("How many of the first crewmen are pilots.", 1, 4)] = 1


class Manoeuvre(Struct, frozen=True):
    deck: Annotated[str, About("The deck.", defines="deck")]
    card: Annotated[str, About("The card's name.")]
    kind: Annotated[
        Literal["straight", "turn", "slip", "stall", "reversal", "climb", "dive"], About("How it is flown.")
    ]
    copies: Annotated[int, About("How many the deck holds.", 1, 9)]
    high: Annotated[int, About("Millimetres flown at high speed, or its only length.", 1, 400)]
    low: Annotated[int, About("Millimetres flown at low speed, if it has two lengths.", 0, 400)] = 0
    side: Annotated[Literal["", "left", "right"], About("For a turn or slip.")] = ""
    degrees: Annotated[int, About("For a turn.", 0, 180)] = 0
    steep: Annotated[bool, About("Steep cards cannot follow one another.")] = False


class ArcsGun(Struct, frozen=True):
    aircraft: Annotated[str, About("The type.", refers="aircraft")]
    gun: Annotated[str, About("The gun's name.")]
    short: Annotated[str, About("The counters drawn at short range, such as C B.")]
    long: Annotated[str, About("The counters drawn at long range.")]
    arc_from: Annotated[int, About("Degrees clockwise from the nose.", -360, 360)]
    arc_to: Annotated[int, About("Degrees clockwise from the nose.", -360, 360)]
    dot: Annotated[int, About("Millimetres ahead of the stand.", -150, 150)] = 0
    number: Annotated[int, About("Its number on the aircraft's card.", 0, 99)] = 0
    crewman: Annotated[str, About("Its gunner's numeral.", refers="crewman")] = ""
    pair: Annotated[str, About("Shared by two guns whose gunners stand in for one another.")] = ""
    survivor: Annotated[
        Literal["shifts", "first"], About("Whether a lone gunner shifts freely, or keeps to the first gun.")
    ] = "shifts"
    advanced: Annotated[bool, About("Only under Advanced rules.")] = False
    reaches: Annotated[
        Literal["any", "lower", "not lower", "not higher"], About("Its targets under Advanced rules.")
    ] = "any"
    blind_spot: Annotated[bool, About("Whether the tail can block it.")] = False


class TableStart(loading.Start, frozen=True, kw_only=True):
    x: Annotated[int, About("Millimetres east.", 0, 9000)]
    y: Annotated[int, About("Millimetres south.", 0, 9000)]
    heading: Annotated[int, About("Degrees clockwise from east.", 0, 359)]

    @property
    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.heading, self.level)


class TargetCard(Struct, frozen=True):
    """A card to be bombed. One with an inner rectangle scores like the Industrial Complex."""

    target: Annotated[str, About("Its name.")]
    x: Annotated[int, About("Millimetres east.", 0, 9000)]
    y: Annotated[int, About("Millimetres south.", 0, 9000)]
    length: Annotated[int, About("East to west.", 1, 900)]
    width: Annotated[int, About("North to south.", 1, 900)]
    dot: Annotated[int, About("The red dot's diameter.", 1, 40)]
    inner_length: Annotated[int, About("East to west.", 0, 900)] = 0
    inner_width: Annotated[int, About("North to south.", 0, 900)] = 0


class ArcsSettings(Struct, frozen=True):
    length: Annotated[int, About("The table, east to west, in millimetres.", 300, 9000)]
    width: Annotated[int, About("The table, north to south.", 300, 9000)]
    turns: Annotated[int, About("The last turn.", 1, 200)]
    ruler: Annotated[int, About("The longest range.", 10, 900)]
    short_range: Annotated[int, About("The longest short range.", 1, 900)]
    slip_forward: Annotated[float, About("The part of a sideslip's length flown forward.", 0, 1)]
    slip_sideways: Annotated[float, About("The part flown sideways.", 0, 1)]
    blind_spot: Annotated[int, About("The width of the tail's black section.", 0, 300)]
    rudder_turns: Annotated[int, About("Planning phases that a rudder hit lasts.", 1, 30)]
    smoke_turns: Annotated[int, About("Turns that smoke lasts.", 1, 30)]
    fire_turns: Annotated[int, About("Turns that a fire burns.", 1, 30)]
    explosion: Annotated[int, About("An explosion's damage to a bomber.", 0, 200)]
    bomb_length: Annotated[int, About("The bomb card.", 1, 300)]
    bomb_width: Annotated[int, About("The bomb card.", 1, 300)]
    bomb_lead: Annotated[int, About("From the stand to the bomb card's centre, less its flight.", 0, 900)]
    bomb_points: Annotated[int, About("A load on the red dot.", 0, 999)]
    fighter_points: Annotated[int, About("For an interceptor destroyed.", 0, 999)]
    escort_points: Annotated[int, About("For an escort destroyed.", 0, 999)]
    bomber_points: Annotated[int, About("For a bomber destroyed.", 0, 999)]
    turned_back_points: Annotated[int, About("For a bomber that leaves without bombing.", 0, 999)]


class Tables(Struct, frozen=True):
    settings: ArcsSettings
    types: Mapping[str, Type]
    decks: Mapping[str, Mapping[str, Manoeuvre]]
    """Each type's cards by name."""
    guns: Mapping[str, tuple[ArcsGun, ...]]
    targets: Sequence[TargetCard]
    forces: loading.Forces
    charts: Charts
    level: Level
    blind_spot: bool

    @property
    def advanced(self) -> bool:
        return self.level == "advanced"


TABLES = loading.files_of(
    ArcsSettings,
    Type,
    TableStart,
    Table("cards", Manoeuvre, ("deck",), grouped=True),
    Table("guns", ArcsGun, ("aircraft",), grouped=True),
    Table("targets", TargetCard, (), grouped=True),
)


def load(mods: Sequence[Mod], level: Level, blind_spot: bool) -> Tables:
    reading = loading.lay_tables("arcs", TABLES, mods)
    reading.names.define("crewman", CREW)
    types = {each.aircraft: each for each in reading.records(Type)}
    cards, guns, targets = reading.records(Manoeuvre), reading.records(ArcsGun), reading.records(TargetCard)
    decks = {name: {c.card: c for c in cards if c.deck == kind.deck} for name, kind in types.items()}
    armed = {name: tuple(gun for gun in guns if gun.aircraft == name) for name in types}
    forces = loading.read_forces(reading, types, TableStart)
    charts = loading.read_charts(reading, dict.fromkeys(BAGS, _COUNTER))
    settings = loading.read_settings(reading, ArcsSettings)
    tables = Tables(settings, types, decks, armed, targets, forces, charts, level, blind_spot)
    _check_cards(reading, tables)
    _check_guns(reading, tables)
    _check_places(reading, tables)
    reading.problems.raise_any()
    return tables


def _check_cards(reading: Reading, tables: Tables) -> None:
    seen: dict[tuple[str, str], Manoeuvre] = {}
    for card in reading.records(Manoeuvre):
        if seen.setdefault((card.deck, card.card), card) is not card:
            reading.report(card, "card", f"{card.deck} already has this card; raise its copies instead")
        if (card.kind in ("turn", "slip")) != bool(card.side):
            reading.report(card, "side", "a turn or slip goes left or right, and no other card has a side")
        if card.kind == "turn" and not card.degrees:
            reading.report(card, "degrees", "a turn needs its degrees")
        if card.kind == "straight" and (card.copies < 2 or card.steep or not card.low):
            reading.report(card, "copies", "a straight needs two copies and two lengths, and cannot be steep")
    for kind in tables.types.values():
        for missing in sorted({"straight", "stall"} - {c.kind for c in tables.decks[kind.aircraft].values()}):
            reading.report(kind, "deck", f"{kind.deck} has no {missing}")


def _check_guns(reading: Reading, tables: Tables) -> None:
    for gun in reading.records(ArcsGun):
        fellows = tables.guns.get(gun.aircraft, ())
        for column, counters in (("short", gun.short), ("long", gun.long)):
            for bag in sorted(set(counters.upper().split()) - set(BAGS)):
                reading.report(gun, column, no_such("bag", bag, BAGS))
        if sum(other.gun == gun.gun for other in fellows) > 1:
            reading.report(gun, "gun", f"{gun.aircraft} has two guns of this name")
        if gun.pair and len({other.crewman for other in fellows if other.pair == gun.pair} - {""}) != 2:
            reading.report(gun, "pair", "a pair is two guns, each with a crewman of its own")


def _check_places(reading: Reading, tables: Tables) -> None:
    rules = tables.settings
    placed: list[TableStart | TargetCard] = [*reading.records(TableStart), *tables.targets]
    for each in placed:
        if each.x > rules.length or each.y > rules.width:
            reading.report(each, "x", f"this is off a table of {rules.length} by {rules.width}")
    for start in reading.records(TableStart):
        if start.aircraft in tables.types and start.level > tables.types[start.aircraft].ceiling:
            reading.report(start, "level", f"this is above the ceiling of {start.aircraft}")
