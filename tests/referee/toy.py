"""A game small enough to follow by eye: two turns of rolls, a question, and two offers."""

import msgspec

from bomber_campaign.charts.chart import Chart, Effect, Row
from bomber_campaign.charts.dice import dice_named
from bomber_campaign.referee.questions import Offer, Question
from bomber_campaign.referee.session import Session


def _counting(name):
    rows = [Row(n, n, str(n), [Effect("count", (), (n,))]) for n in range(1, 7)]
    return {"": Chart(name, "", dice_named("1d6"), rows)}


class Toy:
    """The state is a list of all that has happened. B is rolled only after an odd A."""

    def __init__(self, first="A", question="bet"):
        self.charts = {name: _counting(name) for name in "ABC"}
        self.first, self.question = first, question

    def play_turn(self, state, referee):
        def note(word):
            state.append(word)
            referee.tell(word)

        def roll(chart):
            number = referee.roll(chart).number
            note(f"{chart}{number}")
            return number

        note("begins")
        if roll(self.first) % 2:
            roll("B")
        roll("C")
        if referee.offer(Offer("pause", [Question("whistle")], quiet=True)):
            note("whistles")
        note(referee.choose(self.question, ["high", "low"]))
        roll("C")
        if referee.offer(Offer("end", [Question("wave")])):
            note("waves")
        note("ends")

    def is_over(self, state):
        return state.count("ends") == 2

    def encode(self, state):
        return msgspec.json.encode(state)

    def decode(self, data):
        return msgspec.json.decode(data)


def loaded_dice(turn, chart, index, again):
    """A is 1, B is 2, and C is 3 and then 4. A later turn, or rolling again, adds 1."""
    return ("ABC".index(chart.id) + 1 + index + turn + again,)


def begin(real_dice=False):
    return Session.begin(Toy(), [], loaded_dice, real_dice)


def reveal_all(session):
    return " ".join(frame.entry.kind for frame in iter(session.reveal, None))
