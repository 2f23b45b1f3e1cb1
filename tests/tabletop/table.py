"""Lay out a few aircraft, and play a phase with dice and orders written down beforehand."""

from functools import cache

from bomber_campaign.charts.mods import Mod
from bomber_campaign.referee.recorder import Recorder
from bomber_campaign.tabletop.battle_state import Battle, Craft, Pose, Setup
from bomber_campaign.tabletop.games import load_game
from bomber_campaign.tabletop.hexes import FACINGS, axial, offset


@cache
def stock(game, level="standard", options=()):
    return load_game(Setup(game, level=level, options=options))


def mod_of(game, **files):
    return Mod("mine", {f"tabletop/{game}/{name}.csv": text.encode() for name, text in files.items()})


def on_hex(game, name, kind, column, row, facing="E", level=1, formation="", **state):
    figures = stock(game).tables.types[kind]
    pose = Pose(*axial(column, row), FACINGS[facing], level)
    return Craft(name, kind, figures.role, formation or name, pose, figures.hits, **state)


def where(craft_or_pose):
    pose = getattr(craft_or_pose, "pose", craft_or_pose)
    return offset(pose.x, pose.y)


class Scripted(Recorder):
    """Each throw is a face or a tuple of faces. Once the orders run out, the computer gives them."""

    def __init__(self, game, dice=(), orders=()):
        self.entries = []
        super().__init__(game.charts, self.entries.append)
        self.game, self.dice, self.orders, self.asked = game, list(dice), list(orders), []

    def throw(self, chart, index, modifiers):
        assert self.dice, f"an unexpected roll on {chart.id}"
        faces = self.dice.pop(0)
        faces = faces if isinstance(faces, tuple) else (faces,)
        assert faces in chart.dice.throws, f"{chart.id} is rolled with {chart.dice.name}, not {faces}"
        return faces

    def answer_to(self, question):
        self.asked.append(question)
        return list(self.orders.pop(0)) if self.orders else self.game.suggest(question)

    def choice_from(self, offer):
        return None

    def told(self, kind, fact="who"):
        return [entry.facts[fact] for entry in self.entries if entry.kind == kind]


def play(game, battle, *titles, dice=(), orders=()):
    """Play some phases by title. Every die and order given must be used."""
    battle = battle if isinstance(battle, Battle) else Battle(list(battle))
    referee = Scripted(game, dice, orders)
    for title in titles:
        next(phase for phase in game.phases if phase.title == title).play(game.tables, battle, referee)
    assert not referee.dice and not referee.orders
    return referee
