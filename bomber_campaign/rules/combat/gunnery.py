"""The bomber's guns fire (rule 4.4: M-1, M-5, M-6 and M-2)."""

from msgspec import Struct

from bomber_campaign.referee.log import Fact, Modifier
from bomber_campaign.referee.questions import Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat.aiming import (
    aim_modifiers,
    can_pass,
    dry_sides,
    guns_question,
    why_silent,
)
from bomber_campaign.rules.crew import gunner, is_ace, seat
from bomber_campaign.rules.damage.parts import fail_part
from bomber_campaign.rules.moments.amendments import extras
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Fighter, Flight, Man, Shot, Wave


class Hit(Struct, frozen=True):
    man: Man
    gun: str
    fighter: Fighter
    modifiers: list[Modifier]


def about(fighter: Fighter) -> dict[str, Fact]:
    """The facts that name a fighter in the log."""
    return {"fighter": fighter.type, "position": fighter.position, "number": fighter.number}


def lay_guns(flight: Flight, referee: Referee, wave: Wave) -> None:
    wave.step = "guns"
    question = guns_question(flight, wave)
    wave.shots = question.laid(referee.ask(question)) if question else []
    guns, ammunition = flight.aircraft.guns, flight.ammunition
    for shot in wave.shots:
        if guns[shot.gun].station not in flight.seats:
            _cross_to(flight, referee, shot.gun)
        if shot.kind != "passing":
            ammunition[shot.gun] -= flight.figures.spray_bursts if shot.kind == "spray" else 1
    if question is None:
        referee.tell(events.NO_GUN_BEARS)


def _cross_to(flight: Flight, referee: Referee, name: str) -> None:
    """A man who has two stations goes to the one whose gun he is to fire."""
    gun = flight.aircraft.guns[name]
    if man := gunner(flight, gun):
        seat(flight, [(man, gun.station)])
        referee.tell(events.CROSSES, man=man.role, gun=name)


def fire_guns(flight: Flight, referee: Referee, wave: Wave) -> None:
    """All the M-1 and M-5 rolls, and then M-2 for each hit."""
    fighters = {fighter.number: fighter for fighter in wave.fighters}
    hits: list[Hit] = []
    for shot in wave.shots:
        if shot.kind != "passing":
            hits += _fire(flight, referee, wave, shot, fighters)
    for hit in hits:
        _damage_fighter(flight, referee, wave, hit)


def take_passing_shots(flight: Flight, referee: Referee, wave: Wave) -> None:
    for shot in wave.shots:
        if shot.kind == "passing":
            _take_passing_shot(flight, referee, wave, shot)


def _take_passing_shot(flight: Flight, referee: Referee, wave: Wave, shot: Shot) -> None:
    gun = flight.aircraft.guns[shot.gun]
    targets = {fighter.number: fighter for fighter in wave.fighters if fighter.number in shot.fighters}
    if targets and gun.station in flight.seats and can_pass(flight, gun) and not why_silent(flight, gun):
        flight.ammunition[shot.gun] -= 1
        for hit in _fire(flight, referee, wave, shot, targets):
            _damage_fighter(flight, referee, wave, hit)


def _fire(
    flight: Flight, referee: Referee, wave: Wave, shot: Shot, fighters: dict[int, Fighter]
) -> list[Hit]:
    man, hits = flight.crew[flight.seats[flight.aircraft.guns[shot.gun].station]], []
    for number in shot.fighters:
        fighter = fighters[number]
        if shoot(flight, referee, wave, shot, man, fighter):
            hits.append(Hit(man, shot.gun, fighter, damage_modifiers(flight, shot.gun, fighter, man)))
    if shot.gun in flight.feeds:
        _use_feed(flight, referee, shot.gun)
    if not flight.ammunition[shot.gun]:
        referee.tell(events.GUN_EMPTY, man=man.role, gun=shot.gun)
    return hits


