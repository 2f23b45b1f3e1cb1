"""Modifiers and names, as the mission screen puts them."""

from collections.abc import Iterable

from bomber_campaign.english import signed
from bomber_campaign.referee.log import Modifier


def reasons(modifiers: Iterable[Modifier]) -> str:
    """Such as "−1 flaps out, +1 veteran pilot"."""
    return ", ".join(f"{signed(each.value)} {each.words}" for each in modifiers if each.value)


def prose(*sentences: str) -> str:
    return " ".join(each for each in sentences if each)


def short_gun_name(name: str) -> str:
    """One that fits a card on the board."""
    name = name.replace("Starboard", "Stbd")
    return name.removesuffix(" gun").removesuffix(" turret") if len(name) > 12 else name
