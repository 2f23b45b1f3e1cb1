import pytest

from tests.gui.shell.game import launch


@pytest.fixture
def window(qtbot):
    return launch(qtbot)
