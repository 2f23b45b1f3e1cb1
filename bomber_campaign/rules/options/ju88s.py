"""Where there is no cover, some waves are Ju 88s."""

from bomber_campaign.charts.schema.contracts import DAMAGE
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import crew
from bomber_campaign.rules.combat import gunnery
from bomber_campaign.rules.combat.gunnery import about
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.flight import day
from bomber_campaign.rules.moments.amendments import called_for
from bomber_campaign.rules.moments.happenings import undergo
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.options import pilot_quality
from bomber_campaign.rules.state import Fighter, Flight, Wave

RULE = OptionalRule(__name__, {"B-3.ju88": DAMAGE})

ARMOUR_HOLDS = declare("armour_holds", "combat", "plain")

_JU88 = "Ju88"
_ONE_STEP_LESS = {"destroyed": "breaks_off", "breaks_off": "presses_on", "presses_on": "unharmed"}


@RULE.at("wave")
def _look_again(flight: Flight, referee: Referee) -> None:
    """The chart is read with B-3's own roll."""
    wave, chart = flight.wave, called_for(flight, "B-3.ju88")
    if wave and chart and wave.fighters and not wave.changed_by and chart.row(wave.roll).verb != "none":
        wave.fighters, wave.changed_by = [], RULE.id
        undergo(flight, referee, chart.row(wave.roll), RULE.id)


@RULE.instead_of(day.add_extra_fighter)
def _no_extra(usual: Step[[Referee, Wave], None], flight: Flight, referee: Referee, wave: Wave) -> None:
    if wave.changed_by != RULE.id:
        usual(flight, referee, wave)


@RULE.instead_of(pilot_quality.roll_quality)
def _never_green(
    usual: Step[[Referee, Fighter], str], flight: Flight, referee: Referee, fighter: Fighter
) -> str:
    quality = usual(flight, referee, fighter)
    return "average" if (fighter.type, quality) == (_JU88, "green") else quality


@RULE.instead_of(gunnery.roll_damage)
def _against_armour(
    usual: Step[[Referee, gunnery.Hit], str], flight: Flight, referee: Referee, hit: gunnery.Hit
) -> str:
    result, single = usual(flight, referee, hit), flight.aircraft.guns[hit.gun].ammunition != "twin"
    if hit.fighter.type == _JU88 and single and result in _ONE_STEP_LESS and not crew.is_ace(flight, hit.man):
        referee.tell(ARMOUR_HOLDS, **about(hit.fighter))
        return _ONE_STEP_LESS[result]
    return result
