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

_FORMAT_2 = (
    "ALTER TABLE tour ADD chosen_type TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE tour ADD calls INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE tour ADD earlier TEXT NOT NULL DEFAULT '[]'",
    """CREATE TABLE crews (
        id INTEGER PRIMARY KEY,
        place INTEGER NOT NULL,
        by_hand INTEGER NOT NULL,
        feet INTEGER NOT NULL,
        speciality TEXT NOT NULL
    )""",
    "INSERT INTO crews SELECT 1, 1, 1, feet, '' FROM tour",
    """CREATE TABLE raids (
        id INTEGER PRIMARY KEY,
        number INTEGER NOT NULL,
        date TEXT NOT NULL,
        target TEXT,
        target_type TEXT,
        result TEXT,
        counts INTEGER,
        orders TEXT
    )""",
    """INSERT INTO raids (id, number, date, target, target_type, result, counts)
        SELECT id, number, date, target, target_type, result, counts FROM missions""",
    "ALTER TABLE missions ADD raid_id INTEGER REFERENCES raids (id)",
    "ALTER TABLE missions ADD crew_id INTEGER REFERENCES crews (id)",
    "ALTER TABLE missions ADD typed_dice INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE missions ADD led INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE tour ADD mission_word TEXT NOT NULL DEFAULT 'mission'",
    "UPDATE tour SET mission_word = 'operation' WHERE air_force = 'raf'",
    "UPDATE missions SET raid_id = id, crew_id = 1",
    "ALTER TABLE aircraft ADD crew_id INTEGER REFERENCES crews (id)",
    "ALTER TABLE aircraft ADD earlier_missions INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE aircraft ADD earlier_kills INTEGER NOT NULL DEFAULT 0",
    "UPDATE aircraft SET crew_id = 1",
    "ALTER TABLE airmen ADD crew_id INTEGER REFERENCES crews (id)",
    "ALTER TABLE airmen ADD away INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE airmen ADD trade TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE airmen ADD earlier_missions INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE airmen ADD earlier_kills INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE airmen ADD face INTEGER",
    "UPDATE airmen SET crew_id = 1",
    "CREATE TABLE put_aside (key TEXT PRIMARY KEY, data TEXT NOT NULL)",
    """CREATE TABLE returns (
        mission_id INTEGER PRIMARY KEY REFERENCES missions (id) ON DELETE CASCADE,
        sent TEXT NOT NULL
    )""",
    """CREATE TABLE ground_turns (
        turn INTEGER PRIMARY KEY,
        checkpoint TEXT NOT NULL,
        tape TEXT NOT NULL,
        shown TEXT NOT NULL
    )""",
    """CREATE TABLE ground_events (
        id INTEGER PRIMARY KEY,
        after_raid INTEGER REFERENCES raids (id),
        airman_id INTEGER REFERENCES airmen (id),
        aircraft_id INTEGER REFERENCES aircraft (id),
        kind TEXT NOT NULL,
        text TEXT NOT NULL,
        facts TEXT NOT NULL DEFAULT '{}',
        roll TEXT,
        wording TEXT NOT NULL DEFAULT ''
    )""",
)


@_migrations()
def format_1(db: Database) -> None:
    for statement in _FORMAT_1:
        db.execute(statement)


@_migrations()
def format_2(db: Database) -> None:
    """A new column never has the name of an old one in another table: a player's query may join the two."""
    for statement in _FORMAT_2:
        db.execute(statement)
