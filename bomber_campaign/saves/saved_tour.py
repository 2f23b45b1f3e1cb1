"""A tour that is open for play, and its file."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.policy import Policy
from bomber_campaign.campaign.adjutant.advisers import FirstOfEach
from bomber_campaign.campaign.airfield.ground import Airfield
from bomber_campaign.campaign.airfield.readiness import make_ready
from bomber_campaign.campaign.founding import TourPlan, found
from bomber_campaign.campaign.orders.field_order import BadOrder, FieldOrder
from bomber_campaign.campaign.orders.fitting import fit
from bomber_campaign.campaign.raid import MissionRow, Sortie
from bomber_campaign.campaign.recruits import Replacements
from bomber_campaign.campaign.tour import Practice, Tour
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables, Place, refusal
from bomber_campaign.narration.deeds import Deed
from bomber_campaign.referee.session import Turn
from bomber_campaign.referee.tape import Tape
from bomber_campaign.rules.flight.briefing import new_flight
from bomber_campaign.rules.mission import Mission
from bomber_campaign.saves import kept_returns, tour_file
from bomber_campaign.saves.ground_in_hand import GROUND_TURNS, GroundInHand, first_turn
from bomber_campaign.saves.mission_in_hand import MissionInHand
from bomber_campaign.saves.raid_in_hand import RaidInHand, turn_tables
from bomber_campaign.saves.rows import insert, put
from bomber_campaign.saves.savefile import BadSave, Change, SaveFile, damage_reported
from bomber_campaign.saves.tour_schema import TOUR

_NAMES, _ORDERS = "names", "orders"
_Names = dict[int, dict[str, str]]
"""Typed for each crew's replacements, by station, and by "" for the aircraft."""


