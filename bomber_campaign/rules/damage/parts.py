"""Parts that take hits, and what it costs when they fail."""

from collections.abc import Collection

from bomber_campaign.charts.chart import Effect
from bomber_campaign.charts.schema.table_rows import LOW_POSITIONS, Gun
from bomber_campaign.charts.theatre import Failure
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.flight.altitude import lose_heat, lose_oxygen
from bomber_campaign.rules.state import Down, Flight


def hit_part(flight: Flight, referee: Referee, name: str, position: str = "") -> None:
    """One hit, from a fighter at `position` if it was a fighter's."""
    gun = flight.aircraft.guns.get(name)
    part = flight.theatre.parts[name]
    if name in flight.theatre.all_guns and (gun is None or _is_safe(gun, position)):
        referee.tell(events.GUN_SPARED if gun else events.NO_GUN_THERE, gun=name)
    elif name in flight.failed:
        referee.tell(events.ALREADY_FAILED, part=name)
    else:
        flight.hits[name] = flight.hits.get(name, 0) + 1
        if flight.hits[name] >= part.hits:
            fail_part(flight, referee, name)
        else:
            referee.tell(events.PART_HIT, part=name, count=flight.hits[name], limit=part.hits)


def _is_safe(gun: Gun, position: str) -> bool:
    return bool(position) and (gun.safe_from == position or (gun.safe_from_low and position in LOW_POSITIONS))


def fail_part(flight: Flight, referee: Referee, name: str) -> None:
    flight.failed.append(name)
    flight.jammed.pop(name, None)
    concerned = flight.theatre.failures_by_part.get(name, ())
    new = [
        each
        for each in concerned
        if each.row.failure not in flight.failures and follows_from(each, flight.failed)
    ]
    flight.failures += [failure.row.failure for failure in new]
    toward = " ".join([failure.row.failure for failure in concerned])
    referee.tell(
        events.GUN_OUT if name in flight.aircraft.guns else events.PART_FAILS, part=name, failures=toward
    )
    for failure in new:
        for effect in failure.effects:
            _suffer(flight, referee, effect, failure)


def repair_part(flight: Flight, referee: Referee, name: str) -> None:
    """Its modifiers and faults end, and a man whom it trapped is free. Heat and oxygen stay lost."""
    if name not in flight.failed:
        return
    flight.failed.remove(name)
    flight.hits.pop(name, None)
    failures = flight.theatre.failures
    flight.failures = [key for key in flight.failures if follows_from(failures[key], flight.failed)]
    effects = [effect for key in flight.failures for effect in failures[key].effects]
    flight.faults = [each for each in flight.faults if Effect("fault", (each,)) in effects]
    flight.trapped = [each for each in flight.trapped if Effect("trap", (each,)) in effects]
    referee.tell(events.PART_REPAIRED, part=name)


def follows_from(failure: Failure, failed: Collection[str]) -> bool:
    row = failure.row
    return row.or_part in failed or (row.part in failed and (not row.and_part or row.and_part in failed))


def _suffer(flight: Flight, referee: Referee, effect: Effect, failure: Failure) -> None:
    match effect.verb, *effect.words:
        case "fault", "no_oxygen":
            lose_oxygen(flight, list(flight.aircraft.stations))
        case "fault", fault:
            flight.faults.append(fault)
        case "heat_out", station:
            lose_heat(flight, referee, station)
        case "fail", part if part not in flight.failed:
            fail_part(flight, referee, part)
        case "trap", station:
            flight.trapped.append(station)
            if man := flight.man_at(station):
                referee.tell(events.TRAPPED, man=man.role)
        case "starve", gun, side:
            feed = flight.feeds.setdefault(gun, {})
            feed[side] = min(effect.numbers[0], feed.get(side, effect.numbers[0]))
            referee.tell(events.FEED_FAILING, gun=gun, side=side, count=feed[side])
        case "bail_out", how:
            referee.tell(events.BREAKS_UP, reason=failure.row.name)
            raise Down(how, "airframe")


def landing_damage(flight: Flight, ditching: bool = False) -> list[Modifier]:
    """What failed parts add to G-9, or to G-10."""
    modifiers = []
    for name in flight.failures:
        row = flight.theatre.failures[name].row
        if value := row.ditching if ditching else row.landing:
            modifiers.append(Modifier(value, row.name, row.failure))
    return modifiers
