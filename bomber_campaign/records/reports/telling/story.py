"""A mission's log as a narrative: what mattered, each thing after its cause, and the rest summed up."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.english import listed, number_word, spelled
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.narration.phrases import cause_in_words
from bomber_campaign.narration.turns_of_phrase import below
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.reports.document import Passage, ReportSection
from bomber_campaign.records.reports.telling.digest import troubles
from bomber_campaign.records.reports.telling.prose import Writer, fitting_ways
from bomber_campaign.records.strike.photograph import StrikePhotograph, strike_photograph
from bomber_campaign.rules import events
from bomber_campaign.rules.events import traits

_SHORT = 6
"""A sentence of so many words may be said again and again."""


class Storyteller:
    def __init__(self, book: Book, mission: MissionRow) -> None:
        self._book, self._mission = book, mission
        self._type = book.aircraft_on(mission).bomber.type
        self._names = {record.id: record.man.surname for record in book.men_on(mission)}
        self._say = Writer(book.info.seed, mission.id).say
        self._told: Counter[str] = Counter()
        self._leaving = False
        """Whether the reader has been told why men are jumping."""
        self._stricken = False

    def chapters(self, log: Sequence[LogLine]) -> list[ReportSection]:
        """A paragraph to each zone in which something happened."""
        chapters = []
        for title, zones in groupby(zones_of(log), _chapter()):
            told = [(lines[0], self._tell_zone(lines)) for lines in zones]
            paragraphs = [Passage(text, self.lead(heading)) for heading, text in told if text]
            if paragraphs or title != "debriefing":
                quiet = [Passage(self._say("nothing_to_tell"))]
                heading = self._say(f"chapter_{title}")
                photograph = self._photograph(log) if title == "target" else None
                chapters.append(
                    ReportSection(
                        heading=heading, minor=True, paragraphs=paragraphs or quiet, photograph=photograph
                    )
                )
        return chapters

    def lead(self, heading: LogLine) -> str:
        if traits(heading.kind).chapter in ("briefing", "debriefing") or heading.tone != "heading":
            return ""
        key = heading.kind if fitting_ways(heading.kind, False, {}) else "zone"
        return self._say(
            key, (), False, zone=heading.zone, place=below(self._mission, heading.zone), **_cause(heading)
        )

    def _photograph(self, log: Sequence[LogLine]) -> StrikePhotograph | None:
        return strike_photograph(self._mission, log, self._book.info.night, self._book.gallery.assets)

    def _tell_zone(self, lines: list[LogLine]) -> str:
        told: list[str] = []
        for attack in attacks_of(lines):
            # Light flak that does nothing is no news, but what follows it in the zone may be.
            idle = attack[0].kind == events.LIGHT_FLAK and not _fire(attack) & {"strike", "burst"}
            told += self._tell_attack([line for line in attack if not (idle and traits(line.kind).fire)])
        return " ".join(self._afresh(sentence) for each in told if each for sentence in _sentences(each))

    def _tell_attack(self, lines: list[LogLine]) -> Iterator[str]:
        """Like lines are gathered into one sentence, where the first of them fell."""
        alike: dict[str, list[LogLine]] = {}
        for line in lines:
            alike.setdefault(_sort_of(line), []).append(line)
        fighting = [line for line in lines if line.topic == "combat"]
        unscathed = "miss" in _fire(lines) and not _fire(lines) & {"strike", "burst"}
        for at, line in enumerate(lines):
            yield self._reason_for(line)
            group = alike[_sort_of(line)]
            if line.kind == events.TANK_HIT:
                yield self._tank(line, lines[at + 1 :])
            elif traits(line.kind).fire == "strike":
                yield self._strikes(group) if line is group[0] else ""
            elif len(group) > 1 and fitting_ways(line.kind, True, {}):
                yield self._together(group) if line is group[0] else ""
            elif traits(line.kind).story:
                yield self._retold(line)
            if unscathed and line is fighting[-1]:
                yield self._say("flak_unscathed" if "flak" in _fire(lines) else "unscathed")

    def _retold(self, line: LogLine) -> str:
        """In the log's words, unless they would be dull or unclear without the lines that are left out."""
        words = {
            "fighter": self._book.terms.name("fighter", line.facts.get("fighter", "")),
            "man": self._names.get(line.airman_id or 0, ""),
            "caused": bool(line.facts.get("cause")),
            "crash": line.facts.get("cause") == "crash",
        }
        return self._say(line.kind, (), False, **words, **_cause(line)) or line.text

    def _reason_for(self, line: LogLine) -> str:
        """What the log leaves unsaid: why she was given up, why men jumped, and why a landing went wrong."""
        kind = traits(line.kind)
        jumping = kind.deed == "parachute" or line.kind in (events.KILLED_JUMPING, events.CANNOT_JUMP)
        if line.kind in events.DOWNS.values():
            self._stricken = True
            self._leaving = line.kind not in (events.DOWN_FORCED, events.DOWN_LAND, events.DOWN_DITCH)
            return self._state("given_up") if line.facts.get("cause") == "choice" else ""
        if jumping and not self._leaving:
            self._leaving = True
            return self._say("jumping_instead") if self._stricken else self._state("jumping_at_base")
        if (kind.loss or kind.arrival) and line.roll and kind.tone != "good":
            against = [words for value, words in line.roll.modifiers if value < 0]
            return self._say("handicaps", against=listed(against)) if against else ""
        return ""

    def _state(self, key: str) -> str:
        wrong = troubles(self._book, self._mission)
        return self._say(key, troubles=wrong, troubled=bool(wrong))

    def _tank(self, hit: LogLine, after: list[LogLine]) -> str:
        """A leak names its tank. A fire, and a tank that seals, are known only by what comes next."""
        end = next((line for line in after if line.kind != events.ROLL), hit)
        if end.facts.get("cause") == "fuel_fire":
            return self._say("tank_burns", tank=hit.facts["tank"])
        return self._say("tank_seals", tank=hit.facts["tank"]) if end.kind == events.SUPERFICIAL else ""

    def _strikes(self, lines: list[LogLine]) -> str:
        facts = [line.facts for line in lines]
        hit = Counter(key for each in facts for key in str(each.get("sections") or each["section"]).split())
        sections = [self._book.terms.name("section", f"{self._type}/{key}") for key, _ in hit.most_common()]
        return self._say(
            "strikes",
            several=hit.total() > 1,
            count=spelled(hit.total()),
            missile="fragment" if facts[0].get("cause") == "flak" else "shell",
            sections=listed([name.lower() for name in sections]),
        )

    def _together(self, lines: list[LogLine]) -> str:
        men = [self._names[line.airman_id] for line in lines if line.airman_id in self._names]
        return self._say(lines[0].kind, men, several=True, count=number_word(len(lines)))

    def _afresh(self, sentence: str) -> str:
        """A long sentence that has been said twice owns up to it, in words that differ each time."""
        self._told[sentence] += 1
        if self._told[sentence] <= 2 or len(sentence.split()) <= _SHORT:
            return sentence
        return self._say("again", sentence=sentence.removesuffix("."))


