"""How well the group holds together, which its guns then make the fighters feel."""

from bomber_campaign.charts.schema.contracts import one_word
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.combat import wave as attacks
from bomber_campaign.rules.combat.gunnery import about
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.flight import day, given
from bomber_campaign.rules.moments.marks import mark, marked
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Flight, Given, Wave

RULE = OptionalRule(
    __name__,
    {
        "G-4.integrity": one_word("How tight the formation is", "tight", "normal", "loose"),
        "G-4.weather": one_word("Whether weather loosens it", "yes", "no", cases=("poor", "bad")),
    },
)

FORMATION_FIRE = "formation_fire"
FORECAST = declare("forecast", "flight", "plain", told=True)
INTEGRITY = declare("integrity", "flight", "plain", told=True)
TURNED_AWAY = declare("turned_away", "combat", "good")

_MARGIN = 2
"""By how many missions experience must differ from the combat zones to tell."""


@RULE.at("briefing")
def _form_up(flight: Flight, referee: Referee) -> None:
    places = {"the target": given.TARGET_WEATHER, "base": given.BASE_WEATHER}
    weathers = [_forecast(flight, referee, what, place) for place, what in places.items()]
    step = flight.figures.integrity_step
    modifiers = [
        Modifier(step * _is_loosened(flight, referee, weathers), "weather", "weather"),
        Modifier(step * _want_of_experience(flight), "experience", "experience"),
    ]
    integrity = given.settle(flight, referee, "integrity", "G-4.integrity", modifiers)
    mark(flight, f"{integrity}_box")
    referee.tell(INTEGRITY, integrity=integrity)


def _forecast(flight: Flight, referee: Referee, what: str, place: str) -> str:
    weather = given.settle(flight, referee, what, "O-1")
    referee.tell(FORECAST, outlook=weather, place=place, **given.source(flight, what))
    flight.given.setdefault(what, Given(weather, given.BY_RULE))
    return weather


def _is_loosened(flight: Flight, referee: Referee, weathers: list[str]) -> bool:
    foul = [each for each in weathers if each != "good"]
    if len(foul) != 1:
        return bool(foul)
    return given.settle(flight, referee, "integrity.weather", "G-4.weather", case=foul[0]) == "yes"


def _want_of_experience(flight: Flight) -> int:
    own = flight.crew[flight.at_controls].missions
    lead = (own if flight.formation_experience is None else flight.formation_experience) - (
        flight.target.zone - 1
    )
    return -1 if lead >= _MARGIN else lead < -_MARGIN


@RULE.instead_of(day.add_extra_fighter)
def _unless_tight(usual: Step[[Referee, Wave], None], flight: Flight, referee: Referee, wave: Wave) -> None:
    if flight.alone or not marked(flight, "tight_box"):
        usual(flight, referee, wave)


@RULE.at("wave_joined")
def _turn_one_away(flight: Flight, referee: Referee) -> None:
    if (wave := flight.wave) and not flight.alone and not marked(flight, "loose_box"):
        for fighter in attacks.pick_fighters(referee, wave, FORMATION_FIRE, list(wave.fighters), 1):
            wave.fighters.remove(fighter)
            referee.tell(TURNED_AWAY, **about(fighter))
