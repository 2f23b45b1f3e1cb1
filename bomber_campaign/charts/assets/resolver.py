"""Find a drawing, picture or sound by its name: in the mods, the last first, and then in resources/."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath

from msgspec import Struct

from bomber_campaign.charts.assets.asset_kinds import AssetKind, asset_kind
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import Place, Problem
from bomber_campaign.paths import RESOURCES


class Asset(Struct, frozen=True):
    """A file that is fit to use. Two with the same contents are equal, so it can be the key of a cache."""

    name: str
    data: bytes

    @property
    def text(self) -> str:
        return self.data.decode("utf-8-sig")


class Assets:
    """A mod's file may be in any of its folders, and goes by its name alone: `B25.svg` answers to `b25`."""

    def __init__(self, mods: Sequence[Mod] = ()) -> None:
        self._own = {
            _file_name(path): (mod.reported(path), data) for mod in mods for path, data in mod.assets.items()
        }
        self._left_out = [problem for mod in mods for problem in mod.left_out]

    def find(self, kind: AssetKind, name: str, folder: str) -> Asset | None:
        """`folder` is where resources/ keeps the game's own. A mod's file that is unfit is passed over."""
        return self.in_mods(kind, name) or _stock(folder, _file_name(name, kind))

    def in_mods(self, kind: AssetKind, name: str) -> Asset | None:
        file = _file_name(name, kind)
        if file not in self._own or _fault(kind, self._own[file][1]):
            return None
        return Asset(file.removesuffix(kind.suffix), self._own[file][1])

    def names(self, kind: AssetKind, folder: str) -> list[str]:
        files = (*self._own, *_stock_files(folder))
        return [file.removesuffix(kind.suffix) for file in files if file.endswith(kind.suffix)]

    def files(self) -> list[str]:
        """The mods' files, by the names that problem reports give them."""
        return [reported for reported, _ in self._own.values()]

    def refusals(self) -> list[Problem]:
        """Each of the mods' files that will not be used, and why."""
        faults = [(file, _fault(asset_kind(file), data)) for file, data in self._own.values()]
        return self._left_out + [Problem(Place(file), "", cause) for file, cause in faults if cause]

    def refusal(self, kind: AssetKind, name: str) -> Problem | None:
        """Why a file that a table names will not be used, if it is there and unfit."""
        file = _file_name(name, kind)
        return next((each for each in self.refusals() if _file_name(each.place.file) == file), None)


def _file_name(name: str, kind: AssetKind | None = None) -> str:
    file = PurePosixPath(name.replace("\\", "/").casefold()).name
    return file.removesuffix(kind.suffix) + kind.suffix if kind else file


@lru_cache(maxsize=256)
def _fault(kind: AssetKind, data: bytes) -> str:
    """Asked of a tour's own copy too, since a save may be a stranger's."""
    if len(data) > kind.most_bytes:
        return kind.too_large
    try:
        kind.check(data)
    except ValueError as error:
        return str(error)
    return ""


@cache
def _stock_files(folder: str) -> dict[str, Path]:
    return {path.name.casefold(): path for path in (RESOURCES / folder).glob("*.*")}


@lru_cache(maxsize=256)
def _stock(folder: str, file: str) -> Asset | None:
    path = _stock_files(folder).get(file)
    return Asset(path.stem, path.read_bytes()) if path else None
