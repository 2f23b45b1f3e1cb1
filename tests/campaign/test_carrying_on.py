"""A tour brought in from paper: its roster, and what its earlier missions count for."""

import datetime
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.founding import TourPlan, found, results_so_far
from bomber_campaign.campaign.roster_file import read_roster
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.rules.crew import is_ace
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission

RELEASED = Path(__file__).parents[1] / "fixtures/rosters/roster-v1.csv"
CREW = "name,station,missions,kills\nJosé Ruiz,pilot,24,0\nAl Fry,Tail gunner,11,5\n"


def read(text, encoding="utf-8", bombers=1):
    return read_roster(text.encode(encoding), "crew.csv", load_theatre("eighth"), Chance(1), bombers)


def facts(roster):
    return [(man.name, man.role, man.earlier_missions, man.earlier_kills) for man in roster.men]


def test_the_first_releases_export_gives_those_still_fit():
    men = read(RELEASED.read_text(encoding="utf-8")).men
    assert len(men) == 10 and len({man.role for man in men}) == 10
    hadley = next(man for man in men if man.role == "tail")
    assert (hadley.rank, hadley.name, hadley.town, hadley.age) == ("Sgt", "Roy Hadley", "Lewiston, Maine", 22)
    assert (hadley.earlier_missions, hadley.earlier_kills) == (2, 1)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CREW.replace(",", ";").replace("\n", "\r\n"), "cp1252"),
        (CREW.replace(",", "\t"), "utf-16"),
        (
            "Our crew,,,\n,,,\n" + CREW.replace("name,station", " Name , STATION") + ",,,\n,ball,,\n",
            "utf-8-sig",
        ),
        (CREW.replace("24,0", "24.0,-").replace("Tail gunner", "TAIL"), "utf-8"),
    ],
)
def test_it_reads_as_spreadsheets_save_it(text, encoding):
    assert facts(read(text, encoding)) == [("José Ruiz", "pilot", 24, 0), ("Al Fry", "tail", 11, 5)]


def test_ranks_and_stations_are_read_as_people_write_them():
    (man,) = read("Station,Rank,Name,Home town\nCo-pilot,2ND LT.,'=Bo,'-Troy").men
    assert (man.role, man.rank, man.name, man.town) == ("copilot", "2nd Lt", "=Bo", "-Troy")


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("pilot", "pilto", 'row 2, column station: no station "pilto". Did you mean Pilot'),
        ("Tail gunner", "pilot", "row 3, column station: .* row 2"),
        (",11,5", ",x,2.5", "row 3, column missions: .*\n.* row 3, column kills: .* whole number"),
        (",11,", ",-1,", "row 3, column missions"),
        ("Al Fry", "", "row 3, column name: every man needs a name"),
        ("Al Fry", "A" * 61, "row 3, column name: .* 60"),
        ("Al Fry", "Fry, Al", "row 3: it has more cells"),
        ("station,", "post,", "row 1, column station: this column is needed"),
        ("kills", "name", "row 1, column name: there are two"),
        ("kills", "fate", "nobody whose fate is fit"),
        ("kills", "bomber", 'row 3, column bomber: "5" is one too many'),
        ("Al Fry", "A" * 2_000_000, "at most 2 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_by_row_and_column(clean, typed, message):
    with pytest.raises(BadTables, match=f"crew.csv.*{message}"):
        read(CREW.replace(clean, typed))


@settings(max_examples=80)
@given(st.integers(0, len(CREW)), st.integers(0, 9), st.text("\",;\t\n' 0-é", max_size=4))
def test_a_mangled_roster_is_read_or_refused(at, cut, put):
    with suppress(BadTables):
        assert all(
            man.name and man.earlier_kills >= 0 for man in read(CREW[:at] + put + CREW[at + cut :]).men
        )


def test_a_squadrons_men_join_their_own_bombers_and_new_men_fill_the_rest():
    text = "name,station,bomber\nA,pilot,Ann\nB,pilot,Bess\nC,pilot,bess\nD,ball,\n"
    roster = read(text, bombers=3)
    plan = TourPlan("eighth", 1, crew=roster.men, bombers=3, formation=dict(enumerate(roster.bombers, 1)))
    tour = found(load_theatre("eighth"), plan)
    assert [(tour.bomber_of(crew).name, tour.crew_of(crew)["pilot"].name) for crew in (1, 2)] == [
        ("Ann", "A"),
        ("Bess", "B"),
    ]
    assert [man.name for man in tour.spares] == ["C", "D"] and tour.can_fly(tour.theatre)


def test_earlier_missions_count_for_aces_going_home_and_the_verdict():
    plan = TourPlan("eighth", 2, crew=read(CREW).men, earlier=results_so_far(13, 0, 11))
    tour = SavedTour.create(None, plan)
    flight = tour.brief().session.start
    assert flight.number == 25 and flight.date > datetime.date(1943, 4, 1)
    assert is_ace(flight, flight.crew["tail"]) and flight.crew["pilot"].missions == 24
    assert fly_next_mission(tour, Plain()).counts
    assert (tour.men[1].name, tour.men[1].fate) == ("José Ruiz", "tour_complete")
    assert tour.standing.verdict == "won"


def test_a_station_may_go_by_its_gun_and_by_left_or_right():
    men = read("name,station\nA,Top turret\nB,ball turret\nC,Left waist\nD,Right Waist Gunner\n").men
    assert [man.role for man in men] == ["engineer", "ball", "port_waist", "starboard_waist"]
