"""One turn's kept dice and answers, and the referee that plays them back."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from msgspec import Struct

from bomber_campaign.charts.chart import Chart, Charts, Row
from bomber_campaign.charts.dice import Faces
from bomber_campaign.referee.log import Entry, Modifier
from bomber_campaign.referee.questions import Answer, Choice, DiceWanted, Offer, Prompt, Question
from bomber_campaign.referee.recorder import Recorder

DiceSource = Callable[[Chart, int], Faces | None]
"""Gives the dice for a chart's n-th roll of the turn, or None to wait for the player's own."""
SharedDice = Callable[[str, Chart], Faces | None]
"""The same for a roll that sessions in step share, by its key."""

REFUSED = ""


class Kept(Struct):
    """An answer, or an offer taken up or REFUSED, given when the turn had `at` entries."""

    name: str
    answer: Answer
    at: int
    automatic: bool = False
    """A quiet offer that went by without the player being stopped."""


class Tape(Struct):
    dice: dict[str, list[Faces]] = {}
    """Kept chart by chart, so that rolling one again leaves the others where they were."""
    answers: list[Kept] = []
    rerolls: list[tuple[str, int]] = []
    typed: int | None = None
    """The entry of the roll that the player last typed, until the game throws one of its own."""
    opening: list[Entry] = []
    """News from the other sessions in step, told before the turn is played."""
    shared: dict[str, tuple[int, Faces]] = {}
    """The entry and dice of each shared roll that has been shown, by its key."""


class Pause(Exception):
    """The tape has run out, and play waits for the player."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class Diverged(Exception):
    """The rules no longer ask what the tape answers."""


class TapeReferee(Recorder):
    def __init__(
        self,
        charts: Charts,
        tape: Tape,
        source: DiceSource,
        heard: Callable[[Entry], None],
        shared_dice: SharedDice | None = None,
    ) -> None:
        super().__init__(charts, self._count)
        self.rerolls = len(tape.rerolls)
        self.given: list[Kept] = []
        """The answers used so far, with the quiet offers let go by since the tape ran out."""
        self.let_go: list[tuple[int, Offer]] = []
        """The quiet offers refused since the last roll, each with its place in `given`."""
        self.quiet_moments: dict[int, str] = {}
        """Each quiet offer's moment, by how many entries came before it."""
        self._tape = tape
        self._source = source
        self._listener = heard
        self._entries = 0
        self._shared_dice = shared_dice
        self._keys: Iterator[str] = iter(())

    def _count(self, entry: Entry) -> None:
        self._entries += 1
        self._listener(entry)

    def roll_for_all(
        self, what: str, chart_id: str, modifiers: Sequence[Modifier] = (), case: str = ""
    ) -> Row:
        if self._shared_dice:
            self._keys = (f"{what}/{nth}" for nth in count())
        row = self.roll(chart_id, modifiers, case)
        self._keys = iter(())
        return row

    def throw(self, chart: Chart, index: int, modifiers: tuple[Modifier, ...]) -> Faces:
        kept, self.shared = self._tape.dice.get(chart.id, []), next(self._keys, "")
        faces: Faces | None
        if index < len(kept) and kept[index]:
            faces = kept[index]
        elif self.shared and self._shared_dice:
            faces = self._shared_dice(self.shared, chart)
        else:
            faces = self._source(chart, index)
        if faces is None:
            raise Pause(DiceWanted(chart, modifiers))
        if faces not in chart.dice.throws:
            raise Diverged
        self.let_go.clear()
        return faces

    def was_rerolled(self, chart_id: str, index: int) -> bool:
        return (chart_id, index) in self._tape.rerolls

    def answer_to(self, question: Question) -> Answer:
        kept = self._next()
        if kept is None:
            raise Pause(question)
        if kept.name != question.name:
            raise Diverged
        self.given.append(kept)
        return kept.answer

    def choice_from(self, offer: Offer) -> Choice | None:
        kept = self._next()
        if kept is None and not offer.quiet:
            raise Pause(offer)
        if offer.quiet:
            self.quiet_moments[self._entries] = offer.moment
        kept = kept or Kept(REFUSED, None, self._entries, automatic=True)
        if kept.automatic:
            self.let_go.append((len(self.given), offer))
        self.given.append(kept)
        return None if kept.name == REFUSED else Choice(kept.name, kept.answer)

    def _next(self) -> Kept | None:
        answers = self._tape.answers
        return answers[len(self.given)] if len(self.given) < len(answers) else None
