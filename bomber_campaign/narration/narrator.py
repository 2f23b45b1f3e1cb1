"""Put a log entry into a sentence that uses the men's names. The wording never touches the dice."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.campaign.roster import Airman
from bomber_campaign.charts.dice import Chance
from bomber_campaign.english import capital, listed, number_word, ordinal, plural, signed
from bomber_campaign.narration.circumstances import circumstances
from bomber_campaign.narration.name_slots import AIRCRAFT_SLOT, fill, slot
from bomber_campaign.narration.phrases import cause_in_words, fitting
from bomber_campaign.referee.log import Entry, Fact, Roll
from bomber_campaign.rules import events
from bomber_campaign.rules.mission import where
from bomber_campaign.rules.state import Flight

_VERTICAL = {"vertical dive": "above", "vertical climb": "below"}
_WAVE_CHART = "B-3"


class LogLine(Struct, frozen=True):
    """A log entry with its sentence. `step` is its place in its turn."""

    turn: int
    step: int
    zone: int
    leg: str
    kind: str
    topic: str
    """flight, combat, damage, crew or bombing."""
    tone: str
    """heading, plain, good, great, bad or grave."""
    text: str
    airman_id: int | None
    facts: dict[str, Fact]
    roll: Roll | None
    wording: str = ""
    """The sentence with slots for its names, if it has any."""


class Narrator:
    def __init__(self, crew: Mapping[str, Airman], bomber: str, seed: str) -> None:
        self._crew = crew
        self._bomber = bomber
        self._seed = seed

    def tell(self, entry: Entry, flight: Flight, turn: int, step: int) -> LogLine:
        """`flight` is the state just after the entry."""
        choices = fitting(entry.kind, circumstances(entry, flight))
        # Stepping through the choices keeps neighbouring lines from repeating one.
        phrase = choices[
            (Chance(f"{self._seed}/{entry.kind}").choice(range(720)) + turn + step) % len(choices)
        ]
        wording = phrase.text.format_map(self._words(entry, flight))
        if not phrase.text.startswith("{target}"):
            wording = capital(wording)
        text = fill(wording, self._crew, self._bomber)
        man = self._crew.get(str(entry.facts.get("man")))
        zone, leg = where(flight)
        kind = events.traits(entry.kind)
        airman_id = man.id if man else None
        return LogLine(
            turn,
            step,
            zone,
            leg,
            entry.kind,
            phrase.topic or kind.topic,
            phrase.tone or kind.tone,
            text,
            airman_id,
            entry.facts,
            entry.roll,
            "" if wording == text else wording,
        )

    def retell(self, line: LogLine) -> LogLine:
        """The line with the names as they are now."""
        return replace(line, text=fill(line.wording, self._crew, self._bomber)) if line.wording else line

    def _words(self, entry: Entry, flight: Flight) -> dict[str, Fact]:
        words: dict[str, Fact] = {
            "bomber": AIRCRAFT_SLOT,
            "pilot": slot("surname", flight.at_controls),
            "target": flight.target.name,
            "target_type": flight.target.type,
            "zone": flight.zone,
            "over": flight.here.over,
            "altitude": f"{flight.altitude:,}",
            "result": entry.roll.result if entry.roll else "",
            "missile": "shell" if flight.wave else "fragment",
            "fighters": _fighters(flight) if entry.kind == events.WAVE else "",
        }
        words |= {name: _in_words(flight, name, fact) for name, fact in entry.facts.items()}
        if man := self._crew.get(str(entry.facts.get("man"))):
            words |= {"man": slot("surname", man.role), "job": man.job.lower()}
            words |= {what: slot(what, man.role) for what in ("name", "town")}
        if "position" in entry.facts:
            words["at"] = _at(str(entry.facts["position"]))
        if isinstance(count := entry.facts.get("count"), int):
            words |= {"figure": count, "nth": ordinal(count), "s": "" if count == 1 else "s"}
        return words


def _in_words(flight: Flight, name: str, fact: Fact) -> Fact:
    theatre, aircraft, key = flight.theatre, flight.aircraft, str(fact)
    match name:
        case "count" | "rolled" | "limit" if isinstance(fact, int):
            return number_word(fact)
        case "gun" | "other_gun" | "part":
            return (aircraft.guns[key].name if key in aircraft.guns else theatre.parts[key].name).lower()
        case "station":
            return aircraft.stations[key].name.lower()
        case "section" | "sections":
            return listed([aircraft.sections[each].name.lower() for each in dict.fromkeys(key.split())])
        case "fighter" | "cause" if key in theatre.fighters:
            return theatre.fighters[key].name
        case "cause":
            return cause_in_words(key)
        case "position" if key in _VERTICAL:
            return f"straight {_VERTICAL[key]}"
    return fact


def _at(position: str) -> str:
    return f"straight {_VERTICAL[position]}" if position in _VERTICAL else f"at {position}"


def _fighters(flight: Flight) -> str:
    """Such as "two Fw 190s at 12 high and 3 level; one Me 110 at 6 low"."""
    by_type: dict[str, list[str]] = {}
    for fighter in flight.wave.fighters if flight.wave else ():
        by_type.setdefault(flight.theatre.fighters[fighter.type].name, []).append(_at(fighter.position))
    return "; ".join(_flight_of(name, places) for name, places in by_type.items())


def _flight_of(name: str, places: list[str]) -> str:
    first, *others = sorted(dict.fromkeys(places), key=lambda place: not place.startswith("at "))
    where_from = listed([first, *(place.removeprefix("at ") for place in others)])
    return f"{number_word(len(places))} {plural(len(places), name)} {where_from}"


def explain(roll: Roll) -> str:
    """What follows the dice: each modifier with its reason, the total, and the chart's own words."""
    if not roll.natural:  # The tabletop battles read dice one by one, so they have no total.
        return roll.result
    needs = roll.case if roll.case.startswith("needs") else ""
    working = ", ".join(filter(None, (_sum(roll), needs)))
    return f"{working}: {_result(roll)}" if working else _result(roll)


def _sum(roll: Roll) -> str:
    """Nothing for one die with nothing added, since its face says it all."""
    modifiers = ", ".join(f"{signed(value)} {reason}" for value, reason in roll.modifiers)
    if roll.sure and roll.total != roll.natural + roll.modifier:
        return f"{modifiers}, but a natural {roll.natural} stands"
    if not modifiers and roll.faces == (roll.total,):
        return ""
    if not modifiers and roll.dice == "d66":
        return f"reads {roll.total}"
    return f"{modifiers} = {str(roll.total).replace('-', '−')}".strip()


def _result(roll: Roll) -> str:
    """A wave's fighters are only counted, since the sentence has just named them all."""
    if roll.chart == _WAVE_CHART and (count := roll.result.count(" at ")):
        return f"{number_word(count)} {plural(count, 'fighter')}"
    return roll.result if roll.chart.startswith(("G-1", "G-2", "G-3")) else _lower_first(roll.result)


def _lower_first(text: str) -> str:
    """Unless it begins with a designation, such as Me 109."""
    words = text.split()
    return (
        text
        if len(words) > 1 and len(words[0]) == 2 and words[1][0].isdigit()
        else text[:1].lower() + text[1:]
    )