def zones_of(log: Sequence[LogLine]) -> list[list[LogLine]]:
    return _split(log, lambda line: line.tone == "heading")


def attacks_of(log: Sequence[LogLine]) -> list[list[LogLine]]:
    """Each wave, night fighter or barrage, with all that follows until the next."""
    return _split(log, lambda line: traits(line.kind).fire in ("attack", "flak"))


def _split(lines: Sequence[LogLine], begins: Callable[[LogLine], bool]) -> list[list[LogLine]]:
    runs: list[list[LogLine]] = []
    for line in lines:
        if not runs or begins(line):
            runs.append([])
        runs[-1].append(line)
    return runs


def _sentences(text: str) -> list[str]:
    """Joined with spaces, they are the text again, even if a full stop in a name has cut one short."""
    *others, last = text.split(". ")
    return [*(f"{each}." for each in others), last]


def _fire(lines: list[LogLine]) -> set[str]:
    return {traits(line.kind).fire for line in lines}


def _sort_of(line: LogLine) -> str:
    return "strike" if traits(line.kind).fire == "strike" else line.kind


def _cause(line: LogLine) -> dict[str, str]:
    return {"cause": cause_in_words(str(line.facts.get("cause", "")))}


def _chapter() -> Callable[[list[LogLine]], str]:
    """Names each zone's chapter. A second turn in a zone stays in the chapter of the first."""
    title = "briefing"

    def name(lines: list[LogLine]) -> str:
        nonlocal title
        opened = traits(lines[0].kind).chapter
        title = lines[0].leg if opened == "route" else opened or title
        return title

    return name
