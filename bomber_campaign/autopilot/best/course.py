"""The cost of the rest of the flight, by the target or straight home, high or low, with bombs or without."""

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.autopilot.best import danger, prices
from bomber_campaign.autopilot.best.coming_down import Plight, best_way, plight_of
from bomber_campaign.autopilot.best.harm import harm_to
from bomber_campaign.charts.odds import chance
from bomber_campaign.charts.theatre import Zone
from bomber_campaign.rules import forecast
from bomber_campaign.rules.crew import gunner
from bomber_campaign.rules.flight.altitude import cold_men, held_low_by
from bomber_campaign.rules.flight.bombs import can_release
from bomber_campaign.rules.flight.day import for_squadron
from bomber_campaign.rules.flight.formation import is_lost_in, turns_in_zone
from bomber_campaign.rules.state import Flight


class Intention(Struct, frozen=True):
    by_target: bool
    laden: bool
    straggling: bool
    low: bool

    @classmethod
    def as_it_is(cls, flight: Flight) -> "Intention":
        return cls(flight.outbound, flight.bombs == "aboard", flight.formation == "out", flight.low)

    def applied_to(self, flight: Flight) -> Flight:
        """A shallow copy, so that the rules can say what else would follow, such as getting lost alone."""
        bombs = "jettisoned" if flight.bombs == "aboard" and not self.laden else flight.bombs
        return replace(flight, formation="out" if self.straggling else flight.formation, bombs=bombs)


class TurnAhead(Struct, frozen=True):
    zone: Zone
    outbound: bool
    first: bool
    """The first in its zone on this leg."""


def posture(flight: Flight, plan: Intention, laden: bool) -> danger.Posture:
    figures, stage = flight.theatre.figures, flight.stage
    return danger.Posture(
        harm_to(flight.theatre, flight.aircraft, laden),
        plan.straggling,
        plan.low,
        figures.two_engines_stopped if flight.engines.crippled else 0,
        0 if plan.straggling else for_squadron(figures, flight.squadron),
        stage.cover,
        stage.cover_to,
        flight.alps_weather,
    )


def _turns_ahead(flight: Flight, bombed: Flight, by_target: bool, unfought: bool) -> list[TurnAhead]:
    """Up to zone 1. `bombed` is the flight as it will be on the way home."""
    zones, furthest = flight.target.zones, flight.target.zone
    turning_back = flight.outbound and not by_target
    turns = [TurnAhead(flight.here, flight.outbound, flight.turns_here <= 1)] if unfought else []
    turns += [TurnAhead(flight.here, flight.outbound, False)] * (0 if turning_back else flight.turns_left)
    onward = range(flight.zone + 1, furthest + 1) if by_target else ()
    back = range(furthest if by_target else flight.zone - 1, 1, -1)
    for leg, numbers, outbound in ((flight, onward, True), (bombed, back, False)):
        for number in numbers:
            turns.append(TurnAhead(zones[number], outbound, True))
            turns += [TurnAhead(zones[number], outbound, False)] * (
                turns_in_zone(leg, is_lost_in(leg, number)) - 1
            )
    return turns


class Outlook:
    """Prices plans for a flight as it stands. Less is better; a likely victory can make it less than 0.

    `unfought` says that the turn in hand has yet to meet its fighters.
    """

    def __init__(self, flight: Flight, unfought: bool = False) -> None:
        self._flight = flight
        self._unfought = unfought
        self._stake = sum([man.aboard for man in flight.crew.values()]) * prices.DEATH + prices.AIRCRAFT
        self._frailty = _frailty(flight)
        self._plights: dict[tuple[str, str], Plight] = {}

    def plight(self, then: Flight) -> Plight:
        """Of the flight as a plan leaves it, which differs only in its formation and its bombs."""
        key = then.formation, then.bombs
        return self._plights.get(key) or self._plights.setdefault(key, plight_of(then))

    def of(self, plan: Intention) -> float:
        """Worked back from the last turn, since it can come down after any of them."""
        flight = plan.applied_to(self._flight)
        bombed = replace(flight, bombs="dropped") if plan.by_target and can_release(flight) else flight
        turns, gets_home = self._within_reach(_turns_ahead(flight, bombed, plan.by_target, self._unfought))
        plight = self.plight(bombed)
        if gets_home:
            hits, base = forecast.bomb_run(flight).share * plan.by_target, flight.target.zones[1]
            cost = best_way(plight, base).cost
            cost += hits and hits * (best_way(replace(plight, on_target=True), base).cost - cost)
        else:
            cost = best_way(plight, turns[-1].zone if turns else flight.here).cost
        loaded = posture(flight, plan, plan.laden)
        empty = loaded if plight.laden == plan.laden else posture(flight, plan, plight.laden)
        run_in = danger.of_run_in(loaded.harm, flight.target) if plan.by_target else 0
        desperate = not gets_home or cost > prices.AIRCRAFT or plan.low
        for turn in reversed(turns):
            if desperate:
                cost = min(cost, best_way(plight, turn.zone).cost)
            exposed = loaded if turn.outbound else empty
            harm = danger.of_turn(exposed, flight.target, turn.zone.number, turn.outbound, turn.first)
            if turn.outbound:
                harm, run_in = harm + run_in, 0
            cost = self._after(harm, loaded, cost)
        return self._after(run_in, loaded, cost) + self._frostbite(plan, turns)

    def _frostbite(self, plan: Intention, turns: list[TurnAhead]) -> float:
        """BL-5 in every zone ahead, if it stays high. A lone bomber can go down for next to nothing."""
        flight = self._flight
        if plan.low or not flight.cold or (flight.alone and not self._unfought):
            return 0
        men = cold_men(flight) if self._unfought else [flight.man_at(station) for station in flight.cold]
        bitten = 1 - (1 - chance(flight.theatre, "BL-5", "frostbite")) ** sum(turn.first for turn in turns)
        each = chance(flight.theatre, "BL-5.recovery", "invalided") + prices.GUNNER
        return bitten * each * sum(man is not None and man.fit and not man.frostbitten for man in men)

    def _after(self, harm: float, exposed: danger.Posture, cost: float) -> float:
        """Harm is taken as a chance of losing everything."""
        risk = min(1.0, harm * self._frailty / exposed.harm.everything)
        return risk * self._stake + (1 - risk) * cost

    def _within_reach(self, turns: list[TurnAhead]) -> tuple[list[TurnAhead], bool]:
        """The turns that fuel, engines and mountains allow, and whether it then reaches its base."""
        flight = self._flight
        fuel, reach, grounded = flight.fuel.turns, flight.engines.reach, bool(held_low_by(flight))
        if fuel is None and reach is None and not grounded:
            return turns, True
        for count, turn in enumerate(turns):
            if grounded and turn.zone.mountains:
                return turns[:count], False
            if reach is not None and turn.first:
                reach -= 1
            if (fuel is not None and fuel <= count + 1) or (reach is not None and reach <= 0):
                return turns[: count + 1], False
        return turns, True


def _frailty(flight: Flight) -> float:
    """How much more harm this bomber will take than a sound one, for its silent guns and stopped engines."""
    guns, silent = flight.aircraft.guns, 0
    for name, gun in guns.items():
        man = gunner(flight, gun)
        silent += not (man and man.fit and flight.ammunition[name]) or name in flight.failed
    unguarded = 1 + (1 / prices.PAST_THE_GUNS - 1) * silent / (len(guns) or 1)
    return unguarded * (1 + prices.LAME * (len(flight.engines.stopped) + len(flight.engines.oil)))
