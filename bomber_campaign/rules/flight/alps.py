"""Crossing the Alps, in either direction."""

from bomber_campaign.charts.schema.table_rows import VERTICAL_CLIMB, VERTICAL_DIVE
from bomber_campaign.referee.questions import Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.flight.abort import abort, turn_back
from bomber_campaign.rules.flight.altitude import climb, held_low_by
from bomber_campaign.rules.flight.day import fight_waves
from bomber_campaign.rules.state import Down, Flight


def approach(flight: Flight, referee: Referee) -> None:
    """The next zone is mountains. Afterwards the bomber is bound for them, or has turned back."""
    if flight.here.mountains and held_low_by(flight):
        return  # She is among them already, and the turn's step 4 will bring her down.
    if held_low_by(flight) or (flight.low and referee.ask(Question("descend", subject="mountains"))):
        if not flight.outbound:
            raise Down("forced", "too_low")
        abort(flight, referee, "too_low")
        return
    climb(flight, referee)
    if flight.outbound:
        flight.zone += 1
        if _weather_allows(flight, referee):
            flight.zone -= 1
        else:
            # It keeps its formation, spends no turn in the mountains, and re-enters the zone it left.
            turn_back(flight, referee, "alps_weather")


def _weather_allows(flight: Flight, referee: Referee) -> bool:
    """O-1, which holds for the return crossing too."""
    flight.alps_weather = given.settle(flight, referee, given.ALPS_WEATHER, "O-1")
    referee.tell(events.ALPS_WEATHERS[flight.alps_weather], **given.source(flight, given.ALPS_WEATHER))
    return flight.alps_weather == "good" or (flight.alps_weather == "poor" and referee.ask(Question("alps")))


def cross(flight: Flight, referee: Referee) -> None:
    """Step 6 of a turn over the mountains."""
    if flight.alps_weather == "good":
        waves = referee.roll("A.waves").number if flight.theatre.campaign.by_day else 0
        fight_waves(flight, referee, waves, flight.figures.alps_attacks, (VERTICAL_DIVE, VERTICAL_CLIMB))
        return
    flight.lull = True
    if flight.turns_here == 1:
        if referee.roll("A.passage").word == "crash":
            raise Down("destroyed", "mountain_in_cloud")
        referee.tell(events.THROUGH_THE_PASS, man=flight.at_controls)
