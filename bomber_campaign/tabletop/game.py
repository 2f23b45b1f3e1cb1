"""What every battle provides to a session and a screen, and playing one through without a player."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from msgspec import Struct, json

from bomber_campaign.charts.chart import Charts
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import no_such
from bomber_campaign.referee.questions import Answer, Question
from bomber_campaign.referee.referee import QuickReferee, Referee
from bomber_campaign.tabletop.battle_state import Battle, BattleShot, Craft, Datum, Pose, Setup, Side, Verdict
from bomber_campaign.tabletop.loading import Forces
from bomber_campaign.tabletop.orders import Option, Orders, Unit, at_random, order

_DECODER = json.Decoder(Battle)


class BadSetup(ValueError):
    """The set-up asks for something that the tables do not have."""


class Phase(Struct, frozen=True):
    """`play` takes the game's tables, the battle and the referee."""

    title: str
    play: Callable[[Any, Battle, Referee], None]


class Game(ABC):
    """A battle's rules with its tables. To a session each phase is a turn, with its own checkpoint."""

    phases: ClassVar[Sequence[Phase]]
    has_levels: ClassVar[bool] = False
    """Whether it has Basic, Standard and Advanced rules."""
    has_rivals: ClassVar[bool] = False
    """Whether the player may fly only some of the interceptors, against the rest."""
    has_secrets: ClassVar[bool] = False
    """Whether the sides hide anything from one another."""
    tables: Any
    charts: Charts
    forces: Forces
    last_turn: int
    goal = 0
    """What the first figure of the tally must reach for the interceptors to win, if that is fixed."""

    def __init__(self, setup: Setup, mods: Sequence[Mod] = ()) -> None:
        """Raises BadTables or BadSetup unless the battle is fit to play."""
        self.setup = setup
        self.load(mods)
        for option in setup.options:
            if option not in self.forces.options:
                offered = ", ".join(self.forces.options) or "none"
                raise BadSetup(f'no option "{option}"; this battle has {offered}')

    @abstractmethod
    def load(self, mods: Sequence[Mod]) -> None: ...

    @abstractmethod
    def choose(self, orders: Orders, unit: Unit) -> str:
        """The key of the option that the computer would take."""

    @abstractmethod
    def prospects(self, battle: Battle, craft: Craft, option: Option | None = None) -> list[BattleShot]:
        """What an aircraft could shoot at after a move, or from where it is."""

    def best_chances(self, orders: Orders, unit: Unit, places: Sequence[dict[str, Pose]]) -> list[float]:
        """For each place, the best chance of a hit after any of the moves that end there."""
        battle, craft, options = orders.battle, orders.craft(unit), orders.options(unit)
        return [
            max((s.chance for key in moves for s in self.prospects(battle, craft, options[key])), default=0)
            for moves in places
        ]

    @abstractmethod
    def data_card(self, battle: Battle, craft: Craft) -> list[Datum]:
        """How an aircraft now flies and fires."""

    @abstractmethod
    def verdict(self, battle: Battle) -> Verdict: ...

    @abstractmethod
    def tally(self, battle: Battle) -> list[tuple[str, Fraction]]:
        """The figures that decide the battle, each with its name."""

    @property
    @abstractmethod
    def aim(self) -> str:
        """How the battle is won, in a sentence."""

    def deploy(self) -> Battle:
        placed = self.forces.deployed((*self.setup.options, self.setup.level))
        return Battle(
            [
                Craft(start.name, kind.aircraft, kind.role, start.formation, start.pose, kind.hits)
                for start, kind in placed
            ]
        )

    def check(self, battle: Battle) -> None:
        """Raise ValueError if a saved state cannot be played with these tables."""
        if not battle.aircraft:
            raise ValueError("it has no aircraft")
        for craft in battle.aircraft:
            if craft.type not in self.forces.types:
                raise ValueError(no_such("aircraft", craft.type, self.forces.types))
        if not 0 <= battle.phase < len(self.phases):
            raise ValueError(f"there is no phase {battle.phase}")

    def play_turn(self, state: Battle, referee: Referee) -> None:
        self.phases[state.phase].play(self.tables, state, referee)
        last_phase = state.phase == len(self.phases) - 1
        if self.is_decided(state) or (last_phase and state.turn >= self.last_turn):
            state.over = True
            referee.tell("over", turn=state.turn)
        elif last_phase:
            state.expire_conditions()
            state.turn, state.phase = state.turn + 1, 0
        else:
            state.phase += 1

    def is_decided(self, battle: Battle) -> bool:
        return not (battle.flying("bomber") and battle.flying("interceptor"))

    def suggest(self, orders: Orders, unit: Unit | None = None) -> Answer:
        """The computer's answer, for one unit or for whichever should go next."""
        unit = unit or orders.waiting[0]
        return order(unit, self.choose(orders, unit))

    def foregone(self, orders: Orders) -> Unit | None:
        """One that need not be asked: it has only one order, and nothing is gained by giving that later."""
        if len(orders.waiting) > 1 and self.sequence_matters(orders):
            return None
        return next((unit for unit in orders.waiting if orders.only_key(unit)), None)

    def sequence_matters(self, orders: Orders) -> bool:
        """Whether one aircraft's order may open another to the next, as by moving out of its way."""
        return orders.task in ("move", "steer")

    def seen_by(self, battle: Battle, side: Side | None) -> Battle:
        """The battle without what the rules hide from one side. Someone watching sees it all."""
        return battle

    def is_over(self, state: Battle) -> bool:
        return state.over

    def encode(self, state: Battle) -> bytes:
        return json.encode(state)

    def decode(self, data: bytes) -> Battle:
        return _DECODER.decode(data)


def fly(craft: Craft, option: Option) -> None:
    """Put an aircraft at the end of a move."""
    assert option.pose is not None
    craft.trail = ((craft.pose.x, craft.pose.y), *option.path)
    craft.pose, craft.climb_marks = option.pose, option.climb_marks
    if option.leaves:
        craft.state = "exited"


def quick_referee(game: Game, seed: str, random_sides: tuple[Side, ...] = ()) -> QuickReferee:
    """The computer answers for both sides, except any that are to play at random."""
    chance = Chance(f"{seed}/orders")

    def answer(orders: Question) -> Answer:
        assert isinstance(orders, Orders)
        return at_random(orders, chance) if orders.side in random_sides else game.suggest(orders)

    return QuickReferee(game.charts, Chance(f"{seed}/dice"), answer)


def play_out(game: Game, seed: str, random_sides: tuple[Side, ...] = ()) -> Battle:
    battle, referee = game.deploy(), quick_referee(game, seed, random_sides)
    while not battle.over:
        game.play_turn(battle, referee)
    return battle


def winners(game: Game, games: int, random_sides: tuple[Side, ...] = ()) -> Iterator[Side | None]:
    """Who wins each of some games, or None for a draw."""
    for number in range(games):
        yield game.verdict(play_out(game, f"{game.setup.seed}/{number}", random_sides)).winner
