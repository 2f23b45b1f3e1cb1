"""What the workshop has open: a mod or the printed tables, a campaign, and one file."""

from ..charts.layers import theatre_ids
from ..charts.loader import load_theatre
from ..charts.mods import Mod, folder_of, stock_tables
from ..charts.problems import Problem
from ..charts.theatre import Theatre
from .installed import Installed, installed_mods, save_order
from .listing import Listing, list_file, printed_files
from .shapes import folders_under

_FIRST_FILE = "base/P-1_nose.csv"


class Bench:
    def __init__(self) -> None:
        self.installed: list[Installed] = []
        self._name = ""
        self._theatre_id = ""
        self._path = _FIRST_FILE

    def reload(self) -> bool:
        """Read the mods again. Returns whether anything has changed."""
        before, self.installed = self.installed, installed_mods()
        return before != self.installed

    @property
    def mod(self) -> Installed | None:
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
    def sound_mods(self) -> list[Mod]:
        return [] if self.problems else self.drafts

    @property
    def theatre_id(self) -> str:
        known = theatre_ids(self.drafts)
        return self._theatre_id if self._theatre_id in known else known[0]

    def theatre(self) -> Theatre | None:
        """None while the mod is refused."""
        return None if self.problems else load_theatre(self.theatre_id, self.drafts)

    def own_files(self) -> list[str]:
        return sorted(self.mod.draft.files, key=lambda path: not folder_of(path)) if self.mod else []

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
        return bool(self.mod and self.mod.is_editable and self.is_own)

    def listing(self) -> Listing:
        source = self.mod.draft if self.mod and self.is_own else stock_tables()
        return list_file(source, self.path, self.theatre_id)

    def path_of(self, problem: Problem) -> str:
        """The file that a problem is in, or "" if it is in no one file."""
        for mod in (*self.drafts[-1:], stock_tables()):
            for path in mod.files:
                if mod.reported(path) == problem.place.file:
                    return path
        return ""

    def open_mod(self, name: str) -> None:
        self._name = name
        if (own := self.own_files()) and not self.is_own:
            self.open_file(own[0])
        elif own:
            self.open_file(self.path)

    def open_campaign(self, theatre_id: str) -> None:
        self._theatre_id = theatre_id

    def open_file(self, path: str) -> None:
        """A file of another campaign takes the bench to that campaign."""
        self._path, folder = path, folder_of(path)
        if folder in theatre_ids(self.drafts) and folder not in folders_under(self.theatre_id, self.drafts):
            self._theatre_id = folder

    def move_mod(self, places: int) -> None:
        """Raises OSError if the order cannot be saved."""
        names = [each.name for each in self.installed]
        at = names.index(self._name)
        names.insert(max(0, at + places), names.pop(at))
        save_order(names)


def _layered(path: str) -> tuple[str, str]:
    return folder_of(path), path.casefold().rpartition("/")[2]
