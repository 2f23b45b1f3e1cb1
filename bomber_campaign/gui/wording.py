"""Turns of phrase that several screens share. Most are the records' own."""

from datetime import date

from bomber_campaign.records.history.words import capital as sentence
from bomber_campaign.records.history.words import counted, long_date, mission_word, ranked

__all__ = ["counted", "long_date", "mission_word", "month_and_year", "ranked", "sentence"]


def month_and_year(month: int, year: int) -> str:
    return long_date(date(year, month, 1)).removeprefix("1 ")
