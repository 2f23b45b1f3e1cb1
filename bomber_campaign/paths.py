"""Where the game's own data and the player's files live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent

# An editable install also holds a copy of the data, which goes stale, so a checkout comes first.
_DATA = _PACKAGE.parent if (_PACKAGE.parent / "tables" / "base").is_dir() else _PACKAGE / "data"

TABLES = _DATA / "tables"
RESOURCES = _DATA / "resources"
DOCS = _DATA / "docs"


def home() -> Path:
    """The folder of the player's tours, mods, settings and log. It may not exist yet."""
    chosen = os.environ.get("BOMBER_CAMPAIGN_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("bomber-campaign", appauthor=False)


def tours_folder() -> Path:
    return home() / "tours"


def mods_folder() -> Path:
    return home() / "mods"
