"""Reading the game's own lists, and writing a file so that a crash leaves the old one or the new."""

import csv
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def read_rows(path: Path) -> list[dict[str, str]]:
    """For the CSV files in resources/. The tables, which modders edit, have a far more forgiving reader."""
    with path.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def read_at_most(path: Path, limit: int) -> bytes:
    """So that a file of any size costs no more than that. Raises OSError."""
    with path.open("rb") as file:
        return file.read(limit)


def real_path(path: Path) -> Path:
    """Like Path.resolve, but a loop of links is left to raise an ordinary OSError when it is opened."""
    return Path(os.path.realpath(path))


def is_there(path: Path) -> bool:
    """Unlike Path.exists it never raises, and it counts a broken link."""
    return os.path.lexists(path)


def unused_path(wanted: Path) -> Path:
    """The path itself if nothing is there, or else with the first number after its name that is free."""
    path, number = wanted, 1
    while is_there(path):
        number += 1
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path


def cause_of(error: Exception) -> str:
    """The system's words for an error, without its number or the file's name."""
    return getattr(error, "strerror", None) or str(error)


def replace_file(path: Path, data: bytes) -> None:
    """Makes its folder if need be. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        draft.write_bytes(data)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to fill, which takes the file's place only once it is whole and on the disk."""
    path = real_path(path)
    draft = path.with_name(f".{path.name}.partial")
    try:
        draft.unlink(missing_ok=True)
        yield draft
        _flush(draft, os.O_RDWR)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder.
        _flush(path.parent, os.O_RDONLY)


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
