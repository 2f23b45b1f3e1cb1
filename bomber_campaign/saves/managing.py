"""Renaming, copying and deleting tours. Each raises BadSave with the reason, having changed nothing."""

import re
import shutil
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from bomber_campaign import paths
from bomber_campaign.campaign.roster import tidy_name
from bomber_campaign.files import cause_of, is_there, unused_path
from bomber_campaign.saves.rows import update
from bomber_campaign.saves.save_folder import free_path, look_at, saves_in
from bomber_campaign.saves.savefile import BadSave, SaveFile, copy_save, held, journal_of
from bomber_campaign.saves.tour_schema import TOUR

_DELETED_NAME = re.compile(r"(\d+)~(.+)")
"""A deleted file is numbered, since no date that every system keeps says when it was moved."""


class DeletedTour(Struct, frozen=True):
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
            raise BadSave(path, file.trouble)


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
    number = 1 + max((_as_deleted(each)[0] for each in deleted_files()), default=0)
    with held(TOUR, path):
        return _move(path, unused_path(deleted_folder() / f"{number}~{path.name}"))


def restore_tour(deleted: Path) -> Path:
    return _move(deleted, unused_path(paths.tours_folder() / _as_deleted(deleted)[1]))


def erase_tour(deleted: Path) -> None:
    """For good."""
    try:
        deleted.unlink(missing_ok=True)
        journal_of(deleted).unlink(missing_ok=True)
    except OSError as error:
        raise BadSave(deleted, f"it cannot be erased ({error.strerror})") from error


def deleted_files() -> list[Path]:
    """The last deleted first."""
    return sorted(saves_in(TOUR, deleted_folder()), key=lambda path: -_as_deleted(path)[0])


def deleted_tours() -> list[DeletedTour]:
    return [_look_at_deleted(path) for path in deleted_files()]


def _as_deleted(path: Path) -> tuple[int, str]:
    """Its place in the order of deleting, and the name that it had."""
    found = _DELETED_NAME.fullmatch(path.name)
    return (int(found[1]), found[2]) if found else (0, path.name)


def _look_at_deleted(path: Path) -> DeletedTour:
    try:
        tour = look_at(path)
    except BadSave as bad:
        return DeletedTour(path, _as_deleted(path)[1], bad.reason)
    flown = f"{tour.standing.counted} of {tour.info.length} missions"
    return DeletedTour(path, tour.info.name, f"{tour.info.campaign}, {flown}")


def _move(path: Path, to: Path) -> Path:
    """A journal left by a crash goes too: without it the file may be half written."""
    try:
        to.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, to)
        if journal_of(path).exists():
            shutil.move(journal_of(path), journal_of(to))
    except OSError as error:
        # Where it cannot rename, as when another program holds the file, shutil copies before it fails.
        if is_there(path):
            with suppress(OSError):
                to.unlink()
        raise BadSave(path, f"it cannot be moved ({cause_of(error)})") from error
    return to
