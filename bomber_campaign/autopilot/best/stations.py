"""Who should be where: the guns that matter manned, the hurt and the cold somewhere safe."""

from functools import lru_cache

from bomber_campaign.autopilot.best import prices
from bomber_campaign.autopilot.best.danger import to_man_at
from bomber_campaign.autopilot.best.supply import fights_ahead, hit_chance, pass_ammunition, usefulness
from bomber_campaign.charts.schema.table_rows import BOMBARDIER, RADIO
from bomber_campaign.charts.theatre import Aircraft, Theatre
from bomber_campaign.referee.questions import Answer, Question
from bomber_campaign.rules.combat.aiming import why_silent
from bomber_campaign.rules.crew import at_ease
from bomber_campaign.rules.flight.crew_moves import Rearrange
from bomber_campaign.rules.state import Flight, Man, Wave

_HIT = 0.12
"""What a hit on a fighter saves."""
_RADIO = 0.4
_LOOK_OUT = 0.1
_COLD = 0.4
_AIRLESS = 2.0
_TRAPPED = 10.0
_A_MOVE = 0.01
"""Charged for each man who ends up elsewhere, so that none moves for nothing."""


def lull(flight: Flight, question: Question) -> Answer:
    assert isinstance(question, Rearrange)
    moves = _reseat(flight, question) if _out_of_order(flight) else {}
    donors = question.donors() if 0 in flight.ammunition.values() else {}
    passes = pass_ammunition(flight, donors) if donors else []
    return ({"moves": moves} if moves else {}) | ({"ammunition": passes} if passes else {})


def move(flight: Flight, question: Question) -> Answer:
    """Before an attack, an idle man steps over to an empty gun in his section that bears. None is carried."""
    assert flight.wave and isinstance(question, Rearrange)
    return {} if len(flight.seats) == len(flight.crew) else _step_over(flight, flight.wave, question)


def _step_over(flight: Flight, wave: Wave, question: Rearrange) -> Answer:
    aircraft, places = flight.aircraft, {fighter.position for fighter in wave.fighters}
    bearing = [gun for name, gun in aircraft.guns.items() if not places.isdisjoint(aircraft.gunnery[name])]
    empty = [gun for gun in bearing if gun.station not in flight.seats and not _exposed(flight, gun.station)]
    for gun in (gun for gun in empty if why_silent(flight, gun) == "unmanned"):
        busy = [each.station for each in bearing if not why_silent(flight, each)]
        for role, allowed in question.destinations().items():
            man, post = flight.crew[role], flight.crew[role].station or ""
            idle = man.fit and not man.busy and post not in busy and not _needed_at_post(flight, man, post)
            near = aircraft.stations[post].section == aircraft.stations[gun.station].section
            if idle and near and gun.station in allowed:
                return {"moves": {role: gun.station}}
    return {}


def spare_man(flight: Flight, question: Question) -> str:
    """To fight a fire or take the controls: the one whose station would miss him least."""
    posts = {role: flight.crew[role].station or "" for role in question.choices}
    worth = _worth(flight, {role: [post] for role, post in posts.items()})
    return str(min(posts, key=lambda role: worth[role][posts[role]]))


def _out_of_order(flight: Flight) -> bool:
    for man in flight.crew.values():
        if man.impaired or man.frostbitten or man.station != man.role:
            return True
    return bool(flight.cold or flight.no_oxygen)


def _reseat(flight: Flight, question: Rearrange) -> dict[str, str]:
    """Make the best single move or swap, again and again, until none is worth making."""
    open_to = question.destinations()
    worth = _worth(flight, open_to)
    places = {role: flight.crew[role].station or "" for role in open_to}
    while swap := _best_swap(worth, places):
        places |= swap
    return {role: station for role, station in places.items() if station != flight.crew[role].station}


