"""Play battles through without a player."""

from collections.abc import Iterator

from bomber_campaign.charts.dice import Chance
from bomber_campaign.referee.questions import Answer, Question
from bomber_campaign.referee.referee import QuickReferee
from bomber_campaign.tabletop.battle_state import Battle, Side
from bomber_campaign.tabletop.game import Game
from bomber_campaign.tabletop.orders import Orders, at_random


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
