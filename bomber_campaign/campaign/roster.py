"""The men and aircraft of a tour."""

import unicodedata

from msgspec import Struct

from bomber_campaign.rules.state import AircraftFate, Fate

DEATHS = ("killed", "died_of_wounds", "lost_at_sea")
LONGEST_NAME = 60


class Crew(Struct, frozen=True):
    """One bomber's worth of a tour. Its men and its aircraft come and go."""

    id: int
    place: int
    """In the formation, from 1."""
    by_hand: bool = True
    """Flown by the player, and not the autopilot."""
    feet: int = 0
    speciality: str = ""
    """The type of target that it has studied, under `lead_crew`."""


class Airman(Struct, frozen=True):
    """`role` is his own station; a spare's is the last that he had."""

    role: str
    job: str
    name: str
    rank: str
    town: str
    age: int
    fate: Fate = "fit"
    id: int | None = None
    crew_id: int | None = 1
    """None for a spare."""
    away: int = 0
    """The raids that he is to miss. Afterwards he takes back his station, if he still has a crew."""
    trade: str = ""
    """Blank until he is enlisted, when it is that of his station."""
    earlier_missions: int = 0
    """Flown before he joined this tour."""
    earlier_kills: int = 0
    face: int | None = None
    """The number of the face chosen for him, if not the one that he came with."""

    @property
    def on_duty(self) -> bool:
        return self.fate == "fit" and self.crew_id is not None and not self.away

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
    crew_id: int | None = 1
    """None for one that no crew has."""
    earlier_missions: int = 0
    earlier_kills: int = 0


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