def _best_swap(worth: dict[str, dict[str, float]], places: dict[str, str]) -> dict[str, str]:
    seats = {station: role for role, station in places.items()}
    best, most = dict[str, str](), 1e-9
    for role, here in places.items():
        now = worth[role][here]
        for there, value in worth[role].items():
            if value > now:
                gain, other = value - now, seats.get(there)
                if other:
                    gain += worth[other].get(here, float("-inf")) - worth[other][there]
                if gain > most:
                    best, most = {role: there, **({other: here} if other else {})}, gain
    return best


def _worth(flight: Flight, open_to: dict[str, list[str]]) -> dict[str, dict[str, float]]:
    """Of having each man at each of those stations for the rest of the flight."""
    aircraft, fights, found = flight.aircraft, fights_ahead(flight), {}
    silent = frozenset(aircraft.guns if flight.lightened else aircraft.guns.keys() & flight.failed)
    for role, stations in open_to.items():
        man = flight.crew[role]
        fighting = _in_one_fight(flight.theatre, aircraft, role, man.impaired or man.frostbitten, silent)
        found[role] = _his_worth(flight, man, stations, fighting, fights)
    return found


def _his_worth(
    flight: Flight, man: Man, stations: list[str], fighting: dict[str, float], fights: float
) -> dict[str, float]:
    found, here, fit, airless, cold = {}, man.station, man.fit, flight.no_oxygen, flight.cold
    for station in stations:
        worth = 0 if station == here else -_A_MOVE
        if station in airless:
            worth -= _AIRLESS
        if not fit:
            worth -= _TRAPPED * (station != here and station in _traps(flight.theatre))
        elif station in fighting:
            if station in cold and not man.frostbitten:
                worth -= _COLD
            if station == man.role and _needed_at_post(flight, man, station):
                worth += prices.VICTORY / 2 if _needed_to_aim(flight, man) else _RADIO
            worth += fights * fighting[station]
        found[station] = worth
    return found


@lru_cache(maxsize=2048)
def _in_one_fight(
    theatre: Theatre, aircraft: Aircraft, role: str, hurt: bool, silent: frozenset[str]
) -> dict[str, float]:
    """What a fit man is worth at each station but the pilots', less his own risk."""
    stations = (station for station in aircraft.stations if station not in aircraft.pilots)
    skilled = {station: not hurt and at_ease(aircraft, role, station) for station in stations}
    return {station: _at_station(theatre, aircraft, station, skilled[station], silent) for station in skilled}


@lru_cache(maxsize=2048)
def _at_station(
    theatre: Theatre, aircraft: Aircraft, station: str, skilled: bool, silent: frozenset[str]
) -> float:
    useful = usefulness(theatre, aircraft)
    guns = {name: useful[name] for name, gun in aircraft.guns.items() if gun.station == station}
    worth = (_LOOK_OUT if theatre.campaign.tame_gun in guns else 0) - to_man_at(theatre, aircraft, station)
    hampered = 1 if skilled else hit_chance(theatre, theatre.figures.hampered_needs)
    for name, (bursts, hits) in guns.items():
        worth += 0 if name in silent else _HIT * min(hits, bursts * hampered)
    return worth


@lru_cache(maxsize=16)
def _traps(theatre: Theatre) -> frozenset[str]:
    """The stations, such as a ball turret, that a man can be shut in. Nobody is carried into one."""
    effects = (effect for failure in theatre.failures.values() for effect in failure.effects)
    return frozenset(effect.words[0] for effect in effects if effect.verb == "trap")


def _needed_at_post(flight: Flight, man: Man, station: str) -> bool:
    """The bombardier until the bombs have gone, and the radio operator while his set works."""
    if station != man.role:
        return False
    on_the_air = station in flight.aircraft.holders(RADIO) and "no_radio" not in flight.faults
    return on_the_air or _needed_to_aim(flight, man)


def _needed_to_aim(flight: Flight, man: Man) -> bool:
    return man.role in flight.aircraft.holders(BOMBARDIER) and flight.outbound and flight.bombs == "aboard"


def _exposed(flight: Flight, station: str) -> bool:
    return station in flight.cold or station in flight.no_oxygen
