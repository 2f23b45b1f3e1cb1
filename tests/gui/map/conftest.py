import pytest

from bomber_campaign.gui.kit import theme


@pytest.fixture(autouse=True)
def dressed(qapp):
    theme.install(qapp)
    yield
    theme.set_palette(theme.DAY)
    theme.set_text_scale(1)
