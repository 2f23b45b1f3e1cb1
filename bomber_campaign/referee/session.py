"""Play a game a step at a time, by running the turn in hand again from its checkpoint."""

import secrets
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

from bomber_campaign.charts.chart import Chart, Charts
from bomber_campaign.charts.dice import Chance, Faces
from bomber_campaign.referee.log import Entry, Fact, added
from bomber_campaign.referee.questions import (
    Answer,
    Choice,
    DiceWanted,
    IllegalAnswer,
    Offer,
    Prompt,
    Question,
)
from bomber_campaign.referee.recorder import check_choice
from bomber_campaign.referee.referee import Referee
from bomber_campaign.referee.tape import REFUSED, Diverged, Kept, Pause, SharedDice, Tape, TapeReferee

S = TypeVar("S")


class Playable(Protocol[S]):
    """What a session needs to know of a game."""

    @property
    def charts(self) -> Charts: ...
    def play_turn(self, state: S, referee: Referee) -> None: ...
    def is_over(self, state: S) -> bool: ...
    def encode(self, state: S) -> bytes: ...
    def decode(self, data: bytes) -> S: ...


class Turn(Struct):
    """All that must be saved of a turn. `shown` has the chart, or "", of each entry the player has seen."""

    checkpoint: bytes
    tape: Tape
    shown: list[str] = []


class Frame(Struct, frozen=True):
    """An entry, where it is in the session, and the encoded state just after it."""

    turn: int
    index: int
    entry: Entry
    state: bytes


Thrower = Callable[[int, Chart, int, int], Faces]
"""Dice for a turn, a chart, the roll's index on that chart, and how often it has been rolled again."""


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def seeded(seed: str) -> Thrower:
    """Each roll has its own seed, so neither reloading nor another choice can change it."""
    return lambda turn, chart, index, again: Chance(f"{seed}/{turn}/{chart.id}/{index}/{again}").choice(
        chart.dice.throws
    )


