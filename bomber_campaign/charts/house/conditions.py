"""Conditions, such as `zone=2-4 leg=out date<1943-04`: what they can ask, and how a cell of them is read."""

import re
from collections.abc import Mapping

from msgspec import Struct

from bomber_campaign.charts.chart import Condition
from bomber_campaign.charts.reading.cells import fold, untypeset
from bomber_campaign.charts.schema.columns import Names, one_of

NUMBER, DATE, TEXT = "number", "date", "text"
_YES_OR_NO = ("yes", "no")
_FAR = 10**9
_CONDITION = re.compile(r"(\w+)(!=|<=|>=|=|<|>)(.+)")
_SPAN = re.compile(r"(\d{1,4})(?:-(\d{1,4}))?")
_DAY = re.compile(r"(\d{4})(?:-(0?[1-9]|1[0-2])(?:-(0?[1-9]|[12]\d|3[01]))?)?")


class Topic(Struct, frozen=True):
    """Something that a condition can ask about. It `takes` some words, or a kind of value or of name."""

    meaning: str
    takes: str | tuple[str, ...] = _YES_OR_NO


OF_A_CAMPAIGN = {
    "campaign": Topic("The campaign, or one that it is based on.", TEXT),
    "procedure": Topic("The campaign's procedure.", ("day", "night")),
    "home": Topic("The land that the base is in.", TEXT),
    "aircraft": Topic("Any type that the tour flies.", "known aircraft"),
    "trait": Topic("A word in the `traits` of the type that it starts in.", TEXT),
    "begins": Topic("The campaign's first month.", DATE),
    "ends": Topic("Its last month.", DATE),
    "furthest": Topic("The zone of its furthest target.", NUMBER),
    "second_tour": Topic("Whether it has a second tour."),
}

OF_A_FLIGHT = {
    "option": Topic("An optional rule in force.", "option"),
    "date": Topic("The mission's date.", DATE),
    "mission": Topic("Its number in the tour.", NUMBER),
    "aircraft": Topic("The type being flown.", "known aircraft"),
    "target": Topic("The target, once it is known.", "known target"),
    "target_type": Topic("What is to be bombed.", TEXT),
    "target_zone": Topic("The zone that the target is in.", NUMBER),
    "deep_raid": Topic("Whether the rules for deep raids apply."),
    "ordered": Topic("What an order has settled, such as `weather.target`.", TEXT),
    "zone": Topic("The zone that the bomber is in.", NUMBER),
    "leg": Topic("Which way it is going.", ("out", "home")),
    "turn": Topic("Its turns in this zone on this leg, counting this one.", NUMBER),
    "over_target": Topic("Whether this is the target zone."),
    "terrain": Topic("Either terrain of this zone.", "known terrain"),
    "next_terrain": Topic("Either terrain of the zone beyond this one, on the route.", "known terrain"),
    "target_terrain": Topic("Either terrain of the target zone.", "known terrain"),
    "fringe": Topic("Whether this zone is the first beyond the escorts' reach."),
    "land": Topic("Whether any of this zone is land."),
    "mountains": Topic("Whether it is mountains."),
    "formation": Topic("Whether it is in formation; `none` by night.", ("in", "out", "none")),
    "place": Topic("Its place in the formation.", ("lead", "middle", "tail")),
    "squadron": Topic("Its squadron.", ("high", "middle", "low")),
    "cover": Topic("The fighter cover.", ("none", "poor", "fair", "good")),
    "weather": Topic("The weather, where O-1 has been rolled.", ("good", "poor", "bad")),
    "low": Topic("Whether it is down at low level."),
    "bombs": Topic("Where the bombs are.", ("aboard", "dropped", "jettisoned", "none")),
    "stopped": Topic("How many engines are stopped.", NUMBER),
    "failed": Topic("A part or gun that has failed.", "part"),
    "damaged": Topic("Whether any part has failed or any engine stopped."),
    "trouble": Topic("A stopped engine or a leak.", ("engine", "fuel", "oil")),
    "can_fly_on": Topic("Whether fuel and engines are good for another turn."),
    "can_reach_base": Topic("Whether they are good for the whole way home, if no worse happens."),
    "may_evade": Topic("Whether nothing but the formation bars evasive action."),
    "fitted": Topic("A gun that this aircraft has.", "gun"),
    "manned": Topic("A station with a fit man at it.", "station"),
    "able": Topic("A man who is aboard and fit, by the station that he took off in.", "station"),
    "mark": Topic("A mark that holds.", "mark"),
    "event": Topic("A lasting random event, such as `loose_formation`.", TEXT),
    "wave": Topic("The roll on B-3 that made this wave.", NUMBER),
    "attack": Topic("Which attack of the wave this is.", NUMBER),
    "man": Topic("The man who rolls, or else who is flying, by the station that he took off in.", "station"),
    "missions": Topic("The missions that he has behind him.", NUMBER),
    "stand_in": Topic("Whether he is flying her and is no pilot."),
    "gun": Topic("On M-1 and M-2, the gun.", "gun"),
    "fighter": Topic("On M-1, M-2, M-3 and M-5, the fighter's type.", "fighter"),
    "position": Topic("His position, or its clock hour or height alone.", "bearing"),
    "section": Topic("The section that this shell has struck.", "section"),
    "running": Topic("Whether the engine that has been picked is running."),
}


