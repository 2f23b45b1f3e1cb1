import pytest

from bomber_campaign.gui.mission.board import bombsight
from tests.gui.driver import press
from tests.gui.mission.scenes import Scene


def sight(screen):
    board = screen.stage.board
    middle = board.rect().center()
    return board.grab().toImage().copy(middle.x() - 160, middle.y() - 120, 320, 160)


def lightness(picture):
    return picture.smoothScaled(1, 1).pixelColor(0, 0).lightnessF()


@pytest.fixture
def over(show, settings):
    """Paused at the start of the run, after a calm flight."""

    def over(target, dice=(), theatre="eighth"):
        settings.pace = "what_matters"
        screen = show(Scene("take_off", dict(dice), theatre, target).reached())
        press(screen, "Space")
        assert screen.bar.prompt.primary.label == "Start the run"
        return screen

    return over


def test_the_target_is_seen_through_its_weather_or_by_night(over):
    clear, cloudy = sight(over("Lorient")), sight(over("Lorient", {"O-1": [2]}))
    assert lightness(sight(over("Berlin", theatre="lancaster"))) < 0.3 < lightness(clear) < lightness(cloudy)
    assert sight(over("Abbeville")) != clear


def test_no_burst_shows_until_its_roll_and_then_each_burns_where_it_fell(over, settings):
    screen = over("Lille", {"O-6": [6], "O-7": [7]})
    board, settings.pace = screen.stage.board, "roll_by_roll"
    while board.view.banner != "On target":
        press(screen, "Space")
    before = board.grab().toImage()
    press(screen, "Space")
    after, places = board.grab().toImage(), bombsight.places(board.placed().geometry, board.view.target)
    assert board.view.banner == "On target: 40%" and len(places) == 20
    for place in (each.toPoint() for each in places):
        assert before.pixelColor(place) != after.pixelColor(place)
        assert after.pixelColor(place).red() > 230
