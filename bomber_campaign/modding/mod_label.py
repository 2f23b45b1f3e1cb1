"""mod.csv: what a mod says of itself."""

from typing import Annotated

from msgspec import Struct

from bomber_campaign.charts.mods import ABOUT_FILE, Mod
from bomber_campaign.charts.problems import Problems
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.table_lines import read_sheet
from bomber_campaign.charts.reading.workbooks import as_a_file
from bomber_campaign.charts.schema.columns import About, Names, read_settings


class ModLabel(Struct, frozen=True):
    """How the mod is listed. Without this file it goes by its folder's name."""

    title: Annotated[str, About("Its name in the lists of mods.")] = ""
    description: Annotated[str, About("A sentence or two on what it changes.")] = ""
    author: Annotated[str, About("Who made it.")] = ""


def read_label(mod: Mod, problems: Problems) -> ModLabel:
    lines = {
        fold(line.get("setting")): line
        for path, data in mod.files.items()
        if as_a_file(path).casefold() == ABOUT_FILE
        for line in read_sheet(mod.reported(path), data, ("setting", "value"), problems)
    }
    return read_settings(ModLabel, lines, Names(), problems) or ModLabel()


def title_of(mod: Mod) -> str:
    return read_label(mod, Problems()).title or mod.name