class Session(Generic[S]):
    """Call `reveal` until it gives None; then `prompt` says what play waits for, or the game is over.

    With `shared_dice` it is one of several in step, and also stops `between_turns` until `begin_turn`.
    """

    def __init__(
        self,
        game: Playable[S],
        turns: list[Turn],
        dice: Thrower,
        real_dice: bool = False,
        shared_dice: SharedDice | None = None,
    ) -> None:
        self.game = game
        self.turns = turns
        self.restarted = False
        """Whether the turn in hand had to begin again, since the rules no longer fit what was kept."""
        self.changes = 0
        """It goes up whenever there is anything new to save."""
        self._dice = dice
        self._shared_dice = shared_dice
        self._real_dice = real_dice
        self._resume()

    @classmethod
    def begin(cls, game: Playable[S], state: S, dice: Thrower, real_dice: bool = False) -> "Session[S]":
        return cls(game, [Turn(game.encode(state), Tape())], dice, real_dice)

    @property
    def caught_up(self) -> bool:
        """Whether the player has seen all there is before the next prompt, or the end."""
        return self._all_shown and (self._prompt is not None or self.game.is_over(self._end))

    @property
    def over(self) -> bool:
        return self._all_shown and self._prompt is None and self.game.is_over(self._end)

    @property
    def between_turns(self) -> bool:
        return self._all_shown and not self.caught_up

    @property
    def prompt(self) -> Prompt | None:
        return self._prompt if self._all_shown else None

    @property
    def state(self) -> S:
        """The state as far as the player has seen it. Do not change it."""
        if self.caught_up or (self._shared_dice and self._all_shown):
            return self._end
        return self.game.decode(self.frames[-1].state if self.frames else self.turns[-1].checkpoint)

    @property
    def frames(self) -> list[Frame]:
        """What has been shown of the turn in hand."""
        return self._frames[: len(self.turns[-1].shown)]

    @property
    def quiet_moment(self) -> str:
        """The moment of the quiet offer, if any, that lies between the last entry shown and the next."""
        return self._referee.quiet_moments.get(len(self.turns[-1].shown), "")

    def reveal(self) -> Frame | None:
        """Show the next entry, going on to the next turn if need be."""
        while self.between_turns and not self._shared_dice:
            self.begin_turn(self._end)
        if self._all_shown:
            return None
        turn = self.turns[-1]
        frame = self._frames[len(turn.shown)]
        turn.shown.append(_chart_of(frame))
        self.changes += 1
        if roll := frame.entry.roll:
            self._keep_dice(roll.chart, roll.index, roll.faces)
            if roll.shared:
                turn.tape.shared[roll.shared] = frame.index, roll.faces
            if not self._real_dice and frame.index != turn.tape.typed:
                turn.tape.typed = None
        return frame

    def begin_turn(self, state: S, opening: Sequence[Entry] = ()) -> None:
        """`state` is the last turn's end, with whatever has happened to it from outside."""
        self.turns[-1].tape.answers = self._referee.given
        self.turns.append(Turn(self.game.encode(state), Tape(opening=list(opening))))
        self._run()

    def restart_turn(self, checkpoint: bytes = b"") -> None:
        """Forget the turn in hand's dice and answers, and begin it again, perhaps from another state."""
        turn = self.turns[-1]
        self.turns[-1] = Turn(checkpoint or turn.checkpoint, Tape(opening=turn.tape.opening))
        self._run()

    def answer(self, answer: Answer) -> None:
        """Answer the question in hand. Raises IllegalAnswer, changing nothing, if the rules refuse it."""
        question = self.prompt
        if not isinstance(question, Question):
            raise IllegalAnswer("no question is waiting for an answer")
        question.check(answer)
        self._keep(len(self._referee.given), question.name, answer)

    @property
    def offered(self) -> list[Question]:
        """What the player may do now: the offer in hand, and quiet ones let go since the last roll."""
        return list({q.name: q for _, offer in self._open_offers() for q in offer.questions}.values())

    def take(self, choice: Choice | None) -> None:
        """Do one of the things `offered`, or with None refuse the offer in hand and go on."""
        if choice is None:
            if not isinstance(self.prompt, Offer):
                raise IllegalAnswer("no offer is waiting")
            self._keep(len(self._referee.given), REFUSED, None)
            return
        for place, offer in reversed(self._open_offers()):
            if any(question.name == choice.name for question in offer.questions):
                check_choice(offer, choice)
                self._keep(place, choice.name, choice.answer)
                return
        raise IllegalAnswer(f"{choice.name} is not on offer now")

    @property
    def real_dice(self) -> bool:
        return self._real_dice

    def use_real_dice(self, real: bool) -> None:
        self._real_dice = real
        self._run()

    def give_dice(self, faces: Faces) -> None:
        wanted = self.prompt
        if not isinstance(wanted, DiceWanted):
            raise IllegalAnswer("no roll is waiting for dice")
        if faces not in wanted.chart.dice.throws:
            raise IllegalAnswer(f"{wanted.chart.dice.name} cannot roll {' and '.join(map(str, faces))}")
        self._keep_dice(wanted.chart.id, self._referee.rolled.get(wanted.chart.id, 0), faces)
        self.turns[-1].tape.typed = len(self._frames)
        self._run()

    @property
    def can_correct(self) -> bool:
        return self._typed_roll() is not None

    def correct_roll(self) -> None:
        """Ask again for the roll that the player last typed, taking back all that has followed from it."""
        if (found := self._typed_roll()) is None:
            raise IllegalAnswer("only the last roll can be corrected, and only if it was typed")
        number, entry = found
        del self.turns[number + 1 :]
        turn = self.turns[-1]
        chart = turn.shown[entry]
        self._keep_dice(chart, turn.shown[:entry].count(chart), ())
        self._cut(entry, sum(answer.at <= entry for answer in turn.tape.answers))
        self.use_real_dice(True)

    def roll_concerns(self) -> dict[str, Fact]:
        """The facts that the roll now wanted will be told with however it falls: who fires, and at whom."""
        wanted = self.prompt
        if not isinstance(wanted, DiceWanted):
            return {}
        chart, told = wanted.chart, []
        totals = (chart.total(natural, added(wanted.modifiers)) for natural in chart.dice.outcomes)
        for faces in dict(zip(map(chart.row, totals), chart.dice.throws, strict=True)).values():
            trial = Session(self.game, [deepcopy(self.turns[-1])], self._dice, real_dice=True)
            trial.give_dice(faces)
            frame = trial.reveal()
            told.append(frame.entry.facts.items() if frame else {}.items())
            if not told[-1]:
                break
        return dict(fact for fact in told[0] if all(fact in each for each in told))

    @property
    def can_undo(self) -> bool:
        return self._undoable() is not None

    def undo(self) -> None:
        """Take back the last choice, provided that no roll has been seen since."""
        if (found := self._undoable()) is None:
            raise IllegalAnswer("there is no choice to take back since the last roll")
        turn, place = found
        del self.turns[turn + 1 :]
        self._cut(self.turns[-1].tape.answers[place].at, place)
        self._resume()

    def rewind(self, turn: int, entries: int) -> None:
        """Go back to when a turn had shown so many entries, forgetting all later dice and answers."""
        del self.turns[turn + 1 :]
        kept = self.turns[-1]
        self._cut(entries, sum(answer.at < entries for answer in kept.tape.answers))
        kept.tape.dice = {chart: dice[: kept.shown.count(chart)] for chart, dice in kept.tape.dice.items()}
        kept.tape.rerolls = [(chart, n) for chart, n in kept.tape.rerolls if n < kept.shown.count(chart)]
        self._resume()

    @property
    def since_decision(self) -> list[Frame]:
        """The entries shown in this turn since the player last decided anything, but for shared rolls."""
        decided = [kept.at for kept in self.turns[-1].tape.answers if not kept.automatic]
        since = self.frames[decided[-1] if decided else 0 :]
        return [frame for frame in since if not (frame.entry.roll and frame.entry.roll.shared)]

    def reroll(self, frame: Frame) -> None:
        """Roll one of `since_decision` again. Later dice are reused, chart by chart, where still needed."""
        roll, tape = frame.entry.roll, self.turns[-1].tape
        if roll is None or frame not in self.since_decision:
            raise IllegalAnswer("only a roll made since the last decision can be rolled again")
        tape.rerolls.append((roll.chart, roll.index))
        self._keep_dice(roll.chart, roll.index, ())
        self._cut(frame.index, sum(answer.at <= frame.index for answer in tape.answers))
        self._run()

    def unseen_dice(self, turn: int, chart: Chart, index: int) -> Faces | None:
        """The dice for a roll that the tape lacks, or None if they are the player's to throw."""
        again = self.turns[turn].tape.rerolls.count((chart.id, index))
        return None if self._real_dice else self._dice(turn, chart, index, again)

    @property
    def _all_shown(self) -> bool:
        return len(self.turns[-1].shown) >= len(self._frames)

    def _open_offers(self) -> list[tuple[int, Offer]]:
        prompt = self.prompt
        in_hand = [(len(self._referee.given), prompt)] if isinstance(prompt, Offer) else []
        return [*self._referee.let_go, *in_hand] if prompt else []

    def _undoable(self) -> tuple[int, int] | None:
        for number in reversed(range(len(self.turns))):
            turn = self.turns[number]
            for place, kept in reversed(list(enumerate(turn.tape.answers))):
                if not kept.automatic:
                    spent = any(turn.shown[: kept.at].count(chart) <= n for chart, n in turn.tape.rerolls)
                    return None if spent or any(turn.shown[kept.at :]) else (number, place)
            if any(turn.shown) or turn.tape.rerolls:
                break
        return None

    def _typed_roll(self) -> tuple[int, int] | None:
        for number, turn in reversed(list(enumerate(self.turns))):
            if any(turn.shown) or turn.tape.typed is not None:
                entry = turn.tape.typed
                return (number, entry) if entry is not None and entry < len(turn.shown) else None
        return None

    def _keep(self, place: int, name: str, answer: Answer) -> None:
        given = self._referee.given
        at = given[place].at if place < len(given) else len(self._frames)
        self.turns[-1].tape.answers = [*given[:place], Kept(name, answer, at)]
        del self.turns[-1].shown[at:]
        self._run()

    def _keep_dice(self, chart_id: str, index: int, faces: Faces) -> None:
        self.turns[-1].tape.dice.setdefault(chart_id, [])[index : index + 1] = [faces]

    def _cut(self, entries: int, answers: int) -> None:
        tape = self.turns[-1].tape
        del self.turns[-1].shown[entries:]
        del tape.answers[answers:]
        tape.shared = {key: roll for key, roll in tape.shared.items() if roll[0] < entries}
        if (tape.typed or 0) >= entries:
            tape.typed = None

    def _resume(self) -> None:
        turn = self.turns[-1]
        try:
            self._run()
            fits = [_chart_of(frame) for frame in self.frames] == turn.shown
        except (Diverged, IllegalAnswer):
            fits = False
        if not fits or len(self._referee.given) < len(turn.tape.answers):
            self.restarted = True
            self.restart_turn()

    def _run(self) -> None:
        """Run the turn in hand as far as its tape and the dice allow."""
        number, turn = len(self.turns) - 1, self.turns[-1]
        state = self.game.decode(turn.checkpoint)
        frames: list[Frame] = []

        def heard(entry: Entry) -> None:
            frames.append(Frame(number, len(frames), entry, self.game.encode(state)))

        source = partial(self.unseen_dice, number)
        referee = TapeReferee(self.game.charts, turn.tape, source, heard, self._shared_dice)
        prompt: Prompt | None = None
        try:
            for news in turn.tape.opening:
                referee.tell(news.kind, **news.facts)
            self.game.play_turn(state, referee)
            referee.flush()
        except Pause as pause:
            prompt = pause.prompt
        self._frames, self._end, self._prompt, self._referee = frames, state, prompt, referee
        self.changes += 1


def _chart_of(frame: Frame) -> str:
    return frame.entry.roll.chart if frame.entry.roll else ""
