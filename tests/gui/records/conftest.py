import pytest

from bomber_campaign.gui.records.screen import RecordsScreen
from bomber_campaign.gui.settings import Settings
from tests.gui.driver import hurry
from tests.records.history.conftest import story

__all__ = ["story"]


@pytest.fixture
def show(qtbot):
    def shown(widget):
        qtbot.addWidget(widget)
        widget.resize(1280, 720)
        with qtbot.waitActive(widget):
            widget.show()
        return widget

    return shown


@pytest.fixture
def records_of(show):
    settings = Settings()
    hurry(settings)
    return lambda tour: show(RecordsScreen(tour, settings))


@pytest.fixture
def screen(records_of, story):
    return records_of(story)
