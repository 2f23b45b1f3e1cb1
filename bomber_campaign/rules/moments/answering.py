"""Whether conditions hold: the answer to each topic of charts/house/conditions.py."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from bomber_campaign.charts.chart import Condition
from bomber_campaign.charts.house.conditions import day_number
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.rules.flight.evasion import unfit_to_evade
from bomber_campaign.rules.moments.marks import marks_in
from bomber_campaign.rules.state import Fighter, Flight, Man


class Concerning(Struct, frozen=True):
    """Whom and what a roll or a moment is about, beside the flight itself."""

    man: Man | None = None
    gun: str = ""
    fighter: Fighter | None = None
    section: str = ""
    engine: int = 0
    wave: int = 0
    """A roll on B-3 that has made no wave."""
    terrain: str = ""


NOBODY = Concerning()


def holds(flight: Flight, when: Sequence[Condition], about: Concerning = NOBODY) -> bool:
    for each in when:
        found = ANSWERS[each.topic](flight, about)
        if isinstance(found, bool):
            found = "yes" if found else "no"
        words = (found,) if isinstance(found, str) else found
        if not each.met_by(words if isinstance(words, int) else map(fold, words)):
            return False
    return True


def _man(flight: Flight, about: Concerning) -> Man:
    return about.man or flight.crew[flight.at_controls]


def _terrains(flight: Flight, zone: int) -> list[str]:
    return (
        [each.terrain for each in flight.target.zones[zone].terrains] if zone in flight.target.zones else []
    )


def _troubles(flight: Flight) -> list[str]:
    found = {"engine": flight.engines.stopped, "fuel": flight.fuel.leaking, "oil": flight.engines.oil}
    return [trouble for trouble, there in found.items() if there]


def _can_fly_on(flight: Flight) -> bool:
    fuel, reach = flight.fuel, flight.engines.reach
    return (fuel.turns is None or fuel.turns + fuel.leaked_this_turn > 1) and (reach is None or reach > 0)


def _can_reach_base(flight: Flight) -> bool:
    zones, engines = flight.zone - 1, flight.engines
    turns = zones * (flight.figures.slow_turns if engines.crippled or engines.windmilling else 1)
    return (flight.fuel.turns is None or flight.fuel.turns >= turns) and (engines.reach or zones) >= zones


def _bearings(about: Concerning) -> list[str]:
    return [about.fighter.position, *about.fighter.position.split()] if about.fighter else []


ANSWERS: dict[str, Callable[[Flight, Concerning], int | str | Iterable[str]]] = {
    "option": lambda flight, _: flight.theatre.house.in_force,
    "date": lambda flight, _: day_number(*flight.day.timetuple()[:3]),
    "mission": lambda flight, _: flight.briefed_as or flight.number,
    "aircraft": lambda flight, _: flight.aircraft.id,
    "target": lambda flight, _: (flight.target.id, flight.target.name) if flight.target_known else (),
    "target_type": lambda flight, _: flight.target.type if flight.target_known else (),
    "target_zone": lambda flight, _: flight.target.zone if flight.target_known else 0,
    "deep_raid": lambda flight, _: flight.target_known and flight.target.deep_raid,
    "ordered": lambda flight, _: flight.given,
    "zone": lambda flight, _: flight.zone,
    "leg": lambda flight, _: "out" if flight.outbound else "home",
    "turn": lambda flight, _: flight.turns_here,
    "over_target": lambda flight, _: flight.over_target,
    "terrain": lambda flight, about: about.terrain or _terrains(flight, flight.zone),
    "next_terrain": lambda flight, _: _terrains(flight, flight.zone + 1),
    "target_terrain": lambda flight, _: _terrains(flight, flight.target.zone) if flight.target_known else (),
    "fringe": lambda flight, _: 2 < flight.zone == 1 + (flight.cover_to or flight.stage.cover_to),
    "land": lambda flight, _: flight.here.land,
    "mountains": lambda flight, _: flight.here.mountains,
    "formation": lambda flight, _: flight.formation,
    "place": lambda flight, _: flight.place,
    "squadron": lambda flight, _: flight.squadron,
    "cover": lambda flight, _: flight.cover or "none",
    "weather": lambda flight, _: flight.weather,
    "low": lambda flight, _: flight.low,
    "bombs": lambda flight, _: flight.bombs,
    "stopped": lambda flight, _: len(flight.engines.stopped),
    "failed": lambda flight, _: flight.failed,
    "damaged": lambda flight, _: bool(flight.failed or flight.engines.stopped),
    "trouble": lambda flight, _: _troubles(flight),
    "can_fly_on": lambda flight, _: _can_fly_on(flight),
    "can_reach_base": lambda flight, _: _can_reach_base(flight),
    "may_evade": lambda flight, _: not unfit_to_evade(flight),
    "fitted": lambda flight, _: flight.aircraft.guns,
    "manned": lambda flight, _: [station for station, role in flight.seats.items() if flight.crew[role].fit],
    "able": lambda flight, _: [role for role, man in flight.crew.items() if man.aboard and man.fit],
    "mark": lambda flight, _: [each.name for each in marks_in(flight, flight.zone)],
    "event": lambda flight, _: flight.events,
    "wave": lambda flight, about: about.wave or (flight.wave.roll if flight.wave else 0),
    "attack": lambda flight, _: flight.wave.attack if flight.wave else 0,
    "man": lambda flight, about: _man(flight, about).role,
    "missions": lambda flight, about: _man(flight, about).missions,
    "stand_in": lambda flight, about: _man(flight, about).role == flight.at_controls and not flight.has_pilot,
    "gun": lambda _, about: about.gun,
    "fighter": lambda _, about: about.fighter.type if about.fighter else (),
    "position": lambda _, about: _bearings(about),
    "section": lambda _, about: about.section,
    "running": lambda flight, about: about.engine not in flight.engines.stopped,
}
