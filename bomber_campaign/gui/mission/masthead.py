"""What the top bar says of the flight."""

from bomber_campaign.campaign.tour import Tour
from bomber_campaign.english import capital, counted
from bomber_campaign.gui.kit.top_bar import Fact, Masthead, TourProgress
from bomber_campaign.narration.phrases import cause_in_words
from bomber_campaign.rules.flight.formation import slowed_by
from bomber_campaign.rules.forecast import draws_a_fighter
from bomber_campaign.rules.state import Flight

_UNKNOWN = "—"


def masthead_of(tour: Tour, flight: Flight) -> Masthead:
    number, length = flight.number, flight.tour_length
    label = f"{tour.word} {number}" + f" of {length}" * (number <= length and not tour.practice)
    progress = TourProgress(f"Practice {label}" if tour.practice else capital(label), number - 1, length)
    by_day = flight.theatre.campaign.by_day
    facts = (
        *_route(flight),
        _altitude(flight),
        *((_formation(flight), Fact("Cover", capital(flight.cover or "none"))) if by_day else _night(flight)),
        Fact("Bombs", capital(flight.bombs)),
    )
    return Masthead(tour.bomber.name, f"{tour.bomber.type} · {tour.info.unit}", progress, facts)


def _route(flight: Flight) -> tuple[Fact, Fact]:
    if not flight.target_known:
        return Fact("Target", _UNKNOWN), Fact("Zone", _UNKNOWN)
    slow, leg = slowed_by(flight), "out" if flight.outbound else "home"
    turns = counted(flight.figures.slow_turns, "turn")
    tip = f"Slow, because of {cause_in_words(slow)}: each zone takes {turns}." if slow else ""
    return (
        Fact("Target", flight.target.name, capital(flight.target.type)),
        Fact(
            "Zone · slow" if slow else "Zone",
            f"{flight.zone} of {flight.target.zone}, {leg}",
            tip,
            bool(slow),
        ),
    )


def _altitude(flight: Flight) -> Fact:
    if flight.phase != "flying" or flight.ending:
        return Fact("Altitude", _UNKNOWN)
    if flight.low:
        return Fact("Altitude", f"{flight.altitude:,} ft", "Light flak fires at us over land.", True)
    return Fact("Altitude", f"{flight.altitude:,} ft")


def _formation(flight: Flight) -> Fact:
    if flight.formation == "out":
        tip = "Every wave attacks, with one fighter more, and those who miss come round again."
        return Fact("Formation", "Alone", tip, alert=True)
    squadron = f", {flight.squadron} sqn" * bool(flight.squadron)
    tip = "One more fighter joins each wave." * draws_a_fighter(flight.place)
    return Fact("Formation", capital(flight.place + squadron) or _UNKNOWN, tip)


def _night(flight: Flight) -> tuple[Fact, Fact]:
    tip = "Coned, we draw heavier flak and a Wild Boar."
    return (
        Fact("Searchlights", "Coned" if flight.coned else "Clear", tip, flight.coned),
        Fact("Weather", capital(flight.weather) or _UNKNOWN),
    )
