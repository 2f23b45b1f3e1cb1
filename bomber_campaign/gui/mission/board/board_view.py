"""What the combat board shows. It holds no rules: whatever is legal is listed here."""

import math
from dataclasses import dataclass
from enum import Enum, auto

HOURS = {"12": 0, "1:30": 45, "3": 90, "6": 180, "9": 270, "10:30": 315}
HEIGHTS = ("low", "level", "high")
DIVE, CLIMB = "vertical dive", "vertical climb"
POSITIONS = (*(f"{hour} {height}" for hour in HOURS for height in HEIGHTS), DIVE, CLIMB)


class Scene(Enum):
    FIGHTERS = auto()  # the clock, with guns and fighters
    SKY = auto()  # the bomber alone, large, above the clouds
    FLAK = auto()
    BOMB_RUN = auto()


class Mode(Enum):
    WATCH = auto()
    AIM = auto()  # choose a gun, then a fighter
    PICK = auto()  # choose `BoardView.to_pick` fighters


@dataclass(frozen=True)
class FighterView:
    id: str
    name: str  # "Fw 190"
    art: str  # "fw190"
    position: str  # one of POSITIONS
    note: str = ""  # "ace · damaged"
    tip: str = ""
    pickable: bool = True

    def __post_init__(self) -> None:
        if self.position not in POSITIONS:
            raise ValueError(f'The board has no position "{self.position}"')


@dataclass(frozen=True)
class Shot:
    fighter: str
    needs: int | None  # the lowest roll that hits; None if no one roll says it
    chance: float  # from 0 to 1
    note: str = ""  # "passing shot", "spray"
    tip: str = ""


@dataclass(frozen=True)
class GunView:
    id: str  # "port" or "starboard" in the id puts its card on that side
    name: str
    station: str
    shots: tuple[Shot, ...] = ()  # every legal shot
    laid: tuple[Shot, ...] = ()  # the shot chosen; several for spray fire
    status: str = ""  # why it is not firing; "holding" or "cannot bear" if left empty
    tip: str = ""

    def shot_at(self, fighter: str) -> Shot | None:
        return next((shot for shot in self.shots if shot.fighter == fighter), None)

    @property
    def idle_words(self) -> str:
        return self.status or ("holding" if self.shots else "cannot bear")


@dataclass(frozen=True)
class BoardView:
    art: str = "b17f"
    damaged: frozenset[str] = frozenset()
    scene: Scene = Scene.FIGHTERS
    title: str = ""  # "Wave 1 of 2"
    subtitle: str = ""
    phases: tuple[str, ...] = ()
    phase: int | None = None  # index of the current one
    fighters: tuple[FighterView, ...] = ()
    guns: tuple[GunView, ...] = ()
    mode: Mode = Mode.WATCH
    to_pick: int = 0
    picked: tuple[str, ...] = ()
    picked_note: str = "driven off"
    coned: bool = False
    parachutes: int = 0  # open below the bomber
    banner: str = ""  # a result to show large when there is no clock: "30% on target"
    hit_chart: str = "M-1"

    def gun(self, gun_id: str | None) -> GunView | None:
        return next((gun for gun in self.guns if gun.id == gun_id), None)

    def chance_on(self, fighter: str) -> float | None:
        """The chance that at least one laid gun hits him, or None if none is laid on him."""
        misses = [1 - shot.chance for gun in self.guns for shot in gun.laid if shot.fighter == fighter]
        return 1 - math.prod(misses) if misses else None
