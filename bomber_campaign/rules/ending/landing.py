"""Landing and ditching (rule 9: G-9 and G-10)."""

from functools import lru_cache

from bomber_campaign.charts.chart import Row
from bomber_campaign.charts.schema.table_rows import Terrain
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.questions import Pick
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.crew import is_veteran, kill, men_aboard, wound
from bomber_campaign.rules.damage.parts import landing_damage
from bomber_campaign.rules.ending import survivors
from bomber_campaign.rules.flight.bombs import has_explosive_load
from bomber_campaign.rules.moments.amendments import extras
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Flight

_REASONS = {
    "veteran_pilot": "veteran pilot",
    "no_pilot_at_the_controls": "no pilot at the controls",
    "one_engine": "one engine",
    "no_engines": "no engines",
    "no_airfield": "no airfield",
    "poor_weather": "poor weather",
    "bad_weather": "bad weather",
    "flak_burst_inside": "flak burst inside",
    "no_radio": "no radio",
}


def ways_down(flight: Flight) -> list[str]:
    return [*_ways_down(flight.here.terrains)]


@lru_cache(maxsize=256)
def _ways_down(terrains: tuple[Terrain, ...]) -> list[str]:
    kinds = [terrain.kind for terrain in terrains]
    ground = ["land"] if "land" in kinds or "mountains" in kinds or not kinds else []
    return [*ground, *(["ditch"] if "water" in kinds else []), "bail_out"]


@step
def landing_modifiers(flight: Flight, ditching: bool, at_base: bool) -> list[Modifier]:
    """Everything on G-9, or on G-10, as things stand."""
    figures, engines = flight.theatre.figures, flight.engines
    weather = flight.weather if at_base == (flight.zone == 1) else ""
    no_engines = figures.no_engine_in_water if ditching else figures.no_engine_on_land
    causes = (
        (_has_veteran_pilot(flight), figures.veteran_pilot, "veteran_pilot"),
        (not flight.has_pilot, figures.no_pilot, "no_pilot_at_the_controls"),
        (engines.stopped and engines.limping, figures.one_engine, "one_engine"),
        (engines.stopped and not engines.running, no_engines, "no_engines"),
        (not ditching and not at_base, figures.away_from_base, "no_airfield"),
        (weather == "poor", figures.landing_poor_weather, "poor_weather"),
        (weather == "bad", figures.landing_bad_weather, "bad_weather"),
        (flight.burst, figures.landing_after_burst, "flak_burst_inside"),
        (ditching and survivors.radio_is_missed(flight), figures.ditching_without_radio, "no_radio"),
    )
    modifiers = landing_damage(flight, ditching)
    for holds, value, reason in causes:
        if holds:
            several = reason == "one_engine" and engines.running > 1
            modifiers.append(Modifier(value, "too few engines" if several else _REASONS[reason], reason))
    return [*modifiers, *extras(flight, "G-10" if ditching else "G-9")]


def _has_veteran_pilot(flight: Flight) -> bool:
    for role in flight.aircraft.pilots:
        man = flight.crew[role]
        if man.aboard and not man.impaired and is_veteran(flight, man):
            return True
    return False


@step
def put_down(flight: Flight, referee: Referee, ditching: bool) -> None:
    """Any fit men may jump first. Everyone is down before anyone rolls as a survivor."""
    ground = [terrain for terrain in flight.below if terrain.kind != "water"]
    terrain = None if ditching else survivors.choose_terrain(referee, ground, "land")
    unheard = survivors.radio_is_missed(flight)
    able = may_jump_first(flight)
    chosen = referee.ask(Pick("jump", able, subject="ditch" if ditching else "land")) if able else []
    below = survivors.terrain_below(flight, referee, controlled=True) if chosen else None
    jumpers = survivors.jump(
        flight, referee, [flight.crew[role] for role in able if role in chosen], below, True
    )
    water = next((each for each in flight.here.terrains if each.kind == "water"), None)
    reached = below if flight.at_controls in chosen else water if ditching else terrain
    flight.came_down_on = reached.terrain if reached else ""
    if flight.at_controls in chosen:
        _lose_aircraft(flight, "bailed_out", "abandoned")
        referee.tell(events.ABANDONED)
        survivors.kill_all_aboard(flight, referee)
    elif is_hopeless(flight):
        _lose_aircraft(flight, "ditched" if ditching else "crash_landed", "engines")
        referee.tell(events.DITCHES_BADLY if ditching else events.WRECKED, man=flight.at_controls)
        survivors.kill_all_aboard(flight, referee)
    elif ditching:
        _ditch(flight, referee)
    else:
        _land(flight, referee, terrain)
    survivors.parachutists_land(flight, referee, jumpers, below, unheard)


