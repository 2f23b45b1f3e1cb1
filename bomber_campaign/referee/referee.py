"""The referee that every kind of play shares, and the quick one that simulations use."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from bomber_campaign.charts.chart import Chart, Charts, Row
from bomber_campaign.charts.dice import Chance
from bomber_campaign.referee.log import Fact, Modifier
from bomber_campaign.referee.questions import Answer, Choice, Offer, Question


class Referee(ABC):
    takes_offers = True
    """False if every offer would be refused, so the rules need not draw them up."""
    rerolls = 0
    """How many of this turn's rolls the player has had rolled again."""

    def __init__(self, charts: Charts) -> None:
        self.charts = charts

    def roll(
        self, chart_id: str, modifiers: Sequence[Modifier] = (), case: str = "", sure: bool = False
    ) -> Row:
        """Roll on a chart, and on from any row that only says to roll another."""
        row = self.roll_on(self.charts[chart_id][case], modifiers, sure)
        while row.instead:
            cases = self.charts[row.instead]
            case = case if case in cases else ""
            row = self.roll_on(cases[case])
        return row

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


class QuickReferee(Referee):
    """Rolls, lets a policy answer, and keeps no log. It trusts the policy's answers."""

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

    def roll_on(self, chart: Chart, modifiers: Sequence[Modifier] = (), sure: bool = False) -> Row:
        throw = int(self._random() * len(chart.outcomes))
        if not modifiers:
            return chart.outcomes[throw]
        modifier = 0
        for each in modifiers:
            modifier += each.value
        return chart.row(chart.total(chart.dice.outcomes[throw], modifier, sure))

    def ask(self, question: Question) -> Answer:
        return self._answer(question)

    def offer(self, offer: Offer) -> Choice | None:
        return self._take(offer) if self._take else None

    def tell(self, kind: str, /, **facts: Fact) -> None:
        pass
