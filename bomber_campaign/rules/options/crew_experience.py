"""A novice's gun jams on a natural 1. His modifiers are in the tables."""

from functools import cache

from bomber_campaign.charts.chart import Chart, Effect, Row, to_hit
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat import aiming, gunnery
from bomber_campaign.rules.combat.gunnery import about
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Fighter, Flight, Man, Shot, Wave

RULE = OptionalRule(__name__)

NOVICE_JAMS = declare("novice_jams", "combat", "bad", fire="our_miss", sound=events.OWN_GUN)

_JAM = -99
"""What a natural 1 reads as, since no modified roll may."""


@cache
def _with_a_jam(needs: int) -> Chart:
    usual = to_hit("M-1", needs)
    jam = Row(_JAM, _JAM, "The gun jams", [Effect("is", ("jam",))])
    return Chart(usual.id, usual.case, usual.dice, [jam, *usual.rows], {1: _JAM})


@RULE.instead_of(gunnery.shoot)
def _as_a_novice(
    usual: Step[[Referee, Wave, Shot, Man, Fighter], bool],
    flight: Flight,
    referee: Referee,
    wave: Wave,
    shot: Shot,
    man: Man,
    fighter: Fighter,
) -> bool:
    if shot.kind == "spray" or man.missions > flight.figures.novice_missions:
        return usual(flight, referee, wave, shot, man, fighter)
    modifiers = aiming.aim_modifiers(flight, wave, man, shot.gun, fighter)
    result = referee.roll_on(_with_a_jam(shot.needs), modifiers, sure=True).word
    if result == "jam":
        flight.jammed[shot.gun] = "spray"
    kind = NOVICE_JAMS if result == "jam" else (events.HITS if result == "hit" else events.MISSES)[shot.kind]
    referee.tell(kind, man=man.role, gun=shot.gun, hampered=shot.hampered, **about(fighter))
    return result == "hit"
