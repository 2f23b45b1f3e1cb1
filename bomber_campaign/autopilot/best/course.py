"""The cost of the rest of the flight, by the target or straight home, high or low, with bombs or without."""

from typing import NamedTuple

from bomber_campaign.autopilot.best import danger, prices
from bomber_campaign.autopilot.best.coming_down import best_way, plight_of
from bomber_campaign.autopilot.best.harm import harm_to
from bomber_campaign.charts.odds import chance
from bomber_campaign.charts.theatre import Zone
from bomber_campaign.referee.log import added
from bomber_campaign.rules.flight.altitude import held_low_by
from bomber_campaign.rules.flight.bombs import can_release, run_modifiers, run_spoiled_by
from bomber_campaign.rules.flight.formation import is_lost_in, slowed_by
from bomber_campaign.rules.state import Flight


class Intention(NamedTuple):
    by_target: bool
    laden: bool
    straggling: bool
    low: bool

    @classmethod
    def as_it_is(cls, flight: Flight) -> "Intention":
        return cls(flight.outbound, flight.bombs == "aboard", flight.formation == "out", flight.low)


class TurnAhead(NamedTuple):
    zone: Zone
    outbound: bool
    first: bool
    """The first in its zone on this leg."""


def posture(flight: Flight, plan: Intention, laden: bool) -> danger.Posture:
    figures = flight.figures
    squadrons = {
        "high": figures.high_squadron,
        "middle": figures.middle_squadron,
        "low": figures.low_squadron,
    }
    return danger.Posture(
        harm_to(flight.theatre, flight.aircraft, laden),
        plan.straggling,
        plan.low,
        figures.two_engines_stopped if flight.engines.crippled else 0,
        0 if plan.straggling else squadrons.get(flight.squadron, 0),
        flight.theatre.stage(flight.number).cover,
        flight.alps_weather,
    )


def turns_ahead(flight: Flight, plan: Intention, unfought: bool = False) -> list[TurnAhead]:
    """Up to zone 1. `unfought` says that the turn in hand has yet to meet its fighters."""
    zones, furthest, cause = flight.target.zones, flight.target.zone, slowed_by(flight)
    turning_back = flight.outbound and not plan.by_target
    turns = [TurnAhead(flight.here, flight.outbound, flight.turns_here <= 1)] if unfought else []
    turns += [TurnAhead(flight.here, flight.outbound, False)] * (0 if turning_back else flight.turns_left)
    onward = [(number, True) for number in range(flight.zone + 1, furthest + 1)] if plan.by_target else []
    back = [(number, False) for number in range(furthest if plan.by_target else flight.zone - 1, 1, -1)]
    for number, outbound in onward + back:
        slow = plan.laden and (outbound or not plan.by_target) if cause == "laden" else cause
        turns.append(TurnAhead(zones[number], outbound, True))
        if slow or is_lost_in(flight, number):
            turns += [TurnAhead(zones[number], outbound, False)] * (flight.figures.slow_turns - 1)
    return turns


class Outlook:
    """Prices plans for a flight as it stands. Less is better; a likely victory can make it less than 0."""

    def __init__(self, flight: Flight, unfought: bool = False) -> None:
        self._flight = flight
        self._unfought = unfought
        self._plight = plight_of(flight)
        self._stake = (len(self._plight.others) + 1) * prices.DEATH + prices.AIRCRAFT
        self._frailty = _frailty(flight)

    def of_coming_down(self) -> float:
        return best_way(self._plight, self._flight.here).cost

    def of(self, plan: Intention) -> float:
        """Worked back from the last turn, since it can come down after any of them."""
        flight = self._flight
        turns, gets_home = self._within_reach(turns_ahead(flight, plan, self._unfought))
        plight = self._plight._replace(laden=plan.laden and not (plan.by_target and can_release(flight)))
        if gets_home:
            cost = best_way(plight, flight.target.zones[1]).cost - prices.VICTORY * self._on_target(plan)
        else:
            cost = best_way(plight, turns[-1].zone if turns else flight.here).cost
        loaded, empty = posture(flight, plan, plan.laden), posture(flight, plan, plight.laden)
        run_in = danger.of_run_in(loaded.harm, flight.target) if plan.by_target else 0
        desperate = not gets_home or cost > prices.AIRCRAFT or plan.low
        for zone, outbound, first in reversed(turns):
            if desperate:
                cost = min(cost, best_way(plight, zone).cost)
            harm = danger.of_turn(loaded if outbound else empty, flight.target, zone.number, outbound, first)
            if outbound:
                harm, run_in = harm + run_in, 0
            cost = self._after(harm, loaded, cost)
        return self._after(run_in, loaded, cost)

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

    def _on_target(self, plan: Intention) -> float:
        flight = self._flight
        if not plan.by_target:
            return flight.on_target
        if not (plan.laden and can_release(flight)) or run_spoiled_by(flight):
            return 0
        return chance(flight.theatre, "O-6", "on", added(run_modifiers(flight)))


def _frailty(flight: Flight) -> float:
    """How much more harm this bomber will take than a sound one, for its silent guns and stopped engines."""
    guns = flight.aircraft.guns
    men = ((flight.man_at(gun.station), name) for name, gun in guns.items())
    silent = sum(
        not (man and man.fit and flight.ammunition[name]) or name in flight.failed for man, name in men
    )
    unguarded = 1 + (1 / prices.PAST_THE_GUNS - 1) * silent / (len(guns) or 1)
    return unguarded * (1 + prices.LAME * (len(flight.engines.stopped) + len(flight.engines.oil)))
