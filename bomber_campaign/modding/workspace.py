"""What the workshop has open: a mod or the printed tables, a campaign, and one file."""

import os
from contextlib import suppress
from pathlib import Path

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import TABLETOP, Mod, folder_of, stock_tables
from bomber_campaign.charts.problems import Problem
from bomber_campaign.charts.reading.campaign_folders import campaign_lines, theatre_ids
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.mod_files import is_ignored
from bomber_campaign.charts.reading.workbooks import workbook_of
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.modding.checking import warnings_of
from bomber_campaign.modding.installed import InstalledMod, installed_mods, save_order
from bomber_campaign.modding.listing import Listing, RowOdds, list_file, printed_files
from bomber_campaign.modding.shapes import folders_under
from bomber_campaign.paths import mods_folder

_FIRST_FILE = "base/P-1_nose.csv"
_MOST_WATCHED = 5_000


class Workspace:
    def __init__(self) -> None:
        self.installed: list[InstalledMod] = []
        self._name = ""
        self._theatre_id = ""
        self._path = _FIRST_FILE
        self._stamps: list[tuple[str, int, int]] = []
        self._loaded: tuple[list[Mod], Theatre] | None = None

    def is_stale(self) -> bool:
        """Whether any file in the mods folder has been touched since it was read. This is cheap."""
        return _stamps() != self._stamps

    def reload(self) -> bool:
        """Read the mods again. Returns whether anything has changed."""
        self._stamps = _stamps()
        before, self.installed = self.installed, installed_mods()
        return before != self.installed

    @property
    def mod(self) -> InstalledMod | None:
        """None while the printed tables are open."""
        return next((each for each in self.installed if each.name == self._name), None)

    @property
    def drafts(self) -> list[Mod]:
        """The open mod as it stands, after any that it needs."""
        wanted = (self.mod.needs, self.mod.name) if self.mod else ()
        return [each.draft for each in self.installed if each.name in wanted]

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self.mod.problems if self.mod else ()

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return warnings_of(self.sound_mods)

    @property
    def findings(self) -> tuple[Problem, ...]:
        """Only a mod with no problems is looked over for warnings."""
        return self.problems or self.warnings

    @property
    def sound_mods(self) -> list[Mod]:
        return [] if self.problems else self.drafts

    @property
    def theatre_id(self) -> str:
        known = theatre_ids(self.drafts)
        return self._theatre_id if self._theatre_id in known else known[0]

    def theatre(self) -> Theatre | None:
        """None while the mod is refused."""
        if self.problems:
            return None
        if not self._loaded or self._loaded[0] != self.drafts or self._loaded[1].id != self.theatre_id:
            self._loaded = self.drafts, load_theatre(self.theatre_id, self.drafts)
        return self._loaded[1]

    def campaign_name(self, theatre_id: str) -> str:
        line = campaign_lines(theatre_id, self.drafts).get("name")
        return (line and line.get("value")) or theatre_id

    def forcible(self, odds: RowOdds) -> str:
        """The id of a row's chart, if a practice mission can be made to roll that row; otherwise ""."""
        theatre = self.theatre() if odds.naturals and not folder_of(self.path).startswith(TABLETOP) else None
        return (
            next((name for name in theatre.charts if fold(name) == fold(odds.chart)), "") if theatre else ""
        )

    def own_files(self) -> list[str]:
        return sorted(self.mod.draft.tables, key=lambda path: not folder_of(path)) if self.mod else []

    def other_files(self) -> list[str]:
        own = {_layered(path) for path in self.own_files()}
        return [path for path in printed_files(self.theatre_id, self.drafts) if _layered(path) not in own]

    @property
    def path(self) -> str:
        """The file that was chosen, or the nearest to it. A save by rename takes it away for a moment."""
        if self._path in self.own_files():
            return self._path
        files = self.own_files() + self.other_files()
        namesakes = [path for path in files if _layered(path)[1] == _layered(self._path)[1]]
        return self._path if self._path in files else (namesakes or files)[0]

    @property
    def is_own(self) -> bool:
        return self.path in self.own_files()

    @property
    def is_editable(self) -> bool:
        return bool(self.mod and self.mod.is_editable and self.is_own and not workbook_of(self.path))

    def listing(self) -> Listing:
        source = self.mod.draft if self.mod and self.is_own else stock_tables()
        return list_file(source, self.path, self.theatre_id)

    def path_of(self, problem: Problem) -> str:
        """The file that a problem is in, or "" if it is in no one file."""
        for mod in (*self.drafts[-1:], stock_tables()):
            for path in mod.tables:
                if mod.reported(path) == problem.place.file:
                    return path
        return ""

    def open_mod(self, name: str) -> None:
        self._name = name
        if own := self.own_files():
            self.open_file(self.path if self.is_own else own[0])

    def open_campaign(self, theatre_id: str) -> None:
        self._theatre_id = theatre_id

    def open_file(self, path: str) -> None:
        """A file of another campaign takes the workspace to that campaign."""
        self._path, folder = path, folder_of(path)
        if folder in theatre_ids(self.drafts) and folder not in folders_under(self.theatre_id, self.drafts):
            self._theatre_id = folder

    def move_mod(self, places: int) -> None:
        """Raises OSError if the order cannot be saved."""
        names = [each.name for each in self.installed]
        at = names.index(self._name)
        names.insert(max(0, at + places), names.pop(at))
        save_order(names)


def _stamps() -> list[tuple[str, int, int]]:
    stamps: list[tuple[str, int, int]] = []
    for folder, folders, files in os.walk(mods_folder(), followlinks=True):
        folders[:] = [name for name in folders if not is_ignored(name) and len(stamps) < _MOST_WATCHED]
        for path in (Path(folder, name) for name in (*folders, *files) if not is_ignored(name)):
            with suppress(OSError):
                status = path.stat()
                stamps.append((str(path), status.st_mtime_ns, status.st_size))
    return stamps


def _layered(path: str) -> tuple[str, str]:
    return folder_of(path), path.casefold().rpartition("/")[2]
