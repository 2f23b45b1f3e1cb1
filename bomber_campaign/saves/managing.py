"""Renaming, copying and deleting tours. Each raises BadSave with the reason, having changed nothing."""

import shutil
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from bomber_campaign import paths
from bomber_campaign.campaign.roster import tidy_name
from bomber_campaign.saves.rows import update
from bomber_campaign.saves.save_folder import free_path, look_at
from bomber_campaign.saves.savefile import BadSave, SaveFile, copy_save, held, journal_of
from bomber_campaign.saves.tour_schema import TOUR


class Deleted(Struct, frozen=True):
    path: Path
    name: str
    detail: str


def deleted_folder() -> Path:
    return paths.home() / "deleted"


def rename_tour(path: Path, name: str) -> None:
    """The file keeps its name, so that nothing which points at it is broken."""
    tidy = tidy_name(name)
    with closing(SaveFile.open(TOUR, path)) as file:
        file.write(lambda db: update(db, "tour", 1, name=tidy))
        if file.trouble:
            raise BadSave(path, f"it cannot be written ({file.trouble})")


def duplicate_tour(path: Path) -> Path:
    name = f"{look_at(path).info.name} (copy)"
    copy = free_path(name)
    copy_save(TOUR, path, copy, lambda db: update(db, "tour", 1, name=name))
    return copy


def back_up_tour(path: Path, to: Path) -> None:
    copy_save(TOUR, path, to)


def take_in_tour(sent: Path) -> Path:
    """Copy a tour from elsewhere to the player's folder. The file that was sent is never changed."""
    name = look_at(sent).info.name
    if sent.resolve().parent == paths.tours_folder().resolve():
        return paths.tours_folder() / sent.resolve().name
    copy = free_path(name)
    copy_save(TOUR, sent, copy)
    return copy


def delete_tour(path: Path) -> Path:
    """Move a file, playable or not, to the folder of deleted tours. Returns where it now is."""
    with held(TOUR, path):
        return _move(path, _unused(deleted_folder() / path.name))


def restore_tour(deleted: Path) -> Path:
    return _move(deleted, _unused(paths.tours_folder() / deleted.name))


def erase_tour(deleted: Path) -> None:
    """For good."""
    try:
        deleted.unlink(missing_ok=True)
        journal_of(deleted).unlink(missing_ok=True)
    except OSError as error:
        raise BadSave(deleted, f"it cannot be erased ({error.strerror})") from error


def deleted_tours() -> list[Deleted]:
    """The last deleted first."""
    files = [
        path for path in deleted_folder().glob("*") if path.is_file() and not path.name.endswith("-journal")
    ]
    return [_look_at_deleted(path) for path in sorted(files, key=lambda path: -path.stat().st_ctime_ns)]


def _look_at_deleted(path: Path) -> Deleted:
    try:
        tour = look_at(path)
    except BadSave as bad:
        return Deleted(path, path.name, bad.reason)
    flown = f"{tour.standing.counted} of {tour.info.length} missions"
    return Deleted(path, tour.info.name, f"{tour.info.campaign}, {flown}")


def _unused(wanted: Path) -> Path:
    path, number = wanted, 1
    while path.exists():
        number += 1
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path


def _move(path: Path, to: Path) -> Path:
    """A journal left by a crash goes too: without it the file may be half written."""
    try:
        to.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, to)
        if journal_of(path).exists():
            shutil.move(journal_of(path), journal_of(to))
    except OSError as error:
        raise BadSave(path, f"it cannot be moved ({error.strerror})") from error
    return to
