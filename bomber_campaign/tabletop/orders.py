"""The one kind of question the battles ask: which aircraft acts next, and how."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import Literal

from msgspec import Struct, field

from bomber_campaign.charts.dice import Chance
from bomber_campaign.referee.questions import Answer, Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.tabletop.battle_state import Battle, BattleShot, Craft, PlannedCard, Pose, Side

Task = Literal["move", "fire", "aim", "steer", "plan"]
HOLD = "hold"
LEAVE = "leave"
FOREGONE = "foregone"
"""In place of a key: the only order that there is, which was therefore no choice to take back."""


class Unit(Struct, frozen=True):
    """An aircraft that needs an order, or one `part` of it, such as a gun."""

    craft: str
    part: str = ""


class Option(Struct, frozen=True):
    """One legal order. A move has the `pose` it ends in and the `path` to it."""

    label: str
    pose: Pose | None = None
    path: tuple[tuple[int, int], ...] = ()
    leaves: bool = False
    manner: str = ""
    """Which of several ways of flying it belongs to: climbing or diving, fast or slow."""
    climb_marks: int = 0
    since_turning: int = 0
    plan: PlannedCard | None = None
    bomb: Pose | None = None
    points: int = 0
    """What bombs landing at `bomb` would score."""
    shots: list[BattleShot] = field(default_factory=list)


Options = Mapping[str, Option]


class ManyOptions(Mapping[str, Option]):
    """Options so many that listing them is slow."""

    @abstractmethod
    def candidates(self) -> list[str]:
        """Every key, and some that may prove not to be legal."""

    @abstractmethod
    def ends(self) -> dict[str, Pose]:
        """Where each ends, without working out the rest of it."""


def ends_of(options: Options) -> dict[str, Pose]:
    """Where each order that is a move ends."""
    if isinstance(options, ManyOptions):
        return options.ends()
    return {key: option.pose for key, option in options.items() if option.pose}


class Orders(Question):
    """The answer is a unit's aircraft and part, and the key of one of its options."""

    def __init__(
        self, task: Task, battle: Battle, waiting: Sequence[Unit], options: Callable[[Unit], Options]
    ) -> None:
        super().__init__(task, ())
        self.task = task
        self.battle = battle
        self.waiting = waiting
        self._find = options
        self._found: dict[Unit, Options] = {}

    @property
    def side(self) -> Side:
        return self.craft(self.waiting[0]).side

    def craft(self, unit: Unit) -> Craft:
        return self.battle.craft(unit.craft)

    def options(self, unit: Unit) -> Options:
        if unit not in self._found:
            self._found[unit] = self._find(unit)
        return self._found[unit]

    def only_key(self, unit: Unit) -> str | None:
        """The key of its one order, unless it has others."""
        first, *others = islice(self.options(unit), 2)
        return None if others else first

    def key_of(self, unit: Unit, key: str) -> str:
        return (self.only_key(unit) or key) if key == FOREGONE else key

    def check(self, answer: Answer) -> None:
        if not (isinstance(answer, list) and len(answer) == 3 and all(type(each) is str for each in answer)):
            raise self.illegal(f"{answer!r} is not an aircraft, a part and an order")
        unit = Unit(*answer[:2])
        if unit not in self.waiting:
            raise self.illegal(f"{unit.craft} is not waiting for that order")
        if self.key_of(unit, answer[2]) not in self.options(unit):
            raise self.illegal(f"{unit.craft} cannot do {answer[2]!r}")


def order(unit: Unit, key: str) -> Answer:
    return [unit.craft, unit.part, key]


def take_orders(
    referee: Referee,
    task: Task,
    battle: Battle,
    units: Callable[[], Sequence[Unit]],
    options: Callable[[Unit], Options],
) -> Iterator[tuple[Unit, str, Option]]:
    """Ask until each of `units` has had one order. The caller carries each out before the next is asked."""
    done: set[Unit] = set()
    while waiting := [unit for unit in units() if unit not in done]:
        orders = Orders(task, battle, waiting, options)
        craft, part, key = referee.ask(orders)
        unit = Unit(craft, part)
        key = orders.key_of(unit, key)
        done.add(unit)
        yield unit, key, orders.options(unit)[key]


def lay_guns(
    referee: Referee,
    battle: Battle,
    units: Callable[[], Sequence[Unit]],
    able: Mapping[Unit, Sequence[BattleShot]],
) -> None:
    """Have each gun declare one of the shots that it is able to make, or hold its fire."""

    def options(unit: Unit) -> Options:
        aims = {f"at {s.target}": Option(battle.craft(s.target).title, shots=[s]) for s in able[unit]}
        return aims | {HOLD: Option("Hold fire")}

    for unit, _, option in take_orders(referee, "aim", battle, units, options):
        for shot in option.shots:
            battle.craft(unit.craft).targets[unit.part] = shot.target
        referee.tell("aimed", who=unit.craft)


def at_random(orders: Orders, chance: Chance) -> Answer:
    """Any legal answer, as a yardstick for the computer and to hunt for dead ends."""
    unit = chance.choice(orders.waiting)
    options = orders.options(unit)
    keys = options.candidates() if isinstance(options, ManyOptions) else list(options)
    while (key := chance.choice(keys)) not in options:
        keys.remove(key)
    return order(unit, key)


@lru_cache(maxsize=8192)
def describe(steps: tuple[str, ...]) -> str:
    """Put a move's steps into words, such as "ahead 2, turn left, ahead 1"."""
    words: list[str] = []
    ahead = 0
    for each in (*steps, ""):
        if each == "ahead":
            ahead += 1
            continue
        words += [f"ahead {ahead}"] * bool(ahead) + [each] * bool(each)
        ahead = 0
    return ", ".join(words)
