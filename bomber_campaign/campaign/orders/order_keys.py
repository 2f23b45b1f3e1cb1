"""The keys of a field order, and what each may hold, however a person has typed it."""

import datetime
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from bomber_campaign.campaign.orders.field_order import (
    COVERS,
    PLACES,
    SQUADRONS,
    WEATHERS,
    BadOrder,
    Cover,
    Fault,
    FieldOrder,
    Key,
    Slot,
    Weather,
)
from bomber_campaign.campaign.roster import LONGEST_NAME, one_line
from bomber_campaign.charts.problems import no_such
from bomber_campaign.charts.reading.cells import fold, untypeset
from bomber_campaign.english import month_number

VERSION = 1
MOST_NOTES = 4_000
MOST_SLOTS = MOST_NAMES = 100
MOST_ZONES, LAST_MISSION, MOST_RAIDS = 30, 999, 9_999
LARGEST_SEED = 2**63 - 1

ROLLED = "roll"
"""It may be typed for a setting, and is the same as leaving it out."""

_Reader = Callable[[Key, object], Any]
"""Raises ValueError with the cause, or BadOrder if the fault lies deeper."""

_DATES = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<day>\d\d?)(st|nd|rd|th)?[- ](?P<month>[a-z]+)\.?,?[- ](?P<year>\d{4})",
    r"(?P<month>[a-z]+)\.? (?P<day>\d\d?)(st|nd|rd|th)?,? (?P<year>\d{4})",
)


def order_from(tables: Mapping[str, object]) -> FieldOrder:
    """Raises BadOrder. A newer version is refused alone, since its other keys may be sound."""
    _table({"version": _version})((), {key: it for key, it in tables.items() if fold(key) == "version"})
    found = _table(_ORDER, needed=("theatre", "target"))((), tables)
    found.pop("version", None)
    return FieldOrder(**found)


def date_from(words: str) -> datetime.date:
    """Raises ValueError. Nothing like 4/3/1943 is read, since it is March to some and April to others."""
    for pattern in _DATES:
        if found := re.fullmatch(pattern, untypeset(one_line(words)).casefold(), re.ASCII):
            month = int(found["month"]) if found["month"].isdigit() else month_number(found["month"])
            with suppress(ValueError):
                return datetime.date(int(found["year"]), month, int(found["day"]))
    raise ValueError(f'"{_brief(words)}" is not a date; write it as 1943-03-04, or as "4 March 1943"')


def _brief(words: str) -> str:
    words = one_line(words)
    return words if len(words) <= LONGEST_NAME else f"{words[:LONGEST_NAME]}…"


def _name_of(key: Key) -> str:
    return next(_brief(part) for part in reversed(key) if isinstance(part, str))


def _each(parts: Sequence[tuple[Key, _Reader, object]], faults: Sequence[Fault] = ()) -> list[Any]:
    """Read them all, so that every fault is heard of at once."""
    values, faults = [], list(faults)
    for key, reader, value in parts:
        try:
            values.append(reader(key, value))
        except BadOrder as bad:
            faults += bad.faults
        except ValueError as error:
            faults.append(Fault(key, str(error)))
    if faults:
        raise BadOrder(faults)
    return values


def _table(readers: Mapping[str, _Reader], needed: Sequence[str] = (), kind: Any = dict) -> _Reader:
    def read(key: Key, value: object) -> Any:
        if not isinstance(value, dict):
            raise ValueError(f"{_name_of(key)} is a heading, with {' or '.join(readers)} set under it")
        parts, faults = dict[str, tuple[Key, _Reader, object]](), []
        for typed, part in value.items():
            if fold(typed) in parts:
                faults.append(Fault((*key, typed), f"{fold(typed)} is set twice"))
            elif fold(typed) in readers:
                parts[fold(typed)] = (*key, typed), readers[fold(typed)], part
            else:
                faults.append(Fault((*key, typed), _unknown(key, typed, readers)))
        for name in needed:
            if name not in parts or not one_line(str(parts[name][2])):
                faults.append(Fault((*key, name), f"{name} is needed: add a line such as {_SAMPLES[name]}"))
        return kind(**dict(zip(parts, _each(list(parts.values()), faults), strict=True)))

    return read


def _unknown(within: Key, name: str, known: Mapping[str, _Reader]) -> str:
    if within and fold(name) in _ORDER:
        return f"{fold(name)} belongs at the top of the order, above every heading in square brackets"
    return no_such("key", _brief(name), known)


