"""Leaking tanks (rule 7)."""

from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.flight.formation import is_lost_in, turns_in_zone
from bomber_campaign.rules.state import Down, Flight


def leak_fuel(flight: Flight, referee: Referee, tank: str) -> None:
    """BL-1.fuel_leak is rolled for the first tank, and for any tank that leaks again."""
    fuel, figures = flight.fuel, flight.figures
    if not fuel.leaking or tank in fuel.leaking:
        turns = referee.roll("BL-1.fuel_leak").number
    else:
        turns = figures.fuel_with_two_leaks if len(fuel.leaking) == 1 else figures.fuel_with_more_leaks
    if tank not in fuel.leaking:
        fuel.leaking.append(tank)
    referee.tell(events.FUEL_LEAK, tank=tank, count=limit_fuel(flight, turns))


def limit_fuel(flight: Flight, turns: int) -> int:
    """The lower figure stands, and this turn is not counted."""
    fuel = flight.fuel
    fuel.turns = turns if fuel.turns is None else min(turns, fuel.turns)
    fuel.leaked_this_turn = True
    return fuel.turns


def burn_fuel(flight: Flight, referee: Referee) -> None:
    fuel = flight.fuel
    if fuel.leaked_this_turn:
        fuel.leaked_this_turn = False
    elif fuel.turns is not None:
        fuel.turns -= 1
        if fuel.turns <= 0:
            raise Down("forced", "fuel")
        referee.tell(events.FUEL_LEFT, count=fuel.turns)


def turns_to_base(flight: Flight, by_target: bool) -> int:
    """The turns still to fly at the present pace, counting the one that reaches zone 1."""
    furthest = flight.target.zone
    if flight.outbound and by_target:
        turns, zones = flight.turns_left, [*range(flight.zone + 1, furthest + 1), *range(2, furthest + 1)]
    else:
        turns, zones = 0 if flight.outbound else flight.turns_left, [*range(2, flight.zone)]
    return turns + 1 + sum(turns_in_zone(flight, is_lost_in(flight, zone)) for zone in zones)


def short_of_fuel(flight: Flight) -> bool:
    """For the round trip. Just before the target's flak, this turn's fuel has still to be counted."""
    fuel = flight.fuel
    running_in = flight.outbound and flight.over_target and not flight.turns_left
    uncounted = running_in and not fuel.leaked_this_turn
    return fuel.turns is not None and fuel.turns - uncounted < turns_to_base(flight, by_target=True)
