"""Moving men and passing ammunition (rule 5)."""

from bomber_campaign.charts.schema.table_rows import Gun
from bomber_campaign.referee.questions import Answer, Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.crew import at_own_station, free_to_move, gunner, men_aboard, seat
from bomber_campaign.rules.state import Flight, Man


class Rearrange(Question):
    """`lull`, or `move` before an attack, when no ammunition can be passed. The answer is a table:

    {"moves": {role: new station}, "ammunition": [{"from": gun, "to": gun, "bursts": n}]}
    """

    refusal: Answer = {}  # noqa: RUF012

    def __init__(self, name: str, flight: Flight) -> None:
        super().__init__(name, ())
        self._flight = flight

    def destinations(self) -> dict[str, list[str]]:
        """For each man who can move, the stations he may end up at, his present one included."""
        flight = self._flight
        closed = (*flight.aircraft.pilots, *flight.trapped)
        stations = [station for station in flight.aircraft.stations if station not in closed]
        movers = [man for man in men_aboard(flight) if free_to_move(flight, man)]
        return {man.role: [*stations] if man.fit else _may_lie_at(flight, man, stations) for man in movers}

    def donors(self) -> dict[str, list[str]]:
        """For each empty gun that can be refilled, the guns that it may take from."""
        return refillable(self._flight) if self.name == "lull" else {}

    def check(self, answer: Answer) -> None:
        if not isinstance(answer, dict) or not answer.keys() <= {"moves", "ammunition"}:
            raise self.illegal(f'{answer!r} is not a table of "moves" and "ammunition"')
        self._check_moves(answer.get("moves", {}))
        self._check_passes(answer.get("ammunition", []))

    def _check_moves(self, moves: Answer) -> None:
        if not isinstance(moves, dict):
            raise self.illegal("moves must be a table of men and their new stations")
        destinations = self.destinations()
        for role, station in moves.items():
            if station not in destinations.get(role, ()):
                raise self.illegal(f"{role} cannot move to {station!r}")
        stations = [moves.get(role, station) for station, role in self._flight.seats.items()]
        if len(set(stations)) < len(stations):
            raise self.illegal("two men cannot share a station")

    def _check_passes(self, passes: Answer) -> None:
        flight, donors = self._flight, self.donors()
        if not isinstance(passes, list) or not all(map(_is_pass, passes)):
            raise self.illegal('ammunition must be a list of tables of "from", "to" and "bursts"')
        ammunition, lot = dict(flight.ammunition), flight.figures.ammunition_lot
        for each in passes:
            giver, taker, bursts = each["from"], each["to"], each["bursts"]
            if giver not in donors.get(taker, ()):
                raise self.illegal(f"{taker} cannot take ammunition from {giver}")
            if bursts <= 0 or bursts % lot:
                raise self.illegal(f"ammunition is passed {lot} bursts at a time")
            ammunition[giver] -= bursts
            ammunition[taker] += bursts
            if ammunition[giver] < 0:
                raise self.illegal(f"{giver} has too few bursts")
            if ammunition[taker] > flight.aircraft.guns[taker].bursts:
                raise self.illegal(f"{taker} cannot hold so many bursts")


def _is_pass(item: Answer) -> bool:
    shape = {"from": str, "to": str, "bursts": int}
    return isinstance(item, dict) and {key: type(value) for key, value in item.items()} == shape


def _may_lie_at(flight: Flight, man: Man, stations: list[str]) -> list[str]:
    exposed = (*flight.cold, *flight.no_oxygen)
    return [station for station in stations if station == man.station or station not in exposed]


def refillable(flight: Flight) -> dict[str, list[str]]:
    guns, lot = flight.aircraft.guns.values(), flight.figures.ammunition_lot
    empty = [gun for gun in guns if not flight.ammunition[gun.gun] and gun.gun not in flight.failed]
    found = {
        taker.gun: [
            giver.gun for giver in guns if flight.ammunition[giver.gun] >= lot and _can_lend(giver, taker)
        ]
        for taker in empty
        if taker.bursts >= lot
    }
    return {gun: givers for gun, givers in found.items() if givers}


def _can_lend(giver: Gun, taker: Gun) -> bool:
    if "own" in (giver.ammunition, taker.ammunition):
        return False
    return taker.ammunition == "single" or giver.ammunition == "twin"


def send_helpers_back(flight: Flight, referee: Referee) -> None:
    """A man who has been helping at a gun is back at his own work once the zone is left."""
    for role in flight.aircraft.helpers:
        man = flight.crew[role]
        helping = man.station and man.station != man.role and at_own_station(flight, man)
        if helping and man.fit and man.role not in flight.seats:
            seat(flight, [(man, man.role)])
            referee.tell(events.GOES_BACK, man=man.role)


def gun_station_vacant(flight: Flight) -> bool:
    """Whether a working gun has no fit man behind it."""
    working = (gun for name, gun in flight.aircraft.guns.items() if name not in flight.failed)
    men = (gunner(flight, gun) for gun in working if gun.station not in flight.trapped)
    return not flight.lightened and any(man is None or not man.fit for man in men)


def rearrange(flight: Flight, referee: Referee, answer: Answer) -> None:
    """A man who changes section during a wave fires nothing until it is over."""
    stations = flight.aircraft.stations
    wanted = [(flight.crew[role], station) for role, station in answer.get("moves", {}).items()]
    moves = [(man, station) for man, station in wanted if station != man.station]
    for man, station in moves:
        if flight.wave and man.station and stations[man.station].section != stations[station].section:
            man.busy = True
    seat(flight, moves)
    for man, station in moves:
        referee.tell(events.MAN_MOVES if man.fit else events.MAN_CARRIED, man=man.role, station=station)
    for each in answer.get("ammunition", []):
        flight.ammunition[each["from"]] -= each["bursts"]
        flight.ammunition[each["to"]] += each["bursts"]
        referee.tell(events.AMMUNITION_PASSED, gun=each["to"], other_gun=each["from"], count=each["bursts"])
