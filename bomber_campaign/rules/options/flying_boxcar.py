"""The B-24's take-off, which is rolled on G-9. Its other differences are all in the tables."""

from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.schema.contracts import one_name
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import crew, events
from bomber_campaign.rules.ending import landing
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.flight import turn
from bomber_campaign.rules.moments.steps import OptionalRule
from bomber_campaign.rules.state import Flight

RULE = OptionalRule(__name__, {"G-0": one_name("A model of B-24", "known aircraft")})

GETS_AIRBORNE = declare("gets_airborne", "flight", "plain", roll_reads="airborne")
TAKE_OFF_ABANDONED = declare("take_off_abandoned", "flight", "bad", halts=True, roll_reads="not airborne")
TAKE_OFF_FAILS = declare("take_off_fails", "flight", "grave", leads_to=("take_off",))

LIBERATOR = "B-24D"
_WEATHER = "weather.take_off"
_ON_TAKE_OFF = ("veteran_pilot", "poor_weather", "bad_weather")


def roll_for_a_model(theatre: Theatre, dice: Chance) -> str:
    """G-0. A mod may have made a B-24D of its own, which has no such chart."""
    chart = theatre.flying(LIBERATOR).charts.get("G-0")
    return dice.choice(chart[""].outcomes).word if chart else LIBERATOR


@RULE.at("take_off")
def _take_off(flight: Flight, referee: Referee) -> None:
    if flight.bombs != "aboard":
        return
    turn.roll_weather(flight, referee, _WEATHER, events.BASE_WEATHERS)
    usual = [each for each in landing.landing_modifiers(flight, False, True) if each.reason in _ON_TAKE_OFF]
    row = referee.roll(
        "G-9", [Modifier(flight.figures.heavy_take_off, "weight", "weight"), *usual], sure=True
    )
    flight.weather = ""
    if row.word != "safe":
        referee.tell(TAKE_OFF_FAILS, man=flight.at_controls)
        landing.meet_the_ground(flight, referee, row)
        flight.loss_cause = "take_off"
    elif row.high < flight.figures.airborne_at:
        _abandon(flight, referee)
    else:
        referee.tell(GETS_AIRBORNE, man=flight.at_controls)


def _abandon(flight: Flight, referee: Referee) -> None:
    flight.aborted, flight.counts, flight.outbound, flight.ending = "take_off", False, False, "landed"
    for man in crew.men_aboard(flight):
        man.returned = "landed"
    referee.tell(TAKE_OFF_ABANDONED, man=flight.at_controls)
