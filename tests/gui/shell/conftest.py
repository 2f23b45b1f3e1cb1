import pytest

from tests.gui.shell.game import launch


@pytest.fixture
def window(qtbot):
    return launch(qtbot)


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 17)
