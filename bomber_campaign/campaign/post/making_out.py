"""Making out a return: the take-off as she is briefed, and the rest when she is down."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from bomber_campaign.campaign.airfield.readiness import Readiness
from bomber_campaign.campaign.orders.field_order import FieldOrder
from bomber_campaign.campaign.post.mission_return import (
    MOST_FEET,
    MOST_KILLS,
    MOST_MISSIONS,
    BomberFlown,
    InSquadron,
    ManFlown,
    Return,
    TakeOff,
    as_answered,
)
from bomber_campaign.campaign.post.rules_edition import rules_flown
from bomber_campaign.campaign.post.transcript import Transcript
from bomber_campaign.campaign.roster import LONGEST_NAME, Airman
from bomber_campaign.charts.mods import Mod
from bomber_campaign.referee.log import Roll
from bomber_campaign.referee.session import Session
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.state import Flight, Man

Rolled = tuple[Roll, int, str]
"""With its zone and leg."""


def begin_return(
    order: FieldOrder,
    mods: Sequence[Mod],
    flight: Flight,
    bomber: str,
    crew: Mapping[str, Airman],
    fellows: Sequence[str] = (),
    ready: Readiness | None = None,
) -> Return:
    """From a flight that has yet to be briefed. `fellows` are the other bombers of a squadron."""
    squadron = None
    if fellows:
        names = tuple(name[:LONGEST_NAME] for name in fellows)
        squadron = InSquadron(names, flight.given[given.PLACE].word, flight.formation_experience or 0)
    tours_own = flight.number, flight.tour_length, flight.date, min(flight.feet, MOST_FEET), flight.speciality
    return Return(
        order=as_answered(order, bomber),
        rules=rules_flown(mods),
        bomber=BomberFlown(bomber, flight.aircraft.id),
        crew=tuple(_man(crew[role], man) for role, man in flight.crew.items()),
        take_off=TakeOff(*tours_own, squadron, ready, flight.fresh_from_paper),
        outcome={},
        rolls=[],
        answers=[],
    )


def finish_return(begun: Return, transcript: Transcript, outcome: dict[str, Any]) -> Return:
    return replace(begun, rolls=transcript.rolls, answers=transcript.answers, outcome=outcome)


def with_names(sent: Return, crew: Mapping[str, Airman]) -> Return:
    """The men's may have been corrected since the briefing. Hers stays, since her dice follow from it."""
    men = (replace(man, name=crew[man.station].name[:LONGEST_NAME]) for man in sent.crew)
    return replace(sent, crew=tuple(men))


def with_squadron(sent: Return, session: Session[Flight]) -> Return:
    if not (squadron := sent.take_off.squadron):
        return sent
    starts = (session.game.decode(turn.checkpoint) for turn in session.turns[1:])
    squadron = replace(squadron, turns=tuple(map(_from_squadron, starts)))
    return replace(sent, take_off=replace(sent.take_off, squadron=squadron))


def outcome_of(flight: Flight, rolls: Iterable[Rolled]) -> dict[str, Any]:
    """What `fly --json` prints, but for its seed."""
    return {
        "target": flight.target.name,
        "result": flight.result,
        "counts": flight.counts,
        "bomb_percent": flight.bomb_percent,
        "aircraft": flight.aircraft_fate,
        "crew": {role: {"fate": man.fate, "kills": man.kills} for role, man in flight.crew.items()},
        "ammunition": flight.ammunition,
        "rolls": [
            {"chart": r.chart, "zone": zone, "leg": leg, "natural": r.natural, "modifier": r.modifier}
            for r, zone, leg in rolls
        ],
    }


def _man(airman: Airman, man: Man) -> ManFlown:
    record = min(man.missions, MOST_MISSIONS), min(man.earlier_kills, MOST_KILLS), man.led[-MOST_MISSIONS:]
    return ManFlown(man.role, airman.name, airman.rank, airman.town, *record)


def _from_squadron(start: Flight) -> tuple[str, str]:
    run = start.given.get(given.BOMB_RUN)
    return start.place, run.word if run else ""
