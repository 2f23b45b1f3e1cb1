"""The order that the player is weighing for one aircraft, before it is given."""

from collections.abc import Iterable

from ...referee.questions import Answer
from ...tabletop.game import Game
from ...tabletop.hexes import COMPASS
from ...tabletop.model import Shot
from ...tabletop.orders import Option, Orders, Unit, order

Spot = tuple[int, int]


class Choosing:
    """It starts on the computer's suggestion. A hex move is picked in two steps: the hex, then the facing."""

    def __init__(self, game: Game, orders: Orders, unit: Unit) -> None:
        self.orders, self.unit, self.craft = orders, unit, orders.craft(unit)
        self.options = dict(orders.options(unit))
        self.key = self.suggested = game.choose(orders, unit)
        self.shots: dict[str, list[Shot]] = {
            key: game.prospects(orders.battle, self.craft, option) if option.pose else option.shots
            for key, option in self.options.items()
        }
        self._at: dict[Spot, list[str]] = {}
        for key, option in self.options.items():
            if option.pose:
                self._at.setdefault((option.pose.x, option.pose.y), []).append(key)
        self.spots = {spot: max(map(self.chance, keys)) for spot, keys in self._at.items()}
        """Each place it can go, with the best chance of a hit from there."""

    @property
    def option(self) -> Option:
        return self.options[self.key]

    @property
    def answer(self) -> Answer:
        return order(self.unit, self.key)

    @property
    def by_hex(self) -> bool:
        return self.orders.task == "move"

    @property
    def listed(self) -> list[str]:
        """The keys to list: every order, or for a hex move those that end in the chosen hex."""
        pose = self.option.pose
        return self._at[pose.x, pose.y] if self.by_hex and pose else list(self.options)

    def chance(self, key: str) -> float:
        return max((shot.chance for shot in self.shots[key]), default=0)

    def name_of(self, key: str) -> str:
        option = self.options[key]
        if not (self.by_hex and option.pose):
            return option.label + (" (off the table)" if option.leaves and option.plan else "")
        if option.leaves:
            return "Leave the board"
        manner = f", {option.manner}" if option.manner else ""
        height = f" to {option.pose.level}" if option.pose.level != self.craft.pose.level else ""
        return f"Face {COMPASS[option.pose.heading]}{manner}{height}"

    def best_at(self, spot: Spot) -> str:
        def merit(key: str) -> tuple[bool, float, int]:
            best = max((shot.expected for shot in self.shots[key]), default=0)
            return key == self.suggested, best, -self.options[key].label.count(",")

        return max(self._at[spot], key=merit)

    def aiming_at(self, name: str) -> str | None:
        """The order that fires at an aircraft."""
        aims: Iterable[str] = self.options if self.orders.task == "aim" else ()
        return next((key for key in aims if any(shot.target == name for shot in self.shots[key])), None)

    def after(self, step: int) -> str:
        """The next or previous of the listed orders."""
        listed = self.listed
        return listed[(listed.index(self.key) + step) % len(listed)]
