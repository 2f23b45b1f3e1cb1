"""A worker is sent a fresh copy of the mods with every batch, so it knows them again by their contents."""

from functools import lru_cache

import msgspec

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.theatre import Theatre


def kept_theatre(theatre_id: str, mods: tuple[Mod, ...]) -> Theatre:
    """A campaign's tables, loaded once however many batches are flown with them."""
    return _load(theatre_id, msgspec.msgpack.encode(mods))


@lru_cache(maxsize=12)
def _load(theatre_id: str, mods: bytes) -> Theatre:
    return load_theatre(theatre_id, msgspec.msgpack.decode(mods, type=list[Mod]))
