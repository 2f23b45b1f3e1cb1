"""The `battle` command: a tabletop battle, computer against computer."""

import json
import sys
from collections import Counter
from pathlib import Path

import click

from bomber_campaign.cli.rule_flags import bad_data_reported, json_option, mod_option
from bomber_campaign.english import counted
from bomber_campaign.modding.opening import open_mod
from bomber_campaign.referee.session import fresh_seed
from bomber_campaign.tabletop.battle_state import LEVELS, SIDES, Level, Setup, Side
from bomber_campaign.tabletop.game import BadSetup, winners
from bomber_campaign.tabletop.games import GAMES, load_game


@click.command()
@click.option("--game", required=True, type=click.Choice(list(GAMES)), help="The battle.")
@click.option("--games", required=True, type=click.IntRange(min=1), metavar="N", help="How many to play.")
@click.option("--level", type=click.Choice(LEVELS), help="For arcs. [default: standard]")
@click.option("--option", "options", multiple=True, metavar="NAME", help="Such as thunderbolts, for box.")
@mod_option
@click.option("--seed", type=int, help="Fixes the dice.")
@json_option
def battle(
    game: str,
    games: int,
    level: Level | None,
    options: tuple[str, ...],
    mods: tuple[Path, ...],
    seed: int | None,
    as_json: bool,
) -> None:
    """Play a tabletop battle, computer against computer, and count who wins."""
    if level and not GAMES[game].has_levels:
        raise click.BadParameter(f"{game} has only one level of rules", param_hint="--level")
    seed = fresh_seed() if seed is None else seed
    setup = Setup(game, level=level or "standard", options=options, seed=seed)
    with bad_data_reported():
        try:
            rules = load_game(setup, [open_mod(folder) for folder in mods])
        except BadSetup as error:
            raise click.BadParameter(str(error), param_hint="--option") from error
    results, hidden = winners(rules, games), not sys.stderr.isatty()
    with click.progressbar(results, games, "Playing", hidden, show_pos=True, file=sys.stderr) as played:
        won = Counter(played)
    if as_json:
        wins = {side: won[side] for side in SIDES}
        click.echo(json.dumps({"game": game, "games": games, "seed": seed, "wins": wins, "draws": won[None]}))
    else:
        click.echo(f"{counted(games, 'game')} of {game}, seed {seed}\n{_table(won)}")


def _table(won: Counter[Side | None]) -> str:
    decided = won.total() - won[None]
    shares = {side: f"  {won[side] / decided:4.0%} of decided games" if decided else "" for side in SIDES}
    lines = [f"{side.capitalize():<13}{won[side]:>5}{shares[side]}" for side in SIDES]
    return "\n".join([*lines, f"{'Draws':<13}{won[None]:>5}"])
