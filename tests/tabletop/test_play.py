"""Whole battles: random play always ends, and the computer plays with purpose."""

import pytest

from bomber_campaign.tabletop.battle_state import SIDES, PlannedCard
from bomber_campaign.tabletop.box.moves import hexes_filled
from bomber_campaign.tabletop.game import play_out, quick_referee, winners

from .table import Scripted, stock

EVERY_KIND = [
    ("box", "standard", ("thunderbolts",), 1),
    ("convention", "standard", (), 1),
    ("arcs", "basic", (), 6),
    ("arcs", "standard", ("blind_spot", "escort"), 6),
    ("arcs", "advanced", ("blind_spot", "escort", "bf109k"), 6),
]


def places(name, craft):
    return hexes_filled(craft) if name == "box" else [(*craft.pose[:2], craft.pose.level)]


@pytest.mark.parametrize(("name", "level", "options", "games"), EVERY_KIND)
def test_seeded_random_play_always_ends_and_keeps_the_board_sound(name, level, options, games):
    game = stock(name, level, options)
    for seed in range(games):
        battle, referee = game.deploy(), quick_referee(game, str(seed), SIDES)
        for _ in range(game.last_turn * len(game.phases)):
            if not battle.over:
                game.play_turn(battle, referee)
                assert all(craft.damage < craft.limit and craft.pose.level >= 1 for craft in battle.flying())
                taken = [place for craft in battle.flying() for place in places(name, craft)]
                assert name == "arcs" or len(taken) == len(set(taken))
                assert name == "arcs" or all(game.tables.board.holds(*c.pose[:2]) for c in battle.flying())
        assert battle.over
        assert game.decode(game.encode(battle)) == battle


@pytest.mark.parametrize("name", ["box", "convention", "arcs"])
@pytest.mark.parametrize(("computer", "other"), [SIDES, SIDES[::-1]])
def test_the_computer_beats_random_play(name, computer, other):
    """One seeded game. The benchmark measures the rate."""
    assert list(winners(stock(name), 1, (other,))) == [computer]


def test_a_seed_fixes_the_battle():
    first, again, other = (play_out(stock("arcs", "basic"), seed) for seed in "112")
    assert first == again != other


def test_the_computer_sees_neither_plans_nor_damage():
    game, plans = stock("arcs"), []
    for hidden in (False, True):
        battle = game.deploy()
        for craft in battle.flying("bomber"):
            craft.pose = craft.pose._replace(x=craft.pose.x + 900)
            craft.plans = [PlannedCard("Left 15°" if hidden else "Straight", not hidden)] * 2
            craft.casualties = ["III", "IV", "V"] * hidden
            craft.damage, craft.loaded = 49 * hidden, False
        game.play_turn(battle, Scripted(game))
        plans.append([craft.plans for craft in battle.flying("interceptor")])
    assert plans[0] == plans[1]
