"""The target's weather, the bomb run, and getting rid of the bombs without one (rule 6)."""

from bomber_campaign.charts.schema.table_rows import BOMBARDIER
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.crew import bomb_aimer, impairment, is_attended, is_veteran
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.moments.amendments import extras
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Flight


@step
def can_release(flight: Flight) -> bool:
    return flight.bombs == "aboard" and "bombs_stuck" not in flight.faults


def may_jettison(flight: Flight) -> bool:
    return can_release(flight) and (flight.alone or bool(flight.engines.stopped))


@step
def jettison(flight: Flight, referee: Referee, cause: str) -> None:
    """`cause` is empty if nothing but the captain's judgement calls for it."""
    flight.bombs = "jettisoned"
    if flight.formation == "none" and flight.engines.laden:
        # By day it could keep the formation's guns company; a lone bomber has no reason to go on.
        flight.recalled = "jettisoned"
    referee.tell(events.JETTISON, cause=cause)


@step
def run_spoiled_by(flight: Flight) -> str:
    """Why the run would be off target without a roll, or "" if it would not."""
    if not is_attended(flight, BOMBARDIER):
        return f"no {flight.aircraft.stations[bomb_aimer(flight).role].name.lower()} at the sight"
    for failure in (flight.theatre.failures[name] for name in flight.failures):
        if any(effect.words == ("off_target",) for effect in failure.effects):
            return failure.row.name
    return ""


@step
def run_settled(flight: Flight) -> str:
    """The result of a run that is not spoiled, if it needs no O-6."""
    leaders = flight.given.get(given.BOMB_RUN)
    return leaders.word if leaders and flight.formation == "in" else ""


@step
def has_explosive_load(flight: Flight) -> bool:
    return flight.bombs == "aboard"


@step
def run_modifiers(flight: Flight) -> list[Modifier]:
    """Everything on O-6 as things stand."""
    figures, bombardier = flight.figures, bomb_aimer(flight)
    job = flight.aircraft.stations[bombardier.role].name.lower()
    modifiers = [
        Modifier(flight.target.bomb_run_modifier, flight.target.bomb_run_reason, "target"),
        *flight.run_modifiers,
        *extras(flight, "O-6", bombardier),
    ]
    if bombardier.impaired:
        why = impairment(flight, bombardier)
        modifiers.append(Modifier(figures.impaired_bombardier, f"{why} {job}", "wounded"))
    elif is_veteran(flight, bombardier):
        modifiers.append(Modifier(figures.veteran_bombardier, f"veteran {job}", "veteran"))
    if flight.over_target and flight.weather == "poor":
        modifiers.append(Modifier(figures.bomb_run_poor_weather, "poor weather", "poor_weather"))
    if flight.over_target and flight.weather == "bad":
        modifiers.append(Modifier(figures.bomb_run_bad_weather, "bad weather", "bad_weather"))
    rows = (flight.theatre.failures[name].row for name in flight.failures)
    modifiers += [Modifier(row.bomb_run, row.name, row.failure) for row in rows]
    return [modifier for modifier in modifiers if modifier.value]


@step
def make_bomb_run(flight: Flight, referee: Referee) -> None:
    """O-6, then O-7. With no drop there is neither roll."""
    if not can_release(flight):
        referee.tell(events.BOMBS_STUCK if flight.bombs == "aboard" else events.NO_BOMBS)
        return
    spoiled = run_spoiled_by(flight)
    aim = "off" if spoiled else run_settled(flight) or referee.roll("O-6", run_modifiers(flight)).word
    flight.on_target = aim == "on"
    flight.bombs = "dropped"
    if spoiled:
        referee.tell(events.RUN_SPOILED, reason=spoiled)
    else:
        kind = events.ON_TARGET if flight.on_target else events.OFF_TARGET
        referee.tell(kind, man=bomb_aimer(flight).role, **given.source(flight, given.BOMB_RUN))
    roll_accuracy(flight, referee)


def roll_accuracy(flight: Flight, referee: Referee) -> None:
    """O-7."""
    row = referee.roll("O-7", case="on" if flight.on_target else "off")
    percent = row.number + (referee.roll("O-7.direct").number if row.verb == "count_plus" else 0)
    flight.bomb_percent = min(percent, 100)
    referee.tell(events.BOMB_PERCENT if percent else events.BOMBS_WASTED, percent=flight.bomb_percent)


def target_weather(flight: Flight) -> list[Modifier]:
    """Cloud in the target zone hampers everyone's search, before and after turning round."""
    if flight.weather in ("poor", "bad"):
        return [Modifier(flight.figures.target_weather, f"{flight.weather} weather", "weather")]
    return []
