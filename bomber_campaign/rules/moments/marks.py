"""Marks: the states that house rules and options put a bomber in."""

from bomber_campaign.charts.house.house_rows import MarkRow
from bomber_campaign.rules.state import Flight, Mark


def marks_in(flight: Flight, zone: int) -> list[Mark]:
    return [each for each in flight.marks if each.zone in (0, zone)]


def holding(flight: Flight) -> list[MarkRow]:
    """The marks that hold here and now."""
    return [flight.theatre.house.marks[each.name] for each in marks_in(flight, flight.zone)]


def marked(flight: Flight, name: str) -> Mark | None:
    return next((each for each in marks_in(flight, flight.zone) if each.name == name), None)


def mark(flight: Flight, name: str, number: int = 0) -> None:
    """A module may keep a `number` with it."""
    unmark(flight, name)
    everywhere = flight.theatre.house.marks[name].lasts == "mission"
    flight.marks.append(Mark(name, 0 if everywhere else flight.zone, number))


def unmark(flight: Flight, name: str) -> None:
    if found := marked(flight, name):
        flight.marks.remove(found)


def leave_zone(flight: Flight) -> None:
    """What lasted for a zone is over."""
    if flight.marks or flight.modifiers:
        end_marks(flight, "zone")
        flight.modifiers = [each for each in flight.modifiers if each.lasts != "zone"]


def end_marks(flight: Flight, lasting: str) -> None:
    rows = flight.theatre.house.marks
    flight.marks = [each for each in flight.marks if rows[each.name].lasts != lasting]


def slowing_mark(flight: Flight) -> str:
    return _cause(next((each for each in holding(flight) if each.slow), None)) if flight.marks else ""


def excusing_mark(flight: Flight) -> str:
    return _cause(next((each for each in holding(flight) if each.may_abort), None)) if flight.marks else ""


def _cause(row: MarkRow | None) -> str:
    return (row.name or row.mark).lower() if row else ""
