"""One SQLite file: made whole or not at all, checked before use, and written a transaction at a time."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import BaseFileLock, FileLock, Timeout
from msgspec import Struct
from sqlite_utils import Database, Migrations

from .. import paths

Change = Callable[[Database], object]

_MAGIC = b"SQLite format 3\0"
_APPLICATION_ID = slice(68, 72)
_DISK_TROUBLE = ("FULL", "READONLY", "IOERR", "CANTOPEN", "PERM", "BUSY")


class BadSave(Exception):
    """A file cannot be used. It has been left as it was."""

    def __init__(self, path: Path | None, reason: str) -> None:
        super().__init__(f"{path or 'The game in memory'}: {reason}")
        self.path = path
        self.reason = reason


class SaveKind(Struct, frozen=True):
    """The format's version is the number of its migrations."""

    name: str
    application_id: bytes
    """Four bytes that mark the file as this kind."""
    migrations: Migrations


class SaveFile:
    """If the disk fails it, the game carries on in memory, with `trouble` saying why, until `save_as`."""

    def __init__(
        self, kind: SaveKind, db: Database, path: Path | None, lock: BaseFileLock | None = None
    ) -> None:
        self.kind = kind
        self.db = db
        self.path = path
        self.trouble = ""
        self._lock = lock

    @classmethod
    def create(cls, kind: SaveKind, path: Path | None, fill: Change) -> "SaveFile":
        """With no path, the game is kept in memory only. Never overwrites a file."""
        save = cls(kind, _connect(None), None)
        save.db.execute(f"PRAGMA application_id = {int.from_bytes(kind.application_id)}")
        _migrate(kind, save.db)
        save.write(fill)
        if path:
            save.save_as(path)
        return save

    @classmethod
    def open(cls, kind: SaveKind, path: Path) -> "SaveFile":
        """Open for play. A file in an older format is backed up beside itself, and then migrated."""
        _check_header(kind, path)
        save = cls(kind, _connect(None), path, _take_lock(kind, path))
        try:
            with damage_reported(path):
                save.db.close()
                save.db = _connect(path)
                version = _checked_version(kind, save.db, path)
                _check_pages(save.db, path)
                if kind.migrations.pending(save.db):
                    _copy_to_file(save.db, path.with_name(f"{path.name}.format-{version}.bak"))
                    _migrate(kind, save.db)
        except BadSave:
            save.close()
            raise
        return save

    def write(self, change: Change) -> None:
        """Make a change whole or not at all. It may be called twice, so it should touch only the database."""
        try:
            with self.db.atomic():
                change(self.db)
        except sqlite3.OperationalError as error:
            if self.path is None or self.trouble or not _is_disk_trouble(error):
                raise
            self._carry_on_in_memory(str(error))
            self.write(change)

    def save_as(self, path: Path) -> None:
        """Go on in a new file, or after trouble in the same one again. Raises BadSave if that fails too."""
        again = path == self.path
        if path.exists() and not again:
            raise BadSave(path, "there is already a file of that name")
        lock = self._lock if again else _take_lock(self.kind, path)
        try:
            _copy_to_file(self.db, path)
        except BadSave:
            if lock and not again:
                lock.release()
            raise
        self.db.close()
        if self._lock and not again:
            self._lock.release()
        self.db, self.path, self.trouble, self._lock = _connect(path), path, "", lock

    def copy_in_memory(self) -> "SaveFile":
        return SaveFile(self.kind, _in_memory(self.db), None)

    def close(self) -> None:
        self.db.close()
        if self._lock:
            self._lock.release()

    def _carry_on_in_memory(self, trouble: str) -> None:
        memory = _in_memory(self.db)
        self.db.close()
        self.db, self.trouble = memory, trouble


@contextmanager
def reading(kind: SaveKind, path: Path) -> Iterator[Database]:
    """Look into a file without locking or changing it. One in an older format is migrated in memory."""
    _check_header(kind, path)
    with damage_reported(path), closing(_connect(path)) as db:
        _checked_version(kind, db, path)
        if kind.migrations.pending(db):
            with closing(_in_memory(db)) as copy:
                _migrate(kind, copy)
                yield copy
        else:
            db.execute("PRAGMA query_only = ON")
            yield db


