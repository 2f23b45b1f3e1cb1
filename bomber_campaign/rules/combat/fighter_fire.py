"""The fighters fire (rule 4.4: M-3, B-4 and B-5)."""

from msgspec import Struct

from bomber_campaign.charts.chart import Row
from bomber_campaign.charts.schema.contracts import NEAR_WING
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat.aiming import pilot_skill
from bomber_campaign.rules.combat.gunnery import about
from bomber_campaign.rules.damage.shells import Shell, count_shell, resolve_shell
from bomber_campaign.rules.moments.amendments import extras
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Fighter, Flight, Wave


class Tactics(Struct, frozen=True):
    """How an attack departs from the charts for the fighter's position."""

    attack_case: str = ""
    strike_chart: str = ""
    extra_shells: bool = True


AS_CHARTED = Tactics()


def fighters_fire(flight: Flight, referee: Referee, wave: Wave, tactics: Tactics = AS_CHARTED) -> None:
    """Chart by chart, not fighter by fighter."""
    wave.step = "fighters"
    scorers, shells = [], []
    for fighter in wave.fighters:
        modifiers = attack_modifiers(flight, wave, fighter)
        row = referee.roll("M-3", modifiers, _case(flight, fighter, tactics), sure=True)
        fighter.scored = row.word == "hit"
        if fighter.scored:
            scorers.append(fighter)
        if referee.watched:
            referee.tell(events.FIGHTER_HITS if fighter.scored else events.FIGHTER_MISSES, **about(fighter))
    volleys = [(each, _roll_shells(flight, referee, each, tactics)) for each in scorers] if scorers else ()
    for fighter, count in volleys:
        shells += place_shells(flight, referee, fighter, count, tactics)
    wave.step = "damage"
    for shell in shells:
        resolve_shell(flight, referee, shell)


@step
def attack_modifiers(flight: Flight, wave: Wave, fighter: Fighter) -> list[Modifier]:
    """Everything on M-3."""
    figures, kind = flight.theatre.figures, flight.theatre.fighters[fighter.type]
    modifiers = [*wave.darkness]
    if fighter.quality:
        modifiers += pilot_skill(flight, fighter)
    modifiers += extras(flight, "M-3", fighter=fighter)
    if kind.attack_modifier:
        modifiers.append(Modifier(kind.attack_modifier, kind.name, "fighter_type"))
    if fighter.light_hits:
        modifiers.append(Modifier(fighter.light_hits * figures.fighter_light_hit, "damaged", "damaged"))
    if fighter.heavy_hits:
        modifiers.append(
            Modifier(fighter.heavy_hits * figures.fighter_heavy_hit, "badly damaged", "badly_damaged")
        )
    if wave.evading:
        modifiers.append(Modifier(figures.evasive_action, "evasive action", "evasive_action"))
    if flight.engines.stopped and flight.engines.crippled:
        modifiers.append(Modifier(figures.two_engines_stopped, "engines stopped", "engines_stopped"))
    return modifiers


def _case(flight: Flight, fighter: Fighter, tactics: Tactics) -> str:
    return tactics.attack_case or flight.theatre.positions[fighter.position].attack_case


def _roll_shells(flight: Flight, referee: Referee, fighter: Fighter, tactics: Tactics) -> int:
    rolled = referee.roll("B-4", case=_case(flight, fighter, tactics)).number
    count = weight_of_fire(flight, fighter, rolled, tactics)
    if referee.watched:
        kind = events.SHELLS if count == rolled else events.HEAVIER_SHELLS
        referee.tell(kind, count=count, rolled=rolled, **about(fighter))
    return count


@step
def weight_of_fire(flight: Flight, fighter: Fighter, rolled: int, tactics: Tactics) -> int:
    """The shells that a roll on B-4 comes to."""
    kind = flight.theatre.fighters[fighter.type]
    return int(rolled * kind.shell_multiplier) + (kind.extra_shells if tactics.extra_shells else 0)


@step
def place_shells(
    flight: Flight, referee: Referee, fighter: Fighter, count: int, tactics: Tactics
) -> list[Shell]:
    """A walking hit replaces all of this fighter's shells, those already placed too."""
    placed: list[str] = []
    for _ in range(count):
        row, sections = roll_strike(flight, referee, fighter, tactics)
        if row.verb == "walk":
            for replaced in placed:
                flight.shells[replaced] -= 1
            placed = []
        placed += sections
        for section in sections:
            count_shell(flight, section)
        if row.verb == "walk":
            referee.tell(events.WALKING_HIT, sections=" ".join(sections), **about(fighter))
            break
        if sections:
            referee.tell(events.SHELL_STRIKES, section=sections[0], cause=fighter.type)
        else:
            referee.tell(events.GLANCING_SHELL)
    return [Shell(flight.aircraft.sections[name], fighter.type, fighter.position) for name in placed]


@step
def roll_strike(
    flight: Flight, referee: Referee, fighter: Fighter, tactics: Tactics
) -> tuple[Row, list[str]]:
    """A section that this aircraft lacks is rolled again, or left out of a walking hit."""
    position = flight.theatre.positions[fighter.position]
    chart, case = (tactics.strike_chart, "") if tactics.strike_chart else ("B-5", position.strike_case)
    while True:
        row = referee.roll(chart, case=case)
        sections = []
        for word in row.effects[0].words:
            if (section := position.near_wing if word == NEAR_WING else word) in flight.aircraft.sections:
                sections.append(section)
        if sections or row.verb != "strike":
            return row, sections
        referee.tell(events.ROLL_AGAIN)
