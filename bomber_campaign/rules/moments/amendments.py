"""What house rules, options and the flight's own lasting modifiers do to a roll."""

from collections.abc import Sequence

from bomber_campaign.charts.chart import Chart, Row
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.moments.answering import NOBODY, Concerning, holds
from bomber_campaign.rules.state import Fighter, Flight, Man

ITEMISED = frozenset({"B-1", "B-2", "M-1", "M-2", "M-3", "M-5", "O-6", "G-9", "G-10"})
"""The rules have a function for everything on each of these, which screens and policies call too, and which
adds the `extras` itself. Every other roll gets them from the referee."""


def extras(
    flight: Flight, chart: str, man: Man | None = None, gun: str = "", fighter: Fighter | None = None
) -> tuple[Modifier, ...]:
    if flight.modifiers or chart in flight.theatre.house.modifiers:
        return _holding(flight, chart, Concerning(man, gun, fighter))
    return ()


def _holding(flight: Flight, chart: str, about: Concerning) -> tuple[Modifier, ...]:
    standing = flight.theatre.house.modifiers
    return (
        *(Modifier(e.value, e.name, e.id) for e in standing.get(chart, ()) if holds(flight, e.when, about)),
        *(e.modifier for e in flight.modifiers if e.chart == chart and holds(flight, e.when, about)),
    )


def amend(
    flight: Flight, chart: str, case: str, modifiers: Sequence[Modifier], who: str = ""
) -> tuple[str, str, Sequence[Modifier]]:
    """The chart, case and modifiers that are really rolled. A swapped chart keeps the usual one's too."""
    man, asked = flight.crew.get(who), chart
    if chart not in ITEMISED:
        modifiers = (*modifiers, *extras(flight, chart, man))
    for swap in flight.theatre.house.swaps.get(chart, ()):
        if holds(flight, swap.when, Concerning(man)):
            chart, case = swap.use, swap.case or (case if case in flight.theatre.charts[swap.use] else "")
            break
    if chart == asked:
        return chart, case, modifiers
    return chart, case, (*modifiers, *(each for each in extras(flight, chart, man) if each not in modifiers))


def called_for(flight: Flight, chart: str, about: Concerning = NOBODY) -> Chart | None:
    """Some of the options' charts are rolled only where a row of swaps.csv holds, in the case it gives."""
    for swap in flight.theatre.house.swaps.get(chart, ()):
        if holds(flight, swap.when, about):
            return flight.theatre.charts[swap.use].get(swap.case)
    return None


def comes_up(flight: Flight, referee: Referee, chart: str, about: Concerning = NOBODY) -> Row | None:
    """The roll on such a chart, if it is called for."""
    case = called_for(flight, chart, about)
    return referee.roll_on(case, extras(flight, chart)) if case else None
