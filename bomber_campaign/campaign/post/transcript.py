"""Every roll and answer of a mission, in order: writing them down, and handing them back to the rules.

Nothing here depends on how turns are checkpointed, nor on offers that were let go by, so it lasts.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

from bomber_campaign.autopilot.policy import Policy, fly_under
from bomber_campaign.autopilot.script import Script, ScriptReferee
from bomber_campaign.charts.chart import Chart, Row
from bomber_campaign.charts.dice import Chance, Faces
from bomber_campaign.referee.log import Entry, Modifier
from bomber_campaign.referee.questions import Answer, Choice, IllegalAnswer, Offer, Question
from bomber_campaign.referee.recorder import Recorder
from bomber_campaign.referee.session import Session, Thrower
from bomber_campaign.referee.tape import Diverged, Pause, Tape, TapeReferee
from bomber_campaign.rules.state import Flight

R = TypeVar("R", bound=Recorder)
Count = Annotated[int, Meta(ge=0, le=100_000)]
Id = Annotated[str, Meta(max_length=200)]


class Thrown(Struct, frozen=True, array_like=True, omit_defaults=True):
    chart: Id
    faces: Annotated[Faces, Meta(max_length=9)]
    again: Count = 0
    """How many rabbit's feet were spent on it."""


class Decided(Struct, frozen=True, omit_defaults=True):
    after_roll: Count
    question: Id
    answer: Answer
    offer: Id = ""
    """The moment at which it was on offer, if it did not have to be answered."""
    let_go: Count = 0
    """How many offers of that moment went by first, since the last roll or answer."""


class Transcript(Struct):
    rolls: list[Thrown] = []
    answers: list[Decided] = []


class Mismatch(Exception):
    """The rules do not ask for what was written down. It says where."""


class Scribe(Recorder, Generic[R]):
    """Writes down what another referee throws and answers."""

    def __init__(self, source: R, flight: Flight, heard: Callable[[Entry], None]) -> None:
        super().__init__(source.charts, heard)
        self.transcript = Transcript()
        self._let_go: Counter[str] = Counter()
        self.follow(source, flight)

    def follow(self, source: R, flight: Flight, rerolls: Sequence[tuple[str, int]] = ()) -> None:
        """Go on with another referee, as a session has one for each turn."""
        self.source, self._flight, self._rerolls = source, flight, rerolls
        self.rerolls, self.rolled = len(rerolls), source.rolled

    def throw(self, chart: Chart, index: int, modifiers: tuple[Modifier, ...]) -> Faces:
        held = self._flight.feet
        faces = self.source.throw(chart, index, modifiers)
        # A script spends its feet as it throws, and a session as the turn begins.
        again = held - self._flight.feet + self._rerolls.count((chart.id, index))
        self.transcript.rolls.append(Thrown(chart.id, tuple(faces), again))
        self._let_go.clear()
        return faces

    def was_rerolled(self, chart_id: str, index: int) -> bool:
        return self.source.was_rerolled(chart_id, index)

    def answer_to(self, question: Question) -> Answer:
        answer = self.source.answer_to(question)
        self._note(question.name, answer)
        return answer

    def choice_from(self, offer: Offer) -> Choice | None:
        if choice := self.source.choice_from(offer):
            self._note(choice.name, choice.answer, offer.moment)
        else:
            self._let_go[offer.moment] += 1
        return choice

    def _note(self, name: str, answer: Answer, moment: str = "") -> None:
        rolls = len(self.transcript.rolls)
        self.transcript.answers.append(Decided(rolls, name, answer, moment, self._let_go[moment]))
        self._let_go.clear()


def _unheard(entry: Entry) -> None:
    pass


def transcribe(session: Session[Flight]) -> Transcript:
    """Of a mission that is over. It stops short at a turn that an older release flew by other rules."""
    game = session.game
    scribe = Scribe(TapeReferee(game.charts, Tape(), lambda *_: None, _unheard), session.state, _unheard)
    for number, turn in enumerate(session.turns):
        flight, dice = game.decode(turn.checkpoint), partial(session.unseen_dice, number)
        scribe.follow(TapeReferee(game.charts, turn.tape, dice, _unheard), flight, turn.tape.rerolls)
        try:
            game.play_turn(flight, scribe)
        except (Diverged, IllegalAnswer, Pause):
            break
    return scribe.transcript


