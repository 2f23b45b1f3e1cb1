"""The player's corrections and additions to a record: names, notes and pictures."""

from typing import Literal

from msgspec import Struct
from sqlite_utils import Database

from bomber_campaign.campaign.roster import one_line, tidy_name
from bomber_campaign.narration.lines import fill
from bomber_campaign.saves.rows import update
from bomber_campaign.saves.tour_file import read_airmen, read_bombers, read_places

Table = Literal["airmen", "aircraft"]


class Edit(Struct, frozen=True):
    """A record as the player wants it."""

    table: Table
    id: int
    name: str
    notes: str = ""
    picture: bytes | None = None
    town: str | None = None
    """None leaves it as it is."""
    face: int | None = None
    """Likewise."""


def read_picture(db: Database, table: Table, row_id: int) -> bytes | None:
    row = db.execute(f"SELECT picture FROM {table} WHERE id = ?", [row_id]).fetchone()
    return row[0] if row and isinstance(row[0], bytes) else None


def store_edit(db: Database, edit: Edit) -> None:
    """Every stored sentence that names him, or her, is written again. Refresh an open tour afterwards."""
    name = tidy_name(edit.name)
    if edit.table == "aircraft":
        # A tour goes by its first aircraft's name until it is given one of its own.
        first = "(SELECT name FROM aircraft WHERE id = ? AND id = (SELECT MIN(id) FROM aircraft))"
        db.execute(f"UPDATE tour SET name = ? WHERE name = {first}", [name, edit.id])
        flown = """SELECT id, aircraft_id FROM missions
            WHERE raid_id IN (SELECT raid_id FROM missions WHERE aircraft_id = ?)"""
    else:
        flown = "SELECT id, aircraft_id FROM missions JOIN sorties ON id = mission_id WHERE airman_id = ?"
    given = {"town": edit.town and one_line(edit.town), "face": edit.face}
    his = {column: value for column, value in given.items() if value is not None}
    update(db, edit.table, edit.id, name=name, notes=edit.notes.strip(), picture=edit.picture, **his)
    _rewrite_logs(db, db.execute(flown, [edit.id]).fetchall())
    _rewrite_ground(db)


def _rewrite_ground(db: Database) -> None:
    """Its slots name men and aircraft by id."""
    men = {str(man.id): man for man in read_airmen(db)}
    bombers = {bomber.id or 0: bomber.name for bomber in read_bombers(db)}
    named = db.execute("SELECT id, wording FROM ground_events WHERE wording != ''")
    sentences = [(fill(wording, men, "", bombers), event) for event, wording in named]
    db.conn.executemany("UPDATE ground_events SET text = ? WHERE id = ?", sentences)


def _rewrite_logs(db: Database, missions: list[tuple[int, int]]) -> None:
    men = {man.id: man for man in read_airmen(db)}
    bombers = {bomber.id or 0: bomber.name for bomber in read_bombers(db)}
    for mission, aircraft in missions:
        crew = {role: men[airman] for role, airman in read_places(db, mission).items()}
        named = db.execute(
            "SELECT id, wording FROM entries WHERE mission_id = ? AND wording != ''", [mission]
        )
        sentences = [(fill(wording, crew, bombers[aircraft], bombers), entry) for entry, wording in named]
        db.conn.executemany("UPDATE entries SET text = ? WHERE id = ?", sentences)
