"""A mod is a named set of CSV files or sheets, laid out like tables/, with any drawings and sounds."""

from functools import cache, cached_property, lru_cache
from pathlib import Path, PurePosixPath

from msgspec import Struct

from bomber_campaign.charts.assets.asset_kinds import asset_kind
from bomber_campaign.charts.problems import BadTables, Place, Problem, refusal
from bomber_campaign.charts.reading.mod_files import fetch
from bomber_campaign.charts.reading.workbooks import as_a_file, workbook_of
from bomber_campaign.paths import TABLES

BASE = "base"
EXAMPLES = "examples"
TABLETOP = "tabletop"
OPTION_LAYERS = "options/"
"""Before an option's id, it makes the folder of that option's tables."""
NOT_THEATRES = (BASE, EXAMPLES, TABLETOP)
ABOUT_FILE = "mod.csv"
"""At the top of a mod, this gives its title and description. It is no table of the game."""


class Mod(Struct, frozen=True, dict=True):
    """`files` holds each table's and asset's bytes by its path within the mod, such as base/guns.csv."""

    name: str
    files: dict[str, bytes]
    origin: str = ""
    """Where the mod was read from, for problem reports."""
    left_out: tuple[Problem, ...] = ()
    """Why each of its other files and sheets is not read."""

    def __hash__(self) -> int:
        """So that what is worked out from it can be kept. Its files are never changed in place."""
        return hash((self.name, frozenset(self.files.items())))

    @property
    def tables(self) -> dict[str, bytes]:
        return {path: data for path, data in self.files.items() if not asset_kind(path)}

    @property
    def assets(self) -> dict[str, bytes]:
        return {path: data for path, data in self.files.items() if asset_kind(path)}

    def folders(self) -> list[str]:
        return list(filter(None, self._by_folder))

    def files_in(self, folder: str) -> dict[str, bytes]:
        """The files of one folder, by the names that problem reports give them."""
        return dict(self._by_folder.get(folder, {}))

    def reported(self, path: str = "") -> str:
        """What a problem report calls one of the files, or the whole mod."""
        return "/".join(filter(None, (self.origin or self.name, path)))

    @cached_property
    def _by_folder(self) -> dict[str, dict[str, bytes]]:
        folders: dict[str, dict[str, bytes]] = {}
        for path, data in self.files.items():
            folders.setdefault(folder_of(path), {})[self.reported(path)] = data
        return folders


@lru_cache(maxsize=4096)
def folder_of(path: str) -> str:
    """The layer that a file is in. The top of a mod counts as base/; mod.csv and the assets are in none."""
    if asset_kind(path):
        return ""
    folder, _, name = as_a_file(path).casefold().rpartition("/")
    return folder or ("" if name == ABOUT_FILE else BASE)


def read_mod(source: Path) -> Mod:
    """From a folder or a zip. Raises BadTables if it cannot be read, or is past a limit."""
    fetched = fetch(source, lambda: stock_tables().files)
    zipped = not source.is_dir()
    name = source.stem if zipped else source.resolve().name
    _check_names(source, [name, *fetched.tables])
    csv_files = [path for path in fetched.tables if not workbook_of(path)]
    sheets = [as_a_file(path) for path in fetched.tables if workbook_of(path)]
    stands_alone = any(PurePosixPath(path.casefold()).name != ABOUT_FILE for path in csv_files)
    if fetched.unread_workbooks and not stands_alone:
        raise BadTables(fetched.unread_workbooks)
    wrapper = _wrapper(csv_files if stands_alone else csv_files + sheets, zipped)
    files = {
        path.removeprefix(f"{wrapper}/"): data for path, data in (fetched.tables | fetched.assets).items()
    }
    origin = f"{source}/{wrapper}" if wrapper else str(source)
    return Mod(name, files, origin, fetched.left_out + fetched.unread_workbooks)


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
    if f"{top.casefold()}/" == OPTION_LAYERS and not any(map(_belongs_in_a_mod, inner)):
        return ""
    if ABOUT_FILE in inner or any("/" in path for path in inner):
        return top
    is_layer = top.casefold() in stock_tables().folders() or "campaign.csv" in inner
    return top if zipped and not is_layer else ""


def _belongs_in_a_mod(path: str) -> bool:
    """Whether it could stand at the top of a mod, as an option's own folder of tables cannot."""
    folder, _, rest = path.partition("/")
    layers = {each.partition("/")[0] for each in stock_tables().folders()}
    return not rest or folder in layers or rest == "campaign.csv"


@cache
def stock_tables() -> Mod:
    folders = sorted(path for path in TABLES.iterdir() if path.is_dir() and path.name != EXAMPLES)
    files = {f"{each.name}/{path}": data for each in folders for path, data in fetch(each).tables.items()}
    return Mod("tables", files)
