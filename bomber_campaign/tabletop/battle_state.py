"""The state that all three battles share: aircraft, their damage, and the score."""

from fractions import Fraction
from typing import Final, Literal, NamedTuple

from msgspec import Struct

Side = Literal["bombers", "interceptors"]
BOMBERS: Final = "bombers"
INTERCEPTORS: Final = "interceptors"
SIDES: Final[tuple[Side, Side]] = (BOMBERS, INTERCEPTORS)

Role = Literal["bomber", "escort", "interceptor"]
Level = Literal["basic", "standard", "advanced"]
LEVELS: Final[tuple[Level, ...]] = ("basic", "standard", "advanced")

FOR_GOOD: Final = 9999
"""The expiry turn of a condition that never ends."""


class Pose(NamedTuple):
    """An axial hex, or millimetres east and south; degrees clockwise from east; and altitude."""

    x: int
    y: int
    heading: int
    level: int = 0


class PlannedCard(NamedTuple):
    """A manoeuvre card and the speed it is flown at."""

    card: str
    fast: bool


class Craft(Struct, omit_defaults=True):
    id: str
    type: str
    role: Role
    formation: str
    pose: Pose
    limit: int
    """The damage that destroys it."""
    state: Literal["flying", "exited", "destroyed"] = "flying"
    damage: int = 0
    engines_lost: int = 0
    climb_marks: int = 0
    casualties: list[str] = []
    conditions: dict[str, int] = {}
    """Each with the last turn on which it holds."""
    trail: tuple[tuple[int, int], ...] = ()
    """Where its last move began, and the places it passed."""
    targets: dict[str, str] = {}
    """What each gun is laid on."""

    # The Convention Game
    since_turning: int = FOR_GOOD
    """Straight hexes flown since its last turn, slip or half loop."""
    engine_hit_on: int = 0
    order: str = ""
    doomed_by: str = ""
    """The flight to credit if it crashes later."""

    # Gun Arcs
    flown: list[PlannedCard] = []
    """Its last two cards."""
    plans: list[PlannedCard] = []
    loaded: bool = False
    dropping: bool = False
    manning: dict[str, str] = {}
    """The gun that the survivor of each pair of gunners has moved to."""
    fired: list[str] = []

    @property
    def side(self) -> Side:
        return INTERCEPTORS if self.role == "interceptor" else BOMBERS

    @property
    def title(self) -> str:
        return f"{self.type} {self.id}"

    @property
    def flying(self) -> bool:
        return self.state == "flying"


class Score(Struct, frozen=True):
    """Points for a side or a flight, divided among `shares`."""

    who: str
    why: str
    whole: int
    shares: int = 1

    @property
    def points(self) -> Fraction:
        return Fraction(self.whole, self.shares)


class Burst(Struct, frozen=True):
    """An explosion's cloud, or a bomb card, with the turn it came on and whom it is credited to."""

    pose: Pose
    turn: int
    by: str = ""


class Battle(Struct, omit_defaults=True):
    aircraft: list[Craft]
    turn: int = 1
    phase: int = 0
    over: bool = False
    scores: list[Score] = []
    bursts: list[Burst] = []

    def craft(self, name: str) -> Craft:
        for craft in self.aircraft:
            if craft.id == name:
                return craft
        raise LookupError(f'no aircraft "{name}"')

    def flying(self, role: Role | None = None) -> list[Craft]:
        return [each for each in self.aircraft if each.state == "flying" and role in (None, each.role)]

    def enemies_of(self, craft: Craft) -> list[Craft]:
        german = craft.role == "interceptor"
        return [each for each in self.flying() if (each.role == "interceptor") != german]

    def formations(self, side: Side) -> list[str]:
        return list(dict.fromkeys(craft.formation for craft in self.aircraft if craft.side == side))

    def points(self, who: str | None = None) -> Fraction:
        return sum((score.points for score in self.scores if who in (None, score.who)), Fraction())

    def expire_conditions(self) -> None:
        for craft in self.aircraft:
            craft.conditions = {name: last for name, last in craft.conditions.items() if last > self.turn}


class Setup(Struct, frozen=True):
    """What is settled before a battle begins."""

    game: str
    side: Side | None = None
    """The player's side, or None to watch."""
    level: Level = "standard"
    options: tuple[str, ...] = ()
    flights: int = 0
    """How many of the interceptors' formations the player flies; 0 is all."""
    seed: int = 0


class BattleShot(Struct, frozen=True):
    """An attack that a gun could make, and its odds."""

    gun: str
    target: str
    range: int
    dice: str
    chance: float
    """Of doing any damage, or of hitting at least once."""
    expected: float


class Datum(Struct, frozen=True):
    """A line of an aircraft's data card. `lost` marks what damage has taken from it."""

    label: str
    value: str
    lost: bool = False


class Verdict(Struct, frozen=True):
    winner: Side | None
    reason: str
