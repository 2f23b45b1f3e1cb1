"""Closing the main window at each prompt, and opening the tour again."""

import pytest

from bomber_campaign.campaign.tour import Tour
from bomber_campaign.saves import save_folder
from tests.gui.driver import breathe, dialog_over, name_of, press, waiting_at
from tests.gui.mission.scenes import SCENES


def moment(sortie):
    session = sortie.session
    return session.game.encode(session.state), [line.text for line in sortie.log], name_of(session.prompt)


@pytest.mark.parametrize(("name", "key"), [*((name, "") for name in SCENES), ("guns", "I"), ("night", "J")])
def test_closing_the_window_at_a_prompt_keeps_that_moment(window, name, key):
    tour, path = SCENES[name].reached(), save_folder.free_path(name)
    tour.sortie.save()
    tour.file.save_as(path)
    before = moment(tour.sortie)
    tour.close()

    window.open_tour(path)
    breathe()
    if name != "over":
        assert waiting_at(window.stage.current) == SCENES[name].prompt
    if key:
        press(window, key)
        assert dialog_over(window)
    assert window.close()
    breathe()

    again = Tour.open(path)
    assert moment(again.sortie) == before and not again.sortie.session.restarted
    again.close()
