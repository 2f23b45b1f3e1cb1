"""A new flight, and its target (rule 2)."""

import datetime
from collections.abc import Mapping, Sequence

from msgspec import Struct

from bomber_campaign.charts.problems import no_such
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.schema.table_rows import CalendarRow
from bomber_campaign.charts.theatre import Target, Theatre
from bomber_campaign.english import long_date
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.options.second_tour import SECOND_TOUR
from bomber_campaign.rules.state import Engines, Flight, Fuel, Man


class Experience(Struct, frozen=True, forbid_unknown_fields=True):
    """A man's record before this mission."""

    missions: int = 0
    kills: int = 0
    led: tuple[tuple[str, str], ...] = ()
    """See `Man.led`."""


def tour_length(theatre: Theatre, options: Sequence[str]) -> int:
    campaign = theatre.campaign
    return (campaign.second_tour_length if SECOND_TOUR in options else 0) or campaign.tour_length


def find_target(theatre: Theatre, name: str) -> Target:
    """The first target of that name in the campaign's charts. Raises LookupError, naming the nearest."""
    for target in theatre.targets.values():
        if fold(name) in (fold(target.name), fold(target.id)):
            return target
    raise LookupError(no_such("target", name, (target.name for target in theatre.targets.values())))


def new_flight(
    theatre: Theatre,
    number: int = 1,
    *,
    options: Sequence[str] = (),
    target: Target | None = None,
    aircraft: str = "",
    experience: Mapping[str, Experience] | None = None,
    feet: int = 0,
    length: int = 0,
    date: datetime.date | None = None,
) -> Flight:
    """Every mission starts repaired, fully armed, and with light wounds healed."""
    theatre = theatre.flying(aircraft).under(options)
    kind = theatre.kind()
    crew = {station: Man(station, station) for station in kind.crew}
    for station, past in experience.items() if experience else ():
        if station in crew:
            crew[station] = Man(station, station, past.missions, past.kills, past.led)
    return Flight(
        theatre=theatre,
        aircraft=kind,
        options=tuple(options),
        number=number,
        tour_length=length or tour_length(theatre, options),
        date=date,
        target=theatre.targets.get(target.id, target) if target else next(iter(theatre.targets.values())),
        target_known=target is not None,
        feet=feet,
        crew=crew,
        seats={station: station for station in kind.crew},
        at_controls=kind.pilots[0],
        ammunition={name: gun.bursts for name, gun in kind.guns.items()},
        extinguishers=kind.extinguishers,
        engines=Engines(count=kind.engines),
        fuel=Fuel(),
    )


@step
def roll_target(flight: Flight, referee: Referee) -> None:
    """The calendar's date stands, unless the tour is past it already or another is ordered."""
    dated = flight.theatre.dated(flight.briefed_as or flight.number)
    if dated and not (flight.target_known or given.TARGET in flight.given):
        chart = flight.theatre.campaign.calendar_chart
        chosen = referee.roll_for_all(given.TARGET, chart).number if dated[1:] else 1
        dated = dated[chosen - 1 : chosen]
        flight.target = flight.theatre.targets[dated[0].target]
    elif not flight.target_known:
        name = given.settle(flight, referee, given.TARGET, flight.stage.target_chart)
        flight.target = flight.theatre.targets[name]
    flight.target_known = True
    day = next((each.date for each in dated if each.target == flight.target.id), None)
    if day and given.DATE not in flight.given:
        flight.date = max(day, flight.date or day)
    referee.tell(events.TARGET, count=flight.target.zone, **given.source(flight, given.TARGET))
    if given.DATE in flight.given:
        referee.tell(events.ORDERED_DATE, day=long_date(flight.day), given_by=given.BY_ORDER)
    if flight.briefed_as not in (0, flight.number):
        referee.tell(events.ORDERED_RULES, count=flight.briefed_as, given_by=given.BY_ORDER)
    if real := real_raid(flight):
        referee.tell(events.REAL_RAID, flew=real.flew or 0, real_lost=real.lost or 0, claims=real.claims or 0)


def real_raid(flight: Flight) -> CalendarRow | None:
    """This mission's row of the calendar, if it says how the real raid went."""
    rows = (each.row for each in flight.theatre.calendar.get(flight.briefed_as or flight.number, ()))
    return next(
        (row for row in rows if row.flew and flight.target_known and row.target == flight.target.id), None
    )
