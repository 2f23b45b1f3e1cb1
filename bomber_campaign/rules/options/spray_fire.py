"""Spray fire (M-5): three bursts at every fighter in one position."""

from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat import aiming, gunnery
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Fighter, Flight, Man, Shot, Wave

RULE = OptionalRule(__name__)
SPRAY_FIRE = RULE.id


@RULE.instead_of(aiming.guns_question)
def _with_sprays(usual: Step[[Wave], aiming.Guns | None], flight: Flight, wave: Wave) -> aiming.Guns | None:
    question = usual(flight, wave)
    if question is None:
        return None
    for gun, shots in question.shots.items():
        if flight.ammunition[gun] >= flight.figures.spray_bursts:
            aimed_at = [shot.fighters[0] for shot in shots if shot.kind == "aimed"]
            in_arc = [each for each in wave.fighters if each.number in aimed_at]
            question.shots[gun] = (*shots, *_sprays(flight, gun, in_arc))
    return question


def _sprays(flight: Flight, gun: str, in_arc: list[Fighter]) -> list[Shot]:
    return [
        Shot(gun, f"spray {position}", tuple(f.number for f in in_arc if f.position == position), "spray")
        for position in dict.fromkeys(fighter.position for fighter in in_arc)
        if flight.theatre.positions[position].spray
    ]


@RULE.instead_of(gunnery.shoot)
def _spray(
    usual: Step[[Referee, Wave, Shot, Man, Fighter], bool],
    flight: Flight,
    referee: Referee,
    wave: Wave,
    shot: Shot,
    man: Man,
    fighter: Fighter,
) -> bool:
    if shot.kind != "spray":
        return usual(flight, referee, wave, shot, man, fighter)
    result = referee.roll("M-5", aiming.spray_modifiers(flight, fighter), who=man.role).word
    if result == "jam":
        flight.jammed[shot.gun] = "spray"
    if result == "leaves" and fighter in wave.fighters:
        wave.fighters.remove(fighter)
    referee.tell(events.SPRAYS[result], man=man.role, gun=shot.gun, **gunnery.about(fighter))
    return result == "hit"
