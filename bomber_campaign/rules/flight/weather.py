"""The weather over the target and at base."""

from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.state import Flight


def roll_weather(flight: Flight, referee: Referee, kinds: dict[str, str]) -> None:
    """O-1."""
    flight.weather = referee.roll("O-1").word
    referee.tell(kinds[flight.weather])


def target_weather(flight: Flight) -> list[Modifier]:
    """Cloud in the target zone hampers everyone's search, before and after turning round."""
    if flight.weather in ("poor", "bad"):
        return [Modifier(flight.figures.target_weather, f"{flight.weather} weather", "weather")]
    return []
