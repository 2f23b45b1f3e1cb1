"""Heat, oxygen and its fires, and the height that they and the engines allow (rule 7)."""

from bomber_campaign.referee.questions import Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.crew import free_to_move, men_aboard, seat
from bomber_campaign.rules.flight.formation import leave_formation
from bomber_campaign.rules.state import Down, Flight, Man


def lose_heat(flight: Flight, referee: Referee, station: str) -> None:
    if station in flight.aircraft.stations and station not in flight.cold:
        flight.cold[station] = flight.zones_entered
        referee.tell(events.HEAT_OUT, station=station)


def hit_oxygen(flight: Flight, referee: Referee, station: str) -> None:
    if station not in flight.aircraft.stations or station in flight.no_oxygen:
        return
    flight.oxygen_hits[station] = flight.oxygen_hits.get(station, 0) + 1
    if flight.oxygen_hits[station] >= flight.figures.oxygen_hits:
        flight.no_oxygen.append(station)
    referee.tell(events.OXYGEN_OUT if station in flight.no_oxygen else events.OXYGEN_HIT, station=station)


def lose_oxygen(flight: Flight, stations: list[str]) -> None:
    flight.no_oxygen += [station for station in stations if station not in flight.no_oxygen]


def cold_men(flight: Flight) -> list[Man]:
    """Those at stations whose time without heat has run out."""
    if not flight.cold:
        return []
    overdue = flight.zones_entered - flight.figures.zones_without_heat
    return [man for man in men_aboard(flight) if flight.cold.get(man.station or "", overdue) < overdue]


def _moves_to_oxygen(flight: Flight) -> list[tuple[Man, str]] | None:
    """Where the men without oxygen would go, or None if they cannot all move."""
    if not flight.no_oxygen:
        return []
    gasping = [man for man in men_aboard(flight) if man.station in flight.no_oxygen]
    barred = (*flight.seats, *flight.no_oxygen, *flight.trapped, *flight.aircraft.pilots)
    empty = [station for station in flight.aircraft.stations if station not in barred]
    if len(gasping) > len(empty) or not all(free_to_move(flight, man) for man in gasping):
        return None
    return list(zip(gasping, empty, strict=False))


def held_low_by(flight: Flight) -> str:
    """What would force the bomber down to low level, or "" if nothing would."""
    if flight.engines.crippled:
        return "two_engines"
    return "oxygen" if flight.no_oxygen and _moves_to_oxygen(flight) is None else ""


def settle_altitude(flight: Flight, referee: Referee, entering: bool) -> None:
    """Step 4 of a turn."""
    if not (flight.no_oxygen or flight.cold or flight.engines.stopped or flight.low or flight.forced_low):
        return
    for man, station in _moves_to_oxygen(flight) or ():
        seat(flight, [(man, station)])
        referee.tell(events.MOVES_TO_OXYGEN, man=man.role, station=station)
    was_forced, cause = flight.forced_low, held_low_by(flight)
    flight.forced_low = bool(cause)
    cold = cold_men(flight)
    if cause and flight.here.mountains:
        raise Down("mountains", "mountains")
    if cause:
        _descend(flight, referee, cause)
    elif (entering or was_forced) if cold else flight.low:
        if not flight.here.mountains and referee.ask(Question("descend")):
            _descend(flight, referee, "cold")
        else:
            climb(flight, referee)
            _risk_frostbite(referee, cold)


def _descend(flight: Flight, referee: Referee, cause: str) -> None:
    if not flight.low:
        flight.low = True
        referee.tell(events.DESCENDS, cause=cause)
        for gun in [gun for gun, jam in flight.jammed.items() if jam == "cold"]:
            del flight.jammed[gun]
            referee.tell(events.GUN_THAWS, gun=gun)
    leave_formation(flight, referee, cause)


def climb(flight: Flight, referee: Referee) -> None:
    if flight.low:
        flight.low, flight.climbed_back = False, True
        referee.tell(events.CLIMBS)


def _risk_frostbite(referee: Referee, cold: list[Man]) -> None:
    """BL-5."""
    for man in cold:
        if not man.frostbitten:
            man.frostbitten = referee.roll("BL-5", who=man.role).word == "frostbite"
            referee.tell(events.FROSTBITE if man.frostbitten else events.NO_FROSTBITE, man=man.role)


def keep_above_mountains(flight: Flight) -> None:
    """Stopped engines tell at once. Lack of oxygen waits for the next turn, which may be clear of them."""
    if flight.engines.stopped and flight.here.mountains and flight.engines.crippled:
        raise Down("mountains", "mountains")


def fight_oxygen_fire(flight: Flight, referee: Referee, section: str) -> None:
    """BL-3, one extinguisher a try."""
    lose_oxygen(
        flight, [name for name, station in flight.aircraft.stations.items() if station.section == section]
    )
    referee.tell(events.OXYGEN_FIRE, section=section)
    nearest = _nearest_able(flight, section)
    if nearest and flight.extinguishers:
        man = flight.crew[referee.choose("fight_fire", nearest)]
        man.busy = flight.wave is not None
        for _ in range(min(flight.figures.fire_tries, flight.extinguishers)):
            out = referee.roll("BL-3", who=man.role).word == "out"
            flight.extinguishers -= 1
            referee.tell(events.FIRE_OUT if out else events.FIRE_BURNS, man=man.role)
            if out:
                return
    raise Down("controlled", "oxygen_fire")


def _nearest_able(flight: Flight, section: str) -> list[str]:
    order, stations = list(flight.aircraft.sections), flight.aircraft.stations
    distances = {
        man.role: abs(order.index(stations[man.station].section) - order.index(section))
        for man in men_aboard(flight)
        if man.station and _can_fight_fire(flight, man)
    }
    return [role for role, distance in distances.items() if distance == min(distances.values())]


def _can_fight_fire(flight: Flight, man: Man) -> bool:
    if not man.fit or man.role == flight.at_controls or man.station in flight.trapped:
        return False
    pilots = flight.aircraft.pilots
    return man.role not in pilots or not (man.impaired or flight.crew[pilots[0]].impaired)
