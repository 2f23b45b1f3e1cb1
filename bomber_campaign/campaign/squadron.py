"""What bombers in one formation mean to each other: their places, what they see, and the leader's run."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bomber_campaign.english import capital, number_word
from bomber_campaign.referee.log import Entry, Fact
from bomber_campaign.rules import events
from bomber_campaign.rules.crew import men_aboard
from bomber_campaign.rules.flight.turn import next_zone
from bomber_campaign.rules.state import Flight

LEAD, MIDDLE, TAIL = "lead", "middle", "tail"

_TAKES = {LEAD: events.TAKES_LEAD, MIDDLE: events.TAKES_MIDDLE, TAIL: events.TAKES_TAIL}


def strength(bombers: int, aircraft: str) -> str:
    return f"{capital(number_word(bombers))} {aircraft}s"


def places_in(formation: Sequence[int]) -> dict[int, str]:
    """The first leads and the last is the tail. One left alone is in the middle."""
    ends = {formation[0]: LEAD, formation[-1]: TAIL} if len(formation) > 1 else {}
    return {crew: ends.get(crew, MIDDLE) for crew in formation}


def formations(flights: Mapping[int, Flight]) -> list[list[int]]:
    """The crews that are in formation together. There are two lots if some have turned back at the Alps."""
    together = defaultdict(list)
    for crew, flight in flights.items():
        if flight.phase == "flying" and flight.formation == "in":
            together[flight.zone, flight.outbound].append(crew)
    return list(together.values())


def close_up(flights: Mapping[int, Flight]) -> dict[int, Entry]:
    """Between turns, give each her place. Returns the news for those whose place has changed."""
    news = {}
    for flight in flights.values():
        if flight.formation == "out" and flight.rejoin_at is not None:
            flight.place = MIDDLE  # She will come back in mid-turn, when another has her place.
    for formation in formations(flights):
        for crew, place in places_in(formation).items():
            if flights[crew].place != place:
                flights[crew].place = place
                news[crew] = Entry(_TAKES[place], {"left": "alone"} if len(formation) == 1 else {})
    return news


def sightings(
    formation: Sequence[int],
    ends: Mapping[int, Flight],
    told: Mapping[int, Iterable[Entry]],
    aircraft: Mapping[int, int],
) -> Iterator[tuple[int, Entry]]:
    """What each crew has seen, in the turn just ended, of the bombers next to it when the turn began."""
    for index, crew in enumerate(formation):
        if not (seen := _seen(ends[crew], told[crew])):
            continue
        for other in (*formation[max(0, index - 1) : index], *formation[index + 1 : index + 2]):
            flight = ends[other]
            fit = [man.role for man in men_aboard(flight) if man.fit]
            if fit and flight.phase == "flying" and flight.formation == "in":
                witness = flight.at_controls if formation.index(other) > index else fit[-1]
                yield other, Entry(seen.kind, {**seen.facts, "man": witness, "neighbour": aircraft[crew]})


def leaders(flights: Mapping[int, Flight]) -> dict[int, int]:
    """For each crew that follows a leader into the target zone in the turn now beginning, that leader."""
    return {
        crew: lead
        for lead, *followers in formations(flights)
        if flights[lead].outbound and next_zone(flights[lead]) == flights[lead].target.zone
        for crew in followers
    }


def _seen(flight: Flight, told: Iterable[Entry]) -> Entry | None:
    traits = [events.traits(entry.kind) for entry in told]
    if any(each.loss for each in traits):
        facts: dict[str, Fact] = {
            "count": sum(each.deed == "parachute" for each in traits),
            "ending": flight.ending,
        }
        return Entry(events.NEIGHBOUR_FALLS, facts)
    return Entry(events.NEIGHBOUR_BURNS) if any(each.picture == "fire" for each in traits) else None
