"""Trace, from a stored log, the chain of rolls that cost the bomber."""

from collections.abc import Sequence

from bomber_campaign.charts.theatre import Aircraft
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.rules import events
from bomber_campaign.rules.events import traits

_DAMAGE_TOPICS = ("damage", "crew")
_BELLY_LANDING = "landing_gear"
"""The failure that a belly landing comes of. Its roll has no modifier to say so."""


def trace_loss(log: Sequence[LogLine], aircraft: Aircraft) -> list[LogLine]:
    """The lines that matter, in order; none if the aircraft was neither lost nor written off."""
    end = next((at for at, line in enumerate(log) if traits(line.kind).loss), None)
    if end is None:
        return []
    chains = _shell_chains(log[:end], {section.chart for section in aircraft.sections.values()})
    causes = _build_up(log, end)
    if end - 1 in chains and log[end].facts.get("cause") not in (None, "fuel"):
        causes.append(end - 1)
    kept = {end, *causes, *(at for at in range(end, len(log)) if traits(log[at].kind).arrival)}
    if causes:
        # The earlier blows stand for themselves; the last is followed from the gun that fired it.
        kept.update(at for at in chains.get(causes[-1], ()) if log[at].roll or at == causes[-1])
    return [log[at] for at in sorted(kept)]


def _build_up(log: Sequence[LogLine], end: int) -> list[int]:
    """The earlier entries that led to the cause of the loss, or to what told against the landing."""
    last = log[end]
    modifiers = zip(last.roll.modifiers, last.roll.reasons, strict=False) if last.roll else ()
    reasons = {last.facts.get("cause"), *(reason for (value, _), reason in modifiers if value < 0)}
    if last.kind == events.BELLY_BEYOND_REPAIR:
        reasons.add(_BELLY_LANDING)
    broken = log[end - 2].facts.get("part") if end > 1 and log[end - 1].kind == events.BREAKS_UP else None
    return [
        at
        for at, line in enumerate(log[:end])
        if traits(line.kind).fire == "burst"
        or reasons & {*traits(line.kind).leads_to, *str(line.facts.get("failures", "")).split()}
        or (broken and line.facts.get("part") == broken)
    ]


def _shell_chains(log: Sequence[LogLine], section_charts: set[str]) -> dict[int, list[int]]:
    """For each line of a shell's damage, the lines that led to it: aim, shells, strike and follow-ups."""
    chains: dict[int, list[int]] = {}
    volleys = _Volleys()
    chain: list[int] = []
    for at, line in enumerate(log):
        if volleys.follow(at, line):
            chain = volleys.next_shell() if traits(line.kind).fire == "burst" else []
        elif line.roll and line.roll.chart in section_charts and volleys.placed:
            chain = volleys.next_shell()
        elif line.topic not in _DAMAGE_TOPICS and line.kind not in (events.ROLL, events.ROLL_AGAIN):
            chain = []
        if chain:
            chain = chains[at] = [*chain, at]
    return chains


class _Volleys:
    """Shells are rolled chart by chart, so they are matched to their fighters and bursts in order."""

    def __init__(self) -> None:
        self.placed: list[list[int]] = []
        self._aims: list[int] = []
        self._unplaced: list[list[int]] = []

    def next_shell(self) -> list[int]:
        return self.placed.pop(0) if self.placed else []

    def follow(self, at: int, line: LogLine) -> bool:
        """Returns whether the line was one of those that aim, count or place shells."""
        match traits(line.kind).fire:
            case "hit":
                self._aims.append(at)
            case "shells" if self._aims:
                self._unplaced += [[self._aims.pop(0), at]] * int(line.facts.get("count", 1))
            case "glance" if self._unplaced:
                self._unplaced.pop(0)
            case "strike" | "burst" if self._unplaced and line.kind != events.WALKING_HIT:
                self.placed.append([*self._unplaced.pop(0), at])
            case "strike" if self._unplaced:
                volley = self._unplaced[0]
                self._unplaced = [each for each in self._unplaced if each != volley]
                self.placed = [each for each in self.placed if each[:-1] != volley]
                self.placed += [[*volley, at]] * len(str(line.facts["sections"]).split())
            case _:
                return False
        return True
