"""Fly a script as the command line does."""

from random import Random

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.autopilot.script import fly_script, read_script
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.rules.flight.briefing import find_target, new_flight


def fly_text(text, theatre="eighth", mission=1, target=None, options=()):
    """The finished flight, and its rolls."""
    tables, entries = load_theatre(theatre), []
    script = read_script(text, tables)
    flight = new_flight(
        tables,
        mission,
        options=options,
        target=target and find_target(tables, target),
        aircraft=script.aircraft,
        experience=script.crew,
        feet=script.rabbits_feet,
    )
    fly_script(flight, script, Plain(), Random(0), entries.append)
    return flight, [entry.roll for entry in entries if entry.roll]


def by_chart(rolls):
    naturals = {}
    for roll in rolls:
        naturals.setdefault(roll.chart, []).append(roll.natural)
    return naturals
