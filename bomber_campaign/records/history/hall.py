"""The hall of fame: the best of every tour in the player's folder."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct
from sqlite_utils import Database

from bomber_campaign.campaign.standing import TourInfo
from bomber_campaign.narration.turns_of_phrase import AIRCRAFT_FATES, FATES
from bomber_campaign.saves.rows import select
from bomber_campaign.saves.save_folder import read_saves
from bomber_campaign.saves.savefile import BadSave
from bomber_campaign.saves.tour_file import read_info
from bomber_campaign.saves.tour_schema import TOUR

PLACES = 10

_MAN = "airmen.id AS id, trim(airmen.rank || ' ' || airmen.name) AS name, airmen.fate AS note"
_SORTIES = """FROM airmen JOIN sorties ON airmen.id = airman_id JOIN missions ON missions.id = mission_id
    WHERE result IS NOT NULL GROUP BY airmen.id"""
_PAPER_VICTORIES = "(SELECT COUNT(*) FROM tour, json_each(earlier) WHERE value = 'victory')"

# Each board's title, what it counts, and its query. `before` is what was brought in, and not flown here.
_BOARDS = (
    ("Top gunners", "Kills", f"SELECT {_MAN}, SUM(kills) AS here, earlier_kills AS before {_SORTIES}"),
    (
        "Longest serving",
        "Missions",
        f"SELECT {_MAN}, SUM(counts) AS here, earlier_missions AS before {_SORTIES}",
    ),
    (
        "Most decorated",
        "Medals",
        f"""SELECT {_MAN}, COUNT(*) AS here, 0 AS before FROM airmen JOIN honours ON airmen.id = airman_id
            WHERE kind = 'medal' GROUP BY airmen.id""",
    ),
    (
        "Best tours",
        "Victories",
        f"""SELECT 1 AS id, (SELECT name FROM tour) AS name,
            (COUNT(*) + (SELECT json_array_length(earlier) FROM tour)) || ' flown' || (
                SELECT iif(COUNT(*) > 1, ' by ' || COUNT(*) || ' bombers', '') FROM crews) AS note,
            COUNT(CASE result WHEN 'victory' THEN 1 END) AS here, {_PAPER_VICTORIES} AS before
            FROM raids WHERE counts""",
    ),
    (
        "Hardiest aircraft",
        "Missions",
        """SELECT aircraft.id AS id, name, fate AS note, SUM(counts) AS here, earlier_missions AS before
            FROM aircraft JOIN missions ON aircraft.id = aircraft_id
            WHERE result IS NOT NULL GROUP BY aircraft.id""",
    ),
    (
        "Best bombing",
        "Per cent",
        """SELECT missions.id AS id, target AS name, bomb_percent AS here, 0 AS before,
            iif((SELECT COUNT(*) FROM crews) > 1, aircraft.name || ', raid ', 'Mission ') || number AS note
            FROM missions JOIN aircraft ON aircraft.id = aircraft_id WHERE result IS NOT NULL""",
    ),
)


class _Row(Struct, frozen=True):
    id: int
    name: str
    note: str
    here: int
    before: int


class Famous(Struct, frozen=True):
    name: str
    figure: int
    note: str
    tour: TourInfo
    rewound: bool
    identity: tuple[str, str, int]
    """The same in every copy of a tour."""

    @property
    def detail(self) -> str:
        where = self.tour.campaign if self.name == self.tour.name else self.tour.name
        return " · ".join([self.note, *(["rewound"] if self.rewound else []), where])


class Board(Struct, frozen=True):
    title: str
    counts: str
    places: list[Famous]


class Hall(Struct, frozen=True):
    boards: list[Board]
    tours: int
    refused: list[BadSave]


def read_hall() -> Hall:
    """A file that cannot be read is left out, and listed in `refused`."""
    tours, refused = read_saves(TOUR, _candidates)
    boards = [
        Board(title, counts, _best(each for tour in tours for each in tour[index]))
        for index, (title, counts, _) in enumerate(_BOARDS)
    ]
    return Hall(boards, len(tours), refused)


def _candidates(db: Database, path: Path) -> list[list[Famous]]:
    info = read_info(db, path)
    rewound = db.execute("SELECT 1 FROM missions WHERE rewinds").fetchone() is not None
    notes = FATES | AIRCRAFT_FATES
    return [
        [
            Famous(
                row.name,
                row.here + row.before,
                notes.get(row.note, row.note) + f" · {row.before} from before" * bool(row.before),
                info,
                rewound,
                (info.theatre, info.seed, row.id),
            )
            for row in select(
                db,
                _Row,
                f"FROM ({query}) WHERE here + before > 0 ORDER BY here + before DESC, id LIMIT {PLACES}",
            )
        ]
        for _, _, query in _BOARDS
    ]


def _best(candidates: Iterable[Famous]) -> list[Famous]:
    """A man in a tour that was duplicated is listed once, at his best."""
    places: dict[object, Famous] = {}
    for each in sorted(
        candidates, key=lambda each: (-each.figure, each.rewound, len(each.tour.name), each.name)
    ):
        places.setdefault(each.identity, each)
    return list(places.values())[:PLACES]
