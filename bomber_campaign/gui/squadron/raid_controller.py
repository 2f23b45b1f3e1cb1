"""Plays a squadron's raid: the player's bombers one after another, and the rest in the gaps between keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QDeadlineTimer, QObject, QTimer, Signal

from bomber_campaign.gui.mission.controller import Controller, State
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.squadron.squadron_log import is_news
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.referee.questions import Offer
from bomber_campaign.saves.mission_in_hand import MissionInHand
from bomber_campaign.saves.saved_tour import SavedTour

_SLICE_MS = 6


class RaidController(Controller):
    """`in_hand` is the tour's watched bomber. It turns to whichever of the player's can go on."""

    others_moved = Signal()

    def __init__(self, tour: SavedTour, settings: Settings, parent: QObject) -> None:
        self._tour = tour
        super().__init__(tour.brief(), settings, parent)
        self.serious_only = True
        """Which lines the squadron's log has, and so which are given time to be read."""
        self._likes_sky = False
        self._slices = QTimer(self, singleShot=True)
        self._slices.timeout.connect(self._fly_others)

    def take_up(self, in_hand: MissionInHand) -> None:
        self.raid = self._tour.brief_raid()
        self.sky = False
        """Whether the formation is on view, and not the watched bomber."""
        self.homing = False
        self._held_up: Callable[[], None] | None = None
        """How play goes on once the autopilot has caught up."""
        self._hurried = False
        self._seen_off = {crew for crew, flight in self.raid.raid.flights.items() if flight.ending}
        theirs = [self._tour.watched, *self.raid.wanted, *self.raid.missions]
        self._watch(max(theirs, key=lambda crew: (crew in self.raid.wanted, self.flies(crew))))
        super().take_up(self.in_hand)

    @property
    def real_dice(self) -> bool:
        return self.raid.raid.real_dice

    @property
    def at_bomb_run(self) -> bool:
        return self._tour.watched in self.raid.wanted and super().at_bomb_run

    @property
    def call(self) -> tuple[int, LogLine] | None:
        """A crew in trouble, with its line. It waits until the player's own have flown their turn."""
        calls = self.raid.calls
        return next(iter(calls.items())) if calls and not self.raid.wanted else None

    @property
    def just_lost(self) -> bool:
        """Whether the player has yet to leave a bomber of his that is gone, while others fly on."""
        crew, raid = self._tour.watched, self.raid.raid
        if crew in self._seen_off or not (crew in raid.by_hand and self.session.between_turns):
            return False
        aloft = (not flight.ending for flight in raid.flights.values())
        return self.session.state.aircraft_fate == "lost" and any(aloft)

    @property
    def has_a_part(self) -> bool:
        """Whether a bomber of the player's is in the turn now being flown."""
        raid = self.raid.raid
        return any(raid.sessions[crew].time == raid.time for crew in raid.by_hand)

    def flies(self, crew: int) -> bool:
        """Whether she is the player's."""
        return self._tour.crews[crew].by_hand

    def start(self) -> None:
        self.sky = self._only_watches or bool(self.call)
        super().start()

    def stop(self) -> None:
        super().stop()
        self._slices.stop()

    def skip(self, to_any_choice: bool = False) -> None:
        self._hurried = True
        super().skip(to_any_choice)
        if self._held_up:
            self._held_up = partial(self.skip, to_any_choice)

    def rewind(self, line: int) -> None:
        """The autopilot would only fly her the same way again."""
        self.raid.hand_over(self._tour.watched, by_hand=True)
        self._seen_off.discard(self._tour.watched)
        super().rewind(line)

    def look(self, at_sky: bool) -> None:
        self.sky = self._likes_sky = at_sky
        self.changed.emit()

    def look_at(self, crew: int) -> None:
        """Play waits while the player looks at another bomber."""
        self.sky = self._likes_sky = False
        self._watch(crew)
        self._stand_still()

    def hand_over(self, *crews: int, by_hand: bool) -> None:
        """One who has called is gone to at once."""
        answered = by_hand and self.call is not None and self.call[0] in crews
        self._stop_homing()
        for crew in crews:
            self.raid.hand_over(crew, by_hand)
        if answered:
            self.sky = False
            self.play_on()
        elif self.state is State.PLAYING:
            self.sky |= self._only_watches
            self._enter(State.PLAYING)
        elif self.prompt is not None and self._wants_player:
            self._announce()  # The question stands, with whatever has been chosen towards its answer.
        else:
            self._stand_still()

    def fly_home(self) -> None:
        """The autopilot has them all for the rest of this raid, unless play is stopped."""
        self.homing = self.sky = True
        self.raid.lend_all(True)
        self.play_on()

    def stop_for_trouble(self, wished: bool) -> None:
        self.raid.stop_for_trouble(wished)
        self._enter(self.state)

    @property
    def _wants_player(self) -> bool:
        return self.raid.raid.over or (self.session.caught_up and self._tour.watched in self.raid.wanted)

    @property
    def _only_watches(self) -> bool:
        return self.raid.raid.taken_off and not self.has_a_part

    def _watch(self, crew: int) -> None:
        self._tour.watched, self.in_hand = crew, self.raid.missions[crew]
        self.session, self.alarm = self.in_hand.session, None

    def _go_past_pause(self) -> None:
        super()._go_past_pause()
        self._held_up = None
        if self.state is State.PAUSED and self.just_lost:
            self._seen_off.add(self._tour.watched)
            self.sky |= not any(map(self._is_aloft, self.raid.raid.by_hand))
        elif self.state is State.PAUSED and self.call:
            self.raid.let_be(self.call[0])

    def _is_aloft(self, crew: int) -> bool:
        return not self.raid.raid.sessions[crew].state.ending

    def _tick(self) -> None:
        if self._held_up is None:
            super()._tick()

    def _reveal(self, answering: bool = True) -> LogLine | None:
        """With the formation on view, only the lines of the squadron's log take any time."""
        while self._move_on():
            session = self.raid.raid.sessions[self._tour.watched]
            if session.at_take_off and self.raid.raid.taken_off:
                session.take(None)
            line = super()._reveal(answering)
            if line and (not self.sky or is_news(line, self.serious_only)):
                return line
            if not line and (self._wants_player or self.at_bomb_run):
                break
        return None

    def _move_on(self) -> bool:
        """Turn to a bomber for whom the player can act, beginning the next turn if need be."""
        raid = self.raid.raid
        if self.just_lost:
            return False
        if raid.between_turns and not self.raid.calls:
            raid.next_turn()
            if not raid.all_down:
                self.sky = self._likes_sky or not self.has_a_part
                self._hurried &= self.has_a_part
        wanted = self.raid.wanted
        if wanted and self._tour.watched not in wanted:
            self._watch(wanted[0])
        return bool(wanted)

    def _wait(self, guarded: bool) -> None:
        if self._wants_player or self.at_bomb_run or self.just_lost:
            self.sky &= not self.just_lost and isinstance(self.session.prompt, Offer | None)
        elif self.call:
            self.sky = True
        else:
            self.flight = self.session.state
            self.sky |= self._likes_sky or self._only_watches
            self._enter(State.PLAYING, held_up=self._tick)
            return
        super()._wait(guarded)

    def _enter(self, state: State, held_up: Callable[[], None] | None = None) -> None:
        self._held_up = held_up
        if state is not State.PLAYING:
            self._hurried = False
            self._stop_homing()
        super()._enter(state)
        if state is State.PAUSED:
            self._slices.stop()
        elif self._hurried or self.homing or not self._slices.isActive():
            self._slices.start(self._beat() if held_up else 0)

    def _stop_homing(self) -> None:
        if self.homing:
            self.homing = False
            self.raid.lend_all(False)

    def _beat(self) -> int:
        """How long the autopilot leaves a line of the squadron's log to be read."""
        watching = self.sky and self.state is State.PLAYING and not (self._hurried or self.homing)
        return self._settings.line_delay_ms if watching else 0

    def _fly_others(self) -> None:
        # Until she has rolled, the player may yet undo his last choice, and another's roll would bar that.
        if self._tour.raid_in_hand is not self.raid or not (
            self._held_up or any(self.session.turns[-1].shown)
        ):
            return
        deadline, moved, beat = QDeadlineTimer(_SLICE_MS), False, self._beat()
        while (crew := self._next_to_fly()) is not None:
            line, moved = self.raid.advance(crew), True
            if beat and line and is_news(line, self.serious_only):
                self._save()
                self.others_moved.emit()
                self._slices.start(beat)
                return
            if deadline.hasExpired():
                self._slices.start(0)
                return
        if go_on := self._held_up:
            self._held_up = None
            go_on()
        elif moved:
            self._save()
            self.others_moved.emit()

    def _next_to_fly(self) -> int | None:
        """None as soon as play can go on without the autopilot."""
        return None if self._held_up and (self.raid.wanted or self.call) else self.raid.next_autopilot
