import pytest

from bomber_campaign.gui.odds.bench import bench


@pytest.fixture(scope="package")
def workers_kept_warm(qapp):
    yield
    bench().close()


@pytest.fixture(autouse=True)
def no_workers(workers_kept_warm):
    """Here there are workers after all."""
    bench().is_open = True
    yield
    bench().set_odds_wanted(True)
