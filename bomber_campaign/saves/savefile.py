"""One SQLite file: made whole or not at all, checked before use, and written a transaction at a time."""

import hashlib
import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

import msgspec
from filelock import BaseFileLock, FileLock, Timeout
from msgspec import Struct
from sqlite_utils import Database, Migrations

from bomber_campaign import paths
from bomber_campaign.files import cause_of, is_there, real_path, replacing, unused_path

Change = Callable[[Database], object]

_MAGIC = b"SQLite format 3\0"
_APPLICATION_ID = slice(68, 72)
_HEADER = 100
_COMMITS = slice(24, 28)
_OURS = "-played-here"
_GARBLED = "part of it is missing or garbled"
_DISK_TROUBLE = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_PERM: "the system does not allow it",
    sqlite3.SQLITE_CANTOPEN: "the system will not open it, or make a file beside it",
    sqlite3.SQLITE_IOERR: "the disk is full, faulty or disconnected",
    sqlite3.SQLITE_BUSY: "another program is using it",
}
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

    @property
    def suffix(self) -> str:
        return f".{self.name}"

    @property
    def folder(self) -> Path:
        """Where the player's saves of this kind are kept."""
        return paths.home() / f"{self.name}s"


class _Fingerprint(Struct, frozen=True):
    """Enough to tell that nobody has touched a file, at a cost that does not grow with it."""

    inode: int
    size: int
    modified: int
    commits: int
    """SQLite's count of them, since some disks keep time only to two seconds."""
    touched: int
    """No program can set this time back, but a mere change of permissions moves it."""

    def is_like(self, other: "_Fingerprint | None") -> bool:
        return other is not None and msgspec.structs.replace(self, touched=other.touched) == other


class SaveFile:
    """The game reads only `db`, a copy in memory, and each change is made there and then in the file.

    So if the disk fails, even for reading, play carries on, with `trouble` saying why, until `secure` or
    `save_as` succeeds. A file that has vanished is written again. One that something else has changed is
    never written to: the game moves to a new file beside it, and `news` says so until it is taken.
    """

    def __init__(self, kind: SaveKind, db: Database) -> None:
        self.kind = kind
        self.db = db
        self.disk: Database | None = None
        self.path: Path | None = None
        self.trouble = ""
        self.news = ""
        self._written: _Fingerprint | None = None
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
            found = _fingerprint(path)
            disk = undo.enter_context(closing(_connect(path)))
            version = _checked_version(kind, disk, path)
            _check_whole(disk, path)
            if kind.migrations.pending(disk):
                _copy_to_file(disk, path.with_name(f"{path.name}.format-{version}.bak"))
                _migrate(kind, disk)
                found = _fingerprint(path)
            save = cls(kind, _in_memory(disk))
            save._keep_in(disk, path, found, lock)
            undo.pop_all()
        return save

    def write(self, change: Change) -> None:
        """Make a change whole or not at all. It is called twice, so it should touch only the database."""
        self._check_file()
        self.db.execute("PRAGMA query_only = OFF")
        try:
            with self.db.atomic():
                change(self.db)
        finally:
            self._guard()
        if self.disk and self.path:
            self._write_to_file(self.disk, self.path, change)

    def settle_at(self, path: Path) -> None:
        """Give a game in memory its file. If that cannot be made, `trouble` says why."""
        self.path = path
        self.secure()

    def secure(self) -> bool:
        """Make sure that the whole game is on the disk, trying again after trouble. Returns whether it is."""
        self._check_file()
        if self.path and not self.disk:
            self._write_whole(self.path)
        return not self.trouble

    def save_as(self, path: Path) -> None:
        """Go on in a new file, or after trouble in the same one again. Raises BadSave if that fails too."""
        if self.path and real_path(path) == real_path(self.path):
            if not self.secure():
                raise BadSave(path, self.trouble)
        elif is_there(path):
            raise BadSave(path, "there is already a file of that name")
        else:
            self._move_to(path, None)

    def take_news(self) -> str:
        news, self.news = self.news, ""
        return news

    def copy_in_memory(self) -> "SaveFile":
        return SaveFile(self.kind, _in_memory(self.db))

    def close(self) -> None:
        self._check_file()
        self.db.close()
        self._let_go()

    def _check_file(self) -> None:
        """Afterwards the file holds what memory does, or else there is `trouble`."""
        if not (self.disk and self.path):
            return
        try:
            found = _fingerprint(self.path)
            if found == self._written:
                return
            self._disconnect()
            # A syncing program may put back the very same game, or only set its date.
            if _holds(self.kind, self.path, self.db):
                self._keep_in(_connect(self.path), self.path, found, self._lock)
                return
            self._written = None
        except (BadSave, OSError, *_DAMAGE):
            self._disconnect()
        self._write_whole(self.path)

    def _write_to_file(self, disk: Database, path: Path, change: Change) -> None:
        before = self._written
        try:
            with disk.atomic():
                change(disk)
        except _DAMAGE as error:
            self._disconnect()
            self.trouble = f"it cannot be written ({_in_plain_words(error)})"
        with suppress(BadSave):
            after = _fingerprint(path)
            # A file that arrived during the write must not be taken for the game's own.
            if before and after and after.inode == before.inode and after.commits - before.commits in (0, 1):
                self._written = after

    def _write_whole(self, path: Path) -> None:
        try:
            found = _fingerprint(path)
            if found is None or found.is_like(self._written):
                self._move_to(path, found)
                return
            beside = unused_path(path.with_stem(f"{path.stem.partition(_OURS)[0]}{_OURS}"))
            self._move_to(beside, None)
        except BadSave as bad:
            self.trouble = bad.reason
            return
        self.news = (
            f"{path.name} was changed by another program while this {self.kind.name} was open, perhaps one "
            f"that syncs its folder. Both versions are kept: that file has been left as it is, and the "
            f"{self.kind.name} as it was played here is now in {beside.name}, beside it."
        )

    def _move_to(self, path: Path, found: _Fingerprint | None) -> None:
        """`found` is what lies there, and may be replaced."""

        def check_once_more() -> None:
            if _fingerprint(path) != found:
                raise BadSave(path, "another program is writing it")

        with ExitStack() as undo, damage_reported(path):
            lock = self._lock if path == self.path else None
            if lock is None and (lock := _take_lock(self.kind, path)):
                undo.callback(lock.release)
            _copy_to_file(self.db, path, check_once_more)
            written = _fingerprint(path)
            self._keep_in(_connect(path), path, written, lock)
            undo.pop_all()

    def _keep_in(
        self, disk: Database, path: Path, written: _Fingerprint | None, lock: BaseFileLock | None
    ) -> None:
        self._let_go(but=lock)
        self.disk, self.path, self.trouble, self._written, self._lock = disk, path, "", written, lock
        self._guard()

    def _disconnect(self) -> None:
        if self.disk:
            self.disk.close()
        self.disk = None

    def _let_go(self, but: BaseFileLock | None = None) -> None:
        self._disconnect()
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
        state = "cannot be used" if _code_of(error) in _DISK_TROUBLE else "is damaged"
        raise BadSave(path, f"it {state} ({_in_plain_words(error)})") from error


