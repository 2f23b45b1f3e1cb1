"""A tour that is open for play."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct
from sqlite_utils import Database

from bomber_campaign.campaign.honours import award_honours, honours_due
from bomber_campaign.campaign.mission_in_hand import Sortie, read_turns, store_turns
from bomber_campaign.campaign.practice import Practice, forcing
from bomber_campaign.campaign.recruits import new_bomber, new_crew
from bomber_campaign.campaign.replacements import Replacements, draw_replacements, enlist, record_mission
from bomber_campaign.campaign.verdict import mission_date
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables, Place, Problem
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.narration.narrator import Narrator
from bomber_campaign.referee.session import Session, Turn, seeded
from bomber_campaign.referee.tape import Tape
from bomber_campaign.rules.flight.briefing import Experience, find_target, new_flight, tour_length
from bomber_campaign.rules.mission import Mission
from bomber_campaign.rules.state import Flight
from bomber_campaign.saves import tour_file
from bomber_campaign.saves.rows import Airman, Bomber, MissionRow, TourInfo, insert
from bomber_campaign.saves.savefile import BadSave, SaveFile, damage_reported
from bomber_campaign.saves.terms import store_terms
from bomber_campaign.saves.tour_schema import TOUR


class TourPlan(Struct, frozen=True):
    """What the player chooses when a tour starts. A bomber or crew left out is drawn from the seed."""

    theatre: str
    seed: int
    options: tuple[str, ...] = ()
    mods: tuple[Mod, ...] = ()
    bomber: Bomber | None = None
    crew: tuple[Airman, ...] = ()
    rewinds_allowed: bool = False
    policy: str = ""


class Tour:
    """Between missions `sortie` is None: `brief` begins one, and `dismiss_debriefing` ends it."""

    def __init__(self, file: SaveFile, practice: Practice | None = None) -> None:
        self.file = file
        self.practice = practice
        self.sortie: Sortie | None = None
        self.reload()

    @classmethod
    def create(cls, path: Path | None, plan: TourPlan, practice: Practice | None = None) -> "Tour":
        """Raises BadTables or BadSave."""
        theatre = load_theatre(plan.theatre, plan.mods)
        return cls(SaveFile.create(TOUR, path, lambda db: _found(db, theatre, plan)), practice)

    @classmethod
    def for_practice(cls, practice: Practice, seed: int) -> "Tour":
        plan = TourPlan(practice.theatre, seed, practice.options, practice.mods, rewinds_allowed=True)
        return cls.create(None, plan, practice)

    @classmethod
    def open(cls, path: Path) -> "Tour":
        """Raises BadSave, with the reason, for any file that cannot be played."""
        file = SaveFile.open(TOUR, path)
        try:
            return cls(file)
        except (BadSave, BadTables) as error:
            file.close()
            reason = error.reason if isinstance(error, BadSave) else f"its tables cannot be loaded: {error}"
            raise BadSave(path, reason) from error

    def close(self) -> None:
        self.file.close()

    def reload(self) -> None:
        """Go back to the last step that was saved."""
        with damage_reported(self.file.path):
            self.info = tour_file.read_info(self.file.db, self.file.path)
            self.mods = tour_file.read_mods(self.file.db)
            self.theatre = load_theatre(self.info.theatre, self.mods)
            self.sortie = None
            self.refresh()
            self.sortie = self._resume()

    def refresh(self) -> None:
        """Read the roster again, say after a name has been corrected."""
        db = self.file.db
        self.info = tour_file.read_info(db, self.file.path)
        self.standing = tour_file.read_standing(db, self.info.length)
        self.missions = tour_file.read_missions(db)
        bombers, serving = (
            tour_file.read_bombers(db),
            {m.role: m for m in tour_file.read_airmen(db) if m.fate == "fit"},
        )
        if not bombers or not _can_fly(self.theatre, bombers[-1], serving.keys()):
            raise BadSave(self.file.path, "it is damaged (its aircraft and crew do not fit its campaign)")
        self.bomber = bombers[-1]
        self.crew = {role: serving[role] for role in self.theatre.aircraft[self.bomber.type].stations}
        past = tour_file.read_experience(db)
        self.experience = {role: past.get(man.id, Experience()) for role, man in self.crew.items()}
        if self.sortie:
            self.sortie.rename(self._narrator(self.sortie.mission))

    @property
    def next_number(self) -> int:
        """The number of the mission in hand, or of the next."""
        return self.practice.number if self.practice else self.standing.counted + 1

    def brief(self) -> Sortie:
        if self.sortie is None:
            last = self.missions[-1] if self.missions else None
            number, info = self.next_number, self.info
            day = mission_date(
                self.theatre.campaign, number, info.length, info.seed, last.date if last else None
            )
            mission = MissionRow(last.id + 1 if last else 1, number, day, self.bomber.id or 0)
            turns = [Turn(Mission(self.theatre).encode(self._new_flight()), Tape())]
            self.file.write(lambda db: _begin(db, mission, self.crew, turns))
            self.refresh()
            self.sortie = self._sortie(mission, turns)
        return self.sortie

    def replacements(self) -> Replacements:
        """Those who will join when the debriefing is dismissed, unless the player renames them."""
        sortie = self._debriefed()
        random = Chance(f"{self.info.seed}/{sortie.mission.id}/names")
        return draw_replacements(self.file.db, sortie.session.state, random)

    def dismiss_debriefing(self, replacements: Replacements | None = None) -> None:
        sortie, joining = self._debriefed(), replacements or self.replacements()
        # Reading every man's service is slow, so the file takes what was worked out for the copy in memory.
        due = cache(lambda: honours_due(self.file.db, self.info.air_force, sortie.mission.id))

        def close_record(db: Database) -> None:
            sortie.store(db)
            record_mission(db, sortie.mission, sortie.session.state, self.crew)
            award_honours(db, due())
            enlist(db, joining)

        self.file.write(close_record)
        self.sortie = None
        self.refresh()

    def debriefed_copy(self) -> "Tour":
        """A copy in memory with the debriefing dismissed, so that the mission can be reported on."""
        self._debriefed().save()
        copy = Tour(self.file.copy_in_memory(), self.practice)
        copy.brief().catch_up()
        copy.dismiss_debriefing()
        return copy

    def take_up_mods(self, mods: Sequence[Mod]) -> None:
        """Between missions. Raises BadTables, changing nothing, if the tour could not go on with them."""
        if self.sortie:
            raise ValueError("mods can be changed only between missions")
        theatre = load_theatre(self.info.theatre, mods)
        if not _can_fly(theatre, self.bomber, self.crew.keys()):
            cause = f"this tour needs the {self.bomber.type} with the stations that its crew has now"
            raise BadTables([Problem(Place(", ".join(mod.name for mod in mods)), "", cause)])
        self.file.write(lambda db: _store_tables(db, theatre, mods))
        self.reload()

    def _debriefed(self) -> Sortie:
        if self.sortie is None or not self.sortie.session.over:
            raise ValueError("no mission is waiting at its debriefing")
        return self.sortie

    def _new_flight(self) -> Flight:
        named = self.practice.target if self.practice else ""
        return new_flight(
            self.theatre,
            self.next_number,
            options=self.info.options,
            target=find_target(self.theatre, named) if named else None,
            aircraft=self.bomber.type,
            experience=self.experience,
            feet=self.info.feet,
            length=self.info.length,
        )

    def _resume(self) -> Sortie | None:
        if not self.missions or self.missions[-1].result:
            return None
        serving = {role: man.id for role, man in self.crew.items()}
        if tour_file.read_places(self.file.db, self.missions[-1].id) != serving:
            raise BadSave(self.file.path, "it is damaged (the mission in progress has another crew)")
        turns = read_turns(self.file.db)
        try:
            return self._sortie(self.missions[-1], turns)
        except (LookupError, TypeError, ValueError) as error:
            raise BadSave(self.file.path, f"it is damaged (the mission in progress: {error!r})") from error

    def _sortie(self, mission: MissionRow, turns: list[Turn]) -> Sortie:
        dice = seeded(f"{self.info.seed}/{mission.id}")
        if self.practice:
            dice = forcing(self.practice.dice, turns, dice)
        session = Session(Mission(self.theatre), turns, dice, self.info.real_dice)
        return Sortie(self.file, mission, session, self._narrator(mission), self.info.rewinds_allowed)

    def _narrator(self, mission: MissionRow) -> Narrator:
        return Narrator(self.crew, self.bomber.name, f"{self.info.seed}/{mission.id}")


def _can_fly(theatre: Theatre, bomber: Bomber, roles: object) -> bool:
    return bomber.type in theatre.aircraft and theatre.aircraft[bomber.type].stations.keys() == roles


def _found(db: Database, theatre: Theatre, plan: TourPlan) -> None:
    campaign, random = theatre.campaign, Chance(f"{plan.seed}/names")
    bomber = plan.bomber or new_bomber(theatre, random)
    info = TourInfo(
        name=bomber.name,
        theatre=theatre.id,
        campaign=campaign.name,
        unit=campaign.unit,
        air_force=campaign.air_force,
        night=campaign.procedure == "night",
        options=plan.options,
        seed=str(plan.seed),
        length=tour_length(theatre, plan.options),
        rewinds_allowed=plan.rewinds_allowed,
        policy=plan.policy,
    )
    insert(db, "tour", info)
    _store_tables(db, theatre, plan.mods)
    enlist(db, Replacements(list(plan.crew or new_crew(theatre, random)), bomber))


def _store_tables(db: Database, theatre: Theatre, mods: Sequence[Mod]) -> None:
    tour_file.store_mods(db, mods)
    store_terms(db, theatre)


def _begin(db: Database, mission: MissionRow, crew: dict[str, Airman], turns: list[Turn]) -> None:
    insert(db, "missions", mission)
    for role, man in crew.items():
        db.execute(
            "INSERT INTO sorties (mission_id, airman_id, role, rank) VALUES (?, ?, ?, ?)",
            [mission.id, man.id, role, man.rank],
        )
    store_turns(db, turns)
