"""Pass mods around as zips."""

import io
import zipfile
from pathlib import Path

from bomber_campaign.charts.mods import ABOUT_FILE, read_mod
from bomber_campaign.files import replace_file
from bomber_campaign.modding.editor import csv_bytes
from bomber_campaign.modding.installed import InstalledMod
from bomber_campaign.paths import mods_folder

_PAPERS = ("readme", "licence", "license")


def export_zip(mod: InstalledMod, to: Path) -> None:
    """The mod's tables and any read-me, inside one folder. Raises OSError."""
    files = dict(mod.draft.files)
    if not any(path.casefold() == ABOUT_FILE for path in files):
        # This file is also what tells the mod's own folder from a campaign's.
        files[ABOUT_FILE] = csv_bytes([("setting", "value"), ("title", mod.title)])
    for paper in sorted(mod.path.iterdir()) if mod.path.is_dir() else ():
        if paper.stem.casefold() in _PAPERS and paper.is_file():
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