def sqlite_address(path: PurePath) -> str:
    """Path.as_uri would make a network path's server the address's host, which SQLite refuses."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{'' if name.startswith('/') else '/'}{name}?mode=rw"


def _code_of(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _in_plain_words(error: Exception) -> str:
    """SQLite's own messages mean nothing to a player, and often blame the wrong thing."""
    if isinstance(error, sqlite3.Error):
        return _DISK_TROUBLE.get(_code_of(error), _GARBLED)
    return cause_of(error)


def _fingerprint(path: Path) -> _Fingerprint | None:
    """None if no file is there."""
    try:
        with path.open("rb", buffering=0) as file:
            status, commits = os.fstat(file.fileno()), int.from_bytes(file.read(_HEADER)[_COMMITS])
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise BadSave(path, f"it cannot be read ({cause_of(error)})") from error
    return _Fingerprint(status.st_ino, status.st_size, status.st_mtime_ns, commits, status.st_ctime_ns)


def _holds(kind: SaveKind, path: Path, db: Database) -> bool:
    _check_header(kind, path)
    with closing(_connect(path)) as disk:
        _checked_version(kind, disk, path)
        same_pages = path.read_bytes()[_HEADER:] == db.conn.serialize()[_HEADER:]
        return same_pages or list(disk.conn.iterdump()) == list(db.conn.iterdump())


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def _connect(path: Path | None) -> Database:
    address = sqlite_address(real_path(path)) if path else ":memory:"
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
            header = file.read(_HEADER)
    except OSError as error:
        raise BadSave(path, f"it cannot be read ({error.strerror})") from error
    if not header.startswith(_MAGIC) or header[_APPLICATION_ID] != kind.application_id:
        raise BadSave(path, f"it is not a Bomber Campaign {kind.name}" if header else "it is empty")


def _check_whole(db: Database, path: Path) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise BadSave(path, f"it is damaged ({_GARBLED})")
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


def _copy_to_file(db: Database, path: Path, last_check: Callable[[], None] = lambda: None) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.touch()  # SQLite would not say why it cannot.
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                copy.execute("PRAGMA synchronous = OFF")
                db.conn.backup(copy)
            last_check()
            # SQLite would roll an old file's journal back into the new one.
            journal_of(real_path(path)).unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise BadSave(path, f"it cannot be written ({_in_plain_words(error)})") from error


def _take_lock(kind: SaveKind, path: Path) -> BaseFileLock | None:
    """The system frees the lock if the process dies.

    Locks live in the temporary folder: so a save stays one file, and games with different homes see them.
    """
    name = hashlib.sha256(os.fsencode(os.path.normcase(real_path(path)))).hexdigest()[:24]
    user = getattr(os, "getuid", str)()  # On Windows each user has a temporary folder of his own.
    try:
        folder = Path(tempfile.gettempdir(), f"bomber-campaign-locks{user}")
        folder.mkdir(mode=0o700, exist_ok=True)
        lock = FileLock(folder / f"{name}.lock", thread_local=False)
        lock.acquire(timeout=0)
    except Timeout as error:
        raise BadSave(
            path, f"this {kind.name} is already open in another window; close it there first"
        ) from error
    except OSError:
        return None  # A full disk must not keep the player from his game, and each write is checked anyway.
    return lock
