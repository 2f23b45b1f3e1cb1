import pytest

from bomber_campaign.gui.kit.access import speech
from tests.gui.mission.conftest import at, settings, show  # noqa: F401


@pytest.fixture
def reader(monkeypatch):
    """The offscreen platform has no screen reader, so the game is only told that one is listening."""
    monkeypatch.setattr(speech, "listening", lambda: True)
