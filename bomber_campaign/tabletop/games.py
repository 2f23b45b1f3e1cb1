"""The three battles by id: loading one, and checking what mods do to them."""

from collections.abc import Sequence

from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables, Place, Problem, no_such
from bomber_campaign.tabletop.arcs.game import ArcsGame
from bomber_campaign.tabletop.battle_state import Setup
from bomber_campaign.tabletop.box.game import BoxGame
from bomber_campaign.tabletop.convention.game import ConventionGame
from bomber_campaign.tabletop.game import BadSetup, Game
from bomber_campaign.tabletop.loading import FOLDER

GAMES: dict[str, type[Game]] = {"box": BoxGame, "convention": ConventionGame, "arcs": ArcsGame}


def load_game(setup: Setup, mods: Sequence[Mod] = ()) -> Game:
    """Raises BadTables or BadSetup unless the battle is fit to play."""
    if setup.game not in GAMES:
        raise BadSetup(no_such("battle", setup.game, GAMES))
    return GAMES[setup.game](setup, mods)


def check(mods: Sequence[Mod]) -> list[Problem]:
    """Every problem that these mods, laid in this order, have in any battle."""
    found = [problem for mod in mods for problem in _misplaced(mod)]
    for game in GAMES:
        try:
            load_game(Setup(game), mods)
        except BadTables as bad:
            found += bad.problems
    return found


def changes(mod: Mod, game: str) -> bool:
    """Whether a mod has any file for a battle."""
    return bool(mod.files_in(f"{FOLDER}/{game}"))


def _misplaced(mod: Mod) -> list[Problem]:
    known = [f"{FOLDER}/{game}" for game in GAMES]
    strays = [each for each in mod.folders() if each.split("/")[0] == FOLDER and each not in known]
    cause = f"a battle's files belong in one of {', '.join(known)}"
    return [Problem(Place(file), "", cause) for folder in strays for file in mod.files_in(folder)]