def _words(key: Key, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f"{_name_of(key)} takes words, in quotation marks")
    return str(value)


def _name(key: Key, value: object) -> str:
    if len(name := one_line(_words(key, value))) > LONGEST_NAME:
        raise ValueError(f"{_name_of(key)} can have at most {LONGEST_NAME} characters")
    return name


def _id(key: Key, value: object) -> str:
    return fold(_name(key, value))


def _notes(key: Key, value: object) -> str:
    if len(notes := tidy_notes(_words(key, value))) > MOST_NOTES:
        raise ValueError(f"notes can have at most {MOST_NOTES:,} characters")
    return notes


def tidy_notes(notes: str) -> str:
    return "\n".join(map(one_line, notes.splitlines())).strip()


def _number(least: int, most: int, what: str = "") -> _Reader:
    def read(key: Key, value: object) -> int:
        if isinstance(value, str) and re.fullmatch(r"[-+]?\d{1,20}", value.strip(), re.ASCII):
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
            raise ValueError(f"{what or _name_of(key)} must be a whole number from {least:,} to {most:,}")
        return value

    return read


def _version(key: Key, value: object) -> int:
    if (version := int(_number(1, MOST_RAIDS)(key, value))) > VERSION:
        raise ValueError(
            f"this order is of version {version}, from a newer release; update the game to fly it"
        )
    return version


def _date(key: Key, value: object) -> datetime.date:
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)
    return date_from(str(value))


def _one_of(what: str, words: Sequence[str]) -> _Reader:
    def read(key: Key, value: object) -> str:
        if (word := _id(key, value)) not in (*words, ROLLED, ""):
            raise ValueError(no_such(what, _name(key, value), words))
        return word if word in words else ""

    return read


def _list(reader: _Reader, most: int) -> _Reader:
    def read(key: Key, value: object) -> tuple[Any, ...]:
        if not isinstance(value, list):
            return tuple(filter(None, [reader(key, value)]))
        if len(value) > most:
            raise ValueError(f"{_name_of(key)} can be given at most {most} times")
        return tuple(filter(None, _each([((*key, at), reader, part) for at, part in enumerate(value)])))

    return read


def _leg(key: Key, value: object) -> dict[int, str]:
    if not isinstance(value, dict):
        raise ValueError(f'{_name_of(key)} takes zones in braces, such as {{ 2 = "good", 3 = "fair" }}')
    zones = _each([((*key, zone), _number(1, MOST_ZONES, "a zone"), zone) for zone in value])
    levels = _each([((*key, zone), _one_of("cover", COVERS), level) for zone, level in value.items()])
    if len(set(zones)) < len(zones):
        raise ValueError("a zone is set twice")
    return {zone: level for zone, level in zip(zones, levels, strict=True) if level}


def _slots(key: Key, value: object) -> tuple[Slot, ...]:
    reader = _table({"name": _name, **_FORMATION}, ("name",), Slot)
    slots: tuple[Slot, ...] = _list(reader, MOST_SLOTS)(key, value)
    names = [fold(slot.name) for slot in slots]
    if again := [at for at, name in enumerate(names) if name in names[:at]]:
        raise BadOrder(Fault((*key, at, "name"), f"{slots[at].name} is listed twice") for at in again)
    return slots


_SAMPLES = {"theatre": 'theatre = "eighth"', "target": 'target = "Hamm"', "name": 'name = "Second Helping"'}
_FORMATION = {"place": _one_of("place", PLACES), "squadron": _one_of("squadron", SQUADRONS)}
_ORDER: dict[str, _Reader] = {
    "version": _version,
    "group": _name,
    "raid": _number(1, MOST_RAIDS),
    "theatre": _id,
    "mission": _number(1, LAST_MISSION),
    "target": _name,
    "date": _date,
    "options": _list(_id, MOST_NAMES),
    "mods": _list(lambda key, value: one_line(_words(key, value)), MOST_NAMES),
    "aircraft": _name,
    "seed": _number(-LARGEST_SEED, LARGEST_SEED),
    **_FORMATION,
    "notes": _notes,
    "weather": _table(dict.fromkeys(Weather.__struct_fields__, _one_of("weather", WEATHERS)), kind=Weather),
    "cover": _table(dict.fromkeys(Cover.__struct_fields__, _leg), kind=Cover),
    "bomber": _slots,
}