class SavedTour(Tour):
    """Between raids `raid_in_hand` is None: `brief` begins one, and `dismiss_debriefing` ends it."""

    def __init__(self, file: SaveFile, practice: Practice | None = None) -> None:
        self.file, self.practice, self.watched = file, practice, 0
        self.raid_in_hand: RaidInHand | None = None
        self.return_saved = False
        """Whether the latest return is in a file, as it now stands. A practice mission has no other copy."""
        self._ground: GroundInHand | None = None
        self.reload()

    @classmethod
    def create(cls, path: Path | None, plan: TourPlan, practice: Practice | None = None) -> "SavedTour":
        """Raises BadTables or BadSave."""
        tour = found(load_theatre(plan.theatre, plan.mods, plan.aircraft).under(plan.options), plan)
        return cls(SaveFile.create(TOUR, path, lambda db: tour_file.store_new(db, tour)), practice)

    @classmethod
    def for_practice(cls, practice: Practice, seed: int) -> "SavedTour":
        plan = TourPlan(
            practice.theatre,
            seed,
            practice.options,
            practice.mods,
            rewinds_allowed=True,
            aircraft=practice.aircraft,
        )
        tour = cls.create(None, plan, practice)
        if practice.bomber:
            tour.aircraft[0] = replace(tour.aircraft[0], name=practice.bomber)
            tour.info = replace(tour.info, name=practice.bomber)
        tour.give_orders(practice.orders)
        return tour

    @classmethod
    def open(cls, path: Path) -> "SavedTour":
        """Raises BadSave, with the reason, for any file that cannot be played."""
        file = SaveFile.open(TOUR, path)
        try:
            return cls(file)
        except (BadSave, BadTables) as error:
            file.close()
            reason = error.reason if isinstance(error, BadSave) else f"its tables cannot be loaded: {error}"
            raise BadSave(path, reason) from error

    @property
    def in_hand(self) -> MissionInHand | None:
        """The watched crew's."""
        return self.raid_in_hand.missions[self.watched] if self.raid_in_hand else None

    @property
    def ground(self) -> GroundInHand | None:
        """The gap before the next raid. Under `airfield` there is no going back once its plan is accepted."""
        if self.raid_in_hand or self.practice or self.airfield.ready:
            return None
        if self._ground is None or self._ground.accepted:
            self._ground = self._open_ground(GROUND_TURNS.read(self.file.db) or [first_turn(self)])
            if self.has_airfield:
                self._ground.save()
        return self._ground

    def close(self) -> None:
        self.file.close()

    def reload(self) -> None:
        """Go back to the last step that was saved."""
        with damage_reported(self.file.path):
            db, self.raid_in_hand = self.file.db, None
            self.mods = tour_file.read_mods(db)
            info = tour_file.read_info(db, self.file.path)
            self.theatre = load_theatre(info.theatre, self.mods, info.chosen_type).under(info.options)
            self.refresh()
            self.careers = tour_file.read_careers(db, self.missions)
            self.watched = self.watched or max(self.formation, key=lambda crew: self.crews[crew].by_hand)
            self.airfield = tour_file.read_aside(db, tour_file.AIRFIELD_KEY, Airfield) or Airfield()
            self.raid_in_hand = self._resume()
            turns = GROUND_TURNS.read(db)
            self._ground = self._open_ground(turns) if turns and not self.raid_in_hand else None

    def refresh(self) -> None:
        """Read the roster again, say after a name has been corrected."""
        db = self.file.db
        self.info = tour_file.read_info(db, self.file.path)
        self.raids, self.missions = tour_file.read_raids(db), tour_file.read_missions(db)
        self.crews = {crew.id: crew for crew in tour_file.read_crews(db)}
        self.men = {man.id or 0: man for man in tour_file.read_airmen(db)}
        self.aircraft = tour_file.read_bombers(db)
        self.gallery = tour_file.read_gallery(db, self.info)
        self.orders = tour_file.read_aside(db, _ORDERS, FieldOrder)
        if not self.can_fly(self.theatre):
            raise BadSave(self.file.path, "it is damaged (its aircraft and crew do not fit its campaign)")
        self._stored = {id(row): row for row in tour_file.rows_of(self)}
        """By identity, since a row that changes is replaced, and a long tour's are slow to compare."""
        self.men = {his: self.with_trade(man) for his, man in self.men.items()}
        if self.raid_in_hand:
            self.raid_in_hand.rename()

    def give_orders(self, order: FieldOrder | None) -> None:
        """For the next raid; None takes them back. Raises BadOrder, changing nothing, if they do not fit."""
        if self.raid_in_hand:
            raise ValueError("orders can be given only before a briefing")
        fitted = self.fit_orders(order) if order else None
        self.orders = None if fitted is None or fitted.is_blank else fitted
        self.keep(lambda db: tour_file.put_aside(db, _ORDERS, self.orders))

    @property
    def can_withdraw_briefing(self) -> bool:
        """Until a bomber has taken off. A rewind to the briefing does not undo that."""
        if self.raid_in_hand is None:
            return False
        raid, missions = self.raid_in_hand.raid, self.raid_in_hand.missions.values()
        return not (raid.taken_off or any(mission.mission.rewinds for mission in missions))

    def withdraw_briefing(self) -> None:
        """As if it had not been given: its orders are pending again, and its dice will be the same."""
        if not self.can_withdraw_briefing:
            raise ValueError("there is no briefing to withdraw, or it is too late")
        raid = self.raids[-1]

        def forget(db: Database) -> None:
            its_missions = "SELECT id FROM missions WHERE raid_id = ?"
            for table in ("entries", "snapshots", "sorties"):
                db.execute(f"DELETE FROM {table} WHERE mission_id IN ({its_missions})", [raid.id])
            db.execute("DELETE FROM missions WHERE raid_id = ?", [raid.id])
            db.execute("DELETE FROM raids WHERE id = ?", [raid.id])
            db.execute("DELETE FROM turns")
            tour_file.put_aside(db, _ORDERS, raid.orders)

        self.keep(forget)
        self.raid_in_hand = None
        self.refresh()

    def brief_raid(self) -> RaidInHand:
        """The raid in hand, begun now if there was none. Raises BadOrder if its orders no longer fit."""
        if self.raid_in_hand is None:
            if (self._ground or self.has_airfield) and self.ground:
                self.ground.accept()
            flights, game = self.take_off(), Mission(self.theatre)
            returns = kept_returns.begun_returns(self, flights)

            def begin(db: Database) -> None:
                kept_returns.store_returns(db, returns)
                tour_file.put_aside(db, _ORDERS, None)
                for crew, table in turn_tables(self).items():
                    table.store(db, [Turn(game.encode(flights[crew]), Tape())])
                    for role, man in self.crew_of(crew).items():
                        insert(
                            db, "sorties", Sortie(self.last_missions[crew].id, man.id or 0, role, man.rank)
                        )

            self.keep(begin)
            self.raid_in_hand = RaidInHand(self, self.file)
        return self.raid_in_hand

    def brief(self) -> MissionInHand:
        return self.brief_raid().missions[self.watched]

    def replacements(self, crew: int = 0) -> Replacements:
        """Those who will join that crew, or the watched one, when the debriefing is dismissed."""
        return self.all_replacements()[crew or self.watched]

    def name_replacements(self, named: Replacements, crew: int = 0) -> None:
        """The names are kept in the save until the debriefing is dismissed."""
        crew, names = crew or self.watched, self._names()
        typed = _names_of(named).items() - _names_of(self._drawn()[crew]).items()
        if dict(typed) != names.get(crew, {}):
            names[crew] = dict(sorted(typed))
            self.file.write(lambda db: tour_file.put_aside(db, _NAMES, names))

    def dismiss_debriefing(self, named: Replacements | None = None) -> None:
        """`named` are the watched crew's replacements, if not as they were last named."""
        in_hand, joining = (
            self._debriefed(),
            self.all_replacements() | ({self.watched: named} if named else {}),
        )
        in_hand.save()
        terms, deeds = tour_file.read_terms(self.file.db), dict[int, list[Deed]]()
        for mission in in_hand.missions.values():
            deeds |= mission.deeds(terms)
        flights, flew = in_hand.raid.flights, {crew: self.crew_of(crew) for crew in self.crews}
        returns = kept_returns.finished_returns(self.file.db, self, in_hand.missions)
        sorties, honours = self.close_record(flights, joining, deeds)
        gap = [first_turn(self, flights, flew)] if self.has_airfield else []

        def close(db: Database) -> None:
            kept_returns.store_returns(db, returns)
            db.execute("DELETE FROM turns")
            GROUND_TURNS.store(db, gap)
            tour_file.put_aside(db, tour_file.AIRFIELD_KEY, self.airfield if gap else None)
            tour_file.put_aside(db, _NAMES, None)
            for sortie in sorties:
                put(db, "sorties", sortie)
            for honour in honours:
                insert(db, "honours", honour)

        self.keep(close)
        self.raid_in_hand = self._ground = None

    def debriefed_copy(self) -> "SavedTour":
        """A copy in memory with the debriefing dismissed, so that the raid can be reported on."""
        self._debriefed().save()
        copy = SavedTour(self.file.copy_in_memory(), self.practice)
        copy.watched = self.watched
        copy.dismiss_debriefing()
        return copy

    def take_up_mods(self, mods: Sequence[Mod]) -> None:
        """Between missions. Raises BadTables, changing nothing, if the tour could not go on with them."""
        if self.in_hand:
            raise ValueError("mods can be changed only between missions")
        theatre = load_theatre(self.info.theatre, mods, self.info.chosen_type).under(self.info.options)
        if not self.can_fly(theatre):
            cause = f"this tour needs the {self.bomber.type} with the stations that its crew has now"
            raise refusal(Place(", ".join(mod.name for mod in mods)), cause)
        try:
            if self.orders:
                fit(self.orders, theatre, mods)
        except BadOrder as bad:
            cause = f"the next mission's orders would have to be cleared first ({bad.faults[0].cause})"
            raise refusal(Place(", ".join(mod.name for mod in mods) or "No mods"), cause) from bad
        try:
            for crew, ready in self.airfield.ready.items():
                make_ready(
                    new_flight(theatre, options=theatre.ticked, aircraft=self.bomber_of(crew).type), ready, {}
                )
        except ValueError as error:
            cause = f"tomorrow's plan is settled already, and could not be flown ({error})"
            raise refusal(Place(", ".join(mod.name for mod in mods) or "No mods"), cause) from error
        self.file.write(lambda db: tour_file.store_tables(db, theatre, mods))
        self.reload()

    def keep(self, more: Change = lambda db: None) -> None:
        """Write the rows that have changed, and whatever goes with them, in one transaction."""
        rows = tour_file.rows_of(self)
        changed = [row for row in rows if id(row) not in self._stored]

        def store(db: Database) -> None:
            tour_file.store_rows(db, [self.info, *self.crews.values(), *changed])
            more(db)

        self.file.write(store)
        self._stored = {id(row): row for row in rows}

    def _open_ground(self, turns: list[Turn]) -> GroundInHand:
        try:
            return GroundInHand(self, turns, self.keep)
        except (LookupError, TypeError, ValueError) as error:
            raise BadSave(self.file.path, f"it is damaged (the time between raids: {error!r})") from error

    def _debriefed(self) -> RaidInHand:
        if self.raid_in_hand is None or not self.raid_in_hand.raid.over:
            raise ValueError("no mission is waiting at its debriefing")
        return self.raid_in_hand

    def _names(self) -> _Names:
        return tour_file.read_aside(self.file.db, _NAMES, _Names) or {}

    def _drawn(self) -> dict[int, Replacements]:
        return self.draw_replacements(self._debriefed().raid.flights)

    def all_replacements(self) -> dict[int, Replacements]:
        names = self._names()
        return {crew: _renamed(drawn, names.get(crew, {})) for crew, drawn in self._drawn().items()}

    def _resume(self) -> RaidInHand | None:
        if not self.raids or self.raids[-1].result:
            return None
        db, path, missions = self.file.db, self.file.path, self.last_missions
        self._names()
        for crew in self.crews:
            flying = {role: man.id for role, man in self.crew_of(crew).items()}
            if crew not in missions or tour_file.read_places(db, missions[crew].id) != flying:
                raise BadSave(path, "it is damaged (the mission in progress has another crew)")
        try:
            return RaidInHand(self, self.file)
        except (LookupError, TypeError, ValueError) as error:
            raise BadSave(path, f"it is damaged (the mission in progress: {error!r})") from error


def _names_of(joining: Replacements) -> dict[str, str]:
    return {man.role: man.name for man in joining.men} | ({"": joining.bomber.name} if joining.bomber else {})


def _renamed(drawn: Replacements, names: dict[str, str]) -> Replacements:
    men, bomber = [replace(man, name=names.get(man.role, man.name)) for man in drawn.men], drawn.bomber
    return Replacements(men, bomber and replace(bomber, name=names.get("", bomber.name)))


def fly_next_mission(tour: SavedTour, policy: Policy) -> MissionRow:
    """Fly the raid in hand, or the next, through its debriefing. It is saved at the end of every turn."""
    if tour.has_airfield and tour.ground:
        tour.ground.accept(None if isinstance(policy, Best) else FirstOfEach())
    in_hand = tour.brief_raid()
    in_hand.fly_out(policy, in_hand.save)
    tour.dismiss_debriefing()
    return tour.mission
