"""A wave's attacks, from the first until the last fighter has gone (rule 4.4)."""

from bomber_campaign.charts.schema.table_rows import VERTICAL_DIVE
from bomber_campaign.referee.questions import Pick, Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat.aiming import labels
from bomber_campaign.rules.combat.fighter_fire import fighters_fire
from bomber_campaign.rules.combat.flak import fire_rockets
from bomber_campaign.rules.combat.gunnery import (
    about,
    fire_guns,
    lay_guns,
    take_passing_shots,
)
from bomber_campaign.rules.damage.engines import settle_damage
from bomber_campaign.rules.flight.altitude import keep_above_mountains
from bomber_campaign.rules.flight.evasion import unfit_to_evade
from bomber_campaign.rules.flight.offers import offer_before_attack
from bomber_campaign.rules.moments.happenings import reach
from bomber_campaign.rules.moments.marks import end_marks
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Fighter, Flight, Wave


def fight_attacks(flight: Flight, referee: Referee, wave: Wave) -> None:
    while wave.fighters:
        begin_attack(flight, referee, wave)
        offer_before_attack(flight, referee, wave)
        wave.evading = False
        offer_evasion(flight, referee, wave)
        lay_guns(flight, referee, wave)
        reach(flight, referee, "guns_laid")
        fire_guns(flight, referee, wave)
        fighters_fire(flight, referee, wave)
        take_passing_shots(flight, referee, wave)
        send_away(flight, referee, wave, misses_stay=flight.formation == "out")
        for fighter in wave.fighters:
            come_round(referee, fighter)
        drive_off(flight, referee, wave, wave.later_cover)


def begin_attack(flight: Flight, referee: Referee, wave: Wave) -> None:
    wave.attack += 1
    wave.step = "approach"
    if wave.attack > 1:
        referee.tell(events.NEXT_ATTACK, count=wave.attack)
    reach(flight, referee, "attack")
    for fighter in wave.fighters if wave.attack == 1 else ():
        if rockets := flight.theatre.fighters[fighter.type].rockets:
            fire_rockets(flight, referee, fighter, rockets)


def evasion_barred_by(flight: Flight) -> str:
    """Why the bomber cannot take evasive action, or "" if it can."""
    return "in formation" if flight.formation == "in" else unfit_to_evade(flight)


def offer_evasion(flight: Flight, referee: Referee, wave: Wave) -> None:
    if not wave.evading and not evasion_barred_by(flight) and referee.ask(Question("evade")):
        wave.evading = wave.evaded = True
        referee.tell(events.EVADES, man=flight.at_controls)


def send_away(flight: Flight, referee: Referee, wave: Wave, misses_stay: bool) -> None:
    wave.shots = []
    last = wave.attack >= wave.most_attacks
    staying = [] if last else [f for f in wave.fighters if stays(flight, referee, f, misses_stay)]
    left, wave.fighters = len(wave.fighters) - len(staying), staying
    if left:
        referee.tell(events.FIGHTERS_LEAVE, count=left)


@step
def stays(flight: Flight, referee: Referee, fighter: Fighter, misses_stay: bool) -> bool:
    """Whether he attacks again."""
    return not fighter.breaking_off and (fighter.scored or misses_stay)


def come_round(referee: Referee, fighter: Fighter) -> None:
    """B-6."""
    fighter.position = referee.roll("B-6").word
    fighter.reachable = True
    if referee.watched:
        referee.tell(events.COMES_ROUND, **about(fighter))


def within_covers_reach(wave: Wave) -> list[Fighter]:
    return [fighter for fighter in wave.fighters if fighter.position != VERTICAL_DIVE]


@step
def drive_off(flight: Flight, referee: Referee, wave: Wave, count: int) -> None:
    if count and wave.fighters:
        for fighter in pick_fighters(referee, wave, "drive_off", within_covers_reach(wave), count):
            wave.fighters.remove(fighter)
            if referee.watched:
                referee.tell(events.DRIVEN_OFF, **about(fighter))


def pick_fighters(
    referee: Referee, wave: Wave, question: str, eligible: list[Fighter], count: int
) -> list[Fighter]:
    if count >= len(eligible):
        return eligible
    named = dict(zip(labels(wave.fighters), wave.fighters, strict=True))
    if len(eligible) < len(named):
        named = {label: fighter for label, fighter in named.items() if fighter in eligible}
    chosen = referee.ask(Pick(question, list(named), count))
    return [fighter for label, fighter in named.items() if label in chosen]


def end_wave(flight: Flight, referee: Referee) -> None:
    """Falling out of formation, and all else that waits, takes effect now."""
    flight.wave = None
    if flight.marks:
        end_marks(flight, "wave")
    for man in flight.crew.values():
        if man.busy:
            man.busy = False
    settle_damage(flight, referee)
    keep_above_mountains(flight)
