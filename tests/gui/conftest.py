import pytest

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.odds.pool import pool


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
