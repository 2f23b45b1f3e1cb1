import pytest

from tests.gui.kit.samples import MockWindow


@pytest.fixture
def window(qtbot):
    shown = MockWindow()
    qtbot.addWidget(shown)
    with qtbot.waitActive(shown):
        shown.show()
    return shown


@pytest.fixture
def heard():
    """`heard(signal)` is a list that fills with the signal's arguments."""

    def listen(signal):
        calls = []
        signal.connect(lambda *arguments: calls.append(arguments))
        return calls

    return listen
