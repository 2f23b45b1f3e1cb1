"""The mods that the player can choose from: the examples, and those in the mods folder."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.charts.mods import EXAMPLES, Mod, stock_tables
from bomber_campaign.charts.problems import BadTables, Problem, Problems
from bomber_campaign.charts.reading.mod_files import is_ignored
from bomber_campaign.charts.reading.workbooks import workbook_of
from bomber_campaign.files import replace_file
from bomber_campaign.modding.checking import check_mods
from bomber_campaign.modding.mod_label import read_label
from bomber_campaign.modding.opening import open_mod
from bomber_campaign.paths import TABLES, mods_folder

_ORDER_FILE = "order.txt"


class InstalledMod(Struct, frozen=True):
    """A mod where it lies. One with any problem is refused whole, and has no `mod`."""

    name: str
    title: str
    description: str
    path: Path
    draft: Mod
    """Its files as they stand, sound or not."""
    problems: tuple[Problem, ...]
    needs: str = ""
    """The name of an earlier mod that it builds on, and cannot be played without."""

    @property
    def mod(self) -> Mod | None:
        return None if self.problems else self.draft

    @property
    def is_example(self) -> bool:
        return self.path.parent == TABLES / EXAMPLES

    @property
    def is_editable(self) -> bool:
        return self.path.is_dir() and not self.is_example

    def file(self, path: str) -> Path:
        """Where a file of a folder mod is, or would be. For a sheet, its workbook."""
        return Path(self.draft.origin, workbook_of(path) or path)


def installed_mods() -> list[InstalledMod]:
    """In the player's order, in which a later mod lies over an earlier one."""
    found: list[InstalledMod] = []
    for name, path in _sources().items():
        found.append(_look_at(name, path, found))
    return found


def find_mod(name: str) -> InstalledMod | None:
    return next((each for each in installed_mods() if each.name.casefold() == name.casefold()), None)


def changed_version(own: Mod) -> Mod | None:
    """The installed mod, if it is sound and no longer what a tour's `own` copy holds."""
    installed = find_mod(own.name)
    mod = installed.mod if installed else None
    return mod if mod and mod.files != own.files else None


def taken_names() -> set[str]:
    return {name.casefold() for name in _sources()}


def save_order(names: Iterable[str]) -> None:
    replace_file(mods_folder() / _ORDER_FILE, "".join(f"{name}\n" for name in names).encode(errors="replace"))


def _saved_order() -> list[str]:
    try:
        return (mods_folder() / _ORDER_FILE).read_text("utf-8-sig", errors="replace").splitlines()
    except OSError:
        return []


def _sources() -> dict[str, Path]:
    """The player's own mod hides an example of its name. A zip beside its folder keeps its .zip."""
    own = _mods_in(mods_folder())
    folders = {path.name.casefold() for path in own if path.is_dir()}
    sources = {path.name: path for path in _mods_in(TABLES / EXAMPLES)}
    for path in own:
        sources[path.name if path.is_dir() or path.stem.casefold() in folders else path.stem] = path
    places = {name: place for place, name in enumerate(_saved_order())}
    return dict(sorted(sources.items(), key=lambda item: places.get(item[0], len(places))))


def _mods_in(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if path.is_dir() or path.suffix.casefold() == ".zip"]
    except OSError:
        return []
    return sorted((path for path in paths if not is_ignored(path.name)), key=lambda p: p.name.casefold())


def _look_at(name: str, path: Path, earlier: Sequence[InstalledMod]) -> InstalledMod:
    try:
        read = open_mod(path)
    except BadTables as bad:
        return InstalledMod(name, name, "", path, Mod(name, {}, str(path)), bad.problems)
    mod = replace(read, name=name)
    label = read_label(mod, Problems())
    # The examples are proved sound before they ship, so listing them costs no time.
    problems = () if path.parent == TABLES / EXAMPLES else tuple(check_mods([mod]))
    needs = _foundation(mod, earlier) if problems else ""
    return InstalledMod(
        name, label.title or name, label.description, path, mod, () if needs else problems, needs
    )


def _foundation(mod: Mod, earlier: Sequence[InstalledMod]) -> str:
    """An earlier mod with a campaign of its own that this one adds to."""
    from_stock = set(stock_tables().folders())
    for each in earlier:
        shared = set(each.draft.folders()) & set(mod.folders()) - from_stock
        if each.mod and shared and not check_mods([each.mod, mod]):
            return each.name
    return ""
