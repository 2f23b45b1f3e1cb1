"""The gap between raids that is in hand: its session, its plan for tomorrow, and saving both."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial

import msgspec
from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.campaign.adjutant.advisers import Adjutant
from bomber_campaign.campaign.airfield import gap
from bomber_campaign.campaign.airfield.ground import GroundState
from bomber_campaign.campaign.airfield.plan import NOT_ON_OFFER, Adviser, GroundPlan
from bomber_campaign.campaign.airfield.showing import view_of
from bomber_campaign.campaign.airfield.view import GroundView
from bomber_campaign.campaign.airfield.wishes import Wish
from bomber_campaign.campaign.orders.field_order import FieldOrder
from bomber_campaign.campaign.roster import Airman
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.charts.dice import Faces
from bomber_campaign.narration.ground_lines import GroundNarrator, with_names
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.referee.log import Entry
from bomber_campaign.referee.questions import DiceWanted, IllegalAnswer
from bomber_campaign.referee.session import Session, Turn, seeded
from bomber_campaign.referee.tape import Tape
from bomber_campaign.rules.state import Flight
from bomber_campaign.saves.rows import TurnTable, insert
from bomber_campaign.saves.savefile import Change
from bomber_campaign.saves.tour_file import AIRFIELD_KEY, put_aside

GROUND_TURNS = TurnTable("ground_turns", "turn")


def first_turn(
    tour: Tour, flights: Mapping[int, Flight] = {}, flew: Mapping[int, Mapping[str, Airman]] = {}
) -> Turn:
    """See `open_gap`."""
    ground, news = gap.open_gap(tour, flights, flew)
    tour.airfield = deepcopy(ground.airfield) if tour.has_airfield else tour.airfield
    return Turn(gap.Gap(tour.theatre).encode(ground), Tape(opening=news))


class GroundInHand:
    """Every command saves. Afterwards, look at the file's `trouble`."""

    def __init__(self, tour: Tour, turns: list[Turn], keep: Callable[[Change], None]) -> None:
        self._tour, self._keep, self._game = tour, keep, gap.Gap(tour.theatre)
        self._after_raid = tour.raids[-1].id if tour.raids else None
        self._dice = seeded(self._game.decode(turns[0].checkpoint).seed)
        self._first_unsaved = len(turns) - 1
        self._session = Session(self._game, turns, self._dice, tour.info.real_dice)
        self._told: list[Entry] | None = None
        self._granted: tuple[bytes, FieldOrder | None, GroundPlan] | None = None
        """The plan that a wish was tried in, with what it was made from, kept for `view`."""
        self.accepted = False
        self._catch_up()

    @property
    def prompt(self) -> DiceWanted | None:
        prompt = self._session.prompt
        return prompt if isinstance(prompt, DiceWanted) else None

    @property
    def concerns(self) -> str:
        """The name of the man whom the wanted roll is for, if it is for any."""
        his = self._session.roll_concerns().get("man")
        return self._tour.men[his].name if isinstance(his, int) else ""

    @property
    def log(self) -> list[LogLine]:
        """The last raid's news, and the rolls since."""
        narrator = self._narrator()
        return [narrator.tell(entry, step) for step, entry in enumerate(self._news())]

    @property
    def view(self) -> GroundView | None:
        """None while dice are wanted."""
        if self.prompt or self.accepted:
            return None
        fill = partial(with_names, airmen=self._tour.men.values(), bombers=self._tour.aircraft)
        return view_of(self._last_granted() or self._rehearse(), self._tour, fill)

    def tomorrow(self, crew: int, *wishes: Wish) -> Flight:
        """Her flight as it would be briefed, with those wishes too."""
        return gap.as_planned(self._rehearse(*wishes), self._tour).take_off()[crew]

    def wish(self, wish: Wish) -> None:
        """Raises IllegalAnswer with the reason, changing nothing, if it cannot be met."""
        plan = self._rehearse(wish)
        if why_not := plan.refused.get(wish) or (NOT_ON_OFFER if wish not in plan.heard else ""):
            raise IllegalAnswer(why_not)
        self._session.answer(msgspec.json.decode(msgspec.json.encode(wish)))
        self._go_on()
        self._granted = self._game.encode(self._session.state), self._tour.orders, plan

    @property
    def can_undo(self) -> bool:
        return not self.accepted and self._session.can_undo

    def undo(self) -> None:
        self._refuse_if_accepted()
        self._session.undo()
        self._go_on()

    @property
    def real_dice(self) -> bool:
        return self._session.real_dice

    def use_real_dice(self, real: bool) -> None:
        self._refuse_if_accepted()
        self._session.use_real_dice(real)
        self._go_on()

    def give_dice(self, faces: Faces) -> None:
        self._session.give_dice(faces)
        self._go_on()

    @property
    def can_correct(self) -> bool:
        return not self.accepted and self._session.can_correct

    def correct_roll(self) -> None:
        """The wishes made since go with it."""
        self._refuse_if_accepted()
        self._session.correct_roll()
        self._go_on()

    def accept(self, adviser: Adviser | None = None) -> None:
        """Carry out the wishes, and the suggestions for the rest. Any dice still wanted are thrown."""
        self._refuse_if_accepted()
        if self.prompt:
            self._session.use_real_dice(False)
            self._catch_up()
        news, plan = self._news(), self._rehearse(adviser=adviser)
        gap.carry_out(plan, self._tour)
        self.accepted = True

        def close(db: Database) -> None:
            GROUND_TURNS.store(db, [])
            self._store_history(db, [*news, *plan.entries])

        self._keep(close)

    def save(self) -> None:
        """The records are told at once of the news and the rolls, but of no wish until it is accepted."""
        if self._tour.has_airfield:
            self._tour.airfield = deepcopy(self._session.state.airfield)
        turns = self._session.turns

        def store(db: Database) -> None:
            GROUND_TURNS.store(db, turns, min(self._first_unsaved, len(turns) - 1))
            self._store_history(db, self._news())

        self._keep(store)
        self._first_unsaved = len(turns) - 1

    def _store_history(self, db: Database, entries: list[Entry]) -> None:
        if self._tour.has_airfield:
            db.execute("DELETE FROM ground_events WHERE after_raid IS ?", [self._after_raid])
            put_aside(db, AIRFIELD_KEY, self._tour.airfield)
        for event in self._narrator().history(entries, self._after_raid):
            insert(db, "ground_events", event)

    def _go_on(self) -> None:
        self._catch_up()
        self._tour.info = replace(self._tour.info, real_dice=self._session.real_dice)
        self.save()

    def _catch_up(self) -> None:
        while self._session.reveal():
            pass

    def _news(self) -> list[Entry]:
        """Only the first turn has any, so that one is run again."""
        session = self._session
        if not session.turns[1:]:
            self._told = None
            return [frame.entry for frame in session.frames]
        if self._told is None:
            again = Session(self._game, [deepcopy(session.turns[0])], self._dice)
            self._told = [frame.entry for frame in again.frames]
        return self._told

    def _last_granted(self) -> GroundPlan | None:
        granted, self._granted = self._granted, None
        now = self._game.encode(self._session.state), self._tour.orders
        return granted[2] if granted and granted[:2] == now else None

    def _rehearse(self, *wishes: Wish, adviser: Adviser | None = None) -> GroundPlan:
        self._refuse_if_accepted()
        if self.prompt:
            raise IllegalAnswer("The dice come first.")
        ground: GroundState = self._game.decode(self._game.encode(self._session.state))
        ground.wishes += wishes
        return gap.work_out(ground, self._tour, adviser or Adjutant())

    def _refuse_if_accepted(self) -> None:
        if self.accepted:
            raise IllegalAnswer("The plan has been accepted.")

    def _narrator(self) -> GroundNarrator:
        tour = self._tour
        flown = {crew: tour.bomber_of(crew).id or 0 for crew in tour.crews}
        return GroundNarrator(tour.men.values(), tour.aircraft, flown, tour.info.mission_word)
