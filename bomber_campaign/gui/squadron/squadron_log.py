"""The squadron's log: what is worth telling of each bomber's, turn by turn, with what all share told once."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from msgspec.structs import replace

from bomber_campaign.campaign.tour import Tour
from bomber_campaign.english import number_word, spelled
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.rules import events
from bomber_campaign.rules.flight import given
from bomber_campaign.saves.raid_in_hand import RaidInHand

_RUNS = (events.ON_TARGET, events.OFF_TARGET, events.RUN_SPOILED)
_OWN_PLACES = tuple(events.PLACES.values())
_SEQUELS = (
    *(events.NEIGHBOUR_FALLS, events.TAKES_LEAD, events.REJOINS_FORMATION, events.LANDS_SAFE),
    *(events.FIRE_OUT, events.ENGINE_FIRE_OUT, events.BLAZE_OUT, events.ABORTS_WITHOUT_CAUSE),
)
"""Not serious, but the short log would leave the reader wondering without them."""
_OPENINGS = (
    *(events.NEIGHBOUR_FALLS, events.NEIGHBOUR_BURNS),
    *(events.TAKES_LEAD, events.TAKES_MIDDLE, events.TAKES_TAIL),
)

Key = tuple[int, int, int]
"""A line's crew, turn and step."""


@dataclass(frozen=True)
class News:
    """`crew` is None for a heading, and for what holds for all."""

    crew: int | None
    speaker: str
    line: LogLine


def is_news(line: LogLine, serious_only: bool) -> bool:
    traits = events.traits(line.kind)
    if _shared_as(line) or line.kind in _RUNS:
        return True
    if not serious_only:
        return traits.story or (line.serious and traits.told is not False)
    notable = line.serious or traits.loss or traits.arrival or line.tone == "great"
    return (notable and traits.told is not False) or line.kind in _SEQUELS


def _shared_as(line: LogLine) -> str:
    if line.roll:
        return line.roll.shared if line.kind != events.ROLL else ""
    ordered = line.facts.get("given_by") == given.BY_ORDER and line.kind not in _OWN_PLACES
    return f"{line.kind}/{line.leg}/{line.zone}" if ordered else ""


class Newsdesk:
    """Within a turn, lines keep the order in which it first saw them, so the latest is always last."""

    def __init__(self, tour: Tour, raid: RaidInHand) -> None:
        self.raid, self._tour = raid, tour
        self._all = "The squadron" if tour.info.night else "The formation"
        self._seen: dict[Key, int] = {}

    def news(self, serious_only: bool) -> list[News]:
        names = {crew: self._tour.bomber_of(crew).name for crew in self.raid.missions}
        told = sorted(self._told(serious_only), key=lambda each: each[:2])
        news, shared, headings = list[News](), set[str](), self._headings()
        for time, lines in groupby(told, key=lambda each: each[0]):
            turn = [(crew, line) for _, _, crew, line in lines]
            heading = headings.get(time)
            runs = [line for _, line in turn if line.kind in _RUNS] if serious_only else []
            items = []
            for crew, line in turn:
                if key := _shared_as(line):
                    items += [News(None, self._all, line)] * (key not in shared)
                    shared.add(key)
                elif runs[1:] and line.kind in _RUNS:
                    items += [News(None, self._all, _bombs_gone(runs))] * (line is runs[0])
                else:
                    items.append(News(crew, names[crew] + _if_elsewhere(line, heading), line))
            news += [News(None, "", heading), *items] if heading and items else items
        return news

    def _told(self, serious_only: bool) -> Iterator[tuple[int, int, int, LogLine]]:
        """Of a bomber that is lost, the short log has her fall and not each man's."""
        for crew, mission in self.raid.missions.items():
            session, fell_in = self.raid.raid.sessions[crew], None
            for line in mission.log:
                traits = events.traits(line.kind)
                if is_news(line, serious_only) and not (line.turn == fell_in and traits.topic == "crew"):
                    order = self._seen.setdefault((crew, line.turn, line.step), len(self._seen))
                    yield session.time_of(line.turn), order, crew, line
                if traits.loss and serious_only:
                    fell_in = line.turn

    def _headings(self) -> dict[int, LogLine]:
        """For each turn, the one that most of those who flew it have."""
        found = defaultdict(list)
        for crew, mission in self.raid.missions.items():
            for line in (each for each in mission.log if each.tone == "heading"):
                found[self.raid.raid.sessions[crew].time_of(line.turn)].append(line)
        return {time: _commonest(lines) for time, lines in found.items()}


def _commonest(lines: list[LogLine]) -> LogLine:
    texts = [line.text for line in lines]
    return max(lines, key=lambda line: texts.count(line.text))


def _if_elsewhere(line: LogLine, heading: LogLine | None) -> str:
    """A neighbour's news opens a turn, before she has moved on."""
    behind = heading and line.zone != heading.zone and line.kind not in _OPENINGS
    return f" · in zone {line.zone}" if behind else ""


def _bombs_gone(runs: list[LogLine]) -> LogLine:
    hits = sum(line.kind == events.ON_TARGET for line in runs)
    text = f"Bombs gone: {spelled(hits)} of {number_word(len(runs))} on target."
    kind, tone = (events.ON_TARGET, "great") if hits else (events.OFF_TARGET, "bad")
    return replace(runs[0], kind=kind, tone=tone, text=text, roll=None, airman_id=None)
