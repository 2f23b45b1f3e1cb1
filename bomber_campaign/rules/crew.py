"""The men: where they are, their wounds, and who flies the aircraft (rules 1 and 5)."""

from collections.abc import Sequence

from bomber_campaign.charts.schema.setting_rows import Figures
from bomber_campaign.charts.schema.table_rows import BOMBARDIER, ENGINEER, Gun
from bomber_campaign.charts.theatre import Aircraft
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Down, Flight, Man


def men_aboard(flight: Flight) -> list[Man]:
    """The living in station order, with any man laid aside last."""
    crew, seats = flight.crew, flight.seats
    seated = [crew[seats[station]] for station in flight.aircraft.stations if station in seats]
    if len(seated) == len(crew):
        return seated
    return seated + [man for man in crew.values() if man.station is None and man.aboard]


def in_rolling_order(flight: Flight) -> list[Man]:
    """Everyone, aboard or not, by the station that he was last at. A man laid aside comes last."""
    order = [*flight.aircraft.stations, None]
    return sorted(flight.crew.values(), key=lambda man: order.index(man.station or man.left_from))


def veteran_after(figures: Figures, missions: int) -> bool:
    return missions + 1 >= figures.veteran_from_mission


def ace_with(figures: Figures, kills: int) -> bool:
    return kills >= figures.ace_kills


def is_veteran(flight: Flight, man: Man) -> bool:
    return veteran_after(flight.theatre.figures, man.missions)


def is_ace(flight: Flight, man: Man) -> bool:
    return ace_with(flight.theatre.figures, man.earlier_kills + man.kills)


def at_own_station(flight: Flight, man: Man) -> bool:
    return man.station is not None and at_ease(flight.aircraft, man.role, man.station)


def at_ease(aircraft: Aircraft, role: str, station: str) -> bool:
    """Whether a station counts as this man's own."""
    if station == role:
        return True
    own = aircraft.stations[role]
    return (aircraft.stations[station].worked_from or station) in (role, own.at_home_in, own.helps_at)


def gunner(flight: Flight, gun: Gun) -> Man | None:
    """Whoever would fire it: the man at its station, or else the one who has two, and would cross to it."""
    if gun.station in flight.seats:
        return flight.crew[flight.seats[gun.station]]
    stations = flight.aircraft.stations
    pair = stations[gun.station].worked_from or gun.station
    man = flight.crew[pair]
    return man if man.station and (stations[man.station].worked_from or man.station) == pair else None


def bomb_aimer(flight: Flight) -> Man:
    """The first of those with the duty who is at his post. If nobody has it, the man who is flying."""
    roles = flight.aircraft.holders(BOMBARDIER) or (flight.at_controls,)
    return flight.crew[next((role for role in roles if at_his_post(flight, role)), roles[0])]


def is_attended(flight: Flight, duty: str) -> bool:
    """Whether any man with this duty is at his post. A duty that is absent is never missed."""
    roles = flight.aircraft.holders(duty)
    for role in roles:
        if at_his_post(flight, role):
            return True
    return not roles


def is_lost(flight: Flight, duty: str) -> bool:
    """Whether every man with this duty is disabled or dead."""
    roles = flight.aircraft.holders(duty)
    for role in roles:
        if flight.crew[role].fit:
            return False
    return bool(roles)


def at_his_post(flight: Flight, role: str) -> bool:
    """Whether this man is fit and at the very station he took off in."""
    man = flight.crew[role]
    return man.fit and man.station == role


def free_to_move(flight: Flight, man: Man) -> bool:
    return not (man.station is None or man.station in flight.aircraft.pilots or man.station in flight.trapped)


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


@step
def wound(flight: Flight, referee: Referee, man: Man, cause: str, modifiers: Sequence[Modifier] = ()) -> None:
    """BL-4. Wounds add up."""
    figures, was_fit = flight.figures, man.fit
    points = referee.roll("BL-4", modifiers, who=man.role).number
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


def is_spent(flight: Flight, man: Man) -> bool:
    """He is impaired without the wounds for it."""
    return man.impaired and man.wounds < flight.figures.impaired_at


def impairment(flight: Flight, man: Man) -> str:
    """Why he is impaired, in a word."""
    return "spent" if is_spent(flight, man) else "wounded"


def keep_controls_manned(flight: Flight, referee: Referee) -> None:
    if flight.crew[flight.at_controls].fit:
        return
    pilots = flight.aircraft.pilots
    if relief := next((role for role in pilots if flight.crew[role].fit), None):
        flight.at_controls = relief
    else:
        stand_in = _stand_in(flight, referee)
        in_the_seat = flight.man_at(pilots[0])
        seat(flight, [(stand_in, pilots[0]), *([(in_the_seat, None)] if in_the_seat else [])])
        flight.at_controls = stand_in.role
    referee.tell(events.TAKES_CONTROLS, man=flight.at_controls)


def _stand_in(flight: Flight, referee: Referee) -> Man:
    able = [man.role for man in men_aboard(flight) if man.fit and free_to_move(flight, man)]
    if not able:
        raise Down("uncontrolled", "no_pilot")
    engineers = [role for role in flight.aircraft.holders(ENGINEER) if role in able]
    return flight.crew[engineers[0] if engineers else referee.choose("take_controls", able)]
