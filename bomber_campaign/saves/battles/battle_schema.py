"""The battle file's format. A released migration is never edited: add another after it."""

from sqlite_utils import Database, Migrations

from bomber_campaign.saves.savefile import SaveKind

_migrations = Migrations("battle")
BATTLE = SaveKind("battle", b"BCbt", _migrations)

_FORMAT_1 = (
    """CREATE TABLE battle (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        setup TEXT NOT NULL,
        turn INTEGER NOT NULL,
        verdict TEXT
    )""",
    "CREATE TABLE mods (id INTEGER PRIMARY KEY, name TEXT NOT NULL)",
    """CREATE TABLE mod_files (
        mod_id INTEGER NOT NULL REFERENCES mods (id) ON DELETE CASCADE,
        path TEXT NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (mod_id, path)
    )""",
    """CREATE TABLE phases (
        id INTEGER PRIMARY KEY,
        checkpoint TEXT NOT NULL,
        tape TEXT NOT NULL,
        shown TEXT NOT NULL
    )""",
    "CREATE TABLE log (id INTEGER PRIMARY KEY, text TEXT NOT NULL, entry TEXT NOT NULL)",
)


@_migrations()
def format_1(db: Database) -> None:
    for statement in _FORMAT_1:
        db.execute(statement)
