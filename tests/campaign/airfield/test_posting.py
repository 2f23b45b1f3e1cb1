import pytest

from bomber_campaign.campaign.airfield.wishes import Wish, post, rest, seat
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.referee.questions import IllegalAnswer
from tests.campaign.airfield.on_the_ground import Base


@pytest.fixture
def base():
    return Base(load_theatre("eighth"))


def ids(base, crew=1):
    return {role: man.airman.id for role, man in base.ground.view.crews[crew].stations.items()}


def test_a_tour_that_asks_for_nothing_takes_off_as_if_there_were_no_ground(base):
    untouched = Base(load_theatre("eighth")).tour
    assert base.take_off() == untouched.take_off()
    assert base.tour.men == untouched.men


def test_a_rested_man_is_relieved_by_a_new_one_who_stays_on_as_a_spare(base):
    tail = ids(base)["tail"]
    base.ground.wish(rest(tail))
    relief = base.man("tail")
    assert relief.airman.id == 11 and relief.note.startswith("Stands in for")
    view = base.raid()
    assert ids(base)["tail"] == tail
    assert [(man.airman.name, man.missions) for man in view.spares] == [(relief.airman.name, 1)]
    assert base.man("tail").missions == 0
    base.ground.wish(rest(ids(base)["ball"]))
    assert ids(base)["ball"] == 11


@pytest.mark.parametrize(
    ("man", "station", "allowed"),
    [
        ("copilot", "pilot", True),
        ("ball", "tail", True),
        ("engineer", "tail", True),
        ("radio", "ball", True),
        ("tail", "engineer", False),
        ("navigator", "bombardier", False),
        ("pilot", "tail", False),
    ],
)
def test_a_man_may_have_any_station_of_his_trade(base, man, station, allowed):
    before = ids(base)
    if allowed:
        base.ground.wish(post(before[man], 1, station))
        assert ids(base)[station] == before[man]
    else:
        with pytest.raises(IllegalAnswer, match="cannot fly as"):
            base.ground.wish(post(before[man], 1, station))
        assert ids(base) == before and not base.ground.can_undo


def test_an_engineer_posted_as_a_gunner_can_be_posted_back(base):
    before = ids(base)
    base.ground.wish(post(before["engineer"], 1, "tail"))
    assert [man.airman.id for man in base.raid().spares] == [before["tail"]]
    base.ground.wish(post(before["engineer"], 1, "engineer"))
    assert (ids(base)["engineer"], ids(base)["tail"]) == (before["engineer"], 11)


def test_men_change_places_between_bombers_and_keep_them():
    base = Base(load_theatre("eighth"), bombers=2)
    first, second = ids(base, 1)["pilot"], ids(base, 2)["copilot"]
    base.ground.wish(post(first, 2, "copilot"))
    base.raid()
    assert (ids(base, 1)["pilot"], ids(base, 2)["copilot"]) == (second, first)


def test_a_rest_can_be_taken_back_by_undoing_it_or_by_flying_him(base):
    before = base.ground.view
    base.ground.wish(rest(1))
    base.ground.undo()
    assert base.ground.view == before
    base.ground.wish(rest(1))
    base.ground.wish(base.ground.view.resting[0].fly)
    assert base.ground.view == before


@pytest.mark.parametrize(
    "wish", [rest(99), seat(1, 7, "tail"), seat(1, 1, "galley"), Wish("target", "Lille")]
)
def test_a_wish_that_means_nothing_is_refused(base, wish):
    with pytest.raises(IllegalAnswer):
        base.ground.wish(wish)
