"""A raid in flight: a session for each bomber, all of whom fly a turn before any flies the next."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial
from itertools import chain

from bomber_campaign.campaign import squadron
from bomber_campaign.campaign.orders.field_order import dice_seed
from bomber_campaign.campaign.raid import forcing
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.charts.chart import Chart
from bomber_campaign.charts.dice import Chance, Faces
from bomber_campaign.referee.log import Entry
from bomber_campaign.referee.questions import IllegalAnswer, Offer, Question
from bomber_campaign.referee.session import Frame, Session, Thrower, Turn, seeded
from bomber_campaign.referee.tape import SharedDice
from bomber_campaign.rules import events
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.mission import Mission
from bomber_campaign.rules.state import Flight, Given

BOMB_ON_LEADER = "bomb_on_leader"

_VOLUNTEER = "volunteer"
_RUNS = {events.ON_TARGET: "on", events.OFF_TARGET: "off"}
_AFTERWARDS = 10**6
"""The time of every debriefing: when all are down."""


class BomberSession(Session[Flight]):
    """One of a raid's. Whatever takes her back in time takes the others back too."""

    def __init__(
        self, raid: "Raid", crew: int, turns: list[Turn], dice: Thrower, shared: SharedDice | None
    ) -> None:
        self.crew, self._raid = crew, raid
        super().__init__(raid.game, turns, dice, raid.types_dice(crew), shared)

    @property
    def time(self) -> int:
        """The raid's turn that she is in, or was last in."""
        return self.time_of(len(self.turns) - 1)

    def time_of(self, turn: int) -> int:
        debriefing = turn == len(self.turns) - 1 and self._began_on_the_ground
        return _AFTERWARDS if debriefing else turn

    @property
    def start(self) -> Flight:
        """A copy of the state as the turn in hand began."""
        return self.game.decode(self.turns[-1].checkpoint)

    @property
    def taken_off(self) -> bool:
        return len(self.turns) > 1 or self._end.phase != "briefing"

    @property
    def at_take_off(self) -> bool:
        return isinstance(self.prompt, Offer) and self.prompt.moment == "take_off"

    @property
    def can_undo(self) -> bool:
        found = self._undoable() if self.crew in self._raid.by_hand else None
        return found is not None and not self._raid.has_rolled_since(self.time_of(found[0]))

    @property
    def can_correct(self) -> bool:
        found = self._typed_roll()
        return found is not None and not self._raid.has_rolled_since(self.time_of(found[0]))

    def reveal(self) -> Frame | None:
        if self._raid.holds(self.crew):
            return None
        self._raid.note(self, None)
        frame = super().reveal()
        self._raid.note(self, frame)
        return frame

    def use_real_dice(self, real: bool) -> None:
        """For every bomber that the player flies."""
        self._raid.real_dice = real
        self._raid.share_out_dice()

    def undo(self) -> None:
        if not self.can_undo:
            raise IllegalAnswer("there is no choice to take back since the last roll")
        super().undo()
        self._raid.go_back_with(self)

    def rewind(self, turn: int, entries: int) -> None:
        super().rewind(turn, entries)
        self._raid.go_back_with(self)

    def reroll(self, frame: Frame) -> None:
        super().reroll(frame)
        self._raid.go_back_with(self)

    def correct_roll(self) -> None:
        if not self.can_correct:
            raise IllegalAnswer("only the last roll can be corrected, and only if it was typed")
        before = self.shared_keys()
        super().correct_roll()
        self._raid.go_back_with(self, before - self.shared_keys())

    def shared_keys(self) -> set[str]:
        return {key for turn in self.turns for key in turn.tape.shared}

    def think_again(self) -> None:
        """The dice that she has yet to show may have changed."""
        super().use_real_dice(self._raid.types_dice(self.crew))

    def stop_at(self, time: int) -> None:
        """Forget the turns that she has begun since."""
        if self.time > time:
            del self.turns[min(time + 1, len(self.turns) - 1) :]
            self._resume()

    def _run(self) -> None:
        super()._run()
        self._began_on_the_ground = (
            self._end.phase in ("debriefing", "over") and self.start.phase == "debriefing"
        )


