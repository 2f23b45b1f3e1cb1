"""Me 262s and Me 163s, which only the turrets can follow."""

from msgspec.structs import replace

from bomber_campaign.charts.schema.contracts import one_word
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events, forecast
from bomber_campaign.rules.combat import aiming, gunnery
from bomber_campaign.rules.combat.gunnery import about
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.moments.amendments import comes_up
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Fighter, Flight, Man, Shot, Wave

RULE = OptionalRule(
    __name__,
    {
        "T-1": one_word("Whether a fighter is a jet", "yes", "no"),
        "T-2": one_word("Tracking a jet", "yes", "no"),
    },
)

TOO_FAST = declare("too_fast", "combat", "plain")

_JETS = {"Me109": "Me163", "FW190": "Me262"}
_TURRETS = ("nose", "top", "ball", "tail")


@RULE.at("wave")
def _look_again(flight: Flight, referee: Referee) -> None:
    wave = flight.wave
    for fighter in wave.fighters if wave and not wave.changed_by else ():
        if wave and fighter.type in _JETS and (row := comes_up(flight, referee, "T-1")) and row.word == "yes":
            fighter.type, wave.changed_by = _JETS[fighter.type], RULE.id
            referee.tell(events.FIGHTER_IS, **about(fighter))


@RULE.instead_of(aiming.guns_question)
def _only_the_turrets(
    usual: Step[[Wave], aiming.Guns | None], flight: Flight, wave: Wave
) -> aiming.Guns | None:
    question, jets = (
        usual(flight, wave),
        {each.number for each in wave.fighters if each.type in _JETS.values()},
    )
    if question is None or not jets:
        return question
    shots = {
        gun: tuple(s for s in all_its if _may_take(flight, s, jets))
        for gun, all_its in question.shots.items()
    }
    shots = {gun: left for gun, left in shots.items() if left}
    return aiming.Guns(shots, question.stations) if shots else None


def _may_take(flight: Flight, shot: Shot, jets: set[int]) -> bool:
    turret = shot.gun in _TURRETS and flight.aircraft.guns[shot.gun].ammunition == "twin"
    return jets.isdisjoint(shot.fighters) or (turret and shot.kind == "aimed")


@RULE.instead_of(gunnery.shoot)
def _if_he_can_track_it(
    usual: Step[[Referee, Wave, Shot, Man, Fighter], bool],
    flight: Flight,
    referee: Referee,
    wave: Wave,
    shot: Shot,
    man: Man,
    fighter: Fighter,
) -> bool:
    if fighter.type not in _JETS.values() or referee.roll("T-2", who=man.role).word == "yes":
        return usual(flight, referee, wave, shot, man, fighter)
    flight.ammunition[shot.gun] += 1
    referee.tell(TOO_FAST, man=man.role, gun=shot.gun, **about(fighter))
    return False


@RULE.instead_of(forecast.shot_at)
def _with_the_tracking(
    usual: Step[[Shot, Fighter, str], forecast.Likelihood],
    flight: Flight,
    shot: Shot,
    fighter: Fighter,
    result: str = "hit",
) -> forecast.Likelihood:
    aimed = usual(flight, shot, fighter, result)
    tracked = forecast.chance_of(flight, "T-2", "yes") if fighter.type in _JETS.values() else 1
    return replace(aimed, share=aimed.share * tracked)