def read_conditions(text: str, topics: Mapping[str, Topic], names: Names) -> tuple[Condition, ...]:
    """Raises ValueError, with the cause. Spaces round the signs, commas and "and" are all let pass."""
    tight = re.sub(r"\s*(!=|<=|>=|[=<>|])\s*", r"\1", untypeset(text))
    pieces = [piece for piece in re.split(r"[\s,;]+", tight) if piece and piece.casefold() != "and"]
    return tuple(_read_condition(piece, topics, names) for piece in pieces)


def _read_condition(text: str, topics: Mapping[str, Topic], names: Names) -> Condition:
    if not (found := _CONDITION.fullmatch(text)):
        raise ValueError(f'"{text}" is no condition; write it like zone=2-4, with _ for a space in a name')
    topic, sign, values = one_of("condition", found[1], topics), found[2], found[3].split("|")
    takes, wanted = topics[topic].takes, sign != "!="
    if takes in (NUMBER, DATE):
        spans = [_days(value) if takes == DATE else _span(value) for value in values]
        return Condition(topic, wanted, spans=tuple(_beyond(sign, *span) for span in spans))
    if sign not in ("=", "!="):
        raise ValueError(f"{topic} is not a number or a date, so use = or !=")
    if isinstance(takes, tuple):
        values = [one_of(topic, value, takes) for value in values]
    elif takes != TEXT:
        values = [names.resolve(takes, value) for value in values]
    return Condition(topic, wanted, tuple(map(fold, values)))


def _span(text: str) -> tuple[int, int]:
    if not (found := _SPAN.fullmatch(text)) or int(found[1]) > int(found[2] or found[1]):
        raise ValueError(f'"{text}" is not a whole number, or a range such as 2-4')
    return int(found[1]), int(found[2] or found[1])


def _days(text: str) -> tuple[int, int]:
    if not (found := _DAY.fullmatch(text)):
        raise ValueError(f'"{text}" is not a date; write 1943, 1943-04 or 1943-04-17')
    year, month, day = (int(each or 0) for each in found.groups())
    return day_number(year, month or 1, day or 1), day_number(year, month or 12, day or 31)


def day_number(year: int, month: int, day: int = 1) -> int:
    return (year * 100 + month) * 100 + day


def _beyond(sign: str, low: int, high: int) -> tuple[int, int]:
    beyond = {"<": (-_FAR, low - 1), "<=": (-_FAR, high), ">": (high + 1, _FAR), ">=": (low, _FAR)}
    return beyond.get(sign, (low, high))
