from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import QRectF, Qt

from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.mission.ship.ship_view import CrewRow, GunLoad, ShipView
from tests.gui.kit.samples import CALLOUTS, SHIP


@pytest.mark.parametrize("bomber", ["b17f", "lancaster", "from_a_mod"])
def test_every_callout_can_be_read_and_none_overlaps(window, bomber):
    window.ship.show_view(replace(SHIP, art=bomber, callouts=CALLOUTS))
    drawing = window.ship.drawing
    boxes = [item.box for item in drawing.placed().placed]
    said = "\n".join(drawing.tip_at(box.center()) for box in boxes)
    assert [callout.title for callout in CALLOUTS if callout.title not in said] == []
    assert f"+{len(CALLOUTS) - len(boxes) + 1} more" in said
    assert all(QRectF(drawing.rect()).contains(box) for box in boxes)
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))


def test_station_tokens_stand_apart_and_name_their_men(window):
    tokens = window.ship.drawing.placed().tokens
    assert min(draw.distance(a, b) for (_, a), (_, b) in combinations(tokens, 2)) >= 17
    assert window.ship.drawing.tip_at(tokens[7][1]).startswith("Cal Whitlock, Port waist, light wound")


def test_a_row_says_what_it_shows_and_can_be_clicked(qtbot, window, heard):
    ball, clicked = window.ship.crew.lines[6], heard(window.ship.crew.clicked)
    qtbot.mouseClick(ball, Qt.MouseButton.LeftButton)
    assert ball.accessibleDescription() == "Eddie Ruiz, Ball gunner, killed\nBall: 17 of 20 bursts. Jammed"
    assert clicked == [("ball",)]


@pytest.mark.parametrize("full", [23, 63])
def test_each_burst_spent_shows(window, full):
    def pips(left):
        gunner = CrewRow("tail", 7, "Alf Reed", "Rear gunner", guns=(GunLoad("Tail", left, full),))
        window.ship.show_view(ShipView("lancaster", crew=(gunner,)))
        (line,) = window.ship.crew.lines
        return line.grab().toImage().copy(0, 0, line.width() - 42, line.height())

    assert pips(full) != pips(full - 1)
