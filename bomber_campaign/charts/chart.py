"""A chart: rows of results, of which each roll lands on exactly one."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Final

from msgspec import Struct

from bomber_campaign.charts.dice import Dice, dice_named
from bomber_campaign.charts.problems import Place


class Condition(Struct, frozen=True):
    """`zone=2-4` or `leg!=out`. The flight's checkpoints hold these, in its lasting modifiers."""

    topic: str
    wanted: bool = True
    words: tuple[str, ...] = ()
    """Folded."""
    spans: tuple[tuple[int, int], ...] = ()

    def met_by(self, found: int | Iterable[str]) -> bool:
        if isinstance(found, int):
            return any(low <= found <= high for low, high in self.spans) == self.wanted
        return any(word in self.words for word in found) == self.wanted


class Effect(Struct, frozen=True):
    """A verb and its arguments, sorted into names and whole numbers."""

    verb: str
    words: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    when: tuple[Condition, ...] = ()


class Row:
    """One row of a chart. `verb`, `word` and `number` are short cuts into its first effect."""

    __slots__ = (
        "effects",
        "high",
        "instead",
        "low",
        "number",
        "place",
        "result",
        "sentence",
        "tone",
        "verb",
        "word",
    )

    def __init__(
        self,
        low: int,
        high: int,
        result: str,
        effects: Sequence[Effect],
        place: Place | None = None,
        sentence: str = "",
        tone: str = "plain",
    ) -> None:
        first = effects[0] if effects else Effect("none")
        self.low: Final = low
        self.high: Final = high
        self.result: Final = result
        self.effects: Final = tuple(effects)
        self.place: Final = place
        self.sentence: Final = sentence
        self.tone: Final = tone
        self.verb: Final = first.verb
        self.word: Final = first.words[0] if first.words else ""
        self.number: Final = first.numbers[0] if first.numbers else 0
        self.instead: Final = self.word if self.verb == "roll" and len(effects) == 1 and not sentence else ""
        """The chart to roll next, if the row says nothing else."""


class Chart:
    """A chart, or one case of a chart that is printed with several columns."""

    __slots__ = ("_by_total", "_modified", "case", "dice", "id", "outcomes", "rows", "standing", "throws")

    def __init__(
        self, chart_id: str, case: str, dice: Dice, rows: Sequence[Row], standing: Mapping[int, int] = {}
    ) -> None:
        self.standing: Final = standing
        """What some natural rolls read as, whatever the modifiers."""
        self.id: Final = chart_id
        self.case: Final = case
        self.dice: Final = dice
        self.rows: Final = tuple(sorted(rows, key=lambda row: row.low))
        self._by_total = {total: row for row in rows for total in range(row.low, row.high + 1)}
        self._modified: dict[tuple[int, bool], tuple[Row, ...]] = {}
        self.outcomes: Final = self.outcomes_with(0, sure=False)
        """The row for each equally likely unmodified throw."""
        self.throws: Final = float(len(self.outcomes))

    def outcomes_with(self, modifier: int, sure: bool) -> tuple[Row, ...]:
        if outcomes := self._modified.get((modifier, sure)):
            return outcomes
        outcomes = tuple(self.row(self.total(natural, modifier, sure)) for natural in self.dice.outcomes)
        return self._modified.setdefault((modifier, sure), outcomes)

    def row(self, total: int) -> Row:
        """The row for a modified roll. One that no row covers takes the nearest."""
        return self._by_total.get(total) or min(
            self.rows, key=lambda row: min(abs(row.low - total), abs(row.high - total))
        )

    def total(self, natural: int, modifier: int, sure: bool = False) -> int:
        """What a roll reads as. On a `sure` roll the highest natural is never lowered."""
        if sure and modifier < 0 and natural == self.dice.highest:
            return natural
        return self.standing.get(natural, natural + modifier)


Charts = Mapping[str, Mapping[str, Chart]]
"""Charts by id and then by case. A chart with one column has the case ""."""


@cache
def to_hit(chart_id: str, needs: int, dice: str = "1d6") -> Chart:
    """The two-row chart of a roll that hits on `needs` or more."""
    kind = dice_named(dice)
    miss = Row(min(kind.naturals[0], needs - 1), needs - 1, "Miss", [Effect("is", ("miss",))])
    hit = Row(needs, max(kind.highest, needs), "Hit", [Effect("is", ("hit",))])
    return Chart(chart_id, f"needs {needs}", kind, [miss, hit])
