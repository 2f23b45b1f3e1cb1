"""A mod is a named set of CSV files, laid out like the stock tables."""

from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

from bomber_campaign.charts.problems import Place, refusal
from bomber_campaign.charts.reading.mod_files import fetch
from bomber_campaign.paths import TABLES

BASE = "base"
EXAMPLES = "examples"
TABLETOP = "tabletop"
NOT_THEATRES = (BASE, EXAMPLES, TABLETOP)
ABOUT_FILE = "mod.csv"
"""At the top of a mod, this gives its title and description. It is no table of the game."""


class Mod(Struct, frozen=True):
    """`files` holds each CSV file's bytes by its path within the mod, such as base/guns.csv."""

    name: str
    files: dict[str, bytes]
    origin: str = ""
    """Where the mod was read from, for problem reports."""

    def folders(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(folder_of, self.files))))

    def files_in(self, folder: str) -> dict[str, bytes]:
        """The files of one folder, by the names that problem reports give them."""
        return {self.reported(path): data for path, data in self.files.items() if folder_of(path) == folder}

    def reported(self, path: str = "") -> str:
        """What a problem report calls one of the files, or the whole mod."""
        return "/".join(filter(None, (self.origin or self.name, path)))


@lru_cache(maxsize=4096)
def folder_of(path: str) -> str:
    """The layer that a file is in. Files at the top of a mod count as base/, and mod.csv is in none."""
    folder, _, name = path.casefold().rpartition("/")
    return folder or ("" if name == ABOUT_FILE else BASE)


def read_mod(source: Path) -> Mod:
    """From a folder or a zip. Raises BadTables if it cannot be read, or is past a limit."""
    files = fetch(source, lambda: stock_tables().files)
    zipped = not source.is_dir()
    name = source.stem if zipped else source.resolve().name
    _check_names(source, [name, *files])
    if wrapper := _wrapper(list(files), zipped):
        inner = {path.partition("/")[2]: data for path, data in files.items()}
        return Mod(name, inner, f"{source}/{wrapper}")
    return Mod(name, files, str(source))


def _check_names(source: Path, names: list[str]) -> None:
    """A save could not hold a name like those that unpacking a Windows zip on Linux can leave."""
    for name in names:
        if (shown := name.encode(errors="replace").decode()) != name:
            raise refusal(Place(str(source)), f'the name "{shown}" is not UTF-8 text; rename it')


def _wrapper(paths: list[str], zipped: bool) -> str:
    """The one folder that holds the whole mod, as in a zip of a folder, or that zip unpacked."""
    tops = {path.partition("/")[0] for path in paths}
    inner = [path.casefold().partition("/")[2] for path in paths]
    if len(tops) != 1 or not all(inner) or (top := tops.pop()).casefold() == TABLETOP:
        return ""
    if ABOUT_FILE in inner or any("/" in path for path in inner):
        return top
    is_layer = top.casefold() in stock_tables().folders() or "campaign.csv" in inner
    return top if zipped and not is_layer else ""


@cache
def stock_tables() -> Mod:
    folders = sorted(path for path in TABLES.iterdir() if path.is_dir() and path.name != EXAMPLES)
    files = {f"{each.name}/{path}": data for each in folders for path, data in fetch(each).items()}
    return Mod("tables", files)
