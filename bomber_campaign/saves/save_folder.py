"""The player's folders of saves, and what the list of tours shows of one."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from sqlite_utils import Database

from bomber_campaign.campaign.roster import Bomber
from bomber_campaign.campaign.standing import Standing, TourInfo
from bomber_campaign.english import slug
from bomber_campaign.files import is_there
from bomber_campaign.saves.savefile import BadSave, SaveKind, is_save, reading
from bomber_campaign.saves.tour_file import read_bombers, read_crews, read_info, read_standing
from bomber_campaign.saves.tour_schema import TOUR

T = TypeVar("T")


class TourSummary(Struct, frozen=True):
    """What the list of tours shows of one."""

    path: Path
    modified: float
    info: TourInfo
    bomber: Bomber
    standing: Standing
    bombers: int = 1


def read_saves(kind: SaveKind, read: Callable[[Database, Path], T]) -> tuple[list[T], list[BadSave]]:
    """What `read` finds in each of the player's saves, and why the others cannot be read."""
    found: list[T] = []
    refused: list[BadSave] = []
    for path in saves_in(kind):
        try:
            with reading(kind, path) as db:
                found.append(read(db, path))
        except BadSave as bad:
            refused.append(bad)
    return found, refused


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


def look_at(path: Path) -> TourSummary:
    with reading(TOUR, path) as db:
        info, bombers = read_info(db, path), [each for each in read_bombers(db) if each.crew_id == 1]
        if not bombers:
            raise BadSave(path, "it is damaged (it has no aircraft)")
        standing, crews = read_standing(db, info), len(read_crews(db))
        return TourSummary(path, path.stat().st_mtime, info, bombers[-1], standing, crews)


def file_stem(name: str) -> str:
    return slug(name)[:40] or "tour"


def free_path(name: str, kind: SaveKind = TOUR) -> Path:
    """A file name that any system allows and that no save has yet."""
    stem, number = file_stem(name), 1
    while is_there(path := kind.folder / f"{stem}-{number}{kind.suffix}"):
        number += 1
    return path
