"""A squadron of three, flown with forced dice, so that the rules say what its records must hold."""

from functools import cache
from unittest.mock import patch

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign import lockstep
from bomber_campaign.campaign.airfield import wishes
from bomber_campaign.campaign.founding import TourPlan, results_so_far
from bomber_campaign.campaign.orders.field_order import FieldOrder, Weather
from bomber_campaign.campaign.raid import forcing
from bomber_campaign.campaign.roster import Airman
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from tests.records.history.flown import KILL, LADY, MISSED, SHOT_DOWN, force

BOMBERS = {1: LADY, 2: "=Second", 3: "Third [b]"}
ACE, EVADER, MOVER, IDLE = "Walt Kowalik", "Ed Vader", "Mo Verity", "Ned Idle"
_MEN = (
    Airman("bombardier", "Bombardier", ACE, "2nd Lt", "Toledo", 24, earlier_missions=3, earlier_kills=5),
    Airman("tail", "Tail gunner", MOVER, "Sgt", "Akron", 19),
    Airman("bombardier", "Bombardier", EVADER, "2nd Lt", "Boise", 22, crew_id=3),
    Airman("radio", "Radio operator", IDLE, "S/Sgt", "Reno", 20, crew_id=None),
)
_SHARED = {"O-2": 2, "G-4.squadron": 3, "G-5": 6}
"""Light flak, the middle squadron, and good cover."""


def id_of(tour, name):
    return next(man.id for man in tour.men.values() if man.name == name)


def _fly(tour, *each_crew):
    dice = []
    for hers in each_crew:
        force(tour, hers)
        dice.append(tour.practice.dice)
    with (
        patch.object(lockstep, "forcing", lambda _, turns, free: forcing(dice.pop(0), turns, free)),
        patch.object(
            lockstep.Raid,
            "_shared_dice",
            lambda _raid, _crew, _key, chart: chart.dice.faces(_SHARED.get(chart.id, 7)),
        ),
    ):
        fly_next_mission(tour, Plain())
    tour.practice = None


@cache
def _flown():
    earlier = results_so_far(victories=2, defeats=1)
    tour = SavedTour.create(
        None, TourPlan("eighth", 1, crew=_MEN, bombers=3, formation=BOMBERS, earlier=earlier)
    )
    _fly(tour, KILL, MISSED, SHOT_DOWN)
    tour.ground.wish(wishes.post(id_of(tour, EVADER), 2, "bombardier"))
    tour.ground.wish(wishes.post(id_of(tour, MOVER), 1, "ball"))
    tour.ground.accept()
    tour.give_orders(FieldOrder(theatre="eighth", target="Amiens", weather=Weather(base="good")))
    _fly(tour, None, None, None)
    tour.file.write(lambda db: db.execute("UPDATE missions SET typed_dice = 1 WHERE id = 5"))
    return tour


def squadron_story():
    """Three raids on paper, and two to Amiens.

    On raid 4 the first bomber wins with a kill from the nose, the second misses, and the third is shot
    down: only her bombardier evades. He is posted to the second, and the first's tail and ball gunners
    change places.

    Raid 5 is flown by order, with the second bomber's dice typed, and all three win.
    """
    return SavedTour(_flown().file.copy_in_memory())
