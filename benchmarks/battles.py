"""Measure the tabletop battles: their balance, the computer against random play, and its slowest phase."""

import argparse
import time
from collections import Counter

from bomber_campaign.tabletop.battle_state import BOMBERS, INTERCEPTORS, LEVELS, Setup
from bomber_campaign.tabletop.game import quick_referee, winners
from bomber_campaign.tabletop.games import GAMES, load_game


def balance(game, games):
    """Who wins computer against computer, and the most processor time that any phase takes."""
    won, longest = Counter(), 0.0
    for number in range(games):
        battle, referee = game.deploy(), quick_referee(game, f"{game.setup.seed}/{number}")
        while not battle.over:
            started = time.process_time()
            game.play_turn(battle, referee)
            longest = max(longest, time.process_time() - started)
        won[game.verdict(battle).winner] += 1
    return won, longest


def against_random(game, games, computer, other):
    return sum(winner == computer for winner in winners(game, games, (other,)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("battles", nargs="*", default=list(GAMES), help="box, convention or arcs")
    parser.add_argument("--games", type=int, default=100, help="computer against computer")
    parser.add_argument("--random", type=int, default=40, help="against random play, for each side")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    for name in given.battles:
        for level in LEVELS if GAMES[name].has_levels else ["standard"]:
            game = load_game(Setup(name, level=level, seed=given.seed))
            won, longest = balance(game, given.games)
            share = won[BOMBERS] / max(1, given.games - won[None])
            print(
                f"{name} {level}: bombers {won[BOMBERS]}, interceptors {won[INTERCEPTORS]}, "
                f"draws {won[None]} (bombers {share:.0%} of decided); against random, "
                f"as bombers {against_random(game, given.random, BOMBERS, INTERCEPTORS)} and "
                f"as interceptors {against_random(game, given.random, INTERCEPTORS, BOMBERS)} "
                f"of {given.random}; longest phase {longest:.2f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
