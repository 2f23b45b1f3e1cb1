import pytest

from bomber_campaign.gui.odds.pool import pool


@pytest.fixture(scope="package")
def workers_kept_warm(qapp):
    yield
    pool().close()


@pytest.fixture(autouse=True)
def no_workers(workers_kept_warm):
    """Here there are workers after all."""
    pool().is_open = True
