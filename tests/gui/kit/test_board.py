import random
from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import Qt

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.mission.board.board_view import POSITIONS, BoardView, FighterView, Mode, Scene
from bomber_campaign.gui.mission.board.geometry import Geometry
from bomber_campaign.gui.mission.board.spots import lay_out
from tests.gui.kit.samples import FIGHTERS, GUNS, WAVE, gun

Key = Qt.Key


def click(qtbot, board, *names, button=Qt.MouseButton.LeftButton):
    for name in names:
        box = (board.placed().cards | board.placed().labels)[name]
        qtbot.mouseClick(board, button, pos=box.center().toPoint())


def keys(qtbot, board, *pressed):
    for key in pressed:
        qtbot.keyClick(board, key)


def test_a_gun_is_laid_only_on_a_legal_target(qtbot, window, heard):
    aimed = heard(window.board.aimed)
    click(qtbot, window.board, "radio", "a", "top", "d")
    assert (aimed, window.board.chosen_gun()) == ([], "top")
    assert "needs 6, 17% to hit" in window.board.tip_at(window.board.placed().spots["c"].centre)
    click(qtbot, window.board, "c")
    assert (aimed, window.board.chosen_gun()) == ([("top", "c")], None)


def test_the_keyboard_does_all_that_the_mouse_does(qtbot, window, heard):
    board = window.board
    aimed, held, chosen = heard(board.aimed), heard(board.held), heard(window.bar.chosen)
    assert board.hasFocus()
    keys(qtbot, board, Key.Key_5, Key.Key_4, Key.Key_3)
    keys(qtbot, board, Key.Key_Right, Key.Key_Return, Key.Key_Right, Key.Key_Return)
    keys(qtbot, board, Key.Key_0, Key.Key_Escape, Key.Key_1, Key.Key_Backspace, Key.Key_Space)
    click(qtbot, board, "tail", button=Qt.MouseButton.RightButton)
    assert aimed == [("top", "c"), ("ball", "d")]
    assert held == [("nose",), ("tail",)]
    assert chosen == [("fire",)]


def test_nothing_can_be_chosen_while_watching(qtbot, window, heard):
    aimed = heard(window.board.aimed)
    click(qtbot, window.board, "top")
    window.board.show_view(replace(WAVE, mode=Mode.WATCH))
    click(qtbot, window.board, "c", "top", "c")
    assert (aimed, window.board.chosen_gun()) == ([], None)


def test_picking_one_too_many_lets_the_first_go(qtbot, window):
    board = window.board
    board.show_view(replace(WAVE, mode=Mode.PICK, to_pick=2))
    board.picked.connect(lambda picked: board.show_view(replace(board.view, picked=picked)))
    click(qtbot, board, "a", "d", "b", "c")
    assert board.view.picked == ("b", "c")
    keys(qtbot, board, Key.Key_2)
    assert board.view.picked == ("c",)


def test_two_guns_on_one_fighter_combine_their_chances():
    assert WAVE.chance_on("d") == pytest.approx(0.75)


def test_an_unknown_position_is_refused():
    with pytest.raises(ValueError, match='no position "4 high"'):
        FighterView("a", "Me 109", "me109", "4 high")


@pytest.mark.parametrize(
    ("size", "scale"), [((656, 576), 1), ((792, 756), 1), ((634, 554), 1.3), ((770, 734), 1.3)]
)
def test_nothing_overlaps_however_crowded(size, scale):
    theme.set_text_scale(scale)
    dice = random.Random(1)
    for _ in range(25):
        geometry = Geometry(*size, dice.choice(["b17f", "lancaster"]), clock=True)
        positions = dice.sample([*dice.sample(POSITIONS, 3) * 3], 6)
        fighters = [
            FighterView(str(n), "Me 110", "me110", at, "ace" * (n % 2)) for n, at in enumerate(positions)
        ]
        guns = (*GUNS, *(gun(f"extra{n}", "Extra", "unknown") for n in range(dice.choice([0, 0, 3]))))
        layout = lay_out(BoardView(fighters=tuple(fighters), guns=guns), geometry)
        boxes, spots = [*layout.cards.values(), *layout.labels.values()], layout.spots.values()
        assert not any(a.intersects(b) for a, b in combinations([*boxes, geometry.inset], 2)), positions
        assert not any(label.intersects(spot.box) for label in layout.labels.values() for spot in spots)
        assert all(geometry.area.contains(box) for box in boxes)
        assert all(
            draw.distance(a.centre, b.centre) > 0.9 * (a.radius + b.radius) for a, b in combinations(spots, 2)
        )


def test_the_others_stay_put_when_a_fighter_leaves(window):
    before = window.board.placed().spots["b"]
    window.board.show_view(replace(WAVE, fighters=FIGHTERS[1:]))
    assert window.board.placed().spots["b"] == before


def play_everything(board):
    board.show_view(
        replace(WAVE, fighters=(replace(FIGHTERS[0], position="9 low"), FIGHTERS[3]), parachutes=3)
    )
    board.effects.fighter_falls("b")
    board.effects.gun_fires("tail", "d", hit=True)
    board.effects.fighter_fires("d", hit=False)
    board.effects.shell_hits("waist")
    board.effects.flak_bursts(hit=True)
    board.effects.bombs_fall()


def test_effects_end_by_themselves_and_block_nothing(qtbot, window, heard):
    board, aimed = window.board, heard(window.board.aimed)
    play_everything(board)
    click(qtbot, board, "tail", "d")
    assert (aimed, board.effects.is_playing()) == ([("tail", "d")], True)
    qtbot.waitUntil(lambda: not board.effects.is_playing())


def test_effects_can_be_switched_off(window):
    window.board.effects.set_enabled(False)
    play_everything(window.board)
    assert not window.board.effects.is_playing()


def test_each_scene_looks_different(window):
    pictures = []
    for view in (
        *(BoardView(scene=scene) for scene in (Scene.FIGHTERS, Scene.SKY, Scene.FLAK)),
        BoardView(coned=True),
    ):
        window.board.show_view(view)
        window.board.effects.stop()
        pictures.append(window.board.grab().toImage())
    assert all(a != b for a, b in combinations(pictures, 2))
