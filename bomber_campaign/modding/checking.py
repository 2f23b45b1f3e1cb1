"""Everything that is checked of a set of mods."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from bomber_campaign.charts import loader
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import Problem, Problems
from bomber_campaign.modding.idle_rows import idle_rows
from bomber_campaign.modding.mod_label import read_label
from bomber_campaign.modding.unread import unread_columns, unread_files
from bomber_campaign.tabletop import games


def check_mods(mods: Sequence[Mod]) -> list[Problem]:
    """Every problem that these mods, laid in this order, have in any campaign or battle."""
    return list(_check(tuple(mods)))


def warnings_of(mods: Sequence[Mod]) -> tuple[Problem, ...]:
    """Whatever does nothing in mods that have no problem. None of it refuses a mod."""
    return _warn(tuple(mods)) if mods else ()


@lru_cache(maxsize=64)
def _check(mods: tuple[Mod, ...]) -> tuple[Problem, ...]:
    problems = Problems()
    for mod in mods:
        read_label(mod, problems)
    return _in_order([*problems.found, *loader.check(mods), *games.check(mods)])


@lru_cache(maxsize=64)
def _warn(mods: tuple[Mod, ...]) -> tuple[Problem, ...]:
    return _in_order([*unread_files(mods), *unread_columns(mods), *idle_rows(mods)])


def _in_order(found: Iterable[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(dict.fromkeys(found), key=lambda each: (each.place.file, each.place.row or 0)))
