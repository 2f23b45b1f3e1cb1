"""Engines: stopping, running away, burning and losing oil (rule 7)."""

from bomber_campaign.referee.questions import Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.flight.bombs import can_release, jettison
from bomber_campaign.rules.flight.formation import lamed_by, leave_formation
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Down, Flight


def stop_engine(flight: Flight, referee: Referee, engine: int) -> None:
    """BL-1.feather."""
    if engine not in flight.engines.stopped:
        windmills = referee.roll("BL-1.feather").word == "windmilling"
        _stop(flight, referee, engine, events.ENGINE_WINDMILLS if windmills else events.ENGINE_FEATHERED)


def feather(flight: Flight, referee: Referee, engine: int) -> None:
    if engine not in flight.engines.stopped:
        _stop(flight, referee, engine, events.ENGINE_FEATHERED)


def run_away(flight: Flight, referee: Referee, engine: int) -> None:
    """BL-1.runaway."""
    if engine in flight.engines.stopped:
        return
    if "no_feathering" in flight.faults or referee.roll("BL-1.runaway").word == "bail_out":
        referee.tell(events.RUNAWAY_WILD, engine=engine)
        raise Down("controlled", "runaway_engine")
    _stop(flight, referee, engine, events.RUNAWAY_STOPPED)


def fight_engine_fire(flight: Flight, referee: Referee, engine: int) -> None:
    """BL-1.engine_fire. Each try uses one of the engine's charges, and success feathers it."""
    engines = flight.engines
    charges = 0 if "no_engine_extinguishers" in flight.faults else flight.aircraft.engine_charges
    if engines.stalled == engine:
        engines.stalled = None
    referee.tell(events.ENGINE_FIRE, engine=engine)
    while engines.charges_used.get(engine, 0) < charges:
        out = referee.roll("BL-1.engine_fire").word == "out"
        engines.charges_used[engine] = engines.charges_used.get(engine, 0) + 1
        if out:
            _stop(flight, referee, engine, events.ENGINE_FIRE_OUT)
            return
        referee.tell(events.ENGINE_BURNS, engine=engine)
    raise Down("controlled", "engine_fire")


def leak_oil(flight: Flight, referee: Referee, engine: int) -> None:
    """BL-1.oil_leak. A second leak keeps the lower count."""
    oil = flight.engines.oil
    if engine not in flight.engines.stopped:
        zones = referee.roll("BL-1.oil_leak").number
        if not zones:
            referee.tell(events.OIL_SEALS, engine=engine)
            return
        oil[engine] = min(zones, oil.get(engine, zones))
        referee.tell(events.OIL_LEAK, engine=engine, count=oil[engine])


def count_down_zone(flight: Flight) -> None:
    engines = flight.engines
    for engine in engines.oil:
        engines.oil[engine] -= 1
    if engines.reach is not None:
        engines.reach -= 1


def stop_dry_engines(flight: Flight, referee: Referee) -> None:
    for engine in sorted(engine for engine, zones in flight.engines.oil.items() if zones <= 0):
        _stop(flight, referee, engine, events.OUT_OF_OIL)


def restart(flight: Flight, referee: Referee, engine: int) -> None:
    engines = flight.engines
    engines.stopped.remove(engine)
    if engine in engines.windmilling:
        engines.windmilling.remove(engine)
    engines.stalled = engines.reach = None
    engines.laden = engines.laden and bool(engines.stopped)
    referee.tell(events.ENGINE_RESTARTS, engine=engine)


def _stop(flight: Flight, referee: Referee, engine: int, kind: str) -> None:
    engines = flight.engines
    engines.oil.pop(engine, None)
    if engine not in engines.stopped:
        engines.stopped.append(engine)
    if kind == events.ENGINE_WINDMILLS:
        engines.windmilling.append(engine)
    elif engine in engines.windmilling:
        engines.windmilling.remove(engine)
    referee.tell(kind, engine=engine)
    if not engines.running:
        raise Down("forced", "engines")


@step
def settle_damage(flight: Flight, referee: Referee) -> None:
    """What waits for the end of a wave, flak or turn: jettisoning, lightening and falling behind."""
    if flight.engines.stopped:
        shed_bombs(flight, referee)
        if flight.engines.limping and flight.engines.reach is None:
            _limp_on(flight, referee)
    if cause := lamed_by(flight):
        leave_formation(flight, referee, cause)


def shed_bombs(flight: Flight, referee: Referee) -> None:
    engines = flight.engines
    if engines.crippled:
        if can_release(flight):
            jettison(flight, referee, "two_engines")
    elif engines.stopped and not engines.laden and _still_hauling(flight):
        engines.laden = True
        if can_release(flight) and referee.ask(Question("jettison")):
            jettison(flight, referee, "engine")


def _still_hauling(flight: Flight) -> bool:
    return flight.bombs == "aboard" and flight.outbound and not flight.over_target


def _limp_on(flight: Flight, referee: Referee) -> None:
    figures = flight.figures
    # Throwing out the guns gains nothing while jammed doors keep the bombs aboard.
    if not flight.lightened and flight.bombs != "aboard" and referee.ask(Question("lighten")):
        flight.lightened = True
        flight.ammunition = dict.fromkeys(flight.ammunition, 0)
        flight.extinguishers = 0
        referee.tell(events.LIGHTEN)
    flight.engines.reach = figures.zones_when_lightened if flight.lightened else figures.zones_on_one_engine
    referee.tell(events.ONE_ENGINE, count=flight.engines.reach)
