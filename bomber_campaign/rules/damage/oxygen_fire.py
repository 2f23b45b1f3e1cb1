"""An oxygen fire (rule 7)."""

from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.crew import men_aboard
from bomber_campaign.rules.flight.altitude import lose_oxygen
from bomber_campaign.rules.state import Down, Flight, Man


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
            out = referee.roll("BL-3").word == "out"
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
    return man.role != "copilot" or not (man.impaired or flight.crew["pilot"].impaired)
