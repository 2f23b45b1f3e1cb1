"""Random wishes between raids, in several campaigns."""

from collections import Counter
from contextlib import closing, suppress
from random import Random

import pytest
from msgspec.structs import replace

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.airfield import wishes
from bomber_campaign.campaign.airfield.ground import Happened
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.campaign.quick_raid import fly_together
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.referee.questions import IllegalAnswer
from bomber_campaign.referee.session import Turn
from bomber_campaign.referee.tape import Tape
from bomber_campaign.saves.ground_in_hand import GroundInHand
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from tests.campaign.airfield.on_the_ground import Base

AIRFIELD = ("airfield",)


def on_offer(view, random):
    """A wish of each sort that the screen could make."""
    crew = random.choice(list(view.crews.values()))
    man = random.choice([*crew.stations.values(), *view.spares, *view.resting, *view.hospital])
    moves = [
        move(man.airman.id, *random.choice(man.may_take))
        for move in (wishes.seat, wishes.post)
        if man.may_take
    ]
    matters = [view.incident, view.place, man.gift, *view.replacements[:1], *view.rests[:1]]
    lists = [[each.alternative for each in view.targets], crew.favours]
    if hangar := crew.hangar:
        matters += [hangar.ship, hangar.fit]
        moves.append(wishes.work(crew.id, random.sample([job.id for job in hangar.jobs], len(hangar.jobs))))
    lists += [matter.alternatives for matter in matters if matter]
    picks = [random.choice(each) for each in lists if each]
    return [*moves, *filter(None, (man.rest, man.fly)), *(each.wish for each in picks if not each.barred)]


def fiddle(ground, random):
    if ground.can_undo and random.random() < 0.15:
        ground.undo()
    elif offered := on_offer(ground.view, random):
        with suppress(IllegalAnswer):
            ground.wish(random.choice(offered))


@pytest.mark.parametrize(
    ("campaign", "aircraft", "options", "bombers"),
    [
        ("eighth", "", AIRFIELD, 2),
        ("lancaster", "", AIRFIELD, 1),
        ("liberator", "", AIRFIELD, 1),
        ("eighth", "", (), 2),
    ],
)
def test_every_station_is_manned_by_one_man_and_the_lost_never_return(campaign, aircraft, options, bombers):
    base, random = Base(load_theatre(campaign, (), aircraft).under(options), 5, bombers), Random(5)
    tour, lost = base.tour, set()
    for raid in range(10):
        for _ in range(4):
            fiddle(base.ground, random)
        view = base.ground.view
        seated = [man for crew in view.crews.values() for man in crew.stations.values()]
        shown = Counter(man.airman.id for man in (*seated, *view.spares, *view.resting, *view.hospital))
        assert view.favours_left >= 0
        flights = base.take_off()
        assert tour.can_fly(tour.theatre)
        assert shown == Counter(his for his, man in tour.men.items() if man.fate == "fit")
        assert [man.airman for man in seated] == [
            man for crew in flights for man in tour.crew_of(crew).values()
        ]
        assert not lost & shown.keys()
        flown = [tour.bomber_of(crew) for crew in flights]
        assert len({each.id for each in flown if each.fate == "serviceable"}) == bombers
        fly_together(flights, Plain(), f"{campaign}/{raid}")
        assert len({(flight.target, flight.squadron) for flight in flights.values()}) == 1
        lost |= {
            tour.crew_of(c)[role].id
            for c, f in flights.items()
            for role, man in f.crew.items()
            if man.fate != "fit"
        }
        base.debrief(flights)
    assert lost and len(set(tour.airfield.incidents)) == len(tour.airfield.incidents)


def test_stopping_at_any_step_changes_nothing(tmp_path):
    def play(path, stops):
        tour, random = SavedTour.create(path, TourPlan("lancaster", 8, AIRFIELD)), Random(8)

        def stop():
            nonlocal tour
            if stops:
                tour.close()
                tour = SavedTour.open(path)

        seen = []
        for _ in range(3):
            for _ in range(2):
                stop()
                seen.append((tour.ground.log, tour.ground.view.summary()))
                fiddle(tour.ground, random)
            stop()
            tour.ground.accept()
            stop()
            fly_next_mission(tour, Plain())
        with closing(tour):
            tables = (
                "airmen",
                "aircraft",
                "sorties",
                "entries",
                "ground_events",
                "ground_turns",
                "put_aside",
            )
            return seen, [sorted(map(str, tour.file.db.execute(f"SELECT * FROM {each}"))) for each in tables]

    unbroken = play(None, stops=False)
    assert play(tmp_path / "stopped.tour", stops=True) == unbroken
    assert all(unbroken[1])


def test_every_incident_can_be_told_and_answered_either_way():
    base = Base(load_theatre("eighth").under(AIRFIELD))
    session, incidents = base.ground._session, base.tour.theatre.house.airfield.incidents
    assert len(incidents) >= 24
    for key in incidents:
        state = replace(session.state, happened=Happened(key, 1, 3, 10 if incidents[key].row.other else 0))
        ground = GroundInHand(base.tour, [Turn(session.game.encode(state), Tape())], lambda change: None)
        matter = ground.view.incident
        assert base.tour.men[3].surname in matter.text and "{" not in matter.text
        assert len({each.meaning for each in matter.alternatives}) == 2
        assert len({repr(ground._rehearse(each.wish).entries) for each in matter.alternatives}) == 2
