"""A tour that is open for play, and its file."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.autopilot.policy import Policy, respond
from bomber_campaign.campaign.raid import MissionRow, Sortie, forcing
from bomber_campaign.campaign.recruits import Replacements
from bomber_campaign.campaign.tour import Practice, Tour, TourPlan, found
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables, Place, refusal
from bomber_campaign.narration.narrator import Narrator
from bomber_campaign.referee.session import Session, Turn, seeded
from bomber_campaign.referee.tape import Tape
from bomber_campaign.rules.mission import Mission
from bomber_campaign.saves import tour_file
from bomber_campaign.saves.mission_in_hand import TURNS, MissionInHand
from bomber_campaign.saves.rows import insert, put
from bomber_campaign.saves.savefile import BadSave, Change, SaveFile, damage_reported
from bomber_campaign.saves.tour_schema import TOUR


class SavedTour(Tour):
    """Between missions `in_hand` is None: `brief` begins one, and `dismiss_debriefing` ends it."""

    def __init__(self, file: SaveFile, practice: Practice | None = None) -> None:
        self.file, self.practice = file, practice
        self.in_hand: MissionInHand | None = None
        self.reload()

    @classmethod
    def create(cls, path: Path | None, plan: TourPlan, practice: Practice | None = None) -> "SavedTour":
        """Raises BadTables or BadSave."""
        tour = found(load_theatre(plan.theatre, plan.mods), plan)
        return cls(SaveFile.create(TOUR, path, lambda db: tour_file.store_new(db, tour)), practice)

    @classmethod
    def for_practice(cls, practice: Practice, seed: int) -> "SavedTour":
        plan = TourPlan(practice.theatre, seed, practice.options, practice.mods, rewinds_allowed=True)
        return cls.create(None, plan, practice)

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
    def sortie(self) -> MissionInHand | None:
        return self.in_hand

    def close(self) -> None:
        self.file.close()

    def reload(self) -> None:
        """Go back to the last step that was saved."""
        with damage_reported(self.file.path):
            db, self.in_hand = self.file.db, None
            self.mods = tour_file.read_mods(db)
            self.theatre = load_theatre(tour_file.read_info(db, self.file.path).theatre, self.mods)
            self.refresh()
            self.careers = tour_file.read_careers(db, self.missions)
            self.in_hand = self._resume()

    def refresh(self) -> None:
        """Read the roster again, say after a name has been corrected."""
        db = self.file.db
        self.info, self.missions = tour_file.read_info(db, self.file.path), tour_file.read_missions(db)
        self.men = {man.id or 0: man for man in tour_file.read_airmen(db)}
        self.aircraft = tour_file.read_bombers(db)
        self.gallery = tour_file.read_gallery(db, self.info)
        if not self.can_fly(self.theatre):
            raise BadSave(self.file.path, "it is damaged (its aircraft and crew do not fit its campaign)")
        self._stored = set(tour_file.rows_of(self))
        if self.in_hand:
            self.in_hand.rename(self._narrator())

    def brief(self) -> MissionInHand:
        if self.in_hand is None:
            turns = [Turn(Mission(self.theatre).encode(self.take_off()), Tape())]

            def begin(db: Database) -> None:
                for role, man in self.crew.items():
                    insert(db, "sorties", Sortie(self.missions[-1].id, man.id or 0, role, man.rank))
                TURNS.store(db, turns)

            self._keep(begin)
            self.in_hand = self._take_up(turns)
        return self.in_hand

    def replacements(self) -> Replacements:
        """Those who will join when the debriefing is dismissed, unless the player renames them."""
        return self.draw_replacements(self._debriefed().session.state)

    def dismiss_debriefing(self, replacements: Replacements | None = None) -> None:
        in_hand, joining = self._debriefed(), replacements or self.replacements()
        self.missions[-1] = in_hand.mission
        self.info = replace(self.info, real_dice=in_hand.session.real_dice)
        deeds = in_hand.deeds(self.bomber.type)
        sorties, honours = self.close_record(in_hand.session.state, deeds)
        self.enlist(joining)
        in_hand.mission = self.missions[-1]

        def close(db: Database) -> None:
            in_hand.store(db)
            TURNS.store(db, [])
            for sortie in sorties:
                put(db, "sorties", sortie)
            for honour in honours:
                insert(db, "honours", honour)

        self._keep(close)
        self.in_hand = None

    def debriefed_copy(self) -> "SavedTour":
        """A copy in memory with the debriefing dismissed, so that the mission can be reported on."""
        self._debriefed().save()
        copy = SavedTour(self.file.copy_in_memory(), self.practice)
        copy.brief().catch_up()
        copy.dismiss_debriefing()
        return copy

    def take_up_mods(self, mods: Sequence[Mod]) -> None:
        """Between missions. Raises BadTables, changing nothing, if the tour could not go on with them."""
        if self.in_hand:
            raise ValueError("mods can be changed only between missions")
        theatre = load_theatre(self.info.theatre, mods)
        if not self.can_fly(theatre):
            cause = f"this tour needs the {self.bomber.type} with the stations that its crew has now"
            raise refusal(Place(", ".join(mod.name for mod in mods)), cause)
        self.file.write(lambda db: tour_file.store_tables(db, theatre, mods))
        self.reload()

    def _keep(self, more: Change) -> None:
        """Write the rows that have changed, and whatever goes with them, in one transaction."""
        rows = tour_file.rows_of(self)
        changed = [row for row in rows if row not in self._stored]

        def store(db: Database) -> None:
            tour_file.store_rows(db, changed)
            more(db)

        self.file.write(store)
        self._stored = set(rows)

    def _debriefed(self) -> MissionInHand:
        if self.in_hand is None or not self.in_hand.session.over:
            raise ValueError("no mission is waiting at its debriefing")
        return self.in_hand

    def _resume(self) -> MissionInHand | None:
        if not self.missions or self.missions[-1].result:
            return None
        serving = {role: man.id for role, man in self.crew.items()}
        if tour_file.read_places(self.file.db, self.missions[-1].id) != serving:
            raise BadSave(self.file.path, "it is damaged (the mission in progress has another crew)")
        try:
            return self._take_up(TURNS.read(self.file.db))
        except (LookupError, TypeError, ValueError) as error:
            raise BadSave(self.file.path, f"it is damaged (the mission in progress: {error!r})") from error

    def _take_up(self, turns: list[Turn]) -> MissionInHand:
        mission = self.missions[-1]
        dice = seeded(f"{self.info.seed}/{mission.id}")
        if self.practice:
            dice = forcing(self.practice.dice, turns, dice)
        session = Session(Mission(self.theatre), turns, dice, self.info.real_dice)
        return MissionInHand(self.file, mission, session, self._narrator(), self.info.rewinds_allowed)

    def _narrator(self) -> Narrator:
        return Narrator(self.crew, self.bomber.name, f"{self.info.seed}/{self.missions[-1].id}")


def fly_next_mission(tour: SavedTour, policy: Policy) -> MissionRow:
    """Fly the mission in hand, or the next, through its debriefing. It is saved at the end of every turn."""
    in_hand = tour.brief()
    session, real_dice = in_hand.session, in_hand.session.real_dice
    session.use_real_dice(False)
    turns = len(session.turns)
    in_hand.catch_up()
    while not session.over:
        respond(policy, session)
        in_hand.catch_up()
        if len(session.turns) > turns:
            turns = len(session.turns)
            in_hand.save()
    session.use_real_dice(real_dice)
    tour.dismiss_debriefing()
    return tour.missions[-1]
