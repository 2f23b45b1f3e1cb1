"""The day on which a mission is flown."""

import calendar
from datetime import date, timedelta

from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.theatre import Theatre


def mission_date(theatre: Theatre, number: int, length: int, seed: str, previous: date | None) -> date:
    """The missions still to fly share the campaign's remaining days, and never share a day.

    On a calendar it is the earliest that this mission can have; its briefing may find a later one.
    """
    campaign = theatre.campaign
    if dated := theatre.calendar.get(number):
        return max(dated[0].date, previous or dated[0].date)
    last_day = calendar.monthrange(campaign.last_year, campaign.last_month)[1]
    last = date(campaign.last_year, campaign.last_month, last_day)
    after = previous or date(campaign.first_year, campaign.first_month, 1) - timedelta(days=1)
    left, remaining = (last - after).days, length - number + 1
    jitter = Chance(f"{seed}/date/{number}/{after}").uniform(0.6, 1.4)
    if left >= remaining > 0:
        return after + timedelta(days=max(1, min(round(left / remaining * jitter), left - remaining + 1)))
    # A second tour, or flying on, runs past the campaign's months at its usual pace.
    usual = (last - date(campaign.first_year, campaign.first_month, 1)).days / campaign.tour_length
    return after + timedelta(days=max(1, round(usual * jitter)))
