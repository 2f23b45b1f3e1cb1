"""The three battles by id."""

from collections.abc import Sequence

from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import no_such
from bomber_campaign.tabletop.arcs.game import ArcsGame
from bomber_campaign.tabletop.battle_state import Setup
from bomber_campaign.tabletop.box.game import BoxGame
from bomber_campaign.tabletop.convention.game import ConventionGame
from bomber_campaign.tabletop.game import BadSetup, Game

GAMES: dict[str, type[Game]] = {"box": BoxGame, "convention": ConventionGame, "arcs": ArcsGame}


def load_game(setup: Setup, mods: Sequence[Mod] = ()) -> Game:
    """Raises BadTables or BadSetup unless the battle is fit to play."""
    if setup.game not in GAMES:
        raise BadSetup(no_such("battle", setup.game, GAMES))
    return GAMES[setup.game](setup, mods)