@step
def shoot(flight: Flight, referee: Referee, wave: Wave, shot: Shot, man: Man, fighter: Fighter) -> bool:
    """M-1. Returns whether he hits."""
    modifiers = aim_modifiers(flight, wave, man, shot.gun, fighter)
    hit = referee.roll("M-1", modifiers, f"needs {shot.needs}", sure=True, who=man.role).word == "hit"
    if referee.watched:
        kind = (events.HITS if hit else events.MISSES)[shot.kind]
        referee.tell(kind, man=man.role, gun=shot.gun, hampered=shot.hampered, **about(fighter))
    return hit


def _use_feed(flight: Flight, referee: Referee, gun: str) -> None:
    feed = flight.feeds[gun]
    for side in [side for side, firings in feed.items() if firings]:
        feed[side] -= 1
        if not feed[side]:
            referee.tell(events.FEED_DRY, gun=gun, side=side)


def weight_of(flight: Flight, gun: str) -> int:
    """A turret keeps its weight of fire only while all its guns are fed."""
    return 0 if flight.feeds and dry_sides(flight, gun) else flight.aircraft.guns[gun].damage_modifier


def damage_modifiers(flight: Flight, gun: str, fighter: Fighter, man: Man | None = None) -> list[Modifier]:
    """Everything on M-2."""
    kind = flight.theatre.fighters[fighter.type]
    return [
        Modifier(weight_of(flight, gun), "turret guns", "turret_guns"),
        Modifier(kind.damage_modifier, kind.name, "fighter_type"),
        *extras(flight, "M-2", man, gun, fighter),
    ]


@step
def roll_damage(flight: Flight, referee: Referee, hit: Hit) -> str:
    """M-2."""
    return referee.roll("M-2", hit.modifiers, who=hit.man.role).word


def _damage_fighter(flight: Flight, referee: Referee, wave: Wave, hit: Hit) -> None:
    fighter, figures = hit.fighter, flight.theatre.figures
    if fighter.destroyed:
        return
    result = roll_damage(flight, referee, hit)
    fighter.light_hits += result == "presses_on"
    fighter.heavy_hits += result == "breaks_off"
    heavy = fighter.heavy_hits + (fighter.light_hits >= figures.light_hits_to_break_off)
    fighter.breaking_off = heavy > 0
    if result == "destroyed" or heavy >= figures.heavy_hits_to_destroy:
        _credit_kill(flight, referee, wave, hit)
    elif referee.watched:
        kind = events.FIGHTER_CRIPPLED if fighter.breaking_off else events.FIGHTER_DAMAGED
        referee.tell(
            events.FIGHTER_UNHARMED if result == "unharmed" else kind, man=hit.man.role, **about(fighter)
        )


def _credit_kill(flight: Flight, referee: Referee, wave: Wave, hit: Hit) -> None:
    man, was_ace = hit.man, is_ace(flight, hit.man)
    if hit.fighter in wave.fighters:
        wave.fighters.remove(hit.fighter)
    hit.fighter.destroyed = True
    man.kills += 1
    if referee.watched:
        count = man.earlier_kills + man.kills
        referee.tell(events.KILL, man=man.role, gun=hit.gun, count=count, **about(hit.fighter))
    if is_ace(flight, man) and not was_ace:
        referee.tell(events.BECOMES_ACE, man=man.role)


def repair_guns(flight: Flight, referee: Referee) -> None:
    """M-5.repair, gun by gun."""
    if not flight.jammed or flight.lightened:
        return
    for name, gun in flight.aircraft.guns.items():
        man = flight.man_at(gun.station)
        if name in flight.jammed and man and man.fit and referee.ask(Question("repair", subject=name)):
            result = referee.roll("M-5.repair", who=man.role).word
            if result == "cleared":
                del flight.jammed[name]
            referee.tell(events.REPAIRS[result], man=man.role, gun=name)
            if result == "broken":
                fail_part(flight, referee, name)
