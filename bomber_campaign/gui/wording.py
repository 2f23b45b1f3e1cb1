"""Turns of phrase that several screens share."""

from datetime import date

from bomber_campaign.records.rows import Airman

_MONTHS = "January February March April May June July August September October November December"


def mission_word(air_force: str) -> str:
    return "operation" if air_force == "raf" else "mission"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def long_date(day: date) -> str:
    """In English, whatever the system's language, like the rest of the game."""
    return f"{day.day} {_MONTHS.split()[day.month - 1]} {day.year}"


def ranked(man: Airman) -> str:
    return f"{man.rank} {man.name}".strip()


def sentence(words: str) -> str:
    """With a capital, and the rest left as it is."""
    return words[:1].upper() + words[1:]
