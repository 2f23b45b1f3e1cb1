"""The three battles by id."""

from collections.abc import Sequence

from ..charts.mods import Mod
from ..charts.problems import no_such
from .arcs.game import ArcsGame
from .box.game import BoxGame
from .convention.game import ConventionGame
from .game import BadSetup, Game
from .model import Setup

GAMES: dict[str, type[Game]] = {"box": BoxGame, "convention": ConventionGame, "arcs": ArcsGame}


def load_game(setup: Setup, mods: Sequence[Mod] = ()) -> Game:
    """Raises BadTables or BadSetup unless the battle is fit to play."""
    if setup.game not in GAMES:
        raise BadSetup(no_such("battle", setup.game, GAMES))
    return GAMES[setup.game](setup, mods)
