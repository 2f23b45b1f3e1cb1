"""The order that the player is weighing for one aircraft, before it is given."""

from collections.abc import Iterable

from bomber_campaign.english import capital
from bomber_campaign.referee.questions import Answer
from bomber_campaign.tabletop.battle_state import BattleShot, Pose
from bomber_campaign.tabletop.game import Game
from bomber_campaign.tabletop.hexes import COMPASS
from bomber_campaign.tabletop.orders import Option, Orders, Unit, ends_of, order

Spot = tuple[int, int]


class Choosing:
    """It starts on the computer's suggestion. A hex move is picked in two steps: the hex, then the facing."""

    def __init__(self, game: Game, orders: Orders, unit: Unit) -> None:
        self.orders, self.unit, self.craft = orders, unit, orders.craft(unit)
        self._game, self.options = game, orders.options(unit)
        self.key = self.suggested = game.choose(orders, unit)
        self._at: dict[Spot, dict[str, Pose]] = {}
        for key, pose in ends_of(self.options).items():
            self._at.setdefault((pose.x, pose.y), {})[key] = pose
        chances = game.best_chances(orders, unit, list(self._at.values()))
        self.spots = dict(zip(self._at, chances, strict=True))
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
    def has_facings(self) -> bool:
        """Whether there is more than one way to end in some hex."""
        return self.by_hex and any(len(moves) > 1 for moves in self._at.values())

    @property
    def listed(self) -> list[str]:
        """The keys to list: every order, the best targets first, or the facings in the chosen hex."""
        pose = self.option.pose
        if self.orders.task == "aim":
            return sorted(self.options, key=lambda key: -sum(shot.expected for shot in self.shots(key)))
        if not (self.has_facings and pose):
            return list(self.options)
        moves, facing = self._at[pose.x, pose.y], self.craft.pose.heading
        manners = list(dict.fromkeys(self.options[key].manner for key in moves))
        return sorted(
            moves,
            key=lambda key: (manners.index(self.options[key].manner), (moves[key].heading - facing) % 360),
        )

    @property
    def sites(self) -> list[Pose]:
        """Where its bombs might land, and the aircraft that it might fire on from where it is."""
        options = [] if self.by_hex else list(self.options.values())
        aimed = [self.orders.battle.craft(shot.target).pose for each in options for shot in each.shots]
        return [*aimed, *(each.bomb for each in options if each.bomb)]

    def shots(self, key: str) -> list[BattleShot]:
        option = self.options[key]
        return self._game.prospects(self.orders.battle, self.craft, option) if option.pose else option.shots

    def name_of(self, key: str) -> str:
        option = self.options[key]
        if self.by_hex and option.leaves:
            return "Leave the board"
        if not (self.has_facings and option.pose):
            note = " (off the table)" if option.leaves and option.plan else ""
            return capital(option.label) + note
        manner = f", {option.manner}" if option.manner else ""
        height = f" to {option.pose.level}" if option.pose.level != self.craft.pose.level else ""
        return f"Face {COMPASS[option.pose.heading]}{manner}{height}"

    def best_at(self, spot: Spot) -> str:
        def merit(key: str) -> tuple[bool, float, int]:
            best = max((shot.expected for shot in self.shots(key)), default=0)
            return key == self.suggested, best, -self.options[key].label.count(",")

        return max(self._at[spot], key=merit)

    def aiming_at(self, name: str) -> str | None:
        """The order that fires at an aircraft."""
        aims: Iterable[str] = self.options if self.orders.task == "aim" else ()
        return next((key for key in aims if any(shot.target == name for shot in self.shots(key))), None)

    def after(self, step: int) -> str:
        """The next or previous of the listed orders."""
        listed = self.listed
        return listed[(listed.index(self.key) + step) % len(listed)]
