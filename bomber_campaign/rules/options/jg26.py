"""The Abbeville Boys, and their experts."""

from bomber_campaign.charts.schema.contracts import one_word
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.combat import fighter_fire
from bomber_campaign.rules.combat import wave as attacks
from bomber_campaign.rules.combat.fighter_fire import Tactics
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.moments.amendments import comes_up
from bomber_campaign.rules.moments.marks import mark
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.options import pilot_quality
from bomber_campaign.rules.state import Fighter, Flight, Wave

RULE = OptionalRule(
    __name__,
    {
        "J-1": one_word("Whether a wave is JG 26", "yes", "no"),
        "J-2": one_word("One of its pilots", "expert", "ace", "average"),
    },
)

JG26_COMES = declare("jg26_comes", "combat", "bad")

_ONE_TOO_MANY = {"expert": (2, "ace"), "ace": (3, "average"), "average": (5, "ace")}
"""How many of each a wave may have, and what the next becomes."""


def _is_theirs(flight: Flight) -> bool:
    return flight.wave is not None and flight.wave.changed_by == RULE.id


@RULE.at("wave")
def _recognise_them(flight: Flight, referee: Referee) -> None:
    if (
        flight.wave
        and flight.wave.fighters
        and (row := comes_up(flight, referee, "J-1"))
        and row.word == "yes"
    ):
        flight.wave.changed_by = RULE.id
        mark(flight, RULE.id)
        referee.tell(JG26_COMES)


@RULE.at("guns_laid")
def _meet_them(flight: Flight, referee: Referee) -> None:
    if _is_theirs(flight):
        pilot_quality.meet_the_pilots(flight, referee)


@RULE.instead_of(pilot_quality.roll_quality)
def _on_j2(usual: Step[[Referee, Fighter], str], flight: Flight, referee: Referee, fighter: Fighter) -> str:
    if not (flight.wave and _is_theirs(flight)):
        return usual(flight, referee, fighter)
    quality, met = referee.roll("J-2").word, [each.quality for each in flight.wave.fighters]
    for _ in _ONE_TOO_MANY:
        most, instead = _ONE_TOO_MANY[quality]
        quality = instead if met.count(quality) >= most else quality
    return quality


@RULE.instead_of(attacks.stays)
def _even_after_a_miss(
    usual: Step[[Referee, Fighter, bool], bool],
    flight: Flight,
    referee: Referee,
    fighter: Fighter,
    misses_stay: bool,
) -> bool:
    return usual(flight, referee, fighter, misses_stay or fighter.quality == "expert")


@RULE.instead_of(fighter_fire.attack_modifiers)
def _unshaken(
    usual: Step[[Wave, Fighter], list[Modifier]], flight: Flight, wave: Wave, fighter: Fighter
) -> list[Modifier]:
    return [
        each
        for each in usual(flight, wave, fighter)
        if (each.reason, fighter.quality) != ("damaged", "expert")
    ]


@RULE.instead_of(fighter_fire.weight_of_fire)
def _one_more_shell(
    usual: Step[[Fighter, int, Tactics], int], flight: Flight, fighter: Fighter, rolled: int, tactics: Tactics
) -> int:
    return usual(flight, fighter, rolled, tactics) + (fighter.quality == "expert")
