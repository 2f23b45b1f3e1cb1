"""A mod is a named set of CSV files, laid out like the stock tables."""

from functools import cache
from pathlib import Path, PurePosixPath

from msgspec import Struct

from ..paths import TABLES
from .problems import BadTables, Place, Problem

BASE = "base"
NOT_THEATRES = (BASE, "examples", "tabletop")


class Mod(Struct, frozen=True):
    """`files` holds each CSV file's bytes by its path within the mod, such as base/guns.csv."""

    name: str
    files: dict[str, bytes]
    origin: str = ""
    """Where the mod was read from, for problem reports."""

    def folders(self) -> list[str]:
        return list(dict.fromkeys(_folder_of(path) for path in self.files))

    def files_in(self, folder: str) -> dict[str, bytes]:
        """The files of one folder, by the names that problem reports give them."""
        prefix = self.origin or self.name
        return {f"{prefix}/{path}": data for path, data in self.files.items() if _folder_of(path) == folder}


def _folder_of(path: str) -> str:
    """Files at the top of a mod count as base/."""
    parent = PurePosixPath(path).parent.as_posix()
    return BASE if parent == "." else parent.casefold()


def read_mod(folder: Path) -> Mod:
    if not folder.is_dir():
        raise BadTables([Problem(Place(str(folder)), "", "there is no such folder")])
    try:
        paths = sorted(path for path in folder.rglob("*") if _is_table(path))
        files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    except OSError as error:
        raise BadTables([Problem(Place(str(error.filename)), "", str(error.strerror))]) from error
    return Mod(folder.resolve().name, files, str(folder))


def _is_table(path: Path) -> bool:
    return path.suffix.casefold() == ".csv" and not path.name.startswith(("~$", ".")) and path.is_file()


@cache
def stock_tables() -> Mod:
    return Mod("tables", read_mod(TABLES).files)
