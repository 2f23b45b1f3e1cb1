"""Flak, over the target and at low level (rule 6)."""

from collections.abc import Sequence

from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat.gunnery import about
from bomber_campaign.rules.crew import keep_controls_manned, kill, men_aboard
from bomber_campaign.rules.damage.engines import settle_damage
from bomber_campaign.rules.damage.shells import FLAK, Shell, apply_row, count_shell, resolve_shell
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.flight.bombs import has_explosive_load, target_weather
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Down, Fighter, Flight


def target_flak(flight: Flight, referee: Referee, modifiers: Sequence[Modifier] = ()) -> None:
    """O-2."""
    weight = given.settle(flight, referee, given.FLAK, "O-2", [*defences(flight), *modifiers])
    if weight == "none":
        referee.tell(events.NO_FLAK)
    elif fly_through(flight, referee, weight, flight.figures.target_flak_rolls, events.TARGET_FLAK):
        flight.run_modifiers.append(Modifier(flight.figures.flak_hit_on_run, "hit by flak", "hit_by_flak"))


@step
def defences(flight: Flight) -> list[Modifier]:
    return [Modifier(flight.target.flak_modifier, "the target's defences", "target"), *target_weather(flight)]


def flak_belt(flight: Flight, referee: Referee) -> None:
    """Guns along the route, which fire as a target's do."""
    weight = given.settle(flight, referee, given.here(flight, given.FLAK), "O-2")
    if weight != "none":
        fly_through(flight, referee, weight, flight.figures.target_flak_rolls, events.FLAK_ON_THE_WAY)


@step
def light_flak(flight: Flight, referee: Referee, rolls: int) -> None:
    fly_through(flight, referee, "light", rolls, events.LIGHT_FLAK)


def fly_through(flight: Flight, referee: Referee, weight: str, rolls: int, kind: str) -> bool:
    """Returns whether any hit."""
    flight.flak = weight
    referee.tell(kind, weight=weight)
    hit = _take_fire(flight, referee, weight, rolls, (events.FLAK_MISS, events.FLAK_HIT))
    flight.flak = ""
    if not flight.wave:
        settle_damage(flight, referee)
    return hit


def fire_rockets(flight: Flight, referee: Referee, fighter: Fighter, rolls: int) -> None:
    """They are rolled as light flak is."""
    referee.tell(events.ROCKETS, **about(fighter))
    _take_fire(flight, referee, "light", rolls, (events.ROCKET_MISS, events.ROCKET_HIT))


def _take_fire(flight: Flight, referee: Referee, weight: str, rolls: int, kinds: tuple[str, str]) -> bool:
    """All O-3 rolls, then O-4 for each hit, then each shell in turn."""
    hits = sum(_roll_to_hit(referee, weight, kinds) for _ in range(rolls))
    bursts = [burst for _ in range(hits) for burst in _roll_shells(referee)]
    for burst in bursts:
        _strike(flight, referee, burst)
    return hits > 0


def _roll_to_hit(referee: Referee, weight: str, kinds: tuple[str, str]) -> bool:
    hit = referee.roll("O-3", case=weight).word == "hit"
    referee.tell(kinds[hit])
    return hit


def _roll_shells(referee: Referee) -> list[bool]:
    """For each shell, whether it bursts inside the aircraft."""
    row = referee.roll("O-4")
    if row.word == "burst":
        referee.tell(events.FLAK_DIRECT_HIT)
        return [True]
    referee.tell(events.FLAK_SHELLS, count=row.number)
    return [False] * row.number


def _strike(flight: Flight, referee: Referee, burst: bool) -> None:
    row = referee.roll("O-5")
    while row.verb == "strike" and row.word not in flight.aircraft.sections:
        referee.tell(events.ROLL_AGAIN)
        row = referee.roll("O-5")
    if row.verb == "none":
        referee.tell(events.GLANCING_SHELL)
        return
    shell = Shell(flight.aircraft.sections[row.word], FLAK)
    count_shell(flight, row.word)
    referee.tell(events.BURST_INSIDE if burst else events.SHELL_STRIKES, section=row.word, cause=FLAK)
    if burst:
        _burst_inside(flight, referee, shell)
    else:
        resolve_shell(flight, referee, shell)


def kill_all_in(flight: Flight, referee: Referee, section: str, cause: str) -> None:
    for man in men_aboard(flight):
        if man.station and flight.aircraft.stations[man.station].section == section:
            kill(flight, man)
            referee.tell(events.KILLED, man=man.role, cause=cause)


def _burst_inside(flight: Flight, referee: Referee, shell: Shell) -> None:
    section = shell.section
    flight.burst = True
    kill_all_in(flight, referee, section.section, FLAK)
    if section.burst == "fatal":
        raise Down("uncontrolled", "burst")
    if section.burst == "bombs" and has_explosive_load(flight):
        raise Down("destroyed", "bombs")
    keep_controls_manned(flight, referee)
    chart = flight.theatre.charts[section.chart][""]
    for natural in chart.dice.naturals:
        row = chart.row(natural)
        if row.verb != "none":
            referee.tell(events.BURST_DAMAGE, chart=chart.id, number=natural, result=row.result)
            apply_row(flight, referee, Shell(section, FLAK), row)
