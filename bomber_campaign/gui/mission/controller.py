"""Plays a mission at the chosen pace, and saves it at every step. It knows no widget."""

from collections.abc import Callable
from enum import Enum, auto

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from bomber_campaign.gui.mission import advice
from bomber_campaign.gui.settings import Pace, Settings
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.referee.questions import Answer, Choice, DiceWanted, Offer, Prompt
from bomber_campaign.referee.session import Frame
from bomber_campaign.rules.events import traits
from bomber_campaign.saves.mission_in_hand import MissionInHand

SETTLING_MS = 450
"""A prompt that follows lines takes no answer for this long, since the key was meant to skip them."""
_LONGEST_SETTLING_MS = 1500
_BOMB_RUN = "before_target"
_QUIET_SPEED = 2.5
"""How much faster the lines of a quiet zone go by."""
_BOMBING_SPEED = 0.35
"""The bombs are given time to fall."""


class State(Enum):
    PLAYING = auto()
    PAUSED = auto()  # between lines, until the player goes on
    WAITING = auto()  # at a prompt, or at the end


class Controller(QObject):
    changed = Signal()
    line_shown = Signal(object)
    """After `changed`, for a line that came by itself and so deserves its motion."""
    saved = Signal()

    def __init__(self, in_hand: MissionInHand, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings, self._pace = settings, settings.pace
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._tick)
        self._since_prompt, self._settles_at = QElapsedTimer(), 0
        self.pace_by_hand: Pace = "what_matters"
        """The pace to which taking over from the autopilot comes back."""
        self.take_up(in_hand)

    def take_up(self, in_hand: MissionInHand) -> None:
        """Stand ready to `start` it."""
        self.in_hand = in_hand
        self.session = in_hand.session
        self.state = State.PAUSED
        self.prompt: Prompt | None = None
        """What the player is being asked. It is the same object for as long as it is the same asking."""
        self.flight = self.session.state
        """As of the last line shown."""
        self.alarm: LogLine | None = None
        """The serious thing for which the autopilot is handing over the next decision."""
        self._handed_over = False
        self._run_begun = False

    @property
    def hurries(self) -> bool:
        """Whether choices that cannot matter are made without stopping."""
        return self._settings.pace == "what_matters"

    @property
    def at_bomb_run(self) -> bool:
        """Whether play stands, or should, with the target below and the flak to come."""
        session = self.session
        if isinstance(session.prompt, Offer):
            return session.prompt.moment == _BOMB_RUN
        waits = self.hurries and not session.real_dice and not self._run_begun
        return waits and session.quiet_moment == _BOMB_RUN and not session.caught_up

    @property
    def on_autopilot(self) -> bool:
        return self._settings.pace == "autopilot" and not self._handed_over

    @property
    def real_dice(self) -> bool:
        return self.session.real_dice

    @property
    def settled(self) -> bool:
        """Whether the player has had time to see the prompt."""
        return not self._since_prompt.isValid() or self._since_prompt.elapsed() >= self._settles_at

    def admit_key(self) -> bool:
        """Whether the big button may act. A press that comes too soon makes the next wait too."""
        if self.settled:
            return True
        self._settles_at = min(self._since_prompt.elapsed() + SETTLING_MS, _LONGEST_SETTLING_MS)
        return False

    def start(self) -> None:
        """A mission that has begun stays at the moment at which it was left."""
        self._pace = self._settings.pace
        if self.in_hand.log:
            self._stand_still()
        else:
            self.play_on()

    def stop(self) -> None:
        self.pause()
        self._save()

    def pause(self) -> None:
        if self.state is State.PLAYING:
            self._stand_still()

    def play_on(self) -> None:
        self._handed_over, self.alarm = False, None
        self._go_past_pause()
        self._tick()

    def skip(self, to_any_choice: bool = False) -> None:
        """Show every line up to the next stop, or up to the next prompt even if it cannot matter."""
        self._go_past_pause()
        while self._reveal(answering=not to_any_choice):
            pass
        self._wait(guarded=True)

    def follow_pace(self) -> None:
        """Call this when the settings change."""
        before, self._pace = self._pace, self._settings.pace
        if self._pace == before:
            return
        if self._pace == "autopilot":
            self.pace_by_hand = before
        if self._pace == "autopilot" or (self._pace != "roll_by_roll" and self.state is State.PAUSED):
            self.play_on()
        elif self._pace == "roll_by_roll":
            self._stand_still()

    def answer(self, answer: Answer) -> None:
        self._act(lambda: self.session.answer(answer))

    def take(self, choice: Choice | None) -> None:
        self._act(lambda: self.session.take(choice))

    def give_dice(self, faces: tuple[int, ...]) -> None:
        self._act(lambda: self.session.give_dice(faces))

    def reroll(self, frame: Frame) -> None:
        self._act(lambda: self.session.reroll(frame))

    def use_real_dice(self, real: bool) -> None:
        self.session.use_real_dice(real)
        if self.prompt and not isinstance(self.prompt, DiceWanted):
            # The question stands, and so does whatever the player has chosen towards its answer.
            self._announce()
            return
        if self.state is not State.PLAYING:
            self._stand_still()
        if self.state is State.PAUSED and not real and self._settings.pace != "roll_by_roll":
            self.play_on()

    def undo(self) -> None:
        """The last choice, or failing that the last typed roll."""
        if self.session.can_undo:
            self.session.undo()
            self._stand_still()
        elif self.session.can_correct:  # Another bomber may have rolled since the command was offered.
            self.correct_roll()

    def correct_roll(self) -> None:
        self.session.correct_roll()
        self._stand_still()

    def rewind(self, line: int) -> None:
        self.in_hand.rewind(line)
        self._stand_still()

    @property
    def _wants_player(self) -> bool:
        """Whether there is nothing more to show until he has answered, or left."""
        return self.session.caught_up

    def _act(self, action: Callable[[], None]) -> None:
        action()
        self.play_on()

    def _tick(self) -> None:
        by_roll = self._settings.pace == "roll_by_roll"
        at_once = not by_roll and not self._settings.line_delay_ms
        line = self._reveal()
        while line and (at_once or (by_roll and not line.roll)):
            line = self._reveal()
        if line:
            self._show(line, then_pause=by_roll and not self._wants_player)
        elif self.on_autopilot and self._wants_player and advice.autopilot_may_answer(self.session):
            self.flight = self.session.state
            advice.answer_for_player(self.session)
            self._enter(State.PLAYING)
        else:
            self._wait(guarded=not at_once)

    def _go_past_pause(self) -> None:
        self._run_begun = self.state is State.PAUSED and self.at_bomb_run

    def _reveal(self, answering: bool = True) -> LogLine | None:
        """The next line, or None where play must stop."""
        if self.at_bomb_run:
            return None
        line, self._run_begun = self.in_hand.reveal(), False
        if line is None and answering and self.hurries and not advice.could_matter(self.session):
            advice.answer_for_player(self.session)
            return self._reveal()
        if line and self.on_autopilot and line.serious:
            self._handed_over, self.alarm = True, line
        return line

    def _show(self, line: LogLine, then_pause: bool) -> None:
        if isinstance(self.session.prompt, DiceWanted):
            self._wait(guarded=False)
        else:
            # After a turn's last line the session has moved on, and a fighter would vanish unseen.
            self.flight = self.session.game.decode(self.session.frames[-1].state)
            self._enter(State.PAUSED if then_pause else State.PLAYING)
        self.line_shown.emit(line)

    def _stand_still(self) -> None:
        self._handed_over = True
        if self._wants_player:
            self._wait(guarded=False)
        else:
            self.flight = self.session.state
            self._enter(State.PAUSED)

    def _wait(self, guarded: bool) -> None:
        self.flight = self.session.state
        self._enter(State.WAITING if self._wants_player else State.PAUSED)
        if guarded and not isinstance(self.session.prompt, DiceWanted):
            self._settles_at = SETTLING_MS
            self._since_prompt.start()

    def _enter(self, state: State) -> None:
        self.state = state
        self.prompt = self.session.prompt if state is State.WAITING else None
        self._timer.stop()
        self._since_prompt.invalidate()
        self._announce()
        if self.state is State.PLAYING:
            self._timer.start(round(self._settings.line_delay_ms / self._speed()))

    def _speed(self) -> float:
        """A zone is quiet until something worth a report has happened in it."""
        shown = [traits(frame.entry.kind) for frame in self.session.frames]
        if shown and shown[-1].scene == "bomb_run":
            return _BOMBING_SPEED
        return _QUIET_SPEED if self.hurries and not any(each.story for each in shown) else 1

    def _announce(self) -> None:
        self._save()
        self.changed.emit()

    def _save(self) -> None:
        self.in_hand.save()
        self.saved.emit()
