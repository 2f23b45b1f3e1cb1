"""What the player can ask for between raids. Nothing comes of a wish until he accepts the whole plan."""

from collections.abc import Sequence

from msgspec import Struct

# The kinds of decision. They are stored, so they never change.
INCIDENT, REPLACEMENT, GIFT, TARGET, FAVOUR = "incident", "replacement", "gift", "target", "favour"
PLACE, WORK, SHIP, FIT = "place", "work", "ship", "fit"
SEAT, POST, REST = MOVES = "seat", "post", "rest"


class Wish(Struct, frozen=True, omit_defaults=True):
    """`man` and `crew` are ids, or 0 where it concerns none."""

    kind: str
    answer: str = ""
    man: int = 0
    crew: int = 0
    order: tuple[str, ...] = ()
    refused: bool = False
    """For a favour: that it is not to be bought."""


def seat(man: int, crew: int, station: str) -> Wish:
    """He flies there tomorrow. A spare only stands in, and the station's own man rests."""
    return Wish(SEAT, station, man, crew)


def post(man: int, crew: int, station: str) -> Wish:
    """The station becomes his own. Whoever had it takes his in exchange if he can, or else is a spare."""
    return Wish(POST, station, man, crew)


def rest(man: int) -> Wish:
    """He is stood down for one raid, and a spare or a new man takes his place."""
    return Wish(REST, man=man)


def work(crew: int, jobs: Sequence[str]) -> Wish:
    """The order in which the jobs on that crew's bomber are done."""
    return Wish(WORK, crew=crew, order=tuple(jobs))
