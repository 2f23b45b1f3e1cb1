"""The slots in a modder's sentence, such as {target}."""

from collections.abc import Collection
from functools import lru_cache
from string import Formatter

from bomber_campaign.charts.problems import no_such


@lru_cache(maxsize=2048)
def slots_in(text: str) -> frozenset[str]:
    """Raises ValueError unless each is a bare name, so that filling it can do nothing else."""
    try:
        found = [(name, spec or how) for _, name, spec, how in Formatter().parse(text) if name is not None]
    except ValueError as error:
        raise ValueError("a { or } has lost its partner") from error
    if any(more or not name.isidentifier() for name, more in found):
        raise ValueError("a slot is one word in braces, such as {target}")
    return frozenset(name for name, _ in found)


def check_slots(text: str, allowed: Collection[str]) -> None:
    """Raises ValueError."""
    for name in sorted(slots_in(text)):
        if name not in allowed:
            raise ValueError(no_such("slot", name, sorted(allowed)))
