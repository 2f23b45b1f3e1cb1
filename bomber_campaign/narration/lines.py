"""A line of any log, the campaign's or a battle's: the names in its sentence, and its roll in words."""

import re
from collections.abc import Mapping

from msgspec import Struct

from bomber_campaign.campaign.roster import Airman
from bomber_campaign.english import lower_first, number_word, plural, signed
from bomber_campaign.referee.log import Fact, Roll
from bomber_campaign.rules import events

AIRCRAFT_SLOT = "{aircraft}"
NOBODY: Mapping[int, str] = {}

_SLOT = re.compile(r"\{(?:(name|surname|town) ([^{}]+)|aircraft(?: (\d+))?)\}")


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
    """The sentence with slots for its names, if it has any, so that a corrected name can be put in."""

    @property
    def serious(self) -> bool:
        """Whether the player would want play to stop for it."""
        return self.tone == "grave" or events.traits(self.kind).serious


def slot(what: str, role: str) -> str:
    """`what` is name, surname or town; `role` is the station that the man took off in."""
    return f"{{{what} {role}}}"


def neighbour_slot(aircraft_id: Fact) -> str:
    return f"{{aircraft {aircraft_id}}}"


def fill(wording: str, crew: Mapping[str, Airman], bomber: str, others: Mapping[int, str] = NOBODY) -> str:
    """In one pass, so that a name which looks like a slot stays as it is. `others` are aircraft, by id."""

    def named(found: re.Match[str]) -> str:
        if not found[1]:
            return others.get(int(found[3]), found[0]) if found[3] else bomber
        return str(getattr(crew[found[2]], found[1])) if found[2] in crew else found[0]

    return _SLOT.sub(named, wording)


def explain(line: LogLine) -> str:
    """What follows the dice: each modifier with its reason, the total, and the chart's own words."""
    roll = line.roll
    if roll is None or not roll.natural:  # The tabletop battles read dice one by one, so they have no total.
        return roll.result if roll else ""
    working = ", ".join(filter(None, (_sum(roll), roll.case if roll.chart == "M-1" else "")))
    return f"{working}: {_result(line, roll)}" if working else _result(line, roll)


def _sum(roll: Roll) -> str:
    """Nothing for one die with nothing added, since its face says it all."""
    modifiers = ", ".join(f"{signed(value)} {reason}" for value, reason in roll.modifiers)
    if roll.total != roll.natural + roll.modifier:
        return f"{modifiers}, but a natural {roll.natural} stands".removeprefix(", but ")
    if not modifiers and roll.faces == (roll.total,):
        return ""
    if not modifiers and roll.dice == "d66":
        return f"reads {roll.total}"
    return f"{modifiers} = {str(roll.total).replace('-', '−')}".strip()


def _result(line: LogLine, roll: Roll) -> str:
    """A wave's fighters are only counted, since the sentence has just named them all."""
    if line.kind == events.WAVE and isinstance(count := line.facts.get("count"), int):
        return f"{number_word(count)} {plural(count, 'fighter')}"
    result = events.traits(line.kind).roll_reads or roll.result
    return result if line.kind == events.TARGET else lower_first(result)
