"""Tours flown with free dice, once for all the tests that only read them."""

from functools import cache

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.autoplay import fly_next_mission
from bomber_campaign.campaign.tour import Tour, TourPlan


@cache
def flown_tour(theatre, seed=5):
    tour = Tour.create(None, TourPlan(theatre, seed, ("random_events", "spray_fire", "pilot_quality")))
    while not tour.standing.verdict:
        fly_next_mission(tour, Plain())
    return tour
