"""A field order. Whatever it leaves blank is rolled."""

import datetime
from collections.abc import Iterable, Iterator

from msgspec import Struct

from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.english import capital, counted, listed, long_date, plural

Key = tuple[str | int, ...]
"""The way to a setting: ("weather", "base"), or ("bomber", 0, "place")."""

WEATHERS = ("good", "poor", "bad")
COVERS = ("none", "poor", "fair", "good")
PLACES = ("lead", "middle", "tail")
SQUADRONS = ("high", "middle", "low")


class Weather(Struct, frozen=True, omit_defaults=True):
    target: str = ""
    base: str = ""
    alps: str = ""


class Cover(Struct, frozen=True, omit_defaults=True):
    """Each leg's, by zone."""

    out: dict[int, str] = {}
    home: dict[int, str] = {}

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __iter__(self) -> Iterator[tuple[str, int, str]]:
        """Leg, zone and level, in the order of flight."""
        yield from (("out", zone, self.out[zone]) for zone in sorted(self.out))
        yield from (("home", zone, self.home[zone]) for zone in sorted(self.home, reverse=True))


class Slot(Struct, frozen=True, omit_defaults=True):
    """Where one bomber is to fly."""

    name: str
    place: str = ""
    squadron: str = ""


class FieldOrder(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Its fields are the keys of the file, and of the JSON that a save keeps."""

    group: str = ""
    raid: int | None = None
    """The group's own count."""
    theatre: str
    mission: int | None = None
    """The place in a tour whose rules apply, if not the tour's own."""
    target: str = ""
    date: datetime.date | None = None
    options: tuple[str, ...] = ()
    mods: tuple[str, ...] | None = None
    """Their names; None if it does not say."""
    aircraft: str = ""
    seed: int | None = None
    place: str = ""
    """For a bomber that is given none of her own, as is `squadron`."""
    squadron: str = ""
    notes: str = ""
    weather: Weather = Weather()
    cover: Cover = Cover()
    bomber: tuple[Slot, ...] = ()

    @property
    def is_blank(self) -> bool:
        """Whether it does no more than name the rules."""
        rules = FieldOrder(theatre=self.theatre, options=self.options, mods=self.mods, aircraft=self.aircraft)
        return self == rules

    def slot_of(self, bomber: str, fellows: Iterable[str] = ()) -> Slot:
        """`fellows` fly with her, and so share a squadron."""
        hers = next((slot for slot in self.bomber if fold(slot.name) == fold(bomber)), Slot(bomber))
        squadrons = (hers.squadron, *(self.slot_of(name).squadron for name in fellows), self.squadron)
        return Slot(bomber, hers.place or self.place, next(filter(None, squadrons), ""))


class Fault(Struct, frozen=True):
    key: Key
    cause: str
    line: int | None = None

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}" if self.line else self.cause


class BadOrder(ValueError):
    """It cannot be read, or cannot be flown. Carries every fault that was found."""

    def __init__(self, faults: Iterable[Fault], file: str = "") -> None:
        self.faults = tuple(dict.fromkeys(faults))
        told = (f"{file}{', ' if f.line else ': '}{f}" if file else capital(str(f)) for f in self.faults)
        super().__init__("\n".join(told))


def dice_seed(seed: int, bomber: str = "") -> str:
    """For `referee.session.seeded`. With no name, it is for the rolls that a squadron shares."""
    return f"order/{seed}/{fold(bomber)}"


def what_is_set(order: FieldOrder, bomber: str = "") -> list[tuple[str, str]]:
    """Each thing that was set and not rolled, and what to. `bomber` adds her own place."""
    slot, weather = order.slot_of(bomber), order.weather
    placed = 0 if bomber else sum(bool(each.place or each.squadron) for each in order.bomber)
    said = {
        "the target": order.target,
        "the date": order.date and long_date(order.date),
        "the rules": order.mission and f"those of mission {order.mission}",
        "the place": slot.place,
        "the squadron": slot.squadron,
        "the places": placed and counted(placed, "bomber"),
        "the weather at the target": weather.target,
        "the weather over the mountains": weather.alps,
        "the weather at base": weather.base,
        "the cover on the way out": _by_zone(order.cover, "out"),
        "the cover on the way home": _by_zone(order.cover, "home"),
        "the dice": order.seed is not None and f"seed {order.seed}",
    }
    return [(what, how) for what, how in said.items() if how and isinstance(how, str)]


def in_words(order: FieldOrder, bomber: str = "") -> list[str]:
    """To be listed in a sentence."""
    return [f"{what} ({how})" for what, how in what_is_set(order, bomber)]


def order_title(order: FieldOrder) -> str:
    """Such as "Kestrel Group, raid 7". It is blank for a player's own orders."""
    return capital(", ".join(filter(None, [order.group, f"raid {order.raid}" if order.raid else ""])))


def said_in_full(order: FieldOrder, bomber: str = "") -> str:
    """One sentence, for a report."""
    title = order_title(order)
    heading = f"Set by order ({title})" if title else "Set by order"
    return f"{heading}: {listed(in_words(order, bomber)) or 'nothing'}."


def _by_zone(cover: Cover, leg: str) -> str:
    zones: dict[str, list[str]] = {}
    for its_leg, zone, level in cover:
        if its_leg == leg:
            zones.setdefault(level, []).append(str(zone))
    return "; ".join(f"{level} in {plural(len(at), 'zone')} {listed(at)}" for level, at in zones.items())
