"""Put a log entry into a sentence that uses the men's names. The wording never touches the dice."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from bomber_campaign.campaign.roster import Airman
from bomber_campaign.charts.assets.slots import slots_in
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.house.house_rows import SLOTS
from bomber_campaign.english import capital, country, listed, number_word, ordinal, plural, with_article
from bomber_campaign.narration.circumstances import circumstances
from bomber_campaign.narration.hindsight import Hindsight, sentences_in
from bomber_campaign.narration.lines import AIRCRAFT_SLOT, NOBODY, LogLine, fill, neighbour_slot, slot
from bomber_campaign.narration.phrases import Phrase, PhraseBook, cause_in_words, own_book, phrase_book
from bomber_campaign.referee.log import Entry, Fact
from bomber_campaign.rules import events
from bomber_campaign.rules.flight.given import BY_ORDER
from bomber_campaign.rules.mission import where
from bomber_campaign.rules.state import Flight

__all__ = ["LogLine", "Narrator"]

_VERTICAL = {"vertical dive": "above", "vertical climb": "below"}
_ROW_SLOT = re.compile(rf"\{{({'|'.join(SLOTS)})\}}")
_FEW_WORDS = 6
_MOST_TIMES = 3
"""A sentence of more than a few words is said no more often than this in a mission."""
_SPENT_VERBS = ("stop_engine", "runaway", "oil_leak", "heat_out", "oxygen_hit")
"""Effects of which the rules tell nothing if the harm is done already."""


class Narrator:
    def __init__(
        self,
        crew: Mapping[str, Airman],
        bomber: str,
        seed: str,
        book: PhraseBook | None = None,
        others: Mapping[int, str] = NOBODY,
    ) -> None:
        self._crew = crew
        self._bomber = bomber
        self._others = others
        self._seed = seed
        self._book = book or phrase_book("log")
        self._hindsight = Hindsight()

    def tell(self, entry: Entry, flight: Flight, turn: int, step: int, log: Sequence[LogLine]) -> LogLine:
        """`flight` is the state just after the entry, and `log` the mission's so far."""
        earlier = self._hindsight.follow(log)
        known, words = circumstances(entry, flight, earlier), self._words(entry, flight)
        phrase = self._freshest(entry.kind, known, words, earlier)
        if flight.theatre.phrases:
            phrase = self._own(
                own_book(flight.theatre.phrases).fitting(entry.kind, known), phrase, words, earlier
            )
        wording, kind = _worded(phrase, words), events.traits(entry.kind)
        if known.get("verb") in _SPENT_VERBS and (phrase.topic or kind.topic) != "damage":
            # The roll has been carried on to a line about something else.
            wording = f"{_worded(self._freshest(events.ROLL, known, words, earlier), words)} {wording}"
        if entry.facts.get("given_by") == BY_ORDER:
            wording = f"{wording.removesuffix('.')} (by order)."
        text = fill(wording, self._crew, self._bomber, self._others)
        man = self._crew.get(str(entry.facts.get("man")))
        zone, leg = where(flight)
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
        return (
            replace(line, text=fill(line.wording, self._crew, self._bomber, self._others))
            if line.wording
            else line
        )

    def _freshest(
        self, kind: str, known: Mapping[str, object], words: Mapping[str, Fact], earlier: Hindsight
    ) -> Phrase:
        """The phrase least heard. When all are worn out, the kind's brief one takes over."""
        choices = self._book.fitting(kind, known)
        start = (_first_phrase(self._seed, kind) + earlier.lines) % len(choices)
        fresh = self._least_heard(choices[start:] + choices[:start], words, earlier)
        return fresh or (self._book.fitting(kind, known, brief=True) or choices[start:])[0]

    def _own(self, own: list[Phrase], ours: Phrase, words: Mapping[str, Fact], earlier: Hindsight) -> Phrase:
        """A campaign's own words, if it has any that can be filled in and are not worn out."""
        start = Chance(f"{self._seed}/own/{earlier.lines}").choice(range(len(own) or 1))
        sayable = [phrase for phrase in own[start:] + own[:start] if slots_in(phrase.text) <= words.keys()]
        fresh = self._least_heard(sayable, words, earlier)
        return replace(ours, text=fresh.text) if fresh else ours

    def _least_heard(
        self, choices: list[Phrase], words: Mapping[str, Fact], earlier: Hindsight
    ) -> Phrase | None:
        said, heard = earlier.sentences, {}
        for phrase in choices:
            sentences = sentences_in(fill(_worded(phrase, words), self._crew, self._bomber, self._others))
            if all(len(each.split()) <= _FEW_WORDS or said[each] < _MOST_TIMES for each in sentences):
                heard[phrase] = max(said[each] for each in sentences)
                if not heard[phrase]:
                    break
        return min(heard, key=heard.__getitem__, default=None)

    def _words(self, entry: Entry, flight: Flight) -> dict[str, Fact]:
        words: dict[str, Fact] = {
            "bomber": AIRCRAFT_SLOT,
            "pilot": slot("surname", flight.at_controls),
            "target": flight.target.name,
            "target_type": flight.target.type,
            "zone": flight.zone,
            "over": country(flight.here.over),
            "mountains": flight.target.mountains_near(flight.zone),
            "mission": flight.theatre.air_force.mission,
            "altitude": f"{flight.altitude:,}",
            "result": entry.roll.result if entry.roll else "",
            "missile": "shell" if flight.wave else "fragment",
            "fighters": _fighters(flight) if entry.kind == events.WAVE else "",
        }
        words |= {name: _in_words(flight, name, fact) for name, fact in entry.facts.items()}
        if man := self._crew.get(str(entry.facts.get("man"))):
            words |= {"man": slot("surname", man.role), "job": man.job.lower()}
            words |= {what: slot(what, man.role) for what in ("name", "town")}
        if "sentence" in entry.facts:
            words |= _own_sentence(entry, words)
        if "fighter" in entry.facts:
            words["a_fighter"] = with_article(str(words["fighter"]))
        if "position" in entry.facts:
            words["at"] = _at(str(entry.facts["position"]))
        if isinstance(count := entry.facts.get("count"), int):
            words |= {"figure": count, "nth": ordinal(count), "s": "" if count == 1 else "s"}
        return words


