import sqlite3
from contextlib import closing
from datetime import date

import pytest

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.campaign.mission_dates import mission_date
from bomber_campaign.campaign.standing import verdict
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from bomber_campaign.saves.tour_file import read_log
from tests.rules.random_policy import RandomPolicy

from .play import act, fly_out

THEATRES = ("eighth", "b17g", "foggia", "lancaster")


def charts(**rows):
    """A mod in which each named 1d6 or 2d6 chart always gives one effect."""
    lines = ["chart,dice,min,max,result,effect"]
    lines += [f"{chart.replace('_', '-')},2d6,2,12,Forced,{effect}" for chart, effect in rows.items()]
    return "\n".join(lines).encode()


def quiet(**more):
    """No fighters, no flak, on target and safely home."""
    waves = "roll,fighter,position,special\n11,Me109,12 high,\n" + "".join(
        f"{tens}{units},,,no attackers\n" for tens in range(1, 7) for units in range(1, 7) if tens * units > 1
    )
    calm = {"B_1": "count 0", "B_2": "count 0", "O_2": "is none", "O_6": "is on", "G_9": "is safe"}
    night = "chart,case,dice,min,max,result,effect\n"
    night += "L.searchlight,,1d6,1,6,x,is clear\nL.wild_boar,,1d6,1,6,x,is none\n"
    cases = ("zone 4 outbound", "zone 5 outbound", "zone 6 on outbound", "target outbound", "target homeward")
    night += "".join(f"B-2,{case},1d6,1,6,x,count 0\n" for case in (*cases, "homeward"))
    files = {
        "forced.csv": charts(**calm | more),
        "B-3_waves.csv": waves.encode(),
        "lancaster/n.csv": night.encode(),
    }
    return (Mod("quiet", files),)


def serving(tour):
    return {man.id for man in tour.crew.values()}


class Saying(Plain):
    takes_offers = True

    def __init__(self, **answers):
        self.answers = answers

    def answer(self, flight, question):
        return self.answers.get(question.name) or super().answer(flight, question)


@pytest.mark.parametrize("theatre", THEATRES)
def test_reopening_after_every_action_changes_nothing(tmp_path, theatre):
    plan = TourPlan(theatre, seed=9, options=("random_events", "spray_fire", "pilot_quality"))
    unbroken = SavedTour.create(None, plan)
    fly_out(unbroken.brief(), RandomPolicy(2))

    path, policy = tmp_path / "a.tour", RandomPolicy(2)
    SavedTour.create(path, plan).close()
    over = False
    while not over:
        with closing(SavedTour.open(path)) as tour:
            act(tour.brief(), 1, policy)
            over, log = tour.in_hand.session.over, tour.in_hand.log
            assert not tour.in_hand.session.restarted
    assert log == unbroken.in_hand.log


def test_the_debriefing_stays_until_it_is_dismissed(tmp_path):
    with closing(SavedTour.create(tmp_path / "a.tour", TourPlan("eighth", seed=1))) as tour:
        fly_out(tour.brief())
        joining = tour.replacements()
    with closing(SavedTour.open(tmp_path / "a.tour")) as tour:
        assert tour.in_hand.session.over
        assert (tour.standing.counted, tour.replacements()) == (0, joining)
        tour.dismiss_debriefing()
        assert (tour.in_hand, tour.standing.counted) == (None, 1)


def test_a_rewind_cuts_the_stored_log_and_is_recorded(tmp_path):
    with closing(SavedTour.create(tmp_path / "a.tour", TourPlan("eighth", 1, rewinds_allowed=True))) as tour:
        sortie = tour.brief()
        fly_out(sortie)
        whole = list(sortie.log)
        sortie.rewind(6)
        sortie.save()
    with closing(SavedTour.open(tmp_path / "a.tour")) as tour:
        assert (tour.in_hand.log, tour.in_hand.mission.rewinds) == (whole[:7], 1)
        fly_out(tour.in_hand)
        assert read_log(tour.file.db, 1) == whole


def test_an_ironman_tour_cannot_be_rewound():
    sortie = SavedTour.create(None, TourPlan("eighth", 1)).brief()
    act(sortie, 2)
    with pytest.raises(ValueError, match="without rewinds"):
        sortie.rewind(0)


