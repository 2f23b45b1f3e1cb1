"""The referee that every kind of play shares, and the quick one that simulations use."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from math import floor

from bomber_campaign.charts.chart import Chart, Charts, Row
from bomber_campaign.charts.dice import Chance
from bomber_campaign.referee.log import Fact, Modifier
from bomber_campaign.referee.questions import Answer, Choice, Offer, Question

Amend = Callable[[str, str, Sequence[Modifier], str], tuple[str, str, Sequence[Modifier]]]
"""From a chart, a case, the modifiers and who rolls, to the chart, case and modifiers to be used."""


class Referee(ABC):
    takes_offers = True
    """False if every offer would be refused, so the rules need not draw them up."""
    watched = True
    """False if no log is kept and play never stops, so the busiest rules need not gather what is for show."""
    rerolls = 0
    """How many of this turn's rolls the player has had rolled again."""
    amend: Amend | None = None
    """Set by a game whose house rules may change any roll."""

    def __init__(self, charts: Charts) -> None:
        self.charts = charts

    def roll(
        self,
        chart_id: str,
        modifiers: Sequence[Modifier] = (),
        case: str = "",
        sure: bool = False,
        who: str = "",
    ) -> Row:
        """Roll on a chart, and on from any row that only says to roll another."""
        if self.amend:
            return self._roll_amended(self.amend, chart_id, modifiers, case, sure, who)
        row = self.roll_on(self.charts[chart_id][case], modifiers, sure)
        return self._roll_instead(row, case)

    def _roll_instead(self, row: Row, case: str) -> Row:
        while row.instead:
            cases = self.charts[row.instead]
            case = case if case in cases else ""
            row = self.roll_on(cases[case])
        return row

    def _roll_amended(
        self, amend: Amend, chart_id: str, modifiers: Sequence[Modifier], case: str, sure: bool, who: str
    ) -> Row:
        """A chart is amended only the first time round, so that rolling again comes to an end."""
        seen: list[str] = []
        while True:
            if chart_id not in seen:
                seen.append(chart_id)
                chart_id, case, modifiers = amend(chart_id, case, modifiers, who)
            row = self.roll_on(self.charts[chart_id][case], modifiers, sure)
            if not row.instead:
                return row
            chart_id, modifiers, sure = row.instead, (), False
            case = case if case in self.charts[chart_id] else ""

    def roll_for_all(
        self, what: str, chart_id: str, modifiers: Sequence[Modifier] = (), case: str = ""
    ) -> Row:
        """Roll for something, such as the weather, that every session in step has the same dice for."""
        return self.roll(chart_id, modifiers, case)

    @abstractmethod
    def roll_on(self, chart: Chart, modifiers: Sequence[Modifier] = (), sure: bool = False) -> Row:
        """Roll once. On a `sure` roll, the highest natural stands whatever the modifiers."""

    def choose(self, name: str, choices: Sequence[Answer], subject: str = "") -> Answer:
        """Ask for one of some answers, unless there is only one."""
        return choices[0] if len(choices) == 1 else self.ask(Question(name, choices, subject))

    @abstractmethod
    def ask(self, question: Question) -> Answer: ...

    @abstractmethod
    def offer(self, offer: Offer) -> Choice | None: ...

    @abstractmethod
    def tell(self, kind: str, /, **facts: Fact) -> None:
        """Log what has just happened, together with the last roll if that is not yet told."""

    def flush(self) -> None:  # noqa: B027
        """Log the last roll by itself, if a log is kept and the rules have said nothing of it."""


class QuickReferee(Referee):
    """Rolls, lets a policy answer, and keeps no log. It trusts the policy's answers."""

    watched = False

    def __init__(
        self,
        charts: Charts,
        dice: Chance,
        answer: Callable[[Question], Answer],
        take: Callable[[Offer], Choice | None] | None = None,
    ) -> None:
        super().__init__(charts)
        self.takes_offers = take is not None
        self._random = dice.random
        self._answer = answer
        self._take = take

    def roll(
        self,
        chart_id: str,
        modifiers: Sequence[Modifier] = (),
        case: str = "",
        sure: bool = False,
        who: str = "",
    ) -> Row:
        """Most rolls have nothing added. They bypass `roll_on`, so whoever overrides that must undo this."""
        if self.amend:
            return self._roll_amended(self.amend, chart_id, modifiers, case, sure, who)
        chart = self.charts[chart_id][case]
        if modifiers:
            row = self.roll_on(chart, modifiers, sure)
        else:
            row = chart.outcomes[floor(self._random() * chart.throws)]
        return self._roll_instead(row, case) if row.instead else row

    def roll_on(self, chart: Chart, modifiers: Sequence[Modifier] = (), sure: bool = False) -> Row:
        outcomes = chart.outcomes
        if modifiers:
            modifier = 0
            for each in modifiers:
                modifier += each.value
            outcomes = chart.outcomes_with(modifier, sure)
        return outcomes[floor(self._random() * chart.throws)]

    def ask(self, question: Question) -> Answer:
        return self._answer(question)

    def offer(self, offer: Offer) -> Choice | None:
        return self._take(offer) if self._take else None

    def tell(self, kind: str, /, **facts: Fact) -> None:
        pass
