"""Trace, from a stored log, the chain of rolls that cost the bomber."""

import re
from collections.abc import Sequence

from bomber_campaign.narration.narrator import LogLine

_LOSSES = ("wrecked", "lands_beyond_repair", "belly_beyond_repair", "written_off", "abandoned")
_ARRIVALS = ("wrecked", "lands_away", "ditches_well", "ditches_badly", "bombs_explode")
_ENGINE_STOPS = ("engine_feathered", "engine_windmills", "runaway_stopped", "engine_fire_out", "oil_leak")
_BUILD_UP = {
    "fuel": ("fuel_leak",),
    "engines": _ENGINE_STOPS,
    "mountains": (*_ENGINE_STOPS, "oxygen_out"),
    "too_low": (*_ENGINE_STOPS, "oxygen_out", "heat_out"),
    "no_pilot": ("takes_controls",),
    "mountain_in_cloud": ("alps_weather_poor",),
    "collision": ("accident_steep_dive", "accident_collision", "wing_fails"),
}
"""The earlier entries that led to each kind of slow loss."""
_LANDING_HANDICAPS = {"no pilot at the controls": ("takes_controls",), "one engine": _ENGINE_STOPS}
_SECTION_CHART = re.compile(r"P-\d+|BL-1")
_DAMAGE_TOPICS = ("damage", "crew")


def trace_loss(log: Sequence[LogLine]) -> list[LogLine]:
    """The lines that matter, in order; none if the aircraft was neither lost nor written off."""
    end = next(
        (at for at, line in enumerate(log) if line.kind.startswith("down_") or line.kind in _LOSSES), None
    )
    if end is None:
        return []
    chains = _shell_chains(log[:end])
    causes = _build_up(log, end)
    if log[end].kind.startswith("down_") and end - 1 in chains and log[end].facts.get("cause") != "fuel":
        causes.append(end - 1)
    kept = {end, *causes, *(at for at in range(end, len(log)) if log[at].kind in _ARRIVALS)}
    if causes:
        # The earlier blows stand for themselves; the last is followed from the gun that fired it.
        kept.update(at for at in chains.get(causes[-1], ()) if log[at].roll or at == causes[-1])
    return [log[at] for at in sorted(kept)]


def _build_up(log: Sequence[LogLine], end: int) -> list[int]:
    last = log[end]
    reasons = [reason for value, reason in last.roll.modifiers if value < 0] if last.roll else []
    kinds = [*_BUILD_UP.get(str(last.facts.get("cause")), ()), "burst_inside"]
    kinds += [kind for reason in reasons for kind in _LANDING_HANDICAPS.get(reason, ())]
    if last.kind == "belly_beyond_repair":
        reasons.append("landing gear")
    broken = log[end - 2].facts.get("part") if end > 1 and log[end - 1].kind == "breaks_up" else None
    return [
        at
        for at, line in enumerate(log[:end])
        if line.kind in kinds or _is_named_in(line, reasons) or (broken and line.facts.get("part") == broken)
    ]


def _is_named_in(line: LogLine, reasons: list[str]) -> bool:
    """Whether this is the failure of a part that one of a landing's modifiers names."""
    words = set(str(line.facts.get("part")).split("_")) - {"port", "starboard", "controls"}
    return line.kind == "part_fails" and any(word in reason for word in words for reason in reasons)


def _shell_chains(log: Sequence[LogLine]) -> dict[int, list[int]]:
    """For each line of a shell's damage, the lines that led to it: aim, shells, strike and follow-ups."""
    chains: dict[int, list[int]] = {}
    volleys = _Volleys()
    chain: list[int] = []
    for at, line in enumerate(log):
        if volleys.follow(at, line):
            chain = volleys.next_shell() if line.kind == "burst_inside" else []
        elif line.roll and _SECTION_CHART.fullmatch(line.roll.chart) and volleys.placed:
            chain = volleys.next_shell()
        elif line.topic not in _DAMAGE_TOPICS and line.kind not in ("roll", "roll_again"):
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
        match line.kind:
            case "fighter_hits" | "flak_hit":
                self._aims.append(at)
            case "shells" | "heavier_shells" | "flak_shells" | "flak_direct_hit" if self._aims:
                self._unplaced += [[self._aims.pop(0), at]] * int(line.facts.get("count", 1))
            case "shell_strikes" | "burst_inside" if self._unplaced:
                self.placed.append([*self._unplaced.pop(0), at])
            case "glancing_shell" if self._unplaced:
                self._unplaced.pop(0)
            case "walking_hit" if self._unplaced:
                volley = self._unplaced[0]
                self._unplaced = [each for each in self._unplaced if each != volley]
                self.placed = [each for each in self.placed if each[:-1] != volley]
                self.placed += [[*volley, at]] * len(str(line.facts["sections"]).split())
            case _:
                return False
        return True
