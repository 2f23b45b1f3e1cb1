"""A tour's verdict and calendar (rule 10)."""

import calendar
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Literal

from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.schema.setting_rows import Campaign

Verdict = Literal["won", "lost", "drawn"]


def verdict(results: Sequence[str], length: int) -> Verdict | None:
    """From the results of the counted missions, in order. Flying on past the tour never changes it."""
    if len(results) < length:
        return None
    lead = results[:length].count("victory") - results[:length].count("defeat")
    return "won" if lead > 0 else "lost" if lead < 0 else "drawn"


def mission_date(campaign: Campaign, number: int, length: int, seed: str, previous: date | None) -> date:
    """The missions still to fly share the campaign's remaining days, and never share a day."""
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
