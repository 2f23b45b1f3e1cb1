"""The rules that a campaign, its mods and its options add to the printed ones, ready to be played."""

from collections.abc import Mapping

from msgspec import Struct

from bomber_campaign.charts.chart import Condition, Row
from bomber_campaign.charts.house.airfield_rows import AirfieldTables
from bomber_campaign.charts.house.house_rows import MarkRow, OptionRow, QuestionRow


class Happening(Struct, frozen=True):
    """A row of moments.csv. Its `row` has the rule's name for a result."""

    id: str
    when: tuple[Condition, ...]
    row: Row
    for_all: bool = False


class StandingModifier(Struct, frozen=True):
    id: str
    name: str
    value: int
    when: tuple[Condition, ...]


class Swap(Struct, frozen=True):
    use: str
    case: str
    when: tuple[Condition, ...]


class HouseRules(Struct, frozen=True):
    options: Mapping[str, OptionRow]
    """All that there are, whether or not they apply here, in the table's order."""
    applying: tuple[str, ...]
    in_force: tuple[str, ...]
    moments: Mapping[str, tuple[Happening, ...]]
    """Only those at which a row, or an option's module, does anything."""
    modifiers: Mapping[str, tuple[StandingModifier, ...]]
    """By chart, as are the swaps."""
    swaps: Mapping[str, tuple[Swap, ...]]
    marks: Mapping[str, MarkRow]
    questions: Mapping[str, QuestionRow]
    advice: Mapping[str, tuple[Condition, ...]]
    appearances: Mapping[str, tuple[Condition, ...]]
    """The fighters that do not always appear."""
    amends: bool
    """Whether any roll may be modified or swapped."""
    airfield: AirfieldTables | None = None
    """If that option is in force."""
