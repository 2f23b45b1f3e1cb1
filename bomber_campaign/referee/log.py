"""What the rules tell: typed entries, each with the roll that led to it."""

from collections.abc import Iterable

from msgspec import Struct

from bomber_campaign.charts.dice import Faces

Modifier = tuple[int, str]
"""A number added to a roll, with its reason."""

Fact = str | int


def added(modifiers: Iterable[Modifier]) -> int:
    return sum(value for value, _ in modifiers)


class Roll(Struct, frozen=True, omit_defaults=True):
    chart: str
    case: str
    dice: str
    faces: Faces
    natural: int
    total: int
    """What the roll read as on the chart."""
    result: str
    modifiers: tuple[Modifier, ...] = ()
    sure: bool = False
    """Whether the highest natural roll stands whatever the modifiers."""
    index: int = 0
    """How many rolls on this chart came before it in the turn."""
    rerolled: bool = False

    @property
    def modifier(self) -> int:
        return added(self.modifiers)


class Entry(Struct, frozen=True, omit_defaults=True):
    """One line of the log. A roll that the rules said nothing about has the kind "roll".

    The fact `secret_to`, if given, names the only side that may see the entry.
    """

    kind: str
    facts: dict[str, Fact] = {}
    roll: Roll | None = None
