"""The player's folders of saves, and what the list of tours shows of one."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from bomber_campaign.campaign.roster import Bomber
from bomber_campaign.campaign.tour import Standing, TourInfo
from bomber_campaign.english import slug
from bomber_campaign.files import is_there
from bomber_campaign.saves.savefile import BadSave, SaveKind, is_save, reading
from bomber_campaign.saves.tour_file import read_bombers, read_info, read_standing
from bomber_campaign.saves.tour_schema import TOUR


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
    return saves_in(TOUR)


def saves_in(kind: SaveKind, folder: Path | None = None) -> list[Path]:
    """Last played first. A file that is neither a save nor named like one, as desktop.ini, is passed over."""
    played: dict[Path, float] = {}
    with suppress(OSError):
        for path in sorted((folder or kind.folder).glob("[!.]*")):
            with suppress(OSError):
                if (
                    path.is_file()
                    and path.suffix != ".bak"
                    and (path.suffix == kind.suffix or is_save(kind, path))
                ):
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


def free_path(name: str, kind: SaveKind = TOUR) -> Path:
    """A file name that any system allows and that no save has yet."""
    stem, number = file_stem(name), 1
    while is_there(path := kind.folder / f"{stem}-{number}{kind.suffix}"):
        number += 1
    return path
