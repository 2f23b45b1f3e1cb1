"""Random events (B-7, an optional rule)."""

from bomber_campaign.charts.schema.contracts import ONCE_EVENTS
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.damage.engines import restart, stop_engine
from bomber_campaign.rules.flight.formation import leave_formation
from bomber_campaign.rules.state import Down, Flight

RADIO_TROUBLE = "radio_trouble"


def random_event(flight: Flight, referee: Referee) -> None:
    referee.tell("random_event")
    while not _can_happen(flight, event := referee.roll("B-7").word):
        referee.tell("roll_again")
    if event in ONCE_EVENTS:
        flight.events.append(event)
    if event in _EVENTS:
        _EVENTS[event](flight, referee)
    else:
        referee.tell(f"event_{event}")


def _can_happen(flight: Flight, event: str) -> bool:
    if event in ONCE_EVENTS and event in flight.events:
        return False
    if event == "new_place":
        return flight.formation == "in" and flight.place == "middle"
    return not (event == "extreme_cold" and flight.low)


def _engine_failure(flight: Flight, referee: Referee) -> None:
    engines = flight.engines
    if engines.stalled is not None:
        restart(flight, referee, engines.stalled)
        return
    engine = referee.roll("B-7.engine").number
    if engine in engines.stopped:
        referee.tell("event_nothing")
    else:
        engines.stalled = engine
        referee.tell("engine_fails", engine=engine)
        stop_engine(flight, referee, engine)


def _new_place(flight: Flight, referee: Referee) -> None:
    flight.place = referee.roll("B-7.position").word
    referee.tell("new_place", place=flight.place)


def _rabbits_foot(flight: Flight, referee: Referee) -> None:
    flight.feet += 1
    referee.tell("rabbits_foot")


def _radio_trouble(flight: Flight, referee: Referee) -> None:
    if RADIO_TROUBLE in flight.events:
        flight.events.remove(RADIO_TROUBLE)
        referee.tell("radio_trouble_ends")
    else:
        flight.events.append(RADIO_TROUBLE)
        referee.tell("radio_trouble")


def _extreme_cold(flight: Flight, referee: Referee) -> None:
    referee.tell("extreme_cold")
    for name, gun in flight.aircraft.guns.items():
        working = not (flight.lightened or name in flight.failed or name in flight.jammed)
        if working and gun.station not in flight.trapped:
            if referee.roll("B-7.cold").word == "jam":
                flight.jammed[name] = "cold"
            referee.tell("gun_freezes" if name in flight.jammed else "gun_stays_free", gun=name)


def _ace_for_a_day(flight: Flight, referee: Referee) -> None:
    man = flight.crew.get(referee.roll("B-7.ace").word)
    if man and man.fit:
        man.ace_for_a_day = True
        referee.tell("ace_for_a_day", man=man.role)
    else:
        referee.tell("event_nothing")


def _near_collision(flight: Flight, referee: Referee) -> None:
    if flight.formation == "out":
        _engine_failure(flight, referee)
        return
    result = referee.roll("B-7.accident").word
    if result == "shallow_dive":
        flight.formation = "out"
        flight.rejoin_at = flight.zones_entered + flight.figures.zones_to_rejoin + 1
    referee.tell(f"accident_{result}", man=flight.at_controls)
    if result == "steep_dive":
        _steep_dive(flight, referee)
    if result == "collision":
        raise Down("uncontrolled", "collision")


def _steep_dive(flight: Flight, referee: Referee) -> None:
    flight.recalled = "collision"
    if flight.bombs == "aboard":
        flight.bombs = "jettisoned"
        referee.tell("bombs_torn_loose")
    leave_formation(flight, referee, "collision")
    for name in (name for name, section in flight.aircraft.sections.items() if section.wing != "no"):
        result = referee.roll("B-7.wing").word
        referee.tell(f"wing_{result}", section=name)
        if result == "fails":
            raise Down("uncontrolled", "collision")


_EVENTS = {
    "engine_failure": _engine_failure,
    "new_place": _new_place,
    "rabbits_foot": _rabbits_foot,
    "radio_trouble": _radio_trouble,
    "extreme_cold": _extreme_cold,
    "ace_for_a_day": _ace_for_a_day,
    "near_collision": _near_collision,
}
