"""Fetch a mod's files from a folder or a zip. A zip is read in memory, and never unpacked to disk."""

import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import FileIO
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from msgspec import Struct

from bomber_campaign.charts.assets.asset_kinds import asset_kind
from bomber_campaign.charts.problems import BadTables, Place, Problem, Problems, refusal
from bomber_campaign.charts.reading.limits import (
    MEGABYTE,
    MOST_ASSET_BYTES,
    MOST_FILE_BYTES,
    MOST_FILES,
    MOST_MOD_BYTES,
)

_TABLES = (".csv", ".tsv")
_OTHER_SAVES = (".xlsx", ".xls", ".xlsm", ".ods", ".numbers", ".txt")
# zipfile says RuntimeError of a password, and NotImplementedError of a method that it lacks.
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)
_STREAMED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class _Entry(Struct, frozen=True):
    path: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]


class Fetched(Struct, frozen=True):
    """Each file's bytes by its path, and why any asset is not among them."""

    tables: dict[str, bytes]
    assets: dict[str, bytes]
    left_out: tuple[Problem, ...]


def is_ignored(name: str) -> bool:
    """Lock files, hidden files, and what macOS adds to a zip."""
    return name.startswith(("~$", ".", "__MACOSX"))


def fetch(source: Path, table_names: Callable[[], Iterable[str]] = tuple) -> Fetched:
    """A workbook named like one of `table_names` is a mistake."""
    try:
        if source.is_dir():
            return _read(source, _in_folder(source, source), table_names)
        if not source.is_file():
            raise refusal(Place(str(source)), "there is no such folder or zip")
        with zipfile.ZipFile(source) as archive:
            return _read(source, _in_zip(source, archive), table_names)
    except OSError as error:
        place = Place(str(error.filename or source))
        raise refusal(place, f"it cannot be read ({error.strerror or error})") from error
    except _BAD_ZIP as error:
        raise refusal(Place(str(source)), f"this is neither a folder nor a sound zip ({error})") from error


def _in_folder(top: Path, folder: Path) -> Iterator[_Entry | None]:
    """None stands for a folder, so that a maze of empty ones is refused too."""
    for path in sorted(path for path in folder.iterdir() if not is_ignored(path.name)):
        if path.is_file():
            inside = PurePosixPath(path.relative_to(top).as_posix())
            yield _Entry(inside, path.stat().st_size, partial(FileIO, path))
        elif path.is_dir():
            yield None
            yield from _in_folder(top, path)


def _in_zip(source: Path, archive: zipfile.ZipFile) -> Iterator[_Entry | None]:
    for member in archive.infolist():
        path = PurePosixPath(member.filename.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or ":" in path.as_posix():
            raise refusal(Place(str(source)), f'"{member.filename}" points outside the zip')
        if member.is_dir() or any(map(is_ignored, path.parts)):
            yield None
        elif member.compress_type not in _STREAMED:
            # Other methods unpack whole, however little is asked for, so no limit could hold.
            raise refusal(Place(str(source)), "it is packed in an unusual way; make an ordinary zip")
        else:
            yield _Entry(path, member.file_size, partial(archive.open, member))


def _read(source: Path, found: Iterator[_Entry | None], table_names: Callable[[], Iterable[str]]) -> Fetched:
    listed = list(islice(found, MOST_FILES + 1))
    if len(listed) > MOST_FILES:
        raise refusal(Place(str(source)), f"a mod may hold at most {MOST_FILES:,} files and folders")
    entries = sorted((entry for entry in listed if entry), key=lambda entry: entry.path.as_posix())
    tables = [entry for entry in entries if entry.path.suffix.casefold() in _TABLES]
    problems = Problems()
    _check_sizes(source, tables, problems)
    _check_formats(source, entries, tables, table_names, problems)
    if problems.found:
        raise BadTables(problems.found)
    read = {entry.path.as_posix(): _bytes_of(entry, MOST_FILE_BYTES) for entry in tables}
    return Fetched(read, *_read_assets(source, entries))


def _read_assets(source: Path, entries: list[_Entry]) -> tuple[dict[str, bytes], tuple[Problem, ...]]:
    """One that is past a limit refuses only itself, since it may be no more than a read-me's picture."""
    assets, left_out, room = {}, Problems(), MOST_ASSET_BYTES
    for entry in sorted(entries, key=lambda entry: entry.size):
        path = entry.path.as_posix().encode(errors="replace").decode()
        if not (kind := asset_kind(path)):
            continue
        place = Place(f"{source}/{path}")
        if entry.size > kind.most_bytes:
            left_out.add(place, "", kind.too_large)
        elif entry.size > room:
            most = f"at most {MOST_ASSET_BYTES // MEGABYTE} MB"
            left_out.add(place, "", f"a mod's drawings, pictures and sounds may come to {most}")
        else:
            room -= entry.size
            assets[path] = _bytes_of(entry, entry.size)
    return dict(sorted(assets.items())), tuple(left_out.found)


def _bytes_of(entry: _Entry, most: int) -> bytes:
    with entry.open() as file:
        return file.read(most)


def _check_sizes(source: Path, tables: list[_Entry], problems: Problems) -> None:
    for entry in tables:
        if entry.size > MOST_FILE_BYTES:
            cause = f"a file may be at most {MOST_FILE_BYTES // MEGABYTE} MB"
            problems.add(Place(f"{source}/{entry.path}"), "", cause)
    if not problems.found and sum(entry.size for entry in tables) > MOST_MOD_BYTES:
        cause = f"a mod's tables may come to at most {MOST_MOD_BYTES // MEGABYTE} MB, unpacked"
        problems.add(Place(str(source)), "", cause)


def _check_formats(
    source: Path,
    entries: list[_Entry],
    tables: list[_Entry],
    table_names: Callable[[], Iterable[str]],
    problems: Problems,
) -> None:
    """A table saved only in a spreadsheet's own format would otherwise change nothing, unexplained."""
    saved = {_bare(entry.path) for entry in tables}
    for entry in entries:
        if entry.path.suffix.casefold() in _OTHER_SAVES and _bare(entry.path) not in saved:
            meant = {_bare(PurePosixPath(name)).name for name in table_names()}
            if _bare(entry.path).name in meant:
                cause = "the game reads only CSV files; save it as CSV, with a name that ends in .csv"
                problems.add(Place(f"{source}/{entry.path}"), "", cause)


def _bare(path: PurePosixPath) -> PurePosixPath:
    return path.with_name(path.name.casefold().partition(".")[0])