class Raid:
    """Act on any session that it does not hold. Once all are between turns, call `next_turn`.

    A lone bomber is never held, and goes on from turn to turn by herself.
    """

    def __init__(self, tour: Tour, turns: dict[int, list[Turn]]) -> None:
        """`turns` are by crew, from lead to tail."""
        self.game = Mission(tour.theatre)
        self.real_dice = tour.info.real_dice
        self.by_hand = {crew for crew in turns if tour.crews[crew].by_hand}
        """Call `share_out_dice` after changing it."""
        self._seed = f"{tour.info.seed}/{tour.raids[-1].id}"
        self._by_order = (orders := tour.raids[-1].orders) is not None and orders.seed is not None
        if orders and orders.seed is not None:
            self._seed = dice_seed(orders.seed)
        self._turns, self._in_step = turns, len(turns) > 1
        self._aircraft = {crew: mission.aircraft_id for crew, mission in tour.last_missions.items()}
        self._on_leader = BOMB_ON_LEADER in tour.info.options
        self._leaders: dict[int, int] = {}
        self.sessions: dict[int, BomberSession] = {}
        for crew, hers in turns.items():
            dice = seeded(self.seed_of(crew))
            if tour.practice:
                dice = forcing(tour.practice.dice, hers, dice)
            shared = partial(self._shared_dice, crew) if self._in_step else None
            self.sessions[crew] = BomberSession(self, crew, hers, dice, shared)
        self._follow_leaders()

    @property
    def over(self) -> bool:
        return all(session.over for session in self.sessions.values())

    @property
    def between_turns(self) -> bool:
        return self._in_step and not self.over and all(map(_at_rest, self.sessions.values()))

    @property
    def taken_off(self) -> bool:
        """Whether any has."""
        return any(session.taken_off for session in self.sessions.values())

    @property
    def time(self) -> int:
        return max(session.time for session in self.sessions.values())

    @property
    def all_down(self) -> bool:
        """Whether the debriefings have begun."""
        return self.time == _AFTERWARDS

    @property
    def flights(self) -> dict[int, Flight]:
        """Each as far as it has been shown. Do not change them."""
        return {crew: session.state for crew, session in self.sessions.items()}

    def seed_of(self, crew: int) -> str:
        if self._by_order:  # By the name that she was briefed under, whatever she is called now.
            return self.game.decode(self._turns[crew][0].checkpoint).given[given.DICE].word
        return self._seed if crew == 1 else f"{self._seed}/crew {crew}"

    def types_dice(self, crew: int) -> bool:
        return self.real_dice and crew in self.by_hand

    def share_out_dice(self) -> None:
        for session in self.sessions.values():
            session.think_again()

    def holds(self, crew: int) -> bool:
        """Whether she has flown her turn, or must let another fly first."""
        session = self.sessions[crew]
        if not self._in_step:
            return False
        if _at_rest(session):
            return True
        if crew in self._leaders:
            if not (session.frames or _at_rest(self.sessions[self._leaders[crew]])):
                return True
        elif crew in self._leaders.values():
            return False
        # What all share is the player's to roll, and whether to volunteer is his to say.
        players_first = self.real_dice or session.time == _AFTERWARDS
        flying = (each for each in self.by_hand if not _at_rest(self.sessions[each]))
        return players_first and crew not in self.by_hand and any(flying)

    def is_for_all(self, crew: int) -> bool:
        """Whether she waits at a decision that is made once for the squadron, and has not yet been."""
        session = self.sessions[crew]
        if session.at_take_off:
            return not self.taken_off
        return _asked_to_volunteer(session) and not any(map(_volunteered, self.sessions.values()))

    def ready(self, by_hand: bool) -> list[int]:
        """The player's crews, or the autopilot's, that have something to show or decide now."""
        theirs = (crew for crew in self.sessions if (crew in self.by_hand) == by_hand)
        return [crew for crew in theirs if not (self.sessions[crew].over or self.holds(crew))]

    def next_turn(self) -> None:
        """Those who are down wait for their debriefing until all are."""
        if not self.between_turns:
            raise ValueError("a bomber has still to fly this turn")
        flights = {crew: self.game.decode(self.game.encode(end)) for crew, end in self.flights.items()}
        aloft = [crew for crew, flight in flights.items() if flight.phase == "flying"]
        news = self._sightings(flights)
        for crew, entry in squadron.close_up(flights).items():
            news[crew].append(entry)
        for crew in aloft or flights:
            self.sessions[crew].begin_turn(flights[crew], news[crew])
        self._follow_leaders()

    def note(self, session: BomberSession, frame: Frame | None) -> None:
        """Let the others know what she has just shown."""
        if not self._in_step:
            return
        if frame and frame.entry.roll and frame.entry.roll.shared and self.real_dice:
            self.share_out_dice()
        if frame and frame.entry.kind in _RUNS:
            self._follow_leaders()
        if _asked_to_volunteer(session):
            for answer in chain.from_iterable(map(_volunteered, self.sessions.values())):
                session.answer(answer)  # A squadron volunteers, or not, as one.
                break

    def has_rolled_since(self, time: int) -> bool:
        return any(
            any(turn.shown) and session.time_of(number) > time
            for session in self.sessions.values()
            for number, turn in enumerate(session.turns)
        )

    def go_back_with(self, session: BomberSession, corrected: Collection[str] = ()) -> None:
        """The others keep the turn that she is now in, unless it hung on what she has taken back."""
        for other in (each for each in self.sessions.values() if each is not session):
            other.stop_at(session.time)
            followed_her = _volunteered(other) or not session.taken_off
            if followed_her or any(key in corrected for key in other.turns[-1].tape.shared):
                other.restart_turn()
        self.share_out_dice()
        self._follow_leaders()

    def _shared_dice(self, crew: int, key: str, chart: Chart) -> Faces | None:
        """Whichever bomber comes to a roll first, it falls the same way."""
        for turn in chain.from_iterable(self._turns.values()):
            if key in turn.tape.shared and (faces := turn.tape.shared[key][1]) in chart.dice.throws:
                return faces
        return None if self.types_dice(crew) else shared_throw(self._seed, key, chart)

    def _starts(self) -> dict[int, Flight]:
        """Of the bombers that are in the raid's latest turn."""
        now = self.time
        return {crew: session.start for crew, session in self.sessions.items() if session.time == now}

    def _sightings(self, ends: dict[int, Flight]) -> dict[int, list[Entry]]:
        news = defaultdict(list)
        told = {crew: [frame.entry for frame in session.frames] for crew, session in self.sessions.items()}
        for formation in squadron.formations(self._starts()):
            for crew, entry in squadron.sightings(formation, ends, told, self._aircraft):
                news[crew].append(entry)
        return news

    def _follow_leaders(self) -> None:
        """Give each follower her leader's run as it now stands, or none if he has made none in formation."""
        if not (self._on_leader and self._in_step):
            return
        starts = self._starts()
        self._leaders = squadron.leaders(starts)
        for crew, lead in self._leaders.items():
            run, start = self._run_of(self.sessions[lead]), starts[crew]
            if start.given.pop(given.BOMB_RUN, None) != run:
                start.given |= {given.BOMB_RUN: run} if run else {}
                self.sessions[crew].restart_turn(self.game.encode(start))

    def _run_of(self, lead: BomberSession) -> Given | None:
        for frame in lead.frames:
            if frame.entry.kind in _RUNS and self.game.decode(frame.state).formation == "in":
                return Given(_RUNS[frame.entry.kind], given.BY_RAID)
        return None


def shared_throw(seed: str, key: str, chart: Chart) -> Faces:
    return Chance(f"{seed}/{key}").choice(chart.dice.throws)


def _at_rest(session: BomberSession) -> bool:
    return session.between_turns or session.over


def _asked_to_volunteer(session: BomberSession) -> bool:
    return isinstance(session.prompt, Question) and session.prompt.name == _VOLUNTEER


def _volunteered(session: BomberSession) -> list[bool]:
    return [kept.answer for kept in session.turns[-1].tape.answers if kept.name == _VOLUNTEER]
