"""Pass mods around as zips."""

import io
import zipfile
from pathlib import Path

from bomber_campaign.charts.mods import ABOUT_FILE, read_mod
from bomber_campaign.charts.reading.mod_files import PAPERS
from bomber_campaign.charts.reading.workbooks import as_a_file, workbook_of
from bomber_campaign.files import replace_file
from bomber_campaign.modding.editor import csv_bytes
from bomber_campaign.modding.installed import InstalledMod
from bomber_campaign.paths import mods_folder


def export_zip(mod: InstalledMod, to: Path) -> None:
    """The mod's files and any read-me, inside one folder. Raises OSError."""
    files: dict[str, bytes] = {}
    for path, data in mod.draft.files.items():
        if workbook_of(path) and mod.path.is_dir():
            files[workbook_of(path)] = mod.file(path).read_bytes()
        else:
            files[as_a_file(path)] = data
    if not any(as_a_file(path).casefold() == ABOUT_FILE for path in mod.draft.files):
        # This file is also what tells the mod's own folder from a campaign's.
        files[ABOUT_FILE] = csv_bytes([("setting", "value"), ("title", mod.title)])
    for paper in sorted(mod.path.iterdir()) if mod.path.is_dir() else ():
        if paper.stem.casefold() in PAPERS and paper.is_file():
            files[paper.name] = paper.read_bytes()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(f"{to.stem.lstrip('.~$') or 'mod'}/{path}", data)
    replace_file(to, packed.getvalue())


def installed_path(source: Path) -> Path:
    return mods_folder() / f"{source.stem}.zip"


def install_zip(source: Path) -> Path:
    """The zip is copied whole and never unpacked. Raises BadTables if it is unreadable, or OSError."""
    read_mod(source)
    replace_file(installed_path(source), source.read_bytes())
    return installed_path(source)
