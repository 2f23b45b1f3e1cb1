"""Bomber destroyers, which take the place of a wave's first Me 110."""

from bomber_campaign.charts.chart import Row
from bomber_campaign.charts.schema.contracts import one_name, one_word
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat import fighter_fire, flak
from bomber_campaign.rules.combat import wave as attacks
from bomber_campaign.rules.combat.fighter_fire import Tactics
from bomber_campaign.rules.combat.gunnery import about
from bomber_campaign.rules.damage.shells import Shell
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.moments.amendments import comes_up
from bomber_campaign.rules.moments.answering import Concerning
from bomber_campaign.rules.moments.marks import mark, marked
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.options import pilot_quality
from bomber_campaign.rules.state import Down, Fighter, Flight, Wave

RULE = OptionalRule(
    __name__,
    {
        "S-1": one_word("Whether a bomber destroyer comes", "yes", "no"),
        "S-2": one_name("Its type", "fighter"),
        "S-3": one_word("The side that it attacks from", "3", "6", "9"),
        "S-3.height": one_word("Its height", "high", "level", "low"),
        "S-4": one_word("Whether it attacks again", "yes", "no"),
        "S-5": one_word("An Me 410's last shell", "burst", "none"),
    },
)

SMASHER_BURST = declare("smasher_burst", "damage", "grave", sound="explosion", leads_to=("cannon",))

_NIMBLE, _CANNON, _JU88 = "Me109F", "Me410", "Ju88C"
_SHY = ("Me109G", "Me110G")
"""These break off after any damage."""
_TYPES = (_NIMBLE, _CANNON, _JU88, *_SHY)
_SHELLS_FOR_S5 = 5
_LAST_STRUCK = "last_struck"


@RULE.at("wave")
def _look_again(flight: Flight, referee: Referee) -> None:
    wave = flight.wave
    fighter = next((each for each in wave.fighters if each.type == "Me110"), None) if wave else None
    if (
        wave
        and fighter
        and not wave.changed_by
        and (row := comes_up(flight, referee, "S-1"))
        and row.word == "yes"
    ):
        kind = referee.roll("S-2").word
        position = f"{referee.roll('S-3').word} {referee.roll('S-3.height').word}"
        fighter.type, fighter.position, fighter.reachable, wave.changed_by = kind, position, True, RULE.id
        referee.tell(events.FIGHTER_IS, **about(fighter))


@RULE.instead_of(attacks.drive_off)
def _the_heavy_one_first(
    usual: Step[[Referee, Wave, int], None], flight: Flight, referee: Referee, wave: Wave, count: int
) -> None:
    for fighter in [each for each in attacks.within_covers_reach(wave) if each.type in _TYPES[1:]][:count]:
        wave.fighters.remove(fighter)
        referee.tell(events.DRIVEN_OFF, **about(fighter))
        count -= 1
    usual(flight, referee, wave, count)


@RULE.instead_of(pilot_quality.roll_quality)
def _never_green(
    usual: Step[[Referee, Fighter], str], flight: Flight, referee: Referee, fighter: Fighter
) -> str:
    quality = usual(flight, referee, fighter)
    return "average" if fighter.type == _JU88 or (fighter.type in _TYPES and quality == "green") else quality


@RULE.instead_of(attacks.stays)
def _on_s4(
    usual: Step[[Referee, Fighter, bool], bool],
    flight: Flight,
    referee: Referee,
    fighter: Fighter,
    misses_stay: bool,
) -> bool:
    if fighter.type == _CANNON or (fighter.type in _SHY and fighter.light_hits):
        return False
    if not usual(flight, referee, fighter, misses_stay):
        return False
    row = comes_up(flight, referee, "S-4", Concerning(fighter=fighter))
    return row is None or row.word == "yes"


@RULE.instead_of(fighter_fire.roll_strike)
def _noting_the_section(
    usual: Step[[Referee, Fighter, Tactics], tuple[Row, list[str]]],
    flight: Flight,
    referee: Referee,
    fighter: Fighter,
    tactics: Tactics,
) -> tuple[Row, list[str]]:
    row, sections = usual(flight, referee, fighter, tactics)
    if fighter.type == _CANNON:
        mark(
            flight,
            _LAST_STRUCK,
            list(flight.aircraft.sections).index(sections[0]) if row.verb == "strike" else -1,
        )
    return row, sections


@RULE.instead_of(fighter_fire.place_shells)
def _with_s5(
    usual: Step[[Referee, Fighter, int, Tactics], list[Shell]],
    flight: Flight,
    referee: Referee,
    fighter: Fighter,
    count: int,
    tactics: Tactics,
) -> list[Shell]:
    shells = usual(flight, referee, fighter, count, tactics)
    if fighter.type != _CANNON or count < _SHELLS_FOR_S5 or referee.roll("S-5").word != "burst":
        return shells
    referee.tell(SMASHER_BURST, **about(fighter))
    if (last := marked(flight, _LAST_STRUCK)) and last.number >= 0:
        flak.kill_all_in(flight, referee, list(flight.aircraft.sections)[last.number], fighter.type)
    raise Down("uncontrolled", "cannon")
