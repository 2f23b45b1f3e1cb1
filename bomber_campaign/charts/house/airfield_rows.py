"""The columns and effects of the tables of the option `airfield`. A field with a default may be blank."""

import re
from collections.abc import Mapping
from typing import Annotated, Generic, Literal, TypeVar, get_args

from msgspec import Struct

from bomber_campaign.charts.chart import Effect
from bomber_campaign.charts.schema.columns import About
from bomber_campaign.charts.schema.contracts import ANY_CHART, Contract
from bomber_campaign.charts.schema.effects import CONDITIONS, Name, Number, Verb

AIRFIELD = "airfield"
ANY = "any"
Trade = Literal["pilot", "navigator", "bombardier", "engineer", "radio", "gunner"]
Cast = Literal[
    "any", "novice", "veteran", "strained", "pilot", "navigator", "bombardier", "engineer", "radio", "gunner"
]
INCIDENT_SLOTS = ("man", "other", "town", "bomber")
SLOT = re.compile(r"\{([^{}]*)\}")
TRADES: tuple[str, ...] = get_args(Trade)
FIRST, SECOND = "first", "second"

R = TypeVar("R", bound=Struct)
Effects = tuple[Effect, ...]

_Few = Annotated[int, About(low=0, high=20)]
_Some = Annotated[int, About(low=1, high=20)]
_Many = Annotated[int, About(low=0, high=999)]
_Missions = Annotated[int, About(low=1, high=999)]
_Id = Annotated[str, About("Its id.")]
_Name = Annotated[str, About("Its name as the player reads it.")]
_Effect = Annotated[str, About("What it does.")]
_FlownBy = Annotated[Literal["any", "day", "night"], About("The campaigns that have it, by procedure.")]


class AirfieldFigures(Struct, frozen=True, kw_only=True):
    """airfield_figures.csv: every count that the game on the ground names."""

    spares: _Few
    spare_trades: Annotated[str, About()]
    mission_strain: _Few
    deep_zone: Annotated[int, About(low=2, high=99)]
    deep_strain: _Few
    casualty_strain: _Few
    down_strain: _Few
    rest: _Few
    tired_at: _Some
    spent_at: _Some
    first_gift: _Missions
    second_gift: _Missions
    third_gift: _Missions
    gifts_drawn: Annotated[int, About(low=1, high=4)]
    draft_from: _Some
    men_to_a_favour: _Some
    survivor_missions: _Few
    survivor_more_missions: _Few
    survivor_kills: _Few
    survivor_strain: _Few
    survivor_more_strain: _Few
    hours: Annotated[int, About(low=1, high=999)]
    shell_hours: _Many
    most_holes: _Many
    hit_hours: _Many
    part_hours: _Many
    gun_hours: _Many
    engine_hours: _Many
    leak_hours: _Many
    oxygen_hours: _Many
    targets: Annotated[int, About(low=1, high=3)]
    rebuilt: _Many
    knocked_out_at: _Missions
    knocked_out_for: _Some
    alert_for: _Few
    alert_flak: Annotated[int, About()]
    victory_favours: _Few
    deep_favours: _Few
    first_favours: _Few
    most_favours: _Few


class TradeRow(Struct, frozen=True):
    """What being tired does to the man at a station of some trade."""

    trade: Annotated[Trade, About("The trade.")]
    name: _Name
    tired: Annotated[str, About("Its effect, which is written as a gift's is.")]
    tired_means: Annotated[str, About("That effect in words.")]


class GiftRow(Struct, frozen=True):
    """Something that a man learns with experience. It holds while he is aboard and fit."""

    gift: _Id
    name: Annotated[str, About('It follows his name in the log, as in "Moss\'s soft hands".')]
    trades: Annotated[str, About(f"The trades that can draw it, or {ANY}.")]
    short: Annotated[str, About("Two or three words for his card.")]
    meaning: Annotated[str, About("What it does, in a sentence.")]
    effect: _Effect
    flown_by: _FlownBy = "any"


class RepairRow(Struct, frozen=True):
    """The job of mending a part or gun that has failed."""

    part: Annotated[str, About("The part, of any aircraft.", refers="known part")]
    hours: Annotated[int, About("How long it takes.", 0, 999)]
    grounds: Annotated[bool, About("Whether she cannot fly until it is done.")] = False
    section: Annotated[str, About("Where the hangar's drawing shows it.")] = ""


class FitRow(Struct, frozen=True):
    """A change to a bomber, made in hours that are left over, and kept until another is."""

    fit: _Id
    name: _Name
    hours: Annotated[int, About("How long it takes.", 0, 999)]
    gives: Annotated[str, About("What is gained, in a sentence.")]
    costs: Annotated[str, About("What is paid for that.")]
    effect: _Effect
    armours: Annotated[str, About("The section that its mark protects, if any.", refers="section")] = ""
    flown_by: _FlownBy = "any"


class FavourRow(Struct, frozen=True):
    """Something that favours buy. With `strain` or `hours` it is for one crew, and else for the raid."""

    favour: _Id
    name: _Name
    meaning: Annotated[str, About("What it does, in a few words.")]
    cost: Annotated[int, About("In favours, for each bomber that it serves.", 1, 20)]
    effect: _Effect
    detail: Annotated[str, About("What it does, in a sentence.")] = ""
    flown_by: _FlownBy = "any"


