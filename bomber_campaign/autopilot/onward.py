"""Fly on from the very middle of a turn: what has been seen stands, and every later die is fresh."""

from collections.abc import Callable, Sequence
from functools import partial
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.charts.chart import Chart, Row
from bomber_campaign.charts.dice import Chance
from bomber_campaign.referee.log import Fact, Modifier
from bomber_campaign.referee.questions import Answer, Choice, Offer, Question
from bomber_campaign.referee.recorder import take_in_order
from bomber_campaign.referee.referee import QuickReferee, Referee
from bomber_campaign.referee.session import Session
from bomber_campaign.referee.tape import REFUSED
from bomber_campaign.rules.flight.turn import play_turn
from bomber_campaign.rules.mission import Mission
from bomber_campaign.rules.state import Flight

HARD_OFFERS = ("drop_bombs", "abort", "come_down")

Adviser = Callable[[Flight, Question], Answer]


class Alternative(Struct, frozen=True):
    """An answer to a question, or a thing on offer. One with no `name` leaves the offer be."""

    label: str
    name: str = ""
    answer: Answer = None
    note: str = ""
    """What rules it out for the best policy, whatever its figures."""


class Situation(Struct, frozen=True):
    """The play from a checkpoint up to a prompt. It holds no seed, and no die that has not been shown."""

    checkpoint: bytes
    rolls: list[int]
    """What each read as on its chart."""
    answers: list[tuple[str, Answer]]
    rerolls: int = 0
    at_a_stop: bool = False
    """A session's prompt comes after any quiet offers; otherwise it is the very next thing asked."""

    def dice(self, serial: int, place: str) -> Chance:
        """Each turn has its own, so that alternatives meet the same luck in the same place."""
        return Chance(f"onward/{crc32(self.checkpoint)}/{len(self.rolls)}/{serial}/{place}")


def situation_of(session: Session[Flight]) -> Situation:
    turn = session.turns[-1]
    rolls = [frame.entry.roll.total for frame in session.frames if frame.entry.roll]
    answers = [(kept.name, kept.answer) for kept in turn.tape.answers]
    return Situation(turn.checkpoint, rolls, answers, len(turn.tape.rerolls), at_a_stop=True)


class Witness(Referee):
    """Stands between the rules and a referee that keeps no tape, and keeps the `situation` up to date."""

    def __init__(self, situation: Situation, referee: Referee) -> None:
        super().__init__(referee.charts)
        self._rolls, self._answers, self._referee = situation.rolls, situation.answers, referee
        self.watched = referee.watched

    def roll_on(self, chart: Chart, modifiers: Sequence[Modifier] = (), sure: bool = False) -> Row:
        row = self._referee.roll_on(chart, modifiers, sure)
        self._rolls.append(row.low)
        return row

    def ask(self, question: Question) -> Answer:
        answer = self._referee.ask(question)
        self._answers.append((question.name, answer))
        return answer

    def offer(self, offer: Offer) -> Choice | None:
        choice = self._referee.offer(offer)
        # A bare stop may depend on rabbit's feet, which a flight onward does not spend.
        if offer.questions:
            self._answers.append((choice.name, choice.answer) if choice else (REFUSED, None))
        return choice

    def tell(self, kind: str, /, **facts: Fact) -> None:
        self._referee.tell(kind, **facts)

    def flush(self) -> None:
        self._referee.flush()


def fly_onward(
    game: Mission, situation: Situation, option: Alternative, adviser: Adviser, serial: int
) -> Flight:
    """To the mission's end, taking this option at the prompt and the adviser's answers thereafter."""
    flight = game.decode(situation.checkpoint)
    answer = partial(adviser, flight)
    resumer = _Resumer(flight, situation, option, answer, situation.dice(serial, "prompt"))
    while not resumer.reached:
        if game.is_over(flight):
            raise ValueError("the flight ended before it came to the prompt")
        play_turn(flight, resumer)
    while not game.is_over(flight):
        dice = situation.dice(serial, f"{flight.phase}/{flight.zone}/{flight.outbound}/{flight.turns_here}")
        play_turn(
            flight, QuickReferee(flight.theatre.charts, dice, answer, partial(take_in_order, answer=answer))
        )
    return flight


class _Resumer(QuickReferee):
    """Hands back what was kept, then the option, and then lets the adviser play out the turn."""

    watched = True
    roll = Referee.roll

    def __init__(
        self,
        flight: Flight,
        situation: Situation,
        option: Alternative,
        answer: Callable[[Question], Answer],
        dice: Chance,
    ) -> None:
        super().__init__(flight.theatre.charts, dice, answer, partial(take_in_order, answer=answer))
        self.rerolls, self._at_a_stop, self._option = situation.rerolls, situation.at_a_stop, option
        self._seen, self._kept = iter(situation.rolls), iter(situation.answers)
        self._flight, self.reached, self._left_behind = flight, False, False

    def roll_on(self, chart: Chart, modifiers: Sequence[Modifier] = (), sure: bool = False) -> Row:
        if not self.reached:
            return chart.row(next(self._seen))
        self._left_behind = True
        return super().roll_on(chart, modifiers, sure)

    def ask(self, question: Question) -> Answer:
        if self.reached:
            answer = super().ask(question)
            # The odds of a landing or a ditching must not turn into those of bailing out.
            held = question.name == "jump" and self._option.answer in ("land", "ditch")
            return [] if held and self._flight.at_controls in answer else answer
        if kept := next(self._kept, None):
            return kept[1]
        self.reached = self._left_behind = True
        return self._option.answer

    def offer(self, offer: Offer) -> Choice | None:
        if self._left_behind:
            return super().offer(offer)
        if not self.reached:
            if not (offer.questions or self._at_a_stop):
                return None
            if kept := next(self._kept, None):
                return None if kept[0] == REFUSED else Choice(*kept)
            if offer.quiet and self._at_a_stop:
                return None
            self.reached, name, answer = True, self._option.name, self._option.answer
            if any(each.name == name and answer != each.refusal for each in offer.questions):
                return Choice(name, answer)
        return self._finish_stop(offer)

    def _finish_stop(self, offer: Offer) -> Choice | None:
        """The adviser may still move men, but not overrule the option. Bombs are no use on the way home."""
        allowed = ("drop_bombs",) if self._option.name == "abort" else ()
        passed = tuple(name for name in (*offer.passed, *HARD_OFFERS) if name not in allowed)
        choice = super().offer(replace(offer, passed=passed))
        self._left_behind = choice is None
        return choice
