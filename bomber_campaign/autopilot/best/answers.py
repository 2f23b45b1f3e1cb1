"""Who answers each question. One that has no adviser is judged by flying onward."""

from collections.abc import Callable
from functools import lru_cache
from itertools import chain, combinations, islice

import msgspec
from msgspec.structs import replace

from bomber_campaign.autopilot.best import captain, defence, prices, stations
from bomber_campaign.autopilot.measure import Measure
from bomber_campaign.autopilot.onward import Adviser, Alternative, Situation, fly_onward
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.referee.questions import Answer, Choice, Offer, Pick, Question
from bomber_campaign.referee.recorder import take_in_order
from bomber_campaign.rules.mission import Mission
from bomber_campaign.rules.moments.answering import holds
from bomber_campaign.rules.options.formation_integrity import FORMATION_FIRE
from bomber_campaign.rules.options.lead_crew import SPECIALITY, commonest_type
from bomber_campaign.rules.options.random_events import RADIO_TROUBLE
from bomber_campaign.rules.state import Flight

MOST_ANSWERS = 6
MOST_FLIGHTS = 120
"""For one question, over all its answers."""

ADVISERS: dict[str, Adviser] = {
    "guns": defence.lay_guns,
    "evade": defence.evade,
    "drive_off": defence.drive_off,
    RADIO_TROUBLE: defence.drive_off,
    FORMATION_FIRE: defence.drive_off,
    SPECIALITY: lambda flight, question: commonest_type(flight),
    "lull": stations.lull,
    "move": stations.move,
    "fight_fire": stations.spare_man,
    "take_controls": stations.spare_man,
    "abort": captain.abort,
    "drop_bombs": captain.drop_bombs,
    "jettison": captain.jettison,
    "descend": captain.descend,
    "alps": captain.alps,
    "lighten": captain.lighten,
    "come_down": captain.come_down,
    "forced_down": captain.forced_down,
    "jump": captain.jump,
    "terrain": captain.terrain,
    # A jammed gun is no more use than a broken one.
    "repair": lambda flight, question: True,
    "volunteer": lambda flight, question: False,
}


class Best:
    """`so_far` gives the play up to the question. Without it, a question with no adviser is declined."""

    takes_offers = True

    def __init__(self, so_far: Callable[[], Situation] | None = None) -> None:
        self._so_far = so_far

    def answer(self, flight: Flight, question: Question) -> Answer:
        if adviser := ADVISERS.get(question.name):
            return adviser(flight, question)
        if (advice := flight.theatre.house.advice.get(question.name)) and True in question.choices:
            return holds(flight, advice)
        answers = answers_to(question)
        if self._so_far is None or len(answers) == 1:
            return answers[0]
        key = msgspec.json.encode((self._so_far(), question.name, answers))
        return _judge_once(flight.theatre, key)

    def suggest(self, flight: Flight, offer: Offer) -> Choice | None:
        """For a player, who may take things in any order: turning back comes before its jettison."""
        questions = sorted(offer.questions, key=lambda question: question.name in ("drop_bombs", "come_down"))
        passed = tuple(name for name in offer.passed if name != "drop_bombs")
        return take_in_order(
            replace(offer, questions=questions, passed=passed), lambda each: self.answer(flight, each)
        )


def answers_to(question: Question) -> list[Answer]:
    """Those worth trying, the one that does least coming first."""
    choices = question.choices
    if not isinstance(question, Pick):
        return sorted(choices, key=lambda each: each != question.refusal)[:MOST_ANSWERS] or [question.refusal]
    sizes = dict.fromkeys((0, len(choices), 1)) if question.count is None else (question.count,)
    picks = chain.from_iterable(combinations(choices, size) for size in sizes)
    return [list(pick) for pick in islice(picks, MOST_ANSWERS)]


@lru_cache(maxsize=8)
def _judge_once(theatre: Theatre, key: bytes) -> Answer:
    """The window wants a suggestion several times over at one prompt."""
    return _judge(Mission(theatre), *msgspec.json.decode(key, type=tuple[Situation, str, list[Answer]]))


def _judge(game: Mission, situation: Situation, name: str, answers: list[Answer]) -> Answer:
    """The first answer, unless another saves more than its standard error. These flights never judge."""
    options, savings = [Alternative("", name, each) for each in answers], [Measure() for _ in answers]
    for serial in range(MOST_FLIGHTS // len(answers)):
        costs = [
            prices.in_tenths(fly_onward(game, situation, each, Best().answer, serial)) for each in options
        ]
        for saving, cost in zip(savings, costs, strict=True):
            saving.note(costs[0] - cost)
    surely = [saving.mean - saving.error for saving in savings]
    return answers[surely.index(max(surely))]
