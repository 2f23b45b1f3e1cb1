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
    MOST_WORKBOOK_BYTES,
)
from bomber_campaign.charts.reading.workbooks import WORKBOOKS, read_workbook

_TABLES = (".csv", ".tsv")
_OTHER_SAVES = (".xls", ".xlsm", ".numbers", ".txt")
PAPERS = ("readme", "licence", "license")
_WINDOWS_LITTER = ("thumbs", "desktop")
_ANOTHER_FORMAT = "the game reads only .csv, .xlsx and .ods tables; save it as one of those"
_TOO_MUCH = f"a mod's tables may come to at most {MOST_MOD_BYTES // MEGABYTE} MB, unpacked"
# zipfile says RuntimeError of a password, and NotImplementedError of a method that it lacks.
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)
_STREAMED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class _Entry(Struct, frozen=True):
    path: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]


class Fetched(Struct, frozen=True):
    """Each file's bytes by its path, and why any other is not among them."""

    tables: dict[str, bytes]
    assets: dict[str, bytes]
    left_out: tuple[Problem, ...]
    unread_workbooks: tuple[Problem, ...]


def is_ignored(name: str) -> bool:
    """Lock files, hidden files, and what macOS adds to a zip."""
    return name.startswith(("~$", ".", "__MACOSX"))


def fetch(source: Path, table_names: Callable[[], Iterable[str]] = tuple) -> Fetched:
    """A file that is named like one of `table_names`, and cannot be read, is a mistake."""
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
    problems.raise_any()
    read = {entry.path.as_posix(): _bytes_of(entry, MOST_FILE_BYTES) for entry in tables}
    sheets, unread = _read_workbooks(entries, MOST_MOD_BYTES - sum(map(len, read.values())))
    others = {
        entry.path: _ANOTHER_FORMAT for entry in entries if entry.path.suffix.casefold() in _OTHER_SAVES
    }
    if meant := _meant_as_tables(unread | others, tables, table_names):
        raise BadTables(_reported(source, meant))
    assets, left_out = _read_assets(source, entries)
    ignored = {entry.path: "the game does not read this file" for entry in entries if _is_unused(entry.path)}
    return Fetched(read | sheets, assets, (*left_out, *_reported(source, ignored)), _reported(source, unread))


def _reported(source: Path, causes: dict[PurePosixPath, str]) -> tuple[Problem, ...]:
    files = {f"{source}/{path}".encode(errors="replace").decode(): cause for path, cause in causes.items()}
    return tuple(Problem(Place(file), "", cause) for file, cause in files.items())


def _is_unused(path: PurePosixPath) -> bool:
    is_read = path.suffix.casefold() in (*_TABLES, *WORKBOOKS) or asset_kind(path.name)
    return not is_read and _bare(path).name not in (*PAPERS, *_WINDOWS_LITTER)


def _read_workbooks(entries: list[_Entry], room: int) -> tuple[dict[str, bytes], dict[PurePosixPath, str]]:
    """Every sheet by its path, and why any workbook could not be read."""
    sheets: dict[str, bytes] = {}
    unread = {}
    for entry in (entry for entry in entries if entry.path.suffix.casefold() in WORKBOOKS):
        try:
            if entry.size > MOST_WORKBOOK_BYTES:
                raise ValueError(f"a workbook may be at most {MOST_WORKBOOK_BYTES // MEGABYTE} MB")
            found, size = read_workbook(_bytes_of(entry, entry.size)) if room > 0 else ({}, 1)
            if (room := room - size) < 0:
                raise ValueError(_TOO_MUCH)
            sheets |= {f"{entry.path}/{name}": data for name, data in found.items()}
        except (ValueError, OSError) as error:
            unread[entry.path] = str(error)
            room -= MOST_WORKBOOK_BYTES  # It has cost time too, so a heap of such cannot cost much.
    return sheets, unread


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
        problems.add(Place(str(source)), "", _TOO_MUCH)


def _meant_as_tables(
    unread: dict[PurePosixPath, str], tables: list[_Entry], table_names: Callable[[], Iterable[str]]
) -> dict[PurePosixPath, str]:
    """Those named for a table, with no CSV file beside them: they would change nothing, unexplained."""
    saved = {_bare(entry.path) for entry in tables}
    alone = {path: cause for path, cause in unread.items() if _bare(path) not in saved}
    known = {_bare(PurePosixPath(name)).name for name in table_names()} if alone else set()
    return {path: cause for path, cause in alone.items() if _bare(path).name in known}


def _bare(path: PurePosixPath) -> PurePosixPath:
    return path.with_name(path.name.casefold().partition(".")[0])
