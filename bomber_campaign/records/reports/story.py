"""A mission's log as a narrative: what mattered in the log's own words, and the rest summed up."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from bomber_campaign.campaign.roster import Airman
from bomber_campaign.english import capital, listed, number_word
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.records.reports.document import Passage, Section
from bomber_campaign.rules.events import traits

# What several men may share, with the sentence for them all.
_SHARED = {
    "parachute_opens": "{men} get clear, and their parachutes open.",
    "captured": "{men} are taken prisoner.",
    "rescued": "{men} are picked up by air-sea rescue.",
    "rescued_by_enemy": "{men} are pulled from the sea by the enemy.",
    "lost_at_sea": "{men} are lost at sea.",
    "lost_unheard": "No distress call went out. {men} are lost at sea.",
    "killed_aboard": "{men} are killed.",
    "goes_down_with_it": "{men} go down with her.",
    "cannot_jump": "{men} cannot get out.",
    "evaded": "{men} find friends, and are smuggled home.",
    "exposure": "{men} die of cold in the mountains.",
    "frostbite": "{men} are frostbitten.",
    "recovers": "{men} will be fit for the next one.",
    "recovers_from_frostbite": "{men} get over their frostbite.",
    "tour_complete": "{men} have finished their tours, and are going home.",
}


class Storyteller:
    def __init__(self, men: Mapping[int | None, Airman], section_name: Callable[[object], str]) -> None:
        self._men = men
        self._section_name = section_name

    def chapters(self, log: Sequence[LogLine]) -> list[Section]:
        """A paragraph to each zone in which something happened."""
        chapters = []
        for title, zones in groupby(_split(log, lambda line: line.tone == "heading"), _chapter()):
            told = [(lines[0], " ".join(self._tell_zone(lines))) for lines in zones]
            paragraphs = [Passage(text, _lead(heading)) for heading, text in told if text]
            if paragraphs or title != "Debriefing":
                quiet = [Passage("Nothing troubles us.")]
                chapters.append(Section(heading=title, minor=True, paragraphs=paragraphs or quiet))
        return chapters

    def _tell_zone(self, lines: list[LogLine]) -> Iterator[str]:
        for attack in _split(lines, lambda line: traits(line.kind).fire in ("attack", "flak")):
            if attack[0].kind != "light_flak" or any(line.kind == "shell_strikes" for line in attack):
                yield from self._tell_attack(attack)

    def _tell_attack(self, lines: list[LogLine]) -> Iterator[str]:
        """Like lines are gathered into one sentence, where the first of them fell."""
        alike: dict[str, list[LogLine]] = {}
        for line in lines:
            alike.setdefault(_sort_of(line), []).append(line)
        last_shot = None if alike.keys() & {"shell_strikes", "burst_inside"} else _end_of_fight(lines)
        for line in lines:
            sort = _sort_of(line)
            if sort in ("shell_strikes", "driven_off") or (sort in _SHARED and len(alike[sort]) > 1):
                yield from [self._gathered(alike[sort])] if line is alike[sort][0] else []
            elif traits(line.kind).story:
                yield line.text
            if line is last_shot:
                yield "It does not touch us." if traits(lines[0].kind).fire == "flak" else "We are not hit."

    def _gathered(self, lines: list[LogLine]) -> str:
        kind = _sort_of(lines[0])
        if kind == "driven_off":
            return f"The escort chases off {number_word(len(lines))}."
        if kind == "shell_strikes":
            hit = [key for line in lines for key in _sections_hit(line)]
            sections = [self._section_name(key).lower() for key, _ in Counter(hit).most_common()]
            what = "fragment" if lines[0].facts.get("cause") == "flak" else "shell"
            several = f"{capital(number_word(len(hit)))} {what}s strike"
            return f"{f'A {what} strikes' if len(hit) == 1 else several} the {listed(sections)}."
        names = [self._men[line.airman_id].surname for line in lines if line.airman_id in self._men]
        return _SHARED[kind].format(men=listed(names))


def _sort_of(line: LogLine) -> str:
    return "shell_strikes" if line.kind == "walking_hit" else line.kind


def _sections_hit(line: LogLine) -> list[str]:
    return str(line.facts.get("sections") or line.facts.get("section", "")).split()


def _end_of_fight(lines: list[LogLine]) -> LogLine | None:
    """The last line of an attack in which we were fired on, if we were."""
    if any(traits(line.kind).fire == "miss" for line in lines):
        return next((line for line in reversed(lines) if line.topic == "combat"), None)
    return None


def _split(lines: Sequence[LogLine], begins: Callable[[LogLine], bool]) -> list[list[LogLine]]:
    runs: list[list[LogLine]] = []
    for line in lines:
        if not runs or begins(line):
            runs.append([])
        runs[-1].append(line)
    return runs


def _chapter() -> Callable[[list[LogLine]], str]:
    """Names each zone's chapter. A second turn in a zone stays in the chapter of the first."""
    title = "Briefing"

    def name(lines: list[LogLine]) -> str:
        nonlocal title
        first = lines[0]
        if first.kind == "debriefing":
            title = "Debriefing"
        elif first.kind == "enters_target_zone":
            title = "Over the target"
        elif first.kind in ("enters_zone", "leaving_target", "home"):
            title = "The way out" if first.leg == "out" else "The way home"
        return title

    return name


def _lead(heading: LogLine) -> str:
    if heading.tone != "heading" or heading.kind in ("briefing", "debriefing"):
        return ""
    return f"{heading.text.replace(' · ', ', ')}."