class KnockOutRow(Struct, frozen=True):
    """What comes of knocking a target out. Two of one kind at once do no more than one."""

    knock_out: _Id
    name: Annotated[str, About('It follows "knocks it out:", and is the reason in the log.')]
    effect: _Effect
    types: Annotated[str, About("Types of target, with commas between. Blank is all the others.")] = ""


class IntelligenceRow(Struct, frozen=True):
    """What is known of a target on offer. One is drawn for each, and holds if that target is chosen."""

    report: _Id
    effect: _Effect
    name: Annotated[str, About("A few words for the target's card and the log. Blank says nothing.")] = ""
    weight: Annotated[int, About("How many times it is in the draw.", 0, 99)] = 1
    flown_by: _FlownBy = "any"


class IncidentRow(Struct, frozen=True):
    """Something that H-3 may bring, once in a tour. Its words may name {man}, {other}, {town} or {bomber}."""

    incident: _Id
    title: _Name
    man: Annotated[Cast, About("Whom it happens to.")]
    story: Annotated[str, About("Two or three sentences.")]
    first: Annotated[str, About("The label of one answer.")]
    first_effect: _Effect
    first_told: Annotated[str, About("The sentence for his history.")]
    second: Annotated[str, About("The label of the other.")]
    second_effect: _Effect
    second_told: Annotated[str, About("The sentence for his history.")]
    other: Annotated[Cast | None, About("A second man of the same crew.")] = None
    flown_by: _FlownBy = "any"


_A_MODIFIER = (Name(ANY_CHART), Number(-20, 20))
_IN_THE_AIR = {
    "none": Verb("Nothing happens."),
    "if": Verb("The modifiers that follow count only while all of those hold.", (CONDITIONS,)),
    "modify": Verb("Add that to the chart's rolls.", _A_MODIFIER),
    "mark": Verb("The bomber takes off in that state.", (Name("mark"),)),
    "ammunition": Verb("Every gun has so many per cent more bursts.", (Number(-100, 400),)),
}
_HOURS = {"hours": Verb("The crew's bomber has so many more hours in the hangar.", (Number(-99, 99),))}
_FAVOURS = {"favours": Verb("So many favours are gained, or paid.", (Number(-9, 9),))}
_EITHER = ("man", "other")

GIFT = Contract(
    "A gift, or being tired",
    {
        **_IN_THE_AIR,
        **_HOURS,
        "own": Verb("Add that to the rolls that he makes himself.", _A_MODIFIER),
        "calm": Verb("A mission brings him so much less strain, down to its least.", (Number(1, 20),)),
    },
    sequence=True,
)
FIT = Contract("A fit, or intelligence", _IN_THE_AIR, sequence=True)
FAVOUR = Contract(
    "A favour",
    {
        **_IN_THE_AIR,
        **_HOURS,
        "strain": Verb("Add that to each man's strain.", (("crew",), Number(-20, 20))),
        "place": Verb("The player picks the place and the squadron."),
        "target": Verb("One more target is rolled, and choosing it spends this favour."),
    },
    sequence=True,
)
KNOCK_OUT = Contract("A target knocked out", {**_IN_THE_AIR, **_FAVOURS}, sequence=True)
INCIDENT = Contract(
    "An answer to an incident",
    {
        **_IN_THE_AIR,
        **_HOURS,
        **_FAVOURS,
        "strain": Verb("Add that to his strain, or each man's.", ((*_EITHER, "crew"), Number(-20, 20))),
        "away": Verb("He misses so many raids.", (_EITHER, Number(1, 20))),
        "hurt": Verb("If he flies tomorrow, he takes off with a light wound.", (_EITHER,)),
    },
    sequence=True,
)
CONTRACTS = {
    "gifts and trades": GIFT,
    "fits and intelligence": FIT,
    "favours": FAVOUR,
    "knock-outs": KNOCK_OUT,
    "incidents": INCIDENT,
}


class Effective(Struct, Generic[R], frozen=True):
    """A row with its effects read."""

    row: R
    effects: Effects

    def has(self, *verbs: str) -> bool:
        return any(effect.verb in verbs for effect in self.effects)


class Incident(Struct, frozen=True):
    row: IncidentRow
    answers: Mapping[str, Effects]


class AirfieldTables(Struct, frozen=True):
    """Only what this campaign has, by id."""

    figures: AirfieldFigures
    spare_trades: tuple[str, ...]
    trades: Mapping[str, Effective[TradeRow]]
    gifts: Mapping[str, Effective[GiftRow]]
    gifts_of: Mapping[str, tuple[str, ...]]
    """By trade."""
    repairs: Mapping[str, RepairRow]
    fits: Mapping[str, Effective[FitRow]]
    favours: Mapping[str, Effective[FavourRow]]
    knock_outs: Mapping[str, Effective[KnockOutRow]]
    knock_out_of: Mapping[str, str]
    """By the folded type of target, and by "" for all the others."""
    intelligence: Mapping[str, Effective[IntelligenceRow]]
    incidents: Mapping[str, Incident]


def total(effects: Effects, verb: str) -> int:
    return sum(effect.numbers[0] for effect in effects if effect.verb == verb)
