"""What the rules tell: typed entries, each with the roll that led to it."""

from collections.abc import Iterable

from msgspec import Struct

from bomber_campaign.charts.dice import Faces

Fact = str | int

ROLL = "roll"
"""The kind of entry for a roll that the rules said nothing about."""


class Modifier(Struct, frozen=True, array_like=True, gc=False):
    """A number added to a roll. `words` are for the player, and `reason` is the id that code goes by."""

    value: int
    words: str
    reason: str = ""


def added(modifiers: Iterable[Modifier]) -> int:
    return sum([modifier.value for modifier in modifiers])


class Roll(Struct, frozen=True, omit_defaults=True):
    chart: str
    case: str
    dice: str
    faces: Faces
    natural: int
    total: int
    """What the roll read as on the chart."""
    result: str
    modifiers: tuple[tuple[int, str], ...] = ()
    """The value and words of each."""
    sure: bool = False
    """Whether the highest natural roll stands whatever the modifiers."""
    index: int = 0
    """How many rolls on this chart came before it in the turn."""
    rerolled: bool = False
    reasons: tuple[str, ...] = ()
    """The id of each modifier. Rolls saved in format 1 have none."""
    shared: str = ""
    """If these dice stand for other sessions too, the key that they all know them by."""

    @property
    def modifier(self) -> int:
        return sum(value for value, _ in self.modifiers)


class Entry(Struct, frozen=True, omit_defaults=True):
    """One line of the log.

    The fact `secret_to`, if given, names the only side that may see the entry.
    """

    kind: str
    facts: dict[str, Fact] = {}
    roll: Roll | None = None
