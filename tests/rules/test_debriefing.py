"""Rule 10: recovery, results, and the tour."""

import pytest

from bomber_campaign.campaign.mission_dates import mission_date
from bomber_campaign.campaign.standing import verdict
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.rules.flight.briefing import Experience

from .flying import ELECTRICS, TAIL_HEAT, disable, fly, graze, hit, kill

LAST_MISSION = {"tail": Experience(missions=24)}


@pytest.mark.parametrize(
    ("roll", "fate"), [(1, "fit"), (2, "invalided"), (5, "invalided"), (6, "died_of_wounds")]
)
def test_only_the_disabled_roll_to_recover(roll, fate):
    flown = fly(f"BL-4.recovery {roll}", out={2: hit(disable("tail"), graze("radio"), graze("radio"))})
    assert (flown.rollers("BL-4.recovery"), flown.flight.crew["tail"].fate) == (["tail"], fate)


def test_frostbite_adds_1_to_recovery_and_is_then_rolled_for_those_not_otherwise_lost():
    flown = fly("BL-5 1, BL-5.recovery 3", out={2: hit(TAIL_HEAT, "P-4 2", disable("tail"))})
    assert (flown.modifiers("BL-4.recovery"), flown.order("1 home")) == (
        [1],
        "O-1 G-9 BL-4.recovery BL-5.recovery",
    )
    assert flown.fates() == {"radio": "invalided", "tail": "invalided"}


@pytest.mark.parametrize(("evades", "fate"), [(6, "invalided"), (5, "captured")])
def test_a_frostbitten_evader_rolls_to_recover_and_a_prisoner_does_not(evades, fate):
    flown = fly(f"BL-5 1, BL-5.recovery 1, G-7.evade {evades}", out={2: hit(TAIL_HEAT), 4: hit(ELECTRICS)})
    assert flown.flight.crew["tail"].fate == fate


def test_a_disabled_man_rescued_from_a_ditching_rolls_to_recover():
    assert fly("BL-4.recovery 6", out={2: hit(disable("tail"))}, come_down=["ditch"]).fates() == {
        "tail": "died_of_wounds"
    }


def test_the_result_is_victory_on_target_whatever_the_percentage_and_otherwise_a_draw():
    assert fly("O-6 3, O-7 5").flight.result == "victory"
    assert fly("O-6 2, O-7 2").flight.result == "draw"


def test_a_man_goes_home_after_his_own_25th_mission_if_he_survives_it():
    assert fly(mission=25).fates() == {}
    assert fly(crew={"tail": Experience(missions=23)}).fates() == {}
    assert fly(crew=LAST_MISSION).fates() == {"tail": "tour_complete"}
    assert fly(crew=LAST_MISSION, out={2: hit(kill("tail"))}).fates() == {"tail": "killed"}
    assert fly(crew=LAST_MISSION, out={3: hit(ELECTRICS)}).fates()["tail"] == "captured"


@pytest.mark.parametrize(
    ("victories", "defeats", "expected"), [(1, 0, "won"), (12, 13, "lost"), (10, 10, "drawn")]
)
def test_the_verdict_compares_victories_with_defeats_and_then_stands(victories, defeats, expected):
    results = ["victory"] * victories + ["defeat"] * defeats + ["draw"] * (25 - victories - defeats)
    assert verdict(results[:24], 25) is None
    assert verdict(results, 25) == verdict([*results, "defeat", "defeat"], 25) == expected


def test_ratings():
    rating = load_theatre("eighth").rating
    missions = ["poor"] * 5 + ["fair"] * 5 + ["good"] * 7 + ["excellent"] * 7 + ["superb"] * 2
    assert [rating("missions", n) for n in range(1, 27)] == missions
    bombing = {0: "poor", 4.9: "poor", 5: "fair", 14: "fair", 15: "good", 29: "good", 30: "excellent"}
    assert {percent: rating("bombing", percent) for percent in bombing} == bombing


@pytest.mark.parametrize(
    ("theatre", "length", "first", "last"),
    [
        ("eighth", 25, "1942-11", "1943-05"),
        ("b17g", 25, "1944-01", "1944-12"),
        ("foggia", 25, "1943-11", "1944-04"),
        ("lancaster", 30, "1943-11", "1944-03"),
    ],
)
def test_missions_are_dated_in_order_within_the_campaigns_months(theatre, length, first, last):
    dates = [None]
    for number in range(1, length + 1):
        dates.append(mission_date(load_theatre(theatre), number, length, 7, dates[-1]))
    assert dates[1:] == sorted(set(dates[1:]))
    assert first <= f"{dates[1]:%Y-%m}" < f"{dates[-1]:%Y-%m}" <= last
