"""Closing the main window at each prompt, and opening the tour again."""

import pytest

from bomber_campaign.saves import save_folder
from bomber_campaign.saves.saved_tour import SavedTour
from tests.gui.driver import breathe, dialog_over, name_of, press, waiting_at
from tests.gui.mission.scenes import SCENES


def moment(sortie):
    session = sortie.session
    return session.game.encode(session.state), [line.text for line in sortie.log], name_of(session.prompt)


@pytest.mark.parametrize(("name", "key"), [*((name, "") for name in SCENES), ("guns", "I"), ("night", "J")])
def test_closing_the_window_at_a_prompt_keeps_that_moment(window, name, key):
    tour, path = SCENES[name].reached(), save_folder.free_path(name)
    tour.in_hand.save()
    tour.file.save_as(path)
    before = moment(tour.in_hand)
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

    again = SavedTour.open(path)
    assert moment(again.in_hand) == before and not again.in_hand.session.restarted
    again.close()
