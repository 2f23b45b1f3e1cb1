import pytest

from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.gui.mission.screen import MissionScreen
from bomber_campaign.gui.settings import Settings
from bomber_campaign.saves.saved_tour import SavedTour
from tests.gui.driver import breathe, hurry
from tests.gui.mission.scenes import SCENES


@pytest.fixture
def settings():
    settings = Settings()
    hurry(settings)
    return settings


@pytest.fixture
def show(qtbot, settings):
    """Put a tour on a visible screen."""
    screens = []

    def show(tour):
        screen = MissionScreen(tour, settings)
        screens.append(screen)
        screen.resize(1280, 720)
        with qtbot.waitActive(screen):
            screen.show()
            screen.resume()
        breathe()
        return screen

    yield show
    for screen in screens:
        screen.controller.blockSignals(True)
        screen.close()
        screen.deleteLater()
    breathe()


@pytest.fixture
def at(show):
    """A screen that waits at one of the scenes."""
    return lambda name: show(SCENES[name].reached())


@pytest.fixture
def saved_tour(tmp_path):
    tours = []

    def open_it(**plan):
        """The first call starts the tour. Later ones open its file as if the game had been killed."""
        path = tmp_path / "kept.tour"
        if tours:
            tours[-1].close()
        tours.append(SavedTour.open(path) if tours else SavedTour.create(path, TourPlan("eighth", 3, **plan)))
        return tours[-1]

    yield open_it
    tours[-1].close()
