from concurrent.futures import Future
from types import SimpleNamespace

import pytest

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.odds.pool import pool
from bomber_campaign.gui.sound.speaker import speaker


@pytest.fixture(autouse=True)
def dressed(qapp):
    """Every test sees the game's own look, and leaves it as it was found."""
    theme.install(qapp)
    yield
    theme.set_palette(theme.DAY)
    theme.set_text_scale(1)


@pytest.fixture(autouse=True)
def no_workers(qapp):
    """Only the tests of the odds start worker processes."""
    pool().close()


@pytest.fixture
def heard(monkeypatch):
    """What the speaker sends to its process: the volume, the engines and any sound."""
    sent = []

    def submit(_, volume, loops, sound, asked_at):
        sent.append((volume, loops, sound))
        return Future()

    monkeypatch.setattr("bomber_campaign.gui.sound.speaker._LEAST_GAP_SECONDS", 0)
    speaker.cache_clear()
    speaker()._process = SimpleNamespace(submit=submit, shutdown=lambda **_: None)
    yield sent
    speaker.cache_clear()
