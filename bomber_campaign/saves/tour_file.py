"""A tour's tables, read and written. Nothing here decides anything, or needs the rules' state."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from bomber_campaign.campaign.honours import Career, Flown, Honour
from bomber_campaign.campaign.portraits import Gallery
from bomber_campaign.campaign.raid import MissionRow, RaidRow, Sortie
from bomber_campaign.campaign.roster import Airman, Bomber, Crew
from bomber_campaign.campaign.standing import Standing, TourInfo, standing_of
from bomber_campaign.charts.assets.air_force import stock_officers
from bomber_campaign.charts.assets.resolver import Assets
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.narration.deeds import KINDS, Deed, DeedRow, describe
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.narration.terms import Term, Terms, terms_of
from bomber_campaign.saves.rows import json_text, put, select
from bomber_campaign.saves.savefile import BadSave

if TYPE_CHECKING:  # The list of tours is read at the start, which need not wait for the tables' loader.
    from bomber_campaign.campaign.tour import Tour

T = TypeVar("T")

AIRFIELD_KEY = "airfield"
"""What lasts between raids under that option is put aside by this key."""

_TABLES: dict[type, str] = {
    Bomber: "aircraft",
    Airman: "airmen",
    MissionRow: "missions",
    Crew: "crews",
    RaidRow: "raids",
}


def read_info(db: Database, path: Path | None) -> TourInfo:
    found = select(db, TourInfo, "FROM tour")
    if not found:
        raise BadSave(path, "it is damaged (the tour's own row is missing)")
    return found[0]


def read_standing(db: Database, info: TourInfo) -> Standing:
    return standing_of(info, read_raids(db))


def read_crews(db: Database) -> list[Crew]:
    return select(db, Crew, "FROM crews ORDER BY id")


def read_raids(db: Database) -> list[RaidRow]:
    return select(db, RaidRow, "FROM raids ORDER BY id")


def read_airmen(db: Database) -> list[Airman]:
    """Everyone who ever joined the crew."""
    return select(db, Airman, "FROM airmen ORDER BY id")


def read_gallery(db: Database, info: TourInfo) -> Gallery:
    officers = read_terms(db).officers or stock_officers(info.air_force)
    pictures = dict(db.execute("SELECT id, picture FROM airmen WHERE typeof(picture) = 'blob'").fetchall())
    faces = dict(db.execute("SELECT id, face FROM airmen WHERE typeof(face) = 'integer'").fetchall())
    return Gallery(info.seed, info.air_force, officers, Assets(read_mods(db)), faces, pictures)


def read_bombers(db: Database) -> list[Bomber]:
    return select(db, Bomber, "FROM aircraft ORDER BY id")


def read_missions(db: Database) -> list[MissionRow]:
    return select(db, MissionRow, "FROM missions ORDER BY id")


def read_places(db: Database, mission_id: int) -> dict[str, int | None]:
    """The id of the man who took off in each station."""
    return dict(
        db.execute("SELECT role, airman_id FROM sorties WHERE mission_id = ?", [mission_id]).fetchall()
    )


def read_log(db: Database, mission_id: int) -> list[LogLine]:
    return select(db, LogLine, "FROM entries WHERE mission_id = ? ORDER BY line", [mission_id])


def read_terms(db: Database) -> Terms:
    rows = db.execute("SELECT CAST(rated AS TEXT), CAST(at_least AS INTEGER), rating FROM ratings")
    return Terms(select(db, Term, "FROM terms"), [(least or 0, of, str(word)) for of, least, word in rows])


def read_service(
    db: Database, missions: Sequence[MissionRow], terms: Terms, men: str = "TRUE"
) -> list[tuple[MissionRow, Sortie, list[Deed], list[Honour]]]:
    """Each debriefed sortie, in order, of the airmen who meet the condition `men`."""
    flown = {each.id: each for each in missions if each.result}
    types = {bomber.id: bomber.type for bomber in read_bombers(db)}
    deeds, honours = defaultdict(list), defaultdict(list)
    his, marks = f"WHERE airman_id IN (SELECT id FROM airmen WHERE {men})", ", ".join("?" * len(KINDS))
    for row in select(db, DeedRow, f"FROM entries {his} AND kind IN ({marks}) ORDER BY id", KINDS):
        if mission := flown.get(row.mission_id):
            deed = describe(row, mission, types.get(mission.aircraft_id, ""), terms)
            deeds[row.mission_id, row.airman_id].append(deed)
    for honour in select(db, Honour, f"FROM honours {his} ORDER BY id"):
        honours[honour.mission_id, honour.airman_id].append(honour)
    return [
        (flown[each.mission_id], each, deeds[key := (each.mission_id, each.airman_id)], honours[key])
        for each in select(db, Sortie, f"FROM sorties {his} ORDER BY mission_id")
        if each.mission_id in flown and each.fate
    ]


def read_careers(db: Database, missions: Sequence[MissionRow]) -> dict[int, Career]:
    """Of those still serving."""
    careers = {man.id or 0: Career.on_joining(man) for man in read_airmen(db) if man.fate == "fit"}
    for mission, sortie, deeds, honours in read_service(db, missions, read_terms(db), "fate = 'fit'"):
        careers[sortie.airman_id] = careers[sortie.airman_id].after(Flown(mission, sortie, deeds), honours)
    return careers


def read_aside(db: Database, key: str, kind: type[T]) -> T | None:
    """What the tour has put aside for later under that key."""
    found = db.execute("SELECT CAST(data AS BLOB) FROM put_aside WHERE key = ?", [key]).fetchone()
    return msgspec.json.decode(found[0], type=kind) if found else None


def put_aside(db: Database, key: str, value: object) -> None:
    """None clears it."""
    db.execute("DELETE FROM put_aside WHERE key = ?", [key])
    if value is not None:
        db.execute("INSERT INTO put_aside VALUES (?, ?)", [key, json_text(value)])


def read_mods(db: Database) -> list[Mod]:
    files = "SELECT CAST(path AS TEXT), CAST(data AS BLOB) FROM mod_files WHERE mod_id = ? ORDER BY rowid"
    mods = db.execute("SELECT id, CAST(name AS TEXT) FROM mods ORDER BY id").fetchall()
    return [Mod(name, dict(db.execute(files, [mod_id]).fetchall())) for mod_id, name in mods]


def store_mods(db: Database, mods: Sequence[Mod]) -> None:
    db.execute("DELETE FROM mods")
    for mod_id, mod in enumerate(mods, 1):
        db.execute("INSERT INTO mods VALUES (?, ?)", [mod_id, mod.name])
        for path, data in mod.files.items():
            db.execute("INSERT INTO mod_files VALUES (?, ?, ?)", [mod_id, path, data])


def rows_of(tour: "Tour") -> list[Struct]:
    """Each before any that refers to it."""
    return [tour.info, *tour.crews.values(), *tour.aircraft, *tour.men.values(), *tour.raids, *tour.missions]


def store_rows(db: Database, rows: Iterable[Struct]) -> None:
    for row in rows:
        put(db, "tour", row, id=1) if isinstance(row, TourInfo) else put(db, _TABLES[type(row)], row)


def store_new(db: Database, tour: "Tour") -> None:
    store_rows(db, rows_of(tour))
    store_tables(db, tour.theatre, tour.mods)


def store_tables(db: Database, theatre: Theatre, mods: Sequence[Mod]) -> None:
    """A word that a changed mod no longer has is kept, since old missions may use it."""
    store_mods(db, mods)
    for term in terms_of(theatre):
        put(db, "terms", term)
    db.execute("DELETE FROM ratings")
    for each in theatre.ratings:
        db.execute("INSERT INTO ratings VALUES (?, ?, ?)", [each.of, each.at_least, each.rating])