def is_save(kind: SaveKind, path: Path) -> bool:
    try:
        _check_header(kind, path)
    except BadSave:
        return False
    return True


@contextmanager
def reading_a_copy(kind: SaveKind, path: Path) -> Iterator[Database]:
    """The file as of its last transaction, in memory, so that a game playing it is never kept waiting."""
    with reading(kind, path) as db, closing(_in_memory(db)) as copy:
        _check_pages(copy, path)
        yield copy


def copy_save(kind: SaveKind, source: Path, path: Path, change: Change | None = None) -> None:
    """It works while the source is being played, and never overwrites the source."""
    if path.exists() and source.exists() and path.samefile(source):
        raise BadSave(path, f"it is the {kind.name} itself; choose another name")
    with reading_a_copy(kind, source) as copy:
        if change:
            with copy.atomic():
                change(copy)
        with held(kind, path):
            _copy_to_file(copy, path)


@contextmanager
def held(kind: SaveKind, path: Path) -> Iterator[None]:
    """Keep every other window from the file. Raises BadSave if one has it open."""
    lock = _take_lock(kind, path)
    try:
        yield
    finally:
        if lock:
            lock.release()


@contextmanager
def damage_reported(path: Path | None) -> Iterator[None]:
    """Turn whatever a truncated or hand-edited file trips over into BadSave."""
    try:
        yield
    except (sqlite3.Error, msgspec.MsgspecError, UnicodeError) as error:
        busy = isinstance(error, sqlite3.OperationalError) and _is_disk_trouble(error)
        raise BadSave(path, f"it {'cannot be used' if busy else 'is damaged'} ({error})") from error


def _is_disk_trouble(error: sqlite3.OperationalError) -> bool:
    return getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").startswith(_DISK_TROUBLE)


def _connect(path: Path | None) -> Database:
    address = f"{path.resolve().as_uri()}?mode=rw" if path else ":memory:"
    db = Database(sqlite3.connect(address, uri=True), execute_plugins=False)
    db.execute("PRAGMA foreign_keys = ON")
    return db


def _in_memory(db: Database) -> Database:
    copy = _connect(None)
    db.conn.backup(copy.conn)
    return copy


def _check_header(kind: SaveKind, path: Path) -> None:
    """Before SQLite sees the file, since it would tidy up after another program."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        raise BadSave(path, f"it cannot be read ({error.strerror})") from error
    if not header.startswith(_MAGIC) or header[_APPLICATION_ID] != kind.application_id:
        raise BadSave(path, f"it is not a Bomber Campaign {kind.name}" if header else "it is empty")


def _check_pages(db: Database, path: Path) -> None:
    if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise BadSave(path, f"it is damaged ({verdict.splitlines()[-1]})")


def _checked_version(kind: SaveKind, db: Database, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    applied, pending = len(kind.migrations.applied(db)), len(kind.migrations.pending(db))
    with closing(_connect(None)) as blank:
        known = len(kind.migrations.pending(blank))
    if max(version, applied) > known:
        raise BadSave(path, "it was saved by a newer version of Bomber Campaign; update the game to open it")
    if pending == known:
        raise BadSave(path, "it is damaged (the record of its format is missing)")
    return applied


def _migrate(kind: SaveKind, db: Database) -> None:
    with db.atomic():
        kind.migrations.apply(db)
        db.execute(f"PRAGMA user_version = {len(kind.migrations.applied(db))}")


def _copy_to_file(db: Database, path: Path) -> None:
    """By way of a temporary name, so that the file is never seen half written."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            db.conn.backup(copy)
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        partial.replace(path)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            partial.unlink(missing_ok=True)
        raise BadSave(path, f"it cannot be written ({getattr(error, 'strerror', None) or error})") from error


def _take_lock(kind: SaveKind, path: Path) -> BaseFileLock | None:
    """The system frees the lock if the process dies. Locks live at home, so that a save stays one file."""
    name = hashlib.sha256(bytes(path.resolve())).hexdigest()[:24]
    lock = FileLock(paths.home() / "locks" / f"{name}.lock", thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout as error:
        raise BadSave(
            path, f"this {kind.name} is already open in another window; close it there first"
        ) from error
    except OSError:
        return None  # A full or read-only home must not keep the player from his game.
    return lock
