"""Make mods in the mods folder, and change their files so that a spreadsheet reads them rightly."""

import csv
import io
import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from bomber_campaign.charts.mods import ABOUT_FILE, Mod, folder_of, stock_tables
from bomber_campaign.charts.problems import Problems
from bomber_campaign.charts.reading.cells import guard, spoiled, unguard
from bomber_campaign.charts.reading.csv_grid import Grid
from bomber_campaign.charts.reading.workbooks import as_a_file
from bomber_campaign.english import slug
from bomber_campaign.files import replace_file
from bomber_campaign.modding.campaign_workbook import campaign_workbooks
from bomber_campaign.modding.installed import InstalledMod, taken_names
from bomber_campaign.modding.mod_label import read_label
from bomber_campaign.modding.shapes import grid_of
from bomber_campaign.paths import mods_folder


class ChangedMeanwhile(OSError):
    """Another program has saved the file since it was read, and its work must not be overwritten."""


_history: defaultdict[Path, list[tuple[Path, bytes | None, bytes | None]]] = defaultdict(list)
"""By mod, each file that was changed, with what it held before and after. It outlives any screen."""


class ModEditor:
    """Every change is saved at once, and can be undone until the game closes. Each may raise OSError."""

    def __init__(self, decimal_comma: bool = False) -> None:
        self._decimal_comma = decimal_comma

    def new_mod(self, path: str, title: str) -> str:
        """Start a mod from one stock file. Returns its name."""
        about = self._about(f"My {title}", f"My own version of {title}.")
        return _create(f"my {title}", {ABOUT_FILE: about, path: self._stock_copy(path)})

    def copy_mod(self, mod: Mod) -> str:
        """An editable copy of an example or a zip, in which each sheet is a CSV file. Returns its name."""
        label = read_label(mod, Problems())
        tables = {path: data for path, data in mod.tables.items() if folder_of(path)}
        files = mod.assets | {as_a_file(path): self._rewritten(path, data) for path, data in tables.items()}
        about = self._about(f"{label.title or mod.name} (my copy)", label.description, label.author)
        return _create(f"my {mod.name}", {ABOUT_FILE: about, **files})

    def workbook_mod(self, theatre_id: str, mods: Sequence[Mod], campaign: str) -> str:
        """A mod that holds a whole campaign, as these mods leave it. Returns its name."""
        about = self._about(f"{campaign} (my workbook)", "The whole campaign, with a sheet for each table.")
        return _create(
            f"my {theatre_id} workbook", {ABOUT_FILE: about, **campaign_workbooks(theatre_id, mods)}
        )

    def add_file(self, mod: InstalledMod, path: str) -> None:
        _save(mod, path, None, self._stock_copy(path))

    def remove_file(self, mod: InstalledMod, path: str) -> None:
        _save(mod, path, mod.draft.files[path], None)

    def set_cell(self, mod: InstalledMod, path: str, number: int, column: int, text: str) -> None:
        def put(grid: Grid) -> None:
            row = grid.rows[number - 1]
            row += [""] * (column + 1 - len(row))
            row[column] = guard(text.strip())

        self._change(mod, path, put)

    def repeat_row(self, mod: InstalledMod, path: str, number: int) -> None:
        self._change(mod, path, lambda grid: grid.rows.insert(number, list(grid.rows[number - 1])))

    def delete_row(self, mod: InstalledMod, path: str, number: int) -> None:
        self._change(mod, path, lambda grid: grid.rows.pop(number - 1))

    def can_undo(self, mod: InstalledMod) -> bool:
        return bool(_history[mod.path])

    def undo(self, mod: InstalledMod) -> None:
        """A change that cannot be written back stays to be tried again, unless its file has moved on."""
        if changes := _history[mod.path]:
            file, before, after = changes[-1]
            try:
                _swap(file, after, before)
            except ChangedMeanwhile:
                changes.pop()
                raise
            changes.pop()

    def _change(self, mod: InstalledMod, path: str, change: Callable[[Grid], object]) -> None:
        grid = grid_of(path, mod.draft.files[path])
        change(grid)
        _save(mod, path, mod.draft.files[path], csv_bytes(grid.rows, self._decimal_comma))

    def _stock_copy(self, path: str) -> bytes:
        return self._rewritten(path, stock_tables().files[path])

    def _rewritten(self, path: str, data: bytes) -> bytes:
        rows = grid_of(path, data).rows
        return csv_bytes(rows, self._decimal_comma) if rows else data

    def _about(self, title: str, description: str, author: str = "") -> bytes:
        settings = {"setting": "value", "title": title, "description": description, "author": author}
        return csv_bytes(([name, guard(value)] for name, value in settings.items()), self._decimal_comma)


def _save(mod: InstalledMod, path: str, before: bytes | None, after: bytes | None) -> None:
    _swap(mod.file(path), before, after)
    _history[mod.path].append((mod.file(path), before, after))


def _swap(file: Path, expected: bytes | None, data: bytes | None) -> None:
    if (file.read_bytes() if file.exists() else None) != expected:
        raise ChangedMeanwhile(f"{file.name} has just been saved by another program, and is left as it is.")
    if data is None:
        file.unlink()
    else:
        replace_file(file, data)


def _create(title: str, files: dict[str, bytes]) -> str:
    stem, taken = slug(title), taken_names()
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    name = next(name for name in names if name not in taken and not (mods_folder() / name).exists())
    for path, data in files.items():
        replace_file(mods_folder() / name / path, data)
    return name


def csv_bytes(rows: Iterable[Sequence[str]], decimal_comma: bool = False) -> bytes:
    """Excel needs the byte-order mark to see UTF-8, and semicolons wherever it writes 1,5 for 1.5."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    writer.writerows([_kept_as_text(cell, decimal_comma) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _kept_as_text(cell: str, decimal_comma: bool) -> str:
    """A spoiled cell is left as it is, so that it is still reported."""
    if decimal_comma and re.fullmatch(r"-?\d+\.\d+", cell):
        return cell.replace(".", ",")
    return cell if spoiled(cell := cell.strip()) else guard(unguard(cell))
