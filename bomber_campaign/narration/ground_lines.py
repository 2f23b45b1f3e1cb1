"""What happens between raids, in sentences. A kind whose phrases have a title is kept in the history."""

from collections.abc import Iterable, Mapping
from functools import cache

from msgspec import Struct

from bomber_campaign.campaign.roster import Airman, Bomber
from bomber_campaign.english import lower_first, number_word
from bomber_campaign.files import read_rows
from bomber_campaign.narration.lines import LogLine, fill, neighbour_slot, slot
from bomber_campaign.narration.phrases import phrase_book
from bomber_campaign.paths import RESOURCES
from bomber_campaign.referee.log import Entry, Fact, Roll


class GroundEvent(Struct, frozen=True):
    """A row of the table ground_events."""

    after_raid: int | None
    airman_id: int | None
    aircraft_id: int | None
    kind: str
    text: str
    facts: dict[str, Fact]
    roll: Roll | None
    wording: str


@cache
def _kinds() -> dict[str, dict[str, str]]:
    return {row["kind"]: row for row in read_rows(RESOURCES / "phrases" / "ground.csv")}


def title_of(kind: str) -> str:
    return _kinds().get(kind, {}).get("title") or "At the airfield"


def tone_of(kind: str) -> str:
    """good, bad or plain."""
    return _kinds().get(kind, {}).get("tone", "plain").replace("great", "good")


def with_names(wording: str, airmen: Iterable[Airman], bombers: Iterable[Bomber]) -> str:
    """The slots name men and aircraft by id."""
    return fill(
        wording, {str(man.id): man for man in airmen}, "", {each.id or 0: each.name for each in bombers}
    )


class GroundNarrator:
    def __init__(
        self, airmen: Iterable[Airman], bombers: Iterable[Bomber], flown: Mapping[int, int], mission: str
    ) -> None:
        """`flown` is each crew's aircraft, and `mission` the air force's word for one."""
        self._airmen, self._bombers, self._flown, self._mission = list(airmen), list(bombers), flown, mission

    def tell(self, entry: Entry, step: int = 0) -> LogLine:
        phrase = phrase_book("ground").fitting(entry.kind, entry.facts)[0]
        wording, man = phrase.text.format_map(self._words(entry)), entry.facts.get("man")
        text = with_names(wording, self._airmen, self._bombers)
        his, kept = man if isinstance(man, int) else None, "" if wording == text else wording
        return LogLine(
            0, step, 1, "home", entry.kind, "crew", phrase.tone, text, his, entry.facts, entry.roll, kept
        )

    def history(self, entries: Iterable[Entry], after_raid: int | None) -> list[GroundEvent]:
        """A row for each man whom an entry concerns."""
        events = []
        for line in (self.tell(entry) for entry in entries if _kinds()[entry.kind]["title"]):
            facts, aircraft = line.facts, line.facts.get("aircraft")
            hers = int(aircraft) if aircraft else None
            other = [int(facts["other"])] if "sentence" in facts and "other" in facts else []
            for his in (line.airman_id, *other):
                events.append(
                    GroundEvent(after_raid, his, hers, line.kind, line.text, facts, line.roll, line.wording)
                )
        return events

    def _words(self, entry: Entry) -> dict[str, Fact]:
        facts = entry.facts
        words: dict[str, Fact] = {
            **facts,
            "mission": self._mission,
            "result": entry.roll.result if entry.roll else "",
            "name": slot("name", str(facts.get("man"))),
            "other": slot("surname", str(facts.get("other"))),
            "bomber": neighbour_slot(facts.get("aircraft", 0)),
            "crew": neighbour_slot(self._flown.get(int(facts.get("crew", 0)), 0)),
            "job": str(facts.get("job", "")).lower(),
            "lower": lower_first(str(facts.get("what", ""))),
        }
        if isinstance(count := facts.get("count"), int):
            words |= {"count": number_word(count), "figure": count, "s": "" if count == 1 else "s"}
        return words
