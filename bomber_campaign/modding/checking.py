"""Everything that is checked of a set of mods."""

from collections.abc import Sequence
from functools import lru_cache

from bomber_campaign.charts import loader
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import Problem, Problems
from bomber_campaign.modding.mod_label import read_label
from bomber_campaign.tabletop import games

_Frozen = tuple[str, tuple[tuple[str, bytes], ...], str, tuple[Problem, ...]]


def check_mods(mods: Sequence[Mod]) -> list[Problem]:
    """Every problem that these mods, laid in this order, have in any campaign or battle."""
    return list(_check(tuple((mod.name, tuple(mod.files.items()), mod.origin, mod.left_out) for mod in mods)))


@lru_cache(maxsize=64)
def _check(frozen: tuple[_Frozen, ...]) -> tuple[Problem, ...]:
    mods = [Mod(name, dict(files), origin, left_out) for name, files, origin, left_out in frozen]
    problems = Problems()
    for mod in mods:
        read_label(mod, problems)
    found = dict.fromkeys([*problems.found, *loader.check(mods), *games.check(mods)])
    return tuple(sorted(found, key=lambda problem: (problem.place.file, problem.place.row or 0)))
