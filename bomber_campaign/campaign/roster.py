"""The men and aircraft of a tour."""

import unicodedata

from msgspec import Struct

from bomber_campaign.rules.state import AircraftFate, Fate

DEATHS = ("killed", "died_of_wounds", "lost_at_sea")
LONGEST_NAME = 60


class Airman(Struct, frozen=True):
    role: str
    job: str
    name: str
    rank: str
    town: str
    age: int
    fate: Fate = "fit"
    id: int | None = None

    @property
    def surname(self) -> str:
        words = self.name.split()
        return words[-1] if words else self.job


class Bomber(Struct, frozen=True):
    name: str
    type: str
    art: str
    fate: AircraftFate = "serviceable"
    id: int | None = None


def name_problem(name: str) -> str:
    """Why a name cannot be used, or "" if it can."""
    length = len(one_line(name))
    if not length:
        return "A name cannot be empty."
    return f"A name can have at most {LONGEST_NAME} characters." if length > LONGEST_NAME else ""


def tidy_name(name: str) -> str:
    """Raises ValueError with the reason if it cannot be used."""
    if problem := name_problem(name):
        raise ValueError(problem)
    return one_line(name)


def one_line(words: str) -> str:
    shown = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in words)
    return " ".join(shown.split())
