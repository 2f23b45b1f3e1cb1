"""Which rules a mission was flown under, so that a return can say."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256

from bomber_campaign.campaign.post.mission_return import RulesFlown
from bomber_campaign.charts.mods import TABLETOP, Mod, folder_of, stock_tables

EDITION = 1
"""Raise it when a change to the rules' code makes the same rolls and answers fly another mission."""


def rules_flown(mods: Sequence[Mod]) -> RulesFlown:
    names = tuple(mod.name[:200] for mod in mods)
    return RulesFlown(EDITION, _stock_digest(), names, _digest(mods) if any(map(_tables, mods)) else "")


@cache
def _stock_digest() -> str:
    return _digest([stock_tables()])


def _tables(mod: Mod) -> list[tuple[str, bytes]]:
    """A mod's name, label, drawings and sounds never touch the dice."""
    files = ((path, data) for path, data in mod.files.items() if folder_of(path) not in ("", TABLETOP))
    return sorted((path.casefold(), data) for path, data in files)


def _digest(mods: Sequence[Mod]) -> str:
    """Line endings change as files pass between systems, so they do not count."""
    digest = sha256()
    for path, data in (table for mod in mods for table in _tables(mod)):
        digest.update(b"\0".join([path.encode(), *data.splitlines(), b"\0"]))
    return digest.hexdigest()[:16]