def fly_and_transcribe(
    flight: Flight, script: Script, policy: Policy, dice: Chance | Thrower, heard: Callable[[Entry], None]
) -> Transcript:
    """As `fly_script`."""

    def scribe_for(policy: Policy) -> Scribe[ScriptReferee]:
        return Scribe(ScriptReferee(flight, script, policy, dice, _unheard), flight, heard)

    scribe = fly_under(flight, policy, scribe_for, lambda scribe: scribe.source.begin_turn())
    scribe.flush()
    return scribe.transcript


class Readback(Recorder):
    """Hands a transcript back, and raises Mismatch at the first thing that is not as the rules ask."""

    def __init__(self, flight: Flight, transcript: Transcript, heard: Callable[[Entry], None]) -> None:
        super().__init__(flight.theatre.charts, heard)
        self._flight, self._transcript = flight, transcript
        self._rolls = self._answers = 0
        self._let_go: Counter[str] = Counter()
        self._keys: Iterator[str] = iter(())
        self.thrown: list[tuple[Chart, int, str, Thrown]] = []
        """Each roll of the turn in hand, with its index on its chart, and its key if a squadron shares it."""

    def begin_turn(self) -> None:
        self.rolled, self.thrown = {}, []

    def check_all_used(self) -> None:
        if self._rolls < len(self._transcript.rolls):
            raise Mismatch(f"the mission is over at roll {self._rolls}, but there are more")
        if left := self._next():
            raise Mismatch(f'the rules never ask "{left.question}" after roll {left.after_roll}')

    def roll_for_all(
        self, what: str, chart_id: str, modifiers: Sequence[Modifier] = (), case: str = ""
    ) -> Row:
        self._keys = (f"{what}/{nth}" for nth in count())
        row = self.roll(chart_id, modifiers, case)
        self._keys = iter(())
        return row

    def throw(self, chart: Chart, index: int, modifiers: tuple[Modifier, ...]) -> Faces:
        if self._rolls >= len(self._transcript.rolls):
            raise Mismatch(f"its rolls stop in zone {self._flight.zone}, where the rules roll {chart.id}")
        kept = self._transcript.rolls[self._rolls]
        self._rolls += 1
        if kept.chart != chart.id:
            raise Mismatch(f"roll {self._rolls} is on {kept.chart}, where the rules roll {chart.id}")
        if kept.faces not in chart.dice.throws:
            raise Mismatch(f"roll {self._rolls} is not one that {chart.dice.name} can make")
        if kept.again > self._flight.feet:
            raise Mismatch(f"roll {self._rolls} was rolled again with no rabbit's foot")
        self._flight.feet -= kept.again
        self.thrown.append((chart, index, next(self._keys, ""), kept))
        self._let_go.clear()
        return kept.faces

    def was_rerolled(self, chart_id: str, index: int) -> bool:
        return bool(self.thrown[-1][-1].again)

    def answer_to(self, question: Question) -> Answer:
        kept = self._next()
        if not kept or (kept.after_roll, kept.question, kept.offer) != (self._rolls, question.name, ""):
            raise Mismatch(f'it has no answer to "{question.name}" after roll {self._rolls}')
        return self._use(kept).answer

    def choice_from(self, offer: Offer) -> Choice | None:
        kept, now = self._next(), (self._rolls, offer.moment, self._let_go[offer.moment])
        if kept and (kept.after_roll, kept.offer, kept.let_go) == now:
            return Choice(kept.question, self._use(kept).answer)
        self._let_go[offer.moment] += 1
        return None

    def _next(self) -> Decided | None:
        answers = self._transcript.answers
        return answers[self._answers] if self._answers < len(answers) else None

    def _use(self, kept: Decided) -> Decided:
        self._answers += 1
        self._let_go.clear()
        return kept
