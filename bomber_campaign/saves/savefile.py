"""One SQLite file: made whole or not at all, checked before use, and written a transaction at a time."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import msgspec
from filelock import BaseFileLock, FileLock, Timeout
from msgspec import Struct
from sqlite_utils import Database, Migrations

from bomber_campaign import paths
from bomber_campaign.files import cause_of, is_there, real_path, replacing

Change = Callable[[Database], object]

_MAGIC = b"SQLite format 3\0"
_APPLICATION_ID = slice(68, 72)
_DISK_TROUBLE = ("FULL", "READONLY", "IOERR", "CANTOPEN", "PERM", "BUSY")
_DAMAGE = (sqlite3.Error, msgspec.MsgspecError, UnicodeError)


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
    """The game reads only `db`, a copy in memory, and each change is made there and then in the file.

    So if the disk fails, even for reading, play carries on, with `trouble` saying why, until `save_as`.
    """

    def __init__(self, kind: SaveKind, db: Database) -> None:
        self.kind = kind
        self.db = db
        self.disk: Database | None = None
        self.path: Path | None = None
        self.trouble = ""
        self._lock: BaseFileLock | None = None

    @classmethod
    def create(cls, kind: SaveKind, path: Path | None, fill: Change) -> "SaveFile":
        """With no path, the game is kept in memory only. Never overwrites a file."""
        save = cls(kind, _connect(None))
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
        with ExitStack() as undo, damage_reported(path):
            if lock := _take_lock(kind, path):
                undo.callback(lock.release)
            disk = undo.enter_context(closing(_connect(path)))
            version = _checked_version(kind, disk, path)
            _check_whole(disk, path)
            if kind.migrations.pending(disk):
                _copy_to_file(disk, path.with_name(f"{path.name}.format-{version}.bak"))
                _migrate(kind, disk)
            save = cls(kind, _in_memory(disk))
            save._keep_in(disk, path, lock)
            undo.pop_all()
        return save

    def write(self, change: Change) -> None:
        """Make a change whole or not at all. It is called twice, so it should touch only the database."""
        self.db.execute("PRAGMA query_only = OFF")
        try:
            with self.db.atomic():
                change(self.db)
        finally:
            self._guard()
        if self.disk:
            try:
                with self.disk.atomic():
                    change(self.disk)
            except _DAMAGE as error:
                self.disk.close()
                self.disk, self.trouble = None, str(error)

    def save_as(self, path: Path) -> None:
        """Go on in a new file, or after trouble in the same one again. Raises BadSave if that fails too."""
        again = self.path is not None and real_path(path) == real_path(self.path)
        if is_there(path) and not again:
            raise BadSave(path, "there is already a file of that name")
        with ExitStack() as undo, damage_reported(path):
            lock = self._lock if again else _take_lock(self.kind, path)
            if lock and not again:
                undo.callback(lock.release)
            _copy_to_file(self.db, path)
            self._keep_in(_connect(path), path, lock)
            undo.pop_all()

    def copy_in_memory(self) -> "SaveFile":
        return SaveFile(self.kind, _in_memory(self.db))

    def close(self) -> None:
        self.db.close()
        self._let_go()

    def _keep_in(self, disk: Database, path: Path, lock: BaseFileLock | None) -> None:
        self._let_go(but=lock)
        self.disk, self.path, self.trouble, self._lock = disk, path, "", lock
        self._guard()

    def _let_go(self, but: BaseFileLock | None = None) -> None:
        if self.disk:
            self.disk.close()
        if self._lock and self._lock is not but:
            self._lock.release()

    def _guard(self) -> None:
        """A change made other than by `write` would never reach the file, so it is refused."""
        self.db.execute(f"PRAGMA query_only = {int(self.path is not None)}")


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


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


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
        _check_whole(copy, path)
        yield copy


def copy_save(kind: SaveKind, source: Path, path: Path, change: Change | None = None) -> None:
    """It works while the source is being played, and never overwrites the source."""
    if _same_file(path, source):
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
    except _DAMAGE as error:
        busy = isinstance(error, sqlite3.OperationalError) and _is_disk_trouble(error)
        raise BadSave(path, f"it {'cannot be used' if busy else 'is damaged'} ({error})") from error


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def _is_disk_trouble(error: sqlite3.OperationalError) -> bool:
    return getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").startswith(_DISK_TROUBLE)


def _connect(path: Path | None) -> Database:
    address = f"{real_path(path).as_uri()}?mode=rw" if path else ":memory:"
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


def _check_whole(db: Database, path: Path) -> None:
    if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise BadSave(path, f"it is damaged ({verdict.splitlines()[-1]})")
    if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
        raise BadSave(path, f"it is damaged (a row of {orphan[0]} refers to a missing row of {orphan[2]})")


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
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.touch()  # SQLite would not say why it cannot.
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                copy.execute("PRAGMA synchronous = OFF")
                db.conn.backup(copy)
            # SQLite would roll an old file's journal back into the new one.
            journal_of(real_path(path)).unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise BadSave(path, f"it cannot be written ({cause_of(error)})") from error


def _take_lock(kind: SaveKind, path: Path) -> BaseFileLock | None:
    """The system frees the lock if the process dies. Locks live at home, so that a save stays one file."""
    name = hashlib.sha256(bytes(real_path(path))).hexdigest()[:24]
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