@lru_cache(maxsize=1024)
def _first_phrase(seed: str, kind: str) -> int:
    return Chance(f"{seed}/{kind}").choice(range(720))


def _own_sentence(entry: Entry, words: Mapping[str, Fact]) -> dict[str, str]:
    """A row's own words. Once they are worn out its result stands in, if it is from a chart."""
    sentence = _ROW_SLOT.sub(lambda found: str(words.get(found[1], "")), str(entry.facts["sentence"]))
    short = entry.roll.result if entry.roll else sentence
    return {"sentence": _stopped(sentence), "in_short": _stopped(short)}


def _stopped(text: str) -> str:
    return text if text.endswith((".", "!", "?", "”", '"')) else f"{text}."


def _worded(phrase: Phrase, words: Mapping[str, Fact]) -> str:
    wording = phrase.text.format_map(words)
    return wording if phrase.text.startswith("{target}") else capital(wording)


def _in_words(flight: Flight, name: str, fact: Fact) -> Fact:
    theatre, aircraft, key = flight.theatre, flight.aircraft, str(fact)
    match name:
        case "count" | "rolled" | "limit" if isinstance(fact, int):
            return number_word(fact)
        case "claims" if isinstance(fact, int):
            return f"{number_word(fact)} {plural(fact, 'fighter')}"
        case "gun" | "other_gun" | "part":
            return (aircraft.guns[key].name if key in aircraft.guns else theatre.parts[key].name).lower()
        case "neighbour":
            return neighbour_slot(fact)
        case "station":
            return aircraft.stations[key].name.lower()
        case "section" | "sections":
            return listed([aircraft.sections[each].name.lower() for each in dict.fromkeys(key.split())])
        case "fighter" | "cause" if key in theatre.fighters:
            return theatre.fighters[key].name
        case "cause" if key == "two_engines":
            stopped = len(flight.engines.stopped)
            return f"{number_word(stopped)} stopped {plural(stopped, 'engine')}"
        case "cause":
            return cause_in_words(key, flight.target.mountains_near(flight.zone))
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
