"""A return: what a pilot sends the organiser. It is a lasting format, so give any new field a default."""

import datetime
import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from bomber_campaign.campaign.airfield.readiness import Readiness
from bomber_campaign.campaign.orders.field_order import FieldOrder
from bomber_campaign.campaign.post.transcript import Count, Decided, Id, Thrown
from bomber_campaign.campaign.roster import LONGEST_NAME, one_line

KIND, VERSION, SUFFIX = "Bomber Campaign return", 1, ".json"

MOST_ROLLS, MOST_ANSWERS, MOST_WORDS = 5_000, 2_000, 5_000
"""The last is in characters."""
MOST_MISSIONS = MOST_KILLS = 999
MOST_FEET = 25

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Missions = Annotated[int, Meta(ge=0, le=MOST_MISSIONS)]
Number = Annotated[int, Meta(ge=1, le=100_000)]


class RulesFlown(Struct, frozen=True):
    edition: Count
    tables: Id
    """A digest of the game's own."""
    mods: Annotated[tuple[Id, ...], Meta(max_length=100)] = ()
    mod_tables: Id = ""
    """A digest of theirs, in order."""


class BomberFlown(Struct):
    name: Name
    type: Id

    def __post_init__(self) -> None:
        self.name = _tidy(self.name)


class ManFlown(Struct, omit_defaults=True):
    station: Id
    name: Name
    rank: Name = ""
    town: Name = ""
    missions: Missions = 0
    kills: Annotated[int, Meta(ge=0, le=MOST_KILLS)] = 0
    led: Annotated[tuple[tuple[Id, Id], ...], Meta(max_length=MOST_MISSIONS)] = ()
    """The target and its type, for each mission that he has led."""

    def __post_init__(self) -> None:
        self.name, self.rank, self.town = _tidy(self.name), _tidy(self.rank), _tidy(self.town)


class InSquadron(Struct, frozen=True):
    fellows: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=50)]
    """The other bombers of her tour."""
    place: Id
    experience: Annotated[float, Meta(ge=0, le=MOST_MISSIONS)]
    turns: Annotated[tuple[tuple[Id, Id], ...], Meta(max_length=500)] = ()
    """As each began, from the first in the air: her place, and any bomb run of her leader's to follow."""


class TakeOff(Struct, frozen=True, omit_defaults=True):
    """What her own tour, and not the order, settles."""

    mission: Number
    tour_length: Number
    date: datetime.date | None = None
    rabbits_feet: Annotated[int, Meta(ge=0, le=MOST_FEET)] = 0
    speciality: Id = ""
    squadron: InSquadron | None = None
    airfield: Readiness | None = None
    fresh_from_paper: bool = False


class Return(Struct, kw_only=True):
    kind: str = KIND
    version: int = VERSION
    order: FieldOrder
    """As far as it bears on this bomber: see `as_answered`."""
    rules: RulesFlown
    pilot: Name = ""
    """The player, as his group knows him."""
    words: Annotated[str, Meta(max_length=MOST_WORDS)] = ""
    bomber: BomberFlown
    crew: Annotated[tuple[ManFlown, ...], Meta(max_length=50)]
    take_off: TakeOff
    typed_dice: bool = False
    rewinds: Count = 0
    outcome: dict[str, Any]
    """Empty, as are the rolls and answers, while she is still in the air."""
    rolls: Annotated[list[Thrown], Meta(max_length=MOST_ROLLS)]
    answers: Annotated[list[Decided], Meta(max_length=MOST_ANSWERS)]

    def __post_init__(self) -> None:
        self.pilot = _tidy(self.pilot)

    @property
    def paragraphs(self) -> list[str]:
        """Of the pilot's own words."""
        return paragraphs_of(self.words)


def as_answered(order: FieldOrder, bomber: str) -> FieldOrder:
    """The organiser may change its notes, or add a bomber, without spoiling the returns that are in."""
    slot, options = order.slot_of(bomber), tuple(sorted(set(order.options)))
    hers = replace(order, place=slot.place, squadron=slot.squadron, options=options)
    return replace(hers, notes="", bomber=(), mods=None)


def _tidy(name: str) -> str:
    return one_line(name)[:LONGEST_NAME]


def paragraphs_of(words: str) -> list[str]:
    return list(filter(None, map(one_line, re.split(r"[\r\n]+", words))))


def write_return(sent: Return) -> bytes:
    """A line to each field, man and answer: small enough to post, and plain enough to read."""
    fields = (f'  "{name}": {_laid_out(name, getattr(sent, name))}' for name in Return.__struct_fields__)
    return ("{\n" + ",\n".join(fields) + "\n}\n").encode()


def _laid_out(name: str, value: Any) -> str:
    if name in ("crew", "answers") and value:
        return "[\n" + ",\n".join(f"    {_laid_out('', item)}" for item in value) + "\n  ]"
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
