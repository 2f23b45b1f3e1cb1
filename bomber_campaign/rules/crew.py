"""The men: where they are, their wounds, and who flies the aircraft (rules 1 and 5)."""

from collections.abc import Sequence

from bomber_campaign.charts.schema.setting_rows import Figures
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.state import Down, Flight, Man

PILOTS = ("pilot", "copilot")


def men_aboard(flight: Flight) -> list[Man]:
    """The living in station order, with any man laid aside last."""
    seated = [
        flight.crew[flight.seats[station]] for station in flight.aircraft.stations if station in flight.seats
    ]
    return seated + [man for man in flight.crew.values() if man.aboard and man.station is None]


def in_rolling_order(flight: Flight) -> list[Man]:
    """Everyone, aboard or not, by the station that he was last at. A man laid aside comes last."""
    order = [*flight.aircraft.stations, None]
    return sorted(flight.crew.values(), key=lambda man: order.index(man.station or man.left_from))


def veteran_after(figures: Figures, missions: int) -> bool:
    return missions + 1 >= figures.veteran_from_mission


def ace_with(figures: Figures, kills: int) -> bool:
    return kills >= figures.ace_kills


def is_veteran(flight: Flight, man: Man) -> bool:
    return veteran_after(flight.figures, man.missions)


def is_ace(flight: Flight, man: Man) -> bool:
    return ace_with(flight.figures, man.earlier_kills + man.kills)


def at_own_station(flight: Flight, man: Man) -> bool:
    return man.station == man.role or man.station == flight.aircraft.stations[man.role].at_home_in


def at_his_post(flight: Flight, role: str) -> bool:
    """Whether this man is fit and at the very station he took off in."""
    man = flight.crew[role]
    return man.fit and man.station == role


def free_to_move(flight: Flight, man: Man) -> bool:
    return man.station is not None and man.station not in PILOTS and man.station not in flight.trapped


def seat(flight: Flight, moves: Sequence[tuple[Man, str | None]]) -> None:
    """Move men all at once, so that they can swap."""
    for man, _ in moves:
        if man.station is not None:
            del flight.seats[man.station]
    for man, station in moves:
        man.station = station
        if station is not None:
            flight.seats[station] = man.role


def leave_aircraft(flight: Flight, man: Man) -> None:
    man.left_from = man.station
    seat(flight, [(man, None)])
    man.aboard = False


def kill(flight: Flight, man: Man) -> None:
    leave_aircraft(flight, man)
    man.fit = False
    man.fate = "killed"


def wound(flight: Flight, referee: Referee, man: Man, cause: str, modifiers: Sequence[Modifier] = ()) -> None:
    """BL-4. Wounds add up."""
    figures, was_fit = flight.figures, man.fit
    points = referee.roll("BL-4", modifiers).number
    man.wounds += points
    man.impaired = man.wounds >= figures.impaired_at
    man.fit = man.wounds < figures.disabled_at
    if man.wounds >= figures.dead_at:
        kill(flight, man)
        kind = events.KILLED if was_fit else events.KILLED_WHILE_DOWN
    elif not points:
        kind = events.UNHURT
    else:
        kind = (
            events.SERIOUS_WOUND
            if not man.fit
            else events.SECOND_WOUND
            if man.impaired
            else events.LIGHT_WOUND
        )
    referee.tell(kind, man=man.role, cause=cause)


def keep_controls_manned(flight: Flight, referee: Referee) -> None:
    if flight.crew[flight.at_controls].fit:
        return
    copilot = flight.crew.get("copilot")
    if copilot and copilot.fit:
        flight.at_controls = copilot.role
    else:
        stand_in = _stand_in(flight, referee)
        in_the_seat = flight.man_at("pilot")
        seat(flight, [(stand_in, "pilot"), *([(in_the_seat, None)] if in_the_seat else [])])
        flight.at_controls = stand_in.role
    referee.tell(events.TAKES_CONTROLS, man=flight.at_controls)


def _stand_in(flight: Flight, referee: Referee) -> Man:
    able = [man.role for man in men_aboard(flight) if man.fit and free_to_move(flight, man)]
    if not able:
        raise Down("uncontrolled", "no_pilot")
    return flight.crew["engineer" if "engineer" in able else referee.choose("take_controls", able)]
