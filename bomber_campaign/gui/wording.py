"""Turns of phrase that several screens share. Most are the records' own."""

from bomber_campaign.english import capital as sentence
from bomber_campaign.english import counted, long_date, month_and_year
from bomber_campaign.records.history.words import mission_word, ranked

__all__ = ["counted", "long_date", "mission_word", "month_and_year", "ranked", "sentence"]
