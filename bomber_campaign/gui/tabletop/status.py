"""An aircraft's state, a shot and a set-up, in words."""

from bomber_campaign.english import counted
from bomber_campaign.tabletop.arcs.damage import job_of
from bomber_campaign.tabletop.arcs.game import ArcsGame
from bomber_campaign.tabletop.battle_state import Battle, BattleShot, Craft, Setup, Verdict
from bomber_campaign.tabletop.game import Game
from bomber_campaign.tabletop.games import GAMES
from bomber_campaign.tabletop.hexes import COMPASS, offset

_CONDITIONS = {
    "elevator": "cannot climb or dive",
    "rudder": "cannot turn",
    "rudder left": "cannot turn left",
    "rudder right": "cannot turn right",
    "jammed": "guns jammed",
    "smoke": "smoking",
    "fire": "on fire",
}


def is_secret(game: Game, battle: Battle, craft: Craft) -> bool:
    hidden = game.has_secrets and game.setup.side not in (None, craft.side)
    return hidden and not battle.over and craft.state != "destroyed"


def damage_in_words(game: Game, battle: Battle, craft: Craft) -> str:
    if craft.state == "destroyed":
        return "destroyed"
    damage = "damage unknown" if is_secret(game, battle, craft) else f"damage {craft.damage} of {craft.limit}"
    gone = "through" if craft.role == "bomber" and not craft.loaded else "gone home"
    return damage if craft.flying else f"{gone}, {damage}"


def troubles(game: Game, craft: Craft) -> list[str]:
    engines = [f"{counted(craft.engines_lost, 'engine')} hit"] * bool(craft.engines_lost)
    men = [f"{_job_of(game, craft, man)} out" for man in craft.casualties]
    return [*engines, *men, *(_CONDITIONS.get(name, name) for name in craft.conditions)]


def in_words(game: Game, battle: Battle, craft: Craft) -> str:
    return ", ".join([craft.title, damage_in_words(game, battle, craft), *troubles(game, craft)])


def whereabouts(game: Game, craft: Craft, levels: bool) -> str:
    """What the board shows of it, for someone who cannot see that."""
    pose = craft.pose
    if isinstance(game, ArcsGame):
        place = f"{pose.x} mm along and {pose.y} mm down, heading {(pose.heading + 90) % 360}°"
    else:
        column, row = offset(pose.x, pose.y)
        place = f"column {column}, row {row}, facing {COMPASS[pose.heading]}"
    return place + f", level {pose.level}" * levels


def _job_of(game: Game, craft: Craft, man: str) -> str:
    return f"{job_of(game.tables, craft, man)} ({man})" if isinstance(game, ArcsGame) else man


def shot_in_words(battle: Battle, shot: BattleShot) -> str:
    if shot.gun:
        return f"{shot.gun} at {shot.target}: {shot.chance:.0%} to harm ({shot.dice}, {shot.range} mm)"
    return f"{battle.craft(shot.target).title}, range {shot.range}: {shot.dice}, {shot.chance:.0%} to hit"


def setup_in_words(setup: Setup) -> str:
    side = f"Flying the {setup.side}" if setup.side else "Watching"
    return f"{side} · {setup.level.capitalize()}" if GAMES[setup.game].has_levels else side


def verdict_in_words(setup: Setup, verdict: Verdict) -> str:
    if verdict.winner is None:
        return "Draw"
    if setup.side is None:
        return f"{verdict.winner.capitalize()} win"
    return "Victory" if verdict.winner == setup.side else "Defeat"
