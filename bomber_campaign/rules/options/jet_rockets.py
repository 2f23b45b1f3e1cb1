"""An Me 262 may fire rockets before its first attack."""

from bomber_campaign.charts.schema.contracts import one_word
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.combat import flak
from bomber_campaign.rules.moments.steps import OptionalRule
from bomber_campaign.rules.state import Flight

RULE = OptionalRule(__name__, {"T-3": one_word("Whether a jet fires rockets", "yes", "no")})


@RULE.at("attack")
def _open_fire(flight: Flight, referee: Referee) -> None:
    for fighter in flight.wave.fighters if flight.wave and flight.wave.attack == 1 else ():
        if fighter.type == "Me262" and referee.roll("T-3").word == "yes":
            flak.fire_rockets(flight, referee, fighter, flight.figures.jet_rocket_rolls)
