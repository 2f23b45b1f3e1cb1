"""A verified return as a tour of one mission, so that the records can tell its story as they tell any."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from msgspec import Struct
from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.campaign.founding import TourPlan, found
from bomber_campaign.campaign.post.mission_return import Return
from bomber_campaign.campaign.post.verifying import Verifier
from bomber_campaign.campaign.raid import MissionRow, RaidRow, Sortie, summed_up, with_outcome, with_target
from bomber_campaign.campaign.roster import Airman, Bomber
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.narration.narrator import Narrator
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.reports.document import ReportSection
from bomber_campaign.records.reports.telling.digest import digest
from bomber_campaign.records.reports.telling.story import Storyteller
from bomber_campaign.referee.log import Entry
from bomber_campaign.rules.state import Flight
from bomber_campaign.saves import tour_file
from bomber_campaign.saves.rows import insert, json_text
from bomber_campaign.saves.savefile import SaveFile
from bomber_campaign.saves.snapshot import take_snapshot
from bomber_campaign.saves.tour_schema import TOUR


class Retold(Struct, frozen=True):
    summary: str
    chapters: list[ReportSection]


def mission_row(flight: Flight) -> MissionRow:
    return with_outcome(with_target(MissionRow(1, flight.number, flight.day, 1), flight), flight)


def retell(verifier: Verifier, sent: Return) -> Retold:
    """Raises Unverified."""
    tour, log = _her_tour(verifier, sent), list[LogLine]()
    narrator = Narrator(tour.crew, sent.bomber.name, tour.info.seed)

    def listen(entry: Entry, flight: Flight, turn: int) -> None:
        step = log[-1].step + 1 if log and log[-1].turn == turn else 0
        log.append(narrator.tell(entry, flight, turn, step, log))

    flight = verifier.verify(sent, listen)
    with _filed(tour, flight, log) as db:
        book = Book(db)
        mission = book.missions[0]
        return Retold(digest(book, mission), Storyteller(book, mission).chapters(log))


def _her_tour(verifier: Verifier, sent: Return) -> Tour:
    theatre = verifier.theatre.flying(sent.bomber.type)
    kind = theatre.kind()
    men = [
        replace(
            Airman(man.station, kind.crew[man.station].name, man.name, man.rank, man.town or "home", 0),
            earlier_missions=man.missions,
            earlier_kills=man.kills,
        )
        for man in sent.crew
    ]
    bomber, order = Bomber(sent.bomber.name, kind.id, kind.art), verifier.order
    tour = found(theatre, TourPlan(theatre.id, 0, order.options, verifier.mods, bomber, tuple(men)))
    # Its seed only chooses among wordings, so that no two bombers' stories read alike.
    tour.info = replace(tour.info, seed=f"{order.raid}/{sent.bomber.name}")
    return tour


@contextmanager
def _filed(tour: Tour, flight: Flight, log: list[LogLine]) -> Iterator[Database]:
    mission = mission_row(flight)
    tour.missions, tour.raids = [mission], [summed_up(RaidRow(1, mission.number, mission.date), [mission])]

    def fill(db: Database) -> None:
        tour_file.store_new(db, tour)
        for role, airman in tour.crew.items():
            man = flight.crew[role]
            figures = man.kills, man.wounds, man.frostbitten, man.returned, man.fate
            insert(db, "sorties", Sortie(mission.id, airman.id or 0, role, airman.rank, *figures))
        for number, line in enumerate(log):
            insert(db, "entries", line, mission_id=mission.id, line=number)
        db.execute("INSERT INTO snapshots VALUES (?, 0, ?)", [mission.id, json_text(take_snapshot(flight))])

    with closing(SaveFile.create(TOUR, None, fill)) as file:
        yield file.db
