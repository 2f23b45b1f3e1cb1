"""A wave's attacks, from the first until the last fighter has gone (rule 4.4)."""

from bomber_campaign.charts.schema.table_rows import VERTICAL_DIVE
from bomber_campaign.english import number_word, plural
from bomber_campaign.referee.log import added
from bomber_campaign.referee.questions import Pick, Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat.aiming import labels
from bomber_campaign.rules.combat.fighter_fire import fighters_fire
from bomber_campaign.rules.combat.gunnery import (
    about,
    fire_guns,
    lay_guns,
    roll_pilot_quality,
    take_passing_shots,
)
from bomber_campaign.rules.damage.engines import settle_damage
from bomber_campaign.rules.damage.parts import landing_damage
from bomber_campaign.rules.flight.altitude import keep_above_mountains
from bomber_campaign.rules.flight.offers import offer_before_attack
from bomber_campaign.rules.state import Fighter, Flight, Wave


def fight_attacks(flight: Flight, referee: Referee, wave: Wave) -> None:
    while wave.fighters:
        begin_attack(referee, wave)
        offer_before_attack(flight, referee, wave)
        wave.evading = False
        offer_evasion(flight, referee, wave)
        lay_guns(flight, referee, wave)
        roll_pilot_quality(flight, referee, wave)
        fire_guns(flight, referee, wave)
        fighters_fire(flight, referee, wave)
        take_passing_shots(flight, referee, wave)
        send_away(referee, wave, misses_stay=flight.formation == "out")
        for fighter in wave.fighters:
            come_round(referee, fighter)
        drive_off(referee, wave, wave.later_cover)


def begin_attack(referee: Referee, wave: Wave) -> None:
    wave.attack += 1
    wave.step = "approach"
    if wave.attack > 1:
        referee.tell(events.NEXT_ATTACK, count=wave.attack)


def evasion_barred_by(flight: Flight) -> str:
    """Why the bomber cannot take evasive action, or "" if it can."""
    if flight.formation == "in":
        return "in formation"
    if flight.engines.crippled:
        stopped = len(flight.engines.stopped)
        return f"{number_word(stopped)} {plural(stopped, 'engine')} stopped"
    if not flight.has_pilot:
        return "no pilot at the controls"
    damage = added(landing_damage(flight))
    crippled = flight.burst or "no_evasion" in flight.faults or damage <= flight.figures.evasion_barred_at
    return "too badly damaged" if crippled else ""


def offer_evasion(flight: Flight, referee: Referee, wave: Wave) -> None:
    if not wave.evading and not evasion_barred_by(flight) and referee.ask(Question("evade")):
        wave.evading = wave.evaded = True
        referee.tell(events.EVADES, man=flight.at_controls)


def send_away(referee: Referee, wave: Wave, misses_stay: bool) -> None:
    wave.shots = []
    last = wave.attack >= wave.most_attacks
    staying = [f for f in wave.fighters if not (last or f.breaking_off) and (f.scored or misses_stay)]
    left, wave.fighters = len(wave.fighters) - len(staying), staying
    if left:
        referee.tell(events.FIGHTERS_LEAVE, count=left)


def come_round(referee: Referee, fighter: Fighter) -> None:
    """B-6."""
    fighter.position = referee.roll("B-6").word
    fighter.reachable = True
    referee.tell(events.COMES_ROUND, **about(fighter))


def within_covers_reach(wave: Wave) -> list[Fighter]:
    return [fighter for fighter in wave.fighters if fighter.position != VERTICAL_DIVE]


def drive_off(referee: Referee, wave: Wave, count: int) -> None:
    if count:
        for fighter in pick_fighters(referee, wave, "drive_off", within_covers_reach(wave), count):
            wave.fighters.remove(fighter)
            referee.tell(events.DRIVEN_OFF, **about(fighter))


def pick_fighters(
    referee: Referee, wave: Wave, question: str, eligible: list[Fighter], count: int
) -> list[Fighter]:
    if count >= len(eligible):
        return eligible
    named = {label: f for label, f in zip(labels(wave.fighters), wave.fighters, strict=True) if f in eligible}
    chosen = referee.ask(Pick(question, list(named), count))
    return [fighter for label, fighter in named.items() if label in chosen]


def end_wave(flight: Flight, referee: Referee) -> None:
    """Falling out of formation, and all else that waits, takes effect now."""
    flight.wave = None
    for man in flight.crew.values():
        man.busy = False
    settle_damage(flight, referee)
    keep_above_mountains(flight)
