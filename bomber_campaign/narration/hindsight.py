"""What a mission's log has said so far, kept up to date line by line."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from bomber_campaign.narration.lines import LogLine
from bomber_campaign.referee.log import Fact
from bomber_campaign.rules import events

sentences_in = re.compile(r"(?<=[.!?]) |(?<=[.!?]”) ").split


class Hindsight:
    def __init__(self) -> None:
        self._forget()

    def follow(self, log: Sequence[LogLine]) -> "Hindsight":
        """An undo or a rewind has shortened the log, or changed it, and then it is read afresh."""
        if self._last and (len(log) < self.lines or log[self.lines - 1] is not self._last):
            self._forget()
        for line in log[self.lines :]:
            self._read(line)
        return self

    def _forget(self) -> None:
        self.lines = 0
        self.sentences: Counter[str] = Counter()
        self.kinds: set[str] = set()
        self.kinds_by_zone: defaultdict[int, set[str]] = defaultdict(set)
        self.escorted = False
        self.engine_hit: Fact = 0
        self._last: LogLine | None = None

    def _read(self, line: LogLine) -> None:
        self.lines, self._last = self.lines + 1, line
        self.sentences.update(sentences_in(line.text))
        self.kinds.add(line.kind)
        self.kinds_by_zone[line.zone].add(line.kind)
        if line.kind in events.COVERS.values():
            self.escorted = line.kind != events.COVER_NONE
        elif line.kind == events.ENGINE_HIT:
            self.engine_hit = line.facts.get("engine", 0)
