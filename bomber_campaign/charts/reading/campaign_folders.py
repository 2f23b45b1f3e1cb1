"""Which campaigns there are, whose files count in each, and what each is based on."""

from collections.abc import Iterator, Sequence
from functools import cache

from bomber_campaign.charts.mods import BASE, NOT_THEATRES, Mod, stock_tables
from bomber_campaign.charts.problems import BadTables, Place, Problem, Problems, no_such
from bomber_campaign.charts.reading.merged import Merged
from bomber_campaign.charts.reading.table_kinds import table_of
from bomber_campaign.charts.reading.table_lines import Line
from bomber_campaign.charts.schema.setting_rows import Campaign


def theatre_ids(mods: Sequence[Mod] = ()) -> list[str]:
    """Every folder that has a campaign.csv, the base game first."""
    found = [
        folder
        for mod in (stock_tables(), *mods)
        for folder in mod.folders()
        if "/" not in folder and folder not in NOT_THEATRES and _campaign_files(mod, folder)
    ]
    return sorted(dict.fromkeys(found), key=lambda folder: (folder != "eighth", _is_optional(folder)))


def _campaign_files(mod: Mod, folder: str) -> dict[str, bytes]:
    return {file: data for file, data in mod.files_in(folder).items() if table_of(file).record is Campaign}


def campaign_lines(theatre_id: str, mods: Sequence[Mod]) -> dict[str, Line]:
    """The settings that a campaign's own folder gives, unchecked."""
    return _settings_in(theatre_id, laid_in(theatre_id, mods))


def _settings_in(folder: str, mods: Sequence[Mod]) -> dict[str, Line]:
    own = Merged()
    for mod in mods:
        own.lay(_campaign_files(mod, folder), Problems())
    return own.settings(Campaign)


@cache
def _is_optional(folder: str) -> bool:
    return folder != BASE and "optional" in _settings_in(folder, [stock_tables()])


def laid_in(folder: str, mods: Sequence[Mod]) -> tuple[Mod, ...]:
    """Whose files count in that folder. A mod's own campaign may be older than ours of the same id."""
    theirs = _settings_in(folder, mods)
    afresh = theirs.keys() & {"name", "based_on"} and "optional" not in theirs
    if afresh and _is_optional(folder):
        return tuple(mods)
    return (stock_tables(), *mods)


def ancestry(theatre_id: str, mods: Sequence[Mod]) -> Iterator[str]:
    """The theatre, then the one it is based on, and so on."""
    known = theatre_ids(mods)
    place = Place("tables")
    seen: list[str] = []
    while theatre_id:
        if theatre_id not in known:
            raise BadTables([Problem(place, "value" if seen else "", no_such("campaign", theatre_id, known))])
        if theatre_id in seen:
            raise BadTables([Problem(place, "value", f'"{theatre_id}" ends up based on itself')])
        seen.append(theatre_id)
        yield theatre_id
        line = campaign_lines(theatre_id, mods).get("based_on")
        theatre_id, place = (line.get("value").casefold(), line.place) if line else ("", place)
