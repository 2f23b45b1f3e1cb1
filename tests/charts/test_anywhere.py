"""A campaign anywhere on earth: its routes, its map, its air force and its words."""

import pytest

from bomber_campaign.campaign.founding import TourPlan, found
from bomber_campaign.campaign.honours import Career, Flown, earned
from bomber_campaign.campaign.raid import Sortie, with_outcome, with_target
from bomber_campaign.narration.narrator import Narrator
from bomber_campaign.narration.turns_of_phrase import why_turned_back
from bomber_campaign.referee.log import Entry
from bomber_campaign.rules import events

from .making import HEADER, loaded, reports, stock

ROUTE = "target,zone,over,latitude,longitude\n"
LETTERING = "kind,name,latitude,longitude,miles_wide\n"
CALENDAR = "mission,year,month,day,target\n"
MEDALS = "air_force,medal,short,measure,at_least,over,citation\n"
PACIFIC = {
    "png/campaign.csv": "setting,value\nname,Papua\nair_force,raaf\nbase_latitude,0\nbase_longitude,177\n",
    "png/missions.csv": "from_mission,target_chart\n1,G-png\n",
    "png/G-png.csv": HEADER + "G-png,1d6,1,6,Lae,target Lae\n",
    "png/A.csv": stock("foggia/A_alps.csv"),
    "png/targets.csv": "target,type\nLae,airfield\n",
    "png/terrains.csv": "terrain,kind\nOwen Stanleys,mountains\nPapua,land\n",
    "png/routes.csv": ROUTE + "Lae,2,Owen Stanleys,,\nLae,3,water,,\nLae,4,Papua,0,-177\n",
    "png/air_forces.csv": "air_force,based_on,mission\nRAAF,raf,sortie\n",
    "png/names.csv": "air_force,kind,text\nraaf,surname,Kelly\n",
    "png/ranks.csv": "air_force,rank,title,next_rank,after_missions,instead_of\n"
    "raaf,LAC,Leading Aircraftman,Cpl,1,Sgt\nraaf,Cpl,Corporal,,,\n",
    "png/medals.csv": MEDALS + "raaf,Pacific Star,PS,missions,1,tour,For flying to {target}.\n",
    "png/phrases.csv": "kind,when,text\ntake_off,leg=out,{pilot} clears the palms.\n",
}


@pytest.fixture
def tour():
    return found(loaded(PACIFIC, "png"), TourPlan("png", 1))


def said(tour, flight, kind):
    return (
        Narrator(tour.crew, "Lady", "1")
        .tell(Entry(kind, {"count": 1, "man": "pilot"}, None), flight, 0, 0, [])
        .text
    )


def test_a_route_needs_only_its_targets_position_even_across_the_date_line(tour):
    zones = tour.theatre.targets["Lae"].zones.values()
    assert [(zone.latitude, zone.longitude) for zone in zones] == [(0, 177), (0, 179), (0, -179), (0, -177)]


def test_mountains_go_by_their_own_name(tour):
    flight = tour.take_off()[1]
    for kind in events.ALPS_WEATHERS.values():
        assert "the Owen Stanleys" in said(tour, flight, kind)
    flight.target_known, flight.aborted = True, "alps_weather"
    mission = with_outcome(with_target(tour.missions[-1], flight), flight)
    assert why_turned_back(mission) == "the weather over the Owen Stanleys"


def test_an_air_force_has_its_own_words_and_names_and_borrows_the_rest(tour):
    flight, force = tour.take_off()[1], tour.theatre.air_force
    assert said(tour, flight, events.BRIEFING) == "Briefing · sortie 1"
    assert {man.surname for man in tour.crew.values()} == {"Kelly"}
    assert (force.evade, "A for Able" in force.names("aircraft")) == ("corkscrew", True)
    flight.phase = "flying"
    assert said(tour, flight, events.TAKE_OFF) == "Kelly clears the palms."


def test_it_gives_its_own_medals_and_ranks(tour):
    flight = tour.take_off()[1]
    flight.target_known, flight.counts = True, True
    mission, man = with_outcome(with_target(tour.missions[-1], flight), flight), tour.crew["tail"]
    sortie = Sortie(1, man.id, "tail", man.rank, fate="fit")
    medal, promotion = earned(man, Career(), Flown(mission, sortie), tour.theatre.air_force)
    assert (medal.name, medal.citation) == ("Pacific Star", "For flying to Lae.")
    assert (man.rank, promotion.name) == ("LAC", "Promoted to Corporal")


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("routes", ROUTE + "Lae,2,water,1,1\nLae,3,Papua,,\n", "the last zone needs the position of Lae"),
        ("routes", ROUTE + "Lae,2,Papua,1,\n", "give both latitude and longitude"),
        ("calendar", CALENDAR + "1,1943,2,30,Lae\n", "February 1943 has no day 30"),
        ("calendar", CALENDAR + "1,1943,2,3,Lae\n2,1943,2,2,Lae\n", "earlier than the date before"),
        ("calendar", CALENDAR + "1,1943,2,3,Lae\n1,1943,2,4,Lae\n", "name a calendar_chart"),
        ("missions", "from_mission,squadron\n1,yes\n", "calendar.csv has no such mission"),
        ("air_forces", "air_force,based_on\nraaf,raaf\n", "based on itself"),
        ("ranks", "air_force,rank,title,next_rank\nraaf,Cpl,Corporal,Sgt\n", 'no rank "Sgt"'),
        ("medals", MEDALS + "raaf,Star,S,kills,1,tour,For {targte}\n", "Did you mean target"),
        ("phrases", "kind,text\ntakeoff,Up\n", "Did you mean take_off"),
        ("phrases", "kind,text\ntake_off,{man.upper}\n", "a slot is one word"),
        ("phrases", "kind,text\ntake_off,{man\n", "lost its partner"),
        ("phrases", "kind,text\ntake_off,{gun}\n", 'no slot "gun"'),
        ("phrases", "kind,when,text\ntake_off,lge=out,Up\n", "Did you mean leg"),
        ("lettering", LETTERING + "range,Hump,0,0,900\n", "900 is not between 15 and 150"),
        ("lettering", LETTERING + "range,Hump,0,0,\nrange,Hump,0,10,\n", "691 miles from the last point"),
    ],
)
def test_a_mistake_is_named_in_the_modders_file(file, text, cause):
    [report] = [each for each in reports(PACIFIC | {f"png/{file}.csv": text}) if "G-png" not in each]
    assert f"png/{file}.csv" in report
    assert cause in report
