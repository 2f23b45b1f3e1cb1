"""A referee that keeps a log and checks every answer. Where dice and answers come from is left open."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

from bomber_campaign.charts.chart import Chart, Charts, Row
from bomber_campaign.charts.dice import Faces
from bomber_campaign.referee.log import ROLL, Entry, Fact, Modifier, Roll, added
from bomber_campaign.referee.questions import Answer, Choice, IllegalAnswer, Offer, Question
from bomber_campaign.referee.referee import Referee


class Recorder(Referee):
    """`heard` is called with each entry at the moment it is told, so it can look at the state then."""

    def __init__(self, charts: Charts, heard: Callable[[Entry], None]) -> None:
        super().__init__(charts)
        self._heard = heard
        self._untold: Roll | None = None
        self.rolled: dict[str, int] = {}
        self.shared = ""
        """The key of the dice last thrown, if they are shared."""

    @abstractmethod
    def throw(self, chart: Chart, index: int, modifiers: tuple[Modifier, ...]) -> Faces:
        """The dice for the roll on this chart that has `index` before it."""

    @abstractmethod
    def answer_to(self, question: Question) -> Answer: ...

    @abstractmethod
    def choice_from(self, offer: Offer) -> Choice | None: ...

    def was_rerolled(self, chart_id: str, index: int) -> bool:
        return False

    def roll_on(self, chart: Chart, modifiers: Sequence[Modifier] = (), sure: bool = False) -> Row:
        self.flush()
        counted = tuple(modifier for modifier in modifiers if modifier.value)
        index = self.rolled.get(chart.id, 0)
        faces = self.throw(chart, index, counted)
        self.rolled[chart.id] = index + 1
        natural = chart.dice.natural(faces)
        total = chart.total(natural, added(counted), sure)
        row = chart.row(total)
        again = self.was_rerolled(chart.id, index)
        self._untold = Roll(
            chart.id,
            chart.case,
            chart.dice.name,
            faces,
            natural,
            total,
            row.result,
            tuple((each.value, each.words) for each in counted),
            sure,
            index,
            again,
            tuple(each.reason for each in counted),
            self.shared,
        )
        return row

    def ask(self, question: Question) -> Answer:
        self.flush()
        answer = self.answer_to(question)
        question.check(answer)
        return answer

    def offer(self, offer: Offer) -> Choice | None:
        self.flush()
        choice = self.choice_from(offer)
        if choice is not None:
            check_choice(offer, choice)
        return choice

    def tell(self, kind: str, /, **facts: Fact) -> None:
        roll, self._untold = self._untold, None
        self._heard(Entry(kind, facts, roll))

    def flush(self) -> None:
        """Log the last roll by itself if the rules have said nothing of it. Call this when play ends."""
        if self._untold:
            self.tell(ROLL)


def check_choice(offer: Offer, choice: Choice) -> None:
    for question in offer.questions:
        if question.name == choice.name:
            question.check(choice.answer)
            return
    raise IllegalAnswer(f"{choice.name} is not on offer now")


def take_in_order(offer: Offer, answer: Callable[[Question], Answer]) -> Choice | None:
    """The first thing on offer that `answer` does not refuse, going on from the last one taken."""
    for question in offer.questions:
        if question.name not in offer.passed and (given := answer(question)) != question.refusal:
            return Choice(question.name, given)
    return None
