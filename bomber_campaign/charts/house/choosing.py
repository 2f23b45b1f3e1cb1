"""Which options a campaign offers, and which of them go together."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from bomber_campaign.charts.house.house_rows import OptionRow
from bomber_campaign.charts.house.house_rules import HouseRules
from bomber_campaign.charts.house.house_tables import listed_in
from bomber_campaign.charts.mods import OPTION_LAYERS, Mod
from bomber_campaign.charts.problems import BadTables, no_such
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.layers import defined_anywhere
from bomber_campaign.charts.theatre import Theatre


@lru_cache(maxsize=64)
def options_for(theatre: Theatre) -> tuple[OptionRow, ...]:
    """Those to offer, in order: they change something in this campaign, and its mods leave them playable."""
    house = theatre.house
    offered = [option for option in house.applying if not house.options[option].always]
    if theatre.modded and not _loads(theatre, offered):
        offered = [option for option in offered if _loads(theatre, with_needs(house, [option]))]
    return tuple(house.options[option] for option in offered)


def _loads(theatre: Theatre, options: Sequence[str]) -> bool:
    try:
        theatre.under(options)
    except BadTables:
        return False
    return True


def needs_of(house: HouseRules, option: str) -> list[str]:
    return [name for name in map(fold, listed_in(house.options[option].needs)) if name in house.applying]


def conflicts_of(house: HouseRules, option: str) -> list[str]:
    """Whichever of the two rows says so."""
    named = {key: [*map(fold, listed_in(row.conflicts))] for key, row in house.options.items()}
    return [other for other in house.applying if other in named[option] or option in named[other]]


def with_needs(house: HouseRules, options: Iterable[str]) -> tuple[str, ...]:
    wanted = list(options)
    for option in wanted:
        wanted += [name for name in needs_of(house, option) if name not in wanted]
    return tuple(option for option in house.options if option in wanted)


def check_options(house: HouseRules, options: Collection[str]) -> None:
    """Raises ValueError. One that does not apply to the campaign does no harm."""
    for option in options:
        if option not in house.options:
            raise ValueError(no_such("option", option, house.options))
    for option in (option for option in house.applying if option in options):
        if lacking := [name for name in needs_of(house, option) if name not in options]:
            raise ValueError(f"{option} needs {lacking[0]} too")
        if clashing := [name for name in conflicts_of(house, option) if name in options]:
            raise ValueError(f"{option} cannot be used with {clashing[0]}")


def touched_by(mods: Sequence[Mod]) -> set[str]:
    """The options for which these mods have tables."""
    folders = (folder for mod in mods for folder in mod.folders())
    return {folder.removeprefix(OPTION_LAYERS) for folder in folders if folder.startswith(OPTION_LAYERS)}


def stock_option_names() -> dict[str, str]:
    """By id, for a history that is read without its tables."""
    ids, names = (defined_anywhere((), OptionRow, column) for column in ("option", "name"))
    return dict(zip(ids, names, strict=True))