@step
def may_jump_first(flight: Flight) -> list[str]:
    return [man.role for man in men_aboard(flight) if survivors.can_jump(flight, man)]


def is_hopeless(flight: Flight) -> bool:
    """Some types cannot be put down at all with no engine running."""
    return flight.figures.no_engine_is_fatal and not flight.engines.running


def _lose_aircraft(flight: Flight, ending: str, cause: str) -> None:
    flight.aircraft_fate = "lost"
    flight.ending = ending
    flight.loss_cause = flight.loss_cause or cause


def _ditch(flight: Flight, referee: Referee) -> None:
    result = referee.roll("G-10", landing_modifiers(flight, True, at_base=False), sure=True).word
    _lose_aircraft(flight, "ditched", "ditching")
    referee.tell(events.DITCHES_WELL if result == "rescued" else events.DITCHES_BADLY, man=flight.at_controls)
    if result == "crashed":
        _risk_bombs(flight, referee)
    for man in men_aboard(flight):
        if result == "rescued":
            survivors.rescue(flight, referee, man)
        else:
            survivors.settle_fate(referee, man, "lost_at_sea", events.LOST_AT_SEA)


def _land(flight: Flight, referee: Referee, terrain: Terrain | None) -> None:
    if terrain and terrain.kind == "mountains":
        _lose_aircraft(flight, "crash_landed", "mountains")
        referee.tell(events.LANDS_IN_MOUNTAINS)
        survivors.kill_all_aboard(flight, referee)
        return
    row = referee.roll("G-9", landing_modifiers(flight, False, at_base=terrain is None), sure=True)
    meet_the_ground(flight, referee, row, terrain)


def meet_the_ground(flight: Flight, referee: Referee, row: Row, terrain: Terrain | None = None) -> None:
    """What a row of G-9 comes to, at base or on that terrain."""
    _touch_down(flight, referee, row, terrain)
    if row.word != "safe":
        _risk_bombs(flight, referee)
    _count_the_cost(flight, referee, row)
    if flight.aircraft_fate == "serviceable":
        _inspect(flight, referee)
    for man in men_aboard(flight):
        if terrain:
            survivors.on_enemy_ground(referee, man, survivors.as_now_held(flight, referee, terrain))
        else:
            man.returned = "landed"


def is_wreck(row: Row) -> bool:
    return row.verb == "wreck" or row.word == "all_killed"


def _touch_down(flight: Flight, referee: Referee, row: Row, terrain: Terrain | None) -> None:
    wrecked, away = is_wreck(row), terrain is not None and not terrain.airfield
    if wrecked or away:
        _lose_aircraft(flight, "crash_landed", "landing")
    elif row.word == "beyond_repair":
        _write_off(flight, "landing")
    flight.ending = flight.ending or "landed"
    kind = events.WRECKED if wrecked else events.LANDS_AWAY if away else events.LANDINGS[row.word]
    if terrain and kind == events.LANDS_SAFE:
        kind, flight.loss_cause = events.LANDS_AT_A_FIELD, ""
    referee.tell(kind, man=flight.at_controls)


def _risk_bombs(flight: Flight, referee: Referee) -> None:
    """G-9.bombs."""
    if has_explosive_load(flight):
        if referee.roll("G-9.bombs").word == "explode":
            _lose_aircraft(flight, "destroyed", "bombs")
            referee.tell(events.BOMBS_EXPLODE)
            survivors.kill_all_aboard(flight, referee)
        else:
            referee.tell(events.BOMBS_HOLD)


def _count_the_cost(flight: Flight, referee: Referee, row: Row) -> None:
    if row.word == "all_killed":
        survivors.kill_all_aboard(flight, referee)
    for man in men_aboard(flight):
        if man.station in flight.trapped and "no_gear" in flight.faults:
            kill(flight, man)
            referee.tell(events.CRUSHED, man=man.role)
        elif row.verb == "wreck":
            wound(flight, referee, man, "crash", [Modifier(row.number, "a bad wreck", "wreck")])


def _inspect(flight: Flight, referee: Referee) -> None:
    """G-9.belly. A burst inside leaves nothing worth repairing either way."""
    if "no_gear" in flight.faults:
        result = referee.roll("G-9.belly").word
        if result == "beyond_repair":
            _write_off(flight, "landing")
        referee.tell(events.BELLY_LANDINGS[result])
    if flight.burst and flight.aircraft_fate == "serviceable":
        _write_off(flight, "burst")
        referee.tell(events.WRITTEN_OFF)


def _write_off(flight: Flight, cause: str) -> None:
    flight.aircraft_fate = "beyond_repair"
    flight.loss_cause = cause