def test_a_turn_that_the_rules_no_longer_fit_starts_again_and_says_so(tmp_path):
    with closing(SavedTour.create(tmp_path / "a.tour", TourPlan("eighth", 1))) as tour:
        act(tour.brief(), 2)
        earlier = [line for line in tour.in_hand.log if line.turn < len(tour.in_hand.session.turns) - 1]
    with closing(sqlite3.connect(tmp_path / "a.tour")) as db, db:
        db.execute("""UPDATE turns SET shown = '["", "X-9"]' WHERE turn = (SELECT MAX(turn) FROM turns)""")
    with closing(SavedTour.open(tmp_path / "a.tour")) as tour:
        assert tour.in_hand.session.restarted
        assert tour.in_hand.log == earlier


def test_a_crew_that_survives_25_missions_goes_home_and_the_verdict_stands():
    tour = SavedTour.create(None, TourPlan("eighth", 1, mods=quiet()))
    first = serving(tour)
    for _ in range(24):
        fly_next_mission(tour, Plain())
    assert (serving(tour), tour.standing.verdict, tour.experience["tail"].missions) == (first, None, 24)
    fly_next_mission(tour, Plain())
    assert tour.standing.verdict == "won"
    assert not serving(tour) & first
    assert fly_next_mission(tour, Plain()).number == 26
    assert tour.standing.verdict == "won"


@pytest.mark.parametrize(("volunteer", "length", "stay"), [(False, 30, False), (True, 60, True)])
def test_a_lancaster_crew_may_volunteer_for_a_second_tour(volunteer, length, stay):
    tour = SavedTour.create(None, TourPlan("lancaster", 1, mods=quiet()))
    first = serving(tour)
    for _ in range(30):
        fly_next_mission(tour, Saying(volunteer=volunteer))
    assert (tour.info.length, serving(tour) == first, tour.standing.verdict is None) == (length, stay, stay)


def test_an_abort_without_cause_is_logged_and_flown_again_under_the_same_number():
    tour = SavedTour.create(None, TourPlan("lancaster", 1, mods=quiet()))
    aborted, again = fly_next_mission(tour, Saying(abort=True)), fly_next_mission(tour, Plain())
    assert [(each.number, each.counts) for each in (aborted, again)] == [(1, False), (1, True)]
    assert tour.experience["pilot"].missions == 1
    assert again.date > aborted.date


@pytest.mark.parametrize(("theatre", "replacement"), [("eighth", "B-17F"), ("foggia", "B-17G")])
def test_losses_are_replaced(theatre, replacement):
    tour = SavedTour.create(None, TourPlan(theatre, 1, mods=quiet(G_9="is all_killed")))
    lost, men = tour.bomber, tour.crew
    fly_next_mission(tour, Plain())
    assert (lost.type, tour.bomber.type) == ("B-17F", replacement)
    assert tour.bomber.name != lost.name
    assert not {man.surname for man in men.values()} & {man.surname for man in tour.crew.values()}


def test_a_tour_keeps_its_own_copy_of_a_mod_and_refuses_a_broken_change(tmp_path):
    SavedTour.create(tmp_path / "a.tour", TourPlan("eighth", 1, mods=quiet())).close()
    with closing(SavedTour.open(tmp_path / "a.tour")) as tour:
        with pytest.raises(BadTables):
            tour.take_up_mods(quiet(O_6="is sideways"))
        assert fly_next_mission(tour, Plain()).result == "victory"
        tour.take_up_mods(quiet(O_6="is off"))
        assert fly_next_mission(tour, Plain()).result == "draw"


@pytest.mark.parametrize(
    ("results", "expected"),
    [("vdx", "drawn"), ("vvd", "won"), ("xxd", "lost"), ("vv", None), ("vxxddd", "won")],
)
def test_the_verdict_weighs_victories_against_defeats(results, expected):
    words = {"v": "victory", "d": "defeat", "x": "draw"}
    assert verdict([words[each] for each in results], 3) == expected


@pytest.mark.parametrize(
    ("theatre", "length", "first", "last"),
    [
        ("eighth", 25, date(1942, 11, 1), date(1943, 5, 31)),
        ("foggia", 25, date(1943, 11, 1), date(1944, 4, 30)),
        ("lancaster", 30, date(1943, 11, 1), date(1944, 3, 31)),
        ("lancaster", 60, date(1943, 11, 1), date(1944, 3, 31)),
    ],
)
def test_dates_spread_over_the_campaigns_months(theatre, length, first, last):
    days = [None]
    for number in range(1, length + 1):
        days.append(mission_date(load_theatre(theatre), number, length, "1", days[-1]))
    days = days[1:]
    assert days == sorted(set(days))
    assert 0 <= (days[0] - first).days < 15
    assert 0 <= (last - days[-1]).days < 15
