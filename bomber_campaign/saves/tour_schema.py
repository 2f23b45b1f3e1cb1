"""The tour file's format. A released migration is never edited: add another after it."""

from sqlite_utils import Database, Migrations

from bomber_campaign.saves.savefile import SaveKind

_migrations = Migrations("tour")
TOUR = SaveKind("tour", b"BCtr", _migrations)

_FORMAT_1 = (
    """CREATE TABLE tour (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        name TEXT NOT NULL,
        theatre TEXT NOT NULL,
        campaign TEXT NOT NULL,
        unit TEXT NOT NULL,
        air_force TEXT NOT NULL,
        night INTEGER NOT NULL,
        options TEXT NOT NULL,
        seed TEXT NOT NULL,
        length INTEGER NOT NULL,
        rewinds_allowed INTEGER NOT NULL,
        real_dice INTEGER NOT NULL,
        feet INTEGER NOT NULL,
        policy TEXT NOT NULL
    )""",
    "CREATE TABLE mods (id INTEGER PRIMARY KEY, name TEXT NOT NULL)",
    """CREATE TABLE mod_files (
        mod_id INTEGER NOT NULL REFERENCES mods (id) ON DELETE CASCADE,
        path TEXT NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (mod_id, path)
    )""",
    """CREATE TABLE aircraft (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        type TEXT NOT NULL,
        art TEXT NOT NULL,
        fate TEXT NOT NULL DEFAULT 'serviceable',
        notes TEXT NOT NULL DEFAULT '',
        picture BLOB
    )""",
    """CREATE TABLE airmen (
        id INTEGER PRIMARY KEY,
        role TEXT NOT NULL,
        job TEXT NOT NULL,
        name TEXT NOT NULL,
        rank TEXT NOT NULL,
        town TEXT NOT NULL,
        age INTEGER NOT NULL,
        fate TEXT NOT NULL DEFAULT 'fit',
        notes TEXT NOT NULL DEFAULT '',
        picture BLOB
    )""",
    """CREATE TABLE missions (
        id INTEGER PRIMARY KEY,
        number INTEGER NOT NULL,
        date TEXT NOT NULL,
        aircraft_id INTEGER NOT NULL REFERENCES aircraft (id),
        target TEXT,
        target_type TEXT,
        route TEXT,
        rewinds INTEGER NOT NULL DEFAULT 0,
        result TEXT,
        counts INTEGER,
        bomb_percent INTEGER,
        aborted TEXT,
        ending TEXT,
        aircraft_fate TEXT,
        loss_cause TEXT
    )""",
    """CREATE TABLE sorties (
        mission_id INTEGER NOT NULL REFERENCES missions (id),
        airman_id INTEGER NOT NULL REFERENCES airmen (id),
        role TEXT NOT NULL,
        rank TEXT NOT NULL,
        kills INTEGER NOT NULL DEFAULT 0,
        wounds INTEGER NOT NULL DEFAULT 0,
        frostbitten INTEGER NOT NULL DEFAULT 0,
        returned TEXT NOT NULL DEFAULT '',
        fate TEXT,
        PRIMARY KEY (mission_id, airman_id)
    )""",
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        mission_id INTEGER NOT NULL REFERENCES missions (id),
        line INTEGER NOT NULL,
        turn INTEGER NOT NULL,
        step INTEGER NOT NULL,
        zone INTEGER NOT NULL,
        leg TEXT NOT NULL,
        kind TEXT NOT NULL,
        topic TEXT NOT NULL,
        tone TEXT NOT NULL,
        text TEXT NOT NULL,
        airman_id INTEGER REFERENCES airmen (id),
        facts TEXT NOT NULL,
        roll TEXT,
        wording TEXT NOT NULL,
        UNIQUE (mission_id, line)
    )""",
    "CREATE INDEX entries_by_airman ON entries (airman_id)",
    """CREATE TABLE honours (
        id INTEGER PRIMARY KEY,
        mission_id INTEGER NOT NULL REFERENCES missions (id),
        airman_id INTEGER NOT NULL REFERENCES airmen (id),
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        short TEXT NOT NULL,
        citation TEXT NOT NULL
    )""",
    """CREATE TABLE terms (
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (kind, key)
    ) WITHOUT ROWID""",
    "CREATE TABLE ratings (rated TEXT NOT NULL, at_least INTEGER NOT NULL, rating TEXT NOT NULL)",
    """CREATE TABLE snapshots (
        mission_id INTEGER NOT NULL REFERENCES missions (id),
        turn INTEGER NOT NULL,
        data TEXT NOT NULL,
        PRIMARY KEY (mission_id, turn)
    )""",
    """CREATE TABLE turns (
        turn INTEGER PRIMARY KEY,
        checkpoint TEXT NOT NULL,
        tape TEXT NOT NULL,
        shown TEXT NOT NULL
    )""",
)


@_migrations()
def format_1(db: Database) -> None:
    for statement in _FORMAT_1:
        db.execute(statement)
