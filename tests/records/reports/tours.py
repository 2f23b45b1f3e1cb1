"""Tours flown with free dice, once for all the tests that only read them."""

from functools import cache

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission


@cache
def flown_tour(theatre, seed=5):
    tour = SavedTour.create(None, TourPlan(theatre, seed, ("random_events", "spray_fire", "pilot_quality")))
    while not tour.standing.verdict:
        fly_next_mission(tour, Plain())
    return tour
