import pytest
from PySide6.QtCore import QPointF

from bomber_campaign.gui.kit.paint import art
from bomber_campaign.gui.mission.ship.scars import FLASH, holes_in
from bomber_campaign.gui.mission.ship.ship_view import Scars
from tests.gui.driver import press
from tests.gui.mission.scenes import FUEL_FIRE, PORT_WING, STARBOARD_WING, Scene, engines_stopped, shelled


def shown(show, dice, prompt="turns_end"):
    return show(Scene(prompt, dice, zone=2).reached()).ship.drawing


def colour_at(drawing, place):
    return drawing.grab().toImage().pixelColor(drawing.placed().onto.map(place).toPoint())


def test_a_harmless_shell_leaves_a_hole_and_nothing_else(show):
    drawing = shown(show, shelled(PORT_WING) | {"BL-1": [7]})
    assert drawing.view.scars == Scars((("port_wing", 1),)) and not drawing.view.callouts
    assert colour_at(drawing, *holes_in(drawing.view.art, "port_wing", 1)).lightness() < 50


@pytest.mark.parametrize("bomber", ["b17f", "lancaster"])
@pytest.mark.parametrize("section", ["nose", "tail", "starboard_wing"])
def test_holes_are_in_their_section_and_stay_put(qapp, bomber, section):
    holes = holes_in(bomber, section, 6)
    assert holes[:2] == holes_in(bomber, section, 2)
    assert len(holes) == 6 and all(map(art.section(bomber, section).contains, holes))


def test_only_what_has_failed_is_tinted(show):
    scars = shown(show, engines_stopped(1), "jettison").view.scars
    assert scars.failed == scars.stopped == {"engine_1"} and not scars.windmilling
    scars = shown(show, shelled(STARBOARD_WING) | {"BL-1": [4], "BL-1.flap": [1]}).view.scars
    assert (scars.failed, scars.patched) == (set(), {"starboard_wing"})


def test_leaks_trail_from_where_they_are(show):
    oil = {"BL-1.which_engine": [1], "BL-1.engine": [6], "BL-1.oil": [3], "BL-1.oil_leak": [6]}
    dice = shelled(PORT_WING, STARBOARD_WING) | oil | {"BL-1": [9, 10], "BL-1.tank": [3]}
    scars = shown(show, dice).view.scars
    assert (scars.smoking, scars.leaking) == ({"engine_1"}, {"starboard_wing"})


def test_a_fuel_fire_shows_flame(show):
    drawing = shown(show, FUEL_FIRE, "over")
    wing = art.spot(drawing.view.art, "port_wing")
    assert colour_at(drawing, wing + QPointF(0, 30)).red() >= FLASH.red() - 20


def test_an_engine_burns_until_its_fire_is_out(show, settings):
    fire = {"BL-1.engine": [6], "BL-1.oil": [1], "BL-1.engine_fire": [1]}
    screen = show(Scene("guns", engines_stopped(1) | fire).reached())
    settings.pace, seen = "roll_by_roll", []
    while not screen.stage.board.view.scars.stopped:
        press(screen, "Space")
        seen.append(screen.stage.board.view.scars.burning)
    assert seen[-2:] == [{"engine_1"}, set()]
