"""The player's folder of tours."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from bomber_campaign import paths
from bomber_campaign.campaign.roster import Bomber
from bomber_campaign.campaign.tour import Standing, TourInfo
from bomber_campaign.english import slug
from bomber_campaign.files import is_there
from bomber_campaign.saves.savefile import BadSave, reading
from bomber_campaign.saves.tour_file import read_bombers, read_info, read_standing
from bomber_campaign.saves.tour_schema import SUFFIX, TOUR


class Shelved(Struct, frozen=True):
    """What the list of tours shows of one."""

    path: Path
    modified: float
    info: TourInfo
    bomber: Bomber
    standing: Standing
    in_flight: bool


def list_tours() -> tuple[list[Shelved], list[BadSave]]:
    """The tours, last played first, and the files that are not playable with the reason for each."""
    tours: list[Shelved] = []
    refused: list[BadSave] = []
    for path in tour_files():
        try:
            tours.append(look_at(path))
        except BadSave as bad:
            refused.append(bad)
    return tours, refused


def tour_files() -> list[Path]:
    return saves_in(paths.tours_folder())


def saves_in(folder: Path) -> list[Path]:
    """Whatever lies in the folder, last played first. None of it has been opened."""
    played: dict[Path, float] = {}
    with suppress(OSError):
        for path in sorted(folder.glob("[!.]*")):
            with suppress(OSError):
                if path.is_file() and not path.name.endswith(("-journal", ".bak")):
                    played[path] = path.stat().st_mtime
    return sorted(played, key=lambda path: -played[path])


def look_at(path: Path) -> Shelved:
    with reading(TOUR, path) as db:
        info, bombers = read_info(db, path), read_bombers(db)
        if not bombers:
            raise BadSave(path, "it is damaged (it has no aircraft)")
        in_flight = db.execute("SELECT 1 FROM turns LIMIT 1").fetchone() is not None
        return Shelved(
            path, path.stat().st_mtime, info, bombers[-1], read_standing(db, info.length), in_flight
        )


def file_stem(name: str) -> str:
    return slug(name)[:40] or "tour"


def free_path(name: str, folder: Path | None = None, suffix: str = SUFFIX) -> Path:
    """A file name that any system allows and that no save has yet."""
    stem, number = file_stem(name), 1
    while is_there(path := (folder or paths.tours_folder()) / f"{stem}-{number}{suffix}"):
        number += 1
    return path
