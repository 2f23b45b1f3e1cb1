"""What the combat board shows, and what may be chosen on it. It holds no rules: what is legal is listed."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from msgspec.structs import replace

from bomber_campaign.charts.assets.resolver import Asset
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.access.speech import spoken
from bomber_campaign.gui.mission.ship.ship_view import UNSCARRED, Scars
from bomber_campaign.records.strike.bomb_fall import Strike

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
class ShotView:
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
    number: int  # its gunner's in the crew list, and so its key
    shots: tuple[ShotView, ...] = ()  # every legal shot
    laid: tuple[ShotView, ...] = ()  # the shot chosen; several for spray fire
    status: str = ""  # why it is not firing; "holding" or "cannot bear" if left empty
    tip: str = ""

    def shot_at(self, fighter: str) -> ShotView | None:
        return next((shot for shot in self.shots if shot.fighter == fighter), None)

    @property
    def idle_words(self) -> str:
        return self.status or ("holding" if self.shots else "cannot bear")


@dataclass(frozen=True)
class TargetView:
    strike: Strike
    drawing: Asset

    @property
    def unbombed(self) -> "TargetView":
        return TargetView(replace(self.strike, on_target=False, percent=None), self.drawing)


@dataclass(frozen=True)
class BoardView:
    art: str = "b17f"
    scars: Scars = UNSCARRED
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
    sky: tuple[str, ...] = ()
    parachutes: int = 0  # open below the bomber
    banner: str = ""  # a result to show large when there is no clock: "30% on target"
    target: TargetView | None = None  # the ground below, in place of the sky
    hit_chart: str = "M-1"
    marked: tuple["BoardItem", ...] = ()  # what the roll in hand is for

    def gun(self, gun_id: str | None) -> GunView | None:
        return next((gun for gun in self.guns if gun.id == gun_id), None)

    def bearing_on(self, gun_id: str | None, fighter: str) -> GunView | None:
        """That gun if it can fire at him, or else its gunner's other gun if that can."""
        chosen = self.gun(gun_id)
        his = [chosen, *(gun for gun in self.guns if gun.station == chosen.station)] if chosen else []
        return next((gun for gun in his if gun.shot_at(fighter)), None)

    def chance_on(self, fighter: str) -> float | None:
        """The chance that at least one laid gun hits him, or None if none is laid on him."""
        misses = [1 - shot.chance for gun in self.guns for shot in gun.laid if shot.fighter == fighter]
        return 1 - math.prod(misses) if misses else None


@dataclass(frozen=True)
class BoardItem:
    kind: Literal["gun", "fighter"]
    id: str


@dataclass(frozen=True)
class Selection:
    gun: str | None = None  # chosen, and waiting for a fighter
    cursor: BoardItem | None = None  # the keyboard's place


def choices(view: BoardView, selection: Selection) -> dict[BoardItem, int]:
    """What the keys choose between just now, each with its number. An item keeps its number throughout."""
    fighters = {BoardItem("fighter", fighter.id): (n, fighter) for n, fighter in enumerate(view.fighters, 1)}
    if view.mode is Mode.PICK:
        return {item: n for item, (n, fighter) in fighters.items() if fighter.pickable}
    if view.mode is not Mode.AIM:
        return {}
    if selection.gun is not None:
        return {item: n for item, (n, _) in fighters.items() if view.bearing_on(selection.gun, item.id)}
    return {BoardItem("gun", gun.id): gun.number for gun in view.guns if gun.shots}


def keyed(view: BoardView, selection: Selection) -> dict[int, BoardItem]:
    """By digit, with 0 for ten. Of a man's two guns, his number takes the one that is laid."""
    laid = [BoardItem("gun", gun.id) for gun in view.guns if gun.laid]
    numbered = sorted(choices(view, selection).items(), key=lambda pair: pair[0] in laid)
    return {number % 10: item for item, number in numbered if number <= 10}


def can_take(view: BoardView, selection: Selection, item: BoardItem | None) -> bool:
    """A click may also go straight from one gun to another."""
    return item in choices(view, selection) or item in choices(view, Selection())


def still_valid(view: BoardView, selection: Selection) -> Selection:
    """The selection, less whatever a new view no longer allows."""
    gun = selection.gun if BoardItem("gun", selection.gun or "") in choices(view, Selection()) else None
    return Selection(gun, selection.cursor if selection.cursor in choices(view, Selection(gun)) else None)


def stepped(view: BoardView, selection: Selection, step: int) -> Selection:
    items = list(choices(view, selection))
    if not items:
        return selection
    index = items.index(selection.cursor) + step if selection.cursor in items else min(step, 0)
    return Selection(selection.gun, items[index % len(items)])


def toggled(view: BoardView, fighter: str) -> tuple[str, ...]:
    """The picks after a click on a fighter. One too many lets the earliest go."""
    if fighter in view.picked:
        return tuple(other for other in view.picked if other != fighter)
    picked = (*view.picked, fighter)
    return picked[max(0, len(picked) - view.to_pick) :]


def describe_scene(view: BoardView) -> str:
    return tips.lines(view.title, view.subtitle, view.banner, "Coned by searchlights" * view.coned)


def describe_board(view: BoardView) -> str:
    guns = (_gun(view, gun) for gun in view.guns if gun.laid)
    return spoken(describe_scene(view), *map(_fighter, view.fighters), *guns)


def label_item(view: BoardView, selection: Selection, item: BoardItem) -> tuple[str, str]:
    """For a screen reader: its key and all that choosing it depends on, and then the rest."""
    lines = describe_item(view, selection, item).splitlines()
    first = 2 if item.kind == "fighter" and selection.gun else 1
    digit = next((f"Key {n}" for n, each in keyed(view, selection).items() if each == item), "")
    return spoken(*lines[:first], digit), tips.lines(*lines[first:])


def describe_item(view: BoardView, selection: Selection, item: BoardItem | None) -> str:
    for each in view.guns:
        if item == BoardItem("gun", each.id):
            return tips.lines(_gun(view, each), *(shot.tip for shot in each.laid), each.tip)
    for fighter in view.fighters:
        if item == BoardItem("fighter", fighter.id):
            gun = view.bearing_on(selection.gun, fighter.id) or view.gun(selection.gun)
            return tips.lines(_fighter(fighter), _offer(gun, fighter), fighter.tip)
    return ""


def _fighter(fighter: FighterView) -> str:
    return ", ".join(part for part in (fighter.name, fighter.position, fighter.note) if part)


def _gun(view: BoardView, gun: GunView) -> str:
    names = {fighter.id: f"{fighter.name} at {fighter.position}" for fighter in view.fighters}
    shots = [f"{names[shot.fighter]}, {_odds(shot)}" for shot in gun.laid if shot.fighter in names]
    return f"{gun.name}: {'; '.join(shots) or gun.idle_words}"


def _offer(gun: GunView | None, fighter: FighterView) -> str:
    if gun is None:
        return ""
    shot = gun.shot_at(fighter.id)
    return tips.lines(f"{gun.name}: {_odds(shot)}", shot.tip) if shot else f"{gun.name} cannot bear on him"


def _odds(shot: ShotView) -> str:
    needs = "" if shot.needs is None else f"needs {shot.needs}{'+' * (shot.needs < 6)}"
    return ", ".join(part for part in (shot.note, needs, f"{shot.chance:.0%} to hit") if part)
