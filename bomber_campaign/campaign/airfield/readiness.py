"""All that the ground does to a flight, as plain lasting facts, and the one function that does it."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from msgspec import Struct

from bomber_campaign.campaign.posting import trade_at
from bomber_campaign.charts.chart import Condition, Effect
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.house.airfield_rows import AirfieldTables, Effects
from bomber_campaign.charts.problems import no_such
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.schema.columns import one_of
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.english import lower_first
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import QuickReferee
from bomber_campaign.rules.damage.parts import fail_part, follows_from
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.moments.marks import mark
from bomber_campaign.rules.state import Flight, Given, Lasting

T = TypeVar("T")

_GROUNDING_VERBS = ("trap", "heat_out", "fail", "bail_out")
_GROUNDING_FAULTS = (("no_gear",), ("bombs_stuck",), ("no_oxygen",))


class ManReady(Struct, frozen=True, omit_defaults=True):
    gifts: tuple[str, ...] = ()
    tired: bool = False
    spent: bool = False
    hurt: bool = False


class Readiness(Struct, frozen=True, omit_defaults=True):
    """One bomber's, by the ids of the tables. It is stored, so a field never changes."""

    men: dict[str, ManReady] = {}
    """By station."""
    hits: dict[str, int] = {}
    """On parts that have not failed."""
    failed: tuple[str, ...] = ()
    fit: str = ""
    favours: tuple[str, ...] = ()
    incident: tuple[str, str] | None = None
    """With the answer that it was given."""
    knock_outs: tuple[str, ...] = ()
    alert: tuple[str, ...] = ()
    """The names of the targets that were raided lately."""
    target: str = ""
    intelligence: str = ""
    place: str = ""
    squadron: str = ""


def is_grounding(theatre: Theatre, part: str, failed: Collection[str]) -> bool:
    """Whatever the table of repairs says, nobody takes off trapped, frozen or breaking up."""
    return any(
        effect.verb in _GROUNDING_VERBS or effect.words in _GROUNDING_FAULTS
        for failure in theatre.failures.values()
        if part in (failure.row.part, failure.row.and_part, failure.row.or_part)
        and follows_from(failure, failed)
        for effect in failure.effects
    )


def make_ready(flight: Flight, ready: Readiness, surnames: Mapping[str, str]) -> None:
    """Give it to a new flight. Raises ValueError if the tables lack something, or she could not take off."""
    tables = flight.theatre.house.airfield
    if tables is None:
        if ready != Readiness():
            raise ValueError("life between raids is not among the options")
        return
    for station, man in ready.men.items():
        _ready_man(flight, tables, station, man, surnames.get(station, "the man"))
    _carry_damage(flight, ready)
    if ready.fit:
        fit = _found("fit", tables.fits, ready.fit)
        _take_effect(flight, fit.effects, lower_first(fit.row.name), ready.fit)
    for key in ready.favours:
        favour = _found("favour", tables.favours, key)
        _take_effect(flight, favour.effects, lower_first(favour.row.name), key)
    if ready.incident:
        incident = _found("incident", tables.incidents, ready.incident[0])
        effects = _found("answer", incident.answers, ready.incident[1])
        _take_effect(flight, effects, lower_first(incident.row.title), ready.incident[0])
    _face_the_war(flight, tables, ready)


def _ready_man(flight: Flight, tables: AirfieldTables, station: str, ready: ManReady, surname: str) -> None:
    man = _found("station", flight.crew, station)
    man.impaired, man.wounds = ready.spent, int(ready.hurt)
    for key in ready.gifts:
        gift = _found("gift", tables.gifts, key)
        _take_effect(flight, gift.effects, f"{surname}’s {gift.row.name}", key, station)
    if ready.tired and (trade := tables.trades.get(trade_at(flight.aircraft.crew[station]))):
        _take_effect(flight, trade.effects, f"{surname} is tired", "tired", station)


def _carry_damage(flight: Flight, ready: Readiness) -> None:
    theatre = flight.theatre
    for part, hits in ready.hits.items():
        if not 0 < hits < _found("part", theatre.parts, part).hits:
            raise ValueError(f"{part} cannot have {hits} hits and still work")
        flight.hits[part] = hits
    for part in dict.fromkeys(ready.failed):
        flight.hits[part] = _found("part", theatre.parts, part).hits
        if is_grounding(theatre, part, ready.failed):
            raise ValueError(f"no bomber takes off without her {part}")
        fail_part(flight, QuickReferee(theatre.charts, Chance(0), lambda question: question.refusal), part)
    # What she knowingly took off without is no excuse for turning back.
    flight.faults = [fault for fault in flight.faults if fault != "abort_cause"]


def _face_the_war(flight: Flight, tables: AirfieldTables, ready: Readiness) -> None:
    for key in ready.knock_outs:
        knock_out = _found("knock-out", tables.knock_outs, key)
        _take_effect(flight, knock_out.effects, knock_out.row.name, key)
    if ready.intelligence:
        report = _found("intelligence report", tables.intelligence, ready.intelligence)
        # An order may yet send her somewhere else.
        there = Effect("if", when=(Condition("target", words=(fold(ready.target),)),))
        _take_effect(flight, (there, *report.effects), report.row.name or "intelligence", ready.intelligence)
    if ready.alert:
        lately = Condition("target", words=tuple(map(fold, ready.alert)))
        alert = Modifier(tables.figures.alert_flak, "raided lately", "alert")
        flight.modifiers.append(Lasting("O-2", alert, (lately,)))
    if ready.target:
        _found("target", flight.theatre.targets, ready.target)
    one_of("place", ready.place, ("", "lead", "middle", "tail"))
    one_of("squadron", ready.squadron, ("", "high", "middle", "low"))
    chosen = {given.TARGET: ready.target, given.PLACE: ready.place, given.SQUADRON: ready.squadron}
    flight.given = {what: Given(word, given.BY_RULE) for what, word in chosen.items() if word} | flight.given


def _take_effect(flight: Flight, effects: Effects, words: str, reason: str, station: str = "") -> None:
    when: tuple[Condition, ...] = ()
    for effect in effects:
        match effect.verb:
            case "if":
                when += effect.when
            case "modify" | "own":
                his = Condition("man" if effect.verb == "own" else "able", words=(station,))
                modifier = Modifier(effect.numbers[0], words, reason)
                flight.modifiers.append(Lasting(effect.words[0], modifier, (his, *when) if station else when))
            case "mark":
                mark(flight, effect.words[0])
            case "ammunition":
                more = 100 + effect.numbers[0]
                flight.ammunition = {gun: bursts * more // 100 for gun, bursts in flight.ammunition.items()}


def _found(kind: str, table: Mapping[str, T], key: str) -> T:
    if key not in table:
        raise ValueError(no_such(kind, key, table))
    return table[key]
