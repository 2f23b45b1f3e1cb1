"""Who and what a tour has, as its file records them. Nothing here needs the tables or the rules' state."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from sqlite_utils import Database

from bomber_campaign.campaign.verdict import Verdict, verdict
from bomber_campaign.charts.mods import Mod
from bomber_campaign.rules.flight.briefing import Experience
from bomber_campaign.saves.rows import Airman, Bomber, MissionRow, TourInfo, select
from bomber_campaign.saves.savefile import BadSave


class Standing(Struct, frozen=True):
    """How the tour stands after the missions that have been debriefed."""

    results: tuple[str, ...]
    """Those of the counted missions, in order."""
    verdict: Verdict | None

    @property
    def counted(self) -> int:
        return len(self.results)


def read_info(db: Database, path: Path | None) -> TourInfo:
    found = select(db, TourInfo, "FROM tour")
    if not found:
        raise BadSave(path, "it is damaged (the tour's own row is missing)")
    return found[0]


def read_standing(db: Database, length: int) -> Standing:
    results = tuple(
        result for (result,) in db.execute("SELECT result FROM missions WHERE counts ORDER BY id")
    )
    return Standing(results, verdict(results, length))


def read_airmen(db: Database) -> list[Airman]:
    """Everyone who ever joined the crew."""
    return select(db, Airman, "FROM airmen ORDER BY id")


def read_bombers(db: Database) -> list[Bomber]:
    return select(db, Bomber, "FROM aircraft ORDER BY id")


def read_missions(db: Database) -> list[MissionRow]:
    return select(db, MissionRow, "FROM missions ORDER BY id")


def read_places(db: Database, mission_id: int) -> dict[str, int | None]:
    """The id of the man who took off in each station."""
    return dict(
        db.execute("SELECT role, airman_id FROM sorties WHERE mission_id = ?", [mission_id]).fetchall()
    )


def read_experience(db: Database) -> dict[int | None, Experience]:
    """By airman id. A mission that does not count adds to nobody's missions, but its kills stand."""
    rows = db.execute(
        """SELECT airman_id, TOTAL(counts), TOTAL(kills) FROM sorties
           JOIN missions ON missions.id = mission_id WHERE result IS NOT NULL GROUP BY airman_id"""
    )
    return {airman: Experience(int(missions), int(kills)) for airman, missions, kills in rows}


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
