"""The tables' words, copied into the save so that its history can be read without the tables."""

from msgspec import Struct
from sqlite_utils import Database

from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.saves.rows import select


class Term(Struct, frozen=True):
    kind: str
    """fighter, gun, section or station."""
    key: str
    name: str


class Terms:
    def __init__(self, db: Database) -> None:
        self._names = {(term.kind, term.key): term.name for term in select(db, Term, "FROM terms")}
        rows = db.execute("SELECT CAST(rated AS TEXT), CAST(at_least AS INTEGER), rating FROM ratings")
        self._ratings = sorted((least or 0, rated, str(word)) for rated, least, word in rows)

    def name(self, kind: str, key: object) -> str:
        return self._names.get((kind, str(key)), str(key).replace("_", " "))

    def rating(self, of: str, figure: float) -> str:
        """The word for so many missions survived, or for a bombing percentage; "" if it earns none."""
        earned = [word for least, rated, word in self._ratings if rated == of and least <= figure]
        return earned[-1] if earned else ""


def store_terms(db: Database, theatre: Theatre) -> None:
    """A word that a changed mod no longer has is kept, since old missions may use it."""
    terms = [("fighter", key, fighter.name) for key, fighter in theatre.fighters.items()]
    for aircraft in theatre.aircraft.values():
        for kind, things in (
            ("gun", aircraft.guns),
            ("section", aircraft.sections),
            ("station", aircraft.stations),
        ):
            terms += [(kind, f"{aircraft.id}/{key}", each.name) for key, each in things.items()]
    db.conn.executemany("INSERT OR REPLACE INTO terms VALUES (?, ?, ?)", terms)
    db.execute("DELETE FROM ratings")
    for each in theatre.ratings:
        db.execute("INSERT INTO ratings VALUES (?, ?, ?)", [each.of, each.at_least, each.rating])
