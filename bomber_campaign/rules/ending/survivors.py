"""Jumping, and what becomes of those who reach the ground or the sea alive (rule 9)."""

from bomber_campaign.charts.schema.table_rows import RADIO, Terrain
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.crew import impairment, is_attended, kill, leave_aircraft, men_aboard
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Fate, Flight, Man, Return


def radio_is_missed(flight: Flight) -> bool:
    """Whether a bomber on its own has no means to call for rescue."""
    return flight.alone and radio_is_silent(flight)


def radio_is_silent(flight: Flight) -> bool:
    return "no_radio" in flight.faults or not is_attended(flight, RADIO)


def can_jump(flight: Flight, man: Man) -> bool:
    return man.fit and man.station not in flight.trapped


def choose_terrain(referee: Referee, terrains: list[Terrain], subject: str) -> Terrain | None:
    """None in zone 1, which has no terrain."""
    if len(terrains) < 2:
        return terrains[0] if terrains else None
    names = [terrain.terrain for terrain in terrains]
    return terrains[names.index(referee.choose("terrain", names, subject))]


def terrain_below(flight: Flight, referee: Referee, controlled: bool) -> Terrain | None:
    terrains = list(flight.below)
    if controlled or len(terrains) < 2:
        return choose_terrain(referee, terrains, "bail_out")
    terrain = terrains[referee.roll("G-11.terrain").number - 1]
    referee.tell(events.FALLS_OVER, terrain=terrain.terrain)
    return terrain


def jump(
    flight: Flight, referee: Referee, men: list[Man], terrain: Terrain | None, controlled: bool
) -> list[Man]:
    """G-6 or G-7 for each. Returns those whose parachutes open."""
    over = {"terrain": terrain.terrain} if terrain else {}
    for man in men:
        if not can_jump(flight, man):
            kill(flight, man)
            referee.tell(events.CANNOT_JUMP, man=man.role, **over)
            continue
        hurt = [Modifier(flight.figures.impaired_jumper, impairment(flight, man), "wounded")] * man.impaired
        if (
            referee.roll("G-6", hurt, who=man.role) if controlled else referee.roll("G-7", who=man.role)
        ).word == "safe":
            leave_aircraft(flight, man)
            referee.tell(events.PARACHUTE_OPENS, man=man.role, **over)
        else:
            kill(flight, man)
            referee.tell(
                events.KILLED_JUMPING if controlled else events.GOES_DOWN_WITH_IT, man=man.role, **over
            )
    return [man for man in men if man.fate is None]


def kill_all_aboard(flight: Flight, referee: Referee) -> None:
    for man in men_aboard(flight):
        kill(flight, man)
        referee.tell(events.KILLED_ABOARD, man=man.role)


def parachutists_land(
    flight: Flight, referee: Referee, men: list[Man], terrain: Terrain | None, unheard: bool
) -> None:
    """`unheard` says that no distress call went out before they jumped."""
    for man in men:
        if terrain is None:
            man.returned = "parachuted"
        elif terrain.kind == "water":
            _in_the_water(flight, referee, man, unheard)
        elif terrain.kind == "mountains":
            captured = referee.roll("A.survival", who=man.role).word == "captured"
            settle_fate(
                referee,
                man,
                "captured" if captured else "killed",
                events.CAPTURED if captured else events.EXPOSURE,
            )
        else:
            on_enemy_ground(referee, man, as_now_held(flight, referee, terrain))


def _in_the_water(flight: Flight, referee: Referee, man: Man, unheard: bool) -> None:
    """G-8."""
    hurt = [Modifier(flight.figures.wounded_in_water, "wounded", "wounded")] if man.wounds else []
    if unheard and flight.theatre.campaign.radio_saves_parachutists:
        settle_fate(referee, man, "lost_at_sea", events.LOST_UNHEARD)
    elif referee.roll("G-8", hurt, who=man.role).word == "rescued":
        rescue(flight, referee, man)
    else:
        settle_fate(referee, man, "lost_at_sea", events.LOST_AT_SEA)


def rescue(flight: Flight, referee: Referee, man: Man) -> None:
    if flight.here.rule.rescued == "home":
        _get_back(referee, man, "rescued", events.RESCUED)
    elif flight.here.rule.rescued == "lost":
        settle_fate(referee, man, "lost_at_sea", events.LOST_AT_SEA)
    else:
        settle_fate(referee, man, "captured", events.RESCUED_BY_ENEMY)


@step
def as_now_held(flight: Flight, referee: Referee, terrain: Terrain) -> Terrain:
    """The land that a man has come down on. The front may have passed over it."""
    return terrain


def on_enemy_ground(referee: Referee, man: Man, terrain: Terrain) -> None:
    """G-7.evade, where there are friends to help and he can walk."""
    if terrain.friendly:
        _get_back(referee, man, "landed", events.AMONG_FRIENDS)
    elif terrain.neutral:
        settle_fate(referee, man, "captured", events.INTERNED, terrain=terrain.terrain)
    elif terrain.evasion and man.fit and referee.roll("G-7.evade", who=man.role).word == "evades":
        _get_back(referee, man, "evaded", events.EVADED)
    else:
        settle_fate(referee, man, "captured", events.CAPTURED, terrain=terrain.terrain)


def _get_back(referee: Referee, man: Man, how: Return, kind: str) -> None:
    man.returned = how
    referee.tell(kind, man=man.role)


def settle_fate(referee: Referee, man: Man, fate: Fate, kind: str, **facts: str) -> None:
    man.fate = fate
    referee.tell(kind, man=man.role, **facts)
