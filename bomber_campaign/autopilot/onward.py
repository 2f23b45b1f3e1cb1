"""Fly on from the very middle of a turn: what the player has seen stands, and every later die is fresh."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.autopilot.policy import Policy, choose
from bomber_campaign.charts.chart import Chart, Row
from bomber_campaign.charts.dice import Chance, Faces
from bomber_campaign.referee.log import Modifier, added
from bomber_campaign.referee.questions import Answer, Choice, Offer, Question
from bomber_campaign.referee.recorder import take_in_order
from bomber_campaign.referee.referee import QuickReferee
from bomber_campaign.referee.session import Session
from bomber_campaign.referee.tape import REFUSED, Kept
from bomber_campaign.rules.flight.turn import fly_mission, play_turn
from bomber_campaign.rules.mission import Mission
from bomber_campaign.rules.state import Flight

HARD_OFFERS = ("drop_bombs", "abort", "come_down")


class Alternative(Struct, frozen=True):
    """An answer to a question, or a thing on offer. One with no `name` leaves the offer be."""

    label: str
    name: str = ""
    answer: Answer = None
    note: str = ""


class Situation(Struct, frozen=True):
    """A session's turn up to its prompt. It holds no seed, and no die that has not been shown."""

    checkpoint: bytes
    dice: dict[str, list[Faces]]
    answers: list[Kept]
    rerolls: int


def situation_of(session: Session[Flight]) -> Situation:
    turn = session.turns[-1]
    seen = {chart: dice[: turn.shown.count(chart)] for chart, dice in turn.tape.dice.items()}
    return Situation(turn.checkpoint, seen, list(turn.tape.answers), len(turn.tape.rerolls))


def fly_onward(
    game: Mission, situation: Situation, option: Alternative, policy: Policy, dice: Chance
) -> Flight:
    """To the mission's end, taking this option at the prompt and the policy's advice thereafter."""
    flight = game.decode(situation.checkpoint)
    play_turn(flight, _Resumer(flight, situation, option, policy, dice))
    answer, take = partial(policy.answer, flight), partial(choose, policy, flight)
    fly_mission(flight, QuickReferee(game.charts, dice, answer, take))
    return flight


class _Resumer(QuickReferee):
    """Hands back what was kept, then the option, and then lets the policy play out the turn."""

    def __init__(
        self, flight: Flight, situation: Situation, option: Alternative, policy: Policy, dice: Chance
    ) -> None:
        super().__init__(
            flight.theatre.charts, dice, partial(policy.answer, flight), partial(choose, policy, flight)
        )
        self.rerolls = situation.rerolls
        self._seen = {chart: iter(faces) for chart, faces in situation.dice.items()}
        self._kept = iter(situation.answers)
        self._option = option
        self._reached = False
        self._left_behind = False

    def roll_on(self, chart: Chart, modifiers: Sequence[Modifier] = (), sure: bool = False) -> Row:
        if self._reached:
            self._left_behind = True
            return super().roll_on(chart, modifiers, sure)
        natural = chart.dice.natural(next(self._seen[chart.id]))
        return chart.row(chart.total(natural, added(modifiers), sure))

    def ask(self, question: Question) -> Answer:
        if self._reached:
            return super().ask(question)
        if kept := next(self._kept, None):
            return kept.answer
        self._reached = self._left_behind = True
        return self._option.answer

    def offer(self, offer: Offer) -> Choice | None:
        if self._left_behind:
            return super().offer(offer)
        if not self._reached:
            if kept := next(self._kept, None):
                return None if kept.name == REFUSED else Choice(kept.name, kept.answer)
            if offer.quiet:
                return None
            self._reached = True
            if self._option.name:
                return Choice(self._option.name, self._option.answer)
        return self._finish_stop(offer)

    def _finish_stop(self, offer: Offer) -> Choice | None:
        """The policy may still move men, but not overrule the option. Bombs are no use on the way home."""

        def answer(question: Question) -> Answer:
            free = question.name not in HARD_OFFERS or (question.name, self._option.name) == (
                "drop_bombs",
                "abort",
            )
            return super(_Resumer, self).ask(question) if free else question.refusal

        passed = tuple(name for name in offer.passed if name not in HARD_OFFERS)
        choice = take_in_order(replace(offer, passed=passed), answer)
        self._left_behind = choice is None
        return choice
