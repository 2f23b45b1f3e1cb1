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

_Frozen = tuple[tuple[str, tuple[tuple[str, bytes], ...], str, tuple[Problem, ...]], ...]


def check_mods(mods: Sequence[Mod]) -> list[Problem]:
    """Every problem that these mods, laid in this order, have in any campaign or battle."""
    return list(_check(_frozen(mods)))


def warnings_of(mods: Sequence[Mod]) -> tuple[Problem, ...]:
    """Whatever does nothing in mods that have no problem. None of it refuses a mod."""
    return _warn(_frozen(mods)) if mods else ()


@lru_cache(maxsize=64)
def _check(frozen: _Frozen) -> tuple[Problem, ...]:
    mods, problems = _thawed(frozen), Problems()
    for mod in mods:
        read_label(mod, problems)
    return _in_order([*problems.found, *loader.check(mods), *games.check(mods)])


@lru_cache(maxsize=64)
def _warn(frozen: _Frozen) -> tuple[Problem, ...]:
    mods = _thawed(frozen)
    return _in_order([*unread_files(mods), *unread_columns(mods), *idle_rows(mods)])


def _frozen(mods: Sequence[Mod]) -> _Frozen:
    return tuple((mod.name, tuple(mod.files.items()), mod.origin, mod.left_out) for mod in mods)


def _thawed(frozen: _Frozen) -> list[Mod]:
    return [Mod(name, dict(files), origin, left_out) for name, files, origin, left_out in frozen]


def _in_order(found: Iterable[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(dict.fromkeys(found), key=lambda each: (each.place.file, each.place.row or 0)))
