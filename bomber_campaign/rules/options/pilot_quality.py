"""Green and ace pilots (M-6)."""

from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat.gunnery import about
from bomber_campaign.rules.moments.steps import OptionalRule, step
from bomber_campaign.rules.state import Fighter, Flight

RULE = OptionalRule(__name__)


@RULE.at("guns_laid")
def meet_the_pilots(flight: Flight, referee: Referee) -> None:
    for fighter in flight.wave.fighters if flight.wave else ():
        if not fighter.quality:
            fighter.quality = roll_quality(flight, referee, fighter)
            referee.tell(events.PILOT_QUALITIES[fighter.quality], **about(fighter))


@step
def roll_quality(flight: Flight, referee: Referee, fighter: Fighter) -> str:
    return referee.roll("M-6").word
